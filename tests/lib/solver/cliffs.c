/* A small change to a large forest must not multiply the work. Work is counted, never timed. */
#include "solver/route.h"
#include "solver/walk.h"
#include "support/harness.h"

enum { SIDE = 512, WORDS = SIDE / WORD_BITS, TILES = SIDE * SIDE / 64, MIDDLE = SIDE / 2 };

typedef struct {
    uint64_t words[SIDE * WORDS];
    Cell start, home;
} Drawing;

static void fill(Drawing *drawing, uint32_t top, uint32_t left, uint32_t height, uint32_t width,
                 bool is_free) {
    for (uint32_t i = 0; i < height * width; i++) {
        const uint32_t column = left + i % width;
        uint64_t *const word = &drawing->words[(top + i / width) * WORDS + column / WORD_BITS];
        *word = is_free ? *word | bit(column % WORD_BITS) : *word & ~bit(column % WORD_BITS);
    }
}

static Drawing corridor(void) {
    Drawing drawing = {.home = cell_at(SIDE - 2, 0)};
    for (uint32_t row = 0; row < SIDE; row += 2) {
        fill(&drawing, row, 0, 1, SIDE, true);
        fill(&drawing, row + 1, row % 4 ? 0 : SIDE - 1, 1, 1, true);
    }
    return drawing;
}

/* One cell in 16 is a magnet, but none near the two ends. */
static Drawing open_ground(void) {
    Drawing drawing = {.start = cell_at(100, 100), .home = cell_at(400, 300)};
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(drawing.words); i++) {
        for (uint32_t j = 0; j < 4; j++) drawing.words[i] |= random_next(&random);
    }
    fill(&drawing, 98, 98, 5, 5, true);
    fill(&drawing, 398, 298, 5, 5, true);
    return drawing;
}

/* Also checks the verdict. */
static Effort effort_on(const Drawing *drawing, Verdict expected) {
    const Forest forest = {drawing->words, SIDE, drawing->start, drawing->home};
    Workspace workspace = {0};
    uint8_t verdict = VERDICT_OPEN;
    ck_assert(solver_solve(solver_default(), &workspace, &forest, 1, &verdict));
    ck_assert_int_eq(verdict, expected);
    ck_assert_int_eq(bitbfs_search(&workspace, &forest), expected);
    workspace_free(&workspace);
    return workspace.effort;
}

/* Each bit of the case's number adds a room: at the start, in the middle, and at home. */
TEST_EACH(rooms_do_not_keep_the_floods_in_a_corridor, 7) {
    static const uint32_t ROWS[] = {1, MIDDLE + 1, SIDE - 3};
    Drawing drawing = corridor();
    for (uint32_t i = 0; i < 3; i++) {
        fill(&drawing, ROWS[i], 2, (uint32_t)(_i + 1) >> i & 1, 3, true);
    }
    ck_assert_uint_lt(effort_on(&drawing, VERDICT_YES).flooded_tiles, TILES / 32);
}

TEST(tunnels_at_both_ends_do_not_hide_open_ground) {
    Drawing drawing = open_ground();
    const Cell ends[] = {drawing.start, drawing.home};
    for (size_t i = 0; i < 2; i++) {
        fill(&drawing, ends[i].row - 1U, ends[i].column - 1U, 3, 200, false);
        fill(&drawing, ends[i].row, ends[i].column, 1, 202, true);
    }
    const Effort effort = effort_on(&drawing, VERDICT_YES);
    ck_assert(effort.scanned_rows == 0 && effort.flooded_tiles < TILES / 8);
}

/* The pocket is a column across the edge of two tiles. Its 5 stays west until it rolls left. */
TEST_EACH(only_the_rows_of_a_pocket_are_scanned, 2) {
    Drawing drawing = open_ground();
    drawing.home = cell_at(106, _i ? 99 : 101);
    fill(&drawing, 98, 98, 10, 5, false);
    fill(&drawing, 99, 100, 8, 1, true);
    fill(&drawing, 106, 99, 1, 3, true);
    ck_assert_uint_eq(effort_on(&drawing, _i ? VERDICT_YES : VERDICT_NO).scanned_rows, 8);
}

