/* JUnit XML, as Jenkins, GitLab and GitHub's reporters read it. */
#include "report/findings.h"
#include "report/reports.h"

#include <inttypes.h>

typedef enum { TEST_PASSED, TEST_FAILURE, TEST_ERROR, TEST_SKIPPED, TEST_RESULTS } TestResult;

typedef struct {
    const char *name;
    uint64_t counts[TEST_RESULTS];
    uint64_t ns;
    bool is_complete;
} Suite;

static double seconds(uint64_t ns) {
    return (double)ns / NS_PER_SECOND;
}

static void open_suite(FILE *out, const Suite *suite) {
    const uint64_t *const counts = suite->counts;
    const uint64_t errors = counts[TEST_ERROR] + !suite->is_complete;
    const uint64_t tests =
        counts[TEST_PASSED] + counts[TEST_FAILURE] + counts[TEST_SKIPPED] + errors;
    print(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    print(out,
          "  <testsuite name=\"%s\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64
          "\" errors=\"%" PRIu64 "\" skipped=\"%" PRIu64 "\" time=\"%.6f\">\n",
          suite->name, tests, counts[TEST_FAILURE], errors, counts[TEST_SKIPPED],
          seconds(suite->ns));
}

/* Some readers show only the attribute and others only the body, so the message is in both. */
static void print_test(FILE *out, const Suite *suite, const char *name, uint64_t ns,
                       TestResult result, const char *message) {
    static const char *const ELEMENTS[TEST_RESULTS] = {NULL, "failure", "error", "skipped"};
    print(out, "    <testcase classname=\"%s\" name=\"", suite->name);
    print_text(out, AS_XML, name);
    print(out, "\" time=\"%.6f\"%s>\n", seconds(ns), result == TEST_PASSED ? "/" : "");
    if (result == TEST_PASSED) return;
    print(out, "      <%s message=\"", ELEMENTS[result]);
    print_text(out, AS_XML, message);
    print(out, "\">");
    print_text(out, AS_XML, message);
    print(out, "</%s>\n    </testcase>\n", ELEMENTS[result]);
}

/* JUnit has no "incomplete", and a cut-off run must not look green. */
static void close_suite(FILE *out, const Suite *suite) {
    if (!suite->is_complete) {
        print_test(out, suite, "/incomplete", 0, TEST_ERROR, "it stopped early");
    }
    print(out, "  </testsuite>\n</testsuites>\n");
}

bool run_junit(FILE *out, Subject subject) {
    static const TestResult RESULTS[STATUSES] = {
        [STATUS_PASSED] = TEST_PASSED,     [STATUS_MISMATCH] = TEST_FAILURE,
        [STATUS_UNCHECKED] = TEST_SKIPPED, [STATUS_MISSING_ANSWER] = TEST_FAILURE,
        [STATUS_ERROR] = TEST_ERROR,
    };
    const RunResults *const results = subject.run;
    Suite suite = {"dacey.run", .ns = results->wall_ns};
    for (size_t i = 0; i < STATUSES; i++) suite.counts[RESULTS[i]] += results->totals.files[i];
    /* After fail_fast the failure itself is there to see. */
    suite.is_complete =
        results->is_complete || suite.counts[TEST_FAILURE] + suite.counts[TEST_ERROR] > 0;
    open_suite(out, &suite);
    for (size_t i = 0; i < results->file_count; i++) {
        const FileResult *const file = &results->files[i];
        Error description;
        describe_file(file, &description);
        print_test(out, &suite, file->name, timing_total(file->timing), RESULTS[file->status],
                   description.text);
    }
    close_suite(out, &suite);
    return true;
}

static TestResult result_of(const GateResults *results, const GateRow *row) {
    if (gate_row_fails(results, row)) return TEST_FAILURE;
    return row->judgement.ruling == RULING_PASS ? TEST_PASSED : TEST_SKIPPED;
}

bool gate_junit(FILE *out, Subject subject) {
    const GateResults *const results = subject.gate;
    Suite suite = {"dacey.gate", .is_complete = results->is_complete};
    for (size_t i = 0; i < results->row_count; i++) {
        suite.counts[result_of(results, &results->rows[i])]++;
        suite.ns += results->rows[i].elapsed_ns;
    }
    open_suite(out, &suite);
    for (size_t i = 0; i < results->row_count; i++) {
        const GateRow *const row = &results->rows[i];
        Error description;
        describe_gate_row(results, row, &description);
        print_test(out, &suite, row->trials->workload->name, row->elapsed_ns,
                   result_of(results, row), description.text);
    }
    close_suite(out, &suite);
    return true;
}
