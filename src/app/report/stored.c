/* Reads a stored report: first the stream of JSON, and then its members one by one. */
#include "report/stored.h"

#include "files/open.h"
#include "input/reader.h"

/* The text comes through a Reader, so a pipe does as well as a file, and UTF-16 as UTF-8. */
typedef struct {
    Fields *fields;
    ItemSink sink;
    Reader reader;
    Fault fault;           /* the first one, which ends the reading */
    uint64_t line, column; /* of the last character passed */
    size_t passed, lent;   /* of the current value: bytes passed, and more that Jansson holds */
    bool was_useful;       /* the sink has kept an item since the last read */
    Arena key_arena, value_arena;
} Stream;

static void pass(Stream *stream, size_t size) {
    Text *const text = &stream->reader.text;
    for (const char *const end = text->at + size; text->at < end; text->at++) {
        const bool continues_character = ((uint8_t)*text->at & 0xC0) == 0x80;
        stream->line += *text->at == '\n';
        stream->column = *text->at == '\n' ? 0 : stream->column + !continues_character;
    }
    stream->passed += size;
}

/* How many bytes are at hand; 0 only at the end of the text, or after a fault. */
static size_t available(Stream *stream) {
    const Text *const text = &stream->reader.text;
    while (!stream->fault.kind && text->at == text->end && !text->is_last) {
        (void)reader_fill_if_useful(&stream->reader, stream->was_useful, &stream->fault);
        stream->was_useful = false;
    }
    return stream->fault.kind ? 0 : (size_t)(text->end - text->at);
}

/* The next byte that is not white space, or EOF. */
static int peek(Stream *stream) {
    for (; available(stream) > 0; pass(stream, 1)) {
        const char byte = *stream->reader.text.at;
        if (byte != ' ' && byte != '\t' && byte != '\r' && byte != '\n') return (uint8_t)byte;
    }
    return EOF;
}

static bool skip_if(Stream *stream, char wanted) {
    if (peek(stream) != wanted) return false;
    pass(stream, 1);
    return true;
}

static bool refuse(Stream *stream, uint64_t column, const char *cause) {
    if (stream->fault.kind) return false;
    fault_set_at(&stream->fault, stream->line, (uint32_t)min_size(column, UINT32_MAX),
                 "not valid JSON: %s", cause);
    return false;
}

static bool refuse_next(Stream *stream, const char *cause) {
    return refuse(stream, stream->column + 1, available(stream) ? cause : "it ends too early");
}

/* Jansson asks for more only once it has used all that it was lent before. */
static size_t lend(void *buffer, size_t size, void *context) {
    Stream *const stream = context;
    pass(stream, stream->lent);
    stream->lent = min_size(size, available(stream));
    memcpy(buffer, stream->reader.text.at, stream->lent);
    return stream->lent;
}

/* Jansson's allocator takes no context. */
static Arena *current_arena;

static void *take_from_arena(size_t size) {
    return arena_zeroed(current_arena, size, 1);
}

static void leave_in_arena(void *memory) {
    (void)memory;
}

/* The value replaces what the arena held. Nothing may free it, or keep a reference to it. */
static const json_t *read_value(Stream *stream, Arena *arena) {
    enum { FLAGS = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES };
    arena_free(arena);
    stream->passed = stream->lent = 0;

    json_malloc_t usual_malloc = NULL;
    json_free_t usual_free = NULL;
    json_error_t problem = {0};
    json_get_alloc_funcs(&usual_malloc, &usual_free);
    json_set_alloc_funcs(take_from_arena, leave_in_arena);
    current_arena = arena;
    const json_t *const value = json_load_callback(lend, stream, FLAGS, &problem);
    current_arena = NULL;
    json_set_alloc_funcs(usual_malloc, usual_free);

    if (stream->fault.kind) return NULL;
    const size_t used = (size_t)problem.position; /* it is set on success too */
    if (used > stream->passed) pass(stream, min_size(used - stream->passed, stream->lent));
    if (!value) (void)refuse(stream, stream->column, problem.text);
    return value;
}

/* After the opening bracket. */
static bool read_items(Stream *stream, const char *key) {
    if (skip_if(stream, ']')) return true;
    do {
        const json_t *const item = read_value(stream, &stream->value_arena);
        if (!item) return false;
        if (stream->fields->wrong_key) continue;
        stream->was_useful |= stream->sink.take(stream->sink.context, key, item);
    } while (skip_if(stream, ','));
    return skip_if(stream, ']') || refuse_next(stream, "',' or ']' expected");
}

