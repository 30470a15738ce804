/* dacey validate: enforces the contest's exact format. The engine parses strictly, and solves
 * nothing. */
#include "driver/driver.h"

typedef struct {
    bool is_kattis;
} ValidateOptions;

typedef struct {
    bool is_kattis;
    uint64_t valid, invalid; /* any other file could not be read */
} Validation;

static void find_cases(Invocation *call) {
    Settings *const settings = &call->settings;
    if (!settings_has_paths(settings)) array_add(&settings->arguments, LASTING, "-");
    settings->answers = ANSWERS_IGNORE;
    find_inputs(call);
}

static bool count_file(void *context, InputTally *tally) {
    Validation *const validation = context;
    Fault fault = tally->fault;
    if (validation->is_kattis && tally->is_decompressed) {
        fault_set_at(&fault, 1, 1,
                     "this is compressed, and Kattis would give a program these bytes as they are");
    }
    validation->valid += fault.kind == FAULT_NONE;
    validation->invalid += fault.kind == FAULT_MALFORMED;
    if (fault.kind) tell_placed(fault_text(&fault, tally->input->path));
    return true;
}

static void show_bytes_read(void *context, uint64_t bytes, double fraction) {
    (void)context;
    show_progress("MB", (double)bytes / 1e6, fraction);
}

static void print_counts(const Inputs *inputs, uint64_t valid) {
    const size_t warnings = all_warnings().count;
    print(stdout, "%s of %s valid", phrase_count(valid), phrase_counted(inputs->count, "file"));
    if (inputs->litter) {
        print(stdout, "; %s of litter skipped", phrase_counted(inputs->litter, "piece"));
    }
    if (warnings > 0) print(stdout, "; %s", phrase_counted(warnings, "warning"));
    print(stdout, "\n");
}

static Findings validate(Invocation *call) {
    const Inputs *const inputs = &call->inputs;
    const bool is_kattis = ((const ValidateOptions *)call->settings.own)->is_kattis;
    Validation validation = {.is_kattis = is_kattis};
    Job job = settings_job(&call->settings);
    job.inputs = inputs->items;
    job.input_count = inputs->count;
    job.solver = NULL;
    job.is_strict = true;
    job.sink = (Sink){&validation, .finish = count_file, .progress = show_bytes_read};
    tell_new_warnings();
    need_memory(engine_run(&job, NULL));
    progress_clear();
    if (!call->settings.is_quiet && !is_kattis) print_counts(inputs, validation.valid);
    ExitCode code = is_kattis ? EXIT_KATTIS_INVALID : EXIT_CHECK_FAILED;
    if (validation.valid == inputs->count) code = is_kattis ? EXIT_KATTIS_VALID : EXIT_OK;
    return (Findings){.code = validation.valid + validation.invalid < inputs->count ? EXIT_TROUBLE
                                                                                    : code};
}

// clang-format off
static const Setting SETTINGS[] = {
    {.flag = "kattis", .type = &TYPE_SWITCH, OWN(ValidateOptions, is_kattis),
     .help = "exit 42 if valid and 43 if not, as a Kattis input validator"},
    {0},
};
// clang-format on

const Command COMMAND_VALIDATE = {
    .syntax = {.command = "validate",
               GROUPS({SETTINGS}, {FILE_SETTINGS}, {QUIET_SETTING}),
               OPTIONS(ValidateOptions, false)},
    .find = find_cases,
    .work = validate,
    .most_arguments = ANY_NUMBER,
    .arguments = "[PATH...]",
    .summary = "Enforce the contest's exact format and limits",
    .details = "No PATH reads stdin. An invalid file exits 1.",
    .example = "dacey validate --kattis < cases.in",
};
