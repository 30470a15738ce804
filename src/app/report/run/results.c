#include "report/run/results.h"

const char *file_status_name(FileStatus status) {
    static const char *const NAMES[FILE_STATUSES] = {"passed", "mismatch", "unchecked",
                                                     "missing_answer", "error"};
    return NAMES[status];
}

void results_offer_report(RunResults *results, Writer *writer, const char *path) {
    const bool lists_files = writer == write_run_json || writer == write_run_csv;
    if (lists_files && path_descriptor(path) < 0) results->full_report = path;
}

const char *describe_mismatch(const Mismatch *mismatch) {
    const char *const expected = mismatch->expected;
    const char *const actual = mismatch->actual;
    const char *const what =
        !actual ? formatted("expected %s, but there is no such case: too many answers", expected)
        : !expected ? formatted("got %s, but none is expected: too few answers", actual)
                    : formatted("expected %s, got %s", expected, actual);
    return formatted("case %" PRIu64 " (line %" PRIu64 "%s): %s", mismatch->number, mismatch->line,
                     actual ? "" : " of the answers", what);
}

const char *describe_file(const FileResult *file) {
    switch (file->status) {
    case FILE_UNCHECKED: return "not checked against answers";
    case FILE_MISSING_ANSWER: return "no answer file, and answers are required";
    case FILE_ERROR: return file->error;
    case FILE_MISMATCH:
        if (file->mismatch_count == 0) return "mismatched";
        if (file->mismatched <= 1) return describe_mismatch(file->mismatches);
        return formatted("%s; %s in all", describe_mismatch(file->mismatches),
                         phrase_counted(file->mismatched, "mismatched case"));
    default: return "";
    }
}

/* A file without cases agrees with its answers, but is no evidence for a pass. */
static void list_tests(const void *found, Tests *tests) {
    static const TestStatus RESULTS[FILE_STATUSES] = {
        [FILE_PASSED] = TEST_PASSED,       [FILE_MISMATCH] = TEST_FAILURE,
        [FILE_UNCHECKED] = TEST_UNDECIDED, [FILE_MISSING_ANSWER] = TEST_FAILURE,
        [FILE_ERROR] = TEST_ERROR,
    };
    const RunResults *const results = found;
    for (const FileResult *file = results->files; file < results->files + results->file_count;
         file++) {
        const bool is_empty = file->status == FILE_PASSED && file->cases == 0;
        add_test(tests, (Test){is_empty ? TEST_SKIPPED : RESULTS[file->status], file->name,
                               is_empty ? "it has no cases" : describe_file(file),
                               timing_total(file->timing)});
    }
}

static const char *summarise(const void *found, const Ruling *ruling) {
    const RunResults *const results = found;
    const uint64_t *const counts = ruling->counts;
    const uint64_t errors = counts[TEST_ERROR];
    const char *const all = phrase_counted(results->file_count, "file");
    switch (ruling->kind) {
    case RULED_PASS: return "every verdict matches its answer";
    case RULED_INCOMPLETE: return formatted("the run stopped after %s", all);
    case RULED_FAILED:
        return formatted("%s of %s%s%s", phrase_count(counts[TEST_FAILURE] + errors), all,
                         errors ? formatted(", %s in error", phrase_count(errors)) : "",
                         results->is_complete ? "" : "; the run stopped early");
    default:
        if (counts[TEST_UNDECIDED] > 0) {
            return formatted("%s of %s unchecked", phrase_count(counts[TEST_UNDECIDED]), all);
        }
        return results->file_count > 0 ? "no file has a case" : "this shard has no files";
    }
}

Findings run_findings(const RunResults *results) {
    static const Views VIEWS = {list_tests, summarise, show_run, show_run_failures};
    return (Findings){.results = results,
                      .is_complete = results->is_complete,
                      .wall_ns = results->wall_ns,
                      .views = &VIEWS,
                      .command = "run",
                      .inconclusive_word =
                          results->totals.files[FILE_UNCHECKED] > 0 ? "SOLVED" : "EMPTY"};
}
