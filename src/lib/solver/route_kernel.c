/* Layer n holds every state in which the die can be after exactly n rolls. It has a plane for each
 * place of the 5, and a plane has a word for each row. A roll sideways shifts the words, and a roll
 * up or down takes the word of the next row, so a few vector operations make a layer from the last:
 *
 *   layer 0, west     layer 1, top    layer 1, bottom    layer 1, west
 *
 *      . . .             . . .            . . .             . x .
 *      . x .             . . x            x . .             . . .
 *      . . .             . . .            . . .             . x .
 *
 * The first layer that holds the goal gives the route's length, and the route is read backwards
 * from the layers before it. Nothing records what has been seen, since a state that comes again in
 * a later layer does no harm. */
#include "solver/route_kernel.h"

#include "base/vector.h"

enum {
    ROWS_AT_ONCE = VECTOR_BYTES / sizeof(uint32_t),
    MOST_VECTORS = SHORT_ROUTE_SIDE / ROWS_AT_ONCE
};

/* A plane has a vector of zeros before its rows, which is also the one after the last plane's. */
ALWAYS_INLINE size_t plane_words(uint32_t vectors) {
    return (vectors + (size_t)1) * ROWS_AT_ONCE;
}

ALWAYS_INLINE Words rows_at(const uint32_t *rows) {
    return (Words)load_bytes(rows);
}

ALWAYS_INLINE void add_layer(uint32_t *layer, const Words *free, uint32_t vectors) {
    const size_t plane = plane_words(vectors);
    uint32_t *const next = layer + PLACES * plane;
    UNROLLED for (uint32_t place = 0; place < PLACES; place++) {
        Words *const to = (Words *)&next[place * plane];
        UNROLLED for (size_t i = 0; i < vectors; i++) {
            const uint32_t *const from = layer + i * ROWS_AT_ONCE;
            to[i] = free[i] & (rows_at(from + place_before(RIGHT, place) * plane) << 1 |
                               rows_at(from + place_before(LEFT, place) * plane) >> 1 |
                               rows_at(from + place_before(DOWN, place) * plane - 1) |
                               rows_at(from + place_before(UP, place) * plane + 1));
        }
        to[vectors] = (Words){0};
    }
}

/* Takes the first roll that leads into the layer before, as route.c does. If none of three does, it
 * must be the last. */
static void walk_back(const uint32_t *layers, size_t plane, Cell at, uint32_t length,
                      uint8_t *rolls) {
    uint32_t place = GOAL_PLACE;
    while (length-- > 0) {
        const uint32_t *const row = layers + length * PLACES * plane + at.row;
        const uint32_t right = row[ROLLED[RIGHT][place] * plane] >> 1 >> at.column & 1;
        const uint32_t down = row[ROLLED[DOWN][place] * plane + 1] >> at.column & 1;
        const uint32_t left = row[ROLLED[LEFT][place] * plane] << 1 >> at.column & 1;
        const Roll roll = lowest_bit(right << RIGHT | down << DOWN | left << LEFT | 1 << UP);
        rolls[length] = (uint8_t)opposite(roll);
        at = cell_after(at, roll);
        place = ROLLED[roll][place];
    }
}

/* Returns the number of the first layer that holds the goal, or 0. */
ALWAYS_INLINE uint32_t add_layers(const Forest *forest, uint32_t *scratch, uint32_t vectors) {
    const size_t plane = plane_words(vectors);
    Words free[MOST_VECTORS] = {0};
    for (uint32_t row = 0; row < forest->side; row++) {
        free[row / ROWS_AT_ONCE][row % ROWS_AT_ONCE] = (uint32_t)forest->words[row];
    }
    memset(scratch, 0, (ROWS_AT_ONCE + PLACES * plane) * sizeof *scratch);
    uint32_t *layer = scratch + ROWS_AT_ONCE;
    layer[START_PLACE * plane + forest->start.row] = 1U << forest->start.column;
    const Cell home = forest->home;
    for (uint32_t length = 1; length <= SHORT_ROUTE_ROLLS; length++) {
        add_layer(layer, free, vectors);
        layer += PLACES * plane;
        if (layer[GOAL_PLACE * plane + home.row] >> home.column & 1) return length;
    }
    return 0;
}

/* In corridors a layer gains only a few states, which cost less one at a time. They show in that
 * less than a quarter of the rows have a free 2x2 square. */
static bool is_mostly_corridors(const Forest *forest) {
    uint32_t rows_with_squares = 0;
    for (uint32_t row = 1; row < forest->side; row++) {
        const uint64_t pairs = forest->words[row - 1] & forest->words[row];
        rows_with_squares += (pairs & pairs >> 1) != 0;
    }
    return rows_with_squares < forest->side / 4;
}

static uint32_t find(const Forest *forest, void *scratch, uint8_t rolls[SHORT_ROUTE_ROLLS]) {
    if (is_mostly_corridors(forest)) return 0;
    const uint32_t vectors = (forest->side + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE;
    uint32_t length = 0;
    /* Each count gets a copy of the loops, with constant offsets. */
    UNROLLED for (uint32_t count = 1; count <= MOST_VECTORS; count++) {
        if (count == vectors) length = add_layers(forest, scratch, count);
    }
    walk_back((uint32_t *)scratch + ROWS_AT_ONCE, plane_words(vectors), forest->home, length,
              rolls);
    return length;
}

const ShortRouteKernel KERNEL(SHORT_ROUTE) = {find};
