/* Short routes through small forests, found on whole rows at a time. */
#ifndef DACEY_SOLVER_ROUTE_KERNEL_H
#define DACEY_SOLVER_ROUTE_KERNEL_H

#include "forest/forest.h"

enum {
    SHORT_ROUTE_SIDE = 32,
    SHORT_ROUTE_ROLLS = 255,
    /* Each layer has a plane for each place. A row takes 4 bytes, and a plane at most 40 rows. */
    SHORT_ROUTE_SCRATCH_BYTES = ((SHORT_ROUTE_ROLLS + 1) * PLACES + 1) * 40 * 4,
};

typedef struct {
    /* Writes the route that route.c would find, a Roll in each byte, and returns its length. It
     * returns 0 if there is none within SHORT_ROUTE_ROLLS, or if the forest does not suit it.
     * `scratch` starts on a cache line. */
    uint32_t (*find)(const Forest *forest, void *scratch, uint8_t rolls[SHORT_ROUTE_ROLLS]);
} ShortRouteKernel;

extern const ShortRouteKernel SHORT_ROUTE_BASELINE, SHORT_ROUTE_AVX2;

#endif
