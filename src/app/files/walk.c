#include "files/walk.h"

#include "files/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* A file that may belong to the input with the same stem. Pairing them from the listing costs no
 * system call, and finds an extension in any letter case. */
typedef struct {
    const char *path;
    size_t stem_length;
    bool is_exact; /* its extension is spelt as asked */
} Companion;

typedef struct {
    Inputs *inputs;
    const Query *query;
    Buffer pending; /* paths of directories */
    Buffer answers, outs;
} Walk;

bool walk_add(Inputs *inputs, Input input) {
    const size_t length = strlen(inputs->prefix);
    if (input.descriptor < 0) input.name = strlen(input.path) > length ? input.path + length : ".";
    return buffer_append(&inputs->memory, &input, sizeof input);
}

/* A pattern stands for the last names of a path, as many as it has itself. */
static bool matches(const char *pattern, const char *path) {
    for (const char *tail = path; tail; tail = strchr(tail, '/')) {
        tail += *tail == '/';
        if (fnmatch(pattern, tail, FNM_CASEFOLD | FNM_PATHNAME) == 0) return true;
    }
    return fnmatch(pattern, path, FNM_CASEFOLD | FNM_PATHNAME) == 0;
}

bool matches_any(const Strings *patterns, const char *path) {
    for (size_t i = 0; i < patterns->count; i++) {
        const char *const pattern = patterns->items[i];
        if (strchr(pattern, '/') ? matches(pattern, path)
                                 : fnmatch(pattern, path_base(path), FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path);
    return length >= strlen(extension) &&
           strcasecmp(path + length - strlen(extension), extension) == 0;
}

static bool add_companion(Buffer *list, const char *path, const char *extension) {
    const size_t stem_length = strlen(path) - strlen(extension);
    const Companion companion = {path, stem_length, strcmp(path + stem_length, extension) == 0};
    return buffer_append(list, &companion, sizeof companion);
}

static int by_stem(const void *left, const void *right) {
    const Companion *const a = left;
    const Companion *const b = right;
    const int order = memcmp(a->path, b->path, min_size(a->stem_length, b->stem_length));
    return order ? order : (a->stem_length > b->stem_length) - (a->stem_length < b->stem_length);
}

static int by_stem_and_spelling(const void *left, const void *right) {
    const Companion *const a = left;
    const Companion *const b = right;
    const int order = by_stem(a, b);
    if (order) return order;
    return a->is_exact != b->is_exact ? b->is_exact - a->is_exact : strcmp(a->path, b->path);
}

static const char *find_companion(const Buffer *list, const char *path) {
    if (list->size == 0) return NULL;
    const Companion key = {path, (size_t)(path_extension(path) - path), false};
    const Companion *found =
        bsearch(&key, list->data, list->size / sizeof key, sizeof key, by_stem);
    while (found && found != list->data && by_stem(found - 1, &key) == 0) found--;
    return found ? found->path : NULL;
}

static void sort_companions(Buffer *list) {
    if (list->size == 0) return;
    qsort(list->data, list->size / sizeof(Companion), sizeof(Companion), by_stem_and_spelling);
}

static void pair_inputs(Walk *walk, size_t first) {
    sort_companions(&walk->answers);
    sort_companions(&walk->outs);
    Input *const items = walk->inputs->memory.data;
    for (size_t i = first; i < walk->inputs->memory.size / sizeof *items; i++) {
        items[i].answers = find_companion(&walk->answers, items[i].path);
        if (!items[i].answers) items[i].out_file = find_companion(&walk->outs, items[i].path);
    }
    walk->answers.size = walk->outs.size = 0;
}

static bool is_directory(DIR *listing, const struct dirent *entry, int flags) {
    struct stat status;
    return fstatat(dirfd(listing), entry->d_name, &status, flags) == 0 && S_ISDIR(status.st_mode);
}

static bool take_entry(Walk *walk, DIR *listing, const struct dirent *entry, const char *path) {
    const Filter *const filter = &walk->query->filter;
    Inputs *const inputs = walk->inputs;
    const bool is_unknown = entry->d_type == DT_UNKNOWN;
    if (has_extension(path, filter->answer_extension) && entry->d_type != DT_DIR) {
        return add_companion(&walk->answers, path, filter->answer_extension);
    }
    if (has_extension(path, ".out") && !add_companion(&walk->outs, path, ".out")) return false;
    if (matches_any(&filter->exclude, path)) return true;
    if (entry->d_type == DT_DIR ||
        (is_unknown && is_directory(listing, entry, AT_SYMLINK_NOFOLLOW))) {
        return buffer_append(&walk->pending, &path, sizeof path);
    }
    if ((entry->d_type == DT_LNK || is_unknown) && is_directory(listing, entry, 0)) {
        return strings_add(&inputs->skipped_links, &inputs->arena, path);
    }
    return !matches_any(&filter->include, path) ||
           walk_add(inputs, input_from_entry(dirfd(listing), entry->d_name, path));
}

static bool add_unreadable(Walk *walk, const char *directory, int number) {
    const Input input = {INPUT_BROKEN, .descriptor = -1, .error_number = number,
                         .is_directory = true, .path = directory};
    return number != ENOMEM && walk_add(walk->inputs, input);
}

static bool take_entries(Walk *walk, DIR *listing, const char *directory) {
    while (!is_cancelled(walk->query->cancel)) {
        errno = 0;
        const struct dirent *const entry = readdir(listing);
        if (!entry) return errno == 0 || add_unreadable(walk, directory, errno);
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        const char *const path = path_join(&walk->inputs->arena, directory, entry->d_name);
        if (!path || !take_entry(walk, listing, entry, path)) return false;
    }
    return true;
}

static bool list_directory(Walk *walk, const char *directory) {
    DIR *const listing = opendir(*directory ? directory : ".");
    if (!listing) return add_unreadable(walk, directory, errno);
    const size_t first = walk->inputs->memory.size / sizeof(Input);
    const bool has_memory = take_entries(walk, listing, directory);
    (void)closedir(listing);
    pair_inputs(walk, first);
    return has_memory;
}

bool walk_tree(Inputs *inputs, const Query *query, const char *directory) {
    Walk walk = {.inputs = inputs, .query = query};
    bool has_memory = list_directory(&walk, directory);
    while (has_memory && walk.pending.size > 0 && !is_cancelled(query->cancel)) {
        walk.pending.size -= sizeof directory;
        memcpy(&directory, (char *)walk.pending.data + walk.pending.size, sizeof directory);
        has_memory = list_directory(&walk, directory);
    }
    buffer_free(&walk.pending);
    buffer_free(&walk.answers);
    buffer_free(&walk.outs);
    return has_memory;
}
