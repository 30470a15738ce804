#include "engine/bands.h"

#include "forest/pack.h"

#include <stdlib.h>

/* A try that gets no further than its first band is a miss. After so many, rows are read in turn.
 */
enum { MOST_MISSES = 8 };

/* A band's rows, up to `end_row` of the case. They are guessed to lie from `begin` up to `limit`.
 */
typedef struct {
    uint32_t end_row;
    uint64_t begin, limit;
    uint64_t end;  /* of the rows that were packed */
    OpenCase open; /* after those, with only their marks */
    uint64_t read_ns;
} Rows;

typedef struct {
    const CaseReader *cases;
    char *words; /* of the open case */
    Rows *bands;
    atomic_uint irregular; /* a band after which no other will count */
} Packing;

static size_t row_bytes(const OpenCase *open) {
    return words_per_row(open->forest.side) * sizeof(uint64_t);
}

/* Reads and packs one window's worth of rows. Returns whether there was any. */
static bool pack_window(const Packing *packing, Rows *band, Buffer *scratch) {
    const size_t size = row_bytes(&band->open);
    Buffer words = {packing->words, band->open.rows * size, band->end_row * size};
    const uint64_t started = clock_ns();
    /* The vector path wants to see one byte past a line end. */
    const size_t wanted = (size_t)(band->limit - band->end) + 1;
    const Text text = reader_peek(&packing->cases->reader, band->end, wanted, scratch);
    band->read_ns += clock_ns() - started;
    const char *const end = packing->cases->parser.packer->rows(&text, &band->open, &words);
    band->end += (uint64_t)(end - text.at);
    return end > text.at;
}

static bool is_as_guessed(const Rows *band) {
    return band->open.rows == band->end_row && band->end == band->limit;
}

static void pack_band(void *context, uint32_t index, Workspace *workspace) {
    Packing *const packing = context;
    Rows *const band = &packing->bands[index];
    while (band->end < band->limit && index < atomic_load(&packing->irregular)) {
        if (!pack_window(packing, band, &workspace->scratch)) break;
    }
    if (!is_as_guessed(band) && index < atomic_load(&packing->irregular)) {
        atomic_store(&packing->irregular, index);
    }
}

static uint32_t rows_left(const OpenCase *open) {
    return open->forest.side - open->rows;
}

static void cut_bands(const Packing *packing, uint32_t count) {
    const OpenCase *const open = &packing->cases->parser.open;
    const uint64_t position = reader_unread_position(&packing->cases->reader);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t from = i * rows_left(open) / count;
        const uint32_t to = (i + 1) * rows_left(open) / count;
        const uint64_t begin = position + (uint64_t)from * open->pitch;
        packing->bands[i] = (Rows){
            .end_row = open->rows + to,
            .begin = begin,
            .limit = position + (uint64_t)to * open->pitch,
            .end = begin,
            .open = {.forest.side = open->forest.side, .rows = open->rows + from},
        };
    }
}

/* Gives the parser the bands up to the first that is not as guessed, and returns where they end. */
static uint64_t accept_bands(Parser *parser, const Rows *bands, uint32_t count) {
    uint64_t position = bands[0].begin;
    for (const Rows *band = bands; band < bands + count; band++) {
        if (!parser_add_rows(parser, &band->open, band->end - band->begin)) break;
        position = band->end;
        if (!is_as_guessed(band)) break;
    }
    return position;
}

/* Takes the reading out of the lap under way, which holds the time of all who helped. */
static void book_time(Stopwatch *watch, const Rows *bands, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        watch->timing.read_ns += bands[i].read_ns;
        watch->last_ns += bands[i].read_ns;
    }
    watch->timing.parse_ns += stopwatch_lap(watch);
}

bool bands_pack(CaseReader *cases, Buffer *words, const Crew *crew, Stopwatch *watch,
                uint32_t *misses) {
    Parser *const parser = &cases->parser;
    const OpenCase *const open = &parser->open;
    if (parser->stage != STAGE_ROWS || open->pitch == 0 || *misses == MOST_MISSES) return true;
    const uint32_t count = crew_bands(crew, open->forest.side, rows_left(open));
    if (count < 2 || !reader_can_seek(&cases->reader)) return true;
    const size_t first = words->size - open->rows * row_bytes(open);
    Packing packing = {.cases = cases, .irregular = count};
    if (!buffer_reserve(words, first + open->forest.side * row_bytes(open)) ||
        !(packing.bands = malloc(count * sizeof(Rows)))) {
        return true;
    }
    packing.words = (char *)words->data + first;
    cut_bands(&packing, count);
    crew->share(crew->context, pack_band, &packing, count);
    const uint64_t position = accept_bands(parser, packing.bands, count);
    words->size = first + open->rows * row_bytes(open);
    *misses += open->rows <= packing.bands[0].end_row;
    book_time(watch, packing.bands, count);
    free(packing.bands);
    Reader *const reader = &cases->reader;
    return reader_seek(reader, position, reader->wanted, &reader->source.version, &parser->fault);
}
