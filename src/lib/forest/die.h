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

#endif
