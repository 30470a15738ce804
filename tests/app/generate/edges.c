#include "support/harness.h"

#include "solver/route.h"

enum { SIDE = 20, CELLS = SIDE * SIDE };

/* What a forest is like, found without the family's own search. */
typedef struct {
    bool is_yes, is_connected, crosses_home, crosses_start;
    size_t rolls;
    uint32_t free_cells, links, squares;
} Traits;

static uint32_t free_neighbours(const Forest *forest, Cell cell) {
    uint32_t count = 0;
    for (Roll roll = RIGHT; roll <= UP; roll++) {
        count += forest_is_free(forest, cell_after(cell, roll));
    }
    return count;
}

static void count_shapes(const Forest *forest, Traits *traits) {
    for (uint32_t i = 0; i < CELLS; i++) {
        const Cell cell = cell_at(i / SIDE, i % SIDE);
        if (!forest_is_free(forest, cell)) continue;
        const bool has_right = forest_is_free(forest, cell_after(cell, RIGHT));
        const bool has_below = forest_is_free(forest, cell_after(cell, DOWN));
        traits->free_cells++;
        traits->links += has_right + has_below;
        traits->squares += has_right && has_below &&
                           forest_is_free(forest, cell_after(cell_after(cell, RIGHT), DOWN));
    }
}

static Traits traits_of(const Forest *forest) {
    Route route;
    require(route_find(&route, forest));
    Traits traits = {.is_yes = route.is_yes,
                     .is_connected = route.is_yes || route.home_faces,
                     .rolls = route.rolls.size};
    Cell cell = forest->start;
    for (size_t i = 0; i + 1 < route.rolls.size; i++) {
        cell = cell_after(cell, ((const uint8_t *)route.rolls.data)[i]);
        traits.crosses_home |= same_cell(cell, forest->home);
        traits.crosses_start |= same_cell(cell, forest->start);
    }
    route_free(&route);
    count_shapes(forest, &traits);
    return traits;
}

static const char *const KINDS[] = {"an empty grid with opposite corners",
                                    "a full grid",
                                    "a walled-in start",
                                    "a walled-in home",
                                    "a route of 300 rolls",
                                    "a route across H",
                                    "a route across S",
                                    "a square alone, Yes",
                                    "a square alone, No",
                                    "a ring alone, Yes",
                                    "a ring alone, No"};

static void tally_kinds(const Forest *forest, uint32_t counts[COUNT_OF(KINDS)]) {
    const Traits traits = traits_of(forest);
    const bool has_one_cycle = traits.is_connected && traits.links == traits.free_cells;
    const bool is_kind[COUNT_OF(KINDS)] = {
        traits.free_cells == CELLS && abs(forest->start.row - forest->home.row) == SIDE - 1 &&
            abs(forest->start.column - forest->home.column) == SIDE - 1,
        traits.free_cells == 2,
        traits.free_cells > CELLS / 2 && free_neighbours(forest, forest->start) == 0,
        traits.free_cells > CELLS / 2 && free_neighbours(forest, forest->home) == 0,
        traits.rolls >= 300,
        traits.crosses_home,
        traits.crosses_start,
        has_one_cycle && traits.squares == 1 && traits.is_yes,
        has_one_cycle && traits.squares == 1 && !traits.is_yes,
        has_one_cycle && traits.squares == 0 && traits.is_yes,
        has_one_cycle && traits.squares == 0 && !traits.is_yes,
    };
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) counts[kind] += is_kind[kind];
}

TEST_EACH(one_contest_file_holds_every_kind_of_edge_case, 5) {
    Generator generator = generator_start(family_named("edges"), SIDE, (uint64_t)_i, 0);
    uint32_t counts[COUNT_OF(KINDS)] = {0};
    for (int i = 0; i < 100; i++) {
        require(generator_next(&generator));
        tally_kinds(&generator.forest, counts);
    }
    generator_free(&generator);
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        ck_assert_msg(counts[kind] >= 2, "%u of: %s", counts[kind], KINDS[kind]);
    }
}

TEST(edge_cases_are_valid_and_half_of_them_are_yes) {
    expect("for size in 2 3 4 7 20; do dacey gen edges --size $size >e.in &&\n"
           "  dacey validate -q e.in && dacey solve --solver reference e.in | grep -c Yes; done\n"
           "dacey gen edges --size 129 --cases 40 | dacey solve | grep -c Yes",
           0, "50\n50\n50\n50\n50\n20\n", "");
}

/* These bytes are promised for every release. */
TEST(edge_cases_never_change) {
    expect("for size in 2 5 20 67 130; do dacey gen edges --cases 40 --size $size --seed 42; done |"
           " cksum",
           0, "1612918055 882255\n", "");
}

TEST(edges_reports_a_lack_of_memory) {
    fail_each_allocation("gen edges --cases 34 --size 12", ":", "cat");
}

TEST(one_search_gives_the_verdict_and_the_route_for_every_home) {
    Generator generator = generator_start(family_named("mixed"), 9, 1, 0);
    Reach reach = {0};
    for (int i = 0; i < 60; i++) {
        require(generator_next(&generator));
        Forest forest = generator.forest;
        require(reach_find(&reach, &forest, NO_CELL, NULL));
        size_t longest = 0;
        for (uint32_t index = 0; index < forest_cells(&forest); index++) {
            forest.home = cell_at(index / forest.side, index % forest.side);
            if (!forest_is_free(&forest, forest.home) || same_cell(forest.home, forest.start)) {
                continue;
            }
            const Traits traits = traits_of(&forest);
            require(reach_is_yes(&reach, &forest, forest.home) == traits.is_yes);
            longest = max_size(longest, traits.rolls);
        }
        ck_assert_uint_eq(reach.longest, longest);
    }
    reach_free(&reach);
    generator_free(&generator);
}
