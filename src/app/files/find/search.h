/* The steps of a search for inputs, which files/discover.c takes in this order:
 *
 *   given.c   turns the user's arguments, globs and list into absolute paths
 *   root.c    chooses the directory that names start from
 *   walk.c    searches the directories, on several threads
 *   search.c  finds a file's partner, and notes what is passed over
 *   listing.c holds the names in one directory, for all of them */
#ifndef DACEY_FILES_FIND_SEARCH_H
#define DACEY_FILES_FIND_SEARCH_H

#include "files/discover.h"

/* The names in one directory. Looking a name up in the listing costs no system call, and finds it
 * in any letter case and under any compressor's ending. */
typedef enum { ENTRY_FILE, ENTRY_DIRECTORY, ENTRY_LINK, ENTRY_OTHER } EntryKind;

typedef struct {
    const char *name;
    uint32_t next; /* in its bucket: an index plus 1, or 0 */
    uint16_t length, unpacked_length;
    EntryKind kind;
    bool is_paired; /* for the caller: it is some input's answer file */
} Entry;

/* Whether it is named as compressed. */
static inline bool entry_is_packed(const Entry *entry) {
    return entry->unpacked_length < entry->length;
}

/* A zeroed Listing is unused. Its buffers outlive each directory, until listing_free. */
typedef struct {
    char *path; /* empty, or with a final slash */
    size_t path_length;
    const Cancel *cancel;
    bool is_read;
    int error_number; /* of the listing, which then holds what came before the error */
    uint32_t probes;
    Entry probed;
    char *spelt; /* the path, with room for any name after it */
    ARRAY(Entry) entries;
    ARRAY(uint32_t) buckets;
    Arena arena;
} Listing;

/* A file to look for. Its name must match in the part that it shares with another file, from
 * `shared_begin` up to `shared_end`, and in any letter case elsewhere. */
typedef struct {
    const char *name;
    size_t length, shared_begin, shared_end;
} Wanted;

/* Turns to the directory that the first `length` bytes of `path` name, without listing it yet.
 * Nothing changes if it is there already. */
void listing_visit(Listing *listing, const char *path, size_t length, const Cancel *cancel);

bool listing_is_at(const Listing *listing, const char *path, size_t length);

void listing_read(Listing *listing);

/* The best file that is `wanted`, as it is or compressed; NULL if there is none. It lists the
 * directory only when a few direct probes will not do. The entry lasts until the next call. */
Entry *listing_look_up(Listing *listing, Wanted wanted);

/* After a look-up that found nothing: whether the file may be there all the same, as it may in a
 * forbidden directory or behind a dangling link. */
bool listing_may_hide_files(const Listing *listing);

/* The entry of exactly this name in a listing that has been read, or NULL. */
const Entry *listing_entry(const Listing *listing, const char *name);

/* Of two files with one unpacked name: the plain one is best, then one that dacey can read. */
const Entry *listing_best_twin(Listing *listing, const Entry *entry);

char *entry_path(Arena *arena, const Listing *listing, const Entry *entry);

/* The same in the listing's own memory, until the next call, with `length` bytes of the name. */
const char *entry_spelt(Listing *listing, const Entry *entry, size_t length);

/* x.in.gz matches wherever x.in would. */
bool entry_matches(const Strings *patterns, Listing *listing, const Entry *entry);

void listing_free(Listing *listing);

enum {
    MOST_SEARCHERS = 32, /* more gain little: listing is a small part of a run */
    OTHER_LISTINGS = 8,
};

/* What one thread needs to search, and what it has noticed on the way. Set `query` and `pairing`,
 * and zero the rest. */
typedef struct {
    const Query *query;
    const Pairing *pairing;
    Listing current;                   /* the directory that it is searching */
    Listing elsewhere[OTHER_LISTINGS]; /* where rules last had it look for partners */
    size_t visits;                     /* to other directories than those */
    ARRAY(Input) inputs;               /* of all the directories that it has searched */
    Arena kept;                        /* for the inputs' paths, which outlive the search */
    Arena scratch;                     /* for all that does not */
    Strings warnings, litter;
} Searcher;

/* given.c */

typedef struct {
    Strings paths;    /* absolute, and without a final slash but for "/" */
    bool is_absolute; /* as the user gave the first */
    bool has_stdin;   /* which is not among the paths */
} GivenPaths;

/* The paths are in the searcher's scratch memory. */
GivenPaths collect_given_paths(Searcher *searcher);

/* root.c */

/* Sets the root and the prefix, and whether the inputs are partial. */
void choose_root(Searcher *searcher, GivenPaths *given, Inputs *inputs);

/* walk.c */

/* A directory to search, and then what was found in it. */
typedef struct Directory {
    const char *path;         /* empty, or with a final slash */
    const char *const *names; /* if not NULL: take just these files, which the user has named */
    size_t name_count;
    bool is_named; /* the user has named it, and so expects files from it */
    /* Its inputs, in order of name, are a run of those of the searcher that found them. */
    const Searcher *searcher;
    size_t first_input, input_count;
    struct Directory *children, *last_child, *next; /* in order of name too */
    size_t inputs_before;                           /* how many of its parent's come before it */
    struct Directory *next_pending;
} Directory;

static inline const Input *directory_input(const Directory *directory, size_t index) {
    return &directory->searcher->inputs.items[directory->first_input + index];
}

/* Adds one after the parent's inputs and children so far. */
Directory *add_directory(Searcher *searcher, Directory *parent, const char *path);

/* Searches the children of `top`, and all below them. `searchers[0]` is the caller's, and the
 * others are set up as threads are needed. Returns how many were used; the caller frees them. */
size_t walk_trees(Searcher searchers[MOST_SEARCHERS], Directory *top);

/* search.c */

#define search_warn(searcher, ...)                                                                 \
    array_add(&(searcher)->warnings, HEAP, arena_format(&(searcher)->scratch, __VA_ARGS__))

/* Gives an input of the current directory its answer file, or else its .out file. */
void pair_input(Searcher *searcher, Input *input);

/* Warns if the answer file, which no input has taken, has no input at all. */
void warn_if_orphan(Searcher *searcher, const Listing *listing, const Entry *entry);

/* Tells whether to pass over a compressed file that would otherwise be taken, and says so: because
 * a twin is taken instead, or because only its name unpacked is wanted and dacey cannot unpack it.
 */
bool skips_packed(Searcher *searcher, Listing *listing, const Entry *entry,
                  bool is_wanted_as_it_is);

/* Tells whether the entry is litter, and if so counts it. */
bool skips_litter(Searcher *searcher, const Listing *listing, const Entry *entry,
                  bool is_directory);

/* Warns that a link to a directory is not followed. */
void skip_link(Searcher *searcher, const Listing *listing, const Entry *entry);

/* Frees all but `kept`, which then lasts. */
void searcher_finish(Searcher *searcher);

#endif
