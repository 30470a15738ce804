/* `dacey trend`: its settings, and its steps for the driver. */
#include "commands/trend/trend.h"
#include "driver/driver.h"

#define TIME_THRESHOLD 10 /* in percent */

typedef struct {
    SlowdownLimit limit; /* first, for SLOWDOWN_SETTINGS */
    ReportOrder order;
} TrendOptions;

static StoredBenches reports;

/* Only once a folder has been read is it known which of its files no output may replace. */
static void find(Invocation *call) {
    reports = load_reports(call->settings.arguments);
    for_each (report, reports) array_add(&call->settings.arguments, LASTING, report->path);
}

/* A history may be too short for a ruling, but one without any cost is a mistake. */
static void need_a_cost(const History *history) {
    for_each (row, history->rows) {
        if (row->measured.count > 0 || row->change == CHANGE_BROKEN) return;
    }
    const Metric metric = history->limit.metric;
    give_up(EXIT_TROUBLE, "no report has a %s for any row%s", cost_noun(metric),
            metric == METRIC_TIME ? "" : "; run bench with --metric instructions");
}

static Findings work(Invocation *call) {
    static History history = {.is_trend = true};
    const TrendOptions *const options = call->settings.own;
    history.reports = reports;
    history.limit = choose_limit(options->limit, reports, TIME_THRESHOLD);
    order_reports(reports, options->order);
    if (history.limit.metric == METRIC_TIME) set_apart_other_machines(reports);
    follow_rows(&history);
    rule_on_rows(&history);
    need_a_cost(&history);
    return history_findings(&history);
}

static const char *order_name(size_t order) {
    static const char *const NAMES[] = {
        [ORDER_DATE] = "date", [ORDER_GIVEN] = "given", [ORDER_DEFAULT] = NULL};
    return NAMES[order];
}

// clang-format off
static const Setting SETTINGS[] = {
    {.key = "order", .flag = "order", .placeholder = "NAME",
     .type = &TYPE_CHOICE, OWN(TrendOptions, order), .choices = order_name,
     .help = "take the reports by date (default), or as given"},
    JSON_REPORT(write_history_json),
    MARKDOWN_REPORT,
    SVG_REPORT(write_trend_svg, "draw each row over time"),
    {0},
};
// clang-format on

const Command COMMAND_TREND = {
    .syntax = {.command = "trend",
               GROUPS({SLOWDOWN_SETTINGS, "trend"}, {SETTINGS, "trend"}, {LABEL_SETTING},
                      {STRICT_SETTING}, {CONFIG_SETTING}, {QUIET_SETTING}),
               OPTIONS(TrendOptions, .limit = {LIMIT_NOT_GIVEN}, .order = ORDER_DEFAULT)},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .arguments = "REPORT.json...",
    .summary = "Fail if many bench reports have drifted slower",
    .details =
        "A folder stands for the reports in it. Each row is set against its best earlier report,\n"
        "by the rule of compare. For times, the last three reports must agree.",
    .example = "dacey trend history --svg trend.svg",
    .find = find,
    .work = work,
};
