/* What compare and trend found in a history: as tests for the ruling, as a table, and as JSON. */
#include "history/history.h"
#include "report/table.h"

/* A null word stands for the row's own status in its report. */
static const struct {
    const char *compare_word, *trend_word;
    TestStatus result;
} CHANGES[] = {
    [CHANGE_WITHIN] = {"ok", "ok", TEST_PASSED},
    [CHANGE_FASTER] = {"faster", "ok", TEST_PASSED},
    [CHANGE_SLOWER] = {"regression", "regression", TEST_FAILURE},
    [CHANGE_UNDECIDED] = {"inconclusive", "inconclusive", TEST_UNDECIDED},
    [CHANGE_BROKEN] = {NULL, NULL, TEST_FAILURE},
    [CHANGE_SKIPPED] = {NULL, NULL, TEST_SKIPPED},
    [CHANGE_ADDED] = {"added", "inconclusive", TEST_SKIPPED},
    [CHANGE_REMOVED] = {"removed", "removed", TEST_SKIPPED},
    [CHANGE_UNMEASURED] = {"unmeasured", "inconclusive", TEST_SKIPPED},
};

static const RowHistory *row_at(const void *history, size_t index) {
    return &((const History *)history)->rows.items[index];
}

static const char *status_of(const History *history, const RowHistory *row) {
    const char *const word =
        history->is_trend ? CHANGES[row->change].trend_word : CHANGES[row->change].compare_word;
    return word ? word : row->latest->row->status;
}

/* A removed row has only an old side. */
static const Entry *old_side(const RowHistory *row) {
    return row->change == CHANGE_REMOVED ? row->latest : row->base;
}

static const Entry *new_side(const RowHistory *row) {
    return row->change == CHANGE_REMOVED ? NULL : row->latest;
}

static bool has_ruled_on_a_row(const History *history) {
    for_each (row, history->rows) {
        if (CHANGES[row->change].result != TEST_SKIPPED) return true;
    }
    return false;
}

/* A trend starts out with too few reports, but two that share no row are a mistake. */
static void list_tests(const void *results, Tests *tests) {
    const History *const history = results;
    for_each (row, history->rows) {
        const StoredRow *const name = row->latest->row;
        add_test(tests, (Test){CHANGES[row->change].result,
                               formatted("%s/%s", name->variant, name->workload), row->detail});
    }
    if (!history->is_trend && !has_ruled_on_a_row(history)) {
        add_test(tests, (Test){TEST_FAILURE, "/coverage", "nothing was compared"});
    }
}

static const char *summarise(const void *results, const Ruling *ruling) {
    const History *const history = results;
    const uint64_t *const counts = ruling->counts;
    const Metric metric = history->limit.metric;
    const char *const limit = formatted("over %g%% %s", history->limit.threshold,
                                        metric == METRIC_TIME ? "slower" : "more instructions");
    if (!has_ruled_on_a_row(history)) {
        return formatted("nothing was compared, as no row has a %s in %s reports",
                         cost_noun(metric), history->is_trend ? "enough" : "both");
    }
    if (ruling->kind == RULED_PASS) {
        return formatted("%s compared, none %s", phrase_counted(counts[TEST_PASSED], "row"), limit);
    }
    if (ruling->kind != RULED_FAILED) {
        return formatted("noise may hide a slowdown in %s%s",
                         phrase_counted(counts[TEST_UNDECIDED], "row"),
                         metric == METRIC_TIME
                             ? "; to settle it, use `dacey gate`, or `bench --metric instructions`"
                             : "");
    }
    uint64_t broken = 0;
    for_each (row, history->rows) broken += row->change == CHANGE_BROKEN;
    const uint64_t slower = counts[TEST_FAILURE] - broken;
    Strings parts = {0};
    if (broken) array_add(&parts, LASTING, formatted("%s broken", phrase_counted(broken, "row")));
    if (slower) {
        array_add(&parts, LASTING, formatted("%s %s", phrase_counted(slower, "row"), limit));
    }
    return strings_join(parts, ", and ");
}

/* The largest rise from one level to the next. Its ratio is 0 if there is none. */
typedef struct {
    double ratio;
    const char *from, *to; /* titles of reports */
} Step;

