#include "solver/walk.h"

#include <stdlib.h>

/* A cell, and one of its four sides. */
typedef struct {
    Cell cell;
    Roll roll;
} Stance;

typedef struct {
    const Forest *forest;
    uint32_t distance; /* the least so far, in rolls, as if there were no magnets */
    Stance walkers[2]; /* the roll that each tries next */
    Stance walls[2];   /* the last roll that each found blocked */
} Walk;

static uint32_t distance_home(const Forest *forest, Cell cell) {
    return (uint32_t)(abs(forest->home.row - cell.row) + abs(forest->home.column - cell.column));
}

/* The rolls are numbered clockwise, and the two walkers are mirror images. */
static Roll turned(Roll roll, bool is_clockwise) {
    return (roll + (is_clockwise ? 1 : ROLLS - 1)) % ROLLS;
}

static Roll roll_toward(Cell from, Cell to) {
    if (abs(to.row - from.row) > abs(to.column - from.column)) return to.row > from.row ? DOWN : UP;
    return to.column > from.column ? RIGHT : LEFT;
}

/* Goes straight on as far as it can, and sets both walkers off from the wall that stops it. */
static void head_for_home(Walk *walk, Cell cell) {
    const Forest *const forest = walk->forest;
    Roll roll = roll_toward(cell, forest->home);
    while (!same_cell(cell, forest->home) && forest_is_free(forest, cell_after(cell, roll))) {
        cell = cell_after(cell, roll);
        roll = roll_toward(cell, forest->home);
    }
    walk->distance = distance_home(forest, cell);
    for (uint32_t i = 0; i < 2; i++) {
        walk->walls[i] = (Stance){cell, roll};
        walk->walkers[i] = (Stance){cell, turned(roll, i)};
    }
}

/* A walker turns away from the wall when it is blocked, and toward it after each step. */
WalkEnd walk_home(const Forest *forest, uint64_t most_tries) {
    Walk walk = {.forest = forest};
    head_for_home(&walk, forest->start);
    for (uint64_t tries = 0; walk.distance > 0; tries++) {
        if (tries == most_tries) return WALK_GAVE_UP;
        const uint32_t i = tries % 2;
        const Stance from = walk.walkers[i];
        const Cell next = cell_after(from.cell, from.roll);
        if (forest_is_free(forest, next)) {
            walk.walkers[i] = (Stance){next, turned(from.roll, !i)};
            if (distance_home(forest, next) < walk.distance) head_for_home(&walk, next);
            continue;
        }
        if (same_cell(from.cell, walk.walls[!i].cell) && from.roll == walk.walls[!i].roll) {
            return WALK_WAS_CUT_OFF;
        }
        walk.walls[i] = from;
        walk.walkers[i].roll = turned(from.roll, i);
    }
    return WALK_CAME_HOME;
}
