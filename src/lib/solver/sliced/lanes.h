/* Sets of lanes. A lane is one forest's bit in a vector. */
#ifndef DACEY_SOLVER_SLICED_LANES_H
#define DACEY_SOLVER_SLICED_LANES_H

#include "base/vector.h"
#include "solver/sliced/sliced.h"

/* A bit for each forest of a group. Lane n is bit n / ELEMENTS of element n % ELEMENTS. */
typedef Words Lanes;

enum { ELEMENT_BITS = 32, ELEMENTS = VECTOR_BYTES / 4, LANES = ELEMENTS * ELEMENT_BITS };

/* What a method found. A lane that is in neither set is No. */
typedef struct {
    Lanes yes, open;
} Outcome;

ALWAYS_INLINE void lane_set(Lanes *lanes, uint32_t lane) {
    (*lanes)[lane % ELEMENTS] |= 1U << lane / ELEMENTS;
}

ALWAYS_INLINE uint32_t lane_get(const Lanes *lanes, uint32_t lane) {
    return (*lanes)[lane % ELEMENTS] >> lane / ELEMENTS & 1;
}

ALWAYS_INLINE uint32_t lanes_count(Lanes lanes) {
    uint32_t count = 0;
    uint64_t words[VECTOR_BYTES / 8];
    memcpy(words, &lanes, sizeof words);
    UNROLLED for (uint32_t i = 0; i < VECTOR_BYTES / 8; i++) count += count_bits(words[i]);
    return count;
}

/* The lanes that the group's members take. */
static inline Lanes lanes_of(const Group *group) {
    Lanes lanes = {0};
    for (uint32_t i = 0; i < ELEMENTS; i++) {
        lanes[i] = (uint32_t)low_bits((group->count + ELEMENTS - 1 - i) / ELEMENTS);
    }
    return lanes;
}

ALWAYS_INLINE const Forest *forest_in(const Group *group, uint32_t lane) {
    return &group->forests[group->members[lane]];
}

#endif
