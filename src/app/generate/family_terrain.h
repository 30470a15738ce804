/* The grids of the family `edges`, without their marks. Each starts from a forest full of magnets.
 */
#ifndef DACEY_GENERATE_FAMILY_TERRAIN_H
#define DACEY_GENERATE_FAMILY_TERRAIN_H

#include "generate/family_draw.h"

Draw terrain_full;      /* no free cell */
Draw terrain_empty;     /* no magnet */
Draw terrain_sprinkled; /* a few magnets */
Draw terrain_divided;   /* one straight or diagonal wall from border to border */
Draw terrain_snake;     /* one corridor through the whole forest */

/* Each is one region: a shape, and corridors that grow from it and close no further cycle. */
Draw terrain_tree;   /* from a single cell */
Draw terrain_square; /* from a 2x2 square */
Draw terrain_ring;   /* from the outline of a rectangle */
Draw terrain_block;  /* from a 2x3 block */

/* Puts a magnet on the cell, if that is in the forest. */
void block_cell(Generator *generator, Cell cell);

#endif
