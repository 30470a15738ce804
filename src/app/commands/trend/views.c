/* What trend found, as tests for the ruling, as a table, as JSON and as charts. */
#include "commands/trend/trend.h"
#include "report/chart.h"

static const struct {
    const char *status; /* NULL for the stored row's own */
    TestStatus result;
} KINDS[] = {
    [TREND_WITHIN] = {"ok", TEST_PASSED},
    [TREND_SLOWER] = {"regression", TEST_FAILURE},
    [TREND_BROKEN] = {NULL, TEST_FAILURE},
    [TREND_REMOVED] = {"removed", TEST_SKIPPED},
    [TREND_TOO_FEW] = {"inconclusive", TEST_SKIPPED},
    [TREND_TOO_NOISY] = {"inconclusive", TEST_UNDECIDED},
};

static const TrendRow *row_at(const void *trend, size_t index) {
    return &((const Trend *)trend)->rows.items[index];
}

static const char *status_of(const TrendRow *row) {
    return KINDS[row->kind].status ? KINDS[row->kind].status : row->latest.row->status;
}

/* Of the report that the value at `place` is from. */
static const char *title_at(const TrendRow *row, size_t place) {
    return row->entries.items[place].report->title;
}

/* There is no JUnit report, so they are only counted. */
static void list_tests(const void *trend, Tests *tests) {
    for_each (row, ((const Trend *)trend)->rows) add_test(tests, (Test){KINDS[row->kind].result});
}

static const char *summarise(const void *results, const Ruling *ruling) {
    const Trend *const trend = results;
    const uint64_t *const counts = ruling->counts;
    if (counts[TEST_FAILURE] > 0) {
        uint64_t broken = 0;
        for_each (row, trend->rows) broken += row->kind == TREND_BROKEN;
        return describe_failures(counts[TEST_FAILURE], broken, trend->limit);
    }
    if (counts[TEST_UNDECIDED] > 0) {
        return formatted("the noise of %s is too large for a threshold of %g%%",
                         phrase_counted(counts[TEST_UNDECIDED], "row"), trend->limit.threshold);
    }
    if (counts[TEST_PASSED] == 0) {
        return formatted("no row has a %s in %d reports, one of them recent",
                         value_noun(trend->limit.metric), LEAST_VALUES);
    }
    return formatted("%s in %s, none %s", phrase_counted(counts[TEST_PASSED], "row"),
                     phrase_counted(trend->history.usual.count, "report"),
                     describe_limit(trend->limit));
}

static void row_columns(Table *table, const void *trend, size_t index) {
    const TrendRow *const row = row_at(trend, index);
    const Drift *const drift = &row->drift;
    COLUMN(table, "workload", NULL, cell_text(row->latest.row->workload));
    COLUMN(table, "variant", NULL, cell_text(row->latest.row->variant));
    COLUMN(table, "reports", NULL, cell_count(row->entries.count));
    COLUMN(table, "noise", NULL,
           cell_figure(drift->levels ? formatted("%.1f%%", 100 * drift->noise) : ""));
    COLUMN(table, "best", NULL, cell_text(drift->levels ? title_at(row, drift->best_at) : ""));
    COLUMN(table, "change", NULL, ratio_cell(drift->ratio));
    COLUMN(table, "largest step", NULL, ratio_cell(drift->step));
    COLUMN(table, "between", NULL,
           cell_text(drift->step > 0 ? formatted("%s and %s", title_at(row, drift->step_from),
                                                 title_at(row, drift->step_to))
                                     : ""));
    COLUMN(table, "result", NULL, status_cell(status_of(row)));
}

/* A slow last report is no alarm yet, but whoever made it would want to know. */
static const char *note_at(const void *results, size_t index) {
    const Trend *const trend = results;
    const TrendRow *const row = row_at(trend, index);
    const RowEntry latest = row->latest;
    if (row->kind == TREND_BROKEN) {
        return about_row(latest.row, describe_status(latest.row, latest.report));
    }
    if (row->kind != TREND_WITHIN) return NULL;
    const size_t last = row->entries.count - 1;
    const double ratio = row->values[last] / row->drift.levels[row->drift.best_at];
    if (ratio <= ratio_of(trend->limit.threshold)) return NULL;
    return about_row(
        latest.row,
        formatted("the last report, %s, is %+.1f%%; that counts once another confirms it",
                  title_at(row, last), percent_of(ratio)));
}

static bool fails_at(const void *trend, size_t index) {
    return KINDS[row_at(trend, index)->kind].result == TEST_FAILURE;
}

static void show(FILE *out, Markup markup, const void *trend) {
    print_noted_table(out, markup, (Rows){trend, ((const Trend *)trend)->rows.count, row_columns},
                      note_at);
}

static void show_failures(FILE *out, const void *trend) {
    const size_t count = ((const Trend *)trend)->rows.count;
    print_noted_table(out, AS_PLAIN, (Rows){trend, count, row_columns, fails_at}, note_at);
}

Findings trend_findings(const Trend *trend) {
    static const Views VIEWS = {list_tests, summarise, show, show_failures,
                                .repeats_failure = true};
    return (Findings){.results = trend, .views = &VIEWS, .is_complete = true};
}

