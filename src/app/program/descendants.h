/* Finds, measures and ends all the processes that descend from this one.
 *
 * The caller is a subreaper, so an orphan among them becomes its child and cannot slip away. Those
 * that have ended are measured by wait4, and those that still run are looked up in /proc. */
#ifndef DACEY_PROGRAM_DESCENDANTS_H
#define DACEY_PROGRAM_DESCENDANTS_H

#include "program/process.h"

typedef struct {
    pid_t leader; /* the one that was started */
    bool has_exited;
    int status;             /* the leader's, as wait gives it */
    ThreadTime leader_time; /* once it has exited */
    bool wants_terminal;    /* a child was stopped for touching it */
    Resources used;         /* CPU time and peak memory of those that were reaped */
} Descendants;

/* Reaps the children that have ended, and returns whether any still runs. */
bool descendants_reap(Descendants *descendants);

/* All of them together, at one moment. */
typedef struct {
    uint64_t cpu_ns; /* so far, with that of those that have ended */
    uint64_t resident_bytes;
    bool is_awake; /* a thread runs, or waits for a CPU */
} Activity;

/* It reads a file for each process on the machine. Pages that they share count more than once,
 * unless the memory would then be above `exact_above`. */
Activity descendants_activity(const Descendants *descendants, uint64_t exact_above);

/* Whether one is at work and not yet ready for SIGTERM, as Valgrind is for a while after an exec.
 */
bool descendants_may_be_starting(void);

/* Sends each of them SIGTERM. */
void descendants_ask_to_end(void);

/* Kills and reaps them all, whatever group or session they have moved to. */
void descendants_end(Descendants *descendants);

#endif
