/* What becomes of a file that is in an output's way, once claims.h has allowed the output.
 *
 * An earlier output of the same kind is replaced, and so is an empty file. Any other file is first
 * renamed to a backup, `x.md` to `.x.md.~1~` or to the next free number, and dacey says so. */
#ifndef DACEY_FILES_WRITE_BACKUP_H
#define DACEY_FILES_WRITE_BACKUP_H

#include "files/write/output.h"

bool back_up(const char *path, Error *error);

/* Commits a report. An earlier one of its kind is a file that starts as it does, up to and
 * including `opening_end`; or, if that is NULL, an equal file. With `is_partial`, a file is named
 * NAME.partial.
 */
bool commit_report(Output *output, const char *opening_end, bool is_partial, Error *error);

/* Commits a file of verdicts, unless an equal one is there. An earlier one of its kind has nothing
 * but lines of "Yes" and "No". */
bool commit_verdicts(Output *output, Error *error);

/* Frees the name of a file of verdicts, by the same rule. */
bool remove_verdicts(const char *path, Error *error);

#endif
