#include "files/find/list.h"

#include "base/unicode.h"
#include "files/open.h"
#include "input/reader.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Reader reader;
    Arena *arena;
    Strings *paths;
    uint64_t line;
    size_t count_at_fill; /* of the paths */
    Fault fault;
} ListReader;

static bool fill(ListReader *list) {
    const bool was_useful = list->paths->count > list->count_at_fill;
    list->count_at_fill = list->paths->count;
    return reader_fill_if_useful(&list->reader, was_useful, &list->fault);
}

static bool add_path(ListReader *list, const char *begin, const char *end) {
    if (end - begin >= PATH_MAX) {
        fault_set_at(&list->fault, list->line, 1, "this path is longer than the limit of %d bytes",
                     PATH_MAX - 1);
        return false;
    }
    return begin == end ||
           strings_add(list->paths, list->arena,
                       arena_copy(list->arena, begin, (size_t)(end - begin))) ||
           fail_for_memory(&list->fault);
}

static bool read_ended_by_nul(ListReader *list) {
    Text *const text = &list->reader.text;
    list->reader.encoding = ENCODING_UTF8;
    while (!text->is_last || text->at != text->end) {
        const char *const nul = memchr(text->at, '\0', (size_t)(text->end - text->at));
        if (!nul && !text->is_last && text->end - text->at < PATH_MAX) {
            if (!fill(list)) return false;
            continue;
        }
        list->line++;
        if (!add_path(list, text->at, nul ? nul : text->end)) return false;
        text->at = nul ? nul + 1 : text->end;
    }
    return true;
}

static const char *before_final_blanks(const Line *line) {
    const char *end = line->first;
    for (const char *at = line->first; at < line->end; at = skip_blanks(end, line->end)) {
        end = at + utf8_decode(at, line->end).size;
    }
    return end;
}

/* Blanks around a path are dropped, unless there is a file whose name has them. */
static bool add_line(ListReader *list, const Line *line) {
    const char *const nul = memchr(line->begin, '\0', (size_t)(line->end - line->begin));
    if (nul) {
        fault_set_at(&list->fault, list->line, line_column(line, nul),
                     "a NUL byte; if the paths are ended by NUL, add --null");
        return false;
    }
    if (line->first == line->end || line_is_fence(line)) return true;
    if (!add_path(list, line->begin, line->end)) return false;
    const char *const end = before_final_blanks(line);
    struct stat status;
    if ((line->first == line->begin && end == line->end) ||
        lstat(list->paths->items[list->paths->count - 1], &status) == 0) {
        return true;
    }
    const char *const trimmed = arena_copy(list->arena, line->first, (size_t)(end - line->first));
    list->paths->items[list->paths->count - 1] = trimmed;
    return trimmed || fail_for_memory(&list->fault);
}

static bool read_lines(ListReader *list) {
    for (;;) {
        Line line;
        const LineStatus status = line_peek(&list->reader.text, &line);
        if (status == LINE_NONE) return true;
        if (status == LINE_INCOMPLETE) {
            if (!fill(list)) return false;
            continue;
        }
        list->line++;
        if (status == LINE_TOO_LONG) {
            fault_set_at(&list->fault, list->line, 1,
                         LONG_LINE_CAUSE "; if the paths are ended by NUL, add --null");
            return false;
        }
        list->reader.text.at = line.next;
        (void)line_drop_ctrl_z(&line);
        if (!add_line(list, &line)) return false;
    }
}

bool list_read(const char *list, bool is_null_separated, const Cancel *cancel, Arena *arena,
               Strings *paths, Error *error) {
    const Input input = input_from_path(list);
    ListReader reader = {.arena = arena, .paths = paths};
    const bool is_read = reader_open(&reader.reader, &input, cancel, &reader.fault) &&
                         (is_null_separated ? read_ended_by_nul : read_lines)(&reader);
    reader_free(&reader.reader);
    if (is_read || reader.fault.kind == FAULT_CANCELLED) return true;
    fault_describe(&reader.fault, input.path, error);
    error->out_of_memory = reader.fault.kind == FAULT_MEMORY;
    return false;
}
