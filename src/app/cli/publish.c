#include "cli/publish.h"

#include "cli/signals.h"
#include "files/path.h"
#include "report/run/writers.h"

#include <unistd.h>

void claim_reports(Claims *claims, const Settings *settings) {
    for (size_t i = 0; setting_at(i); i++) {
        claims_add_output(claims, report_path(settings, setting_at(i)), setting_at(i)->role);
    }
}

ExitCode check_claims(Claims *claims, const Settings *settings) {
    Error error;
    claims_add_input(claims, settings->config, "the config");
    return claims_check(claims, &error) ? EXIT_OK : complain(EXIT_USAGE, &error);
}

ExitCode probe_reports(const Settings *settings) {
    Error error;
    for (size_t i = 0; setting_at(i); i++) {
        const char *const path = report_path(settings, setting_at(i));
        if (path && !output_probe(path, &error)) return complain(EXIT_TROUBLE, &error);
    }
    return EXIT_OK;
}

ExitCode prepare_reports(const Settings *settings) {
    Claims claims = {0};
    claim_reports(&claims, settings);
    for (size_t i = 0; i < settings->arguments.count; i++) {
        claims_add_input(&claims, settings->arguments.items[i], "the input");
    }
    const ExitCode code = check_claims(&claims, settings);
    return code ? code : probe_reports(settings);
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
ExitCode publish(const Settings *settings, const Summary *summary, Subject subject) {
    Writer *for_stdout = settings->is_quiet ? summary->quiet : summary->full;
    ExitCode code = EXIT_OK;
    for (size_t i = 0; setting_at(i); i++) {
        const char *const path = report_path(settings, setting_at(i));
        if (!path) continue;
        char target[PATH_MAX];
        if (path_follow(path, target) && path_descriptor(target) == STDOUT_FILENO) {
            for_stdout = setting_at(i)->writer;
        } else {
            code = worse(code, write_report(setting_at(i)->writer, path, subject));
        }
    }
    signals_reset();
    return for_stdout(stdout, subject) ? code : complain_of_memory();
}

ExitCode publish_run(const RunResults *results, const Settings *settings) {
    static const Summary SUMMARY = {.full = run_text, .quiet = run_failures};
    const Subject subject = {.run = results};
    const uint64_t *const files = results->totals.files;
    (void)run_errors(stderr, subject);
    const ExitCode code = publish(settings, &SUMMARY, subject);
    if (files[STATUS_ERROR]) return EXIT_TROUBLE;
    return worse(code, files[STATUS_MISMATCH] + files[STATUS_MISSING_ANSWER] ? EXIT_CHECK_FAILED
                                                                             : EXIT_OK);
}
