#include "support/model.h"

#include "forest/parser.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(Buffer *text, const char *format, ...) PRINTF_LIKE(2);

static void append(Buffer *text, const char *format, ...) {
    char piece[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    require(buffer_append(text, piece, strlen(piece)));
}

static size_t bytes_of(const Forest *forest) {
    return forest->side * words_per_row(forest->side) * sizeof(uint64_t);
}

void grove_add(Grove *grove, const Forest *forest) {
    void *const words = arena_zeroed(&grove->arena, bytes_of(forest), 1);
    require(words);
    Forest copy = *forest;
    copy.words = memcpy(words, forest->words, bytes_of(forest));
    require(buffer_append(&grove->forests, &copy, sizeof copy));
}

void grove_add_family(Grove *grove, const Family *family, uint32_t size, size_t count) {
    Generator generator = generator_start(family, size, size, grove_count(grove));
    for (size_t i = 0; i < count; i++) {
        require(generator_next(&generator));
        grove_add(grove, &generator.forest);
    }
    generator_free(&generator);
}

void grove_add_rows(Grove *grove, const char *rows) {
    uint64_t words[WORD_BITS] = {0};
    Forest forest = {words, (uint32_t)strcspn(rows, "/")};
    require(strlen(rows) == forest.side * (forest.side + 1) - 1);
    for (uint32_t i = 0; rows[i]; i++) {
        const Cell cell = cell_at(i / (forest.side + 1), i % (forest.side + 1));
        if (rows[i] != '*' && rows[i] != '/') words[cell.row] |= bit(cell.column);
        if (rows[i] == 'S') forest.start = cell;
        if (rows[i] == 'H') forest.home = cell;
    }
    grove_add(grove, &forest);
}

void grove_add_all(Grove *grove, uint32_t side) {
    const uint32_t cells = side * side;
    for (uint64_t free = 0; free < bit(cells); free++) {
        uint64_t words[WORD_BITS];
        for (uint32_t row = 0; row < side; row++) words[row] = free >> row * side & low_bits(side);
        for (uint32_t pair = 0; pair < cells * cells; pair++) {
            const uint32_t start = pair / cells;
            const uint32_t home = pair % cells;
            if (start == home || !(free & bit(start)) || !(free & bit(home))) continue;
            grove_add(grove, &(Forest){words, side, cell_at(start / side, start % side),
                                       cell_at(home / side, home % side)});
        }
    }
}

size_t grove_count(const Grove *grove) {
    return grove->forests.size / sizeof(Forest);
}

void grove_free(Grove *grove) {
    buffer_free(&grove->forests);
    arena_free(&grove->arena);
}

static const Layout LAYOUTS[LAYOUT_COUNT] = {
    {"\n"},
    {"\r\n"},
    {"\r"},
    {" \n"},
    {"\t \r\n"},
    {"\n\n"},
    {"\r\r\n"},
    {"\n    "},
    {"\n", ' '},
    {" \r\n\t", '\t'},
    {"\n", .has_small_letters = true},
    {"\n", .after_magnet = " \r"},
};

Layout layout_at(size_t index) {
    return LAYOUTS[index % LAYOUT_COUNT];
}

static void write_row(const Forest *forest, uint32_t row, Layout layout, Buffer *text) {
    const uint32_t stride = layout.blank ? 2 : 1;
    const uint32_t width = (forest->side - 1) * stride + 1;
    char *const cells = buffer_extend(text, width);
    require(cells);
    memset(cells, layout.blank, width);
    for (uint32_t column = 0; column < forest->side; column++) {
        const char symbol = forest_symbol(forest, cell_at(row, column));
        cells[column * stride] = (char)(layout.has_small_letters ? symbol | ('s' ^ 'S') : symbol);
    }
    const bool is_ragged = layout.after_magnet && cells[width - 1] == '*';
    append(text, "%s%s", is_ragged ? layout.after_magnet : "", layout.line_end);
}

void grove_write_as(const Grove *grove, Layout layout, Buffer *text) {
    append(text, "%zu%s", grove_count(grove), layout.line_end);
    for (size_t i = 0; i < grove_count(grove); i++) {
        const Forest *const forest = (const Forest *)grove->forests.data + i;
        append(text, "%" PRIu32 "%s", forest->side, layout.line_end);
        for (uint32_t row = 0; row < forest->side; row++) write_row(forest, row, layout, text);
    }
}

void grove_write(const Grove *grove, const char *line_end, Buffer *text) {
    grove_write_as(grove, (Layout){line_end}, text);
}

static const char *disagreement(const char *who, Isa isa, size_t index, const Forest *forest) {
    static char text[128];
    (void)snprintf(text, sizeof text, "%s (%s) is wrong on forest %zu, of side %" PRIu32, who,
                   isa_name(isa), index, forest->side);
    return text;
}

static const char *check_batches(const Forest *forests, size_t count, const uint8_t *expected,
                                 uint8_t *actual, Workspace *workspace) {
    for (size_t i = 1; solver_at(i); i++) {
        const Solver *const solver = solver_at(i);
        if (workspace->isa != ISA_BASELINE && !solver->together) continue; /* it has one build */
        require(solver_solve(solver, workspace, forests, count, actual));
        for (size_t j = 0; j < count; j++) {
            if (actual[j] != expected[j]) {
                return disagreement(solver->name, workspace->isa, j, &forests[j]);
            }
        }
    }
    return NULL;
}

/* Last band first, to show that no band needs another. */
static void share_with_nobody(void *workspace, BandTask *task, void *context, uint32_t count) {
    while (count > 0) task(context, --count, workspace);
}

Verdict scan_with_seams(Workspace *workspace, const Forest *forest, uint32_t band_rows) {
    workspace->crew = (Crew){MAX_THREADS, band_rows * forest->side, workspace, share_with_nobody};
    const Verdict verdict = scan_search(workspace, forest);
    workspace->crew = (Crew){0};
    return verdict;
}

const char *check_solvers(Grove *grove) {
    const Forest *const forests = grove->forests.data;
    const size_t count = grove_count(grove);
    uint8_t *const expected = arena_zeroed(&grove->arena, 2 * count, 1);
    Workspace workspace = {0};
    require(count > 0 && expected && solver_at(0) == solver_named("reference"));
    require(solver_solve(solver_at(0), &workspace, forests, count, expected));
    const char *problem = NULL;
    for (size_t i = 0; i < count && !problem; i++) {
        const Verdict ruled = rule_search(&workspace, &forests[i]);
        if (ruled != VERDICT_OPEN && ruled != expected[i]) {
            problem = disagreement("the rule", 0, i, &forests[i]);
        }
        if (scan_search(&workspace, &forests[i]) != expected[i]) {
            problem = disagreement("the scan", 0, i, &forests[i]);
        }
        if (scan_with_seams(&workspace, &forests[i], forests[i].side < 6 ? 1 : 1 + i % 5) !=
            expected[i]) {
            problem = disagreement("the scan in bands", 0, i, &forests[i]);
        }
    }
    for (; workspace.isa <= isa_best() && !problem; workspace.isa++) {
        problem = check_batches(forests, count, expected, expected + count, &workspace);
    }
    workspace_free(&workspace);
    grove_free(grove);
    return problem;
}

static void record_batch(Batch *batch, Buffer *record, Grove *parsed) {
    batch_seal(batch);
    for (size_t i = 0; i < batch->count; i++) {
        const Forest *const forest = &batch->forests[i];
        append(record, "%" PRIu64 " %" PRIu32 " %d %d %d %d ", batch->lines[i], forest->side,
               forest->start.row, forest->start.column, forest->home.row, forest->home.column);
        require(buffer_append(record, forest->words, bytes_of(forest)));
        if (parsed) grove_add(parsed, forest);
    }
    batch_clear(batch);
}

/* The window has exactly the promised padding, full of what looks like a case, so that reading
 * further trips a sanitizer and trusting the padding changes the record. */
static ParseStatus feed_window(Parser *parser, const char *text, size_t end, bool is_last,
                               Batch *batch) {
    const size_t size = end - parser->offset;
    char *const window = malloc(size + TEXT_PADDING);
    require(window);
    memcpy(window, text + parser->offset, size);
    for (size_t i = 0; i < TEXT_PADDING; i++) window[size + i] = "\n2\nS.\n.H"[(end + i) % 8];
    const ParseStatus status = parser_feed(parser, &(Text){window, window + size, is_last}, batch);
    free(window);
    return status;
}

static Buffer record_parse(Parser parser, const char *text, size_t size, size_t window,
                           Grove *parsed) {
    static Batch batch;
    Buffer record = {0};
    require(buffer_reserve(&batch.words, 1024)); /* or the vector path declines the first cases */
    ParseStatus status = PARSE_HUNGRY;
    for (size_t end = 0; status != PARSE_END && status != PARSE_FAULT;) {
        if (status == PARSE_HUNGRY) end = min_size(end + window, size);
        status = feed_window(&parser, text, end, end == size, &batch);
        if (status != PARSE_HUNGRY && status != PARSE_LARGE_CASE) {
            record_batch(&batch, &record, parsed);
        }
    }
    const uint64_t lines = status == PARSE_END ? parser.line : 0; /* a fault has its own line */
    append(&record, "%" PRIu64 " %" PRIu64 " %" PRIu64 ":%" PRIu32 ": %s", parser.count, lines,
           parser.fault.line, parser.fault.column, parser.fault.cause);
    buffer_free(&batch.words);
    return record;
}

static const char *check_parser_mode(const char *text, size_t size, size_t window, bool is_strict,
                                     Grove *parsed) {
    Parser parser;
    parser_start(&parser, ISA_BASELINE, is_strict);
    parser.packer = NULL;
    Buffer expected = record_parse(parser, text, size, size + 1, parsed);
    const char *problem = NULL;
    for (Isa isa = ISA_BASELINE; isa <= isa_best(); isa++) {
        parser_start(&parser, isa, is_strict);
        Buffer actual = record_parse(parser, text, size, window, NULL);
        if (actual.size != expected.size || memcmp(actual.data, expected.data, actual.size) != 0) {
            problem = "the parser's vector path differs from its general path";
        }
        buffer_free(&actual);
    }
    buffer_free(&expected);
    return problem;
}

const char *check_parser(const char *text, size_t size, size_t window, Grove *parsed) {
    const char *const problem = check_parser_mode(text, size, window, false, parsed);
    return problem ? problem : check_parser_mode(text, size, window, true, NULL);
}

/* Takes a line that holds only a number from `least` to `most`, or returns 0. */
static uint32_t take_number(const char **at, const char *end, uint32_t least, uint32_t most) {
    for (uint32_t number = least; number <= most; number++) {
        char line[16];
        const int size = snprintf(line, sizeof line, "%" PRIu32 "\n", number);
        if (end - *at < size || memcmp(*at, line, (size_t)size) != 0) continue;
        *at += size;
        return number;
    }
    return 0;
}

static bool take_grid(const char **at, const char *end, uint32_t side) {
    uint32_t starts = 0;
    uint32_t homes = 0;
    for (uint32_t i = 0; i < side * (side + 1); i++, ++*at) {
        if (*at == end || !**at || !strchr(i % (side + 1) == side ? "\n" : ".*SH", **at)) {
            return false;
        }
        starts += **at == 'S';
        homes += **at == 'H';
    }
    return starts == 1 && homes == 1;
}

bool is_in_contest_format(const char *text, size_t size) {
    const char *const end = text + size;
    const uint32_t count = take_number(&text, end, 1, 100);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t side = take_number(&text, end, 2, 20);
        if (side == 0 || !take_grid(&text, end, side)) return false;
    }
    return count > 0 && text == end;
}

