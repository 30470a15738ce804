/* Finds the inputs: it collects the paths that the user gave, works out the root that names start
 * from, has the directories searched, and gathers what was found into one sorted list. */
#include "files/discover.h"

#include "base/hash.h"
#include "files/find/search.h"

enum { MOST_WARNINGS = 100 }; /* beyond those about the user's own paths */

Filter filter_default(void) {
    static const char *include[] = {DEFAULT_INCLUDE};
    return (Filter){.include = {include, COUNT_OF(include)}, .answer_extension = ".ans"};
}

static size_t directory_length(const char *path) {
    return (size_t)(path_base(path) - path);
}

static int by_directory_and_name(const void *left, const void *right) {
    const char *const a = *(const char *const *)left;
    const char *const b = *(const char *const *)right;
    const size_t lengths[] = {directory_length(a), directory_length(b)};
    if (lengths[0] == lengths[1]) return strcmp(a, b);
    const int order = memcmp(a, b, min_size(lengths[0], lengths[1]));
    return order ? order : order_of(lengths[0], lengths[1]);
}

/* Gives `top` a child for each directory that has given paths in it, so that one listing serves
 * them all: a/1.in and a/2.in become the child a/ with the names 1.in and 2.in. If the root itself
 * is given, it becomes a child to be searched whole. */
static void group_by_directory(Searcher *searcher, Strings given, Directory *top) {
    const char *const root = searcher->pairing->root;
    const size_t root_length = strlen(root);
    const char *previous = NULL;
    array_sort(given, by_directory_and_name);
    for (size_t i = 0; i < given.count; i++) {
        const char *const path = given.items[i];
        const size_t length = directory_length(path);
        if (strncmp(path, root, root_length - 1) == 0 &&
            strlen(path) == max_size(root_length - 1, 1)) {
            add_directory(searcher, top, searcher->pairing->prefix)->is_named = true;
            previous = NULL;
            continue;
        }
        if (strncmp(path, root, root_length) != 0) {
            give_up(EXIT_USAGE, "the input %s is outside the root %s", path, root);
        }
        if (!previous || length != directory_length(previous) ||
            memcmp(path, previous, length) != 0) {
            const char *const spelt =
                arena_format(&searcher->scratch, "%s%.*s", searcher->pairing->prefix,
                             (int)(length - root_length), path + root_length);
            add_directory(searcher, top, spelt)->names = &given.items[i];
        }
        previous = path;
        given.items[i] = path + length;
        top->last_child->name_count++;
    }
}

static size_t count_inputs(const Directory *directory) {
    size_t count = directory->input_count;
    for (const Directory *child = directory->children; child; child = child->next) {
        count += count_inputs(child);
    }
    return count;
}

static void copy_inputs(Inputs *inputs, const Directory *directory, size_t first, size_t end) {
    if (first == end) return;
    memcpy(inputs->items + inputs->count, directory_input(directory, first),
           (end - first) * sizeof(Input));
    inputs->count += end - first;
}

/* Copies the inputs in the tree's order. With `warns`, each directory that the user named and that
 * has none gets a warning. */
static void gather_inputs(Inputs *inputs, const Directory *directory, bool warns) {
    const size_t before = inputs->count;
    size_t done = 0;
    for (const Directory *child = directory->children; child; child = child->next) {
        copy_inputs(inputs, directory, done, child->inputs_before);
        done = child->inputs_before;
        gather_inputs(inputs, child, warns);
    }
    copy_inputs(inputs, directory, done, directory->input_count);
    if (directory->is_named && inputs->count == before && warns) {
        add_warning("no input found in %s", *directory->path ? directory->path : ".");
    }
}

/* Of a FIFO that is both named and met in a directory, the named one comes first and is kept. */
static int by_name(const void *left, const void *right) {
    const Input *const a = left;
    const Input *const b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (int)a->kind - (int)b->kind;
}

