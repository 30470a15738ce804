/* Gives a task its conditions, and runs it once: as a command, or in a host. */
#include "program/runner.h"

#include "files/open.h"
#include "program/plugin.h"

#include <sys/mman.h>

/* Far more than any way of spacing the verdicts takes. */
enum { OUTPUT_BYTES = 1 << 20, OUTPUT_BYTES_PER_CASE = 16 };

enum { TOOL_OUTPUT_BYTES = 16 << 20, TOOL_SHOWN_BYTES = 1024, TOOL_SHOWN_LINES = 10 };

/* A plug-in that takes longer to load is left to its tasks, which allow the whole timeout. */
enum { CHECK_SECONDS = 5 };

/* Valgrind has some 100 GiB of address space for a program, of which each thread reserves a stack.
 */
#define WRAPPED_STACK_BYTES (UINT64_C(128) << 20)

/* A file, not a pipe: programs seek in their stdin, or map it. */
static int open_memory(const Input *input, Error *error) {
    const int descriptor = memfd_create("dacey-input", MFD_CLOEXEC);
    const int number =
        descriptor < 0 ? errno : write_all(descriptor, input->memory, (size_t)input->size);
    if (!number && lseek(descriptor, 0, SEEK_SET) == 0) return descriptor;
    error_set_system(error, number ? number : errno, "cannot make an input for the program");
    if (descriptor >= 0) (void)close(descriptor);
    return -1;
}

static int open_input(const Input *input, const Cancel *cancel, Error *error) {
    if (input->kind == INPUT_MEMORY) return open_memory(input, error);
    Fault fault = {0};
    const int descriptor = input_open_plain(input, cancel, NULL, &fault);
    if (descriptor < 0) fault_describe(&fault, input->path, error);
    return descriptor;
}

/* A task under way. */
typedef struct {
    Runner *runner;
    const Task *task;
    Conditions conditions;
    Error *error;
} TaskRun;

static bool run_launch(const TaskRun *run, const Launch *launch, Expected expected,
                       TaskResult *result) {
    Runner *const runner = run->runner;
    const Cancel *const cancel = run->task->cancel;
    Ending ending;
    text_clear(&runner->output);
    if (is_cancelled(cancel) || !supervisor_launch(&runner->supervisor, launch, run->error) ||
        !supervisor_wait(&runner->supervisor, cancel, &runner->output, &ending, run->error)) {
        return false;
    }
    resources_add(&result->used, ending.used);
    result_of_program(result, run->task, expected, &runner->output, &ending);
    return true;
}

static bool run_pass(const TaskRun *run, Launch launch, TaskResult *result) {
    const Task *const task = run->task;
    if (task->input_count == 0) return run_launch(run, &launch, (Expected){0}, result);
    const uint8_t *answers = task->expected;
    for (size_t i = 0; i < task->input_count && !result->status; i++) {
        const Expected expected = expected_at(answers);
        answers = expected_end(expected);
        launch.conditions.stdout_use = STDOUT_SENT;
        launch.conditions.output_bytes =
            OUTPUT_BYTES + OUTPUT_BYTES_PER_CASE * (uint64_t)expected.count;
        launch.conditions.has_long_output = expected.count * sizeof "Yes" > PIPE_BYTES;
        launch.input = open_input(&task->inputs[i], task->cancel, run->error);
        if (launch.input < 0) return false;
        const bool has_run = run_launch(run, &launch, expected, result);
        (void)close(launch.input);
        if (!has_run) return false;
        if (result->status && !result->cannot_start) result->input = i;
    }
    return true;
}

static bool run_command(const TaskRun *run, TaskResult *result) {
    const Task *const task = run->task;
    const CommandLine *const command = &task->program->command;
    Arena arena = {0};
    Strings variables = {0};
    if (task->variable) array_add(&variables, &arena, task->variable);
    array_append(&variables, &arena, task->program->variables.items,
                 task->program->variables.count);
    const Launch launch = {
        .wrapper = task->wrapper,
        .arguments = command->arguments,
        .fallback = command->skips_shell && task->wrapper.count == 0 ? command->text : "",
        .directory = command->directory,
        .runs_in_empty_folder = runs_in_empty_folder(task->program),
        .variables = variables,
        .input = -1,
        .confinement =
            confinement_widen(task->program->confinement, task->may_read, task->may_write, &arena),
        .conditions = run->conditions,
    };
    bool has_run = true;
    for (uint64_t pass = 0; has_run && pass < task_passes(task) && !result->status; pass++) {
        has_run = run_pass(run, launch, result);
    }
    arena_free(&arena);
    return has_run;
}

static TaskRun prepare_run(Runner *runner, const Task *task, Error *error) {
    if (!runner->capacity.memory_bytes) runner->capacity = machine_capacity();
    const uint64_t share = runner->capacity.memory_bytes / max_u64(runner->at_once, 1);
    const uint64_t limit = task->limits.memory_bytes;
    const bool is_wrapped = task->wrapper.count > 0;
    const Conditions conditions = {
        .time = {.timeout_ns = seconds_to_ns(task->limits.timeout),
                 .cpu_ns = seconds_to_ns(task->limits.cpu_seconds)},
        .memory_bytes = limit ? min_u64(limit, share) : share,
        .stack_bytes =
            min_u64(runner->capacity.large_stack, is_wrapped ? WRAPPED_STACK_BYTES : UINT64_MAX),
        .leftovers = task->awaits_leftovers ? LEFTOVERS_AWAITED
                     : is_wrapped           ? LEFTOVERS_ASKED_TO_END
                                            : LEFTOVERS_KILLED,
    };
    return (TaskRun){.runner = runner, .task = task, .conditions = conditions, .error = error};
}

