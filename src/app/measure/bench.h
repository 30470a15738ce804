/* Times variants against each other in rounds.
 *
 * A shared machine's speed drifts by half or more within seconds, so times from different moments
 * cannot be compared. Each round therefore runs all variants of a workload and the calibration back
 * to back, in random order, and every ratio is taken inside a round. */
#ifndef DACEY_MEASURE_BENCH_H
#define DACEY_MEASURE_BENCH_H

#include "measure/statistics.h"
#include "measure/trial.h"

/* Of each bound, which makes a 95% interval. */
#define BENCH_RISK 0.025

typedef enum { SERIES_WALL, SERIES_CPU, SERIES_SOLVE, SERIES_CALIBRATION, SERIES_COUNT } Series;

typedef struct BenchRow {
    Trial trial;
    uint64_t passes;              /* in each sample */
    double *series[SERIES_COUNT]; /* a time for each round; per case, but for the calibration */
    bool is_timed;                /* it is ok, and a round was finished; all below depend on this */
    Estimate wall, solve;
    const struct BenchRow *baseline; /* the first timed row of its workload */
    Estimate speedup;                /* the baseline's time over this one's */
} BenchRow;

typedef struct BenchResults {
    bool is_complete;
    size_t rounds; /* finished */
    size_t variant_count;
    BenchRow *rows; /* by workload, then by variant */
    size_t row_count;
    Arena arena;
} BenchResults;

/* Keeps the finished rounds when cancelled. Fails only when memory runs out. Free results->arena in
 * either case. The workloads must have been inspected. */
bool bench_run(BenchResults *results, const BenchOptions *options, const Workloads *workloads,
               const Cancel *cancel, Observer observer);

#endif
