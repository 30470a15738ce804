/* Packs text into bits, 32 bytes at a time.
 *
 * '*' is 0x2A and '.' is 0x2E, so setting bit 2 of each cell turns a regular row into all dots, and
 * one comparison with a pattern checks its cells and its line end at once. A byte that differs from
 * the pattern is "odd". A regular case has exactly two odd bytes: its S and its H. */
#include "base/vector.h"
#include "forest/pack.h"

enum { SPAN = 32, PARTS = SPAN / VECTOR_BYTES, MAGNET_TO_DOT = '*' ^ '.' };

typedef struct {
    Bytes parts[PARTS];
} Span;

/* What a row of a narrow case looks like. */
typedef struct {
    Span pattern, fold;
    uint32_t cells, line; /* masks of the span's bytes: the cells, and those with the line end */
    uint32_t side, pitch;
} Shape;

ALWAYS_INLINE Span load_span(const char *text) {
    Span span;
    UNROLLED for (size_t i = 0; i < PARTS; i++) span.parts[i] = load_bytes(text + i * VECTOR_BYTES);
    return span;
}

ALWAYS_INLINE Span span_of(uint8_t byte) {
    Span span;
    UNROLLED for (size_t i = 0; i < PARTS; i++) span.parts[i] = (Bytes){0} + byte;
    return span;
}

/* The bytes that equal `pattern` once the bits of `fold` are set in them. */
ALWAYS_INLINE uint32_t matches(Span span, Span fold, Span pattern) {
    uint32_t mask = 0;
    UNROLLED for (uint32_t i = 0; i < PARTS; i++) {
        mask |= equal_bytes(span.parts[i] | fold.parts[i], pattern.parts[i]) << i * VECTOR_BYTES;
    }
    return mask;
}

ALWAYS_INLINE uint32_t magnets(Span span) {
    return matches(span, span_of(0), span_of('*'));
}

ALWAYS_INLINE uint32_t odd_bytes(Span span, const Shape *shape) {
    return ~matches(span, shape->fold, shape->pattern) & shape->line;
}

/* 1 for LF, 2 for CRLF, otherwise 0. */
ALWAYS_INLINE uint32_t line_end_size(const char *at) {
    if (at[0] == '\n') return 1;
    return at[0] == '\r' && at[1] == '\n' ? 2 : 0;
}

ALWAYS_INLINE Shape shape_of(uint32_t side, uint32_t line_end) {
    /* A load that starts `side` bytes before the middle of these gives that many cells. */
    static const char PATTERNS[2][2 * SPAN] = {"................................\n",
                                               "................................\r\n"};
    static const char FOLDS[2 * SPAN] = "\4\4\4\4\4\4\4\4\4\4\4\4\4\4\4\4"
                                        "\4\4\4\4\4\4\4\4\4\4\4\4\4\4\4\4";
    return (Shape){
        .pattern = load_span(PATTERNS[line_end - 1] + SPAN - side),
        .fold = load_span(FOLDS + SPAN - side),
        .cells = (uint32_t)(bit(side) - 1),
        .line = (uint32_t)(bit(side + line_end) - 1),
        .side = side,
        .pitch = side + line_end,
    };
}

/* Packs all rows, and returns a mask of those with odd bytes, the last row in bit 0. A branch on
 * such rows would be mispredicted twice a case, which costs as much as the packing itself. */
ALWAYS_INLINE uint32_t pack_narrow_rows(const char *row, const Shape *shape, uint64_t *words) {
    uint32_t odd_rows = 0;
    for (uint32_t i = 0; i < shape->side; i++, row += shape->pitch) {
        const Span span = load_span(row);
        words[i] = ~magnets(span) & shape->cells;
        odd_rows = 2 * odd_rows + (odd_bytes(span, shape) != 0);
    }
    return odd_rows;
}

/* Succeeds if the only odd bytes are one S and one H, both among the cells. */
ALWAYS_INLINE bool find_marks(const char *rows, const Shape *shape, uint32_t odd_rows,
                              Forest *forest) {
    if (odd_rows == 0) return false;
    const uint32_t upper = shape->side - 1 - highest_bit(odd_rows);
    const uint32_t lower = shape->side - 1 - lowest_bit(odd_rows);
    const char *const upper_row = rows + (size_t)upper * shape->pitch;
    const char *const lower_row = rows + (size_t)lower * shape->pitch;
    const uint32_t upper_odd = odd_bytes(load_span(upper_row), shape);
    const uint32_t lower_odd = odd_bytes(load_span(lower_row), shape);
    const Cell marks[2] = {cell_at(upper, lowest_bit(upper_odd)),
                           cell_at(lower, highest_bit(lower_odd))};
    /* Two rows with one odd byte each, or one row whose two are counted twice. */
    const uint32_t counted = count_bits(upper_odd | (uint64_t)lower_odd << SPAN);
    if (counted * count_bits(odd_rows) != 4 || (upper_odd | lower_odd) & ~shape->cells)
        return false;
    const char first = upper_row[marks[0].column];
    const char second = lower_row[marks[1].column];
    /* A sum and a product fix two numbers in either order, with no branch on which is first. */
    if (first * second != 'S' * 'H' || first + second != 'S' + 'H') return false;
    forest->start = marks[first != 'S'];
    forest->home = marks[first == 'S'];
    return true;
}

