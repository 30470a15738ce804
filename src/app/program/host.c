/* Both ends of the talk with a host: first dacey's, and then the host's own.
 *
 * A host runs one solver, task after task, until its socket closes. The limits are for one input,
 * while a task may have many inputs and passes. So as it gets on, the host tells its supervisor to
 * start the time anew, and the supervisor holds it to the limits as it does any program. */
#include "program/helper.h"

#include "engine/engine.h"
#include "files/open.h"
#include "program/plugin.h"
#include "program/process.h"

#include <sys/socket.h>

/* For a host that has been told to go. It has nothing left to do, but a wrapper may. */
#define EXIT_GRACE_NS (30 * NS_PER_SECOND)

/* A host starts its time anew about this often, if its inputs take less. */
#define PULSE_NS (20 * NS_PER_MS)

/* The first field of a request. The solver's name or path and the expected answers follow, and then
 * for each input its InputKind and its text or path. */
typedef struct {
    TimeLimits time; /* from one pulse to the next */
    uint64_t input_count, passes;
    uint32_t threads;
    uint32_t keeps_heap; /* 0 or 1; not a bool, which would leave padding to be sent */
} Request;

typedef enum { REPLY_DONE, REPLY_NO_PLUGIN, REPLY_UNREADABLE } ReplyKind;

/* Unless it is REPLY_DONE, the result's detail says what is wrong. */
typedef struct {
    ReplyKind kind;
    uint32_t max_side;
    TaskResult result;
} Reply;

static bool start(Host *host, Supervisor *supervisor, const Task *task, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return fail_to_launch(error, errno);
    }
    char path[PATH_MAX];
    helper_path(path);
    const Launch launch = {
        .wrapper = task->wrapper,
        .arguments = (const char *[]){path, ROLE_HOST, NULL},
        .fallback = "",
        .directory = "",
        .runs_in_empty_folder = runs_in_empty_folder(task->program),
        .variables = {.items = (const char *[]){HELPER_VARIABLE "=" ROLE_HOST}, .count = 1},
        .input = ends[1],
        .conditions = host->conditions,
    };
    const bool is_launched = supervisor_launch(supervisor, &launch, error);
    (void)close(ends[1]);
    if (!is_launched) (void)close(ends[0]);
    host->solver = is_launched ? task->program->solver : NULL;
    host->socket = ends[0];
    return is_launched;
}

/* Closes its socket, on which it exits, and has it killed if it takes too long over that. */
static bool stop(Host *host, Supervisor *supervisor, const Cancel *cancel, Ending *ending,
                 Error *error) {
    (void)close(host->socket);
    host->solver = NULL;
    const Cancel patience = {.deadline_ns = clock_ns() + EXIT_GRACE_NS, .parent = cancel};
    return supervisor_wait(supervisor, &patience, NULL, ending, error);
}

bool host_dismiss(Host *host, Supervisor *supervisor, Error *error) {
    Ending ending;
    return !host->solver || stop(host, supervisor, NULL, &ending, error);
}

/* In another folder or process, a relative name or /dev/stdin would mean another file. */
static void add_path(TextBuilder *body, const char *path, const Program *program) {
    char absolute[PATH_MAX];
    const bool resolves =
        (runs_in_empty_folder(program) && *path != '/') || starts_with(path, "/dev/");
    field_add_text(body, resolves && realpath(path, absolute) ? absolute : path);
}

/* Threads may be at work on all the inputs at once, so their CPU time is allowed for together. */
static TimeLimits time_between_pulses(TimeLimits each, size_t inputs) {
    return (TimeLimits){
        .timeout_ns = each.timeout_ns ? each.timeout_ns + PULSE_NS : 0,
        .cpu_ns = each.cpu_ns ? (each.cpu_ns + PULSE_NS) * inputs : 0,
    };
}