/* The wall runs across or down, and has a gap at its far end or none. */
TEST_EACH(a_wall_through_open_ground_is_walked_along, 4) {
    const bool has_gap = _i / 2;
    const uint32_t length = SIDE - (has_gap ? 8 : 0);
    Drawing drawing = open_ground();
    if (_i % 2) {
        fill(&drawing, MIDDLE, SIDE - length, 1, length, false);
    } else {
        fill(&drawing, 0, MIDDLE, length, 1, false);
    }
    const Effort effort = effort_on(&drawing, verdict_of(has_gap));
    ck_assert(effort.scanned_rows == 0 && effort.flooded_tiles < TILES / 4);
}

/* With 5 magnets in 16 cells, the forest is not wide open. Each end has a clearing. */
TEST(a_ragged_wall_is_walked_along_in_a_very_large_forest) {
    enum { LARGE = 2048, PITCH = LARGE / WORD_BITS, WALL = LARGE / 2 };
    static uint64_t words[LARGE * PITCH];
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        uint64_t halves[4];
        for (size_t j = 0; j < 4; j++) halves[j] = random_next(&random);
        words[i] = i / PITCH == WALL ? 0 : halves[0] | (halves[1] & (halves[2] | halves[3]));
    }
    for (size_t row = 100; row < 140; row++) {
        words[row * PITCH + 9] = words[(row + WALL) * PITCH + 9] = UINT64_MAX;
    }
    const Forest forest = {words, LARGE, cell_at(120, 600), cell_at(120 + WALL, 600)};
    Workspace workspace = {0};
    ck_assert_int_eq(rule_search(&workspace, &forest), VERDICT_NO);
    ck_assert_uint_lt(workspace.effort.flooded_tiles, LARGE * LARGE / 64 / 3);
    workspace_free(&workspace);
}

static bool is_home_in_region(const Forest *forest) {
    Route route;
    require(route_find(&route, forest));
    const bool is_in = route.is_yes || route.reachable[forest_index(forest, forest->home)];
    route_free(&route);
    return is_in;
}

/* The rule calls the walk only in large forests, so here it gets every kind of small one. */
TEST(the_walk_comes_home_just_if_home_is_in_the_region) {
    Grove grove = {0};
    grove_add_all(&grove, 3);
    for (size_t i = 0; family_at(i); i++) grove_add_family(&grove, family_at(i), 14, 100);
    grove_add_family(&grove, family_named("critical"), 70, 100);
    size_t counts[2] = {0};
    for (size_t i = 0; i < grove_count(&grove); i++) {
        const Forest *const forest = (const Forest *)grove.forests.data + i;
        const bool is_in = is_home_in_region(forest);
        if (walk_home(forest, UINT32_MAX) != (is_in ? WALK_CAME_HOME : WALK_WAS_CUT_OFF)) {
            ck_abort_msg("the walk is wrong on forest %zu, of side %u", i, forest->side);
        }
        counts[is_in]++;
    }
    ck_assert(counts[false] > 1000 && counts[true] > 1000);
    grove_free(&grove);
}

TEST(a_walk_gives_up_after_its_tries) {
    Grove grove = {0};
    grove_add_rows(&grove, "S..../...../*****/...../H....");
    ck_assert_int_eq(walk_home(grove.forests.data, 10), WALK_GAVE_UP);
    ck_assert_int_eq(walk_home(grove.forests.data, 100), WALK_WAS_CUT_OFF);
    grove_free(&grove);
}

/* Long teeth on the wall and on the forest's edge are too much to walk round. */
TEST_EACH(the_floods_decide_what_the_walk_gives_up, 2) {
    Drawing drawing = open_ground();
    fill(&drawing, MIDDLE, 0, 1, SIDE, false);
    for (uint32_t column = 8; column < SIDE; column += 8) {
        fill(&drawing, 110, column, MIDDLE - 110, 1, false);
    }
    fill(&drawing, MIDDLE - 20, SIDE - 4, 40, (uint32_t)_i * 4, true);
    const Effort effort = effort_on(&drawing, verdict_of(_i));
    ck_assert(effort.scanned_rows == 0 && effort.flooded_tiles > TILES / 4);
}
