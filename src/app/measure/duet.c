#include "measure/duet.h"

#include "base/thread.h"

bool cpu_hold(cpu_set_t *before) {
    const int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof *before, before) != 0) return false;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)current, &one);
    return sched_setaffinity(0, sizeof one, &one) == 0;
}

void cpu_release(const cpu_set_t *before) {
    (void)sched_setaffinity(0, sizeof *before, before); /* fails only if they were all taken away */
}

static void *run_one(void *argument) {
    DuetRun *const run = argument;
    run->has_run = runner_run(run->runner, &run->task, &run->result, &run->error);
    return NULL;
}

/* Where no thread can be started, they run in turn, which is only less exact. */
void duet_run(DuetRun runs[2]) {
    pthread_t partner;
    const bool has_partner = thread_start(&partner, run_one, &runs[1], false);
    (void)run_one(&runs[0]);
    if (has_partner) {
        pthread_join(partner, NULL);
    } else {
        (void)run_one(&runs[1]);
    }
}
