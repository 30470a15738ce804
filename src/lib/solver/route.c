/* A breadth-first search from the start, a level at a time, and then a walk back from the goal.
 *
 * A state is a cell and a place of the 5. The frontier lists cells, not states, because in open
 * ground most places of a cell are reached at the same distance, and one step rolls them all.
 *
 * The walk needs each state's distance only well enough to tell the neighbour that is one roll
 * nearer from one that is a roll further. A roll always changes the colour of the cell, so no
 * neighbour is as far, and bit 1 of the distance tells the two apart:
 *
 *   distance   0  1  2  3  4  5  6        From 4, the neighbours are at 3 and 5,
 *   bit 1      0  0  1  1  0  0  1        and only the one at 3 has the bit.
 *
 * So a cell takes two bytes, where a roll for each of its six states would not let side 16384 fit.
 *
 * Two shortcuts are tried first, and give the very same route: route_kernel.c for a small forest,
 * and for a large one a search of just the window around the start and home. */
#include "solver/route.h"

#include "solver/route_kernel.h"

#include <stdlib.h>
#include <string.h>

/* For each place p, bit p says that the state has been seen, and bit 8 + p is that bit of its
 * distance. The marks have a border of one cell, which like a magnet is marked as CLOSED. */
typedef uint16_t Marks;

enum {
    ALL_PLACES = (1 << PLACES) - 1,
    IS_MAGNET = 1 << PLACES,
    IS_LISTED = 2 << PLACES, /* in a frontier */
    CLOSED = ALL_PLACES | IS_MAGNET,
    DISTANCE_SHIFT = 8,
    MARK_BITS = 16,
    BYTE_CELLS = 8,
    SLACK_BYTES = 16 << 20,
};

/* Multiplying by this puts a value into each of the four Marks of a word. */
#define IN_ALL_FOUR UINT64_C(0x0001000100010001)

/* The index of a cell's marks, and the bit of a place. */
typedef struct {
    uint32_t index, place;
} State;

/* The part of a forest that is searched. It holds every route of up to `most_rolls`. */
typedef struct {
    uint32_t top, left, height, width; /* `left` is a multiple of BYTE_CELLS */
    uint64_t most_rolls;
} Window;

typedef struct {
    RouteSearch *search;
    Window window;
    Marks *marks;
    uint32_t pitch;
    uint64_t room; /* in bytes, for the frontiers, and later for the route */
} Map;

static Window whole_forest(const Forest *forest) {
    return (Window){.height = forest->side, .width = forest->side, .most_rolls = UINT64_MAX};
}

/* The rectangle between the start and home, and a margin. A route that leaves it has to cross the
 * margin twice, on top of the rolls that it would need without magnets. */
static Window window_around_ends(const Forest *forest) {
    const Cell start = forest->start;
    const Cell home = forest->home;
    const size_t straight =
        (size_t)abs(start.row - home.row) + (size_t)abs(start.column - home.column);
    const size_t margin = 8 + straight / 16;
    const size_t top = max_size(min_size(start.row, home.row), margin) - margin;
    const size_t left =
        (max_size(min_size(start.column, home.column), margin) - margin) / BYTE_CELLS * BYTE_CELLS;
    const size_t bottom = min_size(max_size(start.row, home.row) + margin, forest->side - 1);
    const size_t right = min_size(max_size(start.column, home.column) + margin, forest->side - 1);
    return (Window){(uint32_t)top, (uint32_t)left, (uint32_t)(bottom + 1 - top),
                    (uint32_t)(right + 1 - left), straight + 2 * margin};
}

static size_t marks_bytes(Window window) {
    return ((size_t)(window.height + 2) * (window.width + 2) + BYTE_CELLS - 1) * sizeof(Marks);
}

/* Each set is a smaller one and its lowest place. */
static void roll_all_sets(RouteSearch *search) {
    for (uint32_t set = 1; set <= ALL_PLACES; set++) {
        search->rolled[set] = search->rolled[set & (set - 1)];
        for (uint32_t roll = 0; roll < ROLLS; roll++) {
            search->rolled[set] |= bit(roll * MARK_BITS + ROLLED[roll][lowest_bit(set)]);
        }
    }
}

