/* Claims a series of outputs at the cost of a few system calls for each folder, and none for each
 * file: a shard checks the outputs of all shards, and there may be a million. */
#ifndef DACEY_FILES_WRITE_CLAIMS_SERIES_H
#define DACEY_FILES_WRITE_CLAIMS_SERIES_H

#include "files/write/claims.h"

/* The role of an .out file beside a case file that has no answers. */
#define MAY_BE_ANSWERS "what may be an answer file (if it is not, add --answers ignore),"

typedef struct {
    Claims *claims;
    const OutputSeries *series;
    BaseFolder base;
    FolderPlace latest;
    Strings folders; /* that exist, some perhaps twice */
} SeriesClaimer;

/* See OutputSeries for the last two. */
void series_begin(SeriesClaimer *claimer, Claims *claims, const char *directory, const char *kind);

/* `path` starts from the series' directory. It is NULL if memory ran out. */
void series_add(SeriesClaimer *claimer, const char *path, const Input *input);

/* For verdicts, which replace what is there: lists their folders, to follow the links among them.
 * If `minds_answers`, one is refused where it would replace the answers for a case file beside it.
 */
void series_inspect(SeriesClaimer *claimer, bool minds_answers);

void series_end(SeriesClaimer *claimer);

#endif
