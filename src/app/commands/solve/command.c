/* dacey solve: prints the verdicts as they come, and nothing else. */
#include "driver/driver.h"

#include <poll.h>

enum { HELD_BYTES = 64 << 10 };

typedef struct {
    bool wants_routes;
} SolveOptions;

typedef struct {
    ExitCode code;
    int write_error;
    TextBuilder lines;
} Solving;

/* Past stdio: verdicts come in large blocks already, and a reader should get them at once. */
static void write_stdout(void *context, const void *bytes, size_t size) {
    Solving *const solving = context;
    if (!solving->write_error) solving->write_error = write_all(STDOUT_FILENO, bytes, size);
}

/* A long route is written from where it is. */
static void print_routes(Solving *solving, const Verdicts *verdicts) {
    TextBuilder *const lines = &solving->lines;
    for (size_t i = 0; i < verdicts->count; i++) {
        const char *const route = verdicts_route(verdicts, i);
        const size_t length = strlen(route);
        const char *const start = length > 0 ? "Yes " : "No";
        text_append(lines, start, strlen(start));
        if (lines->count + length < HELD_BYTES) {
            text_append(lines, route, length);
        } else {
            write_stdout(solving, lines->items, lines->count);
            write_stdout(solving, route, length);
            text_clear(lines);
        }
        text_append(lines, "\n", 1);
    }
    write_stdout(solving, lines->items, lines->count);
    text_clear(lines);
}

static bool print_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)tally;
    if (verdicts->route_starts) {
        print_routes(context, verdicts);
    } else {
        verdicts_write(verdicts->values, verdicts->count, write_stdout, context);
    }
    return !((const Solving *)context)->write_error;
}

static bool print_fault_if_any(void *context, InputTally *tally) {
    if (!tally->fault.kind || tally->fault.kind == FAULT_CANCELLED) return true;
    tell_placed(fault_text(&tally->fault, tally->input->path));
    ((Solving *)context)->code = EXIT_TROUBLE;
    return true;
}

static Findings solve(Invocation *call) {
    const Settings *const settings = &call->settings;
    const Strings *const paths = &settings->arguments;
    const size_t count = max_size(paths->count, 1);
    Input *const inputs = arena_zeroed(LASTING, count, sizeof *inputs);
    for (size_t i = 0; i < count; i++) {
        inputs[i] = input_from_path(paths->count ? paths->items[i] : "-");
        if (inputs[i].error_number == EISDIR) {
            inputs[i].problem = "this is a directory; `dacey run` solves all the files in one";
        }
    }
    Solving solving = {EXIT_OK};
    Job job = settings_job(settings);
    job.inputs = inputs;
    job.input_count = count;
    job.sink = (Sink){&solving, print_verdicts, print_fault_if_any};
    job.sink.wants_routes = ((const SolveOptions *)settings->own)->wants_routes;
    need_memory(engine_run(&job, NULL));
    array_free(&solving.lines);
    if (solving.write_error) {
        give_up_at_file(EXIT_TROUBLE, "cannot write to stdout", solving.write_error);
    }
    return (Findings){.code = solving.code};
}

static const Setting SETTINGS[] = {
    {.flag = "routes",
     .type = &TYPE_SWITCH,
     OWN(SolveOptions, wants_routes),
     .help = "follow each Yes with a space and a shortest route"},
    {0},
};

const Command COMMAND_SOLVE = {
    .syntax = {.command = "solve",
               GROUPS({SETTINGS}, {ENGINE_SETTINGS}),
               OPTIONS(SolveOptions, false)},
    .work = solve,
    .most_arguments = ANY_NUMBER,
    .arguments = "[FILE...]",
    .summary = "Print Yes or No for each case",
    .details = "It prints nothing else, as a contest judge expects. No file, or -, reads stdin.",
    .example = "dacey solve cases.in",
};
