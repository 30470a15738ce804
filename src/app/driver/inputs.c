/* What a command works on: its input files, or for bench and gate its workloads and their testbed.
 */
#include "driver/driver.h"

#include "program/plugin.h"
#include "support/scratch.h"

static void point_to_config_flag(const Settings *settings) {
    for_each (path, settings->arguments) {
        const char *const extension = path_extension(*path);
        if (strcasecmp(extension, ".yaml") != 0 && strcasecmp(extension, ".yml") != 0) continue;
        tell("%s is read as a file of cases; a config is given as -c %s", *path, *path);
    }
}

static _Noreturn void give_up_without_input(const char *where) {
    give_up(EXIT_TROUBLE,
            "no input found %s (" DEFAULT_INCLUDE
            " is the default; see --include, --exclude and --pair)",
            where);
}

void find_inputs(Invocation *call) {
    const Settings *const settings = &call->settings;
    if (!settings_has_paths(settings)) {
        refuse_usage(settings->command, "%s needs a PATH, or a config with inputs",
                     settings->command);
    }
    point_to_config_flag(settings);
    Query query = settings_to_query(settings, call->cancel);
    Query whole = query;
    whole.paths = settings->inputs;
    whole.list = settings->config_files_from;
    whole.base = settings->directory;
    if (settings_has_own_paths(settings)) query.whole = &whole;
    call->inputs = discover(&query);
    if (call->inputs.count > 0 || is_cancelled(call->cancel)) return;
    if (query.list) array_add(&query.paths, LASTING, query.list);
    give_up_without_input(formatted("in %s%s", query.paths.items[0],
                                    query.paths.count > 1 ? " or the other paths" : ""));
}

void need_programs(const Settings *settings) {
    if (settings->programs.count == 0) {
        refuse_usage(settings->command,
                     "%s needs a --program, --submissions, a --command or a --solver",
                     settings->command);
    }
}

/* The command line's paths and --family replace the config's workloads. Those in turn replace the
 * config's inputs. */
void find_workloads(Invocation *call) {
    const Settings *const settings = &call->settings;
    point_to_config_flag(settings);
    WorkloadSources sources = sources_from_flags(settings);
    Query query = settings_to_query(settings, call->cancel);
    if (!settings_has_own_paths(settings)) {
        if (sources.count == 0) sources = settings->workloads;
        if (sources.count > 0) query.paths = (Strings){0};
        if (sources.count > 0) query.list = NULL;
    }
    call->workloads = workloads_find(sources, &query);
    for_each (workload, call->workloads) {
        if (workload->inputs.count > 0 || is_cancelled(call->cancel)) continue;
        give_up_without_input(formatted("for the workload %s", workload->name));
    }
}

/* A program may be dacey itself or use its library, so the default solver cannot answer for it. One
 * pass of `queue` costs little beside the many runs that are timed. */
static const Solver *solver_for_answers(Programs programs) {
    bool has_built_in = programs.count == 0;
    for_each (program, programs) has_built_in |= program->solver && !plugin_path(program->solver);
    return has_built_in ? answering_solver(programs.items, programs.count) : solver_named("queue");
}

static void prepare_workload(Workload *workload, const Settings *settings, const Testbed *testbed) {
    const Solver *const solver =
        testbed->is_per_workload ? NULL : solver_for_answers(settings->programs);
    if (!workload_inspect(workload, settings->answers, solver, testbed->cancel)) {
        give_up(EXIT_TROUBLE, "interrupted");
    }
    if (!testbed->is_per_workload) {
        workload_unpack(workload, testbed->cancel);
    } else if (!workload->path) {
        give_up(EXIT_USAGE, "--per-workload needs the workload %s to be one file or directory",
                workload->name);
    }
}

Testbed *open_testbed(Invocation *call, Metric metric, bool is_per_workload) {
    const Settings *const settings = &call->settings;
    static Testbed testbed;
    testbed = (Testbed){.machine = machine_real(),
                        .cancel = call->cancel,
                        .metric = metric,
                        .seed = settings->order_seed,
                        .limits = settings->limits,
                        .prepare = settings->prepare,
                        .is_per_workload = is_per_workload};
    if (metric == METRIC_INSTRUCTIONS) {
        instructions_need_tool(call->cancel);
        testbed.count_directory = scratch_folder("-counts", &testbed.error);
        if (!testbed.count_directory) give_up_for(EXIT_TROUBLE, &testbed.error);
    }
    for (size_t i = 0; i < call->workloads.count; i++) {
        prepare_workload(&call->workloads.items[i], settings, &testbed);
        count_progress("workloads", i + 1, call->workloads.count);
    }
    return &testbed;
}

void close_testbed(Testbed *testbed, bool has_results) {
    runner_free(&testbed->prepare_runner);
    if (testbed->has_error && !has_results) give_up_for(EXIT_TROUBLE, &testbed->error);
    if (testbed->has_error) complain(&testbed->error);
}
