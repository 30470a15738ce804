/* What a source program may do while it is built and while it runs. The tables at the top of
 * confinement.c are the whole policy.
 *
 * Landlock can only allow, so nothing can be hidden inside a folder that is allowed. Such a folder
 * is therefore allowed piece by piece. With the answers in work/data, `work` becomes:
 *
 *     work            list      so that Python still finds the modules there
 *     work/dice.py    read
 *     work/lib        read      whole, as nothing in it is hidden
 *     work/data/notes read      and no rule for work/data/1.ans
 *
 * dacey works these grants out once for each program, and a supervisor makes a ruleset of them for
 * each run. */
#ifndef DACEY_PROGRAM_CONFINEMENT_H
#define DACEY_PROGRAM_CONFINEMENT_H

#include "program/landlock.h"

typedef struct {
    Access access;
    const char *path; /* absolute, and through no link */
} Grant;

typedef ARRAY(Grant) Grants;

/* Each list holds absolute paths without links, in order. */
typedef struct {
    Strings answers;
    Strings hidden; /* from every program: those, the inputs and the folders of programs */
    Strings hidden_in_system; /* those, and each program's own path */
    Grants system, devices;
    Strings variables; /* "NAME=value" */
} Policy;

typedef struct Confinement {
    Grants grants;
    Strings variables;  /* its whole environment, apart from HOME and TMPDIR */
    const char *folder; /* which it may write, and which those two name; NULL for the run's own */
    const Policy *policy;
} Confinement;

/* The paths of one command, as the user gave them. `folders` are those of several programs. */
typedef struct {
    Strings answers, inputs, folders, programs;
} Secrets;

/* The scratch folder must exist. */
Policy policy_make(const Secrets *secrets);

/* What these commands and folders need to work: each command's file, and where it is installed. */
Grants policy_grant_toolchain(const Policy *policy, Strings commands, Strings folders);

typedef enum { STAGE_RUN, STAGE_BUILD, STAGE_NAMED_BUILD, CONFINED_STAGES } ConfinedStage;

/* What belongs to one program. */
typedef struct {
    Strings sources; /* files and folders */
    const char *build_folder;
    Grants toolchain;
    const char *cache, *cache_variable; /* of its compiler; optional */
} Belongings;

/* It lasts. */
const Confinement *confinement_make(const Policy *policy, ConfinedStage stage,
                                    const Belongings *own);

/* A copy in the arena that also has these two paths, of which each may be NULL. */
const Confinement *confinement_widen(const Confinement *confinement, const char *to_read,
                                     const char *to_write, Arena *arena);

/* In a supervisor. Returns 0 or an errno value. `input` is the program's stdin, or -1. The
 * descriptor stays -1 on a kernel without Landlock. */
int confinement_open_ruleset(const Confinement *confinement, int input, Ruleset *ruleset);

/* For the message about a confined program that failed. The kernel does not tell of a refusal. */
#define CONFINEMENT_HINT "it was confined, which may be why; see --unconfined"
bool mentions_refusal(const char *text);

#endif
