/* A command's outputs: guarding them before its work, and publishing them after it. */
#include "driver/driver.h"

#include "files/write/backup.h"
#include "program/plugin.h"

static void claim_program(const Program *program) {
    const Strings files = program_files(program);
    for_each (file, files) {
        claim_input(*file, program->solver ? "the plug-in" : "a file that is part of a program,");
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

static void spare_protected(const ReportRequest *request, const Settings *settings) {
    const char *const path = request->path;
    const char *kind = protected_kind(path, settings->filter.answer_extension);
    if (!kind && language_of(path, &settings->languages) && path_is_file(path)) {
        kind = "a source file";
    }
    if (!kind) return;
    give_up(EXIT_USAGE, "%s %s would replace %s; name another file, or remove it",
            request->report->role, path, kind);
}

void guard_outputs(const Command *command, const Invocation *call) {
    const ReportRequests requests = call->settings.reports;
    for_each (request, requests) claim_output(request->path, request->report->role);
    if (command->claim) command->claim(call);
    claim_what_is_read(call);
    for_each (request, requests) {
        if (!request->report->holds_cases) spare_protected(request, &call->settings);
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

static ssize_t write_printed(void *output, const char *bytes, size_t size) {
    output_write(output, bytes, size);
    return (ssize_t)size;
}

static void print_report(Output *output, const char *path, Writer *writer, const Report *report) {
    output_start(output, path, OUTPUT_REPORT);
    FILE *const stream = fopencookie(output, "w", (cookie_io_functions_t){.write = write_printed});
    need_memory(stream);
    writer(stream, report);
    need_memory(fclose(stream) == 0);
}

/* A report that is a case file is named like one, so it may take the place of a file that is empty
 * or equal to it. That is not known before the work. */
static void guard_case_report(const ReportRequest *request, const Settings *settings,
                              const Report *report) {
    uint64_t old = 0;
    if (!request->report->holds_cases || !file_checksum(request->path, &old)) return;
    if (old == EMPTY_CHECKSUM) return;
    Output output;
    print_report(&output, "/dev/null", request->report->writer, report);
    if (output_checksum(&output) != old) spare_protected(request, settings);
    output_discard(&output);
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
    const Setting *const row = request->report;
    Output output;
    Error error;
    (void)signals_catch(); /* a broken pipe must not cost the other reports */
    print_report(&output, request->path, row->writer, report);
    const bool is_partial = report->is_cut_short && !row->holds_ruling;
    if (commit_report(&output, row->opening_end, is_partial, &error)) return true;
    complain(&error);
    return false;
}

/* A terminal is written through stdout itself, by which the writers know to use colours. */
static void write_to_stdout(Writer *writer, const Report *report) {
    Output output;
    Error error;
    if (is_terminal(stdout)) writer(stdout, report);
    check_stdout();
    if (is_terminal(stdout)) return;
    print_report(&output, "-", writer, report);
    const bool is_empty = output.sent + output.held.count == 0; /* then stdout may be closed */
    if (!is_empty && !output_commit(&output, &error)) complain(&error);
    output_discard(&output);
}

/* A failed write changes the ruling, so the files that hold the old one are written again. */
static void rule_again_after_trouble(Report *report, ReportRequests written) {
    if (report->trouble || !first_trouble()) return;
    report->trouble = first_trouble();
    report_rule(report);
    for_each (request, written) {
        if (request->report->holds_ruling && descriptor_of(request->path) < 0 &&
            path_is_file(request->path)) {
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
                     .is_cut_short = is_interrupted() && !findings.is_complete,
                     .trouble = first_trouble()};
    report_rule(&report);
    for_each (request, settings->reports) guard_case_report(request, settings, &report);
    tell_new_warnings();
    Writer *for_stdout = settings->is_quiet ? write_failures : write_summary;
    ReportRequests written = {0};
    for_each (request, settings->reports) {
        if (descriptor_of(request->path) == STDOUT_FILENO) {
            for_stdout = request->report->writer;
        } else if (request->report->writer && write_report(request, &report)) {
            array_add(&written, LASTING, *request);
        }
        rule_again_after_trouble(&report, written);
    }
    signals_reset();
    if (for_stdout) write_to_stdout(for_stdout, &report);
    rule_again_after_trouble(&report, written);
    return report.ruling.code;
}
