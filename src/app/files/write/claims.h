/* Makes sure, before any work, that no output would replace something that the run reads or
 * writes, or any other data of the user's. Files are compared by place; see files/write/place.h. */
#ifndef DACEY_FILES_WRITE_CLAIMS_H
#define DACEY_FILES_WRITE_CLAIMS_H

#include "files/discover.h"
#include "files/write/place.h"
#include "files/write/user_data.h"

/* Outputs that a run writes for its inputs, one each. */
typedef struct {
    const char *directory; /* that their paths start from; empty for the current one */
    const char *kind;      /* like "verdicts" */
} OutputSeries;

typedef struct {
    FilePlace place;
    const char *path;
    const char *role;           /* in a series: the path of its input */
    const OutputSeries *series; /* or NULL */
    bool is_folder;             /* one that is to be created, which outputs may share */
} Claim;

/* A zeroed Claims is empty. Paths and roles are borrowed; a role reads like "the JSON report". */
typedef struct {
    Buffer outputs; /* of Claim */
    Buffer slots;   /* a hash table of numbers of outputs, from 1 */
    List guarded;   /* of Claim: those that must not hold the user's data */
    Arena arena;
    FolderPlace latest_input, latest_answers;
    IsConfigKey *is_config_key; /* optional */
    bool keeps_baselines; /* set it where a forgotten name would make one of them the output */
    bool replaces_files;
    bool replaces_verdicts; /* perhaps: which only an .out file or a link has to fear */
    bool has_aliases;       /* an output has another name, which only its inode gives away */
    bool is_out_of_memory;  /* claims_check reports it */
    bool has_clash;
    Error clash; /* the first */
} Claims;

/* Add all outputs first: an input is only looked up among them. A NULL path is ignored. */
void claims_add_output(Claims *claims, const char *path, const char *role);
void claims_add_input(Claims *claims, const char *path, const char *role);
void claims_add_inputs(Claims *claims, const Inputs *inputs);

/* Like claims_add_output, but whoever writes it must see that it replaces no data. */
void claims_add_unguarded(Claims *claims, const char *path, const char *role);

/* Adds a file that belongs to one input, with no system call unless that has a link. */
void claims_add_companion(Claims *claims, const Input *input, const char *path, const char *role);

/* Frees the claims. */
bool claims_check(Claims *claims, Error *error);

/* For files/write/claims_series.h */

/* The output at that place, or NULL. It moves when another is added. */
const Claim *claims_find(const Claims *claims, FilePlace place);

/* Makes room for more outputs at once, which is faster than one by one. */
bool claims_reserve(Claims *claims, size_t more);
void claims_insert(Claims *claims, Claim claim);

/* Claims the file that `path` leads to, through any links. */
void claims_follow(Claims *claims, Claim claim, const char *path);

/* Finds the folder of a file, and keeps other outputs off the part of it that is to be created. */
void claims_add_folder(Claims *claims, const char *path, FolderPlace *folder);

void claims_refuse(Claims *claims, Claim output, const char *role, const char *path);

/* Fails with the message for an output that would replace data. */
bool refuse_user_data(Error *error, const char *role, const char *path, UserData data);

#endif
