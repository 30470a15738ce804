/* Packs whole narrow cases, of which a row fits in one span. */
#ifndef DACEY_FOREST_PACK_CASES_H
#define DACEY_FOREST_PACK_CASES_H

#include "forest/pack.h"
#include "forest/pack/span.h"
#include "forest/strict.h"

/* What a row of a narrow case looks like. */
typedef struct {
    Span pattern, fold;
    Span floor; /* a byte above its floor is a free cell: '*' for the cells, and 127 past them */
    size_t side, pitch;
    size_t checked; /* the bytes of a row that must match the pattern */
} Shape;

#define TIMES_4(text) text text text text
#define TIMES_32(text) TIMES_4(TIMES_4(text text))

ALWAYS_INLINE Shape shape_of(size_t side, size_t line_end) {
    /* A load that starts `side` bytes before the middle of one of these gives that many cells. */
    static const char ROWS[][2 * SPAN + 1] = {TIMES_32("\4"), TIMES_32(".") "\n",
                                              TIMES_32(".") "\r\n", TIMES_32("*") TIMES_32("\177")};
    const size_t start = SPAN - side;
    return (Shape){load_span(&ROWS[line_end][start]),
                   load_span(&ROWS[0][start]),
                   load_span(&ROWS[3][start]),
                   side,
                   side + line_end,
                   side + line_end};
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
    const uint64_t columns = exceeds(odd->counts, span_of(0)) & (bit((uint32_t)shape->checked) - 1);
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

/* Succeeds if the only odd bytes are one S and one H, once the bits of `ignored` are cleared. */
ALWAYS_INLINE bool find_marks(const char *rows, const Shape *shape, const Oddities *odd,
                              int ignored, Forest *forest) {
    Spot pair[2];
    if (!locate_pair(rows, shape, odd, pair)) return false;
    const int first = rows[pair[0].row * shape->pitch + pair[0].column] & ~ignored;
    const int second = rows[pair[1].row * shape->pitch + pair[1].column] & ~ignored;
    /* A sum and a product fix two numbers in either order, with no branch on which is first. */
    if (first * second != 'S' * 'H' || first + second != 'S' + 'H') return false;
    Cell *const marks[2] = {&forest->start, &forest->home};
    *marks[first == 'H'] = cell_at((uint32_t)pair[0].row, (uint32_t)pair[0].column);
    *marks[first != 'H'] = cell_at((uint32_t)pair[1].row, (uint32_t)pair[1].column);
    return true;
}

typedef struct {
    size_t side; /* 0 if there is no digit */
    const char *end;
} Size;

/* Reads one or two digits. They may lie past the text, in its padding, but then no row fits. */
ALWAYS_INLINE Size size_at(const char *at) {
    const size_t has_tens = is_digit(at[1]);
    const size_t side = has_tens * 10 * (size_t)(at[0] - '0') + (size_t)(at[has_tens] - '0');
    return (Size){is_digit(at[0]) ? side : 0, at + 1 + has_tens};
}

/* What the packer has taken: nothing if `end` is NULL. */
typedef struct {
    const char *end;
    size_t lines;
} Taken;

/* Takes a case with nothing in it but the size, the cells, and LF or CRLF after each line. */
ALWAYS_INLINE Taken pack_regular_case(const char *at, const char *end, bool is_strict,
                                      Forest *forest, uint64_t *words) {
    const Size size = size_at(at);
    const size_t side = size.side;
    const size_t line_end = line_end_size(size.end);
    if (line_end == 0 || side < MIN_SIDE || side + line_end > SPAN) return (Taken){0};
    if (is_strict && (at[0] == '0' || line_end != 1 || side > CONTEST_SIDE)) return (Taken){0};
    const char *const rows = size.end + line_end;
    const Shape shape = shape_of(side, line_end);
    if (end - rows < (ptrdiff_t)(side * shape.pitch)) return (Taken){0};
    forest->side = (uint32_t)side;
    const Oddities odd = pack_narrow_rows(rows, &shape, words);
    if (!find_marks(rows, &shape, &odd, 0, forest)) return (Taken){0};
    return (Taken){rows + side * shape.pitch, 1 + side};
}

/* Tells whether the same bytes lie between each two rows. */
ALWAYS_INLINE bool are_gaps_alike(const char *rows, const Shape *shape) {
    const Span first = load_span(rows + shape->side);
    uint32_t alike = UINT32_MAX;
    for (size_t row = 1; row + 1 < shape->side; row++) {
        alike &= matches(load_span(rows + row * shape->pitch + shape->side), span_of(0), first);
    }
    return shape->pitch - shape->side <= lowest_bit(~(uint64_t)alike);
}

/* Takes a case as an editor may leave it: indented, with blanks or blank lines after its rows, or
 * with small letters. Its rows must be evenly spaced. */
static Taken pack_loose_case(const char *at, const char *end, Forest *forest, uint64_t *words) {
    const Size size = size_at(skip_indent(at, end));
    const size_t side = size.side;
    const Gap above = gap_at(size.end, end);
    if (above.lines == 0 || side < MIN_SIDE || side > SPAN) return (Taken){0};
    const char *const rows = skip_indent(above.end, end);
    const Gap between = gap_at(rows + side, end);
    Shape shape = shape_of(side, 1);
    shape.checked = side;
    shape.pitch = (size_t)(skip_indent(between.end, end) - rows);
    const size_t bytes = (side - 1) * shape.pitch + side;
    if (between.lines == 0 || (size_t)(end - rows) < bytes) return (Taken){0};
    const Gap below = gap_at(rows + bytes, end);
    if (below.lines == 0 || !are_gaps_alike(rows, &shape)) return (Taken){0};
    forest->side = (uint32_t)side;
    const Oddities odd = pack_narrow_rows(rows, &shape, words);
    if (!find_marks(rows, &shape, &odd, SMALL_LETTER, forest)) return (Taken){0};
    return (Taken){below.end, above.lines + (side - 1) * between.lines + below.lines};
}

ALWAYS_INLINE const char *pack_while(const char *at, const char *stop, const char *end,
                                     bool is_strict, bool is_loose, Batch *batch, uint64_t *line) {
    const size_t room = min_size(batch->words.capacity / sizeof(uint64_t), BATCH_WORDS);
    uint64_t *const words = batch->words.data;
    size_t used = batch->words.size / sizeof *words;
    size_t count = batch->count;
    uint64_t lines = *line;
    for (; at < stop && count < BATCH_CASES && used + SPAN <= room; count++) {
        Forest *const forest = &batch->forests[count];
        const Taken taken = is_loose ? pack_loose_case(at, end, forest, words + used)
                                     : pack_regular_case(at, end, is_strict, forest, words + used);
        if (!taken.end) break;
        batch->lines[count] = lines + 1;
        lines += taken.lines;
        used += forest->side;
        at = taken.end;
    }
    batch->words.size = used * sizeof *words;
    batch->count = count;
    *line = lines;
    return at;
}

/* Apart, so that the loop for regular cases has the registers to itself. */
__attribute__((noinline)) static const char *
pack_loose_cases(const char *at, const char *stop, const char *end, Batch *batch, uint64_t *line) {
    return pack_while(at, stop, end, false, true, batch, line);
}

/* After one loose case the next is likely to be loose too, and a regular one is taken as well. */
static const char *pack_cases(const Text *text, const char *stop, bool is_strict, Batch *batch,
                              uint64_t *line) {
    const char *const at = pack_while(text->at, stop, text->end, is_strict, false, batch, line);
    return is_strict ? at : pack_loose_cases(at, stop, text->end, batch, line);
}

#endif