/* Whatever goes wrong after a signal is the signal's doing, not the program's. */
static bool run_task(const TaskRun *run, TaskResult *result) {
    Host *const host = &run->runner->host;
    Supervisor *const supervisor = &run->runner->supervisor;
    *result = (TaskResult){.input = NO_INPUT};
    const bool has_run =
        run->task->program->solver
            ? host_run(host, supervisor, run->task, &run->conditions, result, run->error)
            : host_dismiss(host, supervisor, run->error) && run_command(run, result);
    return is_cancelled(run->task->cancel) ? fail(run->error, "interrupted") : has_run;
}

TaskResult result_of_failed_build(const ProgramFile *file) {
    const char *const lines = file->compile_error;
    TaskResult result = {.status = file->is_untested ? PROGRAM_UNTESTED : PROGRAM_COMPILE_ERROR,
                         .input = NO_INPUT,
                         .cannot_start = true};
    const char *line = file->is_untested ? NULL : strcasestr(lines, "error");
    if (!line) line = lines;
    while (line > lines && line[-1] != '\n') line--;
    (void)snprintf(result.detail, sizeof result.detail, "%.*s", (int)strcspn(line, "\n"), line);
    (void)snprintf(result.stderr_tail, sizeof result.stderr_tail, "%s", lines);
    return result;
}

/* A program that was refused a file says so, or else ends without a word. */
static void add_likely_cause(TaskResult *result, const Task *task) {
    const Program *const program = task->program;
    const char *const said = result->stderr_tail;
    if (result->status != PROGRAM_CRASH && result->status != PROGRAM_WRONG) return;
    if (program->heap_is_full && strstr(said, program->heap_is_full)) {
        result->status = PROGRAM_MEMORY;
        result_say(result, "; its heap was full at the memory limit");
    } else if (program->confinement &&
               (*said ? mentions_refusal(said) : result->check.given == 0)) {
        result_say(result, "; " CONFINEMENT_HINT);
    } else if (program->hint && result->status == PROGRAM_CRASH) {
        result_say(result, "%s", program->hint);
    }
}

bool runner_run(Runner *runner, const Task *task, TaskResult *result, Error *error) {
    assert(task->expected || task->input_count == 0);
    if (task->program->file.compile_error) {
        *result = result_of_failed_build(&task->program->file);
        return true;
    }
    TaskRun run = prepare_run(runner, task, error);
    const bool has_run = run_task(&run, result);
    if (has_run) add_likely_cause(result, task);
    return has_run;
}

static const char *first_lines_of(const TextBuilder *output) {
    const char *const text = text_of(output);
    size_t size = 0;
    for (size_t lines = 0; size < min_u64(output->count, TOOL_SHOWN_BYTES); size++) {
        if (text[size] == '\n' && ++lines == TOOL_SHOWN_LINES) break;
    }
    while (size > 0 && text[size - 1] == '\n') size--;
    return arena_copy(LASTING, text, size);
}

bool runner_run_tool(Runner *runner, const Task *task, TaskResult *result, const char **first_lines,
                     Error *error) {
    TaskRun run = prepare_run(runner, task, error);
    run.conditions.stdout_use = STDOUT_SENT_WITH_STDERR;
    run.conditions.output_bytes = TOOL_OUTPUT_BYTES;
    run.conditions.stack_bytes = runner->capacity.user_stack;
    const bool has_run = run_task(&run, result);
    *first_lines = result->status ? first_lines_of(&runner->output) : "";
    return has_run;
}

void runner_free(Runner *runner) {
    Error ignored; /* whatever fails, its processes end */
    (void)host_dismiss(&runner->host, &runner->supervisor, &ignored);
    supervisor_free(&runner->supervisor);
    array_free(&runner->host.message.body);
    array_free(&runner->output);
    *runner = (Runner){0};
}

void programs_check(Programs programs, double timeout, const Cancel *cancel) {
    Runner runner = {0};
    const double patience = timeout > 0 && timeout < CHECK_SECONDS ? timeout : CHECK_SECONDS;
    for_each (program, programs) {
        if (!program->solver || !plugin_path(program->solver)) continue;
        const Task task = {.program = program, .limits.timeout = patience, .cancel = cancel};
        TaskResult result;
        Error error;
        const bool has_run = runner_run(&runner, &task, &result, &error);
        if (is_cancelled(cancel)) break;
        if (!has_run) give_up_for(EXIT_TROUBLE, &error);
        if (runner.host.is_no_plugin) give_up(EXIT_USAGE, "%s", result.detail);
        if (runner.host.max_side) plugin_set_max_side(program->solver, runner.host.max_side);
    }
    runner_free(&runner);
}
