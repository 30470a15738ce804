/* dacey's side of a supervisor, the helper process that starts programs and cleans up after them.
 */
#ifndef DACEY_PROGRAM_SUPERVISOR_H
#define DACEY_PROGRAM_SUPERVISOR_H

#include "program/channel.h"
#include "program/launch.h"

#include <sys/types.h>

/* A zeroed Supervisor has no process yet. */
typedef struct {
    pid_t pid;
    int socket;
    Message message;
} Supervisor;

/* Each fails only for dacey's own troubles, and then no program is left running. Follow a launch
 * with one wait. */
bool supervisor_launch(Supervisor *supervisor, const Launch *launch, Error *error);

/* Adds the program's stdout to `output`. Once `cancel` says so, it has the program stopped. */
bool supervisor_wait(Supervisor *supervisor, const Cancel *cancel, Buffer *output, Ending *ending,
                     Error *error);

/* Returns when it and all that it started have ended. */
void supervisor_free(Supervisor *supervisor);

/* For an errno value that kept dacey from running a variant. Always returns false. */
bool fail_to_launch(Error *error, int number);

#endif
