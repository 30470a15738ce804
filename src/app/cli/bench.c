#include "cli/measuring.h"
#include "report/bench/writers.h"

static ExitCode measure(Measuring *measuring) {
    static const Summary SUMMARY = {.full = bench_text, .quiet = bench_failures};
    BenchResults results;
    const bool has_memory = bench_run(&results, &measuring->settings->bench, &measuring->workloads,
                                      measuring->cancel, measuring_observer(measuring));
    ExitCode code =
        measuring_publish(measuring, &SUMMARY, (Subject){.bench = &results}, has_memory);
    for (size_t i = 0; i < results.row_count; i++) {
        if (results.rows[i].trial.status != TRIAL_OK) code = worse(code, EXIT_CHECK_FAILED);
    }
    arena_free(&results.arena);
    return code;
}

static ExitCode bench_command(Settings *settings) {
    Measuring measuring;
    ExitCode code = measuring_begin(&measuring, settings);
    if (!code) code = measure(&measuring);
    measuring_end(&measuring);
    return code;
}

const Command COMMAND_BENCH = {
    .name = "bench",
    .action = bench_command,
    .most_arguments = ANY_NUMBER,
    .arguments = "[PATH...]",
    .summary = "Compare the speed of solvers and of your own programs",
    .details = "Each PATH is a workload; the default is a generated suite. Verdicts are checked\n"
               "before anything is timed.",
    .example = "dacey bench --solver auto --command ./my_solution data",
};
