#include "dacey.h"
#include "support/harness.h"

#include <pthread.h>

TEST(one_grid) {
    bool is_yes = false;
    dacey_error error;
    ck_assert(dacey_solve_grid("*.HS", 2, &is_yes, NULL) == DACEY_OK && is_yes);
    ck_assert(dacey_solve_grid("*.SH", 2, &is_yes, &error) == DACEY_OK && !is_yes);
    ck_assert_int_eq(dacey_solve_grid("S....x..H", 3, &is_yes, &error), DACEY_BAD_INPUT);
    ck_assert(error.line == 2 && error.column == 3);
    assert_contains(error.message, "'x'");
    ck_assert_int_eq(dacey_solve_grid("S...", 2, &is_yes, &error), DACEY_BAD_INPUT);
    ck_assert_int_eq(dacey_solve_grid("S", 1, &is_yes, &error), DACEY_BAD_ARGUMENT);
    ck_assert_int_eq(dacey_solve_grid(NULL, 2, &is_yes, NULL), DACEY_BAD_ARGUMENT);
}

static void *solve_sample(void *solver) {
    static const bool EXPECTED[] = {true, false, false, true, false};
    dacey_verdicts verdicts;
    const dacey_status status =
        dacey_solve_text(SAMPLE, strlen(SAMPLE), &(dacey_options){solver, 2}, &verdicts, NULL);
    const bool is_right =
        status == DACEY_OK && verdicts.count == 5 && memcmp(verdicts.is_yes, EXPECTED, 5) == 0;
    dacey_verdicts_free(&verdicts);
    return is_right ? solver : NULL;
}

TEST(every_solver_at_once) {
    pthread_t threads[5];
    ck_assert_ptr_null(dacey_solver_name(5));
    for (size_t i = 0; i < 5; i++) {
        require(pthread_create(&threads[i], NULL, solve_sample, (void *)dacey_solver_name(i)) == 0);
    }
    for (size_t i = 0; i < 5; i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        ck_assert_ptr_nonnull(result);
    }
}

TEST(errors_keep_the_verdicts_before_them) {
    static const char TEXT[] = "2\n2\n*.\nHS\n2\n*.\nH?\n";
    dacey_verdicts verdicts;
    dacey_error error;
    ck_assert_int_eq(dacey_solve_text(TEXT, strlen(TEXT), NULL, &verdicts, &error),
                     DACEY_BAD_INPUT);
    ck_assert(verdicts.count == 1 && verdicts.is_yes[0] && error.line == 7 && error.column == 2);
    dacey_verdicts_free(&verdicts);
    ck_assert_int_eq(dacey_solve_text(NULL, 0, NULL, &verdicts, &error), DACEY_BAD_INPUT);
    ck_assert_int_eq(dacey_solve_text(TEXT, 1, &(dacey_options){"fast"}, &verdicts, &error),
                     DACEY_BAD_ARGUMENT);
    ck_assert_int_eq(dacey_solve_text(TEXT, 1, &(dacey_options){NULL, 1025}, &verdicts, &error),
                     DACEY_BAD_ARGUMENT);
}

static char *cells_of(const Grove *grove) {
    const Forest *const forests = grove->forests.data;
    char *const cells = malloc(grove_count(grove) * forest_cells(forests));
    require(cells);
    char *at = cells;
    for (const Forest *forest = forests; forest < forests + grove_count(grove); forest++) {
        for (uint32_t i = 0; i < forest_cells(forest); i++) {
            *at++ = forest_symbol(forest, cell_at(i / forest->side, i % forest->side));
        }
    }
    return cells;
}

/* Each way of reading: narrow rows, wide ones, ranges on two threads, and bands of a large grid. */
static const uint32_t BATCHES[][2] = {{2, 1},   {3, 40000}, {20, 9000}, {32, 99},
                                      {33, 99}, {129, 9},   {1100, 2}};

