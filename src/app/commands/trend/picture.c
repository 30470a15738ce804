/* Draws the costs of each row over time. */
#include "commands/trend/trend.h"
#include "report/chart.h"

static const char *phrase_percent(double percent) {
    return percent != 0 ? formatted("%+g%%", percent) : "0";
}

/* A row that was not compared is drawn against its first cost. */
static ChartLine line_of(const History *trend, const RowHistory *row) {
    const Entries entries = row->measured;
    const Entry *const base = row->ratio > 0 ? row->base : entries.items;
    ChartPoint *const points = arena_zeroed(LASTING, entries.count, sizeof *points);
    for (size_t i = 0; i < entries.count; i++) {
        points[i] = (ChartPoint){.x = (double)(entries.items[i].report - trend->reports.items),
                                 .y = percent_of(entries.items[i].cost.median / base->cost.median)};
    }
    return (ChartLine){.name = row->latest->row->variant, .points = points, .count = entries.count};
}

/* Gives the chart a line for each row of its workload, and one for the threshold. */
static void add_lines(Chart *chart, const History *trend) {
    ARRAY(ChartLine) lines = {0};
    for_each (row, trend->rows) {
        if (row->change == CHANGE_REMOVED || !equals(row->latest->row->workload, chart->title)) {
            continue;
        }
        array_add(&lines, LASTING, line_of(trend, row));
    }
    ChartPoint *const ends = arena_zeroed(LASTING, 2, sizeof *ends);
    ends[0].y = ends[1].y = trend->limit.threshold;
    ends[1].x = (double)(trend->reports.count - 1);
    array_add(&lines, LASTING, (ChartLine){"threshold", ends, 2, .hides_markers = true});
    chart->lines = lines.items;
    chart->line_count = lines.count;
}

void write_trend_svg(FILE *out, const Report *report) {
    const History *const trend = report->findings.results;
    const size_t reports = trend->reports.count;
    ChartLabel *const labels = arena_zeroed(LASTING, reports, sizeof *labels);
    for (size_t i = 0; i < reports; i++) {
        labels[i] = (ChartLabel){.value = (double)i, .text = trend->reports.items[i].title};
    }
    ARRAY(Chart) charts = {0};
    for_each (row, trend->rows) {
        Chart chart = {.title = row->latest->row->workload,
                       .x = {.labels = labels, .label_count = reports},
                       .y = {.has_zero = true, .phrase = phrase_percent}};
        if (row->change == CHANGE_REMOVED || has_item_named(charts, chart.title)) continue;
        add_lines(&chart, trend);
        array_add(&charts, LASTING, chart);
    }
    svg_open_page(out, report->command, charts_size(charts.items, charts.count),
                  trend->limit.metric == METRIC_TIME ? "Calibrated time against the base"
                                                     : "Instructions against the base",
                  "A point for each report, oldest first. Lower is better.");
    charts_draw(out, charts.items, charts.count);
    svg_close_page(out);
}
