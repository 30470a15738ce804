#include "cli/measuring.h"
#include "report/gate/writers.h"

static ExitCode measure(Measuring *measuring) {
    static const Writers WRITERS = {
        {[FORMAT_JSON] = gate_json, [FORMAT_JUNIT] = gate_junit, [FORMAT_MARKDOWN] = gate_markdown},
        gate_text,
        gate_failures,
    };
    GateResults results;
    const bool has_memory =
        gate_run(&results, &measuring->settings->gate, &measuring->settings->bench,
                 &measuring->workloads, measuring->cancel, measuring_observer(measuring));
    ExitCode code = measuring_publish(measuring, &WRITERS, (Subject){.gate = &results}, has_memory);
    if (gate_failure_count(&results) > 0) code = worse(code, EXIT_CHECK_FAILED);
    arena_free(&results.arena);
    return code;
}

ExitCode gate_command(Settings *settings) {
    if (!settings->gate.base.text || !settings->gate.candidate.text) {
        print_message("gate needs --base CMD and --candidate CMD; see `dacey gate --help`");
        return EXIT_USAGE;
    }
    Measuring measuring;
    ExitCode code = measuring_begin(&measuring, "gate", settings, &settings->gate_reports);
    if (!code) code = measure(&measuring);
    measuring_end(&measuring);
    return code;
}
