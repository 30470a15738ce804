/* Rolls can be undone, so one BFS backwards from the goal serves all faces: face f can land at the
 * bottom on home just if the search reaches the start with f's starting place. It also leaves each
 * state the roll that leads one step nearer to the goal. */
#include "solver/route.h"

#include "base/fifo.h"

#include <stdlib.h>

enum { UNSEEN = 0, FIRST_ROLL = 1, GOAL = FIRST_ROLL + ROLLS };

Faces faces_at_start(void) {
    return (Faces){{[TOP] = 1, [BOTTOM] = 6, [EAST] = 2, [WEST] = 5, [NORTH] = 4, [SOUTH] = 3}};
}

Faces faces_rolled(Faces faces, Roll roll) {
    Faces rolled = faces;
    for (uint32_t place = 0; place < PLACES; place++) {
        rolled.at[ROLLED[roll][place]] = faces.at[place];
    }
    return rolled;
}

static size_t state_of(const Forest *forest, Cell cell, uint32_t place) {
    return forest_index(forest, cell) * PLACES + place;
}

/* Fills `next` for all states that can reach (origin, place). */
static bool explore(const Forest *forest, Cell origin, uint32_t place, uint8_t *next) {
    Fifo queue = {0};
    next[state_of(forest, origin, place)] = GOAL;
    bool has_memory = fifo_push(&queue, (uint32_t)state_of(forest, origin, place));
    while (has_memory && !fifo_is_empty(&queue)) {
        const uint32_t state = fifo_pop(&queue);
        const Cell cell = cell_at(state / PLACES / forest->side, state / PLACES % forest->side);
        for (Roll roll = RIGHT; roll <= UP && has_memory; roll++) {
            const Cell beside = cell_after(cell, roll);
            if (!forest_is_free(forest, beside)) continue;
            const size_t reached = state_of(forest, beside, ROLLED[roll][state % PLACES]);
            if (next[reached] != UNSEEN) continue;
            next[reached] = (uint8_t)(FIRST_ROLL + opposite(roll));
            has_memory = fifo_push(&queue, (uint32_t)reached);
        }
    }
    fifo_free(&queue);
    return has_memory;
}

static bool follow(Route *route, const Forest *forest, const uint8_t *next) {
    Cell cell = forest->start;
    uint32_t place = START_PLACE;
    while (next[state_of(forest, cell, place)] != GOAL) {
        const uint8_t roll = next[state_of(forest, cell, place)] - FIRST_ROLL;
        if (!buffer_append(&route->rolls, &roll, 1)) return false;
        cell = cell_after(cell, roll);
        place = ROLLED[roll][place];
    }
    return true;
}

static bool survey(Route *route, const Forest *forest, uint8_t *next) {
    for (uint32_t place = 0; place < PLACES; place++) {
        if (next[state_of(forest, forest->start, place)] == UNSEEN) continue;
        route->home_faces |= 1U << faces_at_start().at[place];
    }
    const size_t states = forest_cells(forest) * PLACES;
    if (route->home_faces == 0) { /* the search saw home's region, not the die's */
        for (size_t state = 0; state < states; state++) next[state] = UNSEEN;
        if (!explore(forest, forest->start, START_PLACE, next)) return false;
    }
    route->reachable = calloc(forest_cells(forest), 1);
    if (!route->reachable) return false;
    for (size_t state = 0; state < states; state++) route->reachable[state / PLACES] |= next[state];
    return true;
}

bool route_find(Route *route, const Forest *forest) {
    *route = (Route){0};
    uint8_t *const next = calloc(forest_cells(forest), PLACES);
    bool has_memory = next && explore(forest, forest->home, GOAL_PLACE, next);
    if (has_memory) {
        route->is_yes = next[state_of(forest, forest->start, START_PLACE)] != UNSEEN;
        has_memory = route->is_yes ? follow(route, forest, next) : survey(route, forest, next);
    }
    free(next);
    return has_memory;
}

void route_free(Route *route) {
    buffer_free(&route->rolls);
    free(route->reachable);
    route->reachable = NULL;
}