/* A rise counts only up to the lowest level after it, so a slowdown that was mended since is not
 * blamed for today's. */
static Step largest_step(const History *history, const RowHistory *row) {
    const Entries entries = row->measured;
    Step step = {0};
    double lowest_after = HUGE_VAL;
    double largest = 1;
    for (size_t to = entries.count; to-- > 1;) {
        const double before = level_at(history, entries, to - 1)->cost.median;
        const double after = level_at(history, entries, to)->cost.median;
        lowest_after = fmin(lowest_after, after);
        if (lowest_after / before <= largest) continue;
        largest = lowest_after / before;
        step = (Step){after / before, entries.items[to - 1].report->title,
                      entries.items[to].report->title};
    }
    return step;
}

/* The median time or the instructions, per case. */
static TableCell cost_cell(const Entry *entry, Metric metric) {
    if (!entry || entry->cost.median <= 0) return cell_figure("-");
    return cell_figure(metric == METRIC_TIME ? phrase_time(entry->row->median_ns)
                                             : phrase_rate(entry->row->instructions));
}

/* 1.2 is "+20.0%", and 0 is empty. */
static TableCell ratio_cell(double ratio) {
    return ratio > 0 ? cell_figure(formatted("%+.1f%%", percent_of(ratio))) : NO_FIGURE;
}

/* A step within the threshold would mostly point at noise. */
static TableCell step_cell(const History *history, const RowHistory *row) {
    const Step step = largest_step(history, row);
    if (percent_of(step.ratio) <= history->limit.threshold) return cell_text("");
    return cell_text(
        formatted("%+.1f%% from %s to %s", percent_of(step.ratio), step.from, step.to));
}

static void row_columns(Table *table, const void *results, size_t index) {
    const History *const history = results;
    const Metric metric = history->limit.metric;
    const bool is_timed = metric == METRIC_TIME;
    const RowHistory *const row = row_at(history, index);
    // clang-format off
    COLUMN(table, "workload", NULL, cell_text(row->latest->row->workload));
    COLUMN(table, "variant", NULL, cell_text(row->latest->row->variant));
    COLUMN(table, history->is_trend ? "base" : NULL, NULL, cell_text(row->ratio > 0 ? row->base->report->title : ""));
    COLUMN(table, "old", NULL, cost_cell(old_side(row), metric));
    COLUMN(table, "new", NULL, cost_cell(new_side(row), metric));
    COLUMN(table, is_timed ? "fastest" : NULL, NULL,
           ratio_cell(row->ratio > 0 ? row->latest->cost.fastest / row->base->cost.fastest : 0));
    COLUMN(table, is_timed ? "median" : "instructions", NULL, ratio_cell(row->ratio));
    COLUMN(table, history->is_trend ? "largest step" : NULL, NULL, step_cell(history, row));
    COLUMN(table, "result", NULL, cell_text(status_of(history, row)));
    // clang-format on
}

static void show(FILE *out, Markup markup, const void *results) {
    const History *const history = results;
    print_table(out, markup, (Rows){history, history->rows.count, row_columns});
    print_line(out, markup, "\n",
               formatted("%s, from %s to %s.%s", phrase_counted(history->reports.count, "report"),
                         history->reports.items->title, array_last(&history->reports)->title,
                         history->limit.metric == METRIC_TIME
                             ? " Changes are of times divided by the calibration's."
                             : ""));
}

static void show_failures(FILE *out, const void *results) {
    for_each (row, ((const History *)results)->rows) {
        if (CHANGES[row->change].result != TEST_FAILURE) continue;
        const StoredRow *const name = row->latest->row;
        print_line(out, AS_PLAIN, "",
                   formatted("%s on %s: %s", name->variant, name->workload, row->detail));
    }
}

Findings history_findings(const History *history) {
    static const Views VIEWS = {list_tests, summarise, show, show_failures,
                                .repeats_failure = true};
    return (Findings){.results = history, .views = &VIEWS, .is_complete = true};
}

static json_t *positive_or_null(double value) {
    return value > 0 ? json_real(value) : json_null();
}

