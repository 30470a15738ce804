/* dacey run: solves files and directories, and checks their answers. The driver finds the inputs
 * and guards the outputs, run.c does the work, and report/run/ has the views. */
#include "base/cpu.h"
#include "commands/run/run.h"
#include "dacey.h"
#include "program/plugin.h"

enum { MOST_SHARDS = 1000000 };

static void parse_shard(const char *text, Destination to) {
    Shard *const shard = to.field;
    const char *rest = text;
    if (take_integer(&rest, 1, MOST_SHARDS, &shard->index) && *rest++ == '/' &&
        take_integer(&rest, shard->index, MOST_SHARDS, &shard->count) && !*rest) {
        return;
    }
    refuse_value(to, "'%.80s' is not K/N with 1 <= K <= N <= %d", text, MOST_SHARDS);
}

static const Type TYPE_SHARD = {.parse = parse_shard};

static void find(Invocation *call) {
    const RunOptions *const options = call->settings.own;
    if (options->wants_routes && !streamed_report_path(&call->settings)) {
        give_up(EXIT_USAGE, "--routes needs --case-csv FILE");
    }
    if (options->writes_answers && plugin_path(call->settings.solver)) {
        give_up(EXIT_USAGE,
                "--write-answers needs a built-in solver, since a plug-in may be wrong");
    }
    find_inputs(call);
}

/* What shards must agree on. */
static const char *describe_answer_settings(const Settings *settings) {
    const Filter *const filter = &settings->filter;
    TextBuilder text = {0};
    text_add(&text, "answers %s, extension %s", answer_policy_name(settings->answers),
             filter->answer_extension);
    for_each (rule, filter->pairs) text_add(&text, ", pair %s", rule->text);
    return text_keep(&text, LASTING);
}

/* What is known before the run. Only a stored report has the hash, which covers all shards, and the
 * processor's name, which takes a while to find. */
static RunResults start_results(const Invocation *call, Shard shard) {
    const Settings *const settings = &call->settings;
    const bool is_stored = settings->reports.count > 0;
    return (RunResults){
        .version = DACEY_VERSION,
        .solver = settings->solver->name,
        .isa = isa_name(isa_chosen()),
        .cpu = is_stored ? formatted("%s", cpu_name().text) : "",
        .prefix = call->inputs.prefix,
        .answer_settings = describe_answer_settings(settings),
        .is_partial = call->inputs.is_partial,
        .litter = call->inputs.litter,
        .looks_for_answers = settings->answers != ANSWERS_IGNORE,
        .is_quiet = settings->is_quiet,
        .shard_index = shard.index,
        .shard_count = shard.count,
        .inputs_hash = is_stored ? inputs_hash(&call->inputs) : 0,
    };
}

static Findings run(Invocation *call) {
    static RunResults results;
    const RunOptions *const options = call->settings.own;
    const char *const csv_path = streamed_report_path(&call->settings);
    Error error;
    if (options->verdicts) {
        const char *const any_file = path_join(LASTING, options->verdicts, "*.out");
        output_probe(any_file);
        if (!path_make_parents(any_file, &error)) give_up_for(EXIT_TROUBLE, &error);
    }
    CaseCsv csv;
    if (csv_path) case_csv_open(&csv, csv_path, options->wants_routes);
    results = start_results(call, options->shard);
    for_each (request, call->settings.reports) {
        results_offer_report(&results, request->report->writer, request->path);
    }
    inputs_keep_shard(&call->inputs, options->shard.index, options->shard.count);
    run_execute(call, csv_path ? &csv : NULL, &results);
    tell_run_errors(&results);
    if (csv_path) case_csv_commit(&csv, is_interrupted() && !results.is_complete);
    return run_findings(&results);
}

// clang-format off
static const Setting SETTINGS[] = {
    REPORT("case-csv", "case_csv", "the CSV of cases", NULL, "write a row per case", .holds_ruling = false),
    {.key = "routes", .flag = "routes", .type = &TYPE_SWITCH, OWN(RunOptions, wants_routes),
     .help = "with --case-csv: add a shortest route for each Yes"},
    {.key = "output.verdicts", .flag = "verdicts", .placeholder = "DIR", .type = &TYPE_PATH, OWN(RunOptions, verdicts),
     .help = "save the verdicts of a/1.in as DIR/a/1.out"},
    {.flag = "write-answers", .type = &TYPE_SWITCH, OWN(RunOptions, writes_answers),
     .help = "create the missing answer files; never replaces one"},
    {.key = "fail_fast", .flag = "fail-fast", .type = &TYPE_SWITCH, OWN(RunOptions, fails_fast),
     .help = "stop after the first failing file in name order"},
    {.key = "shard", .flag = "shard", .placeholder = "K/N", .type = &TYPE_SHARD, OWN(RunOptions, shard),
     .help = "take every Nth file in name order, from the Kth"},
    {0},
};
// clang-format on

const Command COMMAND_RUN = {
    .syntax = {.command = "run",
               GROUPS({RUN_REPORTS}, {SETTINGS}, {ENGINE_SETTINGS}, {FILE_SETTINGS},
                      {ANSWERS_SETTING}, {NAMING_SETTINGS}, {LABEL_SETTING}, {STRICT_SETTING},
                      {CONFIG_SETTING}, {QUIET_SETTING}),
               OPTIONS(RunOptions, .shard = {1, 1})},
    .is_interruptible = true,
    .find = find,
    .claim = run_claim_files,
    .work = run,
    .most_arguments = ANY_NUMBER,
    .arguments = "[PATH...]",
    .summary = "Solve files and directories, check answers, and summarise",
    .details = "A PATH is a file, a directory or a glob, and replaces the config's inputs.\n"
               "The answers for x.in are in x.ans. Either may be compressed with gzip or zstd.",
    .example = "dacey run data --junit report.xml",
    .first_flags = {"threads", "answers", "fail-fast", "json", "junit", "config", "quiet"},
};
