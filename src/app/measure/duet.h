/* A duet is two runs at once, held to one CPU.
 *
 * A shared machine changes its speed from one run to the next, often by more than the slowdown that
 * a gate looks for. In a duet the scheduler swaps the two programs every few milliseconds, so both
 * meet the same machine, and their CPU times can be compared closely. Their wall times mean
 * nothing.
 *
 * A process inherits its CPUs from the thread that starts it. So it is dacey's own thread that is
 * held, and a Runner follows once it has been freed and starts its processes anew. */
#ifndef DACEY_MEASURE_DUET_H
#define DACEY_MEASURE_DUET_H

#include "program/runner.h"

#include <sched.h>

/* Holds the calling thread to the CPU that it is on, which is thus one that it may use, and keeps
 * its former CPUs in `before`. Returns false if the system does not allow that. */
bool cpu_hold(cpu_set_t *before);
void cpu_release(const cpu_set_t *before);

/* One call of runner_run, with what it gives back. */
typedef struct {
    Runner *runner;
    Task task;
    bool has_run;
    TaskResult result;
    Error error;
} DuetRun;

/* Does both at once, on the CPUs of the calling thread. */
void duet_run(DuetRun runs[2]);

#endif
