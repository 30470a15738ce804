#include "cli/publish.h"
#include "cli/signals.h"
#include "report/stored/load.h"

static ExitCode merge_command(Settings *settings) {
    ExitCode code = prepare_reports(settings);
    if (code) return code;
    RunResults merged;
    Error error;
    if (run_merge(&merged, &settings->arguments, &error)) {
        (void)signals_catch(); /* so that no temporary file is left */
        code = publish_run(settings, (Subject){.run = &merged});
    } else {
        code = complain(EXIT_TROUBLE, &error);
    }
    arena_free(&merged.arena);
    return code;
}

const Command COMMAND_MERGE = {
    .name = "merge",
    .action = merge_command,
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .arguments = "REPORT.json...",
    .summary = "Join the run reports of shards into one",
    .details = "It needs every shard once, and exits as a single run would have.",
    .example = "dacey merge shard-*.json --junit report.xml",
};
