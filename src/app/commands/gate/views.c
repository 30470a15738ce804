/* Tells how each workload fared: as a test for the ruling, in a table with remarks, and in JSON. */
#include "commands/gate/gate.h"

#include "report/table.h"

static const char *const METRIC_NOUNS[] = {
    [METRIC_TIME] = "wall time", [METRIC_INSTRUCTIONS] = "instructions", [METRIC_CPU] = "CPU time"};

/* What ruled. Under --metric auto that is CPU time only if it ruled on every measured workload. */
static Metric overall_metric(const GateResults *results) {
    if (results->options->metric != METRIC_AUTO) return results->options->metric;
    bool has_cpu = false;
    for (const GateRow *row = results->rows; row < results->rows + results->row_count; row++) {
        if (!row->culprit && row->metric == METRIC_TIME) return METRIC_TIME;
        has_cpu |= !row->culprit;
    }
    return has_cpu ? METRIC_CPU : METRIC_TIME;
}

static const char *status_of(const GateRow *row) {
    static const char *const NAMES[] = {[DECIDED_PASS] = "pass",
                                        [DECIDED_REGRESSION] = "regression",
                                        [DECIDED_INCONCLUSIVE] = "inconclusive"};
    return row->culprit ? program_status_word(row->culprit->status) : NAMES[row->decision.ruling];
}

static TestStatus result_of(const GateOptions *options, const GateRow *row) {
    if (row->culprit) return trial_has_failed(row->culprit) ? TEST_FAILURE : TEST_SKIPPED;
    if (row->decision.ruling == DECIDED_PASS) return TEST_PASSED;
    return row->decision.ruling == DECIDED_REGRESSION || options->is_strict ? TEST_FAILURE
                                                                            : TEST_UNDECIDED;
}

/* "+5.1%" for 1.051. Counts are precise enough for one more digit. */
static const char *change(const GateRow *row, double ratio) {
    return formatted("%+.*f%%", row->metric == METRIC_INSTRUCTIONS ? 2 : 1, 100 * (ratio - 1));
}

static const char *stalls_clause(const GateOptions *options, const Decision *decision) {
    const Totals *const totals = &decision->totals;
    const double limit = 1 + options->threshold / 100;
    const bool is_total_to_blame = totals->ratio > limit && decision->ratio.median <= limit;
    if (!is_total_to_blame || totals->candidate_stalls == 0) return "";
    return formatted("; the candidate stalled in %zu of %zu pairs and the base in %zu",
                     totals->candidate_stalls, decision->pairs, totals->base_stalls);
}

/* More time helps only as long as there may be more pairs. Then each pair must hold more work. */
static const char *remedy_clause(const GateOptions *options, const GateRow *row) {
    if (row->decision.ruling != DECIDED_INCONCLUSIVE) return "";
    const double growth = growth_to_settle(&row->decision, options->threshold);
    const double seconds = ceil(growth * (double)row->sampled_ns / NS_PER_SECOND);
    const char *const more = growth * (double)row->decision.pairs <= MOST_PAIRS
                                 ? formatted("--max-time %.0f", seconds)
                                 : "a larger workload or threshold";
    static const char *const SHARPER[] = {
        [METRIC_TIME] = ", or --metric cpu if waiting and threads do not matter",
        [METRIC_INSTRUCTIONS] = "",
        [METRIC_CPU] = ", or another --metric"};
    return formatted("; to settle it, try %s%s", more, SHARPER[row->metric]);
}

/* How a workload fared, in one line that is not escaped yet. */
static const char *describe(const GateOptions *options, const GateRow *row) {
    if (row->culprit) {
        return formatted("%s: %s: %s", row->culprit->program->name, status_of(row),
                         row->culprit->detail);
    }
    const Decision *const decision = &row->decision;
    const Estimate ratio = decision->ratio;
    return formatted("%s: the candidate takes %s %s (%s to %s) in the median and %s in total, and "
                     "the threshold is %g%%%s%s",
                     status_of(row), change(row, ratio.median), METRIC_NOUNS[row->metric],
                     change(row, ratio.low), change(row, ratio.high),
                     change(row, decision->totals.ratio), options->threshold,
                     stalls_clause(options, decision), remedy_clause(options, row));
}

