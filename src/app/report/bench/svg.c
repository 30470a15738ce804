/* A panel of bars for each workload. Bars show throughput on a linear scale from zero, so that
 * their lengths can be compared by eye. */
#include "print/svg.h"
#include "report/bench/writers.h"

enum {
    MARGIN = 16,
    HEADING = 44,
    NAME_WIDTH = 110,
    BAR_WIDTH = 190,
    PANEL_WIDTH = NAME_WIDTH + BAR_WIDTH + 140,
    ROW_HEIGHT = 20,
    NAME_LENGTH = 14,
    TITLE_LENGTH = 48,
};

/* A bar of full width stands for `best_ns` a case. */
static void draw_row(FILE *out, const BenchRow *row, size_t index, double best_ns) {
    static const char *const COLOURS[] = {"#9aa5b1", "#e0a030", "#3aa776",
                                          "#8a6fd1", "#2b7bd6", "#d1608f"};
    const double y = (double)(index + 1) * ROW_HEIGHT;
    svg_text(out, NAME_WIDTH - 8, y, "text-anchor=\"end\"",
             caption_of(row->trial.variant->name, NAME_LENGTH).text);
    if (!row->is_timed) {
        svg_text(out, NAME_WIDTH, y, "fill=\"#c62828\"",
                 row->trial.status ? trial_status_name(row->trial.status) : "not timed");
        return;
    }
    const double scale = BAR_WIDTH * best_ns;
    print(out, "<rect x=\"%d\" y=\"%.1f\" width=\"%.1f\" height=\"14\" fill=\"%s\"/>\n", NAME_WIDTH,
          y - 12, scale / row->wall.median + 1, COLOURS[index % COUNT_OF(COLOURS)]);
    const double far_end = NAME_WIDTH + scale / row->wall.low + 1;
    print(out, "<path d=\"M%.1f %.1fH%.1f\" stroke=\"#1f2933\"/>\n",
          NAME_WIDTH + scale / row->wall.high + 1, y - 5, far_end);
    char label[128];
    (void)snprintf(label, sizeof label, "%s/s, %sx", phrase_rate(1e9 / row->wall.median).text,
                   phrase_number(row->speedup.median).text);
    svg_text(out, far_end + 6, y, "font-size=\"12\"", label);
}

static void draw_panel(FILE *out, const BenchRow *rows, size_t count) {
    double best_ns = 0;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].is_timed && (best_ns <= 0 || rows[i].wall.low < best_ns)) {
            best_ns = rows[i].wall.low;
        }
    }
    svg_text(out, 0, 0, "font-weight=\"bold\"",
             caption_of(rows->trial.workload->name, TITLE_LENGTH).text);
    for (size_t i = 0; i < count; i++) draw_row(out, &rows[i], i, best_ns);
}

bool bench_svg(FILE *out, Subject subject) {
    const BenchResults *const results = subject.bench;
    const size_t variants = results->variant_count;
    const size_t panels = (results->row_count + variants - 1) / variants;
    const size_t columns = panels > 1 ? 2 : 1;
    const size_t panel_height = (variants + 2) * ROW_HEIGHT;
    svg_open(out, (size_t)2 * MARGIN + columns * PANEL_WIDTH,
             HEADING + MARGIN + (panels + 1) / 2 * panel_height);
    svg_text(out, MARGIN, 22, "font-size=\"15\" font-weight=\"bold\"",
             "Cases per second: longer is faster");
    svg_text(out, MARGIN, 39, "font-size=\"11\" fill=\"#616e7c\"",
             "Medians, 95% intervals and speed-ups. Each panel has its own scale.");
    for (size_t i = 0; i < panels; i++) {
        print(out, "<g transform=\"translate(%zu %zu)\">\n", MARGIN + i % columns * PANEL_WIDTH,
              HEADING + ROW_HEIGHT + i / columns * panel_height);
        draw_panel(out, &results->rows[i * variants],
                   min_size(variants, results->row_count - i * variants));
        print(out, "</g>\n");
    }
    print(out, "</svg>\n");
    return true;
}
