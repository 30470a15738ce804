/* A machine on which made-up programs take exactly the time that a test gives them. */
#ifndef DACEY_TESTS_FAKE_MACHINE_H
#define DACEY_TESTS_FAKE_MACHINE_H

#include "measure/trial.h"
#include "report/ruling.h"

enum { FAKE_CASES = 250, FAKE_CALIBRATION_NS = 7000000 };

typedef struct {
    const char *name; /* of its variant, up to any colon */
    uint64_t run_ns;  /* on one thread; its CPU time is half, and solving a quarter */
    uint64_t start_up_ns, peak_bytes;
    uint64_t instructions; /* of a run; its process takes 1,000 more, and has a child of 500 */
    uint64_t stall_every, stall_ns; /* it sleeps for that long */
    uint64_t other_threads_ns;
    uint64_t cpu_ns;         /* if it is not half of run_ns */
    uint64_t wrong_from_run; /* from 1; 0 for never */
    uint64_t wrong_in_run;   /* and in no other */
    uint64_t fails_in_duet_every;
    uint64_t duet_cpu_ns; /* if that is not as alone */
    bool works_in_stalls; /* and does not sleep */
    bool crashes_beyond_limits;
    bool is_wrong_within_limits; /* in the second file of 100 cases */
    uint64_t runs;               /* so far */
} FakeProgram;

typedef struct {
    FakeProgram programs[4];
    uint64_t now_ns;
    /* A letter for each task: its variant's first, so '-' for --prepare; '#' for a calibration. */
    char log[8192];
    uint64_t duets;
    bool is_in_duet;
    size_t most_inputs; /* of any task */
    double longest_timeout;
    Workload workloads[3];
    Input input;
} FakeMachine;

Testbed fake_testbed(FakeMachine *fake);

/* "w0", "w1" and so on, each with FAKE_CASES cases in the file "w.in". */
Workloads fake_workloads(FakeMachine *fake, size_t count);

/* Makes them workloads of the built-in suite. */
void fake_default_workloads(FakeMachine *fake);

/* What the writer prints, once the report has been ruled on. It lasts until the test ends. */
const char *written_by(Writer *writer, Report report);

#endif
