#include "base/unicode.h"

#include <string.h>

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, REPLACEMENT = 0xFFFD };

/* The least code point that needs as many bytes as the index. */
static const uint32_t LEAST_CODE[] = {0, 0, 0x80, 0x800, 0x10000};

static bool is_surrogate(uint32_t code) {
    return (code & ~0x7FFU) == HIGH_SURROGATE;
}

Character utf8_decode(const char *text, const char *end) {
    const Character invalid = {NOT_UTF8, 1};
    const uint8_t lead = (uint8_t)*text;
    if (lead < 0x80) return (Character){lead, 1};
    const uint32_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || (size_t)(end - text) < size) return invalid;
    uint32_t code = lead & (0x7FU >> size);
    for (uint32_t i = 1; i < size; i++) {
        if (((uint8_t)text[i] & 0xC0) != 0x80) return invalid;
        code = code << 6 | ((uint8_t)text[i] & 0x3FU);
    }
    if (code < LEAST_CODE[size] || code >= NOT_UTF8 || is_surrogate(code)) return invalid;
    return (Character){code, size};
}

/* Returns the number of bytes written. */
static size_t utf8_store(uint32_t code, char *bytes) {
    static const uint8_t LEAD[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = 1;
    while (size < UTF8_MAX_BYTES && code >= LEAST_CODE[size + 1]) size++;
    for (size_t i = size - 1; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(LEAD[size] | code);
    return size;
}

size_t utf8_length(const char *text, const char *end) {
    size_t length = 0;
    for (; text < end; text += utf8_decode(text, end).size) length++;
    return length;
}

bool is_printable(uint32_t code) {
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    const bool layout = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    const bool invisible = code == 0xAD || code == 0x200B || code == 0x200E || code == 0x200F ||
                           (code >= 0x2060 && code <= 0x2064) || code == 0xFEFF;
    return !control && !layout && !invisible && code != 0xFFFE && code != 0xFFFF &&
           code != NOT_UTF8;
}

static uint32_t unit_at(const uint8_t *bytes, bool big_endian) {
    return big_endian ? (uint32_t)bytes[0] << 8 | bytes[1] : (uint32_t)bytes[1] << 8 | bytes[0];
}

/* Converts blocks of ASCII for as long as they last, in a loop that compilers turn into vector
 * instructions. Returns the number of characters. */
static size_t narrow_ascii(const uint8_t *units, size_t count, bool big_endian, char *text) {
    enum { BLOCK = 32 };
    const uint32_t shift = big_endian ? 8 : 0; /* the processor is little-endian */
    size_t done = 0;
    for (; done + BLOCK <= count; done += BLOCK) {
        uint16_t block[BLOCK];
        char bytes[BLOCK];
        uint16_t all = 0;
        memcpy(block, units + 2 * done, sizeof block);
        for (size_t i = 0; i < BLOCK; i++) {
            all |= block[i];
            bytes[i] = (char)(block[i] | block[i] >> 8);
        }
        if (all & ~(0x7FU << shift)) break;
        memcpy(text + done, bytes, sizeof bytes);
    }
    return done;
}

size_t utf16_to_utf8(const uint8_t *units, size_t *size, bool big_endian, char *text) {
    size_t written = narrow_ascii(units, *size / 2, big_endian, text);
    size_t used = 2 * written;
    for (; used + 2 <= *size; used += 2) {
        uint32_t code = unit_at(units + used, big_endian);
        if ((code & ~0x3FFU) == HIGH_SURROGATE) {
            if (used + 4 > *size) break;
            const uint32_t low = unit_at(units + used + 2, big_endian);
            if ((low & ~0x3FFU) == LOW_SURROGATE) {
                code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
                used += 2;
            }
        }
        written += utf8_store(is_surrogate(code) ? REPLACEMENT : code, text + written);
    }
    *size = used;
    return written;
}
