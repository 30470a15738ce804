#include "cli/publish.h"
#include "report/compare/writers.h"
#include "report/stored/load.h"

#include <string.h>

static void warn_if_changed(const char *what, const char *before, const char *after) {
    if (strcmp(before, after) == 0) return;
    print_message(
        "warning: the %s has changed from %s to %s; the calibration cancels only part of that",
        what, before, after);
}

static void warn_if_incomplete(const StoredBench *bench) {
    if (!bench->is_complete) {
        print_message("warning: %s was interrupted, so it has fewer rounds and more noise",
                      bench->path);
    }
}

static ExitCode compare_command(Settings *settings) {
    static const Summary SUMMARY = {.full = compare_text, .quiet = compare_failures};
    Arena *const arena = &settings->arena;
    StoredBench before;
    StoredBench after;
    Comparison comparison;
    Error error;
    if (!bench_load(&before, settings->arguments.items[0], arena, &error) ||
        !bench_load(&after, settings->arguments.items[1], arena, &error) ||
        !compare_benches(&comparison, &before, &after, settings->compare.threshold, arena,
                         &error)) {
        return complain(EXIT_TROUBLE, &error);
    }
    warn_if_incomplete(&before);
    warn_if_incomplete(&after);
    warn_if_changed("CPU", before.cpu, after.cpu);
    warn_if_changed("vector back end", before.isa, after.isa);
    const ExitCode code = publish(settings, &SUMMARY, (Subject){.comparison = &comparison});
    return worse(code, comparison_passes(&comparison) ? EXIT_OK : EXIT_CHECK_FAILED);
}

const Command COMMAND_COMPARE = {
    .name = "compare",
    .action = compare_command,
    .least_arguments = 2,
    .most_arguments = 2,
    .arguments = "OLD.json NEW.json",
    .summary = "Fail if a bench report is slower than a stored one",
    .details = "Times count relative to a calibration loop, so that the machine's speed cancels.\n"
               "Where both programs are at hand, gate is the sharper tool.",
    .example = "dacey compare baseline.json bench.json",
};
