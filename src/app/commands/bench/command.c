/* dacey bench: its settings, and its steps for the driver. */
#include "commands/bench/bench.h"
#include "driver/driver.h"

static Findings work(Invocation *call) {
    const BenchOptions *const options = call->settings.own;
    Testbed *const testbed = open_testbed(call, options->metric, false);
    const BenchResults *const results =
        bench_run(options, &call->settings.programs, &call->workloads, testbed);
    close_testbed(testbed, results->rounds > 0);
    return bench_findings(results);
}

// clang-format off
static const Setting SETTINGS[] = {
    {.key = "variants", .type = &TYPE_SCANNED_PROGRAMS, SHARED(programs)},
    {.key = "threads", .flag = "threads", .letter = 'j', .placeholder = "N,...", .type = &TYPE_THREAD_COUNTS,
     OWN(BenchOptions, threads), .help = "run each solver that names no number at these counts (default 1)"},
    {.key = "rounds", .flag = "rounds", .placeholder = "N", .type = &TYPE_INTEGER, OWN(BenchOptions, rounds),
     .least = 1, .most = 10000, .help = "samples of each variant on each workload (default 15)"},
    {.key = "metric", .flag = "metric", .placeholder = "NAME", .type = &TYPE_CHOICE, OWN(BenchOptions, metric),
     .choices = metric_name, .help = "compare time (default), or instructions, which Valgrind counts"},
    JSON_REPORT(bench_json),
    CSV_REPORT(bench_csv, "write a row for each variant on each workload"),
    MARKDOWN_REPORT,
    SVG_REPORT(bench_svg, "draw a chart: curves for a list of sizes or threads, else bars"),
    REPORT("gbench", "gbench", "the --gbench report", bench_gbench, "write JSON for Google Benchmark's compare.py",
           .opening_end = "\"dacey\":"),
    REPORT("action", "action", "the --action report", bench_action, "write JSON for github-action-benchmark",
           .opening_end = "\"ns/case\""),
    REPORT("bmf", "bmf", "the --bmf report", bench_bmf, "write JSON for Bencher", .opening_end = "\"latency\":"),
    {0},
};

const Command COMMAND_BENCH = {
    .syntax = {.command = "bench", OPTIONS(BenchOptions, BENCH_DEFAULTS), .timeout = MEASURING_TIMEOUT,
               GROUPS({PROGRAM_SETTINGS}, {WORKLOAD_SETTINGS, "bench"}, {SETTINGS, "bench"}, {LIMIT_SETTINGS, "bench"},
                      {BUILD_SETTINGS}, {FILE_SETTINGS}, {ANSWERS_SETTING}, {NAMING_SETTINGS}, {LABEL_SETTING}, {CONFIG_SETTING},
                      {QUIET_SETTING})},
    .most_arguments = ANY_NUMBER,
    .arguments = "[PATH...]",
    .summary = "Compare the speed of solvers and of your own programs",
    .details = "Each PATH is a workload; the default is a generated suite. Without programs it\n"
               "times all built-in solvers. The verdicts of every run are checked, outside the time.",
    .example = "dacey bench --family all --solver auto --program mine.cpp",
    .first_flags = {"program", "solver", "command", "family", "size", "threads", "rounds", "metric", "json"},
    .is_interruptible = true,
    .find = find_workloads,
    .work = work,
};
// clang-format on
