#include "program/java.h"

#include "program/program.h"

static bool is_in_name(char byte) {
    return isalnum((uint8_t)byte) || byte == '_' || byte == '$' || byte == '.' || byte & 0x80;
}

static const char *end_of_quoted(const char *text) {
    const char *const quote = starts_with(text, "\"\"\"") ? "\"\"\"" : *text == '"' ? "\"" : "'";
    text += strlen(quote);
    while (*text && !starts_with(text, quote)) text += *text == '\\' && text[1] ? 2 : 1;
    return *text ? text + strlen(quote) : text;
}

/* The end of the Java comment, literal, dotted name or single character at `text`. */
static const char *end_of_token(const char *text) {
    if (starts_with(text, "//")) return text + strcspn(text, "\r\n");
    if (starts_with(text, "/*")) {
        const char *const end = strstr(text + 2, "*/");
        return end ? end + 2 : text + strlen(text);
    }
    if (*text == '"' || *text == '\'') return end_of_quoted(text);
    if (!is_in_name(*text)) return text + 1;
    while (is_in_name(*text)) text++;
    return text;
}

static bool starts_class(const char *word) {
    return equals(word, "class") || equals(word, "interface") || equals(word, "enum") ||
           equals(word, "record");
}

const char *java_scan(const char *path, const char *text, JavaMains *mains) {
    JavaMain class = {.name = "Main", .package = "", .path = path};
    const char *public_name = NULL;
    const char *before = "";
    const char *static_word = NULL; /* the latest */
    bool is_next_public = false;
    for (int32_t depth = 0; *text; text = end_of_token(text)) {
        depth += (*text == '{') - (*text == '}');
        if (!is_in_name(*text) || depth > 1) continue;
        const char *const word = arena_copy(LASTING, text, (size_t)(end_of_token(text) - text));
        if (depth == 0 && equals(before, "package")) class.package = word;
        if (depth == 0 && starts_class(before)) {
            class.name = word;
            class.is_public = is_next_public;
            if (is_next_public) public_name = word;
            is_next_public = false;
        }
        is_next_public |= depth == 0 && equals(word, "public");
        if (equals(word, "static")) static_word = text;
        if (equals(before, "void") && equals(word, "main")) {
            if (mains->count == 0 || array_last(mains)->name != class.name) {
                array_add(mains, LASTING, class);
            }
            array_last(mains)->has_static_main |=
                static_word && static_word + strcspn(static_word, ";{}") > text;
        }
        before = word;
    }
    return public_name ? public_name : class.name;
}

const char *java_class_name(const JavaMain *main_class) {
    return formatted("%s%s%s", main_class->package, *main_class->package ? "." : "",
                     main_class->name);
}

/* The higher, the better. Each reason outweighs all the later ones together. */
static uint32_t rank_of(const JavaMain *class, const char *entry) {
    const bool is_entry_class =
        entry && (equals(entry, class->name) || equals(entry, java_class_name(class)));
    const bool is_in_entry_file = entry && is_entry_named(class->path, entry);
    const bool leads_its_file = class->is_public || is_entry_named(class->path, class->name);
    return 32U * is_entry_class + 16U * is_in_entry_file + 8U * class->has_static_main +
           4U * leads_its_file + 2U * (strcasecmp(class->name, "main") == 0) + class->is_public;
}

const JavaMain *java_choose_main(const JavaMains *mains, const char *entry, const char **problem) {
    const JavaMain *best = NULL;
    const JavaMain *rival = NULL;
    for_each (class, *mains) {
        if (best && rank_of(class, entry) < rank_of(best, entry)) continue;
        rival = best && rank_of(class, entry) == rank_of(best, entry) ? best : NULL;
        best = class;
    }
    if (!best) *problem = "no class has a main method";
    if (rival) {
        *problem = formatted(
            "its entry is ambiguous: both %s and %s have a main method; name one with --entry",
            java_class_name(rival), java_class_name(best));
    }
    return rival ? NULL : best;
}
