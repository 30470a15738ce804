/* A benchmark as a picture: curves for the scans, and a panel of bars for each workload that is in
 * none. Bars show throughput on a linear scale from zero, so that their lengths can be compared. */
#include "commands/bench/bench.h"

enum {
    NAME_WIDTH = 110,
    BAR_WIDTH = 190,
    PANEL_WIDTH = NAME_WIDTH + BAR_WIDTH + 140,
    ROW_HEIGHT = 20,
    NAME_LENGTH = 14,
};

/* A chart that is being filled from rows. */
typedef struct {
    ARRAY(ChartLine) lines;
    ARRAY(ChartPoint) points; /* of the line that comes next */
    ARRAY(ChartLabel) labels;
    double least, most; /* of all points' heights; 0 while there are none */
} Sketch;

static bool is_same_scan(const char *a, const char *b) {
    return a && b && equals(a, b);
}

static int by_x(const void *left, const void *right) {
    return order_of(((const ChartPoint *)left)->x, ((const ChartPoint *)right)->x);
}

static int by_value(const void *left, const void *right) {
    return order_of(((const ChartLabel *)left)->value, ((const ChartLabel *)right)->value);
}

/* A label that is there already is drawn only once, since it runs into its twin. */
static void add_point(Sketch *sketch, const BenchRow *row, uint64_t x, Estimate y) {
    array_add(&sketch->labels, LASTING,
              (ChartLabel){.value = (double)x, .text = formatted("%" PRIu64, x)});
    if (!row->is_timed) return;
    sketch->least = sketch->least > 0 ? fmin(sketch->least, y.median) : y.median;
    sketch->most = fmax(sketch->most, y.median);
    array_add(&sketch->points, LASTING,
              (ChartPoint){.x = (double)x, .y = y.median, .low = y.low, .high = y.high});
}

static void end_line(Sketch *sketch, const char *name) {
    const size_t count = sketch->points.count;
    array_sort(sketch->points, by_x);
    array_add(&sketch->lines, LASTING,
              (ChartLine){.name = count ? name : formatted("%s (no time)", name),
                          .points = sketch->points.items,
                          .count = count});
    memset(&sketch->points, 0, sizeof sketch->points);
}

/* Completes a chart that has only its titles. */
static Chart end_chart(const Sketch *sketch, Chart chart) {
    ChartLabel *const labels = sketch->labels.items;
    const size_t count = sketch->labels.count;
    assert(count > 0);
    qsort(labels, count, sizeof *labels, by_value);
    chart.lines = sketch->lines.items;
    chart.line_count = sketch->lines.count;
    chart.x.labels = labels;
    chart.x.label_count = count;
    chart.x.is_log = labels[count - 1].value >= 8 * labels[0].value;
    chart.y.is_log = sketch->least > 0 && sketch->most >= 10 * sketch->least;
    chart.y.has_zero = true;
    return chart;
}

/* A line for each variant, through the workloads of the scan that starts at row `first`. */
static Chart size_chart(const BenchResults *results, size_t first) {
    const BenchRow *const rows = results->rows;
    const char *const scan = rows[first].trial.workload->scan;
    Sketch sketch = {0};
    for (size_t top = first; top < first + bench_rows_of_workload(results, first); top++) {
        for (size_t i = top; i < results->row_count; i += results->variant_count) {
            const Workload *const workload = rows[i].trial.workload;
            if (!is_same_scan(workload->scan, scan)) break;
            add_point(&sketch, &rows[i], workload->recipe.size, rows[i].wall);
        }
        end_line(&sketch, rows[top].trial.program->name);
    }
    const Chart chart = {.title = scan,
                         .x = {.title = "side of the forests"},
                         .y = {.title = "time per case: lower is faster", .phrase = phrase_time}};
    return end_chart(&sketch, chart);
}

static Estimate cases_per_second(const BenchRow *row) {
    if (!row->is_timed) return (Estimate){0};
    const Estimate ns = row->wall;
    return (Estimate){.median = 1e9 / ns.median, .low = 1e9 / ns.high, .high = 1e9 / ns.low};
}

/* For one workload's rows. A variant that has just one thread count is a lone point. */
static Chart thread_chart(const BenchRow *rows, size_t count) {
    Sketch sketch = {0};
    for (size_t i = 0; i < count; i++) {
        const BenchRow *const row = &rows[i];
        add_point(&sketch, row, row->trial.threads, cases_per_second(row));
        if (i + 1 < count && is_same_scan(row->thread_scan, rows[i + 1].thread_scan)) continue;
        end_line(&sketch, row->thread_scan ? row->thread_scan : row->trial.program->name);
    }
    const Chart chart = {
        .title = rows->trial.workload->name,
        .x = {.title = "threads"},
        .y = {.title = "cases per second: higher is faster", .phrase = phrase_rate}};
    return end_chart(&sketch, chart);
}

