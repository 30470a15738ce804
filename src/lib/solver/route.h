/* Shortest routes, and why a forest has none. */
#ifndef DACEY_SOLVER_ROUTE_H
#define DACEY_SOLVER_ROUTE_H

#include "base/buffer.h"
#include "base/cancel.h"
#include "base/isa.h"
#include "forest/forest.h"

/* By Roll. */
#define ROLL_LETTERS "RDLU"

/* What one forest, its search and its route may take together, unless the caller has less. */
#define ROUTE_BYTES (UINT64_C(1) << 30)

/* What they can take: the grid, the marks, and a route that is on each cell for each place of
 * the 5. */
enum { ROUTE_BITS_PER_CELL = 1 + 16 + 8 * PLACES };

#define ROUTE_TOO_LONG_CAUSE "its shortest route does not fit into the memory budget"

/* Set `isa`, `cancel` and `most_bytes`, and zero the rest. It serves for one forest after another.
 */
typedef struct {
    Isa isa;
    const Cancel *cancel;
    uint64_t most_bytes;
    Buffer marks, frontiers[2];
    uint64_t rolled[1 << PLACES]; /* where each roll takes a set of places, in 16 bits each */
} RouteSearch;

typedef enum {
    ROUTE_FOUND,
    ROUTE_NONE,
    ROUTE_TOO_LONG, /* for `most_bytes` */
    ROUTE_FAILED,   /* out of memory, or cancelled */
} RouteStatus;

/* Adds a shortest route to `text`, as letters and a NUL. It depends on nothing but the forest. */
RouteStatus route_add_letters(RouteSearch *search, const Forest *forest, Buffer *text);

/* Frees what only a large forest needed, and all of it. */
void route_search_trim(RouteSearch *search);
void route_search_free(RouteSearch *search);

typedef struct {
    bool is_yes;
    bool is_too_long;   /* why route_find failed, unless memory ran out */
    Buffer rolls;       /* for Yes: that same route, a Roll in each byte */
    uint8_t *reachable; /* for No: nonzero for each cell, by forest_index, that the die can reach */
    uint32_t home_faces; /* for No: bit f is set if face f can be at the bottom on home */
} Route;

/* Free the route even if it fails. */
bool route_find(Route *route, const Forest *forest);
void route_free(Route *route);

/* The faces of the die, by place. */
typedef struct {
    uint8_t at[PLACES];
} Faces;

Faces faces_at_start(void);
Faces faces_rolled(Faces faces, Roll roll);

#endif