static void list_tests(const void *gate, Tests *tests) {
    const GateResults *const results = gate;
    for (const GateRow *row = results->rows; row < results->rows + results->row_count; row++) {
        const char *const message = with_stderr(describe(results->options, row),
                                                row->culprit ? row->culprit->stderr_tail : "");
        add_test(tests, (Test){result_of(results->options, row), row->trials->workload->name,
                               message, row->elapsed_ns});
    }
}

static const char *summarise_ruled(const GateResults *results, const Ruling *ruling) {
    const char *const all = phrase_counted(results->row_count, "workload");
    if (ruling->kind == RULED_FAILED) {
        return formatted("%s of %s", phrase_count(ruling->counts[TEST_FAILURE]), all);
    }
    if (ruling->kind == RULED_INCOMPLETE) return formatted("the gate stopped after %s", all);
    if (ruling->kind == RULED_PASS) {
        return formatted("the candidate takes at most %g%% more %s than the base",
                         results->options->threshold, METRIC_NOUNS[overall_metric(results)]);
    }
    if (ruling->counts[TEST_UNDECIDED] == 0) return "nothing was measured";
    return formatted("no ruling on %s of %s", phrase_count(ruling->counts[TEST_UNDECIDED]), all);
}

static const char *summarise(const void *results, const Ruling *ruling) {
    const char *const ruled = summarise_ruled(results, ruling);
    const uint64_t skipped = ruling->counts[TEST_SKIPPED];
    return skipped ? formatted("%s; %s skipped", ruled, phrase_counted(skipped, "workload"))
                   : ruled;
}

/* JSON's outcome. A program that misbehaved outranks a regression, which outranks no ruling. */
static const char *worst_failure(const GateResults *results) {
    const char *worst = results->is_complete ? "inconclusive" : "incomplete";
    for (const GateRow *row = results->rows; row < results->rows + results->row_count; row++) {
        if (row->culprit && trial_has_failed(row->culprit)) return "failed";
        if (!row->culprit && row->decision.ruling == DECIDED_REGRESSION) worst = status_of(row);
    }
    return worst;
}

static void columns(Table *table, const void *gate, size_t index) {
    const GateRow *const row = &((const GateResults *)gate)->rows[index];
    const Decision *const decision = &row->decision;
    const char *(*const cost)(double) =
        row->metric == METRIC_INSTRUCTIONS ? phrase_rate : phrase_time;
#define MEASURED(cell) (row->culprit ? NO_FIGURE : (cell))
    const Estimate *const ratio = &decision->ratio;
    COLUMN(table, "workload", NULL, cell_text(row->trials->workload->name));
    COLUMN(table, "metric", NULL, cell_word(row->culprit ? "" : any_metric_name(row->metric)));
    COLUMN(table, "base", NULL, MEASURED(cell_figure(cost(decision->base))));
    COLUMN(table, "candidate", NULL, MEASURED(cell_figure(cost(decision->candidate))));
    COLUMN(table, "change", NULL, MEASURED(cell_figure(change(row, ratio->median))));
    COLUMN(table, "bounds", NULL,
           cell_word(row->culprit
                         ? ""
                         : formatted("%s..%s", change(row, ratio->low), change(row, ratio->high))));
    COLUMN(table, "in total", NULL, MEASURED(cell_figure(change(row, decision->totals.ratio))));
    COLUMN(table, "pairs", NULL, MEASURED(cell_figure(formatted("%zu", decision->pairs))));
    COLUMN(table, "result", NULL, cell_word(status_of(row)));
#undef MEASURED
}

static void print_remark(FILE *out, Markup markup, const GateRow *row, const char *remark) {
    print_line(out, markup, markup == AS_MARKDOWN ? "- " : "",
               formatted("%s: %s", row->trials->workload->name, remark));
    if (row->culprit && trial_has_failed(row->culprit)) {
        print_stderr_tail(out, markup, row->culprit->stderr_tail);
    }
}

/* What the table does not say of a row. */
static Strings remarks_on(const GateOptions *options, const GateRow *row) {
    enum { FEW_RUNS = ENOUGH_RUNS / 3 };
    const uint64_t runs = row->decision.pairs * row->repeats;
    Strings remarks = {0};
    if (row->method && !row->culprit) array_add(&remarks, LASTING, row->method);
    if (result_of(options, row) != TEST_PASSED) {
        array_add(&remarks, LASTING, describe(options, row));
    } else if (row->metric != METRIC_INSTRUCTIONS && runs < FEW_RUNS) {
        array_add(&remarks, LASTING,
                  formatted("only %" PRIu64
                            " runs fitted in the time, so a rare stall may be unseen",
                            runs));
    }
    return remarks;
}

