/* Searches directory trees. Each directory is read once, by one of several threads, which picks out
 * its inputs and subdirectories, sorts them, and pairs the inputs with their answers. */
#include "base/thread.h"
#include "engine/engine.h"
#include "files/find/search.h"

/* An input or a subdirectory. A directory's name ends in a slash, so that sorting each directory
 * puts the whole tree in order. */
typedef struct {
    uint64_t key; /* the name's first eight bytes, most significant first */
    const char *path;
    EntryKind kind;
} Pick;

/* What has been picked out of the searcher's current directory. */
typedef struct {
    Searcher *searcher;
    ARRAY(Pick) picks;
    ARRAY(const Entry *) answers;
} Selection;

static void add_input(Searcher *searcher, Directory *directory, Input input) {
    const size_t length = strlen(searcher->pairing->prefix);
    input.name = input.path[length] ? input.path + length : ".";
    if (!input.is_directory) pair_input(searcher, &input);
    array_add(&searcher->inputs, HEAP, input);
    directory->input_count++;
}

Directory *add_directory(Searcher *searcher, Directory *parent, const char *path) {
    Directory *const child = arena_zeroed(&searcher->scratch, 1, sizeof *child);
    *child = (Directory){.path = path, .inputs_before = parent->input_count};
    *(parent->last_child ? &parent->last_child->next : &parent->children) = child;
    return parent->last_child = child;
}

static void pick(Selection *selection, const Entry *entry) {
    Searcher *const searcher = selection->searcher;
    const char *const path =
        entry->kind == ENTRY_DIRECTORY
            ? arena_format(&searcher->scratch, "%s%s/", searcher->current.path, entry->name)
            : entry_path(&searcher->kept, &searcher->current, entry);
    const char *const name = path + searcher->current.path_length;
    Pick picked = {.path = path, .kind = entry->kind};
    for (size_t i = 0; i < sizeof picked.key && name[i]; i++) {
        picked.key |= (uint64_t)(uint8_t)name[i] << (56 - 8 * i);
    }
    array_add(&selection->picks, HEAP, picked);
}

/* The path of an entry of the current directory. It lasts until the next is asked for. */
static const char *path_of(Searcher *searcher, const Entry *entry) {
    return entry_spelt(&searcher->current, entry, entry->length);
}

static bool has_default_include(const Filter *filter) {
    return filter->include.count == 1 && equals(filter->include.items[0], DEFAULT_INCLUDE);
}

/* Rules say which files are inputs; an --include of the user's own narrows that. */
static Role role_of(Searcher *searcher, const Entry *entry) {
    const Pairing *const pairing = searcher->pairing;
    const Filter *const filter = &searcher->query->filter;
    const Role role = pairing_role(pairing, path_of(searcher, entry),
                                   searcher->current.path_length + entry->unpacked_length);
    if (role == ROLE_ANSWERS ||
        (pairing->rule_count > 0 && (role == ROLE_NEITHER || has_default_include(filter)))) {
        return role;
    }
    return entry_matches(&filter->include, &searcher->current, entry) ? ROLE_INPUT : ROLE_NEITHER;
}

static void warn_if_dangling(Searcher *searcher, const Entry *entry) {
    const char *const path = path_of(searcher, entry);
    if (*path_extension(path) || !path_has_dangling_link(path)) return;
    search_warn(searcher, "%s is a dangling link, which may stand for a directory", path);
}

static void consider(Selection *selection, const Entry *entry) {
    Searcher *const searcher = selection->searcher;
    Listing *const listing = &searcher->current;
    const Filter *const filter = &searcher->query->filter;
    if (entry_matches(&filter->exclude, listing, entry)) return;
    const Role role = entry->kind == ENTRY_DIRECTORY ? ROLE_NEITHER : role_of(searcher, entry);
    const bool is_link_to_directory = role != ROLE_ANSWERS && entry->kind == ENTRY_LINK &&
                                      path_is_directory(path_of(searcher, entry));
    const bool is_directory = entry->kind == ENTRY_DIRECTORY || is_link_to_directory;
    if (role == ROLE_NEITHER && !is_directory) {
        if (entry->kind == ENTRY_LINK) warn_if_dangling(searcher, entry);
    } else if (skips_litter(searcher, listing, entry, is_directory)) {
        return;
    } else if (is_link_to_directory) {
        skip_link(searcher, listing, entry);
    } else if (role == ROLE_ANSWERS) {
        array_add(&selection->answers, HEAP, entry);
    } else if (!entry_is_packed(entry) ||
               !skips_packed(searcher, listing, entry,
                             matches_any(&filter->include, path_of(searcher, entry)))) {
        pick(selection, entry);
    }
}

static int by_name(const void *left, const void *right) {
    const Pick *const a = left;
    const Pick *const b = right;
    return a->key != b->key ? order_of(a->key, b->key) : strcmp(a->path, b->path);
}

static void take_picks(Selection *selection, Directory *directory) {
    Searcher *const searcher = selection->searcher;
    array_sort(selection->picks, by_name);
    for_each (picked, selection->picks) {
        if (picked->kind == ENTRY_DIRECTORY) {
            (void)add_directory(searcher, directory, picked->path);
        } else {
            add_input(searcher, directory,
                      picked->kind == ENTRY_FILE ? input_listed(picked->path)
                                                 : input_examined(picked->path));
        }
    }
}

static void warn_of_orphans(Selection *selection) {
    Searcher *const searcher = selection->searcher;
    for (size_t i = 0; i < selection->answers.count; i++) {
        const Entry *const entry = selection->answers.items[i];
        if (entry->is_paired || skips_packed(searcher, &searcher->current, entry, true)) continue;
        warn_if_orphan(searcher, &searcher->current, entry);
    }
}