static json_t *report_json(const StoredBench *bench) {
    return json_pack("{so so so so}", "path", text_json(bench->path), "label",
                     text_json(bench->label), "date", text_json(bench->date), "cpu",
                     text_json(bench->cpu));
}

static json_t *side_json(const Entry *entry) {
    if (!entry) return json_null();
    const StoredRow *const row = entry->row;
    return json_pack("{so so so so so}", "workload", text_json(row->workload), "status",
                     text_json(row->status), "rounds", count_json(row->rounds), "median_ns",
                     positive_or_null(row->median_ns), "instructions",
                     positive_or_null(row->instructions));
}

/* The standard deviation of one report's median, as a fraction. It comes from the typical gap
 * between neighbours, which steps do not inflate: a gap has twice the variance of one value, and
 * half of all normal values lie within 0.6745 deviations. */
static json_t *noise_json(Entries entries) {
    if (entries.count <= TREND_REPORTS) return json_null();
    double *const gaps = arena_zeroed(LASTING, entries.count - 1, sizeof *gaps);
    for (size_t i = 1; i < entries.count; i++) {
        gaps[i - 1] = fabs(log(entries.items[i].cost.median / entries.items[i - 1].cost.median));
    }
    return json_real(estimate_median(gaps, entries.count - 1, 0).median / (M_SQRT2 * 0.6745));
}

static void set_trend_members(json_t *object, const History *history, const RowHistory *row) {
    const Step step = largest_step(history, row);
    set_text(object, "best", row->ratio > 0 ? row->base->report->title : NULL);
    set_member(object, "noise", noise_json(row->measured));
    set_member(object, "largest_step",
               step.ratio > 0 ? json_pack("{sf so so}", "ratio", step.ratio, "from",
                                          text_json(step.from), "to", text_json(step.to))
                              : json_null());
    json_t *const points = set_array(object, "points");
    for (size_t i = 0; i < row->measured.count; i++) {
        const Entry *const entry = &row->measured.items[i];
        add_item(points, json_pack("{so sf sf so}", "report",
                                   count_json((uint64_t)(entry->report - history->reports.items)),
                                   "value", entry->cost.median, "level",
                                   level_at(history, row->measured, i)->cost.median, "median_ns",
                                   positive_or_null(entry->row->median_ns)));
    }
}

static json_t *row_json(const History *history, const RowHistory *row) {
    const bool has_times = row->ratio > 0 && history->limit.metric == METRIC_TIME;
    const Cost new = row->latest->cost;
    json_t *const object = json_object();
    set_text(object, "variant", row->latest->row->variant);
    set_text(object, "workload", row->latest->row->workload);
    set_text(object, "status", status_of(history, row));
    set_text(object, "detail", row->detail);
    set_member(object, "ratio", positive_or_null(row->ratio));
    set_member(object, "fastest_ratio",
               positive_or_null(has_times ? new.fastest / row->base->cost.fastest : 0));
    set_member(object, "total_ratio",
               positive_or_null(has_times ? new.mean / row->base->cost.mean : 0));
    set_member(object, "old", side_json(old_side(row)));
    set_member(object, "new", side_json(new_side(row)));
    if (history->is_trend) set_trend_members(object, history, row);
    return object;
}

void write_history_json(FILE *out, const Report *report) {
    const History *const history = report->findings.results;
    const uint64_t *const counts = report->ruling.counts;
    json_t *const document = json_head(report, NULL);
    set_member(document, "threshold", json_real(history->limit.threshold));
    set_member(document, "strict", json_boolean(report->is_strict));
    set_text(document, "metric", metric_name(history->limit.metric));
    if (history->is_trend) {
        set_count(document, "judged", counts[TEST_PASSED] + counts[TEST_FAILURE]);
        json_t *const reports = set_array(document, "reports");
        for_each (stored, history->reports) add_item(reports, report_json(stored));
    } else {
        set_member(document, "old", report_json(&history->reports.items[0]));
        set_member(document, "new", report_json(&history->reports.items[1]));
    }
    json_t *const rows = set_array(document, "results");
    for_each (row, history->rows) add_item(rows, row_json(history, row));
    print_json_document(out, document);
}
