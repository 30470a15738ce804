/* Picks the inputs out of one directory, and pairs them with their answers. */
#ifndef DACEY_FILES_FIND_SELECT_H
#define DACEY_FILES_FIND_SELECT_H

#include "files/find/finder.h"

/* A directory to search, and then what was found in it. */
typedef struct Node {
    const char *path;         /* empty, or with a final slash */
    const char *const *names; /* if not NULL: take just these files, which the user has named */
    size_t name_count;
    bool is_named; /* a directory that the user has named, and so expects files from */
    /* Its inputs, in order of name, are a run of those of the finder that searched it. */
    const Finder *finder;
    size_t first_input, input_count;
    struct Node *children, *last_child, *next; /* in order of name too */
    size_t inputs_before;                      /* how many of its parent's come before it */
    struct Node *next_pending;                 /* for the walk */
} Node;

static inline const Input *node_input(const Node *node, size_t index) {
    return (const Input *)node->finder->inputs.data + node->first_input + index;
}

/* Adds a node after the parent's inputs and children so far. Returns NULL, which the finder notes,
 * when memory runs out or `path` is NULL. */
Node *add_child(Finder *finder, Node *parent, const char *path);

/* The children live in the finder's scratch memory, and are not searched yet. */
void select_inputs(Finder *finder, Node *node);

#endif
