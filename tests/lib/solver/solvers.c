#include "solver/route.h"
#include "support/harness.h"

static const uint32_t SIDES[] = {4, 7, 8, 9, 15, 16, 17, 20, 31, 32, 33, 63, 64, 65, 127, 128, 129};

/* Each is built to catch a shortcut. */
static const struct {
    const char *rows;
    Verdict verdict;
} TRAPS[] = {
    {"*./HS", VERDICT_YES},
    {"*./SH", VERDICT_NO},
    {"S./.H", VERDICT_NO},
    {"S../.../..H", VERDICT_YES},
    {"S../***/..H", VERDICT_NO},
    /* A cycle is not enough: this ring turns the die not at all. */
    {"SH.../.***./.***./.***./.....", VERDICT_NO},
    /* One 2x2 block; two that turn the die alike; and two that do not. */
    {"SH**/..**/*.**/****", VERDICT_NO},
    {"SH..../..**../******/******/******/******", VERDICT_NO},
    {"SH.../..*../*****/*****/*****", VERDICT_YES},
    /* Two 2x2 blocks that share a corner cell do what a 2x3 block does. */
    {"S.*/.../*.H", VERDICT_YES},
    /* A 2x3 block that the die cannot reach, and one that only touches its region at a corner. */
    {"SH**/****/...*/...*", VERDICT_NO},
    {"SH***/**.../**.../*****/*****", VERDICT_NO},
    /* The only block lies beyond home, so the route must cross it first. */
    {"SH.../**.../*****/*****/*****", VERDICT_YES},
    /* A block with home in it, cut off from the start. */
    {"S***/*H../*.../****", VERDICT_NO},
    /* The ends of adjacent rows are no neighbours, at an odd and an even side. */
    {"**H/S**/***", VERDICT_NO},
    {"***H/S***/****/****", VERDICT_NO},
    {"*******H/S*******/********/********/********/********/********/********", VERDICT_NO},
    /* Nor do they make a block together. */
    {"SH../.**./.**./****", VERDICT_NO},
};

TEST_EACH(traps_get_their_known_verdicts, COUNT_OF(TRAPS)) {
    Grove grove = {0};
    for (int copy = 0; copy < 300; copy++) grove_add_rows(&grove, TRAPS[_i].rows);
    Workspace workspace = {0};
    ck_assert_int_eq(reference_search(&workspace, grove.forests.data), TRAPS[_i].verdict);
    workspace_free(&workspace);
    assert_no_problem(check_solvers(&grove));
}

static void add_shifted(Grove *grove, const Forest *small, uint32_t side, Cell corner) {
    uint64_t words[2 * 128] = {0};
    for (uint32_t i = 0; i < forest_cells(small); i++) {
        if (!forest_is_free(small, cell_at(i / small->side, i % small->side))) continue;
        const uint32_t column = corner.column + i % small->side;
        words[(corner.row + i / small->side) * words_per_row(side) + column / 64] |=
            bit(column % 64);
    }
    grove_add(grove,
              &(Forest){words, side,
                        cell_at(corner.row + small->start.row, corner.column + small->start.column),
                        cell_at(corner.row + small->home.row, corner.column + small->home.column)});
}

TEST_EACH(traps_hold_across_tile_and_word_edges, COUNT_OF(TRAPS)) {
    Grove trap = {0};
    Grove grove = {0};
    grove_add_rows(&trap, TRAPS[_i].rows);
    const Forest *const small = trap.forests.data;
    for (uint32_t side = 32; side <= 96; side += 32) {
        for (uint32_t i = 0; i < 4 * (side - small->side + 1); i++) {
            add_shifted(&grove, small, side, cell_at(i % 4 + 5, i / 4));
        }
    }
    assert_no_problem(check_solvers(&grove));
    grove_free(&trap);
}

TEST_EACH(all_tiny_forests, 2) {
    Grove grove = {0};
    grove_add_all(&grove, 2 + _i);
    ck_assert_uint_eq(grove_count(&grove), _i ? 72 * 128 : 12 * 4);
    assert_no_problem(check_solvers(&grove));
}

TEST_EACH(random_forests_of_each_family, FAMILY_COUNT) {
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        Grove grove = {0};
        const size_t count = SIDES[i] <= 33 ? 270 : SIDES[i] <= 64 ? 130 : 8;
        grove_add_family(&grove, family_at(_i), SIDES[i], count);
        assert_no_problem(check_solvers(&grove));
    }
}

TEST(families_and_sides_mixed_in_one_batch) {
    Grove grove = {0};
    Random random = {7};
    for (size_t i = 0; i < 1500; i++) {
        const uint32_t side = random_between(&random, 2, i % 8 ? 24 : 70);
        grove_add_family(&grove, family_at(i % FAMILY_COUNT), side, 1);
    }
    assert_no_problem(check_solvers(&grove));
}

