/* From the page down to the scales of the axes, and then the charts themselves. */
#include "report/chart.h"

#include "base/buffer.h"
#include "base/unicode.h"

void svg_open(FILE *out, const char *command, size_t width, size_t height) {
    print(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"dacey-%s\" "
          "width=\"%zu\" height=\"%zu\" viewBox=\"0 0 %zu %zu\" "
          "font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2933\">\n"
          "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
          command, width, height, width, height);
}

void svg_open_page(FILE *out, const char *command, SvgSize size, const char *heading,
                   const char *note) {
    const size_t text_width = max_size(9 * strlen(heading), 6 * strlen(note));
    svg_open(out, command, max_size(size.width, text_width) + (size_t)2 * SVG_MARGIN,
             SVG_HEADING_HEIGHT + size.height + SVG_MARGIN);
    svg_text(out, SVG_MARGIN, 22, "font-size=\"15\" font-weight=\"bold\"", heading);
    svg_text(out, SVG_MARGIN, 39, "font-size=\"11\" fill=\"#616e7c\"", note);
    print(out, "<g transform=\"translate(%d %d)\">\n", SVG_MARGIN, SVG_HEADING_HEIGHT);
}

void svg_close_page(FILE *out) {
    print(out, "</g>\n</svg>\n");
}

