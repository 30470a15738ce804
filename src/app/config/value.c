#include "config/value.h"

#include "config/spelling.h"
#include "files/path.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MOST_SHARDS = 1000000, MOST_SECONDS = 1000000, MOST_PERCENT = 100000 };

typedef const char *NameAt(size_t index);

static const char *solver_name_at(size_t index) {
    return solver_at(index) ? solver_at(index)->name : NULL;
}

static const char *family_name_at(size_t index) {
    return family_at(index) ? family_at(index)->name : NULL;
}

static const char *policy_name_at(size_t index) {
    static const char *const NAMES[] = {
        [ANSWERS_AUTO] = "auto", [ANSWERS_REQUIRE] = "require", [ANSWERS_IGNORE] = "ignore", NULL};
    return NAMES[index];
}

/* False and true alternate. */
static const char *switch_name_at(size_t index) {
    static const char *const NAMES[] = {"false", "true", "no", "yes", "off", "on", NULL};
    return NAMES[index];
}

static bool parse_choice(const char *text, NameAt *name_at, size_t *index, Error *error) {
    Spelling spelling = {.word = text};
    char all[256] = "";
    for (*index = 0; name_at(*index); ++*index) {
        const char *const name = name_at(*index);
        if (strcasecmp(text, name) == 0) return true;
        spelling_offer(&spelling, name, strlen(name));
        (void)snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", *all ? ", " : "", name);
    }
    return fail(error, "'%.80s' is not one of %s; did you mean '%s'?", text, all, spelling.nearest);
}

/* Steps past the digits, and tells whether they make a number in the range. */
static bool take_integer(const char **text, uint64_t least, uint64_t most, uint64_t *number) {
    const size_t length = strspn(*text, DIGITS);
    errno = 0;
    *number = strtoull(*text, NULL, 10);
    *text += length;
    return length > 0 && errno == 0 && *number >= least && *number <= most;
}

static bool parse_integer(const Setting *setting, const char *text, uint64_t *number,
                          Error *error) {
    const char *rest = text;
    return (take_integer(&rest, setting->least, setting->most, number) && !*rest) ||
           fail(error, "'%.80s' is not a whole number from %" PRIu64 " to %" PRIu64, text,
                setting->least, setting->most);
}

static bool parse_threads(const char *text, uint64_t *threads, Error *error) {
    const char *rest = text;
    *threads = 0;
    return strcasecmp(text, "auto") == 0 ||
           (take_integer(&rest, 1, MAX_THREADS, threads) && !*rest) ||
           fail(error, "'%.80s' is neither auto nor a whole number from 1 to %d", text,
                MAX_THREADS);
}

static bool parse_shard(const char *text, Shard *shard, Error *error) {
    const char *rest = text;
    return (take_integer(&rest, 1, MOST_SHARDS, &shard->index) && *rest++ == '/' &&
            take_integer(&rest, shard->index, MOST_SHARDS, &shard->count) && !*rest) ||
           fail(error, "'%.80s' is not K/N with 1 <= K <= N <= %d", text, MOST_SHARDS);
}

/* Plain decimals only: strtod alone would also take "nan", "0x1p3" and leading blanks. */
static bool is_decimal(const char *text, const char *unit, double *number) {
    char *rest = NULL;
    *number = strtod(text, &rest);
    return rest > text && rest == text + strspn(text, DIGITS ".") &&
           (!*rest || strcmp(rest, unit) == 0);
}

static bool parse_seconds(const char *text, double *seconds, Error *error) {
    return (is_decimal(text, "s", seconds) && *seconds > 0 && *seconds <= MOST_SECONDS) ||
           fail(error, "'%.80s' is not a number of seconds above 0 and up to %d", text,
                MOST_SECONDS);
}

static bool parse_percent(const char *text, double *percent, Error *error) {
    return (is_decimal(text, "%", percent) && *percent <= MOST_PERCENT) ||
           fail(error, "'%.80s' is not a percentage from 0 to %d", text, MOST_PERCENT);
}

static bool set_text(const char *text, Destination to, Error *error) {
    *(const char **)to.field = text;
    return text || fail_memory(error);
}

static bool parse_extension(const char *text, Destination to, Error *error) {
    const char *const bare = text + (*text == '.');
    if (!*bare || strpbrk(bare, "/*")) {
        return fail(error, "'%.80s' is not an extension, like .ans", text);
    }
    return set_text(arena_format(to.arena, ".%s", bare), to, error);
}

static bool add_pattern(const char *text, Destination to, Error *error) {
    if (strncmp(text, "./", 2) == 0) text += 2;
    const size_t length = strlen(text);
    const char *const pattern =
        arena_copy(to.arena, text, length - (length > 0 && text[length - 1] == '/'));
    return strings_add(to.field, to.arena, pattern) || fail_memory(error);
}

static bool set_program(const char *text, Strings words, Destination to, Error *error) {
    const char **const arguments = arena_zeroed(to.arena, words.count + 1, sizeof *arguments);
    if (!arguments || !text) return fail_memory(error);
    memcpy(arguments, words.items, words.count * sizeof *arguments);
    *(Program *)to.field = (Program){text, arguments, to.directory};
    return true;
}

bool value_set_program(Strings words, Destination to, Error *error) {
    size_t size = 0;
    for (size_t i = 0; i < words.count; i++) size += strlen(words.items[i]) + 1;
    char *const text = arena_zeroed(to.arena, size, 1);
    char *next = text;
    for (size_t i = 0; text && i < words.count; i++) {
        next = stpcpy(stpcpy(next, i ? " " : ""), words.items[i]);
    }
    return set_program(text, words, to, error);
}

static bool parse_keyword(Type type, const char *text, void *field, Error *error) {
    static NameAt *const NAMES[] = {[TYPE_SWITCH] = switch_name_at,
                                    [TYPE_SOLVER] = solver_name_at,
                                    [TYPE_FAMILY] = family_name_at,
                                    [TYPE_ANSWERS] = policy_name_at};
    size_t index = 0;
    if (!parse_choice(text, NAMES[type], &index, error)) return false;
    if (type == TYPE_SWITCH) *(bool *)field = index % 2;
    if (type == TYPE_SOLVER) *(const Solver **)field = solver_at(index);
    if (type == TYPE_FAMILY) *(const Family **)field = family_at(index);
    if (type == TYPE_ANSWERS) *(AnswerPolicy *)field = (AnswerPolicy)index;
    return true;
}

bool value_parse(const Setting *setting, const char *text, Destination to, Error *error) {
    if (text[strspn(text, " \t")] == '\0') return fail(error, "the value is empty");
    switch (setting->type) {
    case TYPE_INTEGER: return parse_integer(setting, text, to.field, error);
    case TYPE_THREADS: return parse_threads(text, to.field, error);
    case TYPE_SECONDS: return parse_seconds(text, to.field, error);
    case TYPE_PERCENT: return parse_percent(text, to.field, error);
    case TYPE_SHARD: return parse_shard(text, to.field, error);
    case TYPE_TEXT: return set_text(text, to, error);
    case TYPE_PATH:
        return set_text(strcmp(text, "-") == 0 ? text : path_join(to.arena, to.directory, text), to,
                        error);
    case TYPE_EXTENSION: return parse_extension(text, to, error);
    case TYPE_TEXTS: return strings_add(to.field, to.arena, text) || fail_memory(error);
    case TYPE_PATTERNS: return add_pattern(text, to, error);
    case TYPE_PROGRAM:
        return set_program(text, (Strings){(const char *[]){"/bin/sh", "-c", text}, 3}, to, error);
    default: return parse_keyword(setting->type, text, to.field, error);
    }
}