/* Large enough for the scan to clean its pool many times. */
TEST(large_forests) {
    Grove grove = {0};
    for (size_t i = 0; family_at(i); i++) grove_add_family(&grove, family_at(i), 321, 2);
    assert_no_problem(check_solvers(&grove));
}

/* Cycles without blocks are where the scan's loops, and nothing else, decide. */
TEST(sparse_cycles) {
    Grove grove = {0};
    Random random = {11};
    for (size_t i = 0; i < 600; i++) {
        uint64_t words[48] = {0};
        const uint32_t pitch = random_between(&random, 2, 6);
        for (uint32_t wall = 0; wall < 2 * 7 * 7; wall++) {
            if (random_below(&random, 100) >= 52) continue;
            for (uint32_t step = 0; step <= pitch; step++) {
                words[wall / 14 * pitch + wall % 2 * step] |=
                    bit(wall / 2 % 7 * pitch + !(wall % 2) * step);
            }
        }
        const Forest forest = {words, 48, cell_at(3 * pitch, 3 * pitch), cell_at(pitch, 5 * pitch)};
        if (forest_is_free(&forest, forest.start) && forest_is_free(&forest, forest.home)) {
            grove_add(&grove, &forest);
        }
    }
    assert_no_problem(check_solvers(&grove));
}

/* Counts the orientations of a whole die on each cell, and the faces that they put at the bottom.
 */
static void roll_everywhere(const Forest *forest, Cell cell, Faces faces, uint64_t *orientations,
                            uint64_t *bottoms) {
    if (!forest_is_free(forest, cell)) return;
    const uint64_t orientation = bit(faces.at[TOP] * 7 + faces.at[EAST]);
    const size_t index = forest_index(forest, cell);
    if (orientations[index] & orientation) return;
    orientations[index] |= orientation;
    bottoms[index] |= bit(faces.at[BOTTOM]);
    for (Roll roll = RIGHT; roll <= UP; roll++) {
        roll_everywhere(forest, cell_after(cell, roll), faces_rolled(faces, roll), orientations,
                        bottoms);
    }
}

static const struct {
    const char *rows;
    uint32_t orientations;
} REGIONS[] = {
    {".../.../***", 12},
    {"..*/..*/..*", 12},
    {"..*/.../*..", 12},
    {"../..", 3},
    {"...../.***./.***./.***./.....", 1},
};

/* The 2x3 rule: from any cell of a block, each of its cells gets all six faces at the bottom. The
 * faces only name the die's sides, so one starting orientation stands for all. */
TEST_EACH(a_block_yields_twelve_orientations_and_every_face, COUNT_OF(REGIONS)) {
    Grove grove = {0};
    grove_add_rows(&grove, REGIONS[_i].rows);
    const Forest *const forest = grove.forests.data;
    for (uint32_t start = 0; start < forest_cells(forest); start++) {
        uint64_t orientations[25] = {0};
        uint64_t bottoms[25] = {0};
        const Cell cell = cell_at(start / forest->side, start % forest->side);
        if (!forest_is_free(forest, cell)) continue;
        roll_everywhere(forest, cell, faces_at_start(), orientations, bottoms);
        for (uint32_t i = 0; i < forest_cells(forest); i++) {
            if (!forest_is_free(forest, cell_at(i / forest->side, i % forest->side))) continue;
            ck_assert_uint_eq(count_bits(orientations[i]), REGIONS[_i].orientations);
            ck_assert((count_bits(bottoms[i]) == 6) == (REGIONS[_i].orientations == 12));
        }
    }
    grove_free(&grove);
}

TEST_EACH(long_searches_heed_their_token, 5) {
    Search *const searches[] = {reference_search, queue_search, bitbfs_search, scan_search,
                                rule_search};
    enum { SIDE = 4096 };
    static uint64_t words[SIDE * SIDE / 64];
    /* Both ends are on a lattice without a block. Rooms behind a wall keep the rule's hopes up. */
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const size_t row = i / (SIDE / 64);
        const uint64_t lattice = row % 2 ? 0x5555555555555555 : UINT64_MAX;
        words[i] = row < SIDE / 2 ? lattice : row > SIDE / 2 ? 0x7777777777777777 : 0;
    }
    const Cancel cancelled = {.requested = true};
    Workspace workspace = {.cancel = &cancelled};
    const Forest forest = {words, SIDE, cell_at(0, 0), cell_at(SIDE / 4, 0)};
    ck_assert_int_eq(searches[_i](&workspace, &forest), VERDICT_FAILED);
    workspace_free(&workspace);
}
