#include "support/fake_machine.h"

#include "support/harness.h"

#include <inttypes.h>

static FakeMachine *machine; /* of the latest testbed */

static void add_to_log(char letter) {
    const size_t length = strlen(machine->log);
    if (length + 1 < sizeof machine->log) machine->log[length] = letter;
}

static FakeProgram *program_of(const Program *real) {
    FakeProgram *program = machine->programs;
    while (program->name && strncmp(program->name, real->name, strcspn(real->name, ":")) != 0) {
        program++;
    }
    require(program->name);
    return program;
}

static void write_count(const char *name, uint64_t count) {
    char text[64];
    (void)snprintf(text, sizeof text, "events: Ir\n1 2\nsummary: %" PRIu64 "\n", count);
    write_file(name, text);
}

static void misbehave(TaskResult *result, ProgramStatus status, size_t input, const char *detail) {
    *result = (TaskResult){.status = status, .input = input, .stderr_tail = "first\n<last>"};
    (void)snprintf(result->detail, sizeof result->detail, "%s", detail);
}

static void run_once(FakeProgram *program, const Task *task, TaskResult *result) {
    const bool is_in_memory = task->input_count > 0 && task->inputs->kind == INPUT_MEMORY;
    if (is_in_memory && task->inputs->size < 20) {
        result->used.wall_ns += program->start_up_ns;
        return;
    }
    program->runs++;
    const bool stalls = program->stall_every && program->runs % program->stall_every == 0;
    result->used.wall_ns += program->run_ns / max_size(task->threads, 1);
    result->used.wall_ns += stalls ? program->stall_ns : 0;
    if (stalls && program->works_in_stalls) result->used.cpu_ns += program->stall_ns;
    if (stalls && !program->works_in_stalls) result->used.waited_ns += program->stall_ns;
    result->used.other_threads_ns += program->other_threads_ns;
    result->used.cpu_ns += program->cpu_ns ? program->cpu_ns : program->run_ns / 2;
    if (task->program->solver) result->used.solve_ns += program->run_ns / 4;
    result->used.peak_bytes = program->peak_bytes;
    if ((program->wrong_from_run && program->runs >= program->wrong_from_run) ||
        program->runs == program->wrong_in_run) {
        misbehave(result, PROGRAM_WRONG, task->input_count ? 0 : NO_INPUT, "case 2: bad");
    } else if (is_in_memory && program->is_wrong_within_limits) {
        misbehave(result, PROGRAM_WRONG, 1, "case 7: bad");
    } else if (!is_in_memory && program->crashes_beyond_limits) {
        misbehave(result, PROGRAM_CRASH, task->input_count ? 0 : NO_INPUT, "crashed");
    }
}

static bool run(Runner *runner, const Task *task, TaskResult *result, Error *error) {
    (void)runner, (void)error;
    FakeProgram *const program = program_of(task->program);
    const uint64_t passes = max_size(task->passes, 1);
    require(task->expected || task->input_count == 0);
    add_to_log(*task->program->name);
    machine->most_inputs = max_size(machine->most_inputs, task->input_count);
    machine->longest_timeout = fmax(machine->longest_timeout, task->limits.timeout);
    *result = (TaskResult){.input = NO_INPUT};
    for (uint64_t i = 0; i < passes && !result->status; i++) run_once(program, task, result);
    if (machine->is_in_duet && program->duet_cpu_ns) {
        result->used.cpu_ns = passes * program->duet_cpu_ns;
    }
    if (machine->is_in_duet && program->fails_in_duet_every &&
        machine->duets % program->fails_in_duet_every == 0) {
        misbehave(result, PROGRAM_WRONG, 0, "case 1: bad");
    }
    if (task->wrapper.count) write_count("counts/1", 1000 + passes * program->instructions);
    if (task->wrapper.count) write_count("counts/2", 500);
    machine->now_ns += result->used.wall_ns;
    return true;
}

static void run_duet(DuetRun runs[2]) {
    require(runs[0].runner != runs[1].runner);
    machine->duets++;
    machine->is_in_duet = true;
    for (DuetRun *one = runs; one < runs + 2; one++) {
        one->has_run = run(one->runner, &one->task, &one->result, &one->error);
    }
    machine->is_in_duet = false;
}

static uint64_t time_calibration(void) {
    add_to_log('#');
    return FAKE_CALIBRATION_NS;
}

static uint64_t read_clock(void) {
    return machine->now_ns;
}

/* The linker sends the progress of every test here. */
// NOLINTBEGIN(bugprone-reserved-identifier)
void __wrap_show_progress(const char *unit, double amount, double fraction) {
    require(*unit && amount > 0 && fraction >= 0 && fraction <= 1);
}

void __wrap_count_progress(const char *unit, uint64_t done, uint64_t all) {
    require(*unit && done > 0 && done <= all);
}
// NOLINTEND(bugprone-reserved-identifier)

Testbed fake_testbed(FakeMachine *fake) {
    machine = fake;
    return (Testbed){.machine = {.run = run,
                                 .run_duet = run_duet,
                                 .time_calibration = time_calibration,
                                 .clock_ns = read_clock},
                     .seed = 1,
                     .limits.timeout = 60,
                     .count_directory = "counts"};
}

Workloads fake_workloads(FakeMachine *fake, size_t count) {
    static const char *const NAMES[] = {"w0", "w1", "w2"};
    static uint8_t expected[] = {ANSWER_END};
    require(count <= COUNT_OF(NAMES));
    fake->input = (Input){.kind = INPUT_FILE, .path = "w.in", .name = "w.in"};
    for (size_t i = 0; i < count; i++) {
        fake->workloads[i] = (Workload){.name = NAMES[i],
                                        .path = "/w.in",
                                        .inputs = {.items = &fake->input, .count = 1},
                                        .cases = FAKE_CASES,
                                        .expected = {.items = expected}};
    }
    return (Workloads){.items = fake->workloads, .count = count};
}

void fake_default_workloads(FakeMachine *fake) {
    for (size_t i = 0; i < COUNT_OF(fake->workloads); i++) {
        fake->workloads[i].is_default = true;
        fake->workloads[i].recipe =
            (Recipe){.family = family_named("maze"), .cases = FAKE_CASES, .size = 500, .seed = 1};
    }
}

const char *written_by(Writer *writer, Report report) {
    FILE *const file = fopen("written", "we");
    require(file);
    report_rule(&report);
    writer(file, &report);
    require(fclose(file) == 0);
    return read_file("written");
}
