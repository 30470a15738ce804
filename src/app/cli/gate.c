#include "cli/measuring.h"
#include "report/gate/writers.h"

static ExitCode measure(Measuring *measuring) {
    static const Summary SUMMARY = {.full = gate_text, .quiet = gate_failures};
    GateResults results;
    const bool has_memory =
        gate_run(&results, &measuring->settings->gate, &measuring->settings->bench,
                 &measuring->workloads, measuring->cancel, measuring_observer(measuring));
    ExitCode code = measuring_publish(measuring, &SUMMARY, (Subject){.gate = &results}, has_memory);
    if (gate_failure_count(&results) > 0) code = worse(code, EXIT_CHECK_FAILED);
    arena_free(&results.arena);
    return code;
}

static ExitCode gate_command(Settings *settings) {
    if (!settings->gate.base.text || !settings->gate.candidate.text) {
        print_message("gate needs --base CMD and --candidate CMD; see `dacey gate --help`");
        return EXIT_USAGE;
    }
    Measuring measuring;
    ExitCode code = measuring_begin(&measuring, settings);
    if (!code) code = measure(&measuring);
    measuring_end(&measuring);
    return code;
}

const Command COMMAND_GATE = {
    .name = "gate",
    .action = gate_command,
    .most_arguments = ANY_NUMBER,
    .arguments = "--base CMD --candidate CMD [PATH...]",
    .summary = "Fail if one program is slower than another, both measured now",
    .details = "Each PATH is a workload; the default is a generated suite. A CMD runs through\n"
               "/bin/sh with a case file as its stdin.",
    .example = "dacey gate --base ./old --candidate ./new data",
};
