/* One variant on one workload: checked once, then timed again and again. */
#ifndef DACEY_MEASURE_TRIAL_H
#define DACEY_MEASURE_TRIAL_H

#include "base/observer.h"
#include "measure/workload.h"

typedef enum { TRIAL_OK, TRIAL_WRONG, TRIAL_TIMEOUT, TRIAL_FAILED, TRIAL_STATUSES } TrialStatus;

typedef struct {
    const Variant *variant;
    const Workload *workload;
    uint32_t threads;     /* of a built-in solver */
    bool is_per_workload; /* a program runs once, on $DACEY_WORKLOAD, and its output is not checked
                           */
    double timeout;       /* seconds for one file */
    const Cancel *cancel;
    /* The rest starts zeroed. A trial that is cancelled keeps TRIAL_OK. */
    TrialStatus status;
    char detail[512]; /* what went wrong, and where */
} Trial;

/* For one pass over the workload. */
typedef struct {
    double wall_ns, cpu_ns;
    double solve_ns; /* of a built-in solver, summed over its workers */
} Sample;

const char *trial_status_name(TrialStatus status);

/* Each returns false if the variant misbehaves or the trial is cancelled. */
bool trial_check(Trial *trial);
bool trial_time(Trial *trial, uint64_t passes, Sample *sample);

/* Runs it unrecorded, and finds how many passes make a sample long enough to time. */
bool trial_warm_up(Trial *trial, uint64_t *passes);

#endif
