/* The settings of compare. */
#include "config/metric.h"
#include "config/tables/tables.h"
#include "report/compare/writers.h"

// clang-format off
const Setting HISTORY_SETTINGS[] = {
    {.key = "compare.threshold", .flag = "threshold", .commands = "compare",
     .type = &TYPE_PERCENT, AT(compare.threshold), .placeholder = "PCT",
     .help = "the slowdown to tolerate, in percent (default 15)"},
    {.key = "compare.metric", .flag = "metric", .commands = "compare",
     .type = &TYPE_METRIC, AT(compare.metric), .placeholder = "NAME",
     .help = "rule on time (default), or on instructions"},
    {.key = "compare.output.json", .flag = "json", .commands = "compare",
     REPORT(compare_json, "the JSON report"),
     .help = "write the full report; any report's FILE may be -, for stdout"},
    {.key = "compare.output.junit", .flag = "junit", .commands = "compare",
     REPORT(compare_junit, "the JUnit report"),
     .help = "write JUnit XML, with a test per row"},
    {.key = "compare.output.markdown", .flag = "markdown", .commands = "compare",
     REPORT(compare_markdown, "the Markdown report"),
     .help = "write the table as Markdown"},
    {0},
};
// clang-format on
