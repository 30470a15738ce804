/* Checks two programs, then times them in pairs. */
#ifndef DACEY_MEASURE_GATE_H
#define DACEY_MEASURE_GATE_H

#include "measure/ruling.h"
#include "measure/trial.h"

enum { GATE_BASE, GATE_CANDIDATE, GATE_SIDES };

typedef struct {
    Trial trials[GATE_SIDES];
    const Trial *culprit; /* the program that misbehaved; then there is no decision */
    Decision decision;
    uint64_t elapsed_ns;
} GateRow;

typedef struct GateResults {
    bool is_complete, is_strict;
    double threshold;
    Variant variants[GATE_SIDES];
    GateRow *rows; /* one for each workload that was finished */
    size_t row_count;
    Arena arena;
} GateResults;

/* Fails only when memory runs out. Free results->arena in either case. The workloads must have been
 * inspected. */
bool gate_run(GateResults *results, const GateOptions *options, const BenchOptions *bench,
              const Workloads *workloads, const Cancel *cancel, Observer observer);

/* "pass", "regression", "inconclusive", or the culprit's status. */
const char *gate_row_status(const GateRow *row);

bool gate_row_fails(const GateResults *results, const GateRow *row);
size_t gate_failure_count(const GateResults *results);

#endif
