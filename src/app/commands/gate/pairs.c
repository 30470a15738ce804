/* Takes the pairs of samples for one workload, and chooses how.
 *
 * CPU time, taken in a duet, is by far the sharpest measure. But it is a program's time only if the
 * program is one thread that never waits. So --metric auto starts with CPU time, watches every
 * sample, and starts again with wall time when it sees threads or waits.
 *
 * A duet can also mislead. Two programs may fight over a file, and one that polls a clock or a lock
 * gives its waiting to its partner. So the sampling starts again without the duet if the programs
 * fail in it, or if a few runs in turn contradict its ruling. */
#include "commands/gate/gate.h"

/* Less waiting, or work on other threads, than this share of a program's CPU time is ignored. */
#define NEGLIGIBLE_SHARE 0.01

/* On a busy machine one run in a hundred waits some milliseconds for a lock of the kernel's. So
 * this much more waiting is ignored, unless the program waits in most of its samples. */
#define STRAY_WAITS_NS 40e6

/* One try at a decision, with one way of taking its pairs. */
typedef struct {
    Gate *gate;
    GateRow *row;
    uint64_t started_ns;
    ARRAY(double) cpu_ratios; /* one for each timed pair */
    bool must_start_again;    /* in the way that the row now says */
} Sampling;

static uint64_t elapsed_ns(const Sampling *sampling) {
    return sampling->gate->testbed->machine.clock_ns() - sampling->started_ns;
}

static double time_used(const Sampling *sampling) {
    return (double)elapsed_ns(sampling) / NS_PER_SECOND / sampling->gate->options->max_time;
}

static bool is_auto_on_cpu_time(const Gate *gate, const GateRow *row) {
    return gate->options->metric == METRIC_AUTO && row->metric == METRIC_CPU;
}

/* Turns --metric auto to wall time if a program's threads or waits in its samples so far are not
 * negligible. Returns whether it did. */
static bool turn_to_wall_time(const Gate *gate, GateRow *row, size_t samples) {
    for (size_t side = 0; side < GATE_SIDES && is_auto_on_cpu_time(gate, row); side++) {
        const Trial *const trial = &row->trials[side];
        const double most_ns = NEGLIGIBLE_SHARE * (double)trial->used.cpu_ns;
        const bool has_threads = (double)trial->used.other_threads_ns > most_ns;
        const bool waits_often = 2 * trial->waiting_samples > max_size(samples, LEAST_PAIRS);
        const double own_ns = (double)trial->used.waited_ns - (waits_often ? 0 : STRAY_WAITS_NS);
        if (!has_threads && own_ns <= most_ns) continue;
        row->metric = METRIC_TIME;
        row->is_duet = false;
        row->method = formatted("measured in wall time, because the %s %s", trial->program->name,
                                has_threads ? "has several threads or processes" : "waits");
        return true;
    }
    return false;
}

/* Two programs that share a file fail whenever they meet, or often. So if more duets fail, runs in
 * turn must show whether a program is to blame. A failure that does not come again stands. */
static bool do_more_duets_fail(const Sampling *sampling, const Trial sound[GATE_SIDES]) {
    for (size_t duets = 0; duets < LEAST_PAIRS || time_used(sampling) < 1; duets++) {
        Trial trials[] = {sound[GATE_BASE], sound[GATE_CANDIDATE]};
        Sample samples[GATE_SIDES];
        if (!trials_time_in_duet(trials, duets % GATE_SIDES, sampling->row->repeats, samples)) {
            return !testbed_has_stopped(sampling->gate->testbed);
        }
    }
    return false;
}

static bool take_duet(Sampling *sampling, size_t first, Sample samples[GATE_SIDES]) {
    GateRow *const row = sampling->row;
    const Trial sound[] = {row->trials[GATE_BASE], row->trials[GATE_CANDIDATE]};
    if (trials_time_in_duet(row->trials, first, row->repeats, samples)) return true;
    if (!do_more_duets_fail(sampling, sound)) return false;
    memcpy(row->trials, sound, sizeof sound);
    row->is_duet = false;
    row->method =
        "measured in turn, because the programs failed side by side; they may share a file";
    sampling->must_start_again = true;
    return false;
}

