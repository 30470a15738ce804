#include "files/find/pattern.h"

#include "files/path.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

bool ends_with(const char *text, size_t length, const char *ending) {
    const size_t size = strlen(ending);
    return length >= size && strncasecmp(text + length - size, ending, size) == 0;
}

static bool first_names_match(const char *pattern, const char *path) {
    char wanted[PATH_MAX];
    char name[NAME_MAX + 1];
    (void)snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(pattern, "/"), pattern);
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "/"), path);
    return fnmatch(wanted, name, FNM_CASEFOLD) == 0;
}

static const char *after_first_name(const char *path) {
    const char *const slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static bool matches_whole(const char *pattern, const char *path);

static bool matches_some_tail(const char *pattern, const char *path) {
    while (strncmp(pattern, "**/", 3) == 0) pattern += 3;
    for (; path; path = after_first_name(path)) {
        if (matches_whole(pattern, path)) return true;
    }
    return false;
}

/* A name like `**.in` is taken to mean any directories and then `*.in`. */
static bool matches_whole(const char *pattern, const char *path) {
    for (; pattern && path; pattern = after_first_name(pattern), path = after_first_name(path)) {
        if (strncmp(pattern, "**", 2) == 0) {
            return matches_some_tail(pattern + (pattern[2] != '/'), path);
        }
        if (!first_names_match(pattern, path)) return false;
    }
    return !pattern && !path;
}

static bool matches(const char *pattern, const char *path) {
    const bool is_ending = *pattern == '*' && !strpbrk(pattern + 1, "*?[\\/");
    if (is_ending) return ends_with(path, strlen(path), pattern + 1); /* far faster than fnmatch */
    if (strchr(pattern, '/')) return matches_some_tail(pattern, path);
    return fnmatch(pattern, path_base(path), FNM_CASEFOLD) == 0;
}

bool matches_any(const Strings *patterns, const char *path) {
    for (size_t i = 0; i < patterns->count; i++) {
        if (matches(patterns->items[i], path)) return true;
    }
    return false;
}
