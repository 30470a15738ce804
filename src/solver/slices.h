/* The vector kernel, which solves a group of small forests at once. */
#ifndef DACEY_SOLVER_SLICES_H
#define DACEY_SOLVER_SLICES_H

#include "solver/workspace.h"

enum { SLICES_MAX_SIDE = 64, SLICES_MAX_LANES = 256 };

typedef struct {
    const Forest *forests;
    uint8_t *verdicts;
    uint32_t count;
    uint32_t side;                      /* the largest among the members */
    uint32_t members[SLICES_MAX_LANES]; /* indexes into `forests` and `verdicts` */
} Group;

typedef struct {
    uint32_t lanes;
    /* Writes the members' verdicts, but may leave a few open where a lone search is cheaper.
     * Fails only when memory runs out. */
    bool (*solve)(Buffer *scratch, const Group *group, bool tries_rule);
} Slicer;

/* The fewest forests of this side for which a vector's work beats lone searches. */
static inline uint32_t slices_break_even(uint32_t side) {
    return 2 + side * side / 24;
}

extern const Slicer SLICER_BASELINE, SLICER_AVX2;

#endif