static json_t *step_json(const TrendRow *row) {
    const Drift *const drift = &row->drift;
    if (drift->step <= 0) return json_null();
    return json_pack("{sf so so}", "ratio", drift->step, "from",
                     text_json(title_at(row, drift->step_from)), "to",
                     text_json(title_at(row, drift->step_to)));
}

static json_t *points_json(const TrendRow *row) {
    json_t *const points = json_array();
    for (size_t i = 0; i < row->entries.count; i++) {
        const RowEntry entry = row->entries.items[i];
        add_item(points, json_pack("{so sf so so}", "report", count_json(entry.place), "value",
                                   row->values[i], "level",
                                   measured_json(row->drift.levels ? row->drift.levels[i] : 0),
                                   "median_ns", measured_json(entry.row->times.median_ns)));
    }
    return points;
}

static json_t *row_json(const TrendRow *row) {
    const Drift *const drift = &row->drift;
    json_t *const object = row_json_head(row->latest.row, status_of(row));
    set_member(object, "ratio", measured_json(drift->ratio));
    set_text(object, "best", drift->levels ? title_at(row, drift->best_at) : NULL);
    set_member(object, "noise", drift->levels ? json_real(drift->noise) : json_null());
    set_member(object, "largest_step", step_json(row));
    set_member(object, "points", points_json(row));
    return object;
}

void write_trend_json(FILE *out, const Report *report) {
    const Trend *const trend = report->findings.results;
    const uint64_t *const counts = report->ruling.counts;
    json_t *const document = limit_json_head(report, trend->limit);
    set_count(document, "judged", counts[TEST_PASSED] + counts[TEST_FAILURE]);
    json_t *const reports = set_array(document, "reports");
    for_each (usual, trend->history.usual) add_item(reports, stored_bench_json(*usual));
    json_t *const rows = set_array(document, "results");
    for_each (row, trend->rows) add_item(rows, row_json(row));
    print_json_document(out, document);
}

static const char *phrase_percent(double percent) {
    return percent != 0 ? formatted("%+g%%", percent) : "0";
}

/* A row that has no best level yet is drawn against its first value. */
static ChartLine line_of(const TrendRow *row) {
    ChartPoint *const points = arena_zeroed(LASTING, row->entries.count, sizeof *points);
    for (size_t i = 0; i < row->entries.count; i++) {
        const double base =
            row->drift.levels ? row->drift.levels[row->drift.best_at] : row->values[0];
        points[i] = (ChartPoint){.x = (double)row->entries.items[i].place,
                                 .y = percent_of(row->values[i] / base)};
    }
    return (ChartLine){
        .name = row->latest.row->variant, .points = points, .count = row->entries.count};
}

/* Adds the lines of the workload of the row `first`, and marks its rows as done. */
static void fill_chart(Chart *chart, const Trend *trend, size_t first, bool *is_done,
                       ChartLine threshold) {
    ARRAY(ChartLine) lines = {0};
    chart->title = row_at(trend, first)->latest.row->workload;
    for (size_t i = first; i < trend->rows.count; i++) {
        if (is_done[i] || !equals(row_at(trend, i)->latest.row->workload, chart->title)) continue;
        is_done[i] = true;
        array_add(&lines, LASTING, line_of(row_at(trend, i)));
    }
    array_add(&lines, LASTING, threshold);
    chart->lines = lines.items;
    chart->line_count = lines.count;
}

/* A chart for each workload, with a line for each variant that has not been removed. */
void write_trend_svg(FILE *out, const Report *report) {
    const Trend *const trend = report->findings.results;
    const size_t reports = trend->history.usual.count;
    ChartLabel *const labels = arena_zeroed(LASTING, reports, sizeof *labels);
    for (size_t i = 0; i < reports; i++) {
        labels[i] = (ChartLabel){.value = (double)i, .text = trend->history.usual.items[i]->title};
    }
    const double limit = trend->limit.threshold;
    const ChartPoint ends[] = {{.x = 0, .y = limit}, {.x = (double)(reports - 1), .y = limit}};
    const ChartLine threshold = {
        .name = "threshold", .points = ends, .count = COUNT_OF(ends), .hides_markers = true};
    bool *const is_done = arena_zeroed(LASTING, trend->rows.count, sizeof *is_done);
    for (size_t i = 0; i < trend->rows.count; i++) {
        is_done[i] = row_at(trend, i)->kind == TREND_REMOVED;
    }
    ARRAY(Chart) charts = {0};
    for (size_t i = 0; i < trend->rows.count; i++) {
        if (is_done[i]) continue;
        Chart chart = {.x = {.labels = labels, .label_count = reports},
                       .y = {.has_zero = true, .phrase = phrase_percent}};
        fill_chart(&chart, trend, i, is_done, threshold);
        array_add(&charts, LASTING, chart);
    }
    svg_open_page(out, report->command, charts_size(charts.items, charts.count),
                  trend->limit.metric == METRIC_TIME ? "Calibrated time against the best level"
                                                     : "Instructions against the best level",
                  "A point for each report, oldest first. Lower is better.");
    charts_draw(out, charts.items, charts.count);
    svg_close_page(out);
}
