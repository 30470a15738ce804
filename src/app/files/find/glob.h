/* Expands a glob as a shell would, except that `**` always reaches any depth, and that it is a
 * search: it skips litter and what is excluded, and x.in.gz matches wherever x.in would. */
#ifndef DACEY_FILES_FIND_GLOB_H
#define DACEY_FILES_FIND_GLOB_H

#include "files/find/finder.h"

/* Adds the paths that match to `matches`, in the finder's scratch memory. A relative pattern starts
 * from the directory `base`, which is empty or ends in a slash. Returns whether anything fitted the
 * pattern, even if it was then skipped. */
bool glob_expand(Finder *finder, const char *base, const char *pattern, Strings *matches);

#endif
