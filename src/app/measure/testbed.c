/* The real machine with its calibration, and runs that stop for good at the first error. */
#include "measure/trial.h"

enum { STEPS = 1 << 20, SLOTS = 4096, STREAMS = 4 };

/* It shares no code with the engine, or a slower engine would hide its own slowdown. Like the
 * solvers it keeps several units busy and mispredicts branches: a single chain of dependent steps
 * would not feel a neighbour on the same core. */
uint64_t calibration_run(void) {
    uint64_t slots[SLOTS] = {0};
    uint64_t states[STREAMS] = {1, 2, 3, 4};
    volatile uint64_t taken = 0; /* volatile, so that its branch stays a branch */
    for (uint32_t step = 0; step < STEPS; step++) {
        for (uint32_t i = 0; i < STREAMS; i++) {
            states[i] ^= states[i] << 13;
            states[i] ^= states[i] >> 7;
            states[i] ^= states[i] << 17;
            slots[states[i] % SLOTS] += states[i];
        }
        if (states[0] % 8 == 0) taken = taken + slots[step % SLOTS];
    }
    return taken;
}

static uint64_t time_calibration(void) {
    const uint64_t started = clock_ns();
    (void)calibration_run();
    return clock_ns() - started;
}

Machine machine_real(void) {
    return (Machine){runner_run, duet_run, time_calibration, clock_ns};
}

bool testbed_stop(Testbed *testbed) {
    testbed->has_error = !is_cancelled(testbed->cancel);
    return false;
}

static bool run_on(Testbed *testbed, Runner *runner, const Task *task, TaskResult *result) {
    if (testbed_has_stopped(testbed)) return false;
    return testbed->machine.run(runner, task, result, &testbed->error)
               ? !is_cancelled(testbed->cancel)
               : testbed_stop(testbed);
}

static bool prepare(Testbed *testbed) {
    const Program program = {.name = "--prepare", .threads = UNSET, .command = testbed->prepare};
    const Task task = {
        .program = &program, .limits.timeout = testbed->limits.timeout, .cancel = testbed->cancel};
    TaskResult result;
    if (!run_on(testbed, &testbed->prepare_runner, &task, &result)) return false;
    if (result.status == PROGRAM_PASSED) return true;
    error_set(&testbed->error, "the --prepare command failed: %s",
              with_stderr(result.detail, result.stderr_tail));
    return testbed_stop(testbed);
}

bool testbed_run(Testbed *testbed, Runner *runner, const Task *task, TaskResult *result) {
    return (!testbed->prepare.text || prepare(testbed)) && run_on(testbed, runner, task, result);
}

TaskResult run_tool(Strings words, const char *variable, const Cancel *cancel) {
    const Program program = {.command = command_line_of_words(words, "")};
    const Task task = {.program = &program, .variable = variable, .cancel = cancel};
    Runner runner = {0};
    TaskResult result;
    Error error;
    if (!runner_run(&runner, &task, &result, &error)) give_up_for(EXIT_TROUBLE, &error);
    runner_free(&runner);
    return result;
}
