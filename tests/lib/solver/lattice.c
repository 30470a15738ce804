/* The flood of lattices against `reference`, on lattices with every kind of flaw. */
#include "support/harness.h"

enum { FORESTS = 600, MOST_SIDE = 64 };

/* How many in a hundred are free. */
typedef struct {
    uint32_t junctions, doors, pillars;
} Plan;

static const Plan PLANS[] = {
    {100, 55, 0}, {100, 55, 2}, {100, 70, 2}, {100, 100, 1}, {94, 60, 2}, {94, 85, 2},
};

/* One forest in sixteen is no lattice at all. A quarter of the marks are on pillars. */
static void add_lattice(Grove *grove, Plan plan, uint32_t side, Random *random) {
    if (random_below(random, 16) == 0) plan = (Plan){60, 60, 60};
    const uint32_t percents[] = {plan.junctions, plan.doors, plan.pillars};
    const Cell first = cell_at(random_below(random, 2), random_below(random, 2));
    uint64_t words[MOST_SIDE] = {0};
    for (uint32_t i = 0; i < side * side; i++) {
        const uint32_t kind = (i / side + first.row) % 2 + (i % side + first.column) % 2;
        if (random_below(random, 100) < percents[kind]) words[i / side] |= bit(i % side);
    }
    Cell marks[2] = {0};
    while (same_cell(marks[0], marks[1])) {
        for (size_t i = 0; i < 2; i++) {
            marks[i] = cell_at(random_below(random, side), random_below(random, side));
            words[marks[i].row] |= bit(marks[i].column);
        }
    }
    grove_add(grove, &(Forest){words, side, marks[0], marks[1]});
}

static uint64_t lattice_rounds(const Grove *grove) {
    uint8_t verdicts[FORESTS];
    Workspace workspace = {0};
    ck_assert(solver_solve(solver_default(), &workspace, grove->forests.data, FORESTS, verdicts));
    workspace_free(&workspace);
    return workspace.effort.lattice_rounds;
}

TEST_EACH(flawed_lattices_get_their_verdicts, COUNT_OF(PLANS)) {
    static const uint32_t SIDES[][2] = {{12, 12}, {13, 13}, {14, 14}, {15, 15},
                                        {12, 21}, {31, 34}, {63, 64}};
    Random random = {(uint64_t)_i};
    uint32_t flooded = 0;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        Grove grove = {0};
        while (grove_count(&grove) < FORESTS) {
            add_lattice(&grove, PLANS[_i], random_between(&random, SIDES[i][0], SIDES[i][1]),
                        &random);
        }
        flooded += lattice_rounds(&grove) > 0;
        assert_no_problem(check_solvers(&grove));
    }
    ck_assert_uint_ge(flooded, COUNT_OF(SIDES) - 1);
}

/* Every forest of side 3 has each of the four lattices, and each kind of cell for both ends. */
TEST(pillars_say_no_only_to_a_no) {
    Grove grove = {0};
    Workspace workspace = {0};
    grove_add_all(&grove, 3);
    for (size_t i = 0; family_at(i); i++) grove_add_family(&grove, family_at(i), 13, 200);
    grove_add_family(&grove, family_named("braid"), 70, 200);
    size_t said = 0;
    for (size_t i = 0; i < grove_count(&grove); i++) {
        const Forest *const forest = (const Forest *)grove.forests.data + i;
        if (!pillars_say_no(forest)) continue;
        if (reference_search(&workspace, forest) != VERDICT_NO) {
            ck_abort_msg("forest %zu is a Yes", i);
        }
        said++;
    }
    ck_assert_uint_gt(said, 1000);
    workspace_free(&workspace);
    grove_free(&grove);
}

/* A maze is connected, so only its Yes needs the scan. */
TEST(mazes_too_large_for_slices_are_scanned_only_for_a_yes) {
    enum { SIDE = 100, COUNT = 60 };
    Grove grove = {0};
    Workspace workspace = {0};
    uint8_t verdicts[COUNT];
    grove_add_family(&grove, family_named("maze"), SIDE, COUNT);
    ck_assert(solver_solve(solver_default(), &workspace, grove.forests.data, COUNT, verdicts));
    uint64_t yes = 0;
    for (size_t i = 0; i < COUNT; i++) yes += verdicts[i] == VERDICT_YES;
    ck_assert(yes > 0 && yes < COUNT / 2);
    ck_assert_uint_eq(workspace.effort.scanned_rows, yes * SIDE);
    workspace_free(&workspace);
    assert_no_problem(check_solvers(&grove));
}