Charts bench_charts(const BenchResults *results) {
    const size_t variants = results->variant_count;
    const char *previous = NULL;
    Charts charts = {0};
    for (size_t first = 0; first < results->row_count; first += variants) {
        const char *const scan = results->rows[first].trial.workload->scan;
        if (scan && !is_same_scan(scan, previous)) {
            array_add(&charts, LASTING, size_chart(results, first));
        }
        previous = scan;
    }
    for (size_t first = 0; results->scans_threads && first < results->row_count;
         first += variants) {
        array_add(&charts, LASTING,
                  thread_chart(&results->rows[first], bench_rows_of_workload(results, first)));
    }
    return charts;
}

/* A bar of full width stands for `best_ns` a case. A speed-up of instructions would not fit it. */
static void draw_bar(FILE *out, const BenchRow *row, size_t index, double best_ns) {
    static const char *const COLOURS[] = {"#9aa5b1", "#e0a030", "#3aa776",
                                          "#8a6fd1", "#2b7bd6", "#d1608f"};
    const double y = (double)(index + 1) * ROW_HEIGHT;
    svg_text(out, NAME_WIDTH - 8, y, "text-anchor=\"end\"",
             caption_of(row->trial.program->name, NAME_LENGTH));
    if (!row->is_timed) {
        svg_text(out, NAME_WIDTH, y, trial_has_failed(&row->trial) ? "fill=\"#c62828\"" : "",
                 bench_row_status(row));
        return;
    }
    const double scale = BAR_WIDTH * best_ns;
    print(out, "<rect x=\"%d\" y=\"%.1f\" width=\"%.1f\" height=\"14\" fill=\"%s\"/>\n", NAME_WIDTH,
          y - 12, scale / row->wall.median + 1, COLOURS[index % COUNT_OF(COLOURS)]);
    const double far_end = NAME_WIDTH + scale / row->wall.low + 1;
    print(out, "<path d=\"M%.1f %.1fH%.1f\" stroke=\"#1f2933\"/>\n",
          NAME_WIDTH + scale / row->wall.high + 1, y - 5, far_end);
    const char *const speedup =
        row->instructions > 0 ? "" : formatted(", %sx", phrase_number(row->speedup.median));
    svg_text(out, far_end + 6, y, "font-size=\"12\"",
             formatted("%s/s%s", phrase_rate(1e9 / row->wall.median), speedup));
}

static void draw_panel(FILE *out, const BenchRow *rows, size_t count) {
    double best_ns = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].is_timed) best_ns = fmin(best_ns, rows[i].wall.low);
    }
    svg_text(out, 0, 0, "font-weight=\"bold\"",
             caption_of(rows->trial.workload->name, LONGEST_CAPTION));
    for (size_t i = 0; i < count; i++) draw_bar(out, &rows[i], i, best_ns);
}

/* Draws them unless `out` is NULL, and returns the room that they take. */
static SvgSize draw_panels(FILE *out, const BenchResults *results, size_t top) {
    const size_t height = (results->variant_count + 2) * ROW_HEIGHT;
    size_t panels = 0;
    for (size_t first = 0; first < results->row_count; first += results->variant_count) {
        if (results->scans_threads || results->rows[first].trial.workload->scan) continue;
        if (out) {
            print(out, "<g transform=\"translate(%zu %zu)\">\n", panels % 2 * PANEL_WIDTH,
                  top + ROW_HEIGHT + panels / 2 * height);
            draw_panel(out, &results->rows[first], bench_rows_of_workload(results, first));
            print(out, "</g>\n");
        }
        panels++;
    }
    return (SvgSize){.width = min_size(panels, 2) * PANEL_WIDTH,
                     .height = (panels + 1) / 2 * height};
}

void bench_svg(FILE *out, const Report *report) {
    const BenchResults *const results = report->findings.results;
    const Charts charts = bench_charts(results);
    const SvgSize curves = charts_size(charts.items, charts.count);
    const SvgSize bars = draw_panels(NULL, results, 0);
    const SvgSize size = {.width = max_size(curves.width, bars.width),
                          .height = curves.height + bars.height};
    const char *const shown = bench_has_intervals(results)
                                  ? "Medians and 95% intervals."
                                  : "Medians of too few rounds for intervals.";
    const char *const scales = charts.count && bars.height ? "Bars show cases per second."
                                                           : "Each part has its own scale.";
    svg_open_page(out, report->command, size,
                  charts.count ? "How the variants scale" : "Cases per second: longer is faster",
                  formatted("%s %s", shown, scales));
    charts_draw(out, charts.items, charts.count);
    (void)draw_panels(out, results, curves.height);
    svg_close_page(out);
}
