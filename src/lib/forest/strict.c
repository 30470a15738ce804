#include "forest/strict.h"

#include "forest/row.h"

#include <stdlib.h>
#include <string.h>

static bool refuse(Parser *parser, const Line *line, const char *at, const char *cause) {
    fault_set_at(&parser->fault, parser->line + 1, line_column(line, at), "%s", cause);
    return false;
}

static bool has_only(Parser *parser, const Line *line, const char *allowed, const char *what) {
    for (const char *at = line->begin; at < line->end; at++) {
        if (*at && strchr(allowed, *at)) continue;
        fault_set_at(&parser->fault, parser->line + 1, line_column(line, at),
                     "the contest format allows only %s here, not %s", what,
                     character_name(at, line->end).text);
        return false;
    }
    return true;
}

/* The line is known to end in LF, which stops strtoull. */
static bool allows_number(Parser *parser, const Line *line) {
    if (!has_only(parser, line, "0123456789", "digits")) return false;
    const uint64_t number = strtoull(line->begin, NULL, 10);
    if (parser->stage == STAGE_HEADER && (number < 1 || number > CONTEST_CASES)) {
        return refuse(parser, line, line->begin, "the contest allows 1 to 100 cases");
    }
    if (parser->stage != STAGE_HEADER && (number < MIN_SIDE || number > CONTEST_SIDE)) {
        return refuse(parser, line, line->begin, "the contest allows sizes from 2 to 20");
    }
    return *line->begin != '0' || refuse(parser, line, line->begin, "a number has a leading zero");
}

bool strict_allows(Parser *parser, const Line *line) {
    if (line->next == line->end) return refuse(parser, line, line->end, "no final newline");
    if (*line->end == '\r') {
        return refuse(parser, line, line->end, "a carriage return; lines must end in LF alone");
    }
    if (line->begin == line->end) return refuse(parser, line, line->begin, "an empty line");
    if (parser->stage == STAGE_HEADER || is_digit(*line->begin)) return allows_number(parser, line);
    return has_only(parser, line, ".*SH", parser->stage == STAGE_ROWS ? ". * S H" : "digits");
}
