/* Sweeps: how a search spreads over bit slices.
 *
 * With a forest in every lane, a roll needs no shift. The next cell is another slice, and the die's
 * new state is another plane, so a roll is `plane[p][cell] |= plane[q][neighbour] & free[cell]`.
 *
 * A sweep goes down or up the rows, and along each row both ways, so it follows a route for as long
 * as that does not turn back vertically. A round is a sweep down and a sweep up. After the sweep
 * down, no roll but one upwards can reach anything new. If the sweep up then finds no news in a
 * lane, that lane's search is over.
 *
 * One stroke works on two rows. It finishes the row behind, and feeds what it finds there straight
 * into its first trip along the row ahead:
 *
 *            stroke 1     stroke 2     stroke 3
 *   row 1    ------->     <-------
 *   row 2                 <-------     ------->
 *   row 3                              ------->
 *
 * Only the first trip along a row is stored. That loses nothing, because the last cell of each run
 * of free cells then holds all that the run has reached, and the next sweep takes its own first
 * trip the other way. So a plane may lag by a sweep, but it is whole once there is no news. */
#ifndef DACEY_SOLVER_SLICED_SWEEP_H
#define DACEY_SOLVER_SLICED_SWEEP_H

#include "solver/sliced/slices.h"

/* The number of planes says what they hold: the cells reached from each of the two ENDS, the cells
 * reached with each of the four DIAGONALS marked, or those with the 5 in each of its six PLACES.
 * A cell's slices of all planes lie side by side in `work`. */
enum { ENDS = 2 };

ALWAYS_INLINE uint32_t plane_before(uint32_t planes, Roll roll, uint32_t plane) {
    if (planes == PLACES) return place_before(roll, plane);
    return planes == DIAGONALS ? diagonal_before(roll, plane) : plane;
}

/* The lanes in which a sweep reached something new: for each end, or else all in the first. */
typedef struct {
    Lanes of[ENDS];
} News;

typedef struct {
    Lanes *seen;
    const Lanes *free;
} Row;

typedef struct {
    Row behind, ahead;
    uint32_t planes;
    Roll sideways, vertical;
} Stroke;

/* What a stroke reached in its last column. */
typedef struct {
    Lanes behind[PLACES], ahead[PLACES];
} Reached;

ALWAYS_INLINE Reached reach_column(Stroke stroke, size_t column, Reached last, News *news) {
    const uint32_t planes = stroke.planes;
    const Lanes *const behind = &stroke.behind.seen[column * planes];
    Reached next = {0};
    UNROLLED for (uint32_t plane = 0; plane < planes; plane++) {
        const Lanes beside = last.behind[plane_before(planes, stroke.sideways, plane)];
        next.behind[plane] = (behind[plane] | beside) & stroke.behind.free[column];
    }
    Lanes *const ahead = &stroke.ahead.seen[column * planes];
    const Lanes is_free = stroke.ahead.free[column];
    News here = {0};
    UNROLLED for (uint32_t plane = 0; plane < planes; plane++) {
        const Lanes known = ahead[plane] | last.ahead[plane_before(planes, stroke.sideways, plane)];
        const Lanes arriving = next.behind[plane_before(planes, stroke.vertical, plane)];
        here.of[planes == ENDS ? plane : 0] |= arriving & ~known;
        ahead[plane] = next.ahead[plane] = (known | arriving) & is_free;
    }
    UNROLLED for (uint32_t end = 0; end < ENDS; end++) news->of[end] |= here.of[end] & is_free;
    return next;
}

ALWAYS_INLINE void take_stroke(Stroke stroke, Roll sideways, size_t side, News *news) {
    stroke.sideways = sideways;
    Reached reached = {0};
    UNROLLED_BY_4 for (size_t i = 0; i < side; i++) {
        reached = reach_column(stroke, sideways == RIGHT ? i : side - 1 - i, reached, news);
    }
}

ALWAYS_INLINE Row row_at(Slices slices, uint32_t planes, size_t row) {
    return (Row){.seen = &slices.work[row * slices.side * planes],
                 .free = &slices.free[row * slices.side]};
}

/* Where the caller ignores the news, the compiler drops the work of finding it. */
ALWAYS_INLINE News sweep(Slices slices, uint32_t planes, Roll roll) {
    News news = {0};
    for (size_t i = 0; i < slices.side; i++) {
        const size_t row = roll == DOWN ? i + 1 : slices.side - i;
        const Stroke stroke = {.behind = row_at(slices, planes, roll == DOWN ? row - 1 : row + 1),
                               .ahead = row_at(slices, planes, row),
                               .planes = planes,
                               .vertical = roll};
        if (row % 2 == (roll == DOWN)) {
            take_stroke(stroke, RIGHT, slices.side, &news);
        } else {
            take_stroke(stroke, LEFT, slices.side, &news);
        }
    }
    return news;
}

ALWAYS_INLINE News run_round(Slices slices, uint32_t planes, Effort *effort) {
    effort->rounds++;
    effort->planes += planes;
    (void)sweep(slices, planes, DOWN);
    return sweep(slices, planes, UP);
}

#endif
