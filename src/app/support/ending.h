/* The ways in which dacey ends, and what is undone on the way.
 *
 * It ends at once when it gives up, when memory runs out, on SIGQUIT and on a repeated signal. So
 * whoever is about to create a temporary file, a scratch folder or a process adds a Cleanup first,
 * and removes that once the thing has gone in the usual way. */
#ifndef DACEY_SUPPORT_ENDING_H
#define DACEY_SUPPORT_ENDING_H

#include "base/cancel.h"

typedef enum {
    EXIT_OK = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_USAGE = 2,
    EXIT_TROUBLE = 3, /* with an input, an output or memory; it outranks a failed check */
    EXIT_KATTIS_VALID = 42,
    EXIT_KATTIS_INVALID = 43,
} ExitCode;

/* It runs in a signal handler while other threads work on, so it may only make system calls. It
 * returns whether the thing has gone, and is tried again for a moment if not. */
typedef bool Undo(const void *thing);

/* It must stay where it is until it is removed. */
typedef struct Cleanup {
    Undo *undo; /* NULL unless it has been added */
    const void *thing;
    struct Cleanup *older, *newer;
} Cleanup;

void cleanup_add(Cleanup *cleanup, Undo *undo, const void *thing);

/* Does nothing to one that is zeroed, or removed already. */
void cleanup_remove(Cleanup *cleanup);

/* Undoes all, and ends with `code` unless a signal was caught. See give_up in messages.h. */
_Noreturn void end_at_once(ExitCode code);

/* The one place that handles a failed allocation. It cleans up, says why and exits with 3. */
_Noreturn void out_of_memory(void);

/* Undoes what a parent may have left: a closed stdout pipe must end us quietly, a file size limit
 * must be an error like a full disk, and children must be ours to wait for. SIGINT, SIGTERM and
 * SIGHUP then end dacey as soon as it is not deferring them. */
void signals_reset(void);

/* For a command that reports what it has done so far. From now on, those three signals only cancel
 * the token, unless they are repeated. A broken pipe is a write error, until signals_reset. */
const Cancel *signals_catch(void);

/* For a child that is about to start another program. It makes only system calls. */
void signals_to_default(void);

bool is_interrupted(void);

/* Makes a signal wait while a line is half written. */
void signals_defer(bool defers);

/* Dies by the signal that was caught, if one was. */
void signals_resend(void);

#endif
