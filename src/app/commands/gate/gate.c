#include "commands/gate/gate.h"

/* A base that cannot even be started, or was given to the wrong flag, would skip every gate. */
static bool may_skip_broken(const Gate *gate, const Trial *base) {
    const bool is_mistake =
        base->status == PROGRAM_CRASH && (base->cannot_start || base->program->hint);
    return gate->options->skips_broken_base && trial_has_failed(base) && !is_mistake;
}

/* Nothing is skipped unless the candidate is right. It may fail beyond the contest's limits only
 * where its base does. */
static bool check_both(const Gate *gate, Trial *base, Trial *candidate) {
    if (trial_check(base)) return trial_check(candidate);
    trial_retry_within_limits(base);
    const bool may_skip = base->status == PROGRAM_SKIPPED || may_skip_broken(gate, base);
    if (may_skip && !trial_check(candidate)) trial_retry_within_limits(candidate);
    return false;
}

static void skip_broken_base(Trial *base) {
    add_warning(
        "the base is broken or missing on %s, so the candidate's speed there was not checked",
        base->workload->name);
    if (base->status != PROGRAM_COMPILE_ERROR) {
        base->detail = formatted("%s: %s", program_status_word(base->status), base->detail);
    }
    base->status = PROGRAM_SKIPPED;
}

static void start_row(Gate *gate, GateRow *row, const Program *programs, const Workload *workload) {
    const Metric metric = gate->options->metric;
    *row = (GateRow){.metric = metric == METRIC_AUTO ? METRIC_CPU : metric, .repeats = 1};
    for (size_t side = 0; side < GATE_SIDES; side++) {
        row->trials[side] = (Trial){.testbed = gate->testbed,
                                    .program = &programs[side],
                                    .workload = workload,
                                    .threads = program_own_threads(&programs[side])};
    }
    gate_assign_runners(gate, row);
}

/* Returns false if the testbed stopped before the row was finished. */
static bool run_row(Gate *gate, GateRow *row) {
    Trial *const base = &row->trials[GATE_BASE];
    Trial *const candidate = &row->trials[GATE_CANDIDATE];
    const uint64_t started = gate->testbed->machine.clock_ns();
    const bool is_decided = check_both(gate, base, candidate) && gate_measure(gate, row);
    row->elapsed_ns = gate->testbed->machine.clock_ns() - started;
    if (!is_decided) row->culprit = trial_has_failed(candidate) ? candidate : base;
    return is_decided || !testbed_has_stopped(gate->testbed);
}

GateResults *gate_run(const GateOptions *options, const Program *programs,
                      const Workloads *workloads, Testbed *testbed) {
    GateRow *const rows = arena_zeroed(LASTING, workloads->count, sizeof *rows);
    Gate gate = {.options = options,
                 .testbed = testbed,
                 .random = {testbed->seed},
                 .workloads = workloads->count};
    size_t beyond_limits = 0;
    for (; gate.rows_done < workloads->count; gate.rows_done++) {
        GateRow *const row = &rows[gate.rows_done];
        start_row(&gate, row, programs, &workloads->items[gate.rows_done]);
        if (!run_row(&gate, row)) break;
        Trial *const base = &row->trials[GATE_BASE];
        beyond_limits += row->culprit && row->culprit->status == PROGRAM_SKIPPED;
        if (row->culprit == base && may_skip_broken(&gate, base)) skip_broken_base(base);
    }
    for (size_t side = 0; side < GATE_SIDES; side++) runner_free(&gate.runners[side]);
    if (beyond_limits == workloads->count) {
        add_warning("every workload was skipped; " WITHIN_LIMITS_ADVICE);
    }
    const GateResults results = {options, gate.rows_done == workloads->count, rows, gate.rows_done};
    return lasting_copy(results);
}
