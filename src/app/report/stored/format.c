#include "files/open.h"
#include "input/reader.h"
#include "report/stored/fields.h"

#include <errno.h>
#include <string.h>

static bool has_format(const json_t *report, const char *path, const char *format, Error *error) {
    const char *const found = json_string_value(json_object_get(report, "format"));
    const json_int_t version = json_integer_value(json_object_get(report, "version"));
    if (!found || strcmp(found, format) != 0) {
        return fail(error, "%s: not a %s report", path, format);
    }
    return (version >= 1 && version <= REPORT_VERSION) ||
           fail(error,
                "%s: its format is version %" JSON_INTEGER_FORMAT ", but this dacey reads up to "
                "version %d",
                path, version, REPORT_VERSION);
}

/* Through a Reader, so that a report that PowerShell saved as UTF-16 opens too. */
static bool read_whole(Reader *reader, Fault *fault) {
    while (!reader->text.is_last) {
        if (!reader_fill(reader, fault)) return false;
    }
    return true;
}

static json_t *parse(const char *path, const Text *text, Error *error) {
    json_error_t problem;
    errno = 0;
    json_t *const value =
        json_loadb(text->at, (size_t)(text->end - text->at), JSON_REJECT_DUPLICATES, &problem);
    if (!value && (errno == ENOMEM || problem.line < 0)) {
        (void)fail_memory(error);
    } else if (!value) {
        error_set(error, "%s:%d:%d: not valid JSON: %s", path, problem.line, problem.column,
                  problem.text);
    }
    return value;
}

json_t *report_load(const char *path, const char *format, Error *error) {
    const Input input = input_from_path(path);
    Reader reader = {0};
    Fault fault;
    json_t *report = NULL;
    if (reader_open(&reader, &input, NULL, &fault) && read_whole(&reader, &fault)) {
        report = parse(path, &reader.text, error);
    } else {
        fault_describe(&fault, path, error);
    }
    reader_free(&reader);
    if (!report || has_format(report, path, format, error)) return report;
    json_decref(report);
    return NULL;
}
