/* `dacey trend`: its settings, and its steps for the driver. */
#include "commands/trend/trend.h"
#include "driver/driver.h"

typedef struct {
    SlowdownLimit limit; /* first, for SLOWDOWN_SETTINGS */
    ReportOrder order;
} TrendOptions;

static StoredBenches reports;

/* Only once a folder has been read is it known which of its files no output may replace. */
static void find(Invocation *call) {
    reports = load_benches(call->settings.arguments);
    for_each (report, reports) array_add(&call->settings.arguments, LASTING, report->path);
}

static Findings work(Invocation *call) {
    static Trend trend;
    const TrendOptions *const options = call->settings.own;
    trend.limit = options->limit;
    trend.history = gather_history(reports, options->order, options->limit.metric);
    rule_on_rows(&trend);
    return trend_findings(&trend);
}

static const char *order_name(size_t order) {
    static const char *const NAMES[] = {
        [ORDER_DATE] = "date", [ORDER_GIVEN] = "given", [ORDER_UNSAID] = NULL};
    return NAMES[order];
}

// clang-format off
static const Setting SETTINGS[] = {
    {.key = "order", .flag = "order", .placeholder = "NAME",
     .type = &TYPE_CHOICE, OWN(TrendOptions, order), .choices = order_name,
     .help = "take the reports by date (default), or as given"},
    JSON_REPORT(write_trend_json),
    MARKDOWN_REPORT,
    SVG_REPORT(write_trend_svg, "draw each row over time"),
    {0},
};
// clang-format on

const Command COMMAND_TREND = {
    .syntax = {.command = "trend",
               GROUPS({SLOWDOWN_SETTINGS, "trend"}, {SETTINGS, "trend"}, {LABEL_SETTING},
                      {STRICT_SETTING}, {CONFIG_SETTING}, {QUIET_SETTING}),
               OPTIONS(TrendOptions, .limit = {.threshold = 10, .metric = METRIC_TIME},
                       .order = ORDER_UNSAID)},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .arguments = "REPORT.json...",
    .summary = "Fail if many bench reports have drifted slower",
    .details =
        "A folder stands for the reports in it. Each row's latest level is set against its best\n"
        "earlier one. A row whose noise is too large for the threshold is inconclusive.",
    .example = "dacey trend history --svg trend.svg",
    .find = find,
    .work = work,
};