static bool take_in_turn(GateRow *row, size_t first, Sample samples[GATE_SIDES]) {
    const size_t second = GATE_SIDES - 1 - first;
    return trial_time(&row->trials[first], row->repeats, &samples[first]) &&
           trial_time(&row->trials[second], row->repeats, &samples[second]);
}

static bool take_times(Sampling *sampling, size_t first, double costs[GATE_SIDES]) {
    GateRow *const row = sampling->row;
    Sample samples[GATE_SIDES];
    if (!(row->is_duet ? take_duet(sampling, first, samples) : take_in_turn(row, first, samples))) {
        return false;
    }
    for (size_t side = 0; side < GATE_SIDES; side++) {
        costs[side] = row->metric == METRIC_CPU ? samples[side].cpu_ns : samples[side].wall_ns;
    }
    array_add(&sampling->cpu_ratios, HEAP,
              samples[GATE_CANDIDATE].cpu_ns / samples[GATE_BASE].cpu_ns);
    sampling->must_start_again = turn_to_wall_time(sampling->gate, row, sampling->cpu_ratios.count);
    return !sampling->must_start_again;
}

static bool take_counts(GateRow *row, double costs[GATE_SIDES]) {
    return trial_count_instructions(&row->trials[GATE_BASE], &costs[GATE_BASE]) &&
           trial_count_instructions(&row->trials[GATE_CANDIDATE], &costs[GATE_CANDIDATE]);
}

static bool take_pair(void *context, Pair *pair) {
    Sampling *const sampling = context;
    Gate *const gate = sampling->gate;
    double costs[GATE_SIDES];
    if (sampling->row->metric == METRIC_INSTRUCTIONS
            ? !take_counts(sampling->row, costs)
            : !take_times(sampling, random_below(&gate->random, GATE_SIDES), costs)) {
        return false;
    }
    *pair = (Pair){costs[GATE_BASE], costs[GATE_CANDIDATE], time_used(sampling)};
    const double rows_done = (double)gate->rows_done + fmin(pair->time_used, 1);
    show_progress("pairs", (double)++gate->all_pairs, rows_done / (double)gate->workloads);
    return true;
}

/* The runners start anew, and so take on the CPUs that this thread has now. A solver is then loaded
 * anew, and needs another run to warm up. */
static bool restart_runners(Gate *gate, GateRow *row) {
    for (size_t side = 0; side < GATE_SIDES; side++) {
        runner_free(&gate->runners[side]);
        gate->runners[side].at_once = row->is_duet ? GATE_SIDES : 1;
    }
    gate_assign_runners(gate, row);
    for (Trial *trial = row->trials; trial < row->trials + GATE_SIDES; trial++) {
        Sample ignored;
        if (trial->program->solver && !trial_time(trial, 1, &ignored)) return false;
        trial->used = (Resources){0};
        trial->waiting_samples = 0;
    }
    return true;
}

static bool sample_until_decided(Sampling *sampling) {
    Gate *const gate = sampling->gate;
    GateRow *const row = sampling->row;
    const Sampler sampler = {.context = sampling,
                             .take = take_pair,
                             .threshold_percent = gate->options->threshold,
                             .workloads = gate->workloads,
                             .repeats = row->repeats,
                             .is_counted = row->metric == METRIC_INSTRUCTIONS};
    if (!sampler.is_counted && !restart_runners(gate, row)) return false;
    sampling->started_ns = gate->testbed->machine.clock_ns();
    if (!decide(&sampler, &row->decision)) return false;
    row->sampled_ns = elapsed_ns(sampling);
    if (sampler.is_counted) return true;
    row->cpu_ratio = estimate_median(sampling->cpu_ratios.items, sampling->cpu_ratios.count,
                                     risk_of_bound(&sampler));
    return true;
}

