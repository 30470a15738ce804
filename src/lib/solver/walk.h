/* Tells whether home is in the region of the start by following walls, in no memory. Where a flood
 * must fill all of a region to know that it is closed, this only goes round its edge.
 *
 * The walk heads straight for home. When a magnet is in the way, two walkers follow that wall, one
 * each way, until one of them is nearer to home than any before. The walk goes on from there.
 *
 *   . * * . . .      The walk meets the wall at x. Walker a finds a dead end and turns back.
 *   a a * . . .      Walker b gets round, and is nearer at B.
 *   S x * . . H
 *   . b * B . .      If home is in the region, the straight way to it comes out of the wall again,
 *   . b b b . .      on a nearer cell. So if the walkers meet first, home is cut off. */
#ifndef DACEY_SOLVER_WALK_H
#define DACEY_SOLVER_WALK_H

#include "forest/forest.h"

typedef enum { WALK_GAVE_UP, WALK_CAME_HOME, WALK_WAS_CUT_OFF } WalkEnd;

/* It gives up when the walkers have tried so many rolls together. */
WalkEnd walk_home(const Forest *forest, uint64_t most_tries);

#endif
