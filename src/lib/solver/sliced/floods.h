/* The 2x3 rule on bit slices (docs/algorithm.md). One plane floods from the start and one from
 * home. If either runs dry before they meet, home is cut off. */
#ifndef DACEY_SOLVER_SLICED_FLOODS_H
#define DACEY_SOLVER_SLICED_FLOODS_H

#include "solver/sliced/cost.h"
#include "solver/sliced/sweep.h"

static inline void seed_floods(Slices slices) {
    const Group group = *slices.group;
    memset(slices.work, 0, ENDS * slices.size * sizeof(Lanes));
    for (uint32_t lane = 0; lane < group.count; lane++) {
        const Forest forest = *forest_in(&group, lane);
        lane_set(&slices.work[slices_index(&slices, forest.start) * ENDS], lane);
        lane_set(&slices.work[slices_index(&slices, forest.home) * ENDS + 1], lane);
    }
}

static inline Lanes floods_meet(Slices slices) {
    Lanes met = {0};
    UNROLLED_BY_4 for (size_t cell = slices.side; cell < slices.size - slices.side; cell++) {
        met |= slices.work[cell * ENDS] & slices.work[cell * ENDS + 1];
    }
    return met;
}

/* Those of the `wanted` lanes in which the floods have reached a 2x3 or 3x2 block. Walking along a
 * row, such a block is three pairs side by side, or two triples. */
static inline Lanes floods_hold_block(Slices slices, Lanes wanted) {
    const size_t side = slices.side;
    Lanes missing = wanted;
    for (size_t row = 1; row < side && lanes_count(missing) > 0; row++) {
        Lanes pair = {0};   /* the last cell is flooded, and the one below it free */
        Lanes square = {0}; /* the last two cells are pairs */
        Lanes triple = {0}; /* the last cell is a pair, and the one above it free */
        UNROLLED_BY_4 for (size_t cell = row * side; cell < (row + 1) * side; cell++) {
            const Lanes flooded = slices.work[cell * ENDS] | slices.work[cell * ENDS + 1];
            const Lanes next_pair = flooded & slices.free[cell + side];
            const Lanes next_triple = next_pair & slices.free[cell - side];
            missing &= ~((square & next_pair) | (triple & next_triple));
            square = pair & next_pair;
            pair = next_pair;
            triple = next_triple;
        }
    }
    return wanted & ~missing;
}

/* Seeking blocks costs nearly a sweep, so it waits until the floods that have yet to meet are no
 * longer worth a round. Those that have met without a block may then be worth more rounds. */
static Outcome apply_rule(Slices slices, Stake stake, Effort *effort) {
    seed_floods(slices);
    for (uint32_t rounds = 1;; rounds++) {
        const News news = run_round(slices, ENDS, effort);
        const Lanes growing = news.of[0] & news.of[1];
        const Lanes met = floods_meet(slices);
        book_round(&stake, growing & ~met);
        if (pays_to_go_on(&stake, growing & ~met)) continue;
        const Lanes yes = floods_hold_block(slices, met);
        const Stake on_blocks = stake_for(slices.group, METHOD_RULE, ENDS, growing & ~yes);
        if (!stake_covers(&on_blocks, growing & ~yes, rounds)) {
            return (Outcome){.yes = yes, .open = (met | growing) & ~yes};
        }
    }
}

#endif
