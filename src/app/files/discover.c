#include "files/discover.h"

#include "base/hash.h"
#include "files/path.h"
#include "files/walk.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Inputs *inputs;
    const Query *query;
    Error *error;
    Strings tops; /* absolute; a directory ends in a slash */
    bool has_stdin;
} Discovery;

Filter filter_default(void) {
    static const char *include[] = {"*.in"};
    return (Filter){.include = {include, COUNT_OF(include)}, .answer_extension = ".ans"};
}

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static const char *absolute_directory(Arena *arena, const char *path) {
    return path_join(arena, path_absolute(arena, path), "");
}

static bool add_top(Discovery *discovery, const char *path) {
    Arena *const arena = &discovery->inputs->arena;
    struct stat status;
    const bool is_directory = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    const char *const top =
        is_directory ? absolute_directory(arena, path) : path_absolute(arena, path);
    if (!top) return fail_system(discovery->error, errno, "%s", path);
    return strings_add(&discovery->tops, arena, top) || fail_memory(discovery->error);
}

/* The user wrote the pattern, but not the directory that it starts from. */
static const char *without_wildcards(Arena *arena, const char *directory) {
    char *const quoted = arena_zeroed(arena, 2 * strlen(directory) + 1, 1);
    for (char *next = quoted; next && *directory; *next++ = *directory++) {
        if (strchr("*?[\\", *directory)) *next++ = '\\';
    }
    return quoted;
}

static bool expand(Discovery *discovery, const char *given) {
    Arena *const arena = &discovery->inputs->arena;
    const char *const base = discovery->query->base;
    if (strcmp(given, "-") == 0) return discovery->has_stdin = true;
    if (*given == '\0') return fail(discovery->error, "an input's path is empty");
    const char *const path = path_join(arena, base, given);
    const char *const pattern = path_join(arena, without_wildcards(arena, base), given);
    if (!path || !pattern) return fail_memory(discovery->error);
    if (!strpbrk(given, "*?[") || exists(path)) return add_top(discovery, path);
    glob_t matches = {0};
    const int status = glob(pattern, GLOB_NOSORT, NULL, &matches);
    bool is_added = status != GLOB_NOSPACE || fail_memory(discovery->error);
    if (is_added && status != 0) {
        is_added = add_top(discovery, path); /* to be reported as missing */
    }
    for (size_t i = 0; is_added && i < matches.gl_pathc; i++) {
        if (matches_any(&discovery->query->filter.exclude, matches.gl_pathv[i])) continue;
        is_added = add_top(discovery, matches.gl_pathv[i]);
    }
    globfree(&matches);
    return is_added;
}

/* The length of the deepest directory, with its slash, that both absolute paths are in. */
static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
        if (a[i] == '/') length = i + 1;
    }
    return length;
}

static const char *find_root(const Discovery *discovery) {
    Arena *const arena = &discovery->inputs->arena;
    const Strings *const tops = &discovery->tops;
    if (discovery->query->root) return absolute_directory(arena, discovery->query->root);
    if (tops->count == 0) return absolute_directory(arena, ".");
    size_t length = SIZE_MAX;
    for (size_t i = 0; i < tops->count; i++) {
        length = min_size(length, shared_length(tops->items[0], tops->items[i]));
    }
    return arena_copy(arena, tops->items[0], length);
}

/* Messages show relative paths to a user who gave relative ones. */
static const char *prefix_for(const Discovery *discovery, const char *root) {
    Arena *const arena = &discovery->inputs->arena;
    const Query *const query = discovery->query;
    if (*query->base == '/' || (query->paths.count > 0 && *query->paths.items[0] == '/')) {
        return root;
    }
    const char *const here = absolute_directory(arena, ".");
    if (!here) return NULL;
    const size_t shared = shared_length(here, root);
    const char *prefix = root + shared;
    for (const char *rest = here + shared; prefix && (rest = strchr(rest, '/')); rest++) {
        prefix = arena_format(arena, "../%s", prefix);
    }
    return prefix;
}

