#include "run/run.h"
#include "base/cpu.h"
#include "cli/publish.h"
#include "cli/signals.h"
#include "dacey.h"
#include "files/path.h"
#include "print/progress.h"

typedef struct {
    Progress progress;
    uint64_t total_bytes; /* 0 if a pipe makes it unknown */
} Meter;

static void show_progress(void *context, uint64_t bytes) {
    Meter *const meter = context;
    progress_update(&meter->progress, "MB", (double)bytes / 1e6,
                    meter->total_bytes ? (double)bytes / (double)meter->total_bytes : 0);
}

static uint64_t total_bytes(const Inputs *inputs) {
    uint64_t total = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i].kind == INPUT_STREAM) return 0;
        total += inputs->items[i].size;
    }
    return total;
}

static bool has_out_files(const Inputs *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i].out_file) return true;
    }
    return false;
}

static ExitCode prepare_verdicts(Settings *settings) {
    if (!settings->verdicts) return EXIT_OK;
    const char *const probe = path_join(&settings->arena, settings->verdicts, "*.out");
    if (!probe) return complain_of_memory();
    Error error;
    return path_make_parents(probe, &error) && output_probe(probe, &error)
               ? EXIT_OK
               : complain(EXIT_TROUBLE, &error);
}

/* On all inputs, not just this shard's: another shard's files must be safe too. */
static ExitCode prepare_outputs(const RunPlan *plan, Settings *settings) {
    Claims claims = {0};
    claim_reports(&claims, settings);
    plan_claim_files(plan, &claims);
    ExitCode code = check_claims(&claims, settings);
    if (!code) code = prepare_verdicts(settings);
    return code ? code : probe_reports(settings);
}

/* What shards must agree on. Returns NULL when memory runs out. */
static const char *describe_answer_settings(Settings *settings) {
    static const char *const POLICIES[] = {
        [ANSWERS_AUTO] = "auto", [ANSWERS_REQUIRE] = "require", [ANSWERS_IGNORE] = "ignore"};
    return arena_format(&settings->arena, "answers %s, extension %s", POLICIES[settings->answers],
                        settings->filter.answer_extension);
}

static ExitCode execute(RunPlan *plan, Settings *settings) {
    const CpuName cpu = cpu_name();
    const char *const answer_settings = describe_answer_settings(settings);
    if (!answer_settings) return complain_of_memory();
    RunResults results = {
        .version = DACEY_VERSION,
        .solver = plan->job.solver->name,
        .isa = isa_name(plan->job.isa),
        .cpu = cpu.text,
        .prefix = plan->inputs->prefix,
        .answer_settings = answer_settings,
        .shard_index = settings->shard.index,
        .shard_count = settings->shard.count,
        .inputs_hash = plan->inputs->hash,
        .suggests_out_files = plan->answers != ANSWERS_IGNORE && has_out_files(plan->inputs),
    };
    Meter meter = {progress_start("run", settings->is_quiet), total_bytes(plan->inputs)};
    plan->job.sink = (Sink){&meter, .progress = show_progress};
    const bool has_memory = run_execute(plan, &results);
    progress_clear(&meter.progress);
    const Subject subject = {.run = &results, .warnings = plan->inputs->warnings};
    const ExitCode code = has_memory ? publish_run(settings, subject) : complain_of_memory();
    arena_free(&results.arena);
    return code;
}

static ExitCode run_command(Settings *settings) {
    if (settings_paths(settings)->count == 0) {
        print_message("run needs a PATH, or a config with inputs; see `dacey run --help`");
        return EXIT_USAGE;
    }
    Inputs inputs;
    RunPlan plan = {
        .inputs = &inputs,
        .job = settings_job(settings),
        .answers = settings->answers,
        .answer_extension = settings->filter.answer_extension,
        .verdicts_directory = settings->verdicts,
        .writes_answers = settings->writes_answers,
        .fails_fast = settings->fails_fast,
    };
    plan.job.cancel = signals_catch();
    const Query query = settings_query(settings, settings_paths(settings), plan.job.cancel);
    ExitCode code = find_inputs(&inputs, &query);
    if (!code) code = prepare_outputs(&plan, settings);
    if (!code) {
        inputs_keep_shard(&inputs, settings->shard.index, settings->shard.count);
        code = execute(&plan, settings);
    }
    inputs_free(&inputs);
    return code;
}

const Command COMMAND_RUN = {
    .name = "run",
    .action = run_command,
    .most_arguments = ANY_NUMBER,
    .arguments = "[PATH...]",
    .summary = "Solve files and directories, check answers, and summarise",
    .details = "A PATH is a file, a directory or a glob, and replaces the config's inputs.\n"
               "The answers for x.in are in x.ans.",
    .example = "dacey run data --junit report.xml",
};