void svg_text(FILE *out, double x, double y, const char *attributes, const char *text) {
    print(out, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    print_text(out, AS_XML, text);
    print(out, "</text>\n");
}

const char *caption_of(const char *text, size_t most) {
    const char *const end = text + strlen(text);
    size_t length = utf8_length(text, end);
    const bool is_cut = length > most;
    for (; is_cut && length > most - 2; length--) text += utf8_decode(text, end).size;
    return formatted("%s%s", is_cut ? "..." : "", text);
}

/* Of the range, at each end, so that no marker sits on the frame. */
#define ROOM 0.05

static void add_tick(Scale *scale, double value) {
    if (value < scale->least || value > scale->most || scale->tick_count == MOST_TICKS) return;
    scale->ticks[scale->tick_count++] = value;
}

/* Three to seven steps of 1, 2 or 5 times a power of ten. */
static void add_even_ticks(Scale *scale) {
    const double least_step = (scale->most - scale->least) / 7;
    const double power = pow(10, floor(log10(least_step)));
    const double digits = least_step / power;
    const double step = power * (digits <= 2 ? 2 : digits <= 5 ? 5 : 10);
    const double first = ceil(scale->least / step);
    for (int i = 0; i < MOST_TICKS; i++) add_tick(scale, (first + i) * step);
}

/* Powers of ten, with 2 and 5 between them if they are few, and only some if they are many. */
static void add_log_ticks(Scale *scale) {
    const int first = (int)floor(log10(scale->least));
    const int last = (int)ceil(log10(scale->most));
    const bool are_few = scale->most < 1000 * scale->least;
    for (int exponent = first; exponent <= last; exponent += 1 + (last - first) / 10) {
        const double power = pow(10, exponent);
        add_tick(scale, power);
        if (are_few) add_tick(scale, 2 * power);
        if (are_few) add_tick(scale, 5 * power);
    }
}

Scale scale_over(double least, double most, bool is_log) {
    assert(least <= most && (!is_log || least > 0));
    Scale scale = {.is_log = is_log};
    if (is_log) {
        const double factor = pow(least < most ? most / least : 10, ROOM);
        scale.least = least / factor;
        scale.most = most * factor;
    } else {
        const double room = ROOM * (least < most ? most - least : fabs(most) + 1);
        scale.least = least == 0 && most > 0 ? 0 : least - room;
        scale.most = most + room;
    }
    (is_log && scale.most > 10 * scale.least ? add_log_ticks : add_even_ticks)(&scale);
    return scale;
}

double scale_fraction(const Scale *scale, double value) {
    if (scale->is_log) return log(value / scale->least) / log(scale->most / scale->least);
    return (value - scale->least) / (scale->most - scale->least);
}

/* In pixels, from a chart's top left corner. The legend is at the right of the plot. */
enum {
    PLOT_LEFT = 84,
    PLOT_TOP = 30,
    PLOT_WIDTH = 360,
    PLOT_HEIGHT = 230,
    PLOT_BOTTOM = PLOT_TOP + PLOT_HEIGHT,
    LEGEND_LEFT = PLOT_LEFT + PLOT_WIDTH + 14,
    LEGEND_ROW = 18,
    CHART_WIDTH = LEGEND_LEFT + 176,
    CHARACTER_WIDTH = 7,
};

/* In characters. */
enum { LONGEST_NAME = 18, LONGEST_LABEL = 16, LONGEST_LEVEL_LABEL = 5 };

#define SMALL "font-size=\"11\" "

typedef struct {
    FILE *out;
    const Chart *chart;
    Scale x, y;
} Plot;

typedef struct {
    double least, most;
} Range;

/* The lengths of the three lists share no factor, so 140 lines all look different. */
static const char *const COLOURS[] = {"#1f2933", "#0072b2", "#d55e00", "#008a64",
                                      "#a8508a", "#9a7400", "#5b4bc4"};
static const char *const DASHES[] = {"none", "7 3", "2 3", "9 3 2 3"};
static const char *const MARKERS[] = {
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", /* a circle */
    "m-3.2-3.2h6.4v6.4h-6.4z",                     /* a square */
    "m0-4.5l4.5 8h-9z",                            /* a triangle */
    "m0-4.8l4.8 4.8l-4.8 4.8l-4.8-4.8z",           /* a diamond */
    "m0 4.5l4.5-8h-9z",                            /* a triangle on its tip */
};

static void widen(Range *range, double value) {
    range->least = fmin(range->least, value);
    range->most = fmax(range->most, value);
}

static Scale scale_of(const ChartAxis *axis, Range range) {
    for (size_t i = 0; i < axis->label_count; i++) widen(&range, axis->labels[i].value);
    if (range.least > range.most) widen(&range, 1);
    if (axis->has_zero && !axis->is_log) widen(&range, 0);
    return scale_over(range.least, range.most, axis->is_log);
}

static Plot plot_of(FILE *out, const Chart *chart) {
    Range x = {.least = HUGE_VAL, .most = -HUGE_VAL};
    Range y = x;
    for (const ChartLine *line = chart->lines; line < chart->lines + chart->line_count; line++) {
        for (size_t i = 0; i < line->count; i++) {
            const ChartPoint point = line->points[i];
            widen(&x, point.x);
            widen(&y, point.y);
            if (point.low < point.high) widen(&y, point.low);
            if (point.low < point.high) widen(&y, point.high);
        }
    }
    return (Plot){
        .out = out, .chart = chart, .x = scale_of(&chart->x, x), .y = scale_of(&chart->y, y)};
}

static double x_of(const Plot *plot, double value) {
    return PLOT_LEFT + PLOT_WIDTH * scale_fraction(&plot->x, value);
}

static double y_of(const Plot *plot, double value) {
    return PLOT_BOTTOM - PLOT_HEIGHT * scale_fraction(&plot->y, value);
}

typedef ARRAY(ChartLabel) ChartLabels;

static ChartLabels marks_of(const ChartAxis *axis, const Scale *scale) {
    ChartLabels marks = {0};
    for (size_t i = 0; i < (axis->label_count ? axis->label_count : scale->tick_count); i++) {
        ChartLabel mark = axis->label_count ? axis->labels[i] : (ChartLabel){scale->ticks[i]};
        if (!mark.text) {
            mark.text = axis->phrase ? axis->phrase(mark.value) : formatted("%g", mark.value);
        }
        array_add(&marks, LASTING, (ChartLabel){mark.value, caption_of(mark.text, LONGEST_LABEL)});
    }
    return marks;
}

/* The height of the x axis's labels if they are slanted, else 0. */
static size_t slant_height(const ChartAxis *axis) {
    size_t longest = 0;
    for (size_t i = 0; i < axis->label_count; i++) {
        longest = max_size(longest, min_size(strlen(axis->labels[i].text), LONGEST_LABEL));
    }
    return longest > LONGEST_LEVEL_LABEL ? longest * CHARACTER_WIDTH * 3 / 4 : 0;
}

static void draw_x_axis(const Plot *plot) {
    const ChartAxis *const axis = &plot->chart->x;
    const size_t slant = slant_height(axis);
    double free_from = 0;
    const ChartLabels marks = marks_of(axis, &plot->x);
    for_each (mark, marks) {
        const double x = x_of(plot, mark->value);
        const double half_width =
            slant ? 8 : (double)(strlen(mark->text) * CHARACTER_WIDTH + 4) / 2;
        if (x - half_width < free_from) continue;
        free_from = x + half_width;
        print(plot->out, "<path d=\"M%.1f %dv%d\" stroke=\"#e1e5ea\"/>\n", x, PLOT_TOP,
              PLOT_HEIGHT);
        print(plot->out, "<g transform=\"translate(%.1f %d) rotate(%d)\">", x + (slant ? 4 : 0),
              PLOT_BOTTOM + (slant ? 11 : 15), slant ? -45 : 0);
        svg_text(plot->out, 0, 0,
                 slant ? SMALL "text-anchor=\"end\"" : SMALL "text-anchor=\"middle\"", mark->text);
        print(plot->out, "</g>\n");
    }
    if (!axis->title) return;
    svg_text(plot->out, PLOT_LEFT + PLOT_WIDTH / 2.0, (double)(PLOT_BOTTOM + 32 + slant),
             SMALL "text-anchor=\"middle\"", axis->title);
}

static void draw_y_axis(const Plot *plot) {
    const ChartAxis *const axis = &plot->chart->y;
    const ChartLabels marks = marks_of(axis, &plot->y);
    for_each (mark, marks) {
        const double y = y_of(plot, mark->value);
        print(plot->out, "<path d=\"M%d %.1fh%d\" stroke=\"#e1e5ea\"/>\n", PLOT_LEFT, y,
              PLOT_WIDTH);
        svg_text(plot->out, PLOT_LEFT - 6, y + 4, SMALL "text-anchor=\"end\"", mark->text);
    }
    if (!axis->title) return;
    svg_text(plot->out, -(PLOT_TOP + PLOT_HEIGHT / 2.0), 16,
             SMALL "text-anchor=\"middle\" transform=\"rotate(-90)\"", axis->title);
}

static void draw_marker(FILE *out, size_t line, double x, double y) {
    print(out, "<path d=\"M%.1f %.1f%s\" fill=\"%s\" stroke-width=\"1.2\"/>\n", x, y,
          MARKERS[line % COUNT_OF(MARKERS)], line % 2 ? "#fff" : COLOURS[line % COUNT_OF(COLOURS)]);
}

static void draw_line(const Plot *plot, size_t index) {
    FILE *const out = plot->out;
    const ChartLine *const line = &plot->chart->lines[index];
    print(out, "<polyline stroke-dasharray=\"%s\" points=\"", DASHES[index % COUNT_OF(DASHES)]);
    for (size_t i = 0; i < line->count; i++) {
        print(out, "%s%.1f,%.1f", i ? " " : "", x_of(plot, line->points[i].x),
              y_of(plot, line->points[i].y));
    }
    print(out, "\"/>\n");
    for (size_t i = 0; i < line->count; i++) {
        const ChartPoint point = line->points[i];
        const double x = x_of(plot, point.x);
        if (point.low < point.high) {
            print(out, "<path d=\"M%.1f %.1fh12m-6 0V%.1fm-6 0h12\" stroke-width=\"1\"/>\n", x - 6,
                  y_of(plot, point.low), y_of(plot, point.high));
        }
        if (!line->hides_markers) draw_marker(out, index, x, y_of(plot, point.y));
    }
}

static void draw_legend_row(const Plot *plot, size_t index) {
    const ChartLine *const line = &plot->chart->lines[index];
    const double y = (double)(PLOT_TOP + 8 + index * LEGEND_ROW);
    print(plot->out, "<path d=\"M%d %.1fh36\" stroke-dasharray=\"%s\"/>\n", LEGEND_LEFT, y,
          DASHES[index % COUNT_OF(DASHES)]);
    if (!line->hides_markers) draw_marker(plot->out, index, LEGEND_LEFT + 18, y);
    svg_text(plot->out, LEGEND_LEFT + 42, y + 4, SMALL "stroke=\"none\" fill=\"#1f2933\"",
             caption_of(line->name, LONGEST_NAME));
}

static void draw_chart(FILE *out, const Chart *chart) {
    const Plot plot = plot_of(out, chart);
    svg_text(out, PLOT_LEFT, PLOT_TOP - 10, "font-weight=\"bold\"",
             caption_of(chart->title, LONGEST_CAPTION));
    draw_x_axis(&plot);
    draw_y_axis(&plot);
    print(out, "<path d=\"M%d %dv%dh%d\" fill=\"none\" stroke=\"#616e7c\"/>\n", PLOT_LEFT, PLOT_TOP,
          PLOT_HEIGHT, PLOT_WIDTH);
    for (size_t i = 0; i < chart->line_count; i++) {
        print(out, "<g fill=\"none\" stroke=\"%s\" stroke-width=\"1.6\">\n",
              COLOURS[i % COUNT_OF(COLOURS)]);
        draw_line(&plot, i);
        draw_legend_row(&plot, i);
        print(out, "</g>\n");
    }
}

static size_t tallest(const Chart *charts, size_t count) {
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        height = max_size(height, PLOT_BOTTOM + 44 + slant_height(&charts[i].x));
        height = max_size(height, PLOT_TOP + charts[i].line_count * LEGEND_ROW);
    }
    return height;
}

SvgSize charts_size(const Chart *charts, size_t count) {
    return (SvgSize){.width = min_size(count, 2) * CHART_WIDTH,
                     .height = (count + 1) / 2 * tallest(charts, count)};
}

void charts_draw(FILE *out, const Chart *charts, size_t count) {
    const size_t height = tallest(charts, count);
    for (size_t i = 0; i < count; i++) {
        print(out, "<g transform=\"translate(%zu %zu)\">\n", i % 2 * CHART_WIDTH, i / 2 * height);
        draw_chart(out, &charts[i]);
        print(out, "</g>\n");
    }
}