static bool is_in_order(const Inputs *inputs) {
    for (size_t i = 1; i < inputs->count; i++) {
        if (strcmp(inputs->items[i - 1].name, inputs->items[i].name) >= 0) return false;
    }
    return true;
}

/* One tree comes out sorted. Several paths may interleave, or overlap. */
static void sort_inputs(Inputs *inputs) {
    if (is_in_order(inputs)) return;
    Input *const items = inputs->items;
    qsort(items, inputs->count, sizeof *items, by_name);
    size_t kept = 1;
    for (size_t i = 1; i < inputs->count; i++) {
        if (!equals(items[i].name, items[kept - 1].name)) items[kept++] = items[i];
    }
    inputs->count = kept;
}

static void gather(Inputs *inputs, const Directory *top, bool has_stdin, const Cancel *cancel) {
    const size_t count = count_inputs(top) + has_stdin;
    inputs->items = arena_zeroed(LASTING, count, sizeof(Input));
    /* Finding nothing at all is an error, which needs no warning beside it. */
    gather_inputs(inputs, top, count > 0 && !is_cancelled(cancel));
    if (has_stdin) inputs->items[inputs->count++] = input_from_path("-");
    sort_inputs(inputs);
}

/* Warns of what the searchers have noticed, and counts their litter. */
static void report_notes(Inputs *inputs, Searcher *searchers, size_t count) {
    Strings *const texts = &searchers->warnings;
    Strings *const litter = &searchers->litter;
    for (size_t i = 1; i < count; i++) {
        array_append(texts, HEAP, searchers[i].warnings.items, searchers[i].warnings.count);
        array_append(litter, HEAP, searchers[i].litter.items, searchers[i].litter.count);
    }
    /* So that what is reported does not depend on which thread found it, or how often. */
    strings_sort_uniquely(texts);
    strings_sort_uniquely(litter);
    inputs->litter = litter->count;
    for (size_t i = 0; i < min_size(texts->count, MOST_WARNINGS); i++) {
        add_warning("%s", texts->items[i]);
    }
    if (texts->count > MOST_WARNINGS) {
        add_warning("there are %zu more warnings about the files found",
                    texts->count - MOST_WARNINGS);
    }
}

Inputs discover(const Query *query) {
    const Filter *const filter = &query->filter;
    const char *const extension = filter->answer_extension;
    Inputs inputs = {
        .pairing = {.rules = filter->pairs.items,
                    .rule_count = filter->pairs.count,
                    .extension = arena_copy(LASTING, extension,
                                            unpacked_length(extension, strlen(extension)))}};
    Searcher searchers[MOST_SEARCHERS];
    searchers[0] = (Searcher){.query = query, .pairing = &inputs.pairing};
    Directory top = {.path = ""};
    GivenPaths given = collect_given_paths(searchers);
    choose_root(searchers, &given, &inputs);
    group_by_directory(searchers, given.paths, &top);
    const size_t used = walk_trees(searchers, &top);
    gather(&inputs, &top, given.has_stdin, query->cancel);
    report_notes(&inputs, searchers, used);
    for (size_t i = 0; i < used; i++) searcher_finish(&searchers[i]);
    return inputs;
}

Inputs discover_at(const char *path, const char *include, const Cancel *cancel) {
    Query query = {.paths = {&path, 1},
                   .base = "",
                   .filter = filter_default(),
                   .cancel = cancel,
                   .ignores_answers = true};
    query.filter.include = (Strings){&include, 1};
    return discover(&query);
}

uint64_t inputs_hash(const Inputs *inputs) {
    uint64_t hash = HASH_START;
    for_each (input, *inputs) hash = hash_text(hash, input->name);
    return hash;
}

void inputs_keep_shard(Inputs *inputs, uint64_t index, uint64_t count) {
    size_t kept = 0;
    for (uint64_t i = index - 1; i < inputs->count; i += count) {
        inputs->items[kept++] = inputs->items[i];
    }
    inputs->count = kept;
}
