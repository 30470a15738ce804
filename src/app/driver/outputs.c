/* A command's outputs: guarding them before its work, and publishing them after it. */
#include "driver/driver.h"

#include "files/write/output.h"
#include "program/plugin.h"

static bool is_config_key(const char *word, size_t length) {
    for (size_t i = 0; syntax_at(i); i++) {
        const Settings settings = settings_start(syntax_at(i));
        for_each (row, settings.rows) {
            const char *const key = row->key;
            if (key && strcspn(key, ".") == length && strncasecmp(key, word, length) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void claim_program(const Program *program) {
    const Strings files = program_files(program);
    for_each (file, files) {
        claim_input(*file, program->solver ? "the plug-in" : "a file of the command");
    }
}

static void claim_what_is_read(const Invocation *call) {
    const Settings *const settings = &call->settings;
    claim_inputs(&call->inputs);
    for_each (workload, call->workloads) claim_inputs(&workload->inputs);
    for (size_t i = 0; call->inputs.count == 0 && i < settings->arguments.count; i++) {
        claim_input(settings->arguments.items[i], "the input");
    }
    for_each (program, settings->programs) claim_program(program);
    claim_program(&(Program){.command = settings->prepare});
    claim_program(&(Program){.solver = settings->solver});
    claim_input(settings->config, "the config");
    claim_input(settings->files_from, "the list of files");
    claim_input(settings->config_files_from, "the list of files");
}

void guard_outputs(const Command *command, const Invocation *call) {
    const ReportRequests requests = call->settings.reports;
    for_each (request, requests) claim_output(request->path, request->report->role);
    if (command->claim) command->claim(call);
    claim_what_is_read(call);
    for_each (request, requests) {
        if (request->report->holds_cases) continue; /* see guard_case_report */
        spare_user_data(request->path, request->report->role,
                        equals(call->settings.command, "trend"), is_config_key);
    }
    claims_free();
    for_each (request, requests) output_probe(request->path);
}

const char *streamed_report_path(const Settings *settings) {
    for_each (request, settings->reports) {
        if (!request->report->writer) return request->path;
    }
    return NULL;
}

/* A report that is a case file cannot be told from one of the user's. So it takes the place of a
 * case file only if that is empty or the same, which is not known before the work. */
static void guard_case_report(const ReportRequest *request, const Report *report) {
    TextBuilder text = {0};
    if (!request->report->holds_cases || !path_is_file(request->path) ||
        file_holds(request->path, &text)) {
        return;
    }
    FILE *const memory = print_into(&text);
    request->report->writer(memory, report);
    need_memory(fclose(memory) == 0);
    if (!file_holds(request->path, &text)) {
        spare_user_data(request->path, request->report->role, true, is_config_key);
    }
    array_free(&text);
}

/* ISO 8601, in UTC, to the millisecond. */
static const char *date_now(void) {
    const uint64_t now = clock_read(CLOCK_REALTIME);
    const time_t seconds = (time_t)(now / NS_PER_SECOND);
    struct tm at = {0};
    (void)gmtime_r(&seconds, &at); /* fails only in a year that an int cannot hold */
    return formatted("%d-%02d-%02dT%02d:%02d:%02d.%03" PRIu64 "Z", at.tm_year + 1900, at.tm_mon + 1,
                     at.tm_mday, at.tm_hour, at.tm_min, at.tm_sec, now % NS_PER_SECOND / NS_PER_MS);
}

static int descriptor_of(const char *path) {
    char target[PATH_MAX];
    return path_follow(path, target) ? path_descriptor(target) : -1;
}

static bool write_report(const ReportRequest *request, const Report *report) {
    Output output;
    Error error;
    if (output_open(&output, request->path, OUTPUT_REPORT, signals_catch(), &error)) {
        request->report->writer(output.file, report);
        if (output_commit(&output, &error)) return true;
    }
    complain(&error);
    return false;
}

/* Trouble that comes after the ruling changes it, and so the files that hold it are written again.
 */
static void take_in_trouble(Report *report, ReportRequests written) {
    if (report->trouble || !first_trouble()) return;
    report->trouble = first_trouble();
    report_rule(report);
    for_each (request, written) {
        if (descriptor_of(request->path) < 0 && path_is_file(request->path)) {
            (void)write_report(request, report);
        }
    }
}

/* A report that fails does not keep the others from being written. Stdout comes last: if its reader
 * has gone, that ends us, and no file may be left unwritten. */
ExitCode publish(const Settings *settings, Findings findings) {
    if (!findings.date) findings.date = date_now();
    if (!findings.label) findings.label = settings->label;
    Report report = {.command = findings.command ? findings.command : settings->command,
                     .findings = findings,
                     .is_strict = settings->is_strict,
                     .trouble = first_trouble()};
    report_rule(&report);
    for_each (request, settings->reports) guard_case_report(request, &report);
    tell_new_warnings();
    Writer *for_stdout = settings->is_quiet ? write_failures : write_summary;
    ReportRequests written = {0};
    for_each (request, settings->reports) {
        if (descriptor_of(request->path) == STDOUT_FILENO) {
            for_stdout = request->report->writer;
        } else if (request->report->writer && write_report(request, &report)) {
            array_add(&written, LASTING, *request);
        }
        take_in_trouble(&report, written);
    }
    signals_reset();
    if (for_stdout) for_stdout(stdout, &report);
    check_stdout();
    take_in_trouble(&report, written);
    return report.ruling.code;
}
