/* Packs text into bits, 32 bytes at a time.
 *
 * '*' is 0x2A and '.' is 0x2E, so setting bit 2 of each cell turns a regular row into all dots, and
 * one comparison with a pattern checks its cells and its line end at once. A byte that differs from
 * the pattern is "odd". A regular case has exactly two odd bytes: its S and its H. */
#include "base/vector.h"
#include "forest/pack.h"
#include "forest/strict.h"

enum { SPAN = 32, PARTS = SPAN / VECTOR_BYTES, MAGNET_TO_DOT = '*' ^ '.' };

typedef struct {
    Bytes parts[PARTS];
} Span;

/* What a row of a narrow case looks like. */
typedef struct {
    Span pattern, fold;
    Span floor; /* a byte above its floor is a free cell: '*' for the cells, and 127 past them */
    size_t side, pitch;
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
        mask |= mask_of((Bytes)((span.parts[i] | fold.parts[i]) == pattern.parts[i]))
                << i * VECTOR_BYTES;
    }
    return mask;
}

ALWAYS_INLINE uint32_t exceeds(Span span, Span floor) {
    uint32_t mask = 0;
    UNROLLED for (uint32_t i = 0; i < PARTS; i++) {
        mask |= mask_of((Bytes)((SignedBytes)span.parts[i] > (SignedBytes)floor.parts[i]))
                << i * VECTOR_BYTES;
    }
    return mask;
}

/* 1 for LF, 2 for CRLF, otherwise 0. */
ALWAYS_INLINE uint32_t line_end_size(const char *at) {
    if (at[0] == '\n') return 1;
    return at[0] == '\r' && at[1] == '\n' ? 2 : 0;
}

#define TIMES_4(text) text text text text
#define TIMES_32(text) TIMES_4(TIMES_4(text text))

ALWAYS_INLINE Shape shape_of(size_t side, size_t line_end) {
    /* A load that starts `side` bytes before the middle of one of these gives that many cells. */
    static const char ROWS[][2 * SPAN + 1] = {TIMES_32("\4"), TIMES_32(".") "\n",
                                              TIMES_32(".") "\r\n", TIMES_32("*") TIMES_32("\177")};
    const size_t start = SPAN - side;
    return (Shape){load_span(&ROWS[line_end][start]), load_span(&ROWS[0][start]),
                   load_span(&ROWS[3][start]), side, side + line_end};
}

/* Where a case's odd bytes are, summed by column. A branch on each odd row would be mispredicted
 * twice a case, which costs as much as the packing itself. */
typedef struct {
    Span counts;
    Span heights; /* the sum of their distances from the bottom, where the last row counts 1 */
} Oddities;

/* Comparisons give -1 for each good byte, so the counts start from the side and go down. Adding up
 * the counts after each row then gives the heights, plus 0 + 1 + ... + (side - 1), which is taken
 * off at the start. With a side of 3:
 *
 *   row          counts         heights
 *                3  3  3  3     -3 -3 -3 -3
 *   . . S \n     2  2  3  2     -1 -1  0 -1
 *   . * . \n     1  1  2  1      0  0  2  0
 *   H . . \n     1  0  1  0      1  0  3  0
 *
 * So column 0 has one odd byte, in row 3 - 1 = 2, and column 2 has one, in row 3 - 3 = 0. */
ALWAYS_INLINE Oddities pack_narrow_rows(const char *row, const Shape *shape, uint64_t *words) {
    const size_t side = shape->side;
    Oddities odd = {span_of((uint8_t)side), span_of((uint8_t)(0 - side * (side - 1) / 2))};
    /* Unrolled by less, it would mispredict a new side twice: at the odd rows, and at the end. */
    UNROLLED for (size_t i = 0; i < SPAN; i++, row += shape->pitch) {
        if (i == side) break;
        const Span span = load_span(row);
        words[i] = exceeds(span, shape->floor);
        UNROLLED for (size_t part = 0; part < PARTS; part++) {
            const Bytes folded = span.parts[part] | shape->fold.parts[part];
            odd.counts.parts[part] += (Bytes)(folded == shape->pattern.parts[part]);
            odd.heights.parts[part] += odd.counts.parts[part];
        }
    }
    return odd;
}

ALWAYS_INLINE size_t byte_at(const Span *span, size_t index) {
    return ((const uint8_t *)span->parts)[index];
}

typedef struct {
    size_t row, column;
} Spot;

/* Succeeds if there are exactly two odd bytes, both among the cells. If they share a column, the
 * upper is found by walking down it, and the lower by what is left of the sum of their heights. */
