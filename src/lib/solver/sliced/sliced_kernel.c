/* The six-plane BFS and the 2x3 rule on bit slices (slices.h).
 *
 * With a forest in every bit, a roll needs no shift: the neighbour is another vector and the new
 * place another plane. A sweep goes down or up the rows, with a stroke each way along each row, so
 * it follows a route for as long as that does not turn back vertically. A sweep down leaves a lane
 * closed under three of the rolls; if the sweep up then changes nothing, it is closed under all
 * four, and its search is over. */
#include "solver/sliced/slices.h"

/* A round costs the same for one lane as for all, so the last few are left to lone searches. */
enum { RULE_STRAGGLERS = 3, SEARCH_STRAGGLERS = 6 };

/* See decide_cheaply. */
enum { TRIAL_LANES = 128, TRIAL_ROUNDS = 3 };

/* `planes` planes are interleaved: six to roll the die, or one to flood without it. */
ALWAYS_INLINE uint32_t plane_before(uint32_t planes, Roll roll, uint32_t plane) {
    return planes == 1 ? 0 : place_before(roll, plane);
}

/* A row of slices, during a sweep. */
typedef struct {
    Lanes *seen;
    const Lanes *behind; /* the row that the sweep has just left */
    const Lanes *free;
    size_t side;
} Row;

/* Carries all that the row holds as far as `sideways` rolls go. With `takes_behind` it also takes
 * in what a `vertical` roll brings from the row behind. Returns the lanes that changed; where the
 * caller ignores that, the compiler drops the work. */
ALWAYS_INLINE Lanes stroke(Row row, uint32_t planes, Roll sideways, Roll vertical,
                           bool takes_behind) {
    Lanes changed = {0};
    Lanes beside[PLACES] = {0};
    UNROLLED_BY_4 for (size_t i = 0; i < row.side; i++) {
        const size_t column = sideways == RIGHT ? i : row.side - 1 - i;
        const Lanes *const behind = &row.behind[column * planes];
        Lanes *const here = &row.seen[column * planes];
        const Lanes is_free = row.free[column];
        Lanes reached[PLACES];
        UNROLLED for (uint32_t plane = 0; plane < planes; plane++) {
            Lanes arriving = here[plane];
            if (takes_behind) arriving |= behind[plane_before(planes, vertical, plane)];
            reached[plane] = (arriving | beside[plane_before(planes, sideways, plane)]) & is_free;
            changed |= reached[plane] ^ here[plane];
        }
        UNROLLED for (uint32_t plane = 0; plane < planes; plane++) {
            here[plane] = beside[plane] = reached[plane];
        }
    }
    return changed;
}

ALWAYS_INLINE Lanes there_and_back(Row row, uint32_t planes, Roll sideways, Roll vertical) {
    const Lanes changed = stroke(row, planes, sideways, vertical, true);
    (void)stroke(row, planes, opposite(sideways), vertical, false);
    return changed;
}

/* Each row starts where the last stroke over the row behind started, so that the processor can
 * overlap the two. */
ALWAYS_INLINE Lanes sweep(const Slices *slices, uint32_t planes, Roll roll) {
    const size_t side = slices->side;
    const size_t pitch = slices->pitch;
    Lanes changed = {0};
    for (size_t i = 0; i < side; i++) {
        const size_t first = (roll == DOWN ? i + 1 : side - i) * pitch;
        Lanes *const seen = &slices->work[first * planes];
        const Row row = {seen, roll == DOWN ? seen - pitch * planes : seen + pitch * planes,
                         &slices->free[first], side};
        changed |= i % 2 ? there_and_back(row, planes, LEFT, roll)
                         : there_and_back(row, planes, RIGHT, roll);
    }
    return changed;
}

/* Returns the lanes whose search is not over. */
ALWAYS_INLINE Lanes sweep_down_and_up(const Slices *slices, uint32_t planes) {
    (void)sweep(slices, planes, DOWN);
    return sweep(slices, planes, UP);
}

/* Clears `planes` interleaved planes and one more after them, and marks the starts in plane
 * `start_plane` and the homes in the last, which it returns. */
ALWAYS_INLINE const Lanes *place_marks(const Slices *slices, uint32_t planes,
                                       uint32_t start_plane) {
    Lanes *const homes = &slices->work[planes * slices->size];
    memset(slices->work, 0, (planes + 1) * slices->size * sizeof(Lanes));
    for (uint32_t lane = 0; lane < slices->group->count; lane++) {
        const Forest *const forest = slices_forest(slices, lane);
        lane_set(&slices->work[slices_index(slices, forest->start) * planes + start_plane], lane);
        lane_set(&homes[slices_index(slices, forest->home)], lane);
    }
    return homes;
}

