#include "forest/row.h"

#include "base/unicode.h"

#include <inttypes.h>
#include <stdio.h>

CharacterName character_name(const char *at, const char *end) {
    CharacterName name;
    const Character character = utf8_decode(at, end);
    const size_t room = sizeof name.text;
    if (is_printable(character.code) && character.size == 1) {
        (void)snprintf(name.text, room, "'%c'", *at);
    } else if (is_printable(character.code)) {
        (void)snprintf(name.text, room, "'%.*s' (U+%04" PRIX32 ")", (int)character.size, at,
                       character.code);
    } else if (character.size == 1) {
        (void)snprintf(name.text, room, "the byte 0x%02X", (uint8_t)*at);
    } else {
        (void)snprintf(name.text, room, "U+%04" PRIX32, character.code);
    }
    return name;
}

static bool is_cell(char byte) {
    return byte == '.' || byte == '*' || byte == 'S' || byte == 's' || byte == 'H' || byte == 'h';
}

bool looks_like_row(const Line *line) {
    for (const char *at = line->first; at < line->end; at = skip_blanks(at + 1, line->end)) {
        if (!is_cell(*at)) return false;
    }
    return true;
}

static bool take_mark(Parser *parser, const Line *line, const char *at, uint32_t column) {
    OpenCase *const open = &parser->open;
    const bool is_start = *at == 'S' || *at == 's';
    bool *const is_known = is_start ? &open->has_start : &open->has_home;
    Cell *const mark = is_start ? &open->forest.start : &open->forest.home;
    if (*is_known) {
        fault_set_at(&parser->fault, parser->line + 1, line_column(line, at),
                     "a second %c; the first is in row %d, cell %d", is_start ? 'S' : 'H',
                     mark->row + 1, mark->column + 1);
        return false;
    }
    *is_known = true;
    *mark = cell_at(open->rows, column);
    return true;
}

static bool refuse_width(Parser *parser, const Line *line, const char *at, bool is_long) {
    uint32_t cells = 0;
    const char *cell = line->first;
    for (; cell < line->end && is_cell(*cell); cell = skip_blanks(cell + 1, line->end)) cells++;
    fault_set_at(&parser->fault, parser->line + 1, line_column(line, at),
                 "row %" PRIu32 " is too %s: it has %" PRIu32 " cell%s, but the size is %" PRIu32,
                 parser->open.rows + 1, is_long ? "long" : "short", cells, cells == 1 ? "" : "s",
                 parser->open.forest.side);
    return false;
}

bool row_pack(Parser *parser, const Line *line, uint64_t *words) {
    uint32_t column = 0;
    for (const char *at = line->first; at < line->end; at = skip_blanks(at + 1, line->end)) {
        /* One test for both, since a branch between them would often be mispredicted. */
        const bool is_plain = (*at | ('*' ^ '.')) == '.';
        if (!is_plain && !is_cell(*at)) {
            fault_set_at(&parser->fault, parser->line + 1, line_column(line, at),
                         "unknown character: %s is not one of . * S H",
                         character_name(at, line->end).text);
            return false;
        }
        if (column == parser->open.forest.side) return refuse_width(parser, line, at, true);
        if (!is_plain && !take_mark(parser, line, at, column)) return false;
        words[column / WORD_BITS] |= (uint64_t)(*at != '*') << column % WORD_BITS;
        column++;
    }
    return column == parser->open.forest.side || refuse_width(parser, line, line->end, false);
}

bool rows_have_marks(Parser *parser) {
    if (parser->open.has_start && parser->open.has_home) return true;
    fault_set_at(&parser->fault, parser->open_line, 1, "the grid has no %s",
                 parser->open.has_start ? "H (home)" : "S (start)");
    return false;
}
