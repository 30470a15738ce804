/* Packs rows of any width, one at a time. */
#ifndef DACEY_FOREST_PACK_ROWS_H
#define DACEY_FOREST_PACK_ROWS_H

#include "forest/pack.h"
#include "forest/pack/span.h"

/* The 64 bytes at `text` that equal `byte` once the bits of `fold` are set in them. */
ALWAYS_INLINE uint64_t word_matches(const char *text, uint8_t fold, uint8_t byte) {
    return matches(load_span(text), span_of(fold), span_of(byte)) |
           (uint64_t)matches(load_span(text + SPAN), span_of(fold), span_of(byte)) << SPAN;
}

/* Packs the cells of `columns` among the 64 bytes at `text`, and returns the odd ones. */
ALWAYS_INLINE uint64_t pack_word(const char *text, uint64_t columns, uint64_t *word) {
    const uint64_t low = exceeds(load_span(text), span_of('*'));
    const uint64_t high = exceeds(load_span(text + SPAN), span_of('*'));
    const uint64_t odd = ~word_matches(text, MAGNET_TO_DOT, '.') & columns;
    *word = (low | high << SPAN) & columns;
    return odd;
}

/* Packs a row, and tells whether it holds nothing but free cells and magnets. */
ALWAYS_INLINE bool pack_row(const char *cells, uint32_t side, uint64_t *words) {
    const size_t last = words_per_row(side) - 1;
    const uint64_t columns = low_bits(side - (uint32_t)last * WORD_BITS);
    uint64_t odd = pack_word(cells + last * WORD_BITS, columns, &words[last]);
    for (size_t i = 0; i < last; i++) {
        odd |= pack_word(cells + i * WORD_BITS, UINT64_MAX, &words[i]);
    }
    return odd == 0;
}

/* Closes the gaps between the even bits, whose runs double at each step:
 *
 *   0d0c0b0a -> 00dc00ba -> 0000dcba */
ALWAYS_INLINE uint32_t even_bits(uint64_t word) {
    word = (word | word >> 1) & UINT64_C(0x3333333333333333);
    word = (word | word >> 2) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    word = (word | word >> 4) & UINT64_C(0x00FF00FF00FF00FF);
    word = (word | word >> 8) & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(word | word >> 16);
}

#define EVEN_BITS UINT64_C(0x5555555555555555)

/* The bytes between cells that differ from the row's first blank, among the 64 at `text`. */
ALWAYS_INLINE uint64_t odd_blanks(const char *text, uint64_t bytes, char blank) {
    return ~word_matches(text, 0, (uint8_t)blank) & bytes & ~EVEN_BITS;
}

/* The same as pack_row for a row like ". . * .", which has one blank between each two cells. */
static bool pack_spaced_row(const char *cells, uint32_t side, uint64_t *words) {
    uint64_t odd = 0;
    for (uint32_t left = 0; left < side; left += SPAN) {
        const uint64_t bytes = low_bits(2 * (side - left) - 1);
        uint64_t word = 0;
        odd |= pack_word(cells + 2 * left, bytes & EVEN_BITS, &word) |
               odd_blanks(cells + 2 * left, bytes, cells[1]);
        uint64_t *const into = &words[left / WORD_BITS];
        *into = left % WORD_BITS ? *into | (uint64_t)even_bits(word) << SPAN : even_bits(word);
    }
    return odd == 0;
}

/* Succeeds if each odd byte of the row is the case's first S or its first H. Its cells are `stride`
 * bytes apart. */
static bool take_marks(const char *cells, uint32_t stride, OpenCase *open) {
    const uint32_t width = (open->forest.side - 1) * stride + 1;
    bool is_known[2] = {open->has_start, open->has_home};
    Cell *const marks[2] = {&open->forest.start, &open->forest.home};
    for (uint32_t left = 0; left < width; left += WORD_BITS) {
        const uint64_t bytes = low_bits(width - left);
        if (stride == 2 && odd_blanks(cells + left, bytes, cells[1])) return false;
        uint64_t odd = ~word_matches(cells + left, MAGNET_TO_DOT, '.') & bytes;
        for (odd &= stride == 2 ? EVEN_BITS : UINT64_MAX; odd; odd = without_lowest_bit(odd)) {
            const uint32_t at = left + lowest_bit(odd);
            const int capital = cells[at] & ~SMALL_LETTER;
            const bool is_home = capital == 'H';
            if (is_known[is_home] || (!is_home && capital != 'S')) return false;
            is_known[is_home] = true;
            *marks[is_home] = cell_at(open->rows, at >> (stride - 1));
        }
    }
    open->has_start = is_known[0];
    open->has_home = is_known[1];
    return true;
}

/* Where a row's cells are, and what follows them. There is no row if the gap has no lines. */
typedef struct {
    const char *cells;
    bool is_spaced;
    Gap gap;
} RowText;

ALWAYS_INLINE RowText row_at(const char *at, const char *end, uint32_t side) {
    const uint32_t line_end = (size_t)(end - at) > side + 2 ? line_end_size(at + side) : 0;
    if (line_end && at[side + line_end] > ' ') {
        return (RowText){at, false, {at + side + line_end, 1}};
    }
    const char *const cells = skip_indent(at, end);
    const bool is_spaced = is_space(cells[1]);
    const uint32_t width = is_spaced ? 2 * side - 1 : side;
    if ((size_t)(end - cells) < width) return (RowText){0};
    return (RowText){cells, is_spaced, gap_at(cells + width, end)};
}

static const char *pack_rows(const Text *text, OpenCase *open, Buffer *words) {
    const uint32_t side = open->forest.side;
    const size_t row_words = words_per_row(side);
    const size_t room = words->capacity / sizeof(uint64_t);
    uint64_t *const all = words->data;
    size_t used = words->size / sizeof *all;
    const char *const end = text->end;
    const char *at = text->at;
    for (; open->rows < side && used + row_words <= room; open->rows++, used += row_words) {
        const RowText row = row_at(at, end, side);
        if (row.gap.lines == 0) break;
        const bool is_plain = row.is_spaced ? pack_spaced_row(row.cells, side, all + used)
                                            : pack_row(row.cells, side, all + used);
        if (!is_plain && !take_marks(row.cells, row.is_spaced ? 2 : 1, open)) break;
        open->lines += row.gap.lines;
        open->pitch = (uint32_t)(row.gap.end - at);
        at = row.gap.end;
    }
    words->size = used * sizeof *all;
    return at;
}

#endif
