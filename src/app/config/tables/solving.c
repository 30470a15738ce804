/* The settings of solve, run, merge, validate and explain. */
#include "config/tables/tables.h"
#include "config/variants.h"
#include "report/explain/writers.h"
#include "report/run/writers.h"

// clang-format off
const Setting SOLVING_SETTINGS[] = {
    {.key = "threads", .flag = "threads", .letter = 'j', .commands = "solve run",
     .type = &TYPE_THREADS, AT(threads), .placeholder = "N",
     .help = "worker threads, or auto (default: one per available CPU)"},
    {.key = "solver", .flag = "solver", .commands = "solve run",
     .type = &TYPE_SOLVER, AT(solver), .placeholder = "NAME",
     .help = "one of `dacey solvers` (default auto)"},
    {.flag = "kattis", .commands = "validate",
     .type = &TYPE_SWITCH, AT(is_kattis),
     .help = "exit 42 if valid and 43 if not, as a Kattis input validator"},
    {.flag = "case", .commands = "explain",
     .type = &TYPE_INTEGER, AT(case_number), .least = 1, .most = INT64_MAX, .placeholder = "K",
     .help = "which case, from 1 (default 1)"},
    {.flag = "svg", .commands = "explain",
     REPORT(explain_svg, "the picture"),
     .help = "also draw it as a picture"},
    {.flag = "write-answers", .commands = "run",
     .type = &TYPE_SWITCH, AT(writes_answers),
     .help = "create the missing answer files; never replaces one"},
    {.key = "fail_fast", .flag = "fail-fast", .commands = "run",
     .type = &TYPE_SWITCH, AT(fails_fast),
     .help = "stop after the first failing file in name order"},
    {.key = "shard", .flag = "shard", .commands = "run",
     .type = &TYPE_SHARD, AT(shard), .placeholder = "K/N",
     .help = "take every Nth file in name order, from the Kth"},
    {.key = "chunk_size", .flag = "chunk-size", .commands = "solve run",
     .type = &TYPE_INTEGER, AT(chunk_bytes), .least = 1, .most = 1 << 30, .placeholder = "BYTES",
     .help = "the text that a worker takes at once (default: to suit the inputs)"},
    {.key = "output.verdicts", .flag = "verdicts", .commands = "run",
     .type = &TYPE_PATH, AT(verdicts), .placeholder = "DIR",
     .help = "save the verdicts of a/1.in as DIR/a/1.out"},
    {.key = "output.json", .flag = "json", .commands = "run merge",
     REPORT(run_json, "the JSON report"),
     .help = "write the full report; any report's FILE may be -, for stdout"},
    {.key = "output.csv", .flag = "csv", .commands = "run merge",
     REPORT(run_csv, "the CSV report"),
     .help = "write a row per file"},
    {.key = "output.junit", .flag = "junit", .commands = "run merge",
     REPORT(run_junit, "the JUnit report"),
     .help = "write JUnit XML, with a test per file"},
    {.key = "output.markdown", .flag = "markdown", .commands = "run merge",
     REPORT(run_markdown, "the Markdown report"),
     .help = "write the summary as Markdown"},
    {0},
};
// clang-format on
