#include "cli/publish.h"
#include "cli/signals.h"
#include "report/load.h"

ExitCode merge_command(Settings *settings) {
    ExitCode code = prepare_reports(settings);
    if (code) return code;
    RunResults merged;
    Error error;
    if (run_merge(&merged, &settings->arguments, &error)) {
        (void)signals_catch(); /* so that no temporary file is left */
        code = publish_run(&merged, settings);
    } else {
        code = complain(EXIT_TROUBLE, &error);
    }
    arena_free(&merged.arena);
    return code;
}
