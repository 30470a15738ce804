/* Why a forest has its verdict. */
#ifndef DACEY_SOLVER_ROUTE_H
#define DACEY_SOLVER_ROUTE_H

#include "base/buffer.h"
#include "forest/forest.h"

enum { ROUTE_MAX_SIDE = 4096 };

typedef struct {
    bool is_yes;
    Buffer rolls;       /* for Yes: a shortest route, a Roll in each byte */
    uint8_t *reachable; /* for No: nonzero for each cell, by forest_index, that the die can reach */
    uint32_t home_faces; /* for No: bit f is set if face f can be at the bottom on home */
} Route;

/* Fails only when memory runs out. Free the route in either case. */
bool route_find(Route *route, const Forest *forest);
void route_free(Route *route);

/* The faces of the die, by place. */
typedef struct {
    uint8_t at[PLACES];
} Faces;

Faces faces_at_start(void);
Faces faces_rolled(Faces faces, Roll roll);

#endif
