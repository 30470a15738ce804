/* `dacey stress`: its settings, and its steps for the driver. */
#include "commands/stress/stress.h"
#include "driver/driver.h"
#include "report/explain.h"

/* Without --max-time, each program is due a thread for so many seconds. */
static const double LEAST_TIME = 30, TIME_PER_PROGRAM = 10;

typedef struct {
    const char *out;
    double max_time; /* 0 if none was given */
    uint64_t size, seed;
    AnswerPolicy answers;
} StressOptions;

static void find(Invocation *call) {
    Settings *const settings = &call->settings;
    const StressOptions *const options = settings->own;
    if (options->answers != ANSWERS_IGNORE) {
        add_warning("--answers does nothing here: stress takes all answers from a built-in solver, "
                    "and `dacey run` checks answer files");
    }
    settings->answers = ANSWERS_IGNORE;
    need_programs(settings);
    if (settings_has_paths(settings)) find_inputs(call);
    probe_saving(options->out);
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

static double default_time(const Settings *settings) {
    return fmax(LEAST_TIME, TIME_PER_PROGRAM * (double)settings->programs.count /
                                usable_runners(settings->threads));
}

static Findings work(Invocation *call) {
    static StressResults results;
    const Settings *const settings = &call->settings;
    const StressOptions *const options = settings->own;
    StressRequest request = {.programs = settings->programs,
                             .limits = settings->limits,
                             .threads = settings->threads,
                             .size = (uint32_t)options->size,
                             .seed = options->seed,
                             .max_time =
                                 options->max_time > 0 ? options->max_time : default_time(settings),
                             .start_ns = clock_ns(),
                             .cancel = call->cancel};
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
    {0},
};

/* The config's key is for other commands, so only the flag gets a warning. */
static const Setting ANSWERS_FLAG[] = {
    {.flag = "answers", .placeholder = "MODE", .type = &TYPE_CHOICE, OWN(StressOptions, answers),
     .choices = answer_policy_name, .help = "any but ignore gets a warning, since no answer file is read"},
    {0},
};
// clang-format on

const Command COMMAND_STRESS = {
    .syntax = {.command = "stress",
               GROUPS({PROGRAM_SETTINGS}, {SETTINGS, "stress"}, {LIMIT_SETTINGS, "stress"},
                      {PARALLEL_SETTINGS, "stress"}, {BUILD_SETTINGS}, {FILE_SETTINGS},
                      {ANSWERS_FLAG}, {NAMING_SETTINGS}, {LABEL_SETTING}, {STRICT_SETTING},
                      {CONFIG_SETTING}, {QUIET_SETTING}),
               OPTIONS(StressOptions, .out = "failures", .size = 20, .seed = 1,
                       .answers = ANSWERS_IGNORE),
               .timeout = CHECKING_TIMEOUT},
    .most_arguments = ANY_NUMBER,
    .arguments = "[PATH...]",
    .summary = "Find a small input on which a program fails",
    .details = "It searches for a wrong verdict, a crash or a hang, and then shrinks the input.\n"
               "Each PATH is tried first; answer files are not used.\n"
               "This is no sandbox: a program can do whatever you can.",
    .example = "dacey stress --program submissions --markdown feedback.md",
    .first_flags = {"program", "command", "markdown", "max-time", "size", "out"},
    .is_interruptible = true,
    .find = find,
    .work = work,
};
