#include "print/junit.h"
#include "report/gate/writers.h"

static TestResult result_of(const GateResults *results, const GateRow *row) {
    if (gate_row_fails(results, row)) return TEST_FAILURE;
    return row->decision.ruling == RULING_PASS ? TEST_PASSED : TEST_SKIPPED;
}

bool gate_junit(FILE *out, Subject subject) {
    const GateResults *const results = subject.gate;
    JunitSuite suite = {"dacey.gate", .is_complete = results->is_complete};
    for (size_t i = 0; i < results->row_count; i++) {
        suite.counts[result_of(results, &results->rows[i])]++;
        suite.ns += results->rows[i].elapsed_ns;
    }
    junit_open(out, &suite);
    for (size_t i = 0; i < results->row_count; i++) {
        const GateRow *const row = &results->rows[i];
        Error description;
        describe_gate_row(results, row, &description);
        junit_test(out, &suite, row->trials->workload->name, row->elapsed_ns,
                   result_of(results, row), description.text);
    }
    junit_close(out, &suite);
    return true;
}
