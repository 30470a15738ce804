/* Makes sure, before any work, that no output would replace a file that the command reads or
 * writes.
 *
 * Each output claims its place in a table, and each input is then looked up there. The first clash
 * ends dacey with exit code 2. Paths and roles are borrowed. A role reads like "the JSON report".
 */
#ifndef DACEY_FILES_WRITE_CLAIMS_H
#define DACEY_FILES_WRITE_CLAIMS_H

#include "files/discover.h"

/* The role of an .out file beside a case file that has no answers. */
#define MAY_BE_ANSWERS "what may be an answer file (if it is not, add --answers ignore),"

/* Outputs that a command writes for its inputs, one each. */
typedef struct {
    const char *directory; /* that their paths start from; empty for the current one */
    const char *kind;      /* like "verdicts" */
    /* NULL for an input that gets none. */
    const char *(*path_for)(const Inputs *inputs, const Input *input, Arena *arena);
    bool replaces;      /* they are .out files, which replace earlier ones */
    bool minds_answers; /* but not one that may hold the answers for a case file beside it */
} OutputSeries;

/* Claim all outputs first: an input is only looked up among them. A series costs a few system calls
 * for each folder, and none for each file: a shard checks those of all shards, perhaps a million.
 */
void claim_output(const char *path, const char *role);
void claim_series(const OutputSeries *series, const Inputs *inputs);

/* A NULL path is ignored. A companion is a file that was found beside an input, such as its
 * answers. It costs no system call unless that input has a link. */
void claim_input(const char *path, const char *role);
void claim_inputs(const Inputs *inputs);
void claim_companion(const Input *input, const char *path, const char *role);

void claims_free(void);

/* No report replaces an executable, or a file that is named like a case, answer or source file,
 * since a forgotten name, as in `--csv *.in`, would make that the report. Returns what `path` leads
 * to, like "a case file", or NULL if it is none of these. */
const char *protected_kind(const char *path, const char *answer_extension);

#endif
