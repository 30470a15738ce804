#include "report/chart.h"
#include "support/harness.h"

static const struct {
    double least, most;
    bool is_log;
    const char *ticks;
} SCALES[] = {
    {0, 95, false, "0 20 40 60 80 "},
    {-3, 12, false, "0 5 10 "},
    {7, 7, false, "6.6 6.8 7 7.2 7.4 "},
    {0, 0, false, "-0.04 -0.02 0 0.02 0.04 "},
    {100, 5000, true, "100 200 500 1000 2000 5000 "},
    {3, 20000, true, "10 100 1000 10000 "},
    {1, 1e15, true, "10 1000 100000 1e+07 1e+09 1e+11 1e+13 1e+15 "},
    {30, 40, true, "30 32 34 36 38 40 "},
};

TEST_EACH(a_scale_holds_its_values_and_marks_round_ones, COUNT_OF(SCALES)) {
    const Scale scale = scale_over(SCALES[_i].least, SCALES[_i].most, SCALES[_i].is_log);
    char ticks[256] = "";
    for (size_t i = 0; i < scale.tick_count; i++) {
        (void)snprintf(ticks + strlen(ticks), sizeof ticks - strlen(ticks), "%g ", scale.ticks[i]);
    }
    ck_assert_str_eq(ticks, SCALES[_i].ticks);
    ck_assert_double_ge(scale_fraction(&scale, SCALES[_i].least), 0);
    ck_assert_double_lt(scale_fraction(&scale, SCALES[_i].most), 1);
}

static const char *picture_of(const Chart *chart) {
    FILE *const file = fopen("chart.svg", "we");
    require(file);
    svg_open_page(file, "bench", charts_size(chart, 1), "heading", "note");
    charts_draw(file, chart, 1);
    svg_close_page(file);
    require(fclose(file) == 0);
    return read_file("chart.svg");
}

TEST(a_log_axis_spaces_equal_ratios_equally_and_larger_is_higher) {
    const ChartPoint points[] = {
        {.x = 1, .y = 1}, {.x = 2, .y = 10, .low = 1, .high = 100}, {.x = 3, .y = 100}};
    const ChartLine line = {.name = "<a>", .points = points, .count = COUNT_OF(points)};
    const char *const picture =
        picture_of(&(Chart){.title = "t", .y = {.is_log = true}, .lines = &line, .line_count = 1});
    assert_contains(picture, "points=\"100.4,249.5 264.0,145.0 427.6,40.5\"");
    assert_contains(picture, "M258.0 249.5h12m-6 0V40.5");
    assert_contains(picture, ">&lt;a&gt;<");
}

TEST(crowded_labels_are_thinned_and_a_chart_may_be_empty) {
    ChartLabel labels[300];
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        labels[i] = (ChartLabel){.value = (double)i, .text = "a commit"};
    }
    const Chart chart = {.title = "t", .x = {.labels = labels, .label_count = COUNT_OF(labels)}};
    ck_assert_ptr_null(strstr(picture_of(&chart), "nan"));
    expect("grep -c 'rotate(-45).*a commit' chart.svg", 0, "22\n", "");
}
