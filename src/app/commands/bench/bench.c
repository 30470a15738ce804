/* Lists the variants, checks each on each workload, and times them in rounds. */
#include "commands/bench/bench.h"

#include "base/cpu.h"

/* A program, or a solver on one number of threads. */
typedef struct {
    Program program;
    uint32_t threads;
    const char *thread_scan; /* as in BenchRow */
    Runner runner;           /* of its own, so that a solver stays loaded */
} Variant;

typedef struct {
    BenchResults *results;
    Testbed *testbed;
    const Programs *programs;
    Random random;
    size_t rounds;
    ARRAY(Variant) variants;
    uint32_t *order; /* of one workload's variants, and the calibration after them */
    uint64_t samples;
} Bench;

static void add_variant(Bench *bench, Variant variant, uint64_t threads) {
    variant.threads = threads ? (uint32_t)threads : cpu_count();
    array_add(&bench->variants, LASTING, variant);
}

/* A solver that runs at several thread counts is there for each, as "NAME:COUNT". */
static void add_variants_of(Bench *bench, const Program *program, const BenchOptions *options) {
    const Numbers *const scan =
        program->thread_scan.count ? &program->thread_scan : &options->threads;
    const uint64_t *const counts = scan->items;
    const bool follows_scan = program->solver && program->threads == UNSET && scan->count > 0;
    Variant variant = {.program = *program};
    if (!follows_scan || scan->count == 1) {
        add_variant(bench, variant, follows_scan ? counts[0] : program_own_threads(program));
        return;
    }
    variant.thread_scan = program->name;
    bench->results->scans_threads = true;
    for (size_t i = 0; i < scan->count; i++) {
        variant.program.name = counts[i] ? formatted("%s:%" PRIu64, program->name, counts[i])
                                         : formatted("%s:auto", program->name);
        /* `--solver auto:2` may be there already. */
        if (!has_item_named(*bench->programs, variant.program.name)) {
            add_variant(bench, variant, counts[i]);
        }
    }
}

static void add_all_variants(Bench *bench, const BenchOptions *options) {
    const Programs *const programs = bench->programs;
    for_each (program, *programs) add_variants_of(bench, program, options);
    for (size_t i = 0; programs->count == 0 && solver_at(i); i++) {
        const Solver *const solver = solver_at(i);
        add_variants_of(bench, &(Program){.name = solver->name, .solver = solver, .threads = UNSET},
                        options);
    }
}

static void lay_out_rows(Bench *bench, const Workloads *workloads) {
    BenchResults *const results = bench->results;
    const size_t variants = results->variant_count = bench->variants.count;
    results->row_count = workloads->count * variants;
    results->rows = arena_zeroed(LASTING, results->row_count, sizeof *results->rows);
    bench->order = arena_zeroed(LASTING, variants + 1, sizeof *bench->order);
    for (size_t i = 0; i < results->row_count; i++) {
        Variant *const variant = &bench->variants.items[i % variants];
        BenchRow *const row = &results->rows[i];
        row->thread_scan = variant->thread_scan;
        row->trial = (Trial){.testbed = bench->testbed,
                             .runner = &variant->runner,
                             .program = &variant->program,
                             .workload = &workloads->items[i / variants],
                             .threads = variant->threads};
        for (size_t kind = 0; kind < TIME_KINDS; kind++) {
            row->times[kind] = arena_zeroed(LASTING, bench->rounds, sizeof(double));
        }
    }
}

static void check_row(BenchRow *row, Metric metric) {
    Trial *const trial = &row->trial;
    if (!trial_check(trial)) {
        trial_retry_within_limits(trial);
        return;
    }
    if (metric == METRIC_INSTRUCTIONS && !trial_count_instructions(trial, &row->instructions)) {
        return;
    }
    row->instructions /= (double)trial->workload->cases;
    (void)trial_warm_up(trial, &row->repeats); /* a failure is in the trial */
}

