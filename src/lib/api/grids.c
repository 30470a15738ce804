#include "api/grids.h"

#include "forest/pack.h"
#include "forest/row.h"
#include "input/source.h"

#include <string.h>

enum { NUMBER_BYTES = 24, NARROW_BYTES = 32, WINDOW_BYTES = MAX_SIDE + 2 };

/* A number and its line end. */
typedef struct {
    char text[NUMBER_BYTES];
    size_t size;
} NumberLine;

static NumberLine number_line(uint64_t number) {
    NumberLine line = {.size = 2};
    for (uint64_t rest = number / 10; rest > 0; rest /= 10) line.size++;
    line.text[line.size - 1] = '\n';
    for (size_t i = line.size - 1; i-- > 0; number /= 10) line.text[i] = (char)('0' + number % 10);
    return line;
}

static uint64_t case_bytes(uint32_t side) {
    return number_line(side).size + (uint64_t)side * (side + 1);
}

/* A part of the text that is being made up. */
typedef struct {
    char *at, *end;
    size_t skipped; /* bytes to drop before the first is kept */
} Window;

static void put(Window *window, const char *bytes, size_t size) {
    const size_t dropped = min_size(window->skipped, size);
    const size_t kept = min_size(size - dropped, (size_t)(window->end - window->at));
    memcpy(window->at, bytes + dropped, kept);
    window->skipped -= dropped;
    window->at += kept;
}

/* Puts rows until the window is full. `end` is where the caller's cells end.
 *
 * A narrow row is copied in one move, with whatever follows it, which the next row overwrites. */
static void put_rows(Window *window, const char *cells, const char *end, uint32_t side,
                     uint32_t rows) {
    const size_t reach = (size_t)rows * (side + 1) + NARROW_BYTES;
    if (side <= NARROW_BYTES && window->skipped == 0 && reach <= (size_t)(end - cells) &&
        reach <= (size_t)(window->end - window->at)) {
        char *at = window->at;
        for (; rows > 0; rows--, cells += side, at += side + 1) {
            memcpy(at, cells, NARROW_BYTES);
            at[side] = '\n';
        }
        window->at = at;
    }
    for (; rows > 0 && window->at < window->end; rows--, cells += side) {
        put(window, cells, side);
        put(window, "\n", 1);
    }
}

static size_t peek_grids(const Source *source, uint64_t position, char *bytes, size_t room) {
    const Grids *const grids = (const void *)source->input->memory;
    const uint32_t side = grids->side;
    const size_t grid_bytes = (size_t)side * side;
    const NumberLine head = number_line(grids->count);
    const NumberLine side_line = number_line(side);
    Window window = {
        .at = bytes, .end = bytes + room, .skipped = (size_t)min_u64(position, head.size)};
    put(&window, head.text, head.size);
    position -= min_u64(position, head.size);
    const char *const end = grids->cells + grids->count * grid_bytes;
    size_t offset = (size_t)(position % case_bytes(side));
    for (uint64_t i = position / case_bytes(side); i < grids->count && window.at < window.end;
         i++) {
        window.skipped = min_size(offset, side_line.size);
        offset -= window.skipped;
        put(&window, side_line.text, side_line.size);
        const uint32_t row = offset ? (uint32_t)(offset / (side + 1)) : 0;
        window.skipped = offset - (size_t)row * (side + 1);
        put_rows(&window, grids->cells + i * grid_bytes + (size_t)row * side, end, side,
                 side - row);
        offset = 0;
    }
    return (size_t)(window.at - bytes);
}

static bool open_grids(Source *source, Fault *fault) {
    return MEMORY_SOURCE.open(source, fault);
}

static bool read_grids(Source *source, char *bytes, size_t room, size_t *got, Fault *fault) {
    (void)fault;
    *got = peek_grids(source, source->position, bytes, room);
    if (source->position + *got == source->input->size) source->ending = SOURCE_ENDED;
    return true;
}

Input input_from_grids(const Grids *grids) {
    static const SourceType GRIDS_SOURCE = {
        .open = open_grids, .read = read_grids, .peek = peek_grids};
    Input input = input_from_memory((const char *)grids, 0);
    input.source_type = &GRIDS_SOURCE;
    input.size = number_line(grids->count).size + grids->count * case_bytes(grids->side);
    return input;
}

/* Gives the vector path a window of rows at a time. A window counts only if all its rows are taken,
 * since blanks among the cells could pass for blank lines. */
static void pack_regular_rows(Parser *parser, const char *cells, uint64_t *words) {
    OpenCase *const open = &parser->open;
    const uint32_t side = open->forest.side;
    Buffer packed = {.data = words, .capacity = side * words_per_row(side) * sizeof *words};
    char text[WINDOW_BYTES + TEXT_PADDING];
    for (uint32_t rows = 0; rows < side;) {
        const uint32_t count = (uint32_t)min_size(side - rows, (WINDOW_BYTES - 1) / (side + 1));
        Window window = {.at = text, .end = text + sizeof text};
        put_rows(&window, cells + (size_t)rows * side, cells + (size_t)side * side, side, count);
        memset(window.at, 0, 1 + TEXT_PADDING);
        OpenCase after = *open;
        (void)parser->packer->rows(&(Text){text, window.at + 1, false}, &after, &packed);
        rows += count;
        if (after.rows != rows) return;
        *open = after;
    }
}

/* With the parser's own rules for rows, so that a grid and a file are accepted and refused alike.
 */
bool grid_pack(const char *cells, Forest *forest, uint64_t *words, Fault *fault) {
    const uint32_t side = forest->side;
    Parser parser;
    parser_start(&parser, isa_chosen(), false);
    parser.open = (OpenCase){.forest = {.words = words, .side = side}};
    parser.open_line = 1;
    pack_regular_rows(&parser, cells, words);
    bool is_packed = true;
    for (OpenCase *const open = &parser.open; is_packed && open->rows < side; open->rows++) {
        const char *const row = cells + (size_t)open->rows * side;
        uint64_t *const row_words = words + open->rows * words_per_row(side);
        memset(row_words, 0, words_per_row(side) * sizeof *words);
        parser.line = open->rows;
        is_packed = row_pack(&parser, &(Line){row, row + side, row, row + side}, row_words);
    }
    is_packed = is_packed && rows_have_marks(&parser);
    *forest = parser.open.forest;
    if (!is_packed) *fault = parser.fault;
    return is_packed;
}
