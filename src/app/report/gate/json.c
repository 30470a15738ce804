#include "report/context.h"
#include "report/gate/writers.h"

static json_t *row_json(const GateRow *row) {
    json_t *object = with_member(json_object(), "workload", text_json(row->trials->workload->name));
    object = with_member(object, "status", json_string(gate_row_status(row)));
    object = with_member(object, "cases", count_json(row->trials->workload->cases));
    if (row->culprit) {
        object = with_member(object, "program", json_string(row->culprit->variant->name));
        return with_member(object, "detail", text_json(row->culprit->detail));
    }
    object = with_member(object, "pairs", count_json(row->decision.pairs));
    object = with_member(object, "base_ns", json_real(row->decision.base));
    object = with_member(object, "candidate_ns", json_real(row->decision.candidate));
    return with_member(object, "ratio", estimate_json(row->decision.ratio));
}

bool gate_json(FILE *out, Subject subject) {
    const GateResults *const results = subject.gate;
    json_t *rows = json_array();
    for (size_t i = 0; i < results->row_count; i++) {
        rows = with_item(rows, row_json(&results->rows[i]));
    }
    json_t *report = report_json("dacey-gate", results->is_complete, subject);
    report = with_member(report, "passed",
                         json_boolean(results->is_complete && !gate_failure_count(results)));
    report = with_member(report, "threshold", json_real(results->threshold));
    report = with_member(report, "strict", json_boolean(results->is_strict));
    for (size_t side = 0; side < GATE_SIDES; side++) {
        const Variant *const variant = &results->variants[side];
        report = with_member(report, variant->name, text_json(variant->program.text));
    }
    return print_json_document(out, with_member(report, "results", rows));
}
