#include "measure/gate.h"

typedef struct {
    Observer observer;
    Random random;
    uint64_t max_ns;
    size_t workload, workloads;
    uint64_t all_pairs;

    GateRow *row;
    uint64_t passes, started_ns;
} Gate;

static bool take_pair(void *context, Pair *pair) {
    double times[GATE_SIDES];
    Gate *const gate = context;
    const uint32_t first = random_below(&gate->random, GATE_SIDES);
    for (uint32_t i = 0; i < GATE_SIDES; i++) {
        Sample sample;
        if (!trial_time(&gate->row->trials[first ^ i], gate->passes, &sample)) return false;
        times[first ^ i] = sample.wall_ns;
    }
    *pair = (Pair){.base = times[GATE_BASE],
                   .candidate = times[GATE_CANDIDATE],
                   .time_used = (double)(clock_ns() - gate->started_ns) / (double)gate->max_ns};
    const uint64_t elapsed = min_size(clock_ns() - gate->started_ns, gate->max_ns);
    gate->observer.update(gate->observer.context, "pairs", (double)++gate->all_pairs,
                          ((double)gate->workload + (double)elapsed / (double)gate->max_ns) /
                              (double)gate->workloads);
    return true;
}

/* Both sides get the passes that the slower one needs: the same work, and no endless samples when
 * one side is far faster. */
static bool prepare(Gate *gate) {
    Trial *const trials = gate->row->trials;
    uint64_t passes[GATE_SIDES];
    if (!trial_check(&trials[GATE_BASE]) || !trial_check(&trials[GATE_CANDIDATE])) return false;
    for (size_t side = 0; side < GATE_SIDES; side++) {
        if (!trial_warm_up(&trials[side], &passes[side])) return false;
    }
    gate->passes = min_size(passes[GATE_BASE], passes[GATE_CANDIDATE]);
    gate->started_ns = clock_ns();
    return true;
}

/* Returns false if it was cancelled. */
static bool run_row(Gate *gate, double threshold) {
    GateRow *const row = gate->row;
    const uint64_t started = clock_ns();
    const bool is_decided = prepare(gate) && decide(&(Sampler){gate, take_pair, threshold,
                                                               gate->workloads, gate->passes},
                                                    &row->decision);
    row->elapsed_ns = clock_ns() - started;
    for (size_t side = 0; side < GATE_SIDES; side++) {
        if (row->trials[side].status != TRIAL_OK) row->culprit = &row->trials[side];
    }
    return is_decided || row->culprit;
}

bool gate_run(GateResults *results, const GateOptions *options, const BenchOptions *bench,
              const Workloads *workloads, const Cancel *cancel, Observer observer) {
    *results = (GateResults){
        .is_strict = options->is_strict,
        .threshold = options->threshold,
        .variants = {{"base", .program = options->base},
                     {"candidate", .program = options->candidate}},
    };
    results->rows = arena_zeroed(&results->arena, workloads->count, sizeof *results->rows);
    if (!results->rows) return false;
    Gate gate = {observer,
                 {bench->seed},
                 max_size(1, seconds_to_ns(options->max_time)),
                 .workloads = workloads->count};
    for (; gate.workload < workloads->count; gate.workload++, results->row_count++) {
        gate.row = &results->rows[gate.workload];
        for (size_t side = 0; side < GATE_SIDES; side++) {
            gate.row->trials[side] = (Trial){&results->variants[side],
                                             &workloads->items[gate.workload],
                                             1,
                                             options->is_per_workload,
                                             bench->timeout,
                                             cancel};
        }
        if (!run_row(&gate, results->threshold)) break;
    }
    results->is_complete = results->row_count == workloads->count;
    return true;
}

const char *gate_row_status(const GateRow *row) {
    static const char *const RULINGS[] = {"pass", "regression", "inconclusive"};
    return row->culprit ? trial_status_name(row->culprit->status) : RULINGS[row->decision.ruling];
}

bool gate_row_fails(const GateResults *results, const GateRow *row) {
    return row->culprit || row->decision.ruling == RULING_REGRESSION ||
           (row->decision.ruling == RULING_INCONCLUSIVE && results->is_strict);
}

size_t gate_failure_count(const GateResults *results) {
    size_t failures = 0;
    for (size_t i = 0; i < results->row_count; i++) {
        failures += gate_row_fails(results, &results->rows[i]);
    }
    return failures;
}
