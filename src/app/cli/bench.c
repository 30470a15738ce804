#include "cli/measuring.h"
#include "report/bench/writers.h"

static ExitCode measure(Measuring *measuring) {
    static const Writers WRITERS = {
        {[FORMAT_JSON] = bench_json,
         [FORMAT_GBENCH] = bench_gbench,
         [FORMAT_ACTION] = bench_action,
         [FORMAT_BMF] = bench_bmf,
         [FORMAT_MARKDOWN] = bench_markdown,
         [FORMAT_SVG] = bench_svg},
        bench_text,
        bench_failures,
    };
    BenchResults results;
    const bool has_memory = bench_run(&results, &measuring->settings->bench, &measuring->workloads,
                                      measuring->cancel, measuring_observer(measuring));
    ExitCode code =
        measuring_publish(measuring, &WRITERS, (Subject){.bench = &results}, has_memory);
    for (size_t i = 0; i < results.row_count; i++) {
        if (results.rows[i].trial.status != TRIAL_OK) code = worse(code, EXIT_CHECK_FAILED);
    }
    arena_free(&results.arena);
    return code;
}

ExitCode bench_command(Settings *settings) {
    Measuring measuring;
    ExitCode code = measuring_begin(&measuring, "bench", settings, &settings->bench_reports);
    if (!code) code = measure(&measuring);
    measuring_end(&measuring);
    return code;
}
