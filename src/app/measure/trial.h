/* Measuring programs, for bench and gate.
 *
 * A testbed is what all the runs of one command have in common: the machine, the limits, the
 * --prepare command, and the error that stops them all. A trial is one program on one workload. A
 * run takes it once through the workload, and a sample is one or more runs, timed together. The
 * verdicts of every run are checked. */
#ifndef DACEY_MEASURE_TRIAL_H
#define DACEY_MEASURE_TRIAL_H

#include "measure/duet.h"
#include "measure/statistics.h"
#include "measure/workload.h"

/* The calibration is a fixed piece of work that measures the machine, so that compare can divide
 * its speed out. Stored reports depend on it: any change to its work needs a new version. */
enum { CALIBRATION_VERSION = 1 };

/* Takes some 10 ms, and returns a checksum that is the same on every machine. */
uint64_t calibration_run(void);

/* Every time that bench and gate know comes from here, so tests can put a made-up machine in its
 * place. */
typedef struct {
    bool (*run)(Runner *runner, const Task *task, TaskResult *result, Error *error);
    void (*run_duet)(DuetRun runs[2]);
    uint64_t (*time_calibration)(void);
    uint64_t (*clock_ns)(void);
} Machine;

Machine machine_real(void);

typedef struct {
    Machine machine;
    const Cancel *cancel;
    Metric metric;
    uint64_t seed;        /* of the order of the samples */
    Limits limits;        /* for one file */
    CommandLine prepare;  /* runs before each run, if it has a text */
    bool is_per_workload; /* a program runs once, on $DACEY_WORKLOAD, and is not checked */
    /* Absolute and empty, for Valgrind; NULL if nothing is counted. */
    const char *count_directory;
    /* The rest starts zeroed. */
    Runner prepare_runner;
    bool has_error; /* which is no program's fault, and ends the work */
    Error error;
} Testbed;

/* Runs the task, after the prepare command. Returns false if the testbed has stopped. */
bool testbed_run(Testbed *testbed, Runner *runner, const Task *task, TaskResult *result);

/* Stops the testbed for the cause in testbed->error, and returns false. Whatever goes wrong after a
 * signal is the signal's doing, and no error. */
bool testbed_stop(Testbed *testbed);

static inline bool testbed_has_stopped(const Testbed *testbed) {
    return testbed->has_error || is_cancelled(testbed->cancel);
}

/* Runs a command that measuring needs, such as git, with no input and no limit. `variable` is as in
 * a Task. It gives up if it is cancelled. */
TaskResult run_tool(Strings words, const char *variable, const Cancel *cancel);

#define WITHIN_LIMITS_ADVICE "`--family mixed` gives one within the contest's limits"

typedef struct {
    Testbed *testbed;
    Runner *runner;
    const Program *program;
    const Workload *workload;
    uint32_t threads; /* of a solver */
    /* The rest starts zeroed. A trial whose testbed stops keeps PROGRAM_PASSED. */
    bool has_warned_of_count;
    Resources first_run;
    Resources used; /* by the check and all timed runs, or by those since a caller zeroed it */
    size_t waiting_samples; /* of those, the ones in which it waited */
    ProgramStatus status;
    const char *detail, *stderr_tail; /* unless it passed: what went wrong and where; both raw */
    bool cannot_start;
} Trial;

/* The times of a sample, divided by its runs. */
typedef struct {
    double wall_ns, cpu_ns, waited_ns;
    double solve_ns; /* of a solver, summed over its workers */
} Sample;

/* The name of a status in the reports of bench and gate. */
static inline const char *trial_status_name(ProgramStatus status) {
    return status == PROGRAM_PASSED ? "ok" : program_status_name(status);
}

static inline bool trial_has_failed(const Trial *trial) {
    return trial->status != PROGRAM_PASSED && trial->status != PROGRAM_SKIPPED;
}

/* The task that takes the program through the workload once. A caller may add to it. */
Task trial_task(const Trial *trial);

/* Records a task's failure as the trial's, and returns false. `when` is added to the detail. */
bool trial_blame(Trial *trial, const TaskResult *result, const char *when);

/* These three return false if the program misbehaves or the testbed stops. The check is the first
 * run, which gets a process of its own, so that no other workload adds to its memory. */
bool trial_check(Trial *trial);
bool trial_time(Trial *trial, uint64_t repeats, Sample *sample);

/* Runs it unrecorded, and finds how many repeats make a sample long enough to time. */
bool trial_warm_up(Trial *trial, uint64_t *repeats);

/* Takes a sample of each at the same time; trials[first] is started first. They need a Runner each,
 * and no prepare command is run. Returns false if either misbehaves or the testbed stops. */
bool trials_time_in_duet(Trial trials[2], size_t first, uint64_t repeats, Sample samples[2]);

/* The default workloads go far beyond the contest's limits, where even a right solution may fail.
 * So a trial that failed its check on one gets the same forests again, cut down to those limits. It
 * becomes PROGRAM_SKIPPED if it is right on them, and otherwise it reports that second failure. */
void trial_retry_within_limits(Trial *trial);

/* What a program takes to start and to end, which it pays for each file: the least of a few times
 * on one tiny case. It is 0 for a solver, whose times have no start-up in them, and for a program
 * that gets that case wrong. The trial must have been checked, and stays as it is. */
double trial_time_start_up(const Trial *trial);

/* In instructions.c. Gives up, and says what to install, unless Valgrind can be run. */
void instructions_need_tool(const Cancel *cancel);

/* Counts those of one run, in all of its processes. The trial must have been checked. Returns false
 * if the program misbehaves, or if the testbed stops, as it does when a count is not whole. */
bool trial_count_instructions(Trial *trial, double *instructions);

#endif
