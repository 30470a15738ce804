/* Checks and times one program on one workload. */
#include "measure/trial.h"

#include "program/plugin.h"

/* Several scheduler ticks, and long enough to drown the cost of starting the clock. */
#define LEAST_SAMPLE_NS 20e6

enum { START_UP_RUNS = 5 };

Task trial_task(const Trial *trial) {
    const Workload *const workload = trial->workload;
    Task task = {.program = trial->program,
                 .threads = trial->threads,
                 .limits = trial->testbed->limits,
                 .cancel = trial->testbed->cancel};
    if (trial->testbed->is_per_workload) {
        task.variable = formatted("DACEY_WORKLOAD=%s", workload->path);
        task.may_read = workload->path;
        task.awaits_leftovers = true;
        task.limits.timeout *= (double)workload->inputs.count;
        task.limits.cpu_seconds *= (double)workload->inputs.count;
    } else {
        task.inputs = workload->unpacked ? workload->unpacked : workload->inputs.items;
        task.input_count = workload->inputs.count;
        task.expected = workload->expected.items;
    }
    return task;
}

/* The path of a generated file would mean nothing to the user. */
static const char *input_title(const Workload *workload, size_t input) {
    if (input == NO_INPUT) return workload->name;
    if (!workload->recipe.family) return workload->inputs.items[input].path;
    return workload->inputs.count > 1 ? workload->inputs.items[input].name : workload->name;
}

bool trial_blame(Trial *trial, const TaskResult *result, const char *when) {
    trial->status = result->status;
    trial->cannot_start = result->cannot_start;
    trial->detail = trial->program->file.compile_error
                        ? formatted("%s", result->detail)
                        : formatted("%s: %s%s", input_title(trial->workload, result->input),
                                    result->detail, when);
    trial->stderr_tail =
        equals(result->stderr_tail, result->detail) ? "" : formatted("%s", result->stderr_tail);
    return false;
}

/* Whether the answer file, and not the program, is to blame for a wrong verdict. If so, the
 * testbed's error says that. */
static bool blames_answer_file(const Trial *trial, const TaskResult *result) {
    if (result->status != PROGRAM_WRONG || result->input == NO_INPUT) return false;
    Testbed *const testbed = trial->testbed;
    const Input *const input = &trial->workload->inputs.items[result->input];
    if (!answer_file_is_disputed(input, trial->program, &result->check, testbed->cancel)) {
        return false;
    }
    error_set(&testbed->error,
              "%s: the answer to case %" PRIu64 " is wrong: the built-in solver and %s both say "
              "%s; mend the file, or pass --answers ignore",
              input->answers, result->check.first_wrong_case, trial->program->name,
              result->check.got == ANSWER_YES ? "Yes" : "No");
    return true;
}

bool trial_check(Trial *trial) {
    const Task task = trial_task(trial);
    TaskResult result;
    runner_free(trial->runner);
    if (!testbed_run(trial->testbed, trial->runner, &task, &result)) return false;
    trial->used = trial->first_run = result.used;
    if (result.status == PROGRAM_PASSED) return true;
    return blames_answer_file(trial, &result) ? testbed_stop(trial->testbed)
                                              : trial_blame(trial, &result, "");
}

static Task timed_task(const Trial *trial, uint64_t repeats) {
    Task task = trial_task(trial);
    task.passes = repeats;
    task.stays_loaded = true;
    return task;
}

static bool take_sample(Trial *trial, const TaskResult *result, uint64_t repeats, Sample *sample) {
    if (result->status != PROGRAM_PASSED) {
        return trial_blame(trial, result, " (its first run was right)");
    }
    const Resources used = result->used;
    resources_add(&trial->used, used);
    trial->waiting_samples += used.waited_ns > 0;
    /* A time will be a divisor, and a coarse clock can read 0. */
    *sample = (Sample){.wall_ns = (double)max_size(used.wall_ns, 1) / (double)repeats,
                       .cpu_ns = (double)max_size(used.cpu_ns, 1) / (double)repeats,
                       .waited_ns = (double)used.waited_ns / (double)repeats,
                       .solve_ns = (double)used.solve_ns / (double)repeats};
    return true;
}

