/* Starting processes, and ending all that descend from this one. */
#ifndef DACEY_PROGRAM_PROCESS_H
#define DACEY_PROGRAM_PROCESS_H

#include "program/task.h"

#include <sys/types.h>

enum { STANDARD_STREAMS = 3 };

typedef struct {
    const char *const *arguments;  /* ends with NULL; the first is looked for in $PATH */
    const char *directory;         /* empty for the current one */
    Strings variables;             /* "NAME=value", to set in its environment */
    int streams[STANDARD_STREAMS]; /* its stdin, stdout and stderr; -1 for /dev/null */
} Spawn;

/* Starts it in a process group of its own, with no signal blocked or ignored. `scratch` is reused
 * memory. Returns 0 or an errno value. */
int process_spawn(const Spawn *spawn, Buffer *scratch, pid_t *pid);

/* The children of a subreaper, which inherits every orphan below it. */
typedef struct {
    pid_t leader; /* the one that was started */
    bool has_exited;
    int status;     /* the leader's, as wait gives it */
    Resources used; /* CPU time and peak memory of those that were reaped */
} Brood;

/* Reaps the children that have ended, and returns whether any still runs. */
bool brood_reap(Brood *brood);

/* Kills and reaps every descendant, whatever group or session it has moved to. */
void brood_end(Brood *brood);

/* Of the calling process. */
uint64_t process_peak_bytes(void);

/* Gives the programs that are started from now on the stack that a contest's judge would. */
void process_enlarge_stack(void);

/* Call it before any thread starts. glibc reserves 64 MiB of address space for each thread's own
 * heap, and twice that while it makes it. Under `ulimit -v` those would use up the limit, so there
 * the threads share a few. */
void process_fit_heaps(void);

/* For timing. glibc would hand the engine's buffers back to the kernel after each pass, and the
 * page faults of the next would take as long as a fast solver does. */
void process_keep_heap(void);

#endif
