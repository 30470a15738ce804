/* The kernel's Landlock, by which a process gives up rights for itself and all that it starts.
 *
 * A ruleset forbids all that the running kernel can forbid, and its rules then allow single files
 * or whole folders. A rule can only allow, and it holds for a file by whatever link that is
 * reached. What to allow is decided in confinement.c. */
#ifndef DACEY_PROGRAM_LANDLOCK_H
#define DACEY_PROGRAM_LANDLOCK_H

#include "support/prelude.h"

typedef enum {
    MAY_NOT,
    MAY_LIST, /* the names in a folder */
    MAY_READ, /* and run */
    MAY_WRITE,
} Access;

/* The version of the kernel's ABI, or 0 if it has no Landlock or has switched it off. */
uint32_t landlock_version(void);

/* The kernel's landlock_ruleset_attr. Older kernels accept it as long as its later members are 0.
 */
typedef struct {
    uint64_t files, network, scopes;
} Forbidden;

Forbidden landlock_forbids(uint32_t version);

typedef struct {
    int descriptor; /* for the caller to close; or -1 */
    Forbidden forbidden;
} Ruleset;

/* These three return 0 or an errno value. */
int ruleset_open(Ruleset *ruleset, uint32_t version);

/* `file` is the descriptor of a file, or of a folder with all that is below it. */
int ruleset_allow(const Ruleset *ruleset, int file, Access access);

/* Binds the calling thread for good. It makes only system calls, so a child of vfork may call it.
 */
int ruleset_enter(int descriptor);

#endif
