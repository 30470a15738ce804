#include "report/stored/stream.h"

#include "files/open.h"
#include "input/reader.h"
#include "report/stored/decode.h"

#include <string.h>

/* The text comes through a Reader, so a pipe does as well as a file, and UTF-16 as UTF-8. */
typedef struct {
    ItemSink sink;
    Reader reader;
    Fault fault;           /* the first one, which ends the reading */
    uint64_t line, column; /* of the last character passed */
    size_t passed, lent;   /* of the current value: bytes passed, and more that Jansson holds */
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
        (void)reader_fill(&stream->reader, &stream->fault);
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

static bool refuse_memory(Stream *stream) {
    fault_set(&stream->fault, FAULT_MEMORY, OUT_OF_MEMORY);
    return false;
}

/* Jansson asks for more only once it has used all that it was lent before. */
static size_t lend(void *buffer, size_t size, void *context) {
    Stream *const stream = context;
    pass(stream, stream->lent);
    stream->lent = min_size(size, available(stream));
    memcpy(buffer, stream->reader.text.at, stream->lent);
    return stream->lent;
}

/* The value replaces what the arena held. */
static const json_t *read_value(Stream *stream, Arena *arena) {
    arena_free(arena);
    stream->passed = stream->lent = 0;
    Decoded decoded;
    decode_value(&decoded, lend, stream, arena);
    if (decoded.is_out_of_memory) (void)refuse_memory(stream);
    if (stream->fault.kind) return NULL;
    const size_t used = (size_t)decoded.problem.position;
    if (used > stream->passed) pass(stream, min_size(used - stream->passed, stream->lent));
    if (!decoded.value) (void)refuse(stream, stream->column, decoded.problem.text);
    return decoded.value;
}

/* After the opening bracket. */
static bool read_items(Stream *stream, const char *key) {
    if (skip_if(stream, ']')) return true;
    do {
        const json_t *const item = read_value(stream, &stream->value_arena);
        if (!item) return false;
        stream->sink.take(stream->sink.context, key, item);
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
    return json_object_set_new(object, key, is_array ? json_array() : json_deep_copy(value)) == 0 ||
           refuse_memory(stream);
}

static bool read_object(Stream *stream, json_t *object) {
    if (peek(stream) == '[') return true;
    if (!skip_if(stream, '{')) return refuse_next(stream, "'{' expected");
    if (!skip_if(stream, '}')) {
        do {
            if (!read_member(stream, object)) return false;
        } while (skip_if(stream, ','));
        if (!skip_if(stream, '}')) return refuse_next(stream, "',' or '}' expected");
    }
    return peek(stream) == EOF ? !stream->fault.kind : refuse_next(stream, "text after its end");
}

json_t *stream_object(const char *path, ItemSink sink, Error *error) {
    const Input input = input_from_path(path);
    Stream stream = {.sink = sink, .line = 1};
    json_t *const object = json_object();
    const bool is_read = (object || refuse_memory(&stream)) &&
                         reader_open(&stream.reader, &input, NULL, &stream.fault) &&
                         read_object(&stream, object);
    reader_free(&stream.reader);
    arena_free(&stream.key_arena);
    arena_free(&stream.value_arena);
    if (is_read) return object;
    json_decref(object);
    fault_describe(&stream.fault, path, error);
    error->out_of_memory = stream.fault.kind == FAULT_MEMORY;
    return NULL;
}
