/* An example plug-in: a breadth-first search over the die's cell and the place of its 5.
 *
 *     cc -O2 -shared -fPIC bfs.c -o bfs.so
 *     dacey bench --solver queue --solver ./bfs.so */
#include <dacey_plugin.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { TOP, EAST, BOTTOM, WEST, NORTH, SOUTH, PLACES };
enum { LARGEST_SIDE = 1024, CELLS = LARGEST_SIDE * LARGEST_SIDE };

/* Right, down, left and up: the step, and where it takes a face from each place. */
static const struct {
    int rows, columns;
    uint8_t takes[PLACES];
} ROLLS[4] = {
    {.columns = 1, .takes = {EAST, BOTTOM, WEST, TOP, NORTH, SOUTH}},
    {.rows = 1, .takes = {SOUTH, EAST, NORTH, WEST, TOP, BOTTOM}},
    {.columns = -1, .takes = {WEST, TOP, EAST, BOTTOM, NORTH, SOUTH}},
    {.rows = -1, .takes = {NORTH, EAST, SOUTH, WEST, BOTTOM, TOP}},
};

typedef struct {
    uint16_t row, column, five;
} Die;

/* Each worker has its own, so nothing needs a lock. */
typedef struct {
    uint8_t seen[CELLS]; /* a bit for each place of the 5 */
    Die queue[CELLS * PLACES];
} Search;

static void *create(void) {
    return malloc(sizeof(Search));
}

static bool is_free(const dacey_forest *forest, uint32_t row, uint32_t column) {
    return row < forest->side && column < forest->side &&
           (forest->rows[row * forest->words_per_row + column / 64] >> column % 64 & 1);
}

static bool can_reach_home(Search *search, const dacey_forest *forest) {
    memset(search->seen, 0, (size_t)forest->side * forest->side);
    search->seen[forest->start_row * forest->side + forest->start_column] = 1 << WEST;
    search->queue[0] = (Die){(uint16_t)forest->start_row, (uint16_t)forest->start_column, WEST};
    for (size_t head = 0, tail = 1; head < tail; head++) {
        const Die die = search->queue[head];
        if (die.row == forest->home_row && die.column == forest->home_column &&
            die.five == BOTTOM) {
            return true;
        }
        for (size_t i = 0; i < 4; i++) {
            const Die next = {.row = (uint16_t)(die.row + ROLLS[i].rows),
                              .column = (uint16_t)(die.column + ROLLS[i].columns),
                              .five = ROLLS[i].takes[die.five]};
            if (!is_free(forest, next.row, next.column)) continue;
            uint8_t *const seen = &search->seen[next.row * forest->side + next.column];
            if (*seen >> next.five & 1) continue;
            *seen |= (uint8_t)(1 << next.five);
            search->queue[tail++] = next;
        }
    }
    return false;
}

static int solve(void *state, const dacey_forest *forests, size_t count, uint8_t *is_yes) {
    for (size_t i = 0; i < count; i++) is_yes[i] = can_reach_home(state, &forests[i]);
    return 0;
}

const dacey_plugin *dacey_plugin_entry(void) {
    static const dacey_plugin PLUGIN = {
        .abi = DACEY_PLUGIN_ABI,
        .max_side = LARGEST_SIDE,
        .name = "bfs",
        .create = create,
        .destroy = free,
        .solve = solve,
    };
    return &PLUGIN;
}
