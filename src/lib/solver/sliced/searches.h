/* The two searches that roll the die on bit slices. One has a plane for each of the six places of
 * the 5, and decides any forest. The other does two thirds of the work, with a plane for each of
 * the cube's four long diagonals.
 *
 * Colour the die's corners black and white in turn, so that each diagonal has one black end, and
 * mark the two black corners of the 5. A roll puts the black corners where the white ones were. So
 * the cell's colour on a chessboard tells where the black corners are, and the two diagonals with a
 * mark tell which face is the 5. A roll only permutes the diagonals, so each mark can be followed
 * alone. Two diagonals, the goal pair, mean that the 5 is at the bottom:
 *
 *   marks come home on       verdict
 *   not both of the pair     No
 *   the pair alone           Yes: every route brings the marks to it
 *   the pair and one more    Yes: round trips cycle these three, and so give every pair of them
 *   all four                 open: the pair's two marks may have come by different routes
 *
 * The last needs a cycle that turns the die, so a maze without cycles is always decided. */
#ifndef DACEY_SOLVER_SLICED_SEARCHES_H
#define DACEY_SOLVER_SLICED_SEARCHES_H

#include "solver/sliced/cost.h"
#include "solver/sliced/sweep.h"

/* Clears `planes` planes and seeds the starts in them. Returns one more plane, with the homes. */
ALWAYS_INLINE const Lanes *seed_search(Slices slices, uint32_t planes) {
    const Group group = *slices.group;
    Lanes *const homes = &slices.work[planes * slices.size];
    memset(slices.work, 0, (planes + 1) * slices.size * sizeof(Lanes));
    for (uint32_t lane = 0; lane < group.count; lane++) {
        const Forest forest = *forest_in(&group, lane);
        Lanes *const start = &slices.work[slices_index(&slices, forest.start) * planes];
        if (planes == PLACES) {
            lane_set(&start[START_PLACE], lane);
        } else {
            const uint8_t *const marked = START_DIAGONALS[cell_colour(forest.start)];
            lane_set(&start[marked[0]], lane);
            lane_set(&start[marked[1]], lane);
        }
        lane_set(&homes[slices_index(&slices, forest.home)], lane);
    }
    return homes;
}

static inline Lanes reaches_goal(Slices slices, const Lanes *homes) {
    Lanes found = {0};
    UNROLLED_BY_4 for (size_t cell = slices.side; cell < slices.size - slices.side; cell++) {
        found |= slices.work[cell * PLACES + GOAL_PLACE] & homes[cell];
    }
    return found;
}

/* Says nothing of lanes that are not `wanted`. */
static Outcome search_places(Slices slices, Stake stake, Lanes wanted, Effort *effort) {
    const Lanes *const homes = seed_search(slices, PLACES);
    for (;;) {
        const Lanes growing = run_round(slices, PLACES, effort).of[0];
        const Lanes yes = wanted & reaches_goal(slices, homes);
        const Lanes open = wanted & growing & ~yes;
        book_round(&stake, open);
        if (!pays_to_go_on(&stake, open)) return (Outcome){.yes = yes, .open = open};
    }
}

/* The lanes in which marks have come home on both of the goal's diagonals, and on all four. */
typedef struct {
    Lanes goal, all;
} Arrivals;

static inline Arrivals diagonals_at_home(Slices slices, const Lanes *homes) {
    Arrivals arrivals = {0};
    for (uint32_t row = 0; row < slices.side; row++) {
        const size_t first = slices_index(&slices, cell_at(row, 0));
        UNROLLED for (uint32_t colour = 0; colour < 2; colour++) {
            const uint8_t *const goal = GOAL_DIAGONALS[colour];
            const uint8_t *const others = GOAL_DIAGONALS[!colour];
            for (size_t column = (row + colour) % 2; column < slices.side; column += 2) {
                const Lanes *const seen = &slices.work[(first + column) * DIAGONALS];
                const Lanes has_goal = homes[first + column] & seen[goal[0]] & seen[goal[1]];
                arrivals.goal |= has_goal;
                arrivals.all |= has_goal & seen[others[0]] & seen[others[1]];
            }
        }
    }
    return arrivals;
}

/* `*unclear` gets the lanes that stay open because four planes cannot tell. */
static Outcome search_diagonals(Slices slices, Stake stake, Lanes *unclear, Effort *effort) {
    const Lanes *const homes = seed_search(slices, DIAGONALS);
    Lanes growing = {0};
    do {
        growing = run_round(slices, DIAGONALS, effort).of[0];
        book_round(&stake, growing);
    } while (pays_to_go_on(&stake, growing));
    const Arrivals arrivals = diagonals_at_home(slices, homes);
    const Lanes open = growing | arrivals.all;
    *unclear = arrivals.all;
    return (Outcome){.yes = arrivals.goal & ~open, .open = open};
}

#endif
