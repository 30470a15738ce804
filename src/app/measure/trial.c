#include "measure/trial.h"

#include "measure/pass.h"

#include <sys/resource.h>

/* Several scheduler ticks, and long enough to drown the cost of starting the clock. */
#define LEAST_SAMPLE_NS 20e6

const char *trial_status_name(TrialStatus status) {
    static const char *const NAMES[TRIAL_STATUSES] = {"ok", "wrong", "timeout", "failed"};
    return NAMES[status];
}

bool trial_check(Trial *trial) {
    if (trial->is_per_workload) return pass_program(trial, NULL, NULL);
    const Inputs *const inputs = &trial->workload->inputs;
    const uint8_t *expected = trial->workload->expected.data;
    for (size_t i = 0; i < inputs->count; i++) {
        Expectation expectation = {expected};
        const Input *const input = &inputs->items[i];
        Timing timing = {0};
        if (!(trial->variant->solver ? pass_solver(trial, input, 1, &expectation, &timing)
                                     : pass_program(trial, input, &expectation))) {
            return false;
        }
        expected += expectation.matched + 1;
    }
    return true;
}

static bool run_pass(Trial *trial, Timing *timing) {
    const Inputs *const inputs = &trial->workload->inputs;
    if (trial->variant->solver) {
        return pass_solver(trial, inputs->items, inputs->count, NULL, timing);
    }
    if (trial->is_per_workload) return pass_program(trial, NULL, NULL);
    for (size_t i = 0; i < inputs->count; i++) {
        if (!pass_program(trial, &inputs->items[i], NULL)) return false;
    }
    return true;
}

static uint64_t cpu_ns(const Trial *trial) {
    if (trial->variant->solver) return clock_read(CLOCK_PROCESS_CPUTIME_ID);
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_CHILDREN, &usage); /* fails only on a bad argument */
    return (uint64_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * NS_PER_SECOND +
           (uint64_t)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
}

bool trial_time(Trial *trial, uint64_t passes, Sample *sample) {
    Timing timing = {0};
    const uint64_t cpu_before = cpu_ns(trial);
    const uint64_t started = clock_ns();
    for (uint64_t i = 0; i < passes; i++) {
        if (!run_pass(trial, &timing)) return false;
    }
    sample->wall_ns = (double)(clock_ns() - started) / (double)passes;
    sample->cpu_ns = (double)(cpu_ns(trial) - cpu_before) / (double)passes;
    sample->solve_ns = (double)timing.solve_ns / (double)passes;
    return true;
}

bool trial_warm_up(Trial *trial, uint64_t *passes) {
    Sample sample;
    for (*passes = 1; trial_time(trial, *passes, &sample);) {
        if (sample.wall_ns * (double)*passes >= LEAST_SAMPLE_NS) return true;
        *passes = (uint64_t)(1.1 * LEAST_SAMPLE_NS / sample.wall_ns) + 1;
    }
    return false;
}
