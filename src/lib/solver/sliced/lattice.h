/* Mazes that are dug on a lattice, in bit slices.
 *
 * Such a maze has a junction J in every second row and column. Its corridors run through the doors
 * d between the junctions, and nearly all of the pillars p between the doors are magnets.
 *
 * Two rolls from one junction to the next are a half turn of the die. The half turns about the two
 * axes commute, and each undoes itself, so no round trip through junctions and doors turns the die.
 * The place of the 5 then follows from the cell, whichever way the die came. Each of the six ways
 * to fill in the lattice is a pose. Here are two, with a letter for each place:
 *
 *   the lattice     pose "top"      pose "bottom"
 *
 *    J d J d J       T E B W T       B W T E B
 *    d p d p d       S p N p S       N p S p N
 *    J d J d J       B W T E B       T E B W T
 *
 * So a flood of one plane does the work of six, and it need visit only the junctions.
 *
 * Only a free pillar changes the pose. Roll down over the first pillar in pose "top": the 5 stays
 * east, and the door below has it east in pose "bottom". Such a change depends only on the two
 * doors, and on the pillar's row and column modulo 4.
 *
 * The verdict is Yes if the flood reaches home, and the pillars that it touches can change the
 * first pose into the one that home needs. Otherwise it is No, unless a pillar leads to a door
 * outside the flood. Such a forest stays open, so this is exact for forests of any shape. */
#ifndef DACEY_SOLVER_SLICED_LATTICE_H
#define DACEY_SOLVER_SLICED_LATTICE_H

#include "solver/sliced/cost.h"
#include "solver/sliced/slices.h"

#include <stdlib.h>

enum {
    LATTICE_MIN_SIDE = 12, /* smaller mazes cost less to search */
    LATTICE_SAMPLES = 8,
    MOST_MISSES = 2, /* among those samples */
    MARGIN = 2, /* rows and columns of magnets around a forest, less the one that it may move */
    PERIOD = 4, /* rolls in a line, after which the die is as it was */
};

#define EVEN_COLUMNS UINT64_C(0x5555555555555555)

/* Where a forest's junctions seem to be. A wrong guess only leaves it open. */
typedef struct {
    Cell junction; /* in row and column 0 or 1 */
    uint32_t lead; /* of the free junctions over the free pillars, in the rows that were counted */
} Guess;

/* Junctions and pillars lie on one diagonal of each 2x2 square, the falling or the rising one, and
 * doors on the other. The diagonal whose two ends differ most is the one, and its freer end is the
 * junction. Here the falling one counts 3 - 0, and the rising one 1 - 2:
 *
 *   . . . * . *      J d J d J d
 *   . * * * . *      d p d p d p
 *
 * The two rows lie off the middle, where a spiral's rows would all look alike. */
ALWAYS_INLINE Guess guess_junctions(const Forest *forest) {
    const uint64_t *const rows = &forest->words[forest->side / 8 * 2];
    const int32_t falling =
        (int32_t)(count_bits(rows[0] & EVEN_COLUMNS) - count_bits(rows[1] & ~EVEN_COLUMNS));
    const int32_t rising =
        (int32_t)(count_bits(rows[0] & ~EVEN_COLUMNS) - count_bits(rows[1] & EVEN_COLUMNS));
    const bool is_rising = abs(rising) > abs(falling);
    const int32_t lead = is_rising ? rising : falling;
    return (Guess){cell_at(lead < 0, (lead < 0) != is_rising), (uint32_t)abs(lead)};
}

/* Whether most junctions are free, and few pillars. */
static inline bool looks_like_lattice(const Forest *forest) {
    const Guess guess = guess_junctions(forest);
    if (8 * guess.lead < 3 * forest->side) return false;
    uint32_t pillars = 0;
    for (uint32_t row = !guess.junction.row; row < forest->side; row += 2) {
        pillars += count_bits(forest->words[row] & EVEN_COLUMNS << !guess.junction.column);
    }
    return 4 * pillars <= forest->side;
}

