#include "forest/line.h"

#include "base/unicode.h"

#include <string.h>

/* Subtracting from all eight bytes at once sets the top bit of a byte that was too small; `~word`
 * rules out those whose top bit was set before. */
static bool has_byte_up_to_cr(const char *bytes) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return (word - ones * ('\r' + 1)) & ~word & ones * 0x80;
}

static const char *find_line_end(const char *at, const char *end) {
    for (;; at++) {
        while (end - at >= 8 && !has_byte_up_to_cr(at)) at += 8;
        while (at < end && (uint8_t)*at > '\r') at++;
        if (at == end || *at == '\n' || *at == '\r') return at;
    }
}

LineStatus line_peek(const Text *text, Line *line) {
    if (text->at == text->end) return text->is_last ? LINE_NONE : LINE_INCOMPLETE;
    const char *const end = find_line_end(text->at, text->end);
    if (end - text->at > MAX_LINE_BYTES) return LINE_TOO_LONG;
    const size_t left = (size_t)(text->end - end);
    /* A CR at the edge of the window may be the first half of a CRLF. */
    if (!text->is_last && (left == 0 || (left == 1 && *end == '\r'))) return LINE_INCOMPLETE;
    const bool is_crlf = left >= 2 && end[0] == '\r' && end[1] == '\n';
    *line = (Line){text->at, end, skip_blanks(text->at, end), end + (left > 0) + is_crlf};
    return LINE_FOUND;
}

static size_t blank_size(const char *at, const char *end) {
    if (*at == ' ' || *at == '\t') return 1;
    if ((uint8_t)*at < 0x80) return 0;
    if ((uint8_t)*at == 0xA0) return 1; /* the no-break space of Latin-1 and Windows-1252 */
    const Character character = utf8_decode(at, end);
    const uint32_t code = character.code;
    return code == 0xA0 || code == 0x2007 || code == 0x202F ? character.size : 0;
}

const char *skip_all_blanks(const char *at, const char *end) {
    for (size_t size = 0; at < end && (size = blank_size(at, end)) > 0;) at += size;
    return at;
}

uint32_t line_column(const Line *line, const char *at) {
    return 1 + (uint32_t)utf8_length(line->begin, at);
}

bool line_is_fence(const Line *line) {
    return line->end - line->first >= 3 &&
           (memcmp(line->first, "```", 3) == 0 || memcmp(line->first, "~~~", 3) == 0);
}

bool line_drop_ctrl_z(Line *line) {
    if (line->first == line->end || line->end[-1] != CTRL_Z) return false;
    line->end--;
    return true;
}
