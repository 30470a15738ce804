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
    Query query = {.paths = *paths,
                   .base = settings->directory,
                   .root = settings->root,
                   .filter = settings->filter,
                   .cancel = cancel,
                   .is_null_separated = settings->is_null_separated,
                   .ignores_answers = settings->answers == ANSWERS_IGNORE,
                   .threads = (uint32_t)settings->threads};
    if (paths == &settings->inputs) query.list = settings->config_files_from;
    if (paths == &settings->arguments) {
        query.base = "";
        query.list = settings->files_from;
    }
    return query;
}

const Strings *settings_paths(const Settings *settings) {
    const bool has_own_paths = settings->arguments.count > 0 || settings->files_from;
    return has_own_paths ? &settings->arguments : &settings->inputs;
}

bool settings_has_paths(const Settings *settings) {
    return settings_paths(settings)->count > 0 || settings->files_from ||
           settings->config_files_from;
}