static void pack(TextBuilder *body, const Task *task, const Conditions *conditions) {
    const Program *const program = task->program;
    const Request request = {.time = time_between_pulses(conditions->time, task->input_count),
                             .input_count = task->input_count,
                             .passes = task_passes(task),
                             .threads = task->threads,
                             .keeps_heap = task->stays_loaded};
    text_clear(body);
    field_add(body, &request, sizeof request);
    if (plugin_path(program->solver)) {
        add_path(body, plugin_path(program->solver), program);
    } else {
        field_add_text(body, program->solver->name);
    }
    const uint8_t *end = task->expected;
    for (size_t i = 0; i < task->input_count; i++) end = expected_end(expected_at(end));
    field_add(body, task->expected, (size_t)(end - task->expected));
    for (size_t i = 0; i < task->input_count; i++) {
        const Input *const input = &task->inputs[i];
        field_add(body, &input->kind, sizeof input->kind);
        if (input->kind == INPUT_MEMORY) {
            field_add(body, input->memory, (size_t)input->size);
        } else {
            add_path(body, input->path, program);
        }
    }
}

/* Returns 0 once the message holds the reply, or an errno value: EPIPE if the host has gone, or is
 * to go because the task is cancelled. */
static int converse(Host *host, const Cancel *cancel, bool *has_loaded) {
    Message *const message = &host->message;
    int number =
        message_send(host->socket, MESSAGE_REQUEST, message->body.items, message->body.count, -1);
    while (!number || number == EPIPE) {
        if (!message_wait(host->socket, cancel)) return EPIPE;
        number = message_receive(host->socket, message);
        if (number || message->kind == MESSAGE_REPLY) break;
        *has_loaded = true;
    }
    return number;
}

static void rule_on_ending(TaskResult *result, const Task *task, const Ending *ending,
                           bool has_loaded) {
    const bool knows_input = has_loaded && task->input_count == 1;
    *result = (TaskResult){.input = knows_input ? 0 : NO_INPUT, .used = ending->used};
    result_of_ending(result, task, ending);
    if (!has_loaded) {
        result_say(result, ", while it was being loaded");
        result->cannot_start = result->status == PROGRAM_CRASH;
    } else if (ending->kind == END_EXITED && ending->status == 0) {
        result_say(result, ", before it had given its verdicts");
    }
}

static bool take_reply(Host *host, const Task *task, TaskResult *result, Error *error) {
    Reply reply;
    memcpy(&reply, host->message.body.items, sizeof reply);
    *result = reply.result;
    host->max_side = reply.max_side;
    result->cannot_start = host->is_no_plugin = reply.kind == REPLY_NO_PLUGIN;
    if (reply.kind == REPLY_UNREADABLE) {
        return fail(error, "%s: %s", task->inputs[result->input].path, result->detail);
    }
    const uint64_t runs = task->input_count * task_passes(task);
    const Ending overrun = {.kind = limit_overrun(task->limits, result->used, runs),
                            .used = result->used};
    if (runs > 0 && overrun.kind) rule_on_ending(result, task, &overrun, true);
    return true;
}

static bool can_reuse_host(const Host *host, const Task *task, const Conditions *conditions) {
    return host->solver == task->program->solver && task->wrapper.count == 0 &&
           host->conditions.memory_bytes == conditions->memory_bytes &&
           host->conditions.stack_bytes == conditions->stack_bytes &&
           host->conditions.time.cpu_ns == conditions->time.cpu_ns;
}

bool host_run(Host *host, Supervisor *supervisor, const Task *task, const Conditions *conditions,
              TaskResult *result, Error *error) {
    bool has_loaded = can_reuse_host(host, task, conditions);
    if (!has_loaded) {
        host->conditions = *conditions;
        host->conditions.stdout_use = STDOUT_SETS_TIME;
        if (!host_dismiss(host, supervisor, error) || !start(host, supervisor, task, error)) {
            return false;
        }
    }
    host->is_no_plugin = false;
    host->max_side = 0;
    pack(&host->message.body, task, conditions);
    const int number = converse(host, task->cancel, &has_loaded);
    const bool has_run = number ? number == EPIPE || fail_to_launch(error, number)
                                : take_reply(host, task, result, error);
    const bool may_stay = task->stays_loaded || !plugin_path(task->program->solver);
    if (!number && !result->status && may_stay && task->wrapper.count == 0) return true;
    Ending ending;
    if (!stop(host, supervisor, task->cancel, &ending, error)) return false;
    if (number) rule_on_ending(result, task, &ending, has_loaded);
    result_keep_stderr(result, &ending);
    return has_run;
}

