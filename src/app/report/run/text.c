#include "report/run/findings.h"
#include "report/run/writers.h"

#include <inttypes.h>

static void print_path(FILE *out, const RunResults *results, const FileResult *file) {
    print_text(out, AS_PLAIN, prefix_of(results, file));
    print_text(out, AS_PLAIN, file->name);
}

static void print_mismatches(FILE *out, const RunResults *results, const FileResult *file) {
    for (size_t i = 0; i < file->mismatch_count; i++) {
        const Mismatch *const mismatch = &file->mismatches[i];
        print(out, "%s", tone(out, TONE_BAD));
        print_path(out, results, file);
        print(out, "%s: ", tone(out, TONE_NONE));
        print_text(out, AS_PLAIN, describe_mismatch(mismatch).text);
        print(out, "\n");
        if (!mismatch->actual) continue;
        print(out, "    dacey explain ");
        print_shell_path(out, prefix_of(results, file), file->name);
        print(out, " --case %" PRIu64 "\n", mismatch->number);
    }
    if (file->mismatched <= file->mismatch_count) return;
    print_path(out, results, file);
    print(out, ": and %s more\n", phrase_count(file->mismatched - file->mismatch_count).text);
}

bool run_failures(FILE *out, Subject subject) {
    const RunResults *const results = subject.run;
    for (size_t i = 0; i < results->file_count; i++) {
        const FileResult *const file = &results->files[i];
        if (file->status == STATUS_MISMATCH) print_mismatches(out, results, file);
        if (file->status != STATUS_MISSING_ANSWER) continue;
        Error description;
        describe_file(file, &description);
        print_path(out, results, file);
        print(out, ": %s\n", description.text);
    }
    return true;
}

bool run_errors(FILE *out, Subject subject) {
    for (size_t i = 0; i < subject.run->file_count; i++) {
        const FileResult *const file = &subject.run->files[i];
        if (file->status != STATUS_ERROR) continue;
        print_text(out, AS_PLAIN, prefix_of(subject.run, file));
        print_text(out, AS_PLAIN, file->error);
        print(out, "\n");
    }
    return true;
}

static void print_label(FILE *out, const char *label) {
    print(out, "%s%-10s%s ", tone(out, TONE_STRONG), label, tone(out, TONE_NONE));
}

static void print_slowest(FILE *out, const RunResults *results) {
    for (size_t i = 0; i < SLOWEST_FILES && results->totals.slowest[i]; i++) {
        const FileResult *const file = results->totals.slowest[i];
        print_label(out, i == 0 ? "slowest" : "");
        print(out, "%-8s ", phrase_time((double)timing_total(file->timing)).text);
        print_text(out, AS_PLAIN, file->name);
        print(out, "\n");
    }
}

bool run_text(FILE *out, Subject subject) {
    const RunResults *const results = subject.run;
    const uint64_t *const files = results->totals.files;
    (void)run_failures(out, subject);
    if (files[STATUS_MISMATCH] + files[STATUS_MISSING_ANSWER] > 0) print(out, "\n");
    Fact facts[RUN_FACTS];
    for (size_t i = 0, count = gather_facts(results, facts); i < count; i++) {
        print_label(out, facts[i].label);
        print_text(out, AS_PLAIN, facts[i].value.text);
        print(out, "\n");
    }
    print_slowest(out, results);
    if (results->answers_written) {
        print(out, "\nWrote %s.\n", phrase_counted(results->answers_written, "answer file").text);
    }
    if (results->suggests_out_files) {
        print(out,
              "\nSome inputs have no answers, but .out files lie beside them. If those are the\n"
              "answers, add --answer-extension .out\n");
    }
    Tone mood = TONE_NONE;
    const Sentence outcome = describe_outcome(subject, &mood);
    print(out, "\n%s%s%s\n", tone(out, mood), outcome.text, tone(out, TONE_NONE));
    return true;
}
