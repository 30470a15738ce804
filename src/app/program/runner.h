/* Runs a program, checks its verdicts once the clock has stopped, and says how it ended. No other
 * code knows how to run a built-in solver, a plug-in or a command.
 *
 *   dacey's thread -> its supervisor process -> a command, or a host process with a solver in it
 *
 * So a crash or a hang stays outside dacey, and the memory that is measured is the program's own.
 */
#ifndef DACEY_PROGRAM_RUNNER_H
#define DACEY_PROGRAM_RUNNER_H

#include "program/capacity.h"
#include "program/helper.h"
#include "program/process.h"

/* A zeroed Runner is ready. It starts its processes when it needs them, which takes some
 * milliseconds, so keep it for many tasks. One thread may use it at a time, with any programs. */
typedef struct {
    uint32_t at_once; /* how many Runners work at the same time, and share the machine's memory */
    /* The rest is its own. */
    Capacity capacity; /* zeroed until its first task */
    Supervisor supervisor;
    Host host;
    TextBuilder output; /* of the latest command */
} Runner;

/* Whatever the program does is in `result`. False means that there is no result: the task was
 * cancelled, or dacey itself could not start a process or read an input, as `error` says. */
bool runner_run(Runner *runner, const Task *task, TaskResult *result, Error *error);

/* The same for a compiler or the like, which has no input. If it does not pass, `first_lines` is
 * the start of its stdout and stderr together, as a string that lasts. */
bool runner_run_tool(Runner *runner, const Task *task, TaskResult *result, const char **first_lines,
                     Error *error);

/* What runner_run gives for a program that could not be built. The detail is the first line that
 * speaks of an error, and the lines stand in for its stderr. */
TaskResult result_of_failed_build(const ProgramFile *file);

/* Ends its processes, waits for them, and leaves it zeroed. */
void runner_free(Runner *runner);

/* Call it before the work: it gives up on a file that is no plug-in, or has another ABI. A plug-in
 * that crashes or hangs as it loads gets through, to fail alone in each of its tasks. Each other
 * plug-in's solver gets its true max_side. */
void programs_check(Programs programs, double timeout, const Cancel *cancel);

/* parallel.c has the rest. */

/* How many Runners may work at once: those `asked` for, or one per CPU for 0. It is fewer where
 * `ulimit -n` is low, or where a share of the memory would be under 2 GiB or `memory_limit`. */
uint32_t runners_at_once(uint64_t asked, uint64_t memory_limit);

/* Does item `index`, on any thread, and gives its tasks `cancel`. It returns false as
 * runner_run does, and then the other items are cancelled. */
typedef bool ParallelItem(void *context, size_t index, Runner *runner, const Cancel *cancel,
                          Error *error);

typedef struct {
    void *context;
    ParallelItem *run;
    const char *unit;               /* for the progress line */
    size_t count;                   /* of items, which are begun in order */
    uint64_t threads, memory_limit; /* as for runners_at_once */
    const Cancel *cancel;
} ParallelWork;

/* Returns false with the first trouble. To be cancelled is no trouble. */
bool run_in_parallel(const ParallelWork *work, Error *error);

/* Only the runs of a --command all start in one folder. */
static inline bool may_share_files(const Program *program) {
    return !program->solver && !runs_in_empty_folder(program);
}

#endif