/* One input's verdicts, kept until the clock has stopped. Only that input's calls touch them. */
typedef struct {
    Expected expected;
    uint8_t *verdicts; /* room for one more than is expected */
    uint64_t count, solve_ns;
} GivenVerdicts;

/* The host's own state. */
typedef struct {
    int socket, to_supervisor;
    const Solver *solver; /* the first request's is the only one */
    Request request;
    Input *inputs;
    GivenVerdicts *given;
    pthread_mutex_t lock; /* for all below, while the engine runs */
    uint64_t pulse_ns;
    size_t faulty; /* the first input with a fault, or NO_INPUT */
    Fault fault;
} Hosting;

static bool take_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    GivenVerdicts *const given = &((Hosting *)context)->given[tally->index];
    const size_t room = given->expected.count + 1;
    if (tally->cases < room) {
        memcpy(given->verdicts + tally->cases, verdicts->values,
               min_size(verdicts->count, room - tally->cases));
    }
    given->count = tally->cases + verdicts->count;
    return true;
}

static void pulse(Hosting *hosting, TimeLimits limits) {
    (void)!write(hosting->to_supervisor, &limits, sizeof limits); /* if it has gone, so do we */
    hosting->pulse_ns = clock_ns();
}

static bool finish_input(void *context, InputTally *tally) {
    Hosting *const hosting = context;
    hosting->given[tally->index].solve_ns = tally->timing.solve_ns;
    pthread_mutex_lock(&hosting->lock);
    if (clock_ns() - hosting->pulse_ns >= PULSE_NS) pulse(hosting, hosting->request.time);
    if (tally->fault.kind && tally->fault.kind != FAULT_CANCELLED &&
        tally->index < hosting->faulty) {
        hosting->faulty = tally->index;
        hosting->fault = tally->fault;
    }
    pthread_mutex_unlock(&hosting->lock);
    return !tally->fault.kind;
}

static void rule_on_pass(Hosting *hosting, Reply *reply) {
    TaskResult *const result = &reply->result;
    if (hosting->faulty != NO_INPUT) {
        need_memory(hosting->fault.kind != FAULT_MEMORY);
        *result =
            (TaskResult){.status = PROGRAM_CRASH, .input = hosting->faulty, .used = result->used};
        result_say(result, "%s", hosting->fault.cause);
        if (hosting->fault.kind == FAULT_UNREADABLE) reply->kind = REPLY_UNREADABLE;
    }
    for (size_t i = 0; i < hosting->request.input_count && !result->status; i++) {
        GivenVerdicts *const given = &hosting->given[i];
        result->used.solve_ns += given->solve_ns;
        result_of_verdicts(result, given->expected, given->verdicts, (size_t)given->count);
        if (result->status) result->input = i;
        given->count = 0;
    }
}

static void run_passes(Hosting *hosting, Reply *reply) {
    const Job job = {
        .inputs = hosting->inputs,
        .input_count = (size_t)hosting->request.input_count,
        .solver = hosting->solver,
        .isa = isa_chosen(),
        .threads = hosting->request.threads,
        .sink = {.context = hosting,
                 .verdicts = take_verdicts,
                 .finish = finish_input,
                 .is_concurrent = true},
    };
    if (hosting->request.keeps_heap) process_keep_heap();
    pulse(hosting, hosting->request.time);
    write_kernel_setting("/proc/self/clear_refs", "5"); /* the peak starts anew */
    Resources *const used = &reply->result.used;
    const ThreadTime before = thread_time_since((ThreadTime){0});
    for (uint64_t pass = 0; pass < hosting->request.passes && !reply->result.status; pass++) {
        const uint64_t cpu_before = clock_read(CLOCK_PROCESS_CPUTIME_ID);
        const uint64_t started = clock_ns();
        need_memory(engine_run(&job, NULL));
        used->wall_ns += clock_ns() - started;
        used->cpu_ns += clock_read(CLOCK_PROCESS_CPUTIME_ID) - cpu_before;
        rule_on_pass(hosting, reply);
    }
    resources_split(used, thread_time_since(before));
    used->peak_bytes = process_peak_bytes();
}