/* Returns the end of the case at `at`, or NULL to decline it. */
ALWAYS_INLINE const char *pack_case(const char *at, const char *end, Forest *forest,
                                    uint64_t *words) {
    if (end - at < 4 || !is_digit(at[0])) return NULL;
    const uint32_t has_tens = is_digit(at[1]);
    const uint32_t side = has_tens * 10 * (uint32_t)(at[0] - '0') + (uint32_t)(at[has_tens] - '0');
    const uint32_t line_end = line_end_size(at + 1 + has_tens);
    if (line_end == 0 || side < MIN_SIDE || side + line_end > SPAN) return NULL;
    const char *const rows = at + 1 + has_tens + line_end;
    const Shape shape = shape_of(side, line_end);
    const size_t size = (size_t)side * shape.pitch;
    if ((size_t)(end - rows) < size) return NULL;
    forest->side = side;
    const uint32_t odd_rows = pack_narrow_rows(rows, &shape, words);
    return find_marks(rows, &shape, odd_rows, forest) ? rows + size : NULL;
}

static const char *pack_cases(const Text *text, const char *stop, Batch *batch, uint64_t *line) {
    uint64_t *const words = batch->words.data;
    const size_t room = min_size(batch->words.capacity / sizeof *words, BATCH_WORDS);
    size_t used = batch->words.size / sizeof *words;
    size_t count = batch->count;
    uint64_t lines = *line;
    const char *at = text->at;
    for (; at < stop && count < BATCH_CASES && used + SPAN <= room; count++) {
        const char *const next = pack_case(at, text->end, &batch->forests[count], words + used);
        if (!next) break;
        at = next;
        batch->lines[count] = lines + 1;
        lines += 1 + batch->forests[count].side;
        used += batch->forests[count].side;
    }
    batch->words.size = used * sizeof *words;
    batch->count = count;
    *line = lines;
    return at;
}

/* Packs the cells of `columns` among the 64 bytes at `text`, and returns the odd ones. */
ALWAYS_INLINE uint64_t pack_word(const char *text, uint64_t columns, uint64_t *word) {
    const Span low = load_span(text);
    const Span high = load_span(text + SPAN);
    const Span fold = span_of(MAGNET_TO_DOT);
    const Span dots = span_of('.');
    *word = ~(magnets(low) | (uint64_t)magnets(high) << SPAN) & columns;
    return ~(matches(low, fold, dots) | (uint64_t)matches(high, fold, dots) << SPAN) & columns;
}

/* Succeeds if each odd byte of the row is the case's first S or its first H. */
static bool take_marks(const char *row, OpenCase *open) {
    OpenCase marked = *open;
    for (uint32_t left = 0; left < open->forest.side; left += WORD_BITS) {
        uint64_t word = 0;
        uint64_t odd = pack_word(row + left, low_bits(open->forest.side - left), &word);
        for (; odd; odd = without_lowest_bit(odd)) {
            const Cell cell = cell_at(open->rows, left + lowest_bit(odd));
            const bool is_start = row[cell.column] == 'S';
            bool *const is_known = is_start ? &marked.has_start : &marked.has_home;
            if (*is_known || (!is_start && row[cell.column] != 'H')) return false;
            *is_known = true;
            *(is_start ? &marked.forest.start : &marked.forest.home) = cell;
        }
    }
    *open = marked;
    return true;
}

static const char *pack_rows(const Text *text, OpenCase *open, Buffer *words) {
    const uint32_t side = open->forest.side;
    const size_t last = words_per_row(side) - 1;
    const uint64_t last_columns = low_bits(side - (uint32_t)last * WORD_BITS);
    const size_t row_bytes = (last + 1) * sizeof(uint64_t);
    size_t size = words->size;
    const char *at = text->at;
    for (; open->rows < side && size + row_bytes <= words->capacity; open->rows++) {
        if ((size_t)(text->end - at) < side + 2) break;
        const uint32_t line_end = line_end_size(at + side);
        if (line_end == 0) break;
        uint64_t *const row = (uint64_t *)words->data + size / sizeof *row;
        uint64_t odd = pack_word(at + last * WORD_BITS, last_columns, &row[last]);
        for (size_t i = 0; i < last; i++) odd |= pack_word(at + i * WORD_BITS, UINT64_MAX, &row[i]);
        if (odd && !take_marks(at, open)) break;
        at += side + line_end;
        size += row_bytes;
    }
    words->size = size;
    return at;
}

const Packer KERNEL(PACKER) = {pack_cases, pack_rows};
