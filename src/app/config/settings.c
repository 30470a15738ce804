#include "config/settings.h"

Settings settings_default(void) {
    return (Settings){
        .directory = "",
        .filter = filter_default(),
        .solver = solver_default(),
        .shard = {1, 1},
        .recipe = RECIPE_DEFAULTS,
        .case_number = 1,
        .judge = JUDGE_DEFAULTS,
        .stress = STRESS_DEFAULTS,
        .trend = TREND_DEFAULTS,
        .compare = COMPARE_DEFAULTS,
        .bench = BENCH_DEFAULTS,
        .gate = GATE_DEFAULTS,
    };
}

Job settings_job(const Settings *settings) {
    return (Job){.solver = settings->solver,
                 .isa = isa_chosen(),
                 .threads = (uint32_t)settings->threads,
                 .chunk_bytes = settings->chunk_bytes};
}

Query settings_query(const Settings *settings, const Strings *paths, const Cancel *cancel) {
    const char *const base = paths == &settings->arguments ? "" : settings->directory;
    return (Query){*paths, base, settings->root, settings->filter, cancel};
}

const Strings *settings_paths(const Settings *settings) {
    return settings->arguments.count > 0 ? &settings->arguments : &settings->inputs;
}
