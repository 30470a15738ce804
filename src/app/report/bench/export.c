/* The JSON of other benchmark tools. A row without a time is left out of each. */
#include "report/bench/writers.h"
#include "report/context.h"

static json_t *name_json(const BenchRow *row) {
    Arena arena = {0};
    const char *const name =
        arena_format(&arena, "%s/%s", row->trial.variant->name, row->trial.workload->name);
    json_t *const string = name ? text_json(name) : NULL;
    arena_free(&arena);
    return string;
}

/* Rounds are written as repetitions, which lets compare.py run its U test on them. */
static json_t *repetition_json(const BenchResults *results, const BenchRow *row, size_t round) {
    json_t *object = json_pack("{so so ss}", "name", name_json(row), "run_name", name_json(row),
                               "run_type", "iteration");
    object = with_member(object, "repetitions", count_json(results->rounds));
    object = with_member(object, "repetition_index", count_json(round));
    object =
        with_member(object, "iterations", count_json(row->passes * row->trial.workload->cases));
    object = with_member(object, "real_time", json_real(row->series[SERIES_WALL][round]));
    object = with_member(object, "cpu_time", json_real(row->series[SERIES_CPU][round]));
    return with_member(object, "time_unit", json_string("ns"));
}

bool bench_gbench(FILE *out, Subject subject) {
    const BenchResults *const results = subject.bench;
    json_t *rows = json_array();
    for (size_t i = 0; i < results->row_count; i++) {
        for (size_t round = 0; results->rows[i].is_timed && round < results->rounds; round++) {
            rows = with_item(rows, repetition_json(results, &results->rows[i], round));
        }
    }
    json_t *const context = with_member(machine_json(), "caches", json_array());
    return print_json_document(out, json_pack("{so so}", "context", context, "benchmarks", rows));
}

bool bench_action(FILE *out, Subject subject) {
    json_t *rows = json_array();
    for (size_t i = 0; i < subject.bench->row_count; i++) {
        const BenchRow *const row = &subject.bench->rows[i];
        if (!row->is_timed) continue;
        rows = with_item(rows, json_pack("{so ss sf}", "name", name_json(row), "unit", "ns/case",
                                         "value", row->wall.median));
    }
    return print_json_document(out, rows);
}

bool bench_bmf(FILE *out, Subject subject) {
    json_t *rows = json_object();
    for (size_t i = 0; i < subject.bench->row_count; i++) {
        const BenchRow *const row = &subject.bench->rows[i];
        if (!row->is_timed) continue;
        json_t *latency = json_pack("{sf}", "value", row->wall.median);
        if (row->wall.is_bounded) {
            latency = with_member(latency, "lower_value", json_real(row->wall.low));
            latency = with_member(latency, "upper_value", json_real(row->wall.high));
        }
        json_t *const name = name_json(row);
        rows = with_member(rows, json_string_value(name), json_pack("{so}", "latency", latency));
        json_decref(name);
    }
    return print_json_document(out, rows);
}