/* A row that a stop kept from being checked is dropped: it is neither ok nor wrong. */
static void check_rows(Bench *bench) {
    BenchResults *const results = bench->results;
    for (size_t i = 0; i < results->row_count; i++) {
        check_row(&results->rows[i], results->metric);
        count_progress("checks", i + 1, results->row_count);
        if (testbed_has_stopped(bench->testbed)) results->row_count = i;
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
    if (row->trial.status != PROGRAM_PASSED || !trial_time(&row->trial, row->repeats, &sample)) {
        return;
    }
    const double cases = (double)row->trial.workload->cases;
    row->times[WALL_TIMES][round] = sample.wall_ns / cases;
    row->times[CPU_TIMES][round] = sample.cpu_ns / cases;
    row->times[SOLVE_TIMES][round] = sample.solve_ns / cases;
}

static void time_calibration(const Machine *machine, BenchRow *rows, size_t count, size_t round) {
    const double elapsed = (double)machine->time_calibration();
    for (size_t i = 0; i < count; i++) rows[i].times[CALIBRATION_TIMES][round] = elapsed;
}

static bool run_round(Bench *bench, size_t round) {
    const BenchResults *const results = bench->results;
    const uint32_t variants = (uint32_t)results->variant_count;
    for (size_t first = 0; first < results->row_count; first += variants) {
        shuffle(bench, variants + 1);
        for (uint32_t i = 0; i <= variants; i++) {
            if (bench->order[i] == variants) {
                time_calibration(&bench->testbed->machine, &results->rows[first], variants, round);
                continue;
            }
            time_row(&results->rows[first + bench->order[i]], round);
            if (testbed_has_stopped(bench->testbed)) return false;
            count_progress("samples", ++bench->samples, bench->rounds * results->row_count);
        }
    }
    return true;
}

/* Once for each variant: its first row that is ok passes the time on to the rows below. */
static void time_start_ups(BenchResults *results) {
    for (size_t variant = 0; variant < results->variant_count; variant++) {
        const BenchRow *first = NULL;
        for (size_t i = variant; i < results->row_count; i += results->variant_count) {
            BenchRow *const row = &results->rows[i];
            if (row->trial.status != PROGRAM_PASSED) continue;
            row->start_up_ns = first ? first->start_up_ns : trial_time_start_up(&row->trial);
            if (!first) first = row;
        }
    }
}

/* How many times as fast `row` is as `other`, in time within each round or in instructions. */
static Estimate speedup_over(const BenchResults *results, const BenchRow *row,
                             const BenchRow *other, double *scratch) {
    if (results->metric == METRIC_INSTRUCTIONS) {
        return estimate_ratio(&other->instructions, &row->instructions, 1, BENCH_RISK, scratch);
    }
    return estimate_ratio(other->times[WALL_TIMES], row->times[WALL_TIMES], results->rounds,
                          BENCH_RISK, scratch);
}

static void estimate_workload(const BenchResults *results, size_t first, double *scratch) {
    const size_t rounds = results->rounds;
    BenchRow *const rows = &results->rows[first];
    BenchRow *const end = rows + bench_rows_of_workload(results, first);
    const BenchRow *baseline = NULL;
    const BenchRow *fastest = NULL;
    for (BenchRow *row = rows; row < end; row++) {
        row->is_timed = row->trial.status == PROGRAM_PASSED && rounds > 0;
        if (!row->is_timed) continue;
        row->baseline = baseline = baseline ? baseline : row;
        row->wall = estimate_ratio(row->times[WALL_TIMES], NULL, rounds, BENCH_RISK, scratch);
        row->cpu = estimate_ratio(row->times[CPU_TIMES], NULL, rounds, BENCH_RISK, scratch);
        row->solve = estimate_ratio(row->times[SOLVE_TIMES], NULL, rounds, BENCH_RISK, scratch);
        row->speedup = speedup_over(results, row, baseline, scratch);
        if (!fastest || speedup_over(results, row, fastest, scratch).median > 1) fastest = row;
    }
    for (BenchRow *row = rows; row < end; row++) {
        if (fastest && row->is_timed) row->lag = speedup_over(results, fastest, row, scratch);
    }
}

bool bench_has_timed(const BenchResults *results, size_t row) {
    const size_t variants = results->variant_count;
    for (size_t i = row % variants; i < results->row_count; i += variants) {
        if (results->rows[i].is_timed) return true;
    }
    return false;
}

static void add_warnings(const BenchResults *results, const BenchOptions *options) {
    if (options->threads.count > 1 && !results->scans_threads) {
        add_warning("the list of thread counts was not used: it is only for solvers "
                    "that name no count, and not for programs");
    }
    for (size_t variant = 0; variant < results->variant_count; variant++) {
        const Trial *const first = &results->rows[variant].trial;
        if (first->status != PROGRAM_SKIPPED || bench_has_timed(results, variant)) continue;
        add_warning("%s was timed on no workload; " WITHIN_LIMITS_ADVICE, first->program->name);
    }
}

BenchResults *bench_run(const BenchOptions *options, const Programs *programs,
                        const Workloads *workloads, Testbed *testbed) {
    BenchResults *const results = arena_zeroed(LASTING, 1, sizeof *results);
    results->metric = testbed->metric;
    Bench bench = {.results = results,
                   .testbed = testbed,
                   .programs = programs,
                   .random = {testbed->seed},
                   .rounds = (size_t)options->rounds};
    add_all_variants(&bench, options);
    lay_out_rows(&bench, workloads);
    check_rows(&bench);
    while (results->rounds < bench.rounds && !testbed_has_stopped(testbed) &&
           run_round(&bench, results->rounds)) {
        results->rounds++;
    }
    results->is_complete = results->rounds == bench.rounds;
    time_start_ups(results);
    for (size_t i = 0; i < results->variant_count; i++) {
        runner_free(&bench.variants.items[i].runner);
    }
    double *const scratch = arena_zeroed(LASTING, results->rounds, sizeof *scratch);
    for (size_t first = 0; first < results->row_count; first += results->variant_count) {
        estimate_workload(results, first, scratch);
    }
    if (results->is_complete) add_warnings(results, options);
    return results;
}
