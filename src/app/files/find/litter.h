/* What lies among test data without being any. */
#ifndef DACEY_FILES_FIND_LITTER_H
#define DACEY_FILES_FIND_LITTER_H

#include <stdbool.h>

/* Tells whether an archiver, an editor or the like left a file of this name. */
bool is_litter_file(const char *name);

/* The same for the directory `name` in `parent`, which is empty or ends in a slash. That includes
 * the directories in which a Kattis problem package keeps deliberately invalid data. */
bool is_litter_directory(const char *parent, const char *name);

#endif
