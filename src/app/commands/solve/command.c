/* dacey solve: prints the verdicts as they come, and nothing else. */
#include "driver/driver.h"
#include "files/write/output.h"

typedef struct {
    bool wants_routes;
} SolveOptions;

typedef struct {
    ExitCode code;
    Output output;
    Error error;
} Solving;

static void print_routes(Output *output, const Verdicts *verdicts) {
    for (size_t i = 0; i < verdicts->count; i++) {
        const char *const route = verdicts_route(verdicts, i);
        const char *const start = *route ? "Yes " : "No";
        output_write(output, start, strlen(start));
        output_write(output, route, strlen(route));
        output_write(output, "\n", 1);
    }
}

/* A reader should get each batch at once. */
static bool print_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)tally;
    Solving *const solving = context;
    if (verdicts->route_starts) {
        print_routes(&solving->output, verdicts);
    } else {
        output_verdicts(&solving->output, verdicts->values, verdicts->count);
    }
    return output_flush(&solving->output, &solving->error);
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
    output_start(&solving.output, "-", OUTPUT_REPLACE);
    need_memory(engine_run(&job, NULL));
    if (!output_commit(&solving.output, &solving.error)) give_up_for(EXIT_TROUBLE, &solving.error);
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
