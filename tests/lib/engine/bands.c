/* One large case on many workers. Small chunks make bands of a few rows. */
#include "files/open.h"
#include "input/source.h"
#include "support/harness.h"

#include <sched.h>
#include <unistd.h>

/* The text is a few times the reader's window, which the parser always takes alone. */
enum { SIDE = 700, PITCH = SIDE + 1, FIRST_ROW = sizeof "1\n700\n" - 1 };

static Buffer large_cases(const char *family, size_t count, const char *line_end) {
    Grove grove = {0};
    Buffer text = {0};
    grove_add_family(&grove, family_named(family), SIDE, count);
    grove_write(&grove, line_end, &text);
    grove_free(&grove);
    return text;
}

static void insert(Buffer *text, size_t at, const char *piece) {
    const size_t size = strlen(piece);
    require(buffer_extend(text, size));
    char *const bytes = text->data;
    memmove(bytes + at + size, bytes + at, text->size - size - at);
    for (size_t i = 0; i < size; i++) bytes[at + i] = piece[i];
}

/* Returns what `solver` hears on one thread, once the default solver has heard the same on many. */
static char *hear_alike(const Buffer *text, const char *solver, Random *random) {
    write_bytes("large.in", text->data, text->size);
    const Input inputs[] = {input_from_memory(text->data, text->size), input_from_path("large.in")};
    char *const expected = transcribe_job((Job){inputs, 1, solver_named(solver), .threads = 1});
    for (size_t i = 0; i < 3; i++) {
        /* The last is more than a window, so that the range ends among the bands. */
        const uint32_t chunk_bytes = i < 2 ? random_between(random, 1, 40000) : 150000;
        char *const heard = transcribe_job(
            (Job){&inputs[i % 2], 1, .threads = random_between(random, 2, 6),
                  .chunk_bytes = chunk_bytes, .memory_bytes = random_below(random, 2)});
        ck_assert_str_eq(heard, expected);
        free(heard);
    }
    return expected;
}

TEST_EACH(bands_agree_with_reference, FAMILY_COUNT) {
    Buffer text = large_cases(family_at(_i)->name, 3, _i % 2 ? "\r\n" : "\n");
    char *const heard = hear_alike(&text, "reference", &(Random){(uint64_t)_i});
    assert_contains(heard, " ;");
    free(heard);
    buffer_free(&text);
}

/* What is put in at a column of the row, and a part of what must then be heard. */
static const struct {
    size_t column;
    const char *piece, *heard;
} FLAWS[] = {
    {0, "\n", "@2 ;"},          {SIDE, "\r", "@2 ;"},
    {9, " ", "@2 ;"},           {9, "x", ":10: case 1: unknown character"},
    {9, ".", "is too long"},    {9, "\n", "is too short"},
    {0, "5\n", "too few rows"},
};

TEST_EACH(a_flaw_deep_in_a_case_is_heard_alike, COUNT_OF(FLAWS)) {
    Random random = {(uint64_t)_i};
    for (size_t flaws = 1; flaws < 30; flaws *= 3) {
        Buffer text = large_cases("maze", 1, "\n");
        for (size_t i = 0, row = SIDE; i < flaws; i++) {
            row -= random_between(&random, 1, 500 / (uint32_t)flaws);
            insert(&text, FIRST_ROW + row * PITCH + FLAWS[_i].column, FLAWS[_i].piece);
        }
        char *const heard = hear_alike(&text, "auto", &random);
        assert_contains(heard, FLAWS[_i].heard);
        free(heard);
        buffer_free(&text);
    }
}

TEST_EACH(marks_are_found_once_in_any_bands, 2) {
    Random random = {(uint64_t)_i};
    const char mark = "SH"[_i];
    Buffer text = large_cases("maze", 1, "\n");
    char *const bytes = text.data;
    *(char *)memchr(bytes, mark, text.size) = '.';
    bytes[FIRST_ROW + 300 * PITCH + 64] = mark;
    free(hear_alike(&text, "reference", &random));
    bytes[FIRST_ROW + 600 * PITCH + 4] = mark;
    char *const heard = hear_alike(&text, "auto", &random);
    assert_contains(heard, "603:5: case 1: a second ");
    assert_contains(heard, "the first is in row 301, cell 65");
    free(heard);
    buffer_free(&text);
}

TEST_EACH(random_damage_is_heard_alike, 4) {
    Random random = {(uint64_t)_i};
    for (size_t i = 0; i < 8; i++) {
        Buffer text = large_cases("braid", 2, _i % 2 ? "\r\n" : "\n");
        mutate(&text, &random);
        if (i == 0) text.size -= random_below(&random, SIDE * SIDE);
        free(hear_alike(&text, "auto", &random));
        buffer_free(&text);
    }
}

