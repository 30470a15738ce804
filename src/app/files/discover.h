/* Turns paths into a sorted list of named inputs, each paired with its answer file. */
#ifndef DACEY_FILES_DISCOVER_H
#define DACEY_FILES_DISCOVER_H

#include "base/buffer.h"
#include "files/open.h"
#include "files/pairing.h"

#define DEFAULT_INCLUDE "*.in"

/* What to take from a directory. */
typedef struct {
    Strings include, exclude;
    PairRules pairs;
    const char *answer_extension; /* with its dot */
} Filter;

Filter filter_default(void);

typedef struct Query {
    Strings paths;    /* files, directories, globs, or "-" */
    const char *base; /* the directory that relative paths start from; empty for the current one */
    const char *root; /* NULL for the deepest directory that holds all the paths */
    /* Optional: the config's inputs. Paths that lie within them get the names that it gives. */
    const struct Query *whole;
    Filter filter;
    const Cancel *cancel;
    const char *list;       /* a file with more paths, or "-"; optional */
    bool is_null_separated; /* the list's paths end in NUL, not in a line end */
    bool ignores_answers;   /* so that nothing about them is worth a warning */
    uint32_t threads;       /* at most, to list directories; 0 for one per available CPU */
} Query;

typedef struct {
    Input *items; /* in bytewise order of name; what cannot be read is there as INPUT_BROKEN */
    size_t count;
    const char *prefix; /* the root as the user would type it: a path is the prefix and a name */
    Pairing pairing;
    bool is_partial; /* other paths than the root itself were given in place of a config's inputs */
    uint64_t litter; /* the files and directories that were skipped as such */
} Inputs;

/* Gives up if the list is bad, or a path is outside the root. When it is cancelled, the inputs are
 * incomplete. They last. */
Inputs discover(const Query *query);

/* The same for one path of our own choice, and one pattern. */
Inputs discover_at(const char *path, const char *include, const Cancel *cancel);

/* Of all their names. */
uint64_t inputs_hash(const Inputs *inputs);

/* Keeps every `count`th input, starting with number `index`, from 1. */
void inputs_keep_shard(Inputs *inputs, uint64_t index, uint64_t count);

#endif