bool trial_time(Trial *trial, uint64_t repeats, Sample *sample) {
    const Task task = timed_task(trial, repeats);
    TaskResult result;
    return testbed_run(trial->testbed, trial->runner, &task, &result) &&
           take_sample(trial, &result, repeats, sample);
}

bool trials_time_in_duet(Trial trials[2], size_t first, uint64_t repeats, Sample samples[2]) {
    Testbed *const testbed = trials->testbed;
    if (testbed_has_stopped(testbed)) return false;
    /* The scheduler may favour one Runner's programs for long, so the two swap those as well. A
     * solver has to stay with the Runner that has loaded it. */
    const bool has_solver = trials[0].program->solver || trials[1].program->solver;
    DuetRun runs[2];
    for (size_t i = 0; i < 2; i++) {
        const Trial *const trial = &trials[i ^ first];
        runs[i] = (DuetRun){.runner = has_solver ? trial->runner : trials[i].runner,
                            .task = timed_task(trial, repeats)};
        runs[i].task.limits.timeout *= 2; /* each has half of the CPU */
    }
    testbed->machine.run_duet(runs);
    bool are_right = true;
    for (size_t i = 0; i < 2; i++) {
        if (!runs[i].has_run) {
            testbed->error = runs[i].error;
            return testbed_stop(testbed);
        }
        are_right &= take_sample(&trials[i ^ first], &runs[i].result, repeats, &samples[i ^ first]);
    }
    return are_right;
}

bool trial_warm_up(Trial *trial, uint64_t *repeats) {
    Sample sample;
    for (*repeats = 1; trial_time(trial, *repeats, &sample);) {
        /* A prepare command comes before every run, so no two can be timed together. */
        if (trial->testbed->prepare.text) return true;
        if (sample.wall_ns * (double)*repeats >= LEAST_SAMPLE_NS) return true;
        *repeats =
            min_size((uint64_t)(1.1 * LEAST_SAMPLE_NS / sample.wall_ns) + 1, 1000 * *repeats);
    }
    return false;
}

static void check_within_limits(Trial *trial, const Workload *within) {
    Trial second = {.testbed = trial->testbed,
                    .runner = trial->runner,
                    .program = trial->program,
                    .workload = within,
                    .threads = trial->threads};
    if (trial_check(&second)) {
        trial->status = PROGRAM_SKIPPED;
        trial->detail = formatted("it fails only beyond the contest's limits: %s", trial->detail);
    } else if (trial_has_failed(&second)) {
        second.workload = trial->workload;
        *trial = second;
    }
}

void trial_retry_within_limits(Trial *trial) {
    Testbed *const testbed = trial->testbed;
    const bool is_built_in = trial->program->solver && !plugin_path(trial->program->solver);
    /* Without verdicts nothing shows that a program is right. Our own solvers have no limits. */
    if (!trial_has_failed(trial) || !trial->workload->is_default || testbed->is_per_workload ||
        is_built_in || trial->cannot_start) {
        return;
    }
    Arena arena = {0};
    Workload within = workload_within_limits(trial->workload, &arena);
    if (workload_inspect(&within, ANSWERS_IGNORE, answering_solver(trial->program, 1),
                         testbed->cancel)) {
        check_within_limits(trial, &within);
    }
    array_free(&within.expected);
    arena_free(&arena);
}

double trial_time_start_up(const Trial *trial) {
    static const char TINY[] = "1\n2\nS*\n*H\n";
    static const uint8_t EXPECTED[] = {ANSWER_NO, ANSWER_END};
    if (trial->program->solver) return 0;
    const Input input = input_from_memory(TINY, sizeof TINY - 1);
    Task task = trial_task(trial);
    task.inputs = &input;
    task.input_count = 1;
    task.expected = EXPECTED;
    /* A hang is not worth waiting for. */
    task.limits.timeout =
        fmin(task.limits.timeout, 1 + 2 * (double)trial->first_run.wall_ns / NS_PER_SECOND);
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < START_UP_RUNS; i++) {
        TaskResult result;
        if (!testbed_run(trial->testbed, trial->runner, &task, &result)) return 0;
        if (result.status != PROGRAM_PASSED) return 0;
        least = min_size(least, result.used.wall_ns);
    }
    return (double)least;
}
