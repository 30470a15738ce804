/* Reads a YAML file into a tree of nodes. libyaml's own loader would accept cycles of aliases and
 * any depth, so the tree is built from its events. */
#include "settings/setting.h"

#include "input/reader.h"

#include <yaml.h>

#define NO_BREAK_SPACE "\xC2\xA0"
#define QUOTE_PATTERNS "put a pattern that starts with * in quotes"

enum { MAX_CONFIG_BYTES = 1 << 20, MAX_CONFIG_DEPTH = 32 };

typedef struct {
    TextBuilder text; /* UTF-8, with LF after every line */
    const char *path;
    yaml_parser_t parser;
    yaml_event_t event;
} Loader;

static _Noreturn void refuse_at(const Loader *loader, yaml_mark_t mark, const char *cause) {
    give_up_placed(EXIT_USAGE, formatted("%s:%zu:%zu: %s", loader->path, mark.line + 1,
                                         mark.column + 1, cause));
}

/* Leaves a code fence's line empty, so that the lines keep their numbers. */
static void read_lines(Loader *loader, const Input *input) {
    Reader reader = {0};
    Fault fault = {0};
    Line line;
    uint64_t number = 0;
    const bool is_open = reader_open(&reader, input, NULL, &fault);
    while (is_open && reader.position <= MAX_CONFIG_BYTES &&
           reader_next_line(&reader, &number, &line, &fault)) {
        const bool is_void =
            line.first == line.end || (line_is_fence(&line) && line.first == line.begin);
        if (!is_void) text_append(&loader->text, line.begin, (size_t)(line.end - line.begin));
        text_append(&loader->text, "\n", 1);
    }
    if (reader.position > MAX_CONFIG_BYTES) {
        fault_set_at(&fault, 1, 1, "the config is larger than the limit of 1 MiB");
    }
    reader_free(&reader);
    need_memory(fault.kind != FAULT_MEMORY);
    if (fault.kind) give_up_placed(EXIT_USAGE, fault_text(&fault, input->path));
}

static yaml_mark_t mark_at(const Loader *loader, size_t offset) {
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < min_size(offset, loader->text.count); i++) {
        const uint8_t byte = (uint8_t)loader->text.items[i];
        const bool starts_character = (byte & 0xC0) != 0x80;
        mark.line += byte == '\n';
        mark.column = byte == '\n' ? 0 : mark.column + starts_character;
    }
    return mark;
}

/* The eye cannot tell these from spaces, and libyaml does not name them. */
static const char *false_blank_on(const Loader *loader, size_t line) {
    const char *text = text_of(&loader->text);
    for (; line > 0 && *text; text++) line -= *text == '\n';
    if (memmem(text, strcspn(text, "#\n"), NO_BREAK_SPACE, 2)) {
        return "; the line has a no-break space";
    }
    return text[strspn(text, " ")] == '\t' ? "; the line is indented with a tab" : "";
}

/* libyaml gives the place where it stumbled, and the start of what it was reading. It misses a
 * colon or a closing quote only on a later line, so for those the start is the place of the
 * mistake. */
static _Noreturn void refuse_syntax(const Loader *loader) {
    const yaml_parser_t *const parser = &loader->parser;
    need_memory(parser->error != YAML_MEMORY_ERROR && parser->problem);
    const char *const context = parser->context ? parser->context : "";
    const yaml_mark_t start = parser->context_mark;
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR) mark = mark_at(loader, parser->problem_offset);
    if (strstr(context, "scanning a simple key") || strstr(context, "scanning a quoted")) {
        mark = start;
    }
    TextBuilder cause = {0};
    text_add(&cause, "not valid YAML: %s%s%s", parser->problem, *context ? " " : "", context);
    if (parser->error == YAML_PARSER_ERROR && *context) {
        text_add(&cause, " that starts at %zu:%zu", start.line + 1, start.column + 1);
    }
    if (strstr(context, "alias")) text_add(&cause, "; " QUOTE_PATTERNS);
    text_add(&cause, "%s", false_blank_on(loader, mark.line));
    refuse_at(loader, mark, text_keep(&cause, LASTING));
}

static yaml_event_type_t next_event(Loader *loader) {
    yaml_event_delete(&loader->event);
    if (!yaml_parser_parse(&loader->parser, &loader->event)) refuse_syntax(loader);
    return loader->event.type;
}

static void fill_scalar(const Loader *loader, YamlNode *node) {
    const yaml_event_t *const event = &loader->event;
    const char *const text = (const char *)event->data.scalar.value;
    const bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (strlen(text) != event->data.scalar.length) {
        refuse_at(loader, event->start_mark, "a value holds a NUL character");
    }
    if (is_plain && strstr(text, NO_BREAK_SPACE)) {
        refuse_at(loader, event->start_mark,
                  "this text has a no-break space (U+00A0); use a plain space, or quotes");
    }
    const bool is_null = is_plain && (equals(text, "~") || strcasecmp(text, "null") == 0);
    node->text = arena_copy(LASTING, text, is_null ? 0 : strlen(text));
}

/* Starts at the node's first event, and stops at its last. */
static YamlNode *load_node(Loader *loader, uint32_t depth) {
    const yaml_mark_t start = loader->event.start_mark;
    if (loader->event.type == YAML_ALIAS_EVENT) {
        refuse_at(loader, start,
                  "aliases are not supported; write the value out, and " QUOTE_PATTERNS);
    }
    YamlNode *const node = lasting_copy(
        (YamlNode){NODE_SCALAR, (uint32_t)start.line + 1, (uint32_t)start.column + 1, ""});
    if (loader->event.type == YAML_SCALAR_EVENT) {
        fill_scalar(loader, node);
        return node;
    }
    if (depth > MAX_CONFIG_DEPTH) refuse_at(loader, start, "nested deeper than the limit of 32");
    node->kind = loader->event.type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    for (const YamlNode **link = &node->first;;) {
        const yaml_event_type_t type = next_event(loader);
        if (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT) return node;
        YamlNode *const child = load_node(loader, depth + 1);
        *link = child;
        link = &child->next;
    }
}

/* Reads to the end, or a second document would go unnoticed. Empty documents are harmless. */
const YamlNode *document_load(const Input *input) {
    Loader loader = {.path = input->path};
    read_lines(&loader, input);
    need_memory(yaml_parser_initialize(&loader.parser));
    yaml_parser_set_input_string(&loader.parser, (const uint8_t *)text_of(&loader.text),
                                 loader.text.count);
    const YamlNode *root = NULL;
    while (next_event(&loader) != YAML_STREAM_END_EVENT) {
        if (loader.event.type != YAML_DOCUMENT_START_EVENT) continue;
        const yaml_mark_t start = loader.event.start_mark;
        (void)next_event(&loader);
        const YamlNode *const node = load_node(&loader, 1);
        if (node->kind == NODE_SCALAR && !*node->text) continue;
        if (root) refuse_at(&loader, start, "a second YAML document; a config has one");
        root = node;
    }
    yaml_parser_delete(&loader.parser);
    array_free(&loader.text);
    return root;
}
