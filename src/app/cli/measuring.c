#include "cli/measuring.h"

#include "cli/signals.h"

static ExitCode complain_of(Measuring *measuring, LoadStatus status, const Error *error) {
    static const ExitCode CODES[] = {[LOAD_BAD_USAGE] = EXIT_USAGE,
                                     [LOAD_BAD_INPUT] = EXIT_TROUBLE,
                                     [LOAD_MISSING_ANSWER] = EXIT_CHECK_FAILED};
    progress_clear(&measuring->progress);
    return complain(CODES[status], error);
}

static ExitCode prepare_outputs(const Measuring *measuring) {
    Claims claims = {0};
    claim_reports(&claims, measuring->settings);
    for (size_t i = 0; i < measuring->workloads.count; i++) {
        claims_add_inputs(&claims, &measuring->workloads.items[i].inputs);
    }
    const ExitCode code = check_claims(&claims, measuring->settings);
    return code ? code : probe_reports(measuring->settings);
}

static ExitCode inspect_workloads(Measuring *measuring) {
    const Settings *const settings = measuring->settings;
    const size_t count = measuring->workloads.count;
    Error error;
    for (size_t i = 0; i < count; i++) {
        Workload *const workload = &measuring->workloads.items[i];
        const LoadStatus status =
            workload_inspect(workload, settings->answers, !settings->gate.is_per_workload,
                             measuring->cancel, &error);
        if (status) return complain_of(measuring, status, &error);
        if (settings->gate.is_per_workload && !workload->path) {
            error_set(&error, "--per-workload needs the workload %s to be one file or directory",
                      workload->name);
            return complain_of(measuring, LOAD_BAD_USAGE, &error);
        }
        progress_update(&measuring->progress, "workloads", (double)(i + 1),
                        (double)(i + 1) / (double)count);
    }
    return EXIT_OK;
}

ExitCode measuring_begin(Measuring *measuring, const Settings *settings) {
    *measuring = (Measuring){settings, signals_catch(),
                             .progress = progress_start(settings->command, settings->is_quiet)};
    Error error;
    /* Paths on the command line replace the config's workloads. */
    const List sources = settings->arguments.count > 0 ? (List){0} : settings->bench.workloads;
    const Query query = settings_query(settings, settings_paths(settings), measuring->cancel);
    const LoadStatus status = workloads_find(&measuring->workloads, &sources, &query, &error);
    if (status) return complain_of(measuring, status, &error);
    const ExitCode code = prepare_outputs(measuring);
    return code ? code : inspect_workloads(measuring);
}

Observer measuring_observer(Measuring *measuring) {
    return (Observer){&measuring->progress, progress_update};
}

ExitCode measuring_publish(Measuring *measuring, const Summary *summary, Subject subject,
                           bool has_memory) {
    progress_clear(&measuring->progress);
    workloads_remove_files(&measuring->workloads); /* now, since a closed stdout would end us */
    if (!has_memory) return complain_of_memory();
    return publish(measuring->settings, summary, subject);
}

void measuring_end(Measuring *measuring) {
    workloads_free(&measuring->workloads);
}
