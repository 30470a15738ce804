/* The scan's seams, and its memory. Every forest that check_solvers gets is also scanned in bands.
 */
#include "support/harness.h"

enum { SIDE = 24 };

/* Corridors on a few random rows and columns. They have no 2x2 square, so each loop comes from a
 * cycle that is at least three rows high. */
static void draw_streets(uint64_t words[SIDE], Random *random) {
    uint32_t lines[2][5];
    for (uint32_t i = 0; i < 2 * 5; i++) lines[i / 5][i % 5] = i % 5 * 5 + random_below(random, 4);
    memset(words, 0, SIDE * sizeof *words);
    for (uint32_t street = 0; street < 2 * 5 * 4; street++) {
        if (random_below(random, 100) >= 60) continue;
        const bool is_across = street % 2;
        const uint32_t line = lines[!is_across][street / 2 % 5];
        const uint32_t *const ends = &lines[is_across][street / 10];
        for (uint32_t at = ends[0]; at <= ends[1]; at++) {
            words[is_across ? line : at] |= bit(is_across ? at : line);
        }
    }
}

static Cell free_cell(const Forest *forest, Random *random) {
    for (;;) {
        const Cell cell = cell_at(random_below(random, SIDE), random_below(random, SIDE));
        if (forest_is_free(forest, cell)) return cell;
    }
}

/* Its start may also be its home. */
static Forest random_streets(uint64_t words[SIDE], Random *random) {
    draw_streets(words, random);
    Forest forest = {words, SIDE};
    forest.start = free_cell(&forest, random);
    forest.home = free_cell(&forest, random);
    return forest;
}

/* With bands of one row every mark lies on a seam, and every cycle closes only across bands. */
TEST_EACH(seams_change_no_verdict_wherever_they_fall, 4) {
    Random random = {(uint64_t)_i};
    Workspace workspace = {0};
    uint32_t yes = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        uint64_t words[SIDE];
        const Forest forest = random_streets(words, &random);
        if (same_cell(forest.start, forest.home)) continue;
        const Verdict expected = reference_search(&workspace, &forest);
        yes += expected == VERDICT_YES;
        for (uint32_t rows = 1; rows < SIDE / 2; rows++) {
            ck_assert_msg(scan_with_seams(&workspace, &forest, rows) == expected,
                          "forest %u is wrong in bands of %u rows", i, rows);
        }
    }
    ck_assert(yes > 200 && yes < 800);
    workspace_free(&workspace);
}

static void scan_each_band(void *workspace, BandTask *task, void *context, uint32_t count) {
    for (uint32_t band = 0; band < count; band++) task(context, band, workspace);
}

/* Magnets close off a random stretch of rows, as they do a pocket. */
TEST(some_rows_are_scanned_in_bands_as_well) {
    Random random = {9};
    Workspace workspace = {0};
    uint32_t yes = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        uint64_t words[SIDE];
        const Forest forest = random_streets(words, &random);
        const uint32_t top =
            random_below(&random, (uint32_t)min_u64(forest.start.row, forest.home.row) + 1);
        const uint32_t bottom =
            SIDE - 1 -
            random_below(&random, SIDE - (uint32_t)max_u64(forest.start.row, forest.home.row));
        if (same_cell(forest.start, forest.home)) continue;
        if (top > 0) words[top - 1] = 0;
        if (bottom + 1 < SIDE) words[bottom + 1] = 0;
        workspace.crew = (Crew){1 + i % 3, (1 + i % 4) * SIDE, &workspace, scan_each_band};
        const Verdict expected = reference_search(&workspace, &forest);
        if (scan_rows(&workspace, &forest, top, bottom) != expected) {
            ck_abort_msg("forest %u is wrong", i);
        }
        yes += expected == VERDICT_YES;
    }
    ck_assert(yes > 100 && yes < 800);
    workspace_free(&workspace);
}

/* Only the ring can turn the die, and it lies in other bands than both marks. */
TEST(a_loop_across_bands_decides) {
    Grove grove = {0};
    Workspace workspace = {0};
    grove_add_rows(&grove, "SH..../*****./***.../***.*./***.*./***...");
    grove_add_rows(&grove, "SH..../*****./***.../***.*./***.*./***.*.");
    const Forest *const forests = grove.forests.data;
    for (uint32_t rows = 1; rows <= 2; rows++) {
        ck_assert_int_eq(scan_with_seams(&workspace, &forests[0], rows), VERDICT_YES);
        ck_assert_int_eq(scan_with_seams(&workspace, &forests[1], rows), VERDICT_NO);
    }
    workspace_free(&workspace);
    grove_free(&grove);
}

TEST(memory_follows_the_side) {
    Grove grove = {0};
    Workspace workspace = {0};
    size_t bytes[2];
    for (uint32_t i = 0; i < 2; i++) {
        grove_add_family(&grove, family_named("maze"), 500 + 1000 * i, 1);
        ck_assert_int_ne(scan_search(&workspace, (Forest *)grove.forests.data + i), VERDICT_FAILED);
        bytes[i] = workspace.scratch.capacity;
    }
    ck_assert_uint_le(bytes[1], 3 * bytes[0]);
    workspace_free(&workspace);
    grove_free(&grove);
}

TEST(bands_heed_their_token) {
    Grove grove = {0};
    const Cancel cancelled = {.requested = true};
    Workspace workspace = {.cancel = &cancelled};
    grove_add_family(&grove, family_named("maze"), 200, 1);
    ck_assert_int_eq(scan_with_seams(&workspace, grove.forests.data, 10), VERDICT_FAILED);
    workspace_free(&workspace);
    grove_free(&grove);
}
