/* Times variants against each other in rounds.
 *
 * A shared machine's speed drifts by half or more within seconds, so times from different moments
 * cannot be compared. Each round therefore runs all variants of a workload and the calibration back
 * to back, in random order, and every ratio is taken inside a round. */
#ifndef DACEY_COMMANDS_BENCH_BENCH_H
#define DACEY_COMMANDS_BENCH_BENCH_H

#include "measure/trial.h"
#include "report/chart.h"
#include "report/ruling.h"

/* Of each bound, which makes a 95% interval. */
#define BENCH_RISK 0.025

typedef struct {
    uint64_t rounds;
    Numbers threads; /* where 0 is one per CPU; empty for one thread */
    Metric metric;
} BenchOptions;

#define BENCH_DEFAULTS .rounds = 15

/* The times that are taken in each round. */
enum { WALL_TIMES, CPU_TIMES, SOLVE_TIMES, CALIBRATION_TIMES, TIME_KINDS };

typedef struct BenchRow {
    Trial trial;
    const char *thread_scan;   /* its solver's own name, if that runs at several thread counts */
    uint64_t repeats;          /* the runs in each sample */
    double *times[TIME_KINDS]; /* a time for each round; per case, but for the calibration */
    bool is_timed;             /* it is ok, and a round was finished; all below depend on this */
    Estimate wall, cpu;
    Estimate solve;                  /* 0 where the runner cannot tell it, as for a program */
    const struct BenchRow *baseline; /* the first timed row of its workload */
    Estimate speedup;                /* the baseline's time or count over this one's */
    Estimate lag;                    /* this one's time or count over that of the fastest */
    double instructions;             /* per case; 0 if they were not counted */
    double start_up_ns;              /* of a program, for one file; 0 if it is not known */
} BenchRow;

typedef struct {
    bool is_complete;
    bool scans_threads; /* some solver runs at several thread counts */
    Metric metric;
    size_t rounds; /* finished */
    size_t variant_count;
    BenchRow *rows; /* by workload, then by variant */
    size_t row_count;
} BenchResults;

/* Without programs it times all the built-in solvers. The workloads must have been inspected. It
 * keeps the finished rounds when the testbed stops. The results last. */
BenchResults *bench_run(const BenchOptions *options, const Programs *programs,
                        const Workloads *workloads, Testbed *testbed);

/* Whether the variant of this row has a time on any workload. */
bool bench_has_timed(const BenchResults *results, size_t row);

/* How many there are from `first` on: one for each variant, unless the checks were stopped. */
static inline size_t bench_rows_of_workload(const BenchResults *results, size_t first) {
    return min_size(results->variant_count, results->row_count - first);
}

/* Why a row has no time. */
static inline const char *bench_row_status(const BenchRow *row) {
    return row->trial.status ? program_status_word(row->trial.status) : "not timed";
}

/* Whether the rounds are enough for the estimates to have bounds. */
static inline bool bench_has_intervals(const BenchResults *results) {
    return bounding_rank(results->rounds, BENCH_RISK) > 0;
}

/* 1 if the ratio is above 1 beyond the noise, -1 if it is below, and else 0. */
int bench_sign_of(Estimate ratio, Metric metric);

/* winners.c. A sentence for each variant that is fastest somewhere, or for each tie. */
Strings describe_winners(const BenchResults *results);

/* tables.c. There is a test for each row. */
Findings bench_findings(const BenchResults *results);
Writer bench_csv;

/* json.c */
Writer bench_json, bench_gbench, bench_action, bench_bmf;

/* picture.c. There is a chart for each list of sizes, and with a list of thread counts one for each
 * workload. They last. */
typedef ARRAY(Chart) Charts;
Charts bench_charts(const BenchResults *results);
Writer bench_svg;

#endif