TEST_EACH(grids_together_and_alone_agree_with_the_reference, COUNT_OF(BATCHES)) {
    const uint32_t side = BATCHES[_i][0];
    const size_t count = BATCHES[_i][1];
    Grove grove = {0};
    grove_add_family(&grove, family_named("critical"), side, count);
    char *const cells = cells_of(&grove);
    uint8_t *const expected = arena_zeroed(&grove.arena, count, 1);
    bool *const is_yes = arena_zeroed(&grove.arena, count, 1);
    Workspace workspace = {0};
    require(solver_solve(solver_trusted(), &workspace, grove.forests.data, count, expected));
    ck_assert(dacey_solve_grids(cells, side, count, &(dacey_options){NULL, 2}, is_yes, NULL) ==
              DACEY_OK);
    ck_assert(memcmp(is_yes, expected, count) == 0);
    for (size_t i = 0; i < min_size(count, 100); i++) {
        char *route = NULL;
        ck_assert(dacey_solve_grid(cells + i * side * side, side, is_yes, NULL) == DACEY_OK);
        ck_assert(dacey_find_route(cells + i * side * side, side, &route, NULL) == DACEY_OK);
        ck_assert(*is_yes == expected[i] && (route != NULL) == expected[i]);
        dacey_route_free(route);
    }
    workspace_free(&workspace);
    free(cells);
    grove_free(&grove);
}

/* What a case file would forgive or skip, and one with a case of its own inside. */
static const char *const BAD_GRIDS[] = {
    "S..H    ........",  "SH.............\r",   "SH..........    ",       "SH..........\n\n\n\n",
    "SH..........```\n", "SH.............\x1A", "\n2\nSH\n..\n2\nSH\n..", "SH......S.......",
};

TEST_EACH(a_bad_grid_is_named_and_worded_as_it_is_alone, COUNT_OF(BAD_GRIDS)) {
    const char *const bad = BAD_GRIDS[_i];
    bool is_yes[3];
    dacey_error alone;
    ck_assert_int_eq(dacey_solve_grid(bad, 4, is_yes, &alone), DACEY_BAD_INPUT);
    for (size_t count = 2; count <= 3; count++) {
        dacey_error error;
        is_yes[0] = false;
        const char *const cells = formatted("SH..............%sSH..............", bad);
        ck_assert_int_eq(dacey_solve_grids(cells, 4, count, NULL, is_yes, &error), DACEY_BAD_INPUT);
        ck_assert_str_eq(error.message, formatted("case 2: %s", alone.message));
        ck_assert(is_yes[0] && error.line == alone.line && error.column == alone.column);
    }
}

TEST(sizes_that_cannot_be_are_refused) {
    bool is_yes = false;
    ck_assert_int_eq(dacey_solve_grids("*.HS", 2, 0, NULL, &is_yes, NULL), DACEY_BAD_ARGUMENT);
    ck_assert_int_eq(dacey_solve_grids("*.HS", 0, 1, NULL, &is_yes, NULL), DACEY_BAD_ARGUMENT);
    ck_assert_int_eq(dacey_solve_grids("*.HS", 2, SIZE_MAX / 4 + 2, NULL, &is_yes, NULL),
                     DACEY_BAD_ARGUMENT);
    ck_assert_int_eq(dacey_solve_grids("*.HS", 2, 1, &(dacey_options){"fast"}, &is_yes, NULL),
                     DACEY_BAD_ARGUMENT);
}

TEST(a_route_is_a_string_or_null) {
    char *route = NULL;
    ck_assert_int_eq(dacey_find_route("*.HS", 2, &route, NULL), DACEY_OK);
    ck_assert_str_eq(route, "L");
    dacey_route_free(route);
    ck_assert(dacey_find_route("*.H?", 2, &route, NULL) == DACEY_BAD_INPUT && !route);
    ck_assert_int_eq(dacey_find_route("*.HS", 2, NULL, NULL), DACEY_BAD_ARGUMENT);
}