static void show(FILE *out, Markup markup, const void *gate) {
    const GateResults *const results = gate;
    print_table(out, markup, (Rows){results, results->row_count, columns});
    size_t printed = 0;
    for (const GateRow *row = results->rows; row < results->rows + results->row_count; row++) {
        const Strings remarks = remarks_on(results->options, row);
        for_each (remark, remarks) {
            if (printed++ == 0) print(out, "\n");
            print_remark(out, markup, row, *remark);
        }
    }
    if (markup == AS_PLAIN) print(out, "\n");
}

static void show_failures(FILE *out, const void *gate) {
    const GateResults *const results = gate;
    for (const GateRow *row = results->rows; row < results->rows + results->row_count; row++) {
        if (result_of(results->options, row) != TEST_FAILURE) continue;
        print_remark(out, AS_PLAIN, row, describe(results->options, row));
    }
}

Findings gate_findings(const GateResults *results) {
    static const Views VIEWS = {list_tests, summarise, show, show_failures};
    Findings findings = {results, &VIEWS, results->is_complete,
                         .failure_name = worst_failure(results)};
    for (size_t i = 0; i < results->row_count; i++) findings.wall_ns += results->rows[i].elapsed_ns;
    return findings;
}

/* When instructions are counted, each program is timed only in its first run. */
static void set_costs(json_t *object, const GateRow *row) {
    const Decision *const decision = &row->decision;
    double base_ns = decision->base;
    double candidate_ns = decision->candidate;
    if (row->metric == METRIC_INSTRUCTIONS) {
        set_count(object, "base_instructions", (uint64_t)decision->base);
        set_count(object, "candidate_instructions", (uint64_t)decision->candidate);
        base_ns = (double)row->trials[GATE_BASE].first_run.wall_ns;
        candidate_ns = (double)row->trials[GATE_CANDIDATE].first_run.wall_ns;
    } else {
        set_member(object, "cpu_ratio", estimate_json(row->cpu_ratio));
    }
    set_member(object, "base_ns", json_real(base_ns));
    set_member(object, "candidate_ns", json_real(candidate_ns));
}

static json_t *row_json(const GateRow *row) {
    const Decision *const decision = &row->decision;
    const Workload *const workload = row->trials->workload;
    json_t *const object =
        json_pack("{so ss so}", "workload", text_json(workload->name), "status",
                  row->culprit ? program_status_name(row->culprit->status) : status_of(row),
                  "cases", count_json(workload->cases));
    if (row->culprit) {
        set_text(object, "program", row->culprit->program->name);
        set_text(object, "detail", row->culprit->detail);
        const char *const said = row->culprit->stderr_tail;
        if (*said) set_text(object, "stderr", said);
        return object;
    }
    set_text(object, "metric", any_metric_name(row->metric));
    set_member(object, "duet", json_boolean(row->is_duet));
    set_count(object, "pairs", decision->pairs);
    set_count(object, "runs", decision->pairs * row->repeats);
    set_costs(object, row);
    set_member(object, "ratio", estimate_json(decision->ratio));
    set_member(object, "total_ratio", json_real(decision->totals.ratio));
    set_count(object, "base_stalls", decision->totals.base_stalls);
    set_count(object, "candidate_stalls", decision->totals.candidate_stalls);
    return object;
}

void gate_json(FILE *out, const Report *report) {
    const GateResults *const results = report->findings.results;
    const GateOptions *const options = results->options;
    json_t *const object = json_head(report, NULL);
    set_text(object, "metric", any_metric_name(overall_metric(results)));
    set_member(object, "threshold", json_real(options->threshold));
    set_member(object, "strict", json_boolean(options->is_strict));
    set_text(object, "base", options->sides[GATE_BASE].name);
    set_text(object, "candidate", options->sides[GATE_CANDIDATE].name);
    json_t *const rows = set_array(object, "results");
    for (size_t i = 0; i < results->row_count; i++) {
        add_item(rows, row_json(&results->rows[i]));
    }
    print_json_document(out, object);
}
