/* Searches directory trees on several threads. */
#ifndef DACEY_FILES_FIND_WALK_H
#define DACEY_FILES_FIND_WALK_H

#include "files/find/select.h"

enum { MOST_FINDERS = 32 }; /* more gain little: listing is a small part of a run */

/* Searches the children of `top`, and all below them. `finders[0]` is the caller's. The others
 * start zeroed, and are set up as threads are needed. Returns how many were used; the caller frees
 * them. */
size_t walk_trees(Finder finders[MOST_FINDERS], Node *top);

#endif
