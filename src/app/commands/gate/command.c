/* dacey gate: its settings, and its steps for the driver. */
#include "commands/gate/gate.h"
#include "driver/driver.h"

static void add_side(Settings *settings, Program program, const char *side) {
    program.name = side;
    program.file_flag = formatted("--%s-program", side);
    array_add(&settings->programs, LASTING, program);
}

static Program choose_base(const Invocation *call, const GateOptions *options) {
    const GivenBase *const flag = &options->flag_base;
    const GivenBase *const given =
        flag->program.name || flag->revision ? flag : &options->config_base;
    if (!given->program.name == !given->revision) {
        refuse_usage(
            "gate", "gate needs exactly one of --base-ref REV, --base-program PATH and --base CMD");
    }
    if (!given->revision) return given->program;
    const Program *const candidate = &options->sides[GATE_CANDIDATE];
    const char *const path = candidate->file.path;
    if (!path) {
        refuse_usage("gate", "--base-ref needs a --candidate-program, to look for in the revision");
    }
    if (access(path, F_OK) != 0) give_up_at_file(EXIT_USAGE, path, errno);
    return program_at_revision(candidate, given->revision, &call->settings.languages, call->cancel);
}

static void find(Invocation *call) {
    GateOptions *const options = call->settings.own;
    if (!options->sides[GATE_CANDIDATE].name) {
        refuse_usage("gate", "gate needs --candidate CMD or --candidate-program PATH");
    }
    options->sides[GATE_BASE] = choose_base(call, options);
    add_side(&call->settings, options->sides[GATE_BASE], "base");
    add_side(&call->settings, options->sides[GATE_CANDIDATE], "candidate");
    find_workloads(call);
}

static Findings work(Invocation *call) {
    GateOptions *const options = call->settings.own;
    const Program *const sides = call->settings.programs.items;
    if (options->is_per_workload && (sides[GATE_BASE].solver || sides[GATE_CANDIDATE].solver)) {
        give_up(EXIT_USAGE,
                "--per-workload is for commands and programs, not for a solver or a plug-in");
    }
    options->is_strict = call->settings.is_strict;
    Testbed *const testbed = open_testbed(call, options->metric, options->is_per_workload);
    const GateResults *const results = gate_run(options, sides, &call->workloads, testbed);
    close_testbed(testbed, results->row_count > 0);
    return gate_findings(results);
}

// clang-format off
static const Setting SETTINGS[] = {
    {.key = "candidate", .flag = "candidate-program", .placeholder = "PATH", .type = &TYPE_ONE_PROGRAM,
     OWN(GateOptions, sides[GATE_CANDIDATE]), .help = "a source file or folder, an executable or a plug-in"},
    {.flag = "base-ref", .placeholder = "REV", .type = &TYPE_TEXT, OWN(GateOptions, flag_base.revision),
     .help = "the base is the candidate as it is in this git revision"},
    {.flag = "base-program", .placeholder = "PATH", .type = &TYPE_ONE_PROGRAM, OWN(GateOptions, flag_base.program),
     .help = "the base is this program"},
    {.key = "base_ref", .type = &TYPE_TEXT, OWN(GateOptions, config_base.revision)},
    {.key = "base", .type = &TYPE_ONE_PROGRAM, OWN(GateOptions, config_base.program)},
    {.flag = "base", .placeholder = "CMD", .type = &TYPE_ONE_COMMAND, OWN(GateOptions, flag_base.program),
     .help = "the base is a shell command that reads cases and prints verdicts"},
    {.flag = "candidate", .placeholder = "CMD", .type = &TYPE_ONE_COMMAND, OWN(GateOptions, sides[GATE_CANDIDATE]),
     .help = "the candidate is such a command"},
    {.key = "threshold", .flag = "threshold", .placeholder = "PCT", .type = &TYPE_PERCENT, OWN(GateOptions, threshold),
     .help = "the slowdown to tolerate, in percent"},
    {.key = "metric", .flag = "metric", .placeholder = "NAME", .type = &TYPE_CHOICE, OWN(GateOptions, metric),
     .choices = any_metric_name, .help = "rule on time, cpu or instructions; auto (default) picks time or cpu"},
    {.key = "strict", .flag = "strict", .type = &TYPE_SWITCH, SHARED(is_strict),
     .help = "fail on an inconclusive workload or a warning too"},
    {.key = "max_time", .flag = "max-time", .placeholder = "SECONDS", .type = &TYPE_SECONDS, OWN(GateOptions, max_time),
     .help = "stop sampling a workload after this long"},
    {.key = "skip_broken_base", .flag = "skip-broken-base", .type = &TYPE_SWITCH, OWN(GateOptions, skips_broken_base),
     .help = "skip, with a warning, a workload on which the base is broken or missing"},
    {.key = "per_workload", .flag = "per-workload", .type = &TYPE_SWITCH, OWN(GateOptions, is_per_workload),
     .help = "run once per workload, named in $DACEY_WORKLOAD; check only the exit code"},
    JSON_REPORT(gate_json),
    JUNIT_REPORT("per workload"),
    MARKDOWN_REPORT,
    {0},
};

const Command COMMAND_GATE = {
    .syntax = {.command = "gate", OPTIONS(GateOptions, GATE_DEFAULTS), .timeout = MEASURING_TIMEOUT, .borrowed_section = "bench",
               GROUPS({SETTINGS, "gate"}, {WORKLOAD_SETTINGS, "bench"}, {LIMIT_SETTINGS, "bench"}, {BUILD_SETTINGS},
                      {FILE_SETTINGS}, {ANSWERS_SETTING}, {NAMING_SETTINGS}, {LABEL_SETTING}, {CONFIG_SETTING}, {QUIET_SETTING})},
    .most_arguments = ANY_NUMBER,
    .arguments = "--candidate-program PATH --base-ref REV [PATH...]",
    .summary = "Fail if one program is slower than another, both measured now",
    .details = "Each further PATH is a workload; the default is a generated suite. The verdicts\n"
               "of every run are checked, outside the time.",
    .example = "dacey gate data --candidate-program solver.cpp --base-ref main",
    .first_flags = {"candidate-program", "base-ref", "base-program", "base", "candidate", "threshold", "metric", "family", "strict"},
    .is_interruptible = true,
    .find = find,
    .work = work,
};
// clang-format on
