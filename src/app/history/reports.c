/* Reads a report of bench back, and sums up the rounds of each row. */
#include "history/history.h"

/* Counts of instructions hardly vary, so they allow a tighter threshold than times. */
#define COUNT_THRESHOLD 5

/* Bounds that no measurement comes near, and within which no sum or ratio overflows. */
static double value_amount(Fields *fields, const json_t *value, const char *key) {
    const double amount = json_number_value(value);
    if (amount < 1e-30 || amount > 1e30) fields_refuse(fields, key);
    return amount;
}

static void load_rounds(Fields *fields, const json_t *object, const char *key, double *times,
                        size_t rounds) {
    const json_t *const array = field_array(fields, object, key);
    if (json_array_size(array) != rounds) fields_refuse(fields, key);
    for (size_t i = 0; i < rounds; i++) {
        times[i] = value_amount(fields, json_array_get(array, i), key);
    }
}

static void load_times(Fields *fields, const json_t *object, size_t rounds, StoredRow *row) {
    double *const times = allocate(3 * rounds, sizeof *times);
    double *const calibration = times + rounds;
    load_rounds(fields, object, "samples_ns", times, rounds);
    load_rounds(fields, object, "calibration_ns", calibration, rounds);
    if (!fields->wrong_key) {
        double *const calibrated = calibration + rounds;
        /* Each estimate sorts its samples. */
        row->time.median = estimate_ratio(times, calibration, rounds, 0, calibrated).median;
        row->median_ns = estimate_median(times, rounds, 0).median;
        (void)estimate_median(calibration, rounds, 0);
        row->time.lowest = calibrated[0];
        row->time.highest = calibrated[rounds - 1];
        row->time.mean = sum_of(calibrated, rounds) / (double)rounds;
        row->time.fastest = times[0] / calibration[0];
        row->rounds = rounds;
    }
    free(times);
}

static RowState state_named(const char *status) {
    if (equals(status, "ok")) return ROW_OK;
    if (equals(status, "skipped")) return ROW_SKIPPED;
    const bool is_wrong = equals(status, "wrong") || equals(status, "compile_error");
    return is_wrong ? ROW_WRONG : ROW_STOPPED;
}

static StoredRow load_row(Fields *fields, const json_t *object) {
    StoredRow row = {.variant = field_text(fields, object, "variant")};
    row.workload = field_text(fields, object, "workload");
    row.workload_hash = field_text(fields, object, "workload_hash");
    row.status = field_text(fields, object, "status");
    row.state = state_named(row.status);
    row.threads = field_count(fields, object, "threads");
    const size_t rounds = json_array_size(field_array(fields, object, "samples_ns"));
    if (row.state != ROW_OK) return row;
    if (rounds > 0) load_times(fields, object, rounds, &row);
    const json_t *const instructions = json_object_get(object, "instructions");
    if (instructions && !json_is_null(instructions)) {
        row.instructions = value_amount(fields, instructions, "instructions");
    }
    return row;
}

bool load_bench_item(StoredBench *bench, Fields *fields, const char *key, const json_t *item) {
    if (!equals(key, "results")) return false;
    array_add(&bench->rows, LASTING, load_row(fields, item));
    return true;
}

void load_bench_head(StoredBench *bench, Fields *fields, const json_t *report) {
    const json_t *const context = json_object_get(report, "context");
    (void)field_array(fields, report, "results");
    bench->path = fields->path;
    bench->cpu = field_text(fields, context, "cpu");
    bench->isa = field_text(fields, context, "isa");
    bench->label = field_optional_text(fields, context, "label");
    bench->title = bench->label ? bench->label : bench->path;
    bench->date = field_optional_text(fields, context, "date");
    bench->calibration_version =
        field_count(fields, json_object_get(report, "calibration"), "version");
}

/* A row that failed was not measured at all, so it says nothing either way. */
static bool all_have_counts(StoredBenches reports) {
    bool has_any = false;
    for_each (report, reports) {
        for_each (row, report->rows) {
            if (row->rounds > 0 && row->instructions <= 0) return false;
            has_any |= row->instructions > 0;
        }
    }
    return has_any;
}

SlowdownLimit choose_limit(SlowdownLimit given, StoredBenches reports, double time_threshold) {
    SlowdownLimit limit = given;
    if (limit.metric == METRIC_AUTO) {
        limit.metric = all_have_counts(reports) ? METRIC_INSTRUCTIONS : METRIC_TIME;
    }
    if (limit.threshold < 0) {
        limit.threshold = limit.metric == METRIC_TIME ? time_threshold : COUNT_THRESHOLD;
    }
    return limit;
}
