/* Makes sure, before any work, that no output would replace something that the run reads or
 * writes. Files that exist are compared by inode, others by their path with all links resolved. */
#ifndef DACEY_FILES_CLAIMS_H
#define DACEY_FILES_CLAIMS_H

#include "files/discover.h"

/* A zeroed Claims is empty. Paths and roles are borrowed; a role reads like "the JSON report". */
typedef struct {
    Buffer items;
    Arena arena;
    bool replaces_files;
    bool is_out_of_memory; /* claims_check reports it */
} Claims;

/* Add all outputs first: inputs matter only if an output exists already. A NULL path is ignored. */
void claims_add_output(Claims *claims, const char *path, const char *role);
void claims_add_input(Claims *claims, const char *path, const char *role);
void claims_add_inputs(Claims *claims, const Inputs *inputs);

/* Frees the claims. */
bool claims_check(Claims *claims, Error *error);

#endif
