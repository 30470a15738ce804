/* `dacey stress`: its settings, and its steps for the driver. */
#include "commands/stress/stress.h"
#include "driver/driver.h"
#include "files/write/output.h"
#include "report/explain.h"

typedef struct {
    const char *out;
    double max_time; /* 0 if none was given */
    uint64_t size, seed;
} StressOptions;

static void find(Invocation *call) {
    Settings *const settings = &call->settings;
    const StressOptions *const options = settings->own;
    settings->answers = ANSWERS_IGNORE; /* a wrong answer file would accuse a right program */
    need_programs(settings);
    if (settings_has_paths(settings)) find_inputs(call);
    output_probe(path_join(LASTING, options->out, "*.in"));
}

/* As in `run`, a file that cannot be read is an error, and does not keep the others from being
 * used. */
static UserInputs read_files(const Inputs *files, const StressRequest *request, size_t *unread) {
    const Cancel half_time = {.deadline_ns =
                                  request->start_ns + seconds_to_ns(request->max_time / 2),
                              .parent = request->cancel};
    UserInputs given = {0};
    for_each (file, *files) {
        Fault fault = {.kind = FAULT_CANCELLED};
        if (!is_cancelled(&half_time) &&
            user_inputs_add(&given, file, request->size, &half_time, &fault)) {
            continue;
        }
        if (fault.kind == FAULT_CANCELLED) {
            add_warning("%s and the files after it were not tried: there was no time to read them",
                        file->path);
            break;
        }
        tell_placed(fault_text(&fault, file->path));
        ++*unread;
    }
    return given;
}

static Findings work(Invocation *call) {
    static StressResults results;
    const Settings *const settings = &call->settings;
    const StressOptions *const options = settings->own;
    StressRequest request = {.programs = settings->programs,
                             .limits = settings->limits,
                             .threads =
                                 runners_at_once(settings->threads, settings->limits.memory_bytes),
                             .size = (uint32_t)options->size,
                             .seed = options->seed,
                             .max_time = options->max_time,
                             .start_ns = clock_ns(),
                             .cancel = call->cancel};
    if (!(request.max_time > 0)) request.max_time = default_search_time(&request);
    request.given = read_files(&call->inputs, &request, &results.unread);
    Error error;
    if (!stress_search(&request, &results, &error)) complain(&error);
    user_inputs_free(&request.given);
    for (size_t i = 0; i < results.count; i++) {
        ProgramOutcome *const outcome = &results.programs[i];
        if (outcome->failing.count > 0) save_failure(outcome, i + 1, options->out);
    }
    return stress_findings(&results);
}

// clang-format off
static const Setting SETTINGS[] = {
    MARKDOWN_REPORT_FOR("write feedback for each program's author"),
    {.key = "out", .flag = "out", .placeholder = "DIR", .type = &TYPE_PATH, OWN(StressOptions, out),
     .help = "save each failing input and its answers here (default failures)"},
    {.key = "max_time", .flag = "max-time", .placeholder = "SECONDS", .type = &TYPE_SECONDS, OWN(StressOptions, max_time),
     .help = "the limit for the whole search (default 30, and more for many programs)"},
    {.key = "size", .flag = "size", .placeholder = "N", .type = &TYPE_INTEGER, OWN(StressOptions, size),
     .least = MIN_SIDE, .most = MOST_DRAWN_SIDE, .help = "the largest side to try (default 20, as in the contest)"},
    {.key = "seed", .flag = "seed", .placeholder = "S", .type = &TYPE_INTEGER, OWN(StressOptions, seed), ANY_SEED,
     .help = "the same seed gives the same sequence of inputs (default 1)"},
    JSON_REPORT(write_stress_json),
    {.flag = "answers", .placeholder = "MODE", .type = &TYPE_CHOICE, SHARED(answers),
     .choices = answer_policy_name, .help = "has no effect, since no answer file is read"},
    {0},
};

// clang-format on

const Command COMMAND_STRESS = {
    .syntax = {.command = "stress",
               GROUPS({PROGRAM_SETTINGS}, {SETTINGS, "stress"}, {LIMIT_SETTINGS, "stress"},
                      {PARALLEL_SETTINGS, "stress"}, {BUILD_SETTINGS}, {FILE_SETTINGS},
                      {NAMING_SETTINGS}, {LABEL_SETTING}, {STRICT_SETTING}, {CONFIG_SETTING},
                      {QUIET_SETTING}),
               OPTIONS(StressOptions, .out = "failures", .size = 20, .seed = 1),
               .timeout = CHECKING_TIMEOUT},
    .most_arguments = ANY_NUMBER,
    .arguments = "[PATH...]",
    .summary = "Find a small input on which a program fails",
    .details = "It searches for a wrong verdict, a crash or a hang, and then shrinks the input.\n"
               "Each PATH is tried first; answer files are not used.",
    .example = "dacey stress --program submissions --markdown feedback.md",
    .first_flags = {"program", "command", "markdown", "max-time", "size", "out"},
    .is_interruptible = true,
    .find = find,
    .work = work,
};
