/* The shrinker against programs that are only predicates, so that a run costs next to nothing. */
#include "support/harness.h"

#include "commands/stress/inputs.h"
#include "commands/stress/shrink.h"
#include "solver/route.h"

typedef bool Bug(const Forests *cases, size_t index);

typedef struct {
    Bug *bug;
    uint32_t runs, most_runs, keeps;
} Pretence;

static size_t first_failing(Bug *bug, const Forests *cases) {
    for (size_t i = 0; i < cases->count; i++) {
        if (bug(cases, i)) return i;
    }
    return NO_SUSPECT;
}

static TryResult attempt(void *context, const Forests *cases, size_t *suspect) {
    Pretence *const pretence = context;
    require(cases->count >= 1 && cases->count <= MOST_CASES && forests_largest_side(cases) <= 20);
    if (pretence->runs++ == pretence->most_runs) return TRY_STOPPED;
    *suspect = first_failing(pretence->bug, cases);
    return *suspect == NO_SUSPECT ? TRY_DIFFERS : TRY_FAILS;
}

static void keep(void *context) {
    ((Pretence *)context)->keeps++;
}

/* Shrinks the first input of full size that fails. The caller frees the result. */
static Forests find_and_shrink(Pretence *pretence, bool must_end) {
    const Sequence sequence = {.size = 20, .seed = 3};
    Forests cases = {0};
    uint64_t index = sequence_first_full(&sequence);
    do {
        require(index < 100 && sequence_make(&sequence, index++, &cases));
    } while (first_failing(pretence->bug, &cases) == NO_SUSPECT);
    const ShrinkRequest request = {
        .context = pretence, .try_input = attempt, .keep = keep, .seed = 3};
    ck_assert(shrink(&cases, NO_SUSPECT, &request) == must_end);
    ck_assert_uint_ne(first_failing(pretence->bug, &cases), NO_SUSPECT);
    return cases;
}

static Forests shrunk(Bug *bug) {
    Pretence pretence = {.bug = bug, .most_runs = UINT32_MAX};
    const Forests cases = find_and_shrink(&pretence, true);
    ck_assert_uint_gt(pretence.keeps, 0);
    return cases;
}

static size_t rolls_of(const Forests *cases, size_t index) {
    Route route;
    require(route_find(&route, &cases->items[index]));
    const size_t rolls = route.rolls.size;
    route_free(&route);
    return rolls;
}

static bool any_yes(const Forests *cases, size_t index) {
    return rolls_of(cases, index) > 0;
}

static bool nine_rolls(const Forests *cases, size_t index) {
    return rolls_of(cases, index) >= 9;
}

/* One 3x3 in 9,216, and among larger forests an empty one. Only trying them all leads from one to
 * the other. */
static bool needle(const Forests *cases, size_t index) {
    const Forest *const forest = &cases->items[index];
    if (forest->side != 3) {
        return forest->side > 3 && forest_free_cells(forest) == forest_cells(forest);
    }
    return forest->words[0] == 5 && forest->words[1] == 2 && forest->words[2] == 5 &&
           same_cell(forest->start, cell_at(2, 0)) && same_cell(forest->home, cell_at(1, 1));
}

static uint32_t smallest_tiny_side(Bug *bug) {
    for (uint32_t side = 2; side <= 3; side++) {
        Grove grove = {0};
        grove_add_all(&grove, side);
        const Forests all = {.items = grove.forests.data, .count = grove_count(&grove)};
        const bool fails = first_failing(bug, &all) != NO_SUSPECT;
        grove_free(&grove);
        if (fails) return side;
    }
    return 0;
}

static Bug *const TINY_BUGS[] = {any_yes, nine_rolls, needle};

TEST_EACH(the_side_is_the_smallest_that_exhaustive_search_finds, COUNT_OF(TINY_BUGS)) {
    Forests cases = shrunk(TINY_BUGS[_i]);
    ck_assert_uint_eq(cases.count, 1);
    ck_assert_uint_eq(cases.items[0].side, smallest_tiny_side(TINY_BUGS[_i]));
    forests_free(&cases);
}

static bool start_in_column_12(const Forests *cases, size_t index) {
    return cases->items[index].start.column == 12;
}

TEST(a_large_case_keeps_only_the_rows_and_cells_that_it_needs) {
    Forests cases = shrunk(start_in_column_12);
    ck_assert(cases.count == 1 && cases.items[0].side == 13 && cases.free_cells == 2);
    forests_free(&cases);
}

static bool many_free_cells(const Forests *cases, size_t index) {
    return forest_free_cells(&cases->items[index]) > 90;
}

TEST(an_open_forest_loses_its_magnets) {
    Forests cases = shrunk(many_free_cells);
    ck_assert(cases.count == 1 && cases.cells == 100 && cases.free_cells == 100);
    forests_free(&cases);
}

static bool after_a_larger_case(const Forests *cases, size_t index) {
    return index > 0 && cases->items[index - 1].side > cases->items[index].side + 1;
}

TEST(a_failure_that_needs_an_earlier_case_keeps_it) {
    Forests cases = shrunk(after_a_larger_case);
    ck_assert_uint_eq(cases.count, 2);
    ck_assert(cases.items[0].side == 4 && cases.items[1].side == 2);
    forests_free(&cases);
}

static bool case_65(const Forests *cases, size_t index) {
    (void)cases;
    return index == 64;
}

TEST(a_failure_that_needs_many_cases_gets_blank_ones) {
    Forests cases = shrunk(case_65);
    ck_assert(cases.count == 65 && cases.cells == 65 * 4 && cases.free_cells == 65 * 2);
    forests_free(&cases);
}

static bool lone_case_of_five_rolls(const Forests *cases, size_t index) {
    return cases->count == 1 && rolls_of(cases, index) >= 5;
}

TEST(a_failure_that_other_cases_would_hide_is_searched_for_alone) {
    Forests cases = shrunk(lone_case_of_five_rolls);
    ck_assert_uint_eq(cases.cells, 4);
    forests_free(&cases);
}

TEST_EACH(stopping_at_any_run_leaves_an_input_that_fails, 6) {
    Pretence pretence = {.bug = start_in_column_12, .most_runs = 3 * (uint32_t)_i};
    Forests cases = find_and_shrink(&pretence, false);
    ck_assert_uint_eq(pretence.runs, pretence.most_runs + 1);
    forests_free(&cases);
}

TEST_EACH(the_tiny_forests_are_all_there_are, 2) {
    const uint32_t side = 2 + (uint32_t)_i;
    static bool is_seen[9][9][8][8][8];
    ForestEditor editor = {0};
    ck_assert_uint_eq(tiny_forest_count(side), side == 2 ? 48 : 9216);
    for (uint32_t i = 0; i < tiny_forest_count(side); i++) {
        edit_tiny(&editor, side, i);
        const Forest *const forest = &editor.forest;
        bool *const seen =
            &is_seen[forest_index(forest, forest->start)][forest_index(forest, forest->home)]
                    [forest->words[0]][forest->words[1]][forest->words[side - 1]];
        require(!*seen && forest_is_free(forest, forest->start) &&
                forest_is_free(forest, forest->home));
        *seen = true;
    }
    array_free(&editor.words);
}