static void add_unreadable(Searcher *searcher, Directory *directory) {
    const size_t length = strlen(directory->path);
    const bool is_root = length == strlen(searcher->pairing->prefix);
    const char *const path = arena_copy(&searcher->kept, directory->path, length - !is_root);
    Input input = input_listed(path);
    input.kind = INPUT_BROKEN;
    input.error_number = (int16_t)searcher->current.error_number;
    input.is_directory = true;
    add_input(searcher, directory, input);
}

static void take_all_files(Searcher *searcher, Directory *directory) {
    Listing *const listing = &searcher->current;
    Selection selection = {.searcher = searcher};
    listing_read(listing);
    for_each (entry, listing->entries) consider(&selection, entry);
    take_picks(&selection, directory);
    if (!searcher->query->ignores_answers) warn_of_orphans(&selection);
    if (listing->error_number) add_unreadable(searcher, directory);
    array_free(&selection.picks);
    array_free(&selection.answers);
}

/* For more than a few files, the listing is cheaper than asking about each. */
static void take_named_files(Searcher *searcher, Directory *directory) {
    enum { FEW_FILES = 4 };
    if (directory->name_count > FEW_FILES) listing_read(&searcher->current);
    for (size_t i = 0; i < directory->name_count && !is_cancelled(searcher->query->cancel); i++) {
        const char *const name = directory->names[i];
        const char *const path = arena_format(&searcher->kept, "%s%s", directory->path, name);
        const Entry *const entry = listing_entry(&searcher->current, name);
        const bool is_regular = entry && entry->kind == ENTRY_FILE;
        /* A file that happens to be called "-" is not stdin. */
        Input input = is_regular          ? input_listed(path)
                      : equals(path, "-") ? input_examined(path)
                                          : input_from_path(path);
        if (input.kind == INPUT_BROKEN && input.error_number == EISDIR) {
            add_directory(searcher, directory, path_join(&searcher->scratch, path, ""))->is_named =
                true;
        } else {
            add_input(searcher, directory, input);
        }
    }
}

/* Its children are not searched yet. */
static void search_directory(Searcher *searcher, Directory *directory) {
    directory->searcher = searcher;
    directory->first_input = searcher->inputs.count;
    listing_visit(&searcher->current, directory->path, strlen(directory->path),
                  searcher->query->cancel);
    (directory->names ? take_named_files : take_all_files)(searcher, directory);
}

/* The threads share a stack of directories. Each takes one, searches it, and adds its children. A
 * further thread starts only when directories are waiting and no thread is idle. */
typedef struct Walk Walk;

typedef struct {
    Walk *walk;
    Searcher *searcher;
    pthread_t thread;
} Walker;

struct Walk {
    Searcher *searchers;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t changed;
    Directory *pending;
    size_t busy;          /* walkers that may yet find more directories */
    size_t started, most; /* `most` is 0 until a second walker is first wanted */
    Walker walkers[MOST_SEARCHERS];
};

static void *take_directories(void *argument);

static void add_pending(Walk *walk, const Directory *parent) {
    for (Directory *child = parent->children; child; child = child->next) {
        child->next_pending = walk->pending;
        walk->pending = child;
    }
}

/* A thread that cannot be started only means fewer walkers. */
static void wake_or_start_walker(Walk *walk) {
    pthread_cond_signal(&walk->changed);
    if (walk->busy < walk->started) return;
    const Searcher *const first = &walk->searchers[0];
    if (walk->most == 0) {
        walk->most = min_size(engine_usable_threads(first->query->threads), MOST_SEARCHERS);
    }
    if (walk->started == walk->most) return;
    Walker *const walker = &walk->walkers[walk->started];
    *walker = (Walker){.walk = walk, .searcher = &walk->searchers[walk->started]};
    *walker->searcher = (Searcher){.query = first->query, .pairing = first->pairing};
    if (thread_start(&walker->thread, take_directories, walker, false)) {
        walk->started++;
    } else {
        walk->most = walk->started;
    }
}

static void *take_directories(void *argument) {
    const Walker *const walker = argument;
    Walk *const walk = walker->walk;
    pthread_mutex_lock(&walk->lock);
    while (walk->pending || walk->busy > 0) {
        Directory *const directory = walk->pending;
        if (!directory) {
            pthread_cond_wait(&walk->changed, &walk->lock);
            continue;
        }
        walk->pending = directory->next_pending;
        walk->busy++;
        if (walk->pending) wake_or_start_walker(walk);
        pthread_mutex_unlock(&walk->lock);
        if (!is_cancelled(walker->searcher->query->cancel)) {
            search_directory(walker->searcher, directory);
        }
        pthread_mutex_lock(&walk->lock);
        add_pending(walk, directory);
        walk->busy--;
    }
    pthread_cond_broadcast(&walk->changed);
    pthread_mutex_unlock(&walk->lock);
    return NULL;
}

size_t walk_trees(Searcher searchers[MOST_SEARCHERS], Directory *top) {
    Walk walk = {.searchers = searchers,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER,
                 .started = 1};
    walk.walkers[0] = (Walker){.walk = &walk, .searcher = &searchers[0]};
    add_pending(&walk, top);
    (void)take_directories(&walk.walkers[0]);
    /* No walker is busy any more, so none starts another. */
    for (size_t i = 1; i < walk.started; i++) pthread_join(walk.walkers[i].thread, NULL);
    pthread_cond_destroy(&walk.changed);
    pthread_mutex_destroy(&walk.lock);
    return walk.started;
}