/* Sets `*found` if there is one. Fails only when memory runs out. */
static bool look_for_sibling(Arena *arena, const char *path, const char *extension,
                             const char **found) {
    char *const sibling = path_with_extension(arena, path, extension);
    if (!sibling) return false;
    int (*const respellings[])(int) = {toupper, tolower};
    for (size_t tries = 0; !exists(sibling); tries++) {
        if (tries == COUNT_OF(respellings)) return true;
        for (char *at = sibling + (path_extension(path) - path); *at; at++) {
            *at = (char)respellings[tries]((uint8_t)*at);
        }
    }
    *found = sibling;
    return true;
}

static bool add_file(const Discovery *discovery, const char *path) {
    Inputs *const inputs = discovery->inputs;
    Input input =
        strcmp(path, "-") == 0 ? input_from_entry(AT_FDCWD, path, path) : input_from_path(path);
    const char *const extension = discovery->query->filter.answer_extension;
    return look_for_sibling(&inputs->arena, path, extension, &input.answers) &&
           (input.answers || look_for_sibling(&inputs->arena, path, ".out", &input.out_file)) &&
           walk_add(inputs, input);
}

static bool add_tops(const Discovery *discovery, const char *root) {
    Inputs *const inputs = discovery->inputs;
    const size_t length = strlen(root);
    for (size_t i = 0; i < discovery->tops.count; i++) {
        const char *const top = discovery->tops.items[i];
        if (strncmp(top, root, length) != 0) {
            return fail(discovery->error, "the input %s is outside the root %s", top, root);
        }
        const char *const path = arena_format(&inputs->arena, "%s%s", inputs->prefix, top + length);
        const bool is_directory = *path_base(top) == '\0';
        if (!path || !(is_directory ? walk_tree(inputs, discovery->query, path)
                                    : add_file(discovery, path))) {
            return fail_memory(discovery->error);
        }
    }
    return !discovery->has_stdin || walk_add(inputs, input_from_path("-")) ||
           fail_memory(discovery->error);
}

/* Of a FIFO that is both named and met in a directory, the named one comes first and is kept. */
static int by_name(const void *left, const void *right) {
    const Input *const a = left;
    const Input *const b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (int)a->kind - (int)b->kind;
}

static void sort_and_hash(Inputs *inputs) {
    const size_t found = inputs->memory.size / sizeof(Input);
    Input *const items = inputs->items = inputs->memory.data;
    if (found > 0) qsort(items, found, sizeof *items, by_name);
    inputs->hash = HASH_START;
    for (size_t i = 0; i < found; i++) {
        if (inputs->count > 0 && strcmp(items[i].name, items[inputs->count - 1].name) == 0) {
            continue;
        }
        inputs->hash = hash_text(inputs->hash, items[i].name);
        items[inputs->count++] = items[i];
    }
}

bool discover(Inputs *inputs, const Query *query, Error *error) {
    *inputs = (Inputs){0};
    Discovery discovery = {.inputs = inputs, .query = query, .error = error};
    for (size_t i = 0; i < query->paths.count; i++) {
        if (!expand(&discovery, query->paths.items[i])) return false;
    }
    const char *const root = find_root(&discovery);
    inputs->prefix = root ? prefix_for(&discovery, root) : NULL;
    if (!inputs->prefix) return fail_system(error, errno, "cannot find the root directory");
    if (!add_tops(&discovery, root)) return false;
    sort_and_hash(inputs);
    return true;
}

void inputs_keep_shard(Inputs *inputs, uint64_t index, uint64_t count) {
    size_t kept = 0;
    for (size_t i = index - 1; i < inputs->count; i += count) {
        inputs->items[kept++] = inputs->items[i];
    }
    inputs->count = kept;
}

void inputs_free(Inputs *inputs) {
    buffer_free(&inputs->memory);
    arena_free(&inputs->warnings.arena);
    arena_free(&inputs->arena);
}
