/* Routes against a plain search. It uses no test framework, so that the cross builds share it. */
#ifndef DACEY_TESTS_ROUTE_MODEL_H
#define DACEY_TESTS_ROUTE_MODEL_H

#include "solver/route.h"
#include "support/model.h"

#include <string.h>

/* A state is a cell's index times PLACES, plus a place. A roll that is blocked changes nothing. */
static inline uint32_t state_after(const Forest *forest, uint32_t state, Roll roll) {
    const Cell cell =
        cell_after(cell_at(state / PLACES / forest->side, state / PLACES % forest->side), roll);
    if (!forest_is_free(forest, cell)) return state;
    return (uint32_t)forest_index(forest, cell) * PLACES + ROLLED[roll][state % PLACES];
}

/* The route that is promised to depend on nothing but the forest, from a plain search that keeps
 * every distance. Seen from home, each roll is the first that leads nearer to the start. */
static inline char *plain_route(const Forest *forest) {
    const size_t states = forest_cells(forest) * PLACES;
    uint32_t *const rolls_to = calloc(2 * states, sizeof *rolls_to); /* plus one, or 0 if unseen */
    char *const route = calloc(states, 1);
    require(rolls_to && route);
    uint32_t *const queue = rolls_to + states;
    queue[0] = (uint32_t)forest_index(forest, forest->start) * PLACES + START_PLACE;
    rolls_to[queue[0]] = 1;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (Roll roll = RIGHT; roll <= UP; roll++) {
            const uint32_t next = state_after(forest, queue[head], roll);
            if (rolls_to[next]) continue;
            rolls_to[next] = rolls_to[queue[head]] + 1;
            queue[tail++] = next;
        }
    }
    uint32_t at = (uint32_t)forest_index(forest, forest->home) * PLACES + GOAL_PLACE;
    while (rolls_to[at] > 1) {
        Roll roll = RIGHT;
        while (rolls_to[state_after(forest, at, roll)] >= rolls_to[at]) roll++;
        route[rolls_to[at] - 2] = ROLL_LETTERS[opposite(roll)];
        at = state_after(forest, at, roll);
    }
    free(rolls_to);
    return route;
}

/* Tries every back end, and returns NULL or what went wrong. Counts the routes in `*found`. */
static inline const char *check_routes(const Grove *grove, size_t *found) {
    bool is_right = true;
    RouteSearch search = {.most_bytes = ROUTE_BYTES};
    for (size_t i = 0; i < grove_count(grove); i++) {
        const Forest *const forest = (const Forest *)grove->forests.data + i;
        char *const expected = plain_route(forest);
        for (search.isa = ISA_BASELINE; search.isa <= isa_best(); search.isa++) {
            Buffer text = {0};
            const RouteStatus status = route_add_letters(&search, forest, &text);
            is_right &= *expected ? status == ROUTE_FOUND && strcmp(text.data, expected) == 0
                                  : status == ROUTE_NONE;
            buffer_free(&text);
        }
        *found += *expected != '\0';
        free(expected);
    }
    route_search_free(&search);
    return is_right ? NULL : "a route differs from that of the plain search";
}

#endif
