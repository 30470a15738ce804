/* Chooses the root, which is the directory that the names of the inputs start from. */
#include "files/find/search.h"

/* The length of the deepest directory, with its slash, that both absolute paths are in. */
static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
        if (a[i] == '/') length = i + 1;
    }
    return length;
}

static bool is_at_or_under(const char *path, const char *directory, size_t length) {
    return strncmp(path, directory, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

/* Only the shortest path can itself be the root, so it is the only one that has to be examined. */
static const char *common_directory(const Strings *paths) {
    const char *shortest = paths->items[0];
    size_t length = SIZE_MAX;
    for_each (path, *paths) {
        length = min_size(length, shared_length(paths->items[0], *path));
        if (strlen(*path) < strlen(shortest)) shortest = *path;
    }
    size_t under = 0;
    while (under < paths->count &&
           is_at_or_under(paths->items[under], shortest, strlen(shortest))) {
        under++;
    }
    if (under == paths->count && path_is_directory(shortest)) {
        return path_join(LASTING, shortest, "");
    }
    return arena_copy(LASTING, paths->items[0], length);
}

/* With its slash. NULL, with errno set, if that cannot be found. */
static const char *absolute_directory(const char *path) {
    const char *const absolute = path_absolute(LASTING, path);
    return absolute ? path_join(LASTING, absolute, "") : NULL;
}

/* The way from the current directory to the root, or NULL. */
static const char *relative_directory(const char *root) {
    const char *const here = absolute_directory(".");
    if (!here) return NULL;
    const size_t shared = shared_length(here, root);
    const char *way = root + shared;
    for (const char *rest = here + shared; (rest = strchr(rest, '/')); rest++) {
        way = arena_format(LASTING, "../%s", way);
    }
    return way;
}

/* `directory`, spelt as a way through `place` if links put it there; else NULL. */
static const char *spell_through(const char *place, const char *directory) {
    char real[2][PATH_MAX + 1];
    if (!realpath(place, real[0]) || !realpath(directory, real[1])) return NULL;
    const size_t length = strlen(real[0]);
    if (!is_at_or_under(real[1], real[0], length)) return NULL;
    return absolute_directory(formatted("%s%s", place, real[1] + length));
}

/* If `directory` lies in one of the config's inputs, or holds one, this is how the whole run spells
 * it; otherwise NULL. */
static const char *place_among(const Strings *inputs, const char *root, const char *directory) {
    const char *spelt = starts_with(directory, root) ? directory : spell_through(root, directory);
    for (size_t i = 0; spelt && i < inputs->count; i++) {
        const char *const input = inputs->items[i];
        if (starts_with(input, spelt) || is_at_or_under(spelt, input, strlen(input))) return spelt;
    }
    for_each (input, *inputs) { /* an input may itself be a link */
        spelt = spell_through(*input, directory);
        if (spelt) return spelt;
    }
    return NULL;
}

/* For paths that are a part of the config's inputs, the root is that of the whole run. The paths
 * are then spelt from that root. */
static const char *root_of_paths(Searcher *searcher, Strings *paths) {
    const char *const directory = common_directory(paths);
    if (!searcher->query->whole) return directory;
    Query whole = *searcher->query->whole;
    if (whole.list && !path_is_file(whole.list)) whole.list = NULL; /* it may be a pipe */
    Searcher silent = {.query = &whole, .pairing = searcher->pairing};
    const Strings inputs = collect_given_paths(&silent).paths;
    const char *const root = inputs.count > 0 ? common_directory(&inputs) : directory;
    const char *const spelt = place_among(&inputs, root, directory);
    searcher_finish(&silent);
    for (size_t i = 0; spelt && spelt != directory && i < paths->count; i++) {
        const char *const rest = paths->items[i] + strlen(directory) - 1;
        paths->items[i] =
            arena_format(&searcher->scratch, "%.*s%s", (int)strlen(spelt) - 1, spelt, rest);
    }
    return spelt ? root : directory;
}

void choose_root(Searcher *searcher, GivenPaths *given, Inputs *inputs) {
    const Query *const query = searcher->query;
    const char *const root = query->root || given->paths.count == 0
                                 ? absolute_directory(query->root ? query->root : ".")
                                 : root_of_paths(searcher, &given->paths);
    /* Messages show relative paths to a user who gave relative ones. */
    const bool is_relative = root && !given->is_absolute && *query->base != '/';
    inputs->pairing.root = root;
    inputs->prefix = inputs->pairing.prefix = is_relative ? relative_directory(root) : root;
    if (!inputs->prefix) give_up_at_file(EXIT_USAGE, "cannot find the root directory", errno);
    const bool is_root =
        given->paths.count == 1 && equals(path_join(LASTING, given->paths.items[0], ""), root);
    inputs->is_partial =
        query->whole && (query->whole->paths.count > 0 || query->whole->list) && !is_root;
}
