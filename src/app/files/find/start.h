/* Turns the paths that the user gave into the places where a search starts. */
#ifndef DACEY_FILES_FIND_START_H
#define DACEY_FILES_FIND_START_H

#include "files/find/select.h"

/* Expands globs, reads the list, sets the root and the prefix of `inputs`, and gives `top` a child
 * for each directory that holds named paths. Fails on a bad list, a path outside the root, or for
 * want of memory. */
bool start_search(Finder *finder, Inputs *inputs, Node *top, bool *has_stdin, Error *error);

#endif
