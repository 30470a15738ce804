/* The cube's 24 rotations, as permutations of the six places. */
#ifndef DACEY_SOLVER_SCAN_ROTATION_H
#define DACEY_SOLVER_SCAN_ROTATION_H

#include "forest/die.h"

#include <stdbool.h>

enum { ROTATIONS = 24, IDENTITY = 0 };

typedef uint8_t Rotation;

typedef struct {
    bool is_built;
    uint8_t moves[ROTATIONS][PLACES]; /* where each rotation takes each place */
    Rotation product[ROTATIONS][32];  /* [a][b] is b, then a; padded to index by a shift */
    Rotation inverse[ROTATIONS];
    Rotation rolls[ROLLS][4]; /* [roll][n] is n such rolls in a row */
} Rotations;

void rotations_build(Rotations *rotations);

#endif