/* The lanes in which some cell is in both `targets` and plane `plane`. */
ALWAYS_INLINE Lanes reaches(const Slices *slices, uint32_t planes, uint32_t plane,
                            const Lanes *targets) {
    Lanes found = {0};
    UNROLLED_BY_4 for (size_t cell = slices->pitch; cell < slices->size - slices->pitch; cell++) {
        found |= slices->work[cell * planes + plane] & targets[cell];
    }
    return found;
}

/* Those of the `wanted` lanes in which `cells` holds a 2x3 or 3x2 block. It stops at the end of a
 * row once it has found `enough`. */
static Lanes holds_block(const Slices *slices, const Lanes *cells, Lanes wanted, uint32_t enough) {
    const size_t pitch = slices->pitch;
    Lanes found = {0};
    for (size_t row = 1; row < slices->side && lanes_count(found) < enough; row++) {
        Lanes pair = {0};   /* the last cell and the one below it */
        Lanes square = {0}; /* the last two pairs */
        Lanes triple = {0}; /* the last pair and the cell above it */
        for (size_t cell = row * pitch; cell < row * pitch + slices->side; cell++) {
            const Lanes next_pair = cells[cell] & cells[cell + pitch];
            const Lanes next_triple = next_pair & cells[cell - pitch];
            found |= (square & next_pair) | (triple & next_triple);
            square = pair & next_pair;
            pair = next_pair;
            triple = next_triple;
        }
        found &= wanted;
    }
    return found;
}

typedef struct {
    Lanes yes, open;
} Outcome;

static Outcome apply_rule(const Slices *slices) {
    const Lanes *const homes = place_marks(slices, 1, 0);
    for (;;) {
        const Lanes growing = sweep_down_and_up(slices, 1);
        const Lanes connected = reaches(slices, 1, 0, homes);
        if (lanes_count(growing & ~connected) > RULE_STRAGGLERS) continue;
        const Lanes yes = holds_block(slices, slices->work, connected, lanes_count(connected));
        if (lanes_count(growing & ~yes) <= RULE_STRAGGLERS) {
            return (Outcome){yes, (connected | growing) & ~yes};
        }
    }
}

static Outcome search(const Slices *slices, Outcome known, uint32_t most_rounds) {
    const Lanes *const homes = place_marks(slices, PLACES, START_PLACE);
    for (uint32_t round = 1;; round++) {
        const Lanes growing = sweep_down_and_up(slices, PLACES);
        const Lanes yes = known.yes | reaches(slices, PLACES, GOAL_PLACE, homes);
        const Lanes open = known.open & growing & ~yes;
        if (lanes_count(open) <= SEARCH_STRAGGLERS || round == most_rounds) {
            return (Outcome){yes, open};
        }
    }
}

/* Leaves lanes open wherever lone searches are cheaper. A sweep costs the same for any number of
 * lanes, so the rule pays only if it may settle most of them. In mazes the search needs more rounds
 * as the side grows, and was measured to tie with lone scans at side * side / 6 lanes. Fewer lanes
 * get just the few rounds that settle forests whose corridors seldom turn back. */
static Outcome decide_cheaply(const Slices *slices) {
    const uint32_t most = slices->group->count / 2 + 1;
    Outcome outcome = {.open = slices->all};
    if (lanes_count(holds_block(slices, slices->free, slices->all, most)) >= most) {
        outcome = apply_rule(slices);
    }
    const uint32_t open = lanes_count(outcome.open);
    if (open > slices->side * slices->side / 6) return search(slices, outcome, UINT32_MAX);
    return open >= TRIAL_LANES ? search(slices, outcome, TRIAL_ROUNDS) : outcome;
}

static bool solve(Buffer *scratch, const Group *group, bool tries_rule) {
    Slices slices;
    if (!slices_load(&slices, scratch, group)) return false;
    const Outcome outcome = tries_rule ? decide_cheaply(&slices)
                                       : search(&slices, (Outcome){.open = slices.all}, UINT32_MAX);
    for (uint32_t lane = 0; lane < group->count; lane++) {
        group->verdicts[group->members[lane]] =
            (uint8_t)(lane_get(&outcome.yes, lane) * VERDICT_YES +
                      lane_get(&outcome.open, lane) * VERDICT_OPEN);
    }
    return true;
}

const SlicedKernel KERNEL(SLICED) = {LANES, solve};
