/* The vector path on its own. Comparing it with the general path cannot show that it takes a case.
 */
#include "forest/pack.h"
#include "support/harness.h"

static const Packer *const PACKERS[] = {KERNEL_BUILDS(PACKER)};

/* The case that the packer takes from the start of `text`, or one of side 0. */
static Forest packed(Isa isa, bool is_strict, const char *text, size_t size) {
    static Batch batch;
    uint64_t words[WORD_BITS];
    uint64_t line = 0;
    batch.count = 0;
    batch.words = (Buffer){.data = words, .capacity = sizeof words};
    const Text window = {.at = text, .end = text + size};
    (void)PACKERS[isa]->cases(&window, text + 1, is_strict, &batch, &line);
    batch.words = (Buffer){0};
    return batch.count == 1 ? batch.forests[0] : (Forest){0};
}

/* Two bytes with the right sum, or the right product, are not enough. */
TEST_EACH(of_all_pairs_of_bytes_only_s_and_h_are_marks, 2) {
    char text[8 + TEXT_PADDING] = "2\n..\n..\n";
    for (Isa isa = ISA_BASELINE; isa <= isa_best(); isa++) {
        uint32_t taken = 0;
        for (uint32_t pair = 0; pair < 256 * 256; pair++) {
            text[2] = (char)(pair / 256);
            text[5 + _i] = (char)(pair % 256);
            if (packed(isa, true, text, 8).side == 0) continue;
            ck_assert(pair == 'S' * 256 + 'H' || pair == 'H' * 256 + 'S');
            taken++;
        }
        ck_assert_uint_eq(taken, 2);
    }
}

/* The sums are bytes, and those of side 31 wrap round. */
TEST(marks_are_found_in_any_two_rows) {
    enum { SIDE = 31, PITCH = SIDE + 1, SIZE = 3 + SIDE * PITCH };
    char text[SIZE + TEXT_PADDING] = "31\n";
    char *const rows = text + 3;
    uint32_t misses = 0;
    for (uint32_t i = 0; i < 2 * SIDE * SIDE; i++) {
        const Cell start = cell_at(i % SIDE, SIDE - 1);
        const Cell home = cell_at(i / SIDE % SIDE, i < SIDE * SIDE ? 0 : SIDE - 1);
        if (same_cell(start, home)) continue;
        memset(rows, '*', SIZE - 3);
        for (size_t row = 0; row < SIDE; row++) rows[row * PITCH + SIDE] = '\n';
        rows[start.row * PITCH + start.column] = 'S';
        rows[home.row * PITCH + home.column] = 'H';
        for (Isa isa = ISA_BASELINE; isa <= isa_best(); isa++) {
            const Forest forest = packed(isa, false, text, SIZE);
            misses += !same_cell(forest.start, start) || !same_cell(forest.home, home);
        }
    }
    ck_assert_uint_eq(misses, 0);
}

/* What the packer leaves to the general path is ten times slower, and no other test would notice.
 */
TEST_EACH(files_as_people_save_them_stay_on_the_vector_path, LAYOUT_COUNT) {
    static const uint32_t SIDES[] = {2, 20, 32, 33, 130};
    const Layout layout = layout_at((size_t)_i);
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        Grove grove = {0};
        Buffer text = {0};
        Buffer words = {0};
        grove_add_family(&grove, family_named("critical"), SIDES[i], 2);
        grove_write_as(&grove, layout, &text);
        require(buffer_reserve(&text, text.size + TEXT_PADDING) && buffer_reserve(&words, 4096));
        const char *const end = (char *)text.data + text.size;
        const char *const size = (char *)text.data + 1 + strlen(layout.line_end);
        const char *const rows = size + strspn(size, "0123456789") + strlen(layout.line_end);
        for (Isa isa = ISA_BASELINE; isa <= isa_best(); isa++) {
            require(isa < COUNT_OF(PACKERS));
            OpenCase open = {.forest.side = SIDES[i]};
            words.size = 0;
            (void)PACKERS[isa]->rows(&(Text){rows, end}, &open, &words);
            ck_assert_uint_eq(open.rows, SIDES[i]);
            if (SIDES[i] > 32 || layout.blank || layout.after_magnet) continue;
            ck_assert_uint_eq(packed(isa, false, size, (size_t)(end - size)).side, SIDES[i]);
        }
        buffer_free(&words);
        buffer_free(&text);
        grove_free(&grove);
    }
}