static bool read_member(Stream *stream, json_t *object) {
    if (peek(stream) != '"') return refuse_next(stream, "a key expected");
    const char *const key = json_string_value(read_value(stream, &stream->key_arena));
    if (!key) return false;
    if (json_object_get(object, key)) return refuse(stream, stream->column, "duplicate object key");
    if (!skip_if(stream, ':')) return refuse_next(stream, "':' expected");
    const bool is_array = skip_if(stream, '[');
    const json_t *const value = is_array ? NULL : read_value(stream, &stream->value_arena);
    if (is_array ? !read_items(stream, key) : !value) return false;
    json_t *const kept = is_array ? json_array() : json_deep_copy(value);
    set_member(object, key, kept);
    return true;
}

bool report_has_format(const json_t *report, const char *format) {
    const char *const found = json_string_value(json_object_get(report, "format"));
    return found && equals(found, format);
}

static bool is_wanted(const Fields *fields, const json_t *report, const char *format) {
    return report_has_format(report, format) ||
           (fields->other_format && report_has_format(report, fields->other_format));
}

/* It stops at a wrong format, since what follows is of no use and may be long. */
static bool read_report(Stream *stream, json_t *report, const char *format) {
    if (peek(stream) == '[') return true;
    if (!skip_if(stream, '{')) return refuse_next(stream, "'{' expected");
    if (!skip_if(stream, '}')) {
        do {
            if (!read_member(stream, report)) return false;
            if (json_object_get(report, "format") && !is_wanted(stream->fields, report, format)) {
                return true;
            }
        } while (skip_if(stream, ','));
        if (!skip_if(stream, '}')) return refuse_next(stream, "',' or '}' expected");
    }
    return peek(stream) == EOF || refuse_next(stream, "text after its end");
}

static void check_members(const Fields *fields) {
    if (!fields->wrong_key) return;
    give_up(EXIT_TROUBLE, "%s: not a valid report: \"%s\" is missing or wrong", fields->path,
            fields->wrong_key);
}

json_t *fields_open(Fields *fields, const char *format, ItemSink sink) {
    const Input input = input_from_path(fields->path);
    Stream stream = {.fields = fields, .sink = sink, .line = 1};
    json_t *const report = json_object();
    if (reader_open(&stream.reader, &input, NULL, &stream.fault)) {
        (void)read_report(&stream, report, format);
    }
    if (stream.fault.kind) {
        check_members(fields);
        give_up(EXIT_TROUBLE, "%s", fault_text(&stream.fault, fields->path));
    }
    reader_free(&stream.reader);
    arena_free(&stream.key_arena);
    arena_free(&stream.value_arena);
    if (!is_wanted(fields, report, format)) {
        const char *const found = json_string_value(json_object_get(report, "format"));
        fields->is_of_dacey = found && starts_with(found, "dacey-");
        json_decref(report);
        return NULL;
    }
    const double version = json_number_value(json_object_get(report, "version"));
    if (version >= 1 && version <= REPORT_VERSION) return report;
    give_up(EXIT_TROUBLE, "%s: its format is version %g, but this dacey reads up to version %d",
            fields->path, version, REPORT_VERSION);
}

void fields_close(const Fields *fields, const char *format, json_t *report) {
    if (!report) give_up(EXIT_TROUBLE, "%s: not a %s report", fields->path, format);
    json_decref(report);
    check_members(fields);
}

void fields_refuse(Fields *fields, const char *key) {
    if (!fields->wrong_key) fields->wrong_key = key;
}

uint64_t value_count(Fields *fields, const json_t *value, const char *key) {
    if (json_is_integer(value) && json_integer_value(value) >= 0) {
        return (uint64_t)json_integer_value(value);
    }
    /* A tool that reformats JSON may write 1000 as 1000.0 or 1e3. */
    const double number = json_is_real(value) ? json_real_value(value) : -1;
    if (number >= 0 && number < 0x1p63 && number == (double)(uint64_t)number) {
        return (uint64_t)number;
    }
    fields_refuse(fields, key);
    return 0;
}

uint64_t field_count(Fields *fields, const json_t *object, const char *key) {
    return value_count(fields, json_object_get(object, key), key);
}

uint64_t field_optional_count(Fields *fields, const json_t *object, const char *key) {
    return json_object_get(object, key) ? field_count(fields, object, key) : 0;
}

const char *field_text(Fields *fields, const json_t *object, const char *key) {
    const char *const text = json_string_value(json_object_get(object, key));
    if (!text) fields_refuse(fields, key);
    return text ? unescape(text) : "";
}

const char *field_optional_text(Fields *fields, const json_t *object, const char *key) {
    const json_t *const value = json_object_get(object, key);
    return !value || json_is_null(value) ? NULL : field_text(fields, object, key);
}

const json_t *field_array(Fields *fields, const json_t *object, const char *key) {
    const json_t *const array = json_object_get(object, key);
    if (!json_is_array(array)) fields_refuse(fields, key);
    return array;
}

bool field_switch(Fields *fields, const json_t *object, const char *key) {
    const json_t *const value = json_object_get(object, key);
    if (!json_is_boolean(value)) fields_refuse(fields, key);
    return json_is_true(value);
}
