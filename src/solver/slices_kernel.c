/* The six-plane BFS and the 2x3 rule on bit slices (board.h).
 *
 * With a forest in every bit, a roll needs no shift: the neighbour is another vector and the new
 * place another plane. A sweep visits the cells from one corner to the opposite one and applies the
 * two rolls that lead that way, so it follows any route of those rolls to its end in one pass.
 * Sweeps come in opposite pairs. The first leaves a lane closed under two rolls; if the second then
 * changes nothing, the lane is closed under all four, and its search is over. */
#include "solver/board.h"

/* The first cell of a sweep, and the steps along a row and between rows. */
typedef struct {
    ptrdiff_t first, along, between;
} Course;

ALWAYS_INLINE Course course_of(const Board *board, Roll vertical, Roll sideways) {
    const uint32_t last = (uint32_t)board->side - 1;
    const Cell corner = cell_at(vertical == DOWN ? 0 : last, sideways == RIGHT ? 0 : last);
    return (Course){(ptrdiff_t)board_index(board, corner), sideways == RIGHT ? 1 : -1,
                    (vertical == DOWN ? 1 : -1) * (ptrdiff_t)board->pitch};
}

/* Sweeps `planes` interleaved planes: six to roll the die, or one to flood without it. Returns the
 * lanes that changed; where the caller ignores that, the compiler drops the work. */
ALWAYS_INLINE Lanes sweep(const Board *board, uint32_t planes, Roll vertical, Roll sideways) {
    const Course course = course_of(board, vertical, sideways);
    const ptrdiff_t side = (ptrdiff_t)board->side;
    const Lanes *const free = board->free;
    Lanes *const seen = board->work;
    Lanes changed = {0};
    for (ptrdiff_t row = 0; row < side; row++) {
        Lanes beside[PLACES] = {0};
        ptrdiff_t cell = course.first + row * course.between;
        for (ptrdiff_t column = 0; column < side; column++, cell += course.along) {
            Lanes *const here = &seen[cell * planes];
            const Lanes *const behind = &seen[(cell - course.between) * planes];
            const Lanes is_free = free[cell];
            Lanes reached[PLACES];
            UNROLLED for (uint32_t place = 0; place < planes; place++) {
                const Lanes known = here[place];
                reached[place] = (known | behind[planes == 1 ? 0 : place_before(vertical, place)] |
                                  beside[planes == 1 ? 0 : place_before(sideways, place)]) &
                                 is_free;
                changed |= reached[place] ^ known;
            }
            UNROLLED for (uint32_t place = 0; place < planes; place++) {
                here[place] = beside[place] = reached[place];
            }
        }
    }
    return changed;
}

/* Returns the lanes whose search is not over. The rounds alternate between the two diagonals. */
ALWAYS_INLINE Lanes sweep_and_return(const Board *board, uint32_t planes, uint32_t round) {
    if (round % 2 == 0) {
        (void)sweep(board, planes, DOWN, RIGHT);
        return sweep(board, planes, UP, LEFT);
    }
    (void)sweep(board, planes, DOWN, LEFT);
    return sweep(board, planes, UP, RIGHT);
}

/* Clears `planes` interleaved planes and one more after them, and marks the starts in plane
 * `start_plane` and the homes in the last, which it returns. */
ALWAYS_INLINE const Lanes *place_marks(const Board *board, uint32_t planes, uint32_t start_plane) {
    Lanes *const homes = &board->work[planes * board->size];
    memset(board->work, 0, (planes + 1) * board->size * sizeof(Lanes));
    for (uint32_t lane = 0; lane < board->group->count; lane++) {
        const Forest *const forest = board_forest(board, lane);
        lane_set(&board->work[board_index(board, forest->start) * planes + start_plane], lane);
        lane_set(&homes[board_index(board, forest->home)], lane);
    }
    return homes;
}

/* The lanes in which some cell is in both `targets` and plane `plane`. */
ALWAYS_INLINE Lanes reaches(const Board *board, uint32_t planes, uint32_t plane,
                            const Lanes *targets) {
    Lanes found = {0};
    for (size_t cell = board->pitch; cell < board->size - board->pitch; cell++) {
        found |= board->work[cell * planes + plane] & targets[cell];
    }
    return found;
}

/* The lanes in which `cells` holds a 2x3 or 3x2 block. */
static Lanes holds_block(const Board *board, const Lanes *cells) {
    const size_t pitch = board->pitch;
    Lanes found = {0};
    Lanes pair = {0};   /* the last cell and the one below it */
    Lanes square = {0}; /* the last two pairs */
    Lanes triple = {0}; /* the last pair and the cell above it */
    for (size_t cell = pitch; cell < board->side * pitch; cell++) {
        const Lanes next_pair = cells[cell] & cells[cell + pitch];
        const Lanes next_triple = next_pair & cells[cell - pitch];
        found |= (square & next_pair) | (triple & next_triple);
        square = pair & next_pair;
        pair = next_pair;
        triple = next_triple;
    }
    return found;
}

typedef struct {
    Lanes yes, open;
} Outcome;

static Outcome apply_rule(const Board *board) {
    const Lanes *const homes = place_marks(board, 1, 0);
    for (uint32_t round = 0;; round++) {
        const Lanes growing = sweep_and_return(board, 1, round);
        const Lanes connected = reaches(board, 1, 0, homes);
        const Lanes yes = connected & holds_block(board, board->work);
        if (lanes_count(growing & ~yes) <= 1) return (Outcome){yes, (connected | growing) & ~yes};
    }
}

static Outcome search(const Board *board, Outcome known) {
    const Lanes *const homes = place_marks(board, PLACES, START_PLACE);
    for (uint32_t round = 0;; round++) {
        const Lanes growing = sweep_and_return(board, PLACES, round);
        const Lanes yes = known.yes | reaches(board, PLACES, GOAL_PLACE, homes);
        const Lanes open = known.open & growing & ~yes;
        if (lanes_count(open) <= 1) return (Outcome){yes, open};
    }
}

static bool solve(Buffer *scratch, const Group *group, bool tries_rule) {
    Board board;
    if (!board_load(&board, scratch, group)) return false;
    Outcome outcome = {.open = board.all};
    /* The search costs the same for any number of lanes, so the rule pays only if it may settle
     * most of them. */
    tries_rule = tries_rule && 2 * lanes_count(holds_block(&board, board.free)) > group->count;
    if (tries_rule) outcome = apply_rule(&board);
    if (!tries_rule || lanes_count(outcome.open) > 2 * slices_break_even(group->side)) {
        outcome = search(&board, outcome);
    }
    for (uint32_t lane = 0; lane < group->count; lane++) {
        group->verdicts[group->members[lane]] =
            (uint8_t)(lane_get(&outcome.yes, lane) * VERDICT_YES +
                      lane_get(&outcome.open, lane) * VERDICT_OPEN);
    }
    return true;
}

const Slicer KERNEL(SLICER) = {LANES, solve};
