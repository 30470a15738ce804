#include "base/hash.h"
#include "measure/calibration.h"
#include "report/bench/writers.h"
#include "report/context.h"

#include <inttypes.h>

static json_t *row_json(const BenchResults *results, const BenchRow *row) {
    const Trial *const trial = &row->trial;
    const size_t rounds = row->is_timed ? results->rounds : 0;
    json_t *object = with_member(json_object(), "variant", text_json(trial->variant->name));
    object = with_member(object, "workload", text_json(trial->workload->name));
    object = with_member(object, "workload_hash",
                         json_sprintf(HASH_NAME ":%016" PRIx64, trial->workload->hash));
    object = with_member(object, "status", json_string(trial_status_name(trial->status)));
    if (trial->status != TRIAL_OK) object = with_member(object, "detail", text_json(trial->detail));
    object = with_member(object, "cases", count_json(trial->workload->cases));
    object = with_member(object, "threads", count_json(trial->threads));
    object =
        with_member(object, "median_ns", row->is_timed ? json_real(row->wall.median) : json_null());
    if (row->is_timed) object = with_member(object, "speedup", estimate_json(row->speedup));
    object = with_member(object, "samples_ns", numbers_json(row->series[SERIES_WALL], rounds));
    object = with_member(object, "calibration_ns",
                         numbers_json(row->series[SERIES_CALIBRATION], rounds));
    if (!trial->variant->solver) {
        return with_member(object, "command", text_json(trial->variant->program.text));
    }
    object =
        with_member(object, "solve_samples_ns", numbers_json(row->series[SERIES_SOLVE], rounds));
    return with_member(object, "solver", json_string(trial->variant->solver->name));
}

bool bench_json(FILE *out, Subject subject) {
    const BenchResults *const results = subject.bench;
    json_t *rows = json_array();
    for (size_t i = 0; i < results->row_count; i++) {
        rows = with_item(rows, row_json(results, &results->rows[i]));
    }
    json_t *report = report_json("dacey-bench", results->is_complete, subject);
    report = with_member(report, "rounds", count_json(results->rounds));
    report = with_member(report, "calibration", json_pack("{si}", "version", CALIBRATION_VERSION));
    return print_json_document(out, with_member(report, "results", rows));
}
