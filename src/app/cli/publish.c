#include "cli/publish.h"

#include "cli/signals.h"
#include "files/path.h"
#include "report/run/writers.h"

#include <unistd.h>

void claim_reports(Claims *claims, const Reports *reports) {
    static const char *const ROLES[FORMATS] = {
        [FORMAT_JSON] = "the JSON report",       [FORMAT_CSV] = "the CSV report",
        [FORMAT_JUNIT] = "the JUnit report",     [FORMAT_MARKDOWN] = "the Markdown report",
        [FORMAT_GBENCH] = "the --gbench report", [FORMAT_ACTION] = "the --action report",
        [FORMAT_BMF] = "the --bmf report",       [FORMAT_SVG] = "the picture",
    };
    for (size_t i = 0; i < FORMATS; i++) claims_add_output(claims, reports->paths[i], ROLES[i]);
}

ExitCode check_claims(Claims *claims, const Settings *settings) {
    Error error;
    claims_add_input(claims, settings->config, "the config");
    return claims_check(claims, &error) ? EXIT_OK : complain(EXIT_USAGE, &error);
}

ExitCode probe_reports(const Reports *reports) {
    Error error;
    for (size_t i = 0; i < FORMATS; i++) {
        if (reports->paths[i] && !output_probe(reports->paths[i], &error)) {
            return complain(EXIT_TROUBLE, &error);
        }
    }
    return EXIT_OK;
}

ExitCode prepare_reports(const Settings *settings) {
    Claims claims = {0};
    claim_reports(&claims, &settings->reports);
    for (size_t i = 0; i < settings->arguments.count; i++) {
        claims_add_input(&claims, settings->arguments.items[i], "the input");
    }
    const ExitCode code = check_claims(&claims, settings);
    return code ? code : probe_reports(&settings->reports);
}

static ExitCode write_report(Writer *writer, const char *path, Subject subject) {
    Output output;
    Error error;
    if (!output_open(&output, path, OUTPUT_REPLACE, signals_token(), &error)) {
        return complain(EXIT_TROUBLE, &error);
    }
    if (writer(output.file, subject)) {
        return output_commit(&output, &error) ? EXIT_OK : complain(EXIT_TROUBLE, &error);
    }
    output_discard(&output);
    print_message("cannot write %s: " OUT_OF_MEMORY, path);
    return EXIT_TROUBLE;
}

/* Stdout comes last: if its reader has gone, that ends us, and no file may be left unwritten. */
ExitCode publish(const Writers *writers, const Reports *reports, Subject subject, bool is_quiet) {
    Writer *for_stdout = is_quiet ? writers->failures : writers->summary;
    ExitCode code = EXIT_OK;
    for (size_t i = 0; i < FORMATS; i++) {
        const char *const path = reports->paths[i];
        if (!path) continue;
        char target[PATH_MAX];
        if (path_follow(path, target) && path_descriptor(target) == STDOUT_FILENO) {
            for_stdout = writers->formats[i];
        } else {
            code = worse(code, write_report(writers->formats[i], path, subject));
        }
    }
    signals_reset();
    return for_stdout(stdout, subject) ? code : complain_of_memory();
}

ExitCode publish_run(const RunResults *results, const Settings *settings) {
    static const Writers WRITERS = {
        {[FORMAT_JSON] = run_json,
         [FORMAT_CSV] = run_csv,
         [FORMAT_JUNIT] = run_junit,
         [FORMAT_MARKDOWN] = run_markdown},
        run_text,
        run_failures,
    };
    const Subject subject = {.run = results};
    const uint64_t *const files = results->totals.files;
    (void)run_errors(stderr, subject);
    const ExitCode code = publish(&WRITERS, &settings->reports, subject, settings->is_quiet);
    if (files[STATUS_ERROR]) return EXIT_TROUBLE;
    return worse(code, files[STATUS_MISMATCH] + files[STATUS_MISSING_ANSWER] ? EXIT_CHECK_FAILED
                                                                             : EXIT_OK);
}