ALWAYS_INLINE bool locate_pair(const char *rows, const Shape *shape, const Oddities *odd,
                               Spot pair[2]) {
    const uint64_t columns = exceeds(odd->counts, span_of(0)) & (bit((uint32_t)shape->pitch) - 1);
    if (columns == 0 || columns >> shape->side) return false;
    const size_t left = lowest_bit(columns);
    const size_t left_height = byte_at(&odd->heights, left);
    if (without_lowest_bit(columns)) {
        const size_t right = lowest_bit(without_lowest_bit(columns));
        pair[0] = (Spot){shape->side - left_height, left};
        pair[1] = (Spot){shape->side - byte_at(&odd->heights, right), right};
        return count_bits(columns) + byte_at(&odd->counts, left) + byte_at(&odd->counts, right) ==
               4;
    }
    size_t upper = 0;
    while ((rows[upper * shape->pitch + left] | MAGNET_TO_DOT) == '.') upper++;
    pair[0] = (Spot){upper, left};
    pair[1] = (Spot){2 * shape->side - upper - left_height, left};
    return byte_at(&odd->counts, left) == 2;
}

/* Succeeds if the only odd bytes are one S and one H. */
ALWAYS_INLINE bool find_marks(const char *rows, const Shape *shape, const Oddities *odd,
                              Forest *forest) {
    Spot pair[2];
    if (!locate_pair(rows, shape, odd, pair)) return false;
    const char first = rows[pair[0].row * shape->pitch + pair[0].column];
    const char second = rows[pair[1].row * shape->pitch + pair[1].column];
    /* A sum and a product fix two numbers in either order, with no branch on which is first. */
    if (first * second != 'S' * 'H' || first + second != 'S' + 'H') return false;
    Cell *const marks[2] = {&forest->start, &forest->home};
    *marks[first == 'H'] = cell_at((uint32_t)pair[0].row, (uint32_t)pair[0].column);
    *marks[first != 'H'] = cell_at((uint32_t)pair[1].row, (uint32_t)pair[1].column);
    return true;
}

/* Returns the end of the case at `at`, or NULL to decline it. The size line may reach past `end`,
 * into the padding, but then its rows do not fit. */
ALWAYS_INLINE const char *pack_case(const char *at, const char *end, bool is_strict, Forest *forest,
                                    uint64_t *words) {
    const size_t has_tens = is_digit(at[1]);
    const size_t side = has_tens * 10 * (size_t)(at[0] - '0') + (size_t)(at[has_tens] - '0');
    const size_t line_end = line_end_size(at + 1 + has_tens);
    if (!is_digit(at[0]) || line_end == 0 || side < MIN_SIDE || side + line_end > SPAN) return NULL;
    if (is_strict && (at[0] == '0' || line_end != 1 || side > CONTEST_SIDE)) return NULL;
    const char *const rows = at + 1 + has_tens + line_end;
    const Shape shape = shape_of(side, line_end);
    const char *const next = rows + side * shape.pitch;
    if (end - rows < (ptrdiff_t)(side * shape.pitch)) return NULL;
    forest->side = (uint32_t)side;
    const Oddities odd = pack_narrow_rows(rows, &shape, words);
    return find_marks(rows, &shape, &odd, forest) ? next : NULL;
}

static const char *pack_cases(const Text *text, const char *stop, bool is_strict, Batch *batch,
                              uint64_t *line) {
    const size_t first_word = batch->words.size / sizeof(uint64_t);
    const size_t room = min_size(batch->words.capacity / sizeof(uint64_t), BATCH_WORDS);
    if (first_word + SPAN > room) return text->at;
    uint64_t *words = (uint64_t *)batch->words.data + first_word;
    const uint64_t *const last_words = words + (room - first_word - SPAN);
    Forest *forest = &batch->forests[batch->count];
    const char *const end = text->end;
    const char *at = text->at;
    for (; at < stop && forest < batch->forests + BATCH_CASES && words <= last_words; forest++) {
        const char *const next = pack_case(at, end, is_strict, forest, words);
        if (!next) break;
        at = next;
        words += forest->side;
    }
    uint64_t lines = *line;
    size_t count = batch->count;
    for (; batch->forests + count < forest; count++) {
        batch->lines[count] = lines + 1;
        lines += 1 + batch->forests[count].side;
    }
    batch->words.size = (size_t)(words - (uint64_t *)batch->words.data) * sizeof *words;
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
    *word = (exceeds(low, span_of('*')) | (uint64_t)exceeds(high, span_of('*')) << SPAN) & columns;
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