static uint32_t index_of(const Map *map, Cell cell) {
    return (cell.row - map->window.top + 1) * map->pitch + cell.column - map->window.left + 1;
}

static uint32_t index_after(uint32_t index, Roll roll, uint32_t pitch) {
    return index + (roll == RIGHT) - (roll == LEFT) + (roll == DOWN) * pitch - (roll == UP) * pitch;
}

/* A byte of the row at a time. The last may run on into marks that are set later. */
static void mark_row(Marks *marks, const uint64_t *row, Window window) {
    typedef Marks Eight __attribute__((vector_size(BYTE_CELLS * sizeof(Marks))));
    const uint8_t *const bytes = (const uint8_t *)row + window.left / BYTE_CELLS;
    for (size_t i = 0; i * BYTE_CELLS < window.width; i++) {
        const Eight free = (Eight){1, 2, 4, 8, 16, 32, 64, 128} & bytes[i];
        const Eight eight = (Eight)(free == 0) & (Marks)CLOSED;
        memcpy(marks + i * BYTE_CELLS, &eight, sizeof eight);
    }
    marks[-1] = marks[window.width] = CLOSED;
}

/* Fails when out of memory or cancelled. */
static bool map_window(Map *map, const Forest *forest, Window window) {
    RouteSearch *const search = map->search;
    map->window = window;
    map->pitch = window.width + 2;
    map->marks = buffer_scratch(&search->marks, marks_bytes(window));
    if (!map->marks) return false;
    if (!search->rolled[ALL_PLACES]) roll_all_sets(search);
    for (uint32_t row = window.top; row < window.top + window.height; row++) {
        if (row % 256 == 255 && is_cancelled(search->cancel)) return false;
        mark_row(map->marks + index_of(map, cell_at(row, window.left)), forest_row(forest, row),
                 window);
    }
    Marks *const last_row = map->marks + (size_t)(window.height + 1) * map->pitch;
    for (uint32_t i = 0; i < map->pitch; i++) map->marks[i] = last_row[i] = CLOSED;
    return true;
}

/* The marks of a cell's four neighbours in one word, by Roll. */
ALWAYS_INLINE uint64_t marks_around(const Marks *marks, uint32_t index, uint32_t pitch) {
    uint64_t four = 0;
    UNROLLED for (Roll roll = RIGHT; roll <= UP; roll++) {
        four |= (uint64_t)marks[index_after(index, roll, pitch)] << roll * MARK_BITS;
    }
    return four;
}

/* Marks the states that are one roll from the frontier, as being at `distance`, and returns how
 * many cells got one. It has no branch to mispredict: each neighbour is written to `next`, and
 * counts only if it has a new state and is not listed yet. Adding 0x7F to a neighbour's new places
 * carries into IS_LISTED just if there are any: 0x00 gives 0x7F, and 0x04 gives 0x83. */
static size_t advance(const Map *map, const uint32_t *frontier, size_t count, uint32_t *next,
                      uint64_t distance) {
    const uint64_t *const rolled = map->search->rolled;
    Marks *const marks = map->marks;
    const uint32_t pitch = map->pitch;
    const uint64_t both_bits = distance & 2 ? 1 + (1 << DISTANCE_SHIFT) : 1;
    size_t added = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t from = frontier[i];
        const uint64_t before = marks_around(marks, from, pitch);
        const uint64_t fresh = rolled[marks[from] & ALL_PLACES] & ~before;
        const uint64_t listed = (fresh + (IS_LISTED - 1) * IN_ALL_FOUR) & IS_LISTED * IN_ALL_FOUR;
        const uint64_t after = before | listed | fresh * both_bits;
        marks[from] &= (Marks)~IS_LISTED;
        UNROLLED for (Roll roll = RIGHT; roll <= UP; roll++) {
            const uint32_t index = index_after(from, roll, pitch);
            marks[index] = (Marks)(after >> roll * MARK_BITS);
            next[added] = index;
            added += (listed & ~before) >> roll * MARK_BITS & IS_LISTED ? 1 : 0;
        }
    }
    return added;
}

