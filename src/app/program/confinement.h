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

#include "files/discover.h"
#include "program/landlock.h"
#include "program/program.h"

typedef struct {
    Access access;
    const char *path; /* absolute, and through no link */
} Grant;

typedef ARRAY(Grant) Grants;

/* What holds for all the programs of one command. */
typedef struct Policy Policy;

typedef struct Confinement {
    Grants grants;
    Strings variables;           /* its whole environment, apart from HOME and TMPDIR */
    const char *writable_folder; /* which those two name; NULL for the run's own */
    const Policy *policy;
} Confinement;

typedef ARRAY(const Inputs *) Corpora;

/* It lasts. It gives up if there can be no scratch folder. */
const Policy *policy_make(Programs programs, Corpora corpora);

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