const char *check_validation(const char *text, size_t size, size_t chunk_bytes) {
    const Input input = input_from_memory(text, size);
    char *const heard = transcribe_job(
        (Job){&input, 1, .threads = 1, .chunk_bytes = chunk_bytes, .is_strict = true});
    const bool is_accepted = !strchr(heard, ':');
    free(heard);
    if (is_accepted == is_in_contest_format(text, size)) return NULL;
    return is_accepted ? "an invalid file is accepted" : "a valid file is refused";
}

void mutate(Buffer *text, Random *random) {
    static const char BYTES[] = ".*SHsh\n\r \t0129+,/&\x0E\x09\xA0\xAA\xAE\x1A`\0";
    for (uint32_t edits = random_between(random, 1, 3); edits > 0 && text->size > 1; edits--) {
        const size_t at = random_below(random, (uint32_t)text->size);
        const uint32_t kind = random_below(random, 6);
        require(buffer_reserve(text, text->size + 1));
        char *const bytes = text->data;
        if (kind == 0) memmove(bytes + at, bytes + at + 1, --text->size - at);
        if (kind == 1) memmove(bytes + at + 1, bytes + at, text->size++ - at);
        if (kind != 0) bytes[at] = BYTES[random_below(random, sizeof BYTES - 1)];
    }
}

static bool note_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)tally;
    for (size_t i = 0; i < verdicts->count; i++) {
        append(context, "%c@%" PRIu64 " ", "NY"[verdicts->values[i]],
               verdicts -> line_base + verdicts -> lines[i]);
    }
    return true;
}

static bool note_end(void *context, InputTally *tally) {
    const Fault *const fault = &tally->fault;
    if (fault->line) append(context, "%" PRIu64 ":%" PRIu32 ": ", fault->line, fault->column);
    append(context, "%s;", fault->cause);
    return true;
}

char *transcribe_job(Job job) {
    Buffer text = {0};
    job.sink = (Sink){&text, note_verdicts, note_end};
    job.isa = isa_best();
    if (!job.solver) job.solver = solver_default();
    require(engine_run(&job, NULL) && buffer_append(&text, "", 1));
    return text.data;
}
