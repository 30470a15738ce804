/* Lists directory trees for discover.c. Its functions fail only when memory runs out. */
#ifndef DACEY_FILES_WALK_H
#define DACEY_FILES_WALK_H

#include "files/discover.h"

/* Adds the inputs under `directory`, with one descriptor open at a time. */
bool walk_tree(Inputs *inputs, const Query *query, const char *directory);

bool matches_any(const Strings *patterns, const char *path);

/* Adds an input whose path starts with the prefix, and names it by the rest. */
bool walk_add(Inputs *inputs, Input input);

#endif