static inline bool look_like_lattices(const Group *group) {
    if (group->side < LATTICE_MIN_SIDE) return false;
    uint32_t misses = 0;
    for (uint32_t i = 0; i < LATTICE_SAMPLES && misses <= MOST_MISSES; i++) {
        misses += !looks_like_lattice(forest_in(group, i * group->count / LATTICE_SAMPLES));
    }
    return misses <= MOST_MISSES;
}

/* The group, with each forest moved so that its junctions are in even rows and columns.
 *
 * A die's pose is the place that its 5 would have if it rolled back to cell (0, 0) through doors
 * and junctions. No roll between those changes it. */
typedef struct {
    size_t width;
    Lanes *free, *flood, *homes;
    uint8_t poses[PERIOD][PERIOD][PLACES]; /* by row, column and the place of the 5 */
    Lanes has_pose[PLACES];                /* the lanes in which the die can take each pose */
    Lanes needs_pose[PLACES];              /* and those in which it must come home with it */
    Lanes turns[PLACES][PLACES];           /* those in which a pillar turns one into another */
} Lattice;

/* Each cell takes its poses from the one before it on the way back. */
static inline void list_poses(Lattice *lattice) {
    for (uint32_t i = 0; i < PERIOD * PERIOD; i++) {
        const Cell cell = cell_at(i / PERIOD, i % PERIOD);
        const Roll back = cell.row % 2 == 0 && cell.column > 0 ? LEFT : UP;
        const Cell before = cell_after(cell, back);
        UNROLLED for (uint32_t place = 0; place < PLACES; place++) {
            lattice->poses[cell.row][cell.column][place] =
                i == 0 ? (uint8_t)place
                       : lattice->poses[before.row][before.column][ROLLED[back][place]];
        }
    }
}

/* A start or a home, with the place of the 5 there. */
typedef struct {
    Cell cell;
    uint32_t place;
} Mark;

/* A roll can be undone, so it changes no verdict. A mark that cannot roll is never flooded. */
__attribute__((cold)) static Mark roll_off_pillar(const Forest *forest, Mark mark) {
    for (Roll roll = RIGHT; roll <= UP; roll++) {
        const Cell door = cell_after(mark.cell, roll);
        if (forest_is_free(forest, door)) return (Mark){door, ROLLED[roll][mark.place]};
    }
    return mark;
}

/* Sets a lane's mark in `plane`, and its pose in `poses`. */
ALWAYS_INLINE void set_mark(const Lattice *lattice, uint32_t lane, const Forest *forest, Mark mark,
                            Cell junction, Lanes *plane, Lanes poses[PLACES]) {
    if ((mark.cell.row ^ junction.row) & (mark.cell.column ^ junction.column) & 1) {
        mark = roll_off_pillar(forest, mark);
    }
    const size_t row = mark.cell.row + (size_t)MARGIN - junction.row;
    const size_t column = mark.cell.column + (size_t)MARGIN - junction.column;
    lane_set(&plane[row * lattice->width + column], lane);
    lane_set(&poses[lattice->poses[row % PERIOD][column % PERIOD][mark.place]], lane);
}

ALWAYS_INLINE Lanes either(Lanes takes_other, Lanes one, Lanes other) {
    return (one & ~takes_other) | (other & takes_other);
}

/* Copies the free cells into the margins, one row higher in the lanes of `up` and one column
 * further left in those of `left`. One loop over the even cells then serves all four lattices:
 *
 *   stays     left      up        both
 *   J d J     d J d     d p d     p d p
 *   d p d     p d p     J d J     d J d */
static inline void move_forests(const Lattice *lattice, Slices slices, Lanes up, Lanes left) {
    const size_t side = slices.side;
    for (size_t row = 0; row <= side; row++) {
        const Lanes *const from = &slices.free[row * side];
        Lanes *const to = &lattice->free[(row + MARGIN - 1) * lattice->width + MARGIN - 1];
        Lanes last = {0};
        for (size_t column = 0; column < side; column++) {
            const Lanes next = either(up, from[column], from[column + side]);
            to[column] = either(left, last, next);
            last = next;
        }
        to[side] = last & ~left;
    }
}

