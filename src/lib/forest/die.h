/* The die, reduced to what decides a verdict: the place of its 5. */
#ifndef DACEY_FOREST_DIE_H
#define DACEY_FOREST_DIE_H

#include <stdint.h>

typedef enum { TOP, EAST, BOTTOM, WEST, NORTH, SOUTH } Place;
typedef enum { RIGHT, DOWN, LEFT, UP } Roll;

enum { PLACES = 6, ROLLS = 4, START_PLACE = WEST, GOAL_PLACE = BOTTOM };

/* ROLLED[roll][place] is where a roll takes the face that is at `place`. */
static const uint8_t ROLLED[ROLLS][PLACES] = {
    [RIGHT] = {EAST, BOTTOM, WEST, TOP, NORTH, SOUTH},
    [DOWN] = {SOUTH, EAST, NORTH, WEST, TOP, BOTTOM},
    [LEFT] = {WEST, TOP, EAST, BOTTOM, NORTH, SOUTH},
    [UP] = {NORTH, EAST, SOUTH, WEST, BOTTOM, TOP},
};

static inline Roll opposite(Roll roll) {
    return (Roll)(roll ^ 2);
}

/* Where the face that a roll brings to `place` was before it. */
static inline Place place_before(Roll roll, uint32_t place) {
    return (Place)ROLLED[opposite(roll)][place];
}

/* The cube's four long diagonals, each named after the corner of the top at which it ends. */
typedef enum { NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST } Diagonal;

enum { DIAGONALS = 4 };

/* Mark two opposite corners of the 5's face. The two diagonals through them, together with the
 * colour of the cell on a chessboard, tell the place of the 5 (solver/sliced/searches.h). These are
 * the pairs that mean START_PLACE and GOAL_PLACE, on a cell of each colour. */
static const uint8_t START_DIAGONALS[2][2] = {{SOUTH_EAST, SOUTH_WEST}, {NORTH_WEST, NORTH_EAST}};
static const uint8_t GOAL_DIAGONALS[2][2] = {{NORTH_WEST, SOUTH_EAST}, {NORTH_EAST, SOUTH_WEST}};

/* Where the diagonal that a roll brings to `diagonal` was before it. */
static inline Diagonal diagonal_before(Roll roll, uint32_t diagonal) {
    static const uint8_t BEFORE[ROLLS][DIAGONALS] = {
        [RIGHT] = {SOUTH_EAST, NORTH_WEST, SOUTH_WEST, NORTH_EAST},
        [DOWN] = {SOUTH_EAST, SOUTH_WEST, NORTH_EAST, NORTH_WEST},
        [LEFT] = {NORTH_EAST, SOUTH_WEST, NORTH_WEST, SOUTH_EAST},
        [UP] = {SOUTH_WEST, SOUTH_EAST, NORTH_WEST, NORTH_EAST},
    };
    return (Diagonal)BEFORE[roll][diagonal];
}

#endif
