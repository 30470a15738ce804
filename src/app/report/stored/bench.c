#include "measure/statistics.h"
#include "report/stored/fields.h"
#include "report/stored/load.h"

#include <string.h>

/* Returns NULL unless the array holds `count` times. */
static double *load_times(Fields *fields, const json_t *object, const char *key, size_t count) {
    const json_t *const array = field_array(fields, object, key);
    double *const times = fields_allocate(fields, count, sizeof *times);
    if (json_array_size(array) != count) fields_refuse(fields, key);
    for (size_t i = 0; times && i < count; i++) {
        times[i] = json_number_value(json_array_get(array, i));
        if (times[i] <= 0) fields_refuse(fields, key);
    }
    return fields->has_failed ? NULL : times;
}

static void load_row(Fields *fields, const json_t *object, StoredRow *row) {
    row->variant = field_text(fields, object, "variant");
    row->workload = field_text(fields, object, "workload");
    row->workload_hash = field_text(fields, object, "workload_hash");
    row->status = field_text(fields, object, "status");
    row->threads = field_count(fields, object, "threads");
    const size_t rounds = json_array_size(field_array(fields, object, "samples_ns"));
    if (rounds == 0 || strcmp(row->status, "ok") != 0) return;
    double *const samples = load_times(fields, object, "samples_ns", rounds);
    double *const calibration = load_times(fields, object, "calibration_ns", rounds);
    if (!samples || !calibration) return;
    row->relative = estimate_ratio(samples, calibration, rounds, 0, calibration).median;
    row->median_ns = estimate_median(samples, rounds, 0).median;
}

bool bench_load(StoredBench *bench, const char *path, Arena *arena, Error *error) {
    json_t *const report = report_load(path, "dacey-bench", error);
    if (!report) return false;
    Fields fields = {path, arena, error};
    const json_t *const context = json_object_get(report, "context");
    const json_t *const rows = field_array(&fields, report, "results");
    *bench = (StoredBench){.path = path,
                           .is_complete = json_is_true(json_object_get(report, "complete"))};
    bench->cpu = field_text(&fields, context, "cpu");
    bench->isa = field_text(&fields, context, "isa");
    bench->calibration_version =
        field_count(&fields, json_object_get(report, "calibration"), "version");
    bench->rows = fields_allocate(&fields, json_array_size(rows), sizeof *bench->rows);
    for (; !fields.has_failed && bench->row_count < json_array_size(rows); bench->row_count++) {
        load_row(&fields, json_array_get(rows, bench->row_count), &bench->rows[bench->row_count]);
    }
    json_decref(report);
    return !fields.has_failed;
}
