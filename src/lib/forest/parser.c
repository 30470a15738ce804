#include "forest/parser.h"

#include "forest/pack.h"
#include "forest/row.h"
#include "forest/strict.h"

#include <inttypes.h>
#include <string.h>

/* Each take_ function returns this to say that its line is consumed and the next is wanted. */
#define TAKEN PARSE_HUNGRY

/* Sets a fault at `at` in the current line, and gives PARSE_FAULT. */
#define refuse(parser, current, at, ...)                                                           \
    (fault_set_at(&(parser)->fault, (parser)->line + 1, line_column(current, at), __VA_ARGS__),    \
     PARSE_FAULT)

typedef struct {
    uint64_t value;
    bool overflows;
    const char *rest; /* the first thing after the digits that is not blank */
} Number;

void parser_start(Parser *parser, Isa isa, bool is_strict) {
    static const Packer *const PACKERS[] = {KERNEL_BUILDS(PACKER)};
    *parser = (Parser){
        .packer = PACKERS[isa],
        .is_strict = is_strict,
        .stage = STAGE_HEADER,
        .limit = UINT64_MAX,
    };
}

void parser_set_range(Parser *parser, uint64_t begin, uint64_t limit) {
    parser->stage = STAGE_MID_LINE;
    parser->offset = begin - 1;
    parser->limit = limit;
}

static bool starts_with_digit(const Line *line) {
    return line->first < line->end && is_digit(*line->first);
}

static Number read_number(const Line *line) {
    Number number = {0};
    const char *at = line->first;
    for (; at < line->end && is_digit(*at); at++) {
        const uint64_t digit = (uint64_t)(*at - '0');
        number.overflows |= number.value > (INT64_MAX - digit) / 10;
        number.value = number.value * 10 + digit;
    }
    number.rest = skip_blanks(at, line->end);
    return number;
}

static ParseStatus take_header(Parser *parser, const Line *line) {
    const char *const nul = memchr(line->begin, '\0', (size_t)(line->end - line->begin));
    if (nul) {
        return refuse(parser, line, nul,
                      "a NUL byte: this is a binary file, or UTF-16 without a byte order mark; "
                      "save it as UTF-8");
    }
    const size_t length = (size_t)(line->end - line->first);
    if (looks_like_row(line) &&
        (memchr(line->first, 'S', length) || memchr(line->first, 'H', length))) {
        return refuse(parser, line, line->first,
                      "found a row above the count; are the count and the size missing?");
    }
    const Number count = read_number(line);
    if (!starts_with_digit(line) || count.rest != line->end) return TAKEN;
    if (count.overflows) return refuse(parser, line, line->first, "the count is too large");
    parser->count = count.value;
    parser->count_line = parser->line + 1;
    parser->stage = STAGE_BETWEEN;
    return TAKEN;
}

static ParseStatus take_size(Parser *parser, const Line *line) {
    const Number side = read_number(line);
    parser->open_line = parser->line + 1;
    if (side.rest != line->end) {
        return refuse(parser, line, side.rest, "the size must stand alone on its line; found %s",
                      character_name(side.rest, line->end).text);
    }
    if (side.overflows || side.value > MAX_SIDE) {
        return refuse(parser, line, line->first, "the size is over the limit of %d", MAX_SIDE);
    }
    if (side.value < MIN_SIDE) {
        return refuse(parser, line, line->first, "the size must be at least 2, to hold S and H");
    }
    parser->open = (OpenCase){.forest.side = (uint32_t)side.value};
    parser->stage = STAGE_ROWS;
    return side.value >= LARGE_SIDE ? PARSE_LARGE_CASE : TAKEN;
}

/* A batch is handed over only at a size line, so the case before this line is still in it. */
static ParseStatus refuse_stray_row(Parser *parser, const Line *line, Batch *batch) {
    if (parser->cases == 0) {
        return refuse(parser, line, line->first,
                      "found a row where the size should be; is the count missing from the top "
                      "of the file?");
    }
    batch->count--;
    parser->open_line = batch->lines[batch->count];
    return refuse(parser, line, line->first, "one row too many: the size is %" PRIu32,
                  batch->forests[batch->count].side);
}

static ParseStatus take_between(Parser *parser, const Line *line, Batch *batch) {
    if (starts_with_digit(line)) return take_size(parser, line);
    if (line_is_fence(line)) {
        parser->stage = STAGE_CLOSED;
        return TAKEN;
    }
    if (looks_like_row(line)) return refuse_stray_row(parser, line, batch);
    return refuse(parser, line, line->first, "expected a size or the end of the file, but found %s",
                  character_name(line->first, line->end).text);
}

static ParseStatus refuse_missing_rows(Parser *parser, const char *instead) {
    fault_set_at(&parser->fault, parser->line + 1, 1,
                 "too few rows: %s after %" PRIu32 " of %" PRIu32, instead, parser->open.rows,
                 parser->open.forest.side);
    return PARSE_FAULT;
}

static ParseStatus close_case_if_whole(Parser *parser, Batch *batch) {
    const OpenCase *const open = &parser->open;
    if (open->rows < open->forest.side) return TAKEN;
    if (!rows_have_marks(parser)) return PARSE_FAULT;
    batch->forests[batch->count] = open->forest;
    batch->lines[batch->count++] = parser->open_line;
    parser->cases++;
    parser->open_line = 0;
    parser->stage = STAGE_BETWEEN;
    return TAKEN;
}