/* Searches from `origin` until it sees the goal, and sets the distance to that. */
static RouteStatus explore(const Map *map, State origin, State goal, uint64_t *distance) {
    Buffer *const frontiers = map->search->frontiers;
    const uint32_t *frontier = &origin.index;
    size_t count = 1;
    map->marks[origin.index] |= (Marks)origin.place;
    for (*distance = 0; !(map->marks[goal.index] & goal.place);) {
        if (count == 0 || *distance == map->window.most_rolls) return ROUTE_NONE;
        Buffer *const next = &frontiers[++*distance % 2];
        const size_t bytes = count * ROLLS * sizeof *frontier;
        if (bytes > next->capacity) {
            if (bytes > map->room / 3) return ROUTE_TOO_LONG; /* two of them, grown by a half */
            if (!buffer_reserve(next, bytes)) return ROUTE_FAILED;
        }
        if (*distance % 256 == 0 && is_cancelled(map->search->cancel)) return ROUTE_FAILED;
        count = advance(map, frontier, count, next->data, *distance);
        frontier = next->data;
    }
    return ROUTE_FOUND;
}

/* Of the rolls that lead nearer to the start it takes the first, which makes the route unique. */
static void walk_back(const Map *map, State at, uint64_t distance, uint8_t *rolls) {
    while (distance-- > 0) {
        const uint32_t far_bit = distance & 2 ? 1 << DISTANCE_SHIFT : 0;
        UNROLLED for (Roll roll = RIGHT; roll <= UP; roll++) {
            const State before = {index_after(at.index, roll, map->pitch),
                                  (Marks)(map->search->rolled[at.place] >> roll * MARK_BITS)};
            const uint32_t asked = before.place * (1 + (1 << DISTANCE_SHIFT)) | IS_MAGNET;
            if ((map->marks[before.index] & asked) != before.place * (1 + far_bit)) continue;
            rolls[distance] = (uint8_t)opposite(roll);
            at = before;
            break;
        }
    }
}

/* Returns where `count` more rolls go, or NULL. It leaves room for a NUL after them. */
static uint8_t *extend_rolls(Buffer *rolls, size_t count) {
    uint8_t *const added = buffer_extend(rolls, count + 1);
    if (added) rolls->size--;
    return added;
}

static RouteStatus search_window(Map *map, const Forest *forest, Window window, Buffer *rolls) {
    if (!map_window(map, forest, window)) return ROUTE_FAILED;
    const State start = {index_of(map, forest->start), 1 << START_PLACE};
    const State goal = {index_of(map, forest->home), 1 << GOAL_PLACE};
    uint64_t distance = 0;
    const RouteStatus status = explore(map, start, goal, &distance);
    for (size_t i = 0; i < 2; i++) buffer_trim(&map->search->frontiers[i]);
    if (status != ROUTE_FOUND) return status;
    if (distance > map->room) return ROUTE_TOO_LONG;
    uint8_t *const added = extend_rolls(rolls, (size_t)distance);
    if (!added) return ROUTE_FAILED;
    walk_back(map, goal, distance, added);
    return ROUTE_FOUND;
}

static RouteStatus search_small_forest(RouteSearch *search, const Forest *forest, Buffer *rolls) {
    static const ShortRouteKernel *const KERNELS[] = {KERNEL_BUILDS(SHORT_ROUTE)};
    void *const scratch = buffer_scratch(&search->marks, SHORT_ROUTE_SCRATCH_BYTES);
    if (!scratch) return ROUTE_FAILED;
    uint8_t found[SHORT_ROUTE_ROLLS];
    const uint32_t length = KERNELS[search->isa]->find(forest, scratch, found);
    if (length == 0) return ROUTE_NONE;
    uint8_t *const added = extend_rolls(rolls, length);
    if (!added) return ROUTE_FAILED;
    memcpy(added, found, length);
    return ROUTE_FOUND;
}