/* For --metric auto, the cost is the wall time without the waits for a CPU, which are the noise. */
static bool take_checking_pair(void *context, Pair *pair) {
    Sampling *const sampling = context;
    Gate *const gate = sampling->gate;
    Sample samples[GATE_SIDES];
    const size_t first = random_below(&gate->random, GATE_SIDES);
    if (!take_in_turn(sampling->row, first, samples)) return false;
    const double counts_waits = gate->options->metric == METRIC_AUTO;
    *pair =
        (Pair){samples[GATE_BASE].cpu_ns + counts_waits * samples[GATE_BASE].waited_ns,
               samples[GATE_CANDIDATE].cpu_ns + counts_waits * samples[GATE_CANDIDATE].waited_ns};
    return true;
}

/* Checks a duet's ruling on runs in turn, with every CPU. Returns whether it stands. */
static bool check_duet(Sampling *sampling) {
    Gate *const gate = sampling->gate;
    GateRow *const row = sampling->row;
    const Sampler sampler = {sampling, take_checking_pair, gate->options->threshold};
    /* Only a ruling on the median is checked, as a few pairs would not show rare stalls. */
    const bool is_median_past = row->decision.ratio.median > 1 + sampler.threshold_percent / 100;
    if (row->decision.ruling != (is_median_past ? DECIDED_REGRESSION : DECIDED_PASS)) return true;
    row->is_duet = false;
    if (!restart_runners(gate, row)) return false;
    row->is_duet = is_borne_out(&sampler, row->decision.ruling);
    if (row->is_duet || trial_has_failed(&row->trials[GATE_BASE]) ||
        trial_has_failed(&row->trials[GATE_CANDIDATE])) {
        return row->is_duet;
    }
    if (gate->options->metric == METRIC_AUTO) row->metric = METRIC_TIME;
    row->method = "measured in turn, because a duet gave another result than runs alone";
    sampling->must_start_again = true;
    return false;
}

/* Both sides get the repeats that the slower one needs: the same work, and no endless samples when
 * one side is far faster. */
static bool warm_up(GateRow *row) {
    uint64_t repeats[GATE_SIDES];
    for (size_t side = 0; side < GATE_SIDES; side++) {
        if (!trial_warm_up(&row->trials[side], &repeats[side])) return false;
    }
    row->repeats = min_size(repeats[GATE_BASE], repeats[GATE_CANDIDATE]);
    return true;
}

/* The runs so far had every CPU, so they show even the threads that a program starts only where it
 * has several. They cannot show waits, because a move to another CPU looks like one. */
static void choose_first_way(const Gate *gate, GateRow *row) {
    Trial *const base = &row->trials[GATE_BASE];
    Trial *const candidate = &row->trials[GATE_CANDIDATE];
    const bool share_a_folder =
        may_share_files(base->program) && may_share_files(candidate->program);
    row->is_duet = row->metric == METRIC_CPU && !share_a_folder && !gate->testbed->prepare.text;
    base->used.waited_ns = candidate->used.waited_ns = 0;
    (void)turn_to_wall_time(gate, row, 0);
}

bool gate_measure(Gate *gate, GateRow *row) {
    if (row->metric != METRIC_INSTRUCTIONS && !warm_up(row)) return false;
    choose_first_way(gate, row);
    for (;;) {
        cpu_set_t cpus;
        const bool is_held = (row->is_duet || is_auto_on_cpu_time(gate, row)) && cpu_hold(&cpus);
        row->is_duet = row->is_duet && is_held;
        Sampling sampling = {.gate = gate, .row = row};
        bool is_decided = sample_until_decided(&sampling);
        array_free(&sampling.cpu_ratios);
        if (is_held) cpu_release(&cpus);
        if (is_decided && row->is_duet) is_decided = check_duet(&sampling);
        if (!sampling.must_start_again) return is_decided;
    }
}

/* Two programs that run in turn share one, so that they start from the same process. */
void gate_assign_runners(Gate *gate, GateRow *row) {
    Trial *const base = &row->trials[GATE_BASE];
    Trial *const candidate = &row->trials[GATE_CANDIDATE];
    const bool needs_two = row->is_duet || base->program->solver || candidate->program->solver;
    base->runner = &gate->runners[GATE_BASE];
    candidate->runner = needs_two ? &gate->runners[GATE_CANDIDATE] : base->runner;
}
