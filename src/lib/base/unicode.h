#ifndef DACEY_BASE_UNICODE_H
#define DACEY_BASE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX_BYTES = 4, NOT_UTF8 = 0x110000 };

/* Stands for a NUL inside a C string, and is printed as one. It is U+FDD0, which Unicode sets aside
 * for a program's internal use. */
#define STORED_NUL "\xEF\xB7\x90"

typedef struct {
    uint32_t code; /* NOT_UTF8 for a byte that starts no valid sequence */
    uint32_t size; /* in bytes; at least 1 */
} Character;

/* The character at `text`, which must be before `end`. */
Character utf8_decode(const char *text, const char *end);

size_t utf8_length(const char *text, const char *end);

/* False for what cannot be seen, or could steer a terminal, reorder a line or break XML. */
bool is_printable(uint32_t code);

/* Converts the whole characters among `*size` bytes of UTF-16, and sets `*size` to the bytes it
 * used. Returns the bytes written: at most one and a half times as many. A lone surrogate becomes
 * U+FFFD. */
size_t utf16_to_utf8(const uint8_t *units, size_t *size, bool big_endian, char *text);

#endif
