/* The shared settings for files, the engine and reports. */
#include "settings/settings.h"

#include "history/history.h"
#include "report/run/results.h"

static void add_pattern(const char *text, Destination to) {
    if (starts_with(text, "./")) text += 2;
    const size_t length = strlen(text);
    TYPE_TEXTS.parse(arena_copy(LASTING, text, length - (length > 0 && text[length - 1] == '/')),
                     to);
}

static void add_pair(const char *text, Destination to) {
    PairRule rule;
    Error error;
    if (!pair_rule_parse(&rule, text, &error)) refuse_value(to, "%s", error.text);
    array_add((PairRules *)to.field, LASTING, rule);
}

static int by_row(const void *left, const void *right) {
    return (int)(((const ReportRequest *)left)->report - ((const ReportRequest *)right)->report);
}

/* A later request replaces an earlier one for the same report. */
static void add_report(const char *text, Destination to) {
    ReportRequests *const requests = to.field;
    size_t at = 0;
    while (at < requests->count && requests->items[at].report != to.setting) at++;
    if (at == requests->count) array_add(requests, LASTING, (ReportRequest){to.setting});
    value_parse_part(&TYPE_PATH, text, to, &requests->items[at].path);
    array_sort(*requests, by_row);
}

static const Type TYPE_PATTERNS = {.parse = add_pattern, .is_list = true};
static const Type TYPE_PAIRS = {.parse = add_pair, .is_list = true};
const Type TYPE_REPORT = {.parse = add_report};

// clang-format off
const Setting FILE_SETTINGS[] = {
    {.key = "inputs", .type = &TYPE_GLOBS, SHARED(inputs)},
    {.key = "include", .flag = "include", .placeholder = "GLOB", .type = &TYPE_PATTERNS, SHARED(filter.include),
     .help = "the files to take from directories; repeatable (default *.in)"},
    {.key = "exclude", .flag = "exclude", .placeholder = "GLOB", .type = &TYPE_PATTERNS, SHARED(filter.exclude),
     .help = "files and directories to leave out; repeatable"},
    {.key = "pair", .flag = "pair", .placeholder = "IN=ANS", .type = &TYPE_PAIRS, SHARED(filter.pairs),
     .help = "another layout, like 'input%.txt=output%.txt'; repeatable"},
    {.key = "files_from", .type = &TYPE_PATH, SHARED(config_files_from)},
    {.flag = "files-from", .placeholder = "FILE", .type = &TYPE_PATH, SHARED(files_from),
     .help = "take paths from a file, or - for stdin, one a line"},
    {.key = "null_separated", .flag = "null", .type = &TYPE_SWITCH, SHARED(is_null_separated),
     .help = "the paths of --files-from end in NUL"},
    {0},
};

const Setting ANSWERS_SETTING[] = {
    {.key = "answers", .flag = "answers", .placeholder = "MODE", .type = &TYPE_CHOICE, SHARED(answers),
     .choices = answer_policy_name, .help = "auto checks those present (default); or require, or ignore"},
    {0},
};

const Setting NAMING_SETTINGS[] = {
    {.key = "answer_extension", .flag = "answer-extension", .placeholder = "EXT", .type = &TYPE_EXTENSION,
     SHARED(filter.answer_extension), .help = "of answer files (default .ans)"},
    {.key = "root", .flag = "root", .placeholder = "DIR", .type = &TYPE_PATH, SHARED(root),
     .help = "what file names are relative to"},
    {0},
};

const Setting ENGINE_SETTINGS[] = {
    {.key = "threads", .flag = "threads", .letter = 'j', .placeholder = "N", .type = &TYPE_THREADS, SHARED(threads),
     .help = "worker threads, or auto (default: one per available CPU)"},
    {.key = "solver", .flag = "solver", .placeholder = "NAME", .type = &TYPE_SOLVER, SHARED(solver),
     .help = "one of `dacey solvers` (default auto), or a plug-in's path"},
    {.key = "chunk_size", .flag = "chunk-size", .placeholder = "BYTES", .type = &TYPE_INTEGER, SHARED(chunk_bytes),
     .least = 1, .most = 1 << 30, .help = "the text that a worker takes at once (default: to suit the inputs)"},
    {0},
};

const Setting SLOWDOWN_SETTINGS[] = {
    {.key = "threshold", .flag = "threshold", .placeholder = "PCT", .type = &TYPE_PERCENT,
     OWN(SlowdownLimit, threshold), .help = "the slowdown to tolerate (default: 5 for instructions; for time 15, in trend 10)"},
    {.key = "metric", .flag = "metric", .placeholder = "NAME", .type = &TYPE_CHOICE,
     OWN(SlowdownLimit, metric), .choices = metric_name,
     .help = "time or instructions (default: instructions if every report has them)"},
    {0},
};

const Setting RUN_REPORTS[] = {
    JSON_REPORT(write_run_json),
    JUNIT_REPORT("per file"),
    CSV_REPORT(write_run_csv, "write a row per file"),
    MARKDOWN_REPORT,
    {0},
};

const Setting LABEL_SETTING[] = {
    {.key = "label", .flag = "label", .placeholder = "TEXT", .type = &TYPE_TEXT, SHARED(label),
     .help = "store this in the JSON report, such as a commit's name"},
    {0},
};

const Setting STRICT_SETTING[] = {
    {.key = "strict", .flag = "strict", .type = &TYPE_SWITCH, SHARED(is_strict),
     .help = "exit 1 if there is a warning"},
    {0},
};

const Setting CONFIG_SETTING[] = {
    {.flag = "config", .letter = 'c', .placeholder = "FILE", .type = &TYPE_PATH, SHARED(config),
     .help = "read settings from a YAML file; flags override it"},
    {0},
};

const Setting QUIET_SETTING[] = {
    {.flag = "quiet", .letter = 'q', .type = &TYPE_SWITCH, SHARED(is_quiet), .help = "print only failures"},
    {0},
};
// clang-format on
