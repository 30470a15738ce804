/* Pictures in SVG: what all of them share, and line charts. Lines differ in marker and dashes as
 * well as in colour, so that they can be told apart in grey. All texts are raw and borrowed; long
 * ones are shortened. */
#ifndef DACEY_REPORT_CHART_H
#define DACEY_REPORT_CHART_H

#include "support/prelude.h"

enum { SVG_MARGIN = 16, SVG_HEADING_HEIGHT = 48, LONGEST_CAPTION = 48 };

typedef struct {
    size_t width, height;
} SvgSize;

/* With a white background, so that it reads on a dark page too. Its class names the command that
 * drew it. Close it with "</svg>". */
void svg_open(FILE *out, const char *command, size_t width, size_t height);

/* Opens a picture with a heading and a line of small print, and moves the origin below them, to a
 * space of the given size. */
void svg_open_page(FILE *out, const char *command, SvgSize size, const char *heading,
                   const char *note);
void svg_close_page(FILE *out);

/* `attributes` is markup of ours; `text` may be a user's. */
void svg_text(FILE *out, double x, double y, const char *attributes, const char *text);

/* At most `most` characters. It keeps the end, where paths and commands differ. */
const char *caption_of(const char *text, size_t most);

enum { MOST_TICKS = 12 };

typedef struct {
    bool is_log;
    double least, most;       /* the values at the two ends; least < most */
    double ticks[MOST_TICKS]; /* round values between them, rising */
    size_t tick_count;
} Scale;

/* A scale that holds the values from `least` to `most`, with a little room at the ends. */
Scale scale_over(double least, double most, bool is_log);

/* 0 at the scale's start, and 1 at its end. */
double scale_fraction(const Scale *scale, double value);

typedef struct {
    double x, y;
    double low, high; /* an interval around y; none is drawn unless low < high */
} ChartPoint;

/* Its points are joined in the order given. It may have none. */
typedef struct {
    const char *name;
    const ChartPoint *points;
    size_t count;
    bool hides_markers; /* for a level or a limit, which nobody measured at those points */
} ChartLine;

typedef struct {
    double value;
    const char *text;
} ChartLabel;

/* An axis spans the values that are drawn on it. */
typedef struct {
    const char *title; /* optional */
    bool is_log;       /* then all its values must be above 0 */
    bool has_zero;     /* a linear axis reaches down to 0 */
    /* Round values are marked with this, such as phrase_time; with "%g" if it is NULL. */
    const char *(*phrase)(double value);
    /* If there are any, these are marked instead, in rising order. On the x axis long ones are
     * slanted, and one that would run into its neighbour is left out. */
    const ChartLabel *labels;
    size_t label_count;
} ChartAxis;

typedef struct {
    const char *title; /* first, for has_item_named */
    ChartAxis x, y;
    const ChartLine *lines;
    size_t line_count;
} Chart;

/* The room that charts take in up to two columns, and the charts with their top left corner at the
 * origin. */
SvgSize charts_size(const Chart *charts, size_t count);
void charts_draw(FILE *out, const Chart *charts, size_t count);

#endif