static inline void load_lattice(Lattice *lattice, Slices slices) {
    const Group group = *slices.group;
    const size_t width = slices.side + 2 * (size_t)MARGIN;
    assert(3 * width * width <= (PLACES + 1) * slices.size);
    Lanes *const flood = slices.work + width * width;
    Lanes *const homes = flood + width * width;
    *lattice = (Lattice){.width = width, .free = slices.work, .flood = flood, .homes = homes};
    memset(slices.work, 0, 3 * width * width * sizeof(Lanes));
    list_poses(lattice);
    Lanes moves[2][2] = {0}; /* by the row and the column of the first junction */
    for (uint32_t lane = 0; lane < group.count; lane++) {
        const Forest *const forest = forest_in(&group, lane);
        const Cell junction = guess_junctions(forest).junction;
        const Mark start = {forest->start, START_PLACE};
        const Mark home = {forest->home, GOAL_PLACE};
        set_mark(lattice, lane, forest, start, junction, flood, lattice->has_pose);
        set_mark(lattice, lane, forest, home, junction, homes, lattice->needs_pose);
        lane_set(&moves[junction.row][junction.column], lane);
    }
    move_forests(lattice, slices, moves[1][0] | moves[1][1], moves[0][1] | moves[1][1]);
}

/* Floods the junctions beside a start that is in a door. */
static inline void leave_doors(const Lattice *lattice) {
    const size_t width = lattice->width;
    const Lanes *const free = lattice->free;
    Lanes *const flood = lattice->flood;
    for (size_t row = MARGIN; row < width - MARGIN; row += 2) {
        for (size_t at = row * width + MARGIN; at < (row + 1) * width - MARGIN; at += 2) {
            flood[at] |=
                (flood[at - 1] | flood[at + 1] | flood[at - width] | flood[at + width]) & free[at];
        }
    }
}

/* Floods the doors beside the flooded junctions, and returns the lanes whose home is flooded. */
static inline Lanes enter_doors(const Lattice *lattice) {
    const size_t width = lattice->width;
    const Lanes *const free = lattice->free;
    const Lanes *const homes = lattice->homes;
    Lanes *const flood = lattice->flood;
    Lanes is_home = {0};
    for (size_t row = 0; row < width - MARGIN; row += 2) {
        for (size_t at = row * width; at < (row + 1) * width - MARGIN; at += 2) {
            const size_t below = at + width;
            flood[at + 1] |= (flood[at] | flood[at + 2]) & free[at + 1];
            flood[below] |= (flood[at] | flood[below + width]) & free[below];
            is_home |= (flood[at] & homes[at]) | (flood[at + 1] & homes[at + 1]) |
                       (flood[below] & homes[below]);
        }
    }
    return is_home;
}

/* Takes what the row `behind` has reached into a row of junctions, and along it both ways. `along`
 * is the first way. Returns the lanes in which something new came in. */
ALWAYS_INLINE Lanes flood_row(Lanes *flood, const Lanes *free, ptrdiff_t count, ptrdiff_t behind,
                              ptrdiff_t along) {
    Lanes news = {0};
    Lanes last = {0};
    ptrdiff_t at = along > 0 ? 0 : 2 * (count - 1);
    for (ptrdiff_t i = 0; i < count; i++, at += 2 * along) {
        const Lanes arriving = flood[at + 2 * behind] & free[at + behind] & free[at];
        news |= arriving & ~flood[at];
        flood[at] = last = (flood[at] | arriving) | (last & (free[at - along] & free[at]));
    }
    at -= 4 * along;
    for (ptrdiff_t i = 1; i < count; i++, at -= 2 * along) {
        flood[at] = last = flood[at] | (last & (free[at + along] & free[at]));
    }
    return news;
}