static void unpack_inputs(Hosting *hosting, const char *at, Arena *arena) {
    const size_t count = (size_t)hosting->request.input_count;
    const Field expected = field_take(&at);
    const uint8_t *answers = (const uint8_t *)expected.bytes;
    uint8_t *verdicts = arena_zeroed(arena, expected.size, 1);
    hosting->inputs = arena_zeroed(arena, count, sizeof *hosting->inputs);
    hosting->given = arena_zeroed(arena, count, sizeof *hosting->given);
    for (size_t i = 0; i < count; i++) {
        InputKind kind = INPUT_BROKEN;
        memcpy(&kind, field_take(&at).bytes, sizeof kind);
        const Field source = field_take(&at);
        hosting->inputs[i] = kind == INPUT_MEMORY ? input_from_memory(source.bytes, source.size)
                                                  : input_examined(source.bytes);
        hosting->given[i] = (GivenVerdicts){.expected = expected_at(answers), .verdicts = verdicts};
        answers = expected_end(hosting->given[i].expected);
        verdicts += hosting->given[i].expected.count + 1;
    }
}

static bool load_solver(Hosting *hosting, const char *name, Reply *reply) {
    Error error = {.text = "there is no such solver"};
    hosting->solver =
        strchr(name, '/') ? plugin_load(formatted("%s", name), &error) : solver_named(name);
    if (hosting->solver) {
        (void)message_send(hosting->socket, MESSAGE_LOADED, NULL, 0, -1); /* the reply tells too */
        return true;
    }
    reply->kind = REPLY_NO_PLUGIN;
    reply->result.status = PROGRAM_CRASH;
    result_say(&reply->result, "%s", error.text);
    return false;
}

static Reply serve(Hosting *hosting, const char *at) {
    Reply reply = {.result.input = NO_INPUT};
    hosting->faulty = NO_INPUT;
    memcpy(&hosting->request, field_take(&at).bytes, sizeof hosting->request);
    const char *const name = field_take(&at).bytes;
    if (!hosting->solver && !load_solver(hosting, name, &reply)) return reply;
    reply.max_side = hosting->solver->max_side;
    if (hosting->request.input_count == 0) return reply;
    Arena arena = {0};
    unpack_inputs(hosting, at, &arena);
    run_passes(hosting, &reply);
    arena_free(&arena);
    return reply;
}

/* A plug-in that uses its stdin or stdout gets /dev/null, and none of our messages. */
static int take_over(int stream) {
    const int ours = fcntl(stream, F_DUPFD_CLOEXEC, STANDARD_STREAMS);
    return ours >= 0 && close(stream) == 0 && open("/dev/null", O_RDWR) == stream ? ours : -1;
}

int host_main(void) {
    Hosting hosting = {.socket = take_over(STDIN_FILENO), .lock = PTHREAD_MUTEX_INITIALIZER};
    hosting.to_supervisor = take_over(STDOUT_FILENO);
    if (hosting.socket < 0 || hosting.to_supervisor < 0) return EXIT_FAILURE;
    helper_share_lack_of_memory(hosting.socket);
    process_fit_heaps();
    Message request = {0};
    while (message_receive(hosting.socket, &request) == 0) {
        const Reply reply = serve(&hosting, request.body.items);
        pulse(&hosting, (TimeLimits){.is_idle = true});
        if (message_send(hosting.socket, MESSAGE_REPLY, &reply, sizeof reply, -1) != 0) break;
    }
    array_free(&request.body);
    return 0;
}