/* Adds a Roll for each roll. If there is no route, the map shows all that the die can reach. */
static RouteStatus add_rolls(Map *map, RouteSearch *search, const Forest *forest, Buffer *rolls) {
    const uint64_t taken =
        marks_bytes(whole_forest(forest)) + forest_cells(forest) / 8 + SLACK_BYTES;
    if (taken > search->most_bytes) return ROUTE_TOO_LONG;
    *map = (Map){.search = search, .room = search->most_bytes - taken};
    RouteStatus status = ROUTE_NONE;
    if (forest->side <= SHORT_ROUTE_SIDE) {
        status = search_small_forest(search, forest, rolls);
    } else {
        const Window window = window_around_ends(forest);
        const bool saves_half = (size_t)window.height * window.width <= forest_cells(forest) / 2;
        if (saves_half) status = search_window(map, forest, window, rolls);
    }
    return status == ROUTE_NONE ? search_window(map, forest, whole_forest(forest), rolls) : status;
}

RouteStatus route_add_letters(RouteSearch *search, const Forest *forest, Buffer *text) {
    const size_t first = text->size;
    Map map;
    const RouteStatus status = add_rolls(&map, search, forest, text);
    if (status != ROUTE_FOUND) return status;
    char *const letters = text->data;
    for (size_t i = first; i < text->size; i++) letters[i] = ROLL_LETTERS[(uint8_t)letters[i]];
    letters[text->size++] = '\0';
    return ROUTE_FOUND;
}

void route_search_trim(RouteSearch *search) {
    buffer_trim(&search->marks);
}

void route_search_free(RouteSearch *search) {
    buffer_free(&search->marks);
    for (size_t i = 0; i < 2; i++) buffer_free(&search->frontiers[i]);
}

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

/* After a search that has seen all that the die can reach. */
static bool keep_reachable(Route *route, const Map *map, const Forest *forest) {
    uint8_t *reachable = route->reachable = calloc(forest->side, forest->side);
    for (uint32_t row = 0; reachable && row < forest->side; row++) {
        const Marks *const marks = map->marks + index_of(map, cell_at(row, 0));
        for (uint32_t column = 0; column < forest->side; column++) {
            *reachable++ = marks[column] && !(marks[column] & IS_MAGNET);
        }
    }
    return reachable;
}

/* Rolls can be undone, so one search from the goal serves all faces: a face can land at the bottom
 * on home just if that search reaches the start with the face's starting place. */
static RouteStatus find_home_faces(Route *route, Map *map, const Forest *forest) {
    if (!map_window(map, forest, whole_forest(forest))) return ROUTE_FAILED;
    uint64_t distance = 0;
    const State goal = {index_of(map, forest->home), 1 << GOAL_PLACE};
    const RouteStatus status = explore(map, goal, (State){0}, &distance);
    const Marks seen = map->marks[index_of(map, forest->start)];
    for (uint32_t place = 0; place < PLACES; place++) {
        if (seen >> place & 1) route->home_faces |= 1U << faces_at_start().at[place];
    }
    return status;
}

bool route_find(Route *route, const Forest *forest) {
    *route = (Route){0};
    RouteSearch search = {.most_bytes = ROUTE_BYTES};
    Map map;
    RouteStatus status = add_rolls(&map, &search, forest, &route->rolls);
    route->is_yes = status == ROUTE_FOUND;
    if (status == ROUTE_NONE && !keep_reachable(route, &map, forest)) status = ROUTE_FAILED;
    if (status == ROUTE_NONE && route->reachable[forest_index(forest, forest->home)]) {
        status = find_home_faces(route, &map, forest);
    }
    route_search_free(&search);
    route->is_too_long = status == ROUTE_TOO_LONG;
    return status == ROUTE_FOUND || status == ROUTE_NONE;
}

void route_free(Route *route) {
    buffer_free(&route->rolls);
    free(route->reachable);
    route->reachable = NULL;
}
