/* How the packer looks at text: at cells 32 bytes at a time, and at what lies between rows.
 *
 * '*' is 0x2A and '.' is 0x2E, so setting bit 2 of each cell turns a regular row into all dots, and
 * one comparison with a pattern checks its cells and its line end at once. A byte that differs from
 * the pattern is "odd". A regular case has exactly two odd bytes: its S and its H. */
#ifndef DACEY_FOREST_PACK_SPAN_H
#define DACEY_FOREST_PACK_SPAN_H

#include "base/vector.h"

enum {
    SPAN = 32,
    PARTS = SPAN / VECTOR_BYTES,
    MAGNET_TO_DOT = '*' ^ '.',
    SMALL_LETTER = 's' ^ 'S',
    MOST_BLANKS = 256, /* before or after a row, which keeps its line far below MAX_LINE_BYTES */
};

typedef struct {
    Bytes parts[PARTS];
} Span;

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

/* Blanks and line ends, up to the last line end among them. */
typedef struct {
    const char *end;
    uint32_t lines;
} Gap;

ALWAYS_INLINE bool is_space(char byte) {
    return byte == ' ' || byte == '\t';
}

/* The last byte of the text is left out, since a CR there may be half of a CRLF. */
ALWAYS_INLINE Gap gap_at(const char *at, const char *end) {
    Gap gap = {at, 0};
    for (ptrdiff_t left = end - at - 1 < MOST_BLANKS ? end - at - 1 : MOST_BLANKS;
         left > 0 && (uint8_t)*at <= ' '; left--, at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            gap = (Gap){at + 1, gap.lines + 1};
        } else if (!is_space(*at) && *at != '\r') {
            break;
        }
    }
    return gap;
}

ALWAYS_INLINE const char *skip_indent(const char *at, const char *end) {
    for (size_t left = MOST_BLANKS; left > 0 && at < end && is_space(*at); left--) at++;
    return at;
}

#endif
