/* Someone else's program, running in a process group of its own. */
#ifndef DACEY_PROGRAM_CHILD_H
#define DACEY_PROGRAM_CHILD_H

#include "program/variant.h"

#include <sys/types.h>

typedef struct {
    const Program *program;
    int input;            /* a descriptor for its stdin; -1 for none */
    bool has_output;      /* its stdout goes to Child.output, and otherwise nowhere */
    const char *workload; /* for $DACEY_WORKLOAD, or NULL */
} Launch;

typedef struct {
    pid_t pid;
    int output; /* -1 unless it is heard */
} Child;

/* Returns an errno value, or 0. Call child_end on a child that has started. */
int child_start(Child *child, const Launch *launch);

/* Returns false if it was cancelled first. No other thread may be running. */
bool child_wait(const Child *child, const Cancel *cancel);

/* Kills all that is left of its group, reaps it, and returns the child's wait status. */
int child_end(Child *child);

#endif
