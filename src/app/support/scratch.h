/* The process's scratch folder, for generated cases, built programs and the like. It is made in
 * $TMPDIR when it is first needed, and goes however dacey ends, short of SIGKILL. */
#ifndef DACEY_SUPPORT_SCRATCH_H
#define DACEY_SUPPORT_SCRATCH_H

#include "base/error.h"

/* Each returns an absolute path that lasts and ends in `suffix`, or NULL. Any thread may call. */
const char *scratch_path(const char *suffix, Error *error);   /* where nothing is yet */
const char *scratch_folder(const char *suffix, Error *error); /* a new, empty one */

/* The scratch folder itself, or NULL until one of those has been called. */
const char *scratch_root(void);

/* Removes a folder with all that is in it, whatever its permissions, and follows no link. Returns
 * whether it has gone. Safe in a signal handler. */
bool remove_tree(const char *path);

/* Removes the scratch folder, if there is one. */
void scratch_remove(void);

#endif