/* With as many blanks as a row has bytes, a band ends where it was guessed to, but a row short. */
TEST(a_band_of_the_right_length_may_lack_a_row) {
    Buffer text = large_cases("maze", 1, "\n");
    for (size_t i = 0; i < PITCH; i++) {
        insert(&text, FIRST_ROW + (402 - i * 3 / PITCH) * PITCH, "\n");
    }
    free(hear_alike(&text, "queue", &(Random){1}));
    buffer_free(&text);
}

static atomic_size_t peeked;
static Cancel stop;
static bool stops_at_peek;

static size_t count_peek(const Source *source, uint64_t position, char *bytes, size_t room) {
    if (stops_at_peek) cancel_request(&stop);
    const size_t got = MEMORY_SOURCE.peek(source, position, bytes, room);
    peeked += got;
    return got;
}

static char *hear_counted(const Buffer *text) {
    const SourceType type = {
        .open = MEMORY_SOURCE.open, .read = MEMORY_SOURCE.read, .peek = count_peek};
    Input input = input_from_memory(text->data, text->size);
    input.source_type = &type;
    return transcribe_job((Job){&input, 1, .threads = 2, .chunk_bytes = 20000, .cancel = &stop});
}

/* Without the bands every test above would pass too. */
TEST_EACH(most_rows_are_read_in_bands_even_after_a_blank_line, LAYOUT_COUNT - 1) {
    Grove grove = {0};
    Buffer text = {0};
    grove_add_family(&grove, family_named("open"), 1500, 1);
    grove_write_as(&grove, layout_at((size_t)_i), &text);
    require(buffer_append(&text, "?", 2));
    const size_t row_end = 300000 + strcspn((char *)text.data + 300000, "\r\n");
    text.size--;
    insert(&text, row_end, "\n");
    const Input input = input_from_memory(text.data, text.size);
    char *const expected = transcribe_job((Job){&input, 1, .threads = 1});
    char *const heard = hear_counted(&text);
    assert_contains(heard, "after the last case"); /* with its line, which the bands have counted */
    ck_assert_str_eq(heard, expected);
    free(heard);
    free(expected);
    ck_assert_uint_gt(peeked, text.size / 4 * 3);
    buffer_free(&text);
    grove_free(&grove);
}

TEST(a_token_stops_the_bands) {
    Buffer text = large_cases("maze", 1, "\n");
    stops_at_peek = true;
    char *const heard = hear_counted(&text);
    ck_assert_str_eq(heard, "interrupted;");
    ck_assert_uint_lt(peeked, text.size / 4);
    free(heard);
    buffer_free(&text);
}

static const SourceType *file_type;

static size_t shrink_and_peek(const Source *source, uint64_t position, char *bytes, size_t room) {
    require(truncate("large.in", FIRST_ROW + SIDE * PITCH + 5) == 0);
    return file_type->peek(source, position, bytes, room);
}

TEST(a_file_that_changes_under_the_bands_is_noticed) {
    Buffer text = large_cases("maze", 1, "\n");
    insert(&text, text.size, "\n\n\n\n\n\n");
    write_bytes("large.in", text.data, text.size);
    Input input = input_from_path("large.in");
    file_type = input.source_type;
    SourceType type = *file_type;
    type.peek = shrink_and_peek;
    input.source_type = &type;
    char *const heard = transcribe_job((Job){&input, 1, .threads = 2, .chunk_bytes = 20000});
    ck_assert(strstr(heard, "changed") && !strchr(heard, '@'));
    free(heard);
    buffer_free(&text);
}

/* Ends only when another worker is in a band at the same time. */
static void meet(void *context, uint32_t band, Workspace *workspace) {
    (void)band, (void)workspace;
    atomic_int *const arrived = context;
    for (++*arrived; *arrived < 2;) sched_yield();
}

static bool solve_with_help(const Solver *solver, Workspace *workspace, const Forest *forests,
                            size_t count, uint8_t *verdicts) {
    (void)solver, (void)forests;
    atomic_int arrived = 0;
    workspace->crew.share(workspace->crew.context, meet, &arrived, 2);
    return memset(verdicts, VERDICT_YES, count);
}

/* With one case the helper has no work, and with two it waits for memory. A file that is read as a
 * stream stands for a pipe. If nobody helps, the test runs out of time. */
TEST_EACH(a_worker_that_waits_helps_instead, 4) {
    static const Solver SOLVER = {
        .name = "shy", .max_side = MAX_SIDE, .bits_per_cell = 8, .external = solve_with_help};
    Buffer text = large_cases("open", 1 + _i % 2, "\n");
    write_bytes("large.in", text.data, text.size);
    Input input = input_from_path("large.in");
    if (_i >= 2) input.kind = INPUT_STREAM;
    char *const heard = transcribe_job(
        (Job){&input, 1, &SOLVER, .threads = 2, .chunk_bytes = 100000, .memory_bytes = 1});
    ck_assert_str_eq(heard, _i % 2 ? "Y@2 Y@703 ;" : "Y@2 ;");
    free(heard);
    buffer_free(&text);
}