/* Each row starts at the end where the last one turned round, so the processor can overlap them. */
ALWAYS_INLINE Lanes sweep_junctions(const Lattice *lattice, Roll roll) {
    const ptrdiff_t width = (ptrdiff_t)lattice->width;
    const ptrdiff_t count = (width - 2 * (ptrdiff_t)MARGIN + 1) / 2;
    const ptrdiff_t behind = roll == DOWN ? -width : width;
    Lanes news = {0};
    for (ptrdiff_t i = 0; i < count; i++) {
        const ptrdiff_t first = (MARGIN + 2 * (roll == DOWN ? i : count - 1 - i)) * width + MARGIN;
        Lanes *const flood = &lattice->flood[first];
        const Lanes *const free = &lattice->free[first];
        news |= i % 2 ? flood_row(flood, free, count, behind, -1)
                      : flood_row(flood, free, count, behind, 1);
    }
    return news;
}

/* Notes the turns that the flood can take over `first` and the pillars a whole PERIOD from it,
 * which all turn the die alike. Returns the lanes in which one leads to a door that is not flooded.
 */
static inline Lanes cross_pillars(Lattice *lattice, Cell first) {
    const ptrdiff_t width = (ptrdiff_t)lattice->width;
    const ptrdiff_t steps[ROLLS] = {[RIGHT] = 1, [DOWN] = width, [LEFT] = -1, [UP] = -width};
    Lanes joins[ROLLS][ROLLS] = {0};
    Lanes leaks = {0};
    for (ptrdiff_t row = first.row; row < width - MARGIN; row += PERIOD) {
        for (ptrdiff_t column = first.column; column < width - MARGIN; column += PERIOD) {
            const Lanes *const flood = &lattice->flood[row * width + column];
            const Lanes *const free = &lattice->free[row * width + column];
            Lanes wet = {0};
            Lanes dry = {0};
            UNROLLED for (uint32_t in = 0; in < ROLLS; in++) {
                const Lanes enters = flood[steps[in]] & *free;
                UNROLLED for (uint32_t out = 0; out < in; out++) {
                    joins[in][out] |= enters & flood[steps[out]];
                }
                wet |= enters;
                dry |= free[steps[in]] & ~flood[steps[in]];
            }
            leaks |= wet & dry;
        }
    }
    for (uint32_t place = 0; place < PLACES; place++) {
        uint32_t poses[ROLLS];
        UNROLLED for (uint32_t in = 0; in < ROLLS; in++) {
            const Cell door = cell_after(first, in);
            poses[in] = lattice->poses[door.row % PERIOD][door.column % PERIOD][ROLLED[in][place]];
            UNROLLED for (uint32_t out = 0; out < in; out++) {
                lattice->turns[poses[in]][poses[out]] |= joins[in][out];
            }
        }
    }
    return leaks;
}

/* The lanes in which the turns, each taken either way, lead to the pose that home needs. */
static inline Lanes turns_lead_home(Lattice *lattice) {
    Lanes *const has = lattice->has_pose;
    for (uint32_t step = 1; step < PLACES; step++) {
        UNROLLED for (uint32_t to = 0; to < PLACES; to++) {
            UNROLLED for (uint32_t from = 0; from < PLACES; from++) {
                has[to] |= has[from] & (lattice->turns[from][to] | lattice->turns[to][from]);
            }
        }
    }
    Lanes leads_home = {0};
    for (uint32_t pose = 0; pose < PLACES; pose++) {
        leads_home |= has[pose] & lattice->needs_pose[pose];
    }
    return leads_home;
}

/* A Yes holds however far the flood has got. A No needs all of the region. */
static Outcome search_lattices(Slices slices, Stake stake, Effort *effort) {
    Lattice lattice;
    load_lattice(&lattice, slices);
    leave_doors(&lattice);
    Lanes open = {0};
    do {
        effort->lattice_rounds++;
        (void)sweep_junctions(&lattice, DOWN);
        open = sweep_junctions(&lattice, UP);
        book_round(&stake, open);
    } while (pays_to_go_on(&stake, open));
    const Lanes is_home = enter_doors(&lattice);
    for (uint32_t i = 0; i < 4; i++) {
        open |= cross_pillars(&lattice, cell_at(1 + i / 2 * 2, 1 + i % 2 * 2));
    }
    const Lanes yes = is_home & turns_lead_home(&lattice);
    return (Outcome){.yes = yes, .open = open & ~yes};
}

#endif
