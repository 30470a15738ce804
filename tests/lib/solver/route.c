#include "solver/route.h"
#include "support/harness.h"

/* A whole die, rolled with none of the program's tables. */
typedef struct {
    Cell cell;
    int top, east, north;
} Die;

static Die tip(Die die, Roll roll) {
    const Cell cell = cell_after(die.cell, roll);
    if (roll == RIGHT) return (Die){cell, 7 - die.east, die.top, die.north};
    if (roll == LEFT) return (Die){cell, die.east, 7 - die.top, die.north};
    if (roll == UP) return (Die){cell, 7 - die.north, die.east, die.top};
    return (Die){cell, die.north, die.east, 7 - die.top};
}

typedef struct {
    size_t fewest_rolls; /* 0 for No */
    uint32_t home_faces;
    uint64_t seen[12 * 12];
} Survey;

static Survey survey(const Forest *forest) {
    static Die queue[12 * 12 * 24 * 4];
    static size_t depths[COUNT_OF(queue)];
    Survey found = {0};
    queue[0] = (Die){forest->start, 1, 2, 4};
    for (size_t head = 0, tail = 1; head < tail; head++) {
        const Die die = queue[head];
        if (!forest_is_free(forest, die.cell)) continue;
        uint64_t *const seen = &found.seen[forest_index(forest, die.cell)];
        if (*seen & bit(die.top * 7 + die.east)) continue;
        *seen |= bit(die.top * 7 + die.east);
        if (same_cell(die.cell, forest->home)) found.home_faces |= bit(7 - die.top);
        if (found.home_faces & bit(5) && !found.fewest_rolls) found.fewest_rolls = depths[head];
        for (Roll roll = RIGHT; roll <= UP; roll++, tail++) {
            queue[tail] = tip(die, roll);
            depths[tail] = depths[head] + 1;
        }
    }
    return found;
}

static bool replays(const Forest *forest, const Buffer *rolls) {
    Die die = {forest->start, 1, 2, 4};
    for (size_t i = 0; i < rolls->size; i++) {
        die = tip(die, ((const uint8_t *)rolls->data)[i]);
        if (!forest_is_free(forest, die.cell)) return false;
    }
    return same_cell(die.cell, forest->home) && 7 - die.top == 5;
}

static bool is_explained(const Forest *forest, const Route *route) {
    const Survey expected = survey(forest);
    if (route->is_yes) {
        return route->rolls.size == expected.fewest_rolls && replays(forest, &route->rolls);
    }
    for (size_t i = 0; i < forest_cells(forest); i++) {
        if (!route->reachable[i] != !expected.seen[i]) return false;
    }
    return !expected.fewest_rolls && route->home_faces == expected.home_faces;
}

TEST_EACH(routes_are_shortest_and_reasons_true, 9) {
    Grove grove = {0};
    grove_add_family(&grove, family_at(_i), 12, 150);
    size_t explained = 0;
    for (size_t i = 0; i < grove_count(&grove); i++) {
        const Forest *const forest = (const Forest *)grove.forests.data + i;
        Route route;
        explained += route_find(&route, forest) && is_explained(forest, &route);
        route_free(&route);
    }
    ck_assert_uint_eq(explained, 150);
    grove_free(&grove);
}