static ParseStatus take_row(Parser *parser, const Line *line, Batch *batch) {
    if (starts_with_digit(line) && read_number(line).rest == line->end) {
        return refuse_missing_rows(parser, "the next case starts");
    }
    if (line_is_fence(line)) return refuse_missing_rows(parser, "the code block ends");
    const size_t size = words_per_row(parser->open.forest.side) * sizeof(uint64_t);
    uint64_t *const words = buffer_extend(&batch->words, size);
    if (!words) {
        fault_set(&parser->fault, FAULT_MEMORY, OUT_OF_MEMORY);
        return PARSE_FAULT;
    }
    if (!row_pack(parser, line, memset(words, 0, size))) return PARSE_FAULT;
    parser->open.rows++;
    return close_case_if_whole(parser, batch);
}

static ParseStatus take_content(Parser *parser, const Line *line, Batch *batch) {
    if (line->first == line->end) return TAKEN;
    switch (parser->stage) {
    case STAGE_HEADER: return take_header(parser, line);
    case STAGE_BETWEEN: return take_between(parser, line, batch);
    case STAGE_ROWS: return take_row(parser, line, batch);
    default:
        if (line_is_fence(line)) return TAKEN;
        return refuse(parser, line, line->first, "text after a closing code fence or Ctrl-Z");
    }
}

static ParseStatus take_line(Parser *parser, Line *line, Batch *batch) {
    if (parser->is_strict && !strict_allows(parser, line)) return PARSE_FAULT;
    const bool is_closing = line_drop_ctrl_z(line);
    ParseStatus status = take_content(parser, line, batch);
    if (is_closing && status != PARSE_FAULT && parser->stage == STAGE_ROWS) {
        status = refuse_missing_rows(parser, "Ctrl-Z ends the file");
    }
    if (is_closing && parser->stage == STAGE_BETWEEN) parser->stage = STAGE_CLOSED;
    parser->line++;
    return status;
}

static ParseStatus take_end(Parser *parser) {
    if (parser->stage == STAGE_ROWS) return refuse_missing_rows(parser, "the file ends");
    if (parser->stage != STAGE_HEADER) return PARSE_END;
    fault_set_at(&parser->fault, 1, 1, "%s",
                 parser->line == 0 ? "the file is empty"
                                   : "the count is missing: no line holds a number alone");
    return PARSE_FAULT;
}

static void advance(Parser *parser, Text *text, const char *next) {
    parser->offset += (uint64_t)(next - text->at);
    text->at = next;
}

static ParseStatus take_regular_text(Parser *parser, Text *text, Batch *batch) {
    if (parser->stage == STAGE_ROWS && !parser->is_strict) {
        const uint32_t lines_before = parser->open.lines;
        advance(parser, text, parser->packer->rows(text, &parser->open, &batch->words));
        parser->line += parser->open.lines - lines_before;
        if (close_case_if_whole(parser, batch) == PARSE_FAULT) return PARSE_FAULT;
    }
    if (parser->stage == STAGE_BETWEEN && parser->offset < parser->limit && !batch_is_full(batch)) {
        const size_t owned =
            min_size((size_t)(text->end - text->at), parser->limit - parser->offset);
        const size_t before = batch->count;
        advance(
            parser, text,
            parser->packer->cases(text, text->at + owned, parser->is_strict, batch, &parser->line));
        parser->cases += batch->count - before;
    }
    return TAKEN;
}

static ParseStatus step(Parser *parser, Text *text, Line *line, Batch *batch) {
    if (parser->stage == STAGE_SEEK && parser->offset >= parser->limit) return PARSE_RANGE_END;
    if (parser->stage == STAGE_SEEK && starts_with_digit(line)) parser->stage = STAGE_BETWEEN;
    if (parser->stage == STAGE_BETWEEN && starts_with_digit(line)) {
        if (parser->offset >= parser->limit) return PARSE_RANGE_END;
        if (batch_is_full(batch)) return PARSE_BATCH_FULL;
    }
    ParseStatus status = TAKEN;
    if (parser->stage == STAGE_MID_LINE || parser->stage == STAGE_SEEK) {
        parser->stage = STAGE_SEEK;
    } else {
        status = take_line(parser, line, batch);
    }
    advance(parser, text, line->next);
    return status;
}

ParseStatus parser_feed(Parser *parser, Text *text, Batch *batch) {
    ParseStatus status = TAKEN;
    while (status == TAKEN) {
        if (parser->packer && take_regular_text(parser, text, batch) != TAKEN) return PARSE_FAULT;
        Line line;
        switch (line_peek(text, &line)) {
        case LINE_FOUND: status = step(parser, text, &line, batch); break;
        case LINE_INCOMPLETE: return PARSE_HUNGRY;
        case LINE_NONE: return take_end(parser);
        case LINE_TOO_LONG:
            fault_set_at(&parser->fault, parser->line + 1, 1, LONG_LINE_CAUSE);
            return PARSE_FAULT;
        }
    }
    return status;
}

bool parser_add_rows(Parser *parser, const OpenCase *after, uint64_t size) {
    OpenCase *const open = &parser->open;
    if ((open->has_start && after->has_start) || (open->has_home && after->has_home)) return false;
    if (after->has_start) open->forest.start = after->forest.start;
    if (after->has_home) open->forest.home = after->forest.home;
    open->has_start |= after->has_start;
    open->has_home |= after->has_home;
    parser->line += after->lines;
    parser->offset += size;
    open->rows = after->rows;
    return true;
}
