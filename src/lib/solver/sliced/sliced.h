/* The vector kernel, which solves a group of small forests at once. */
#ifndef DACEY_SOLVER_SLICED_SLICED_H
#define DACEY_SOLVER_SLICED_SLICED_H

#include "solver/workspace.h"

enum { SLICED_MAX_SIDE = 64 };

typedef struct {
    const Forest *forests;
    uint8_t *verdicts;
    const uint32_t *members; /* indexes into `forests` and `verdicts`, by rising side */
    uint32_t count;
    uint32_t side; /* the largest among the members */
} Group;

typedef struct {
    uint32_t lanes;
    /* Writes the members' verdicts, but may leave a few open where a lone search is cheaper.
     * Fails only when memory runs out. */
    bool (*solve)(Buffer *scratch, const Group *group, bool tries_rule);
} SlicedKernel;

extern const SlicedKernel SLICED_BASELINE, SLICED_AVX2;

#endif
