#include "measure/bench.h"

#include "base/cpu.h"
#include "measure/calibration.h"

typedef struct {
    BenchResults *results;
    const Cancel *cancel;
    Observer observer;
    Random random;
    size_t rounds;
    uint32_t *order; /* of one workload's variants, and the calibration after them */
    uint64_t samples;
} Bench;

static const Variant *choose_variants(const BenchOptions *options, Arena *arena, size_t *count) {
    *count = options->variants.count;
    if (*count > 0) return options->variants.items;
    while (solver_at(*count)) ++*count;
    Variant *const variants = arena_zeroed(arena, *count, sizeof *variants);
    for (size_t i = 0; variants && i < *count; i++) {
        variants[i] = (Variant){solver_at(i)->name, solver_at(i), UNSET};
    }
    return variants;
}

static uint32_t threads_of(const Variant *variant, const BenchOptions *options) {
    if (!variant->solver) return 1;
    const uint64_t threads = variant->threads == UNSET ? options->threads : variant->threads;
    return threads ? (uint32_t)threads : cpu_count();
}

static bool lay_out_rows(BenchResults *results, const BenchOptions *options,
                         const Workloads *workloads, const Cancel *cancel) {
    const Variant *const variants =
        choose_variants(options, &results->arena, &results->variant_count);
    const size_t count = workloads->count * results->variant_count;
    results->rows = arena_zeroed(&results->arena, count, sizeof *results->rows);
    if (!variants || !results->rows) return false;
    for (size_t i = 0; i < count; i++) {
        const Variant *const variant = &variants[i % results->variant_count];
        BenchRow *const row = &results->rows[i];
        row->trial = (Trial){variant, &workloads->items[i / results->variant_count],
                             threads_of(variant, options), .timeout = options->timeout, cancel};
        for (size_t series = 0; series < SERIES_COUNT; series++) {
            row->series[series] = arena_zeroed(&results->arena, options->rounds, sizeof(double));
            if (!row->series[series]) return false;
        }
    }
    results->row_count = count;
    return true;
}

/* A row that the signal kept from being checked is dropped: it is neither ok nor wrong. */
static void check_rows(Bench *bench) {
    BenchResults *const results = bench->results;
    for (size_t i = 0; i < results->row_count; i++) {
        BenchRow *const row = &results->rows[i];
        if (trial_check(&row->trial)) (void)trial_warm_up(&row->trial, &row->passes);
        if (is_cancelled(bench->cancel)) results->row_count = i;
        const double done = (double)(i + 1);
        bench->observer.update(bench->observer.context, "checks", done,
                               done / (double)max_size(results->row_count, i + 1));
    }
}

static void shuffle(Bench *bench, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = random_below(&bench->random, i + 1);
        bench->order[i] = bench->order[other];
        bench->order[other] = i;
    }
}

static void time_row(BenchRow *row, size_t round) {
    Sample sample;
    if (row->trial.status != TRIAL_OK || !trial_time(&row->trial, row->passes, &sample)) return;
    const double cases = (double)row->trial.workload->cases;
    row->series[SERIES_WALL][round] = sample.wall_ns / cases;
    row->series[SERIES_CPU][round] = sample.cpu_ns / cases;
    row->series[SERIES_SOLVE][round] = sample.solve_ns / cases;
}

static void time_calibration(BenchRow *rows, size_t count, size_t round) {
    const uint64_t started = clock_ns();
    (void)calibration_run();
    const double elapsed = (double)(clock_ns() - started);
    for (size_t i = 0; i < count; i++) rows[i].series[SERIES_CALIBRATION][round] = elapsed;
}

static bool run_round(Bench *bench, size_t round) {
    const BenchResults *const results = bench->results;
    const uint32_t variants = (uint32_t)results->variant_count;
    for (size_t first = 0; first < results->row_count; first += variants) {
        shuffle(bench, variants + 1);
        for (uint32_t i = 0; i <= variants; i++) {
            if (bench->order[i] == variants) {
                time_calibration(&results->rows[first], variants, round);
                continue;
            }
            time_row(&results->rows[first + bench->order[i]], round);
            if (is_cancelled(bench->cancel)) return false;
            const double done = (double)++bench->samples;
            bench->observer.update(bench->observer.context, "samples", done,
                                   done / (double)(bench->rounds * results->row_count));
        }
    }
    return true;
}

static void estimate_rows(BenchResults *results, double *scratch) {
    const size_t rounds = results->rounds;
    const BenchRow *baseline = NULL;
    for (size_t i = 0; i < results->row_count; i++) {
        BenchRow *const row = &results->rows[i];
        if (i % results->variant_count == 0) baseline = NULL;
        row->is_timed = row->trial.status == TRIAL_OK && rounds > 0;
        if (!row->is_timed) continue;
        row->baseline = baseline = baseline ? baseline : row;
        const double *const wall = row->series[SERIES_WALL];
        row->wall = estimate_ratio(wall, NULL, rounds, BENCH_RISK, scratch);
        row->solve = estimate_ratio(row->series[SERIES_SOLVE], NULL, rounds, BENCH_RISK, scratch);
        row->speedup =
            estimate_ratio(baseline->series[SERIES_WALL], wall, rounds, BENCH_RISK, scratch);
    }
}

bool bench_run(BenchResults *results, const BenchOptions *options, const Workloads *workloads,
               const Cancel *cancel, Observer observer) {
    *results = (BenchResults){0};
    if (!lay_out_rows(results, options, workloads, cancel)) return false;
    Bench bench = {results, cancel, observer, {options->seed}, options->rounds};
    bench.order = arena_zeroed(&results->arena, results->variant_count + 1, sizeof *bench.order);
    double *const scratch = arena_zeroed(&results->arena, bench.rounds, sizeof *scratch);
    if (!bench.order || !scratch) return false;
    check_rows(&bench);
    while (results->rounds < bench.rounds && !is_cancelled(cancel) &&
           run_round(&bench, results->rounds)) {
        results->rounds++;
    }
    results->is_complete = results->rounds == bench.rounds;
    estimate_rows(results, scratch);
    return true;
}
