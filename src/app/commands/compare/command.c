/* `dacey compare`: its settings, and the loading of two reports of either kind. */
#include "commands/compare/compare.h"
#include "driver/driver.h"

#define RUN_FORMAT "dacey-run"

/* A report may name its format last, and a pipe can be read only once. So it is loaded as both
 * kinds, of which one stays empty. */
typedef struct {
    Fields fields;
    bool is_of_run;
    StoredBench bench;
    RunReport run;
} AnyReport;

static AnyReport old, new;

static bool take_item(void *context, const char *key, const json_t *item) {
    AnyReport *const any = context;
    if (equals(key, "folders")) return true; /* a sound report may have very many */
    if (!equals(key, "files")) return load_bench_item(&any->bench, &any->fields, key, item);
    array_add(&any->run.files, HEAP, load_run_file(&any->fields, item));
    return true;
}

static void load(AnyReport *any, const char *path) {
    any->fields = (Fields){.path = path, .other_format = RUN_FORMAT};
    json_t *const report = fields_open(&any->fields, BENCH_FORMAT, (ItemSink){any, take_item});
    any->is_of_run = report_has_format(report, RUN_FORMAT);
    if (any->is_of_run) {
        any->run.head = load_run_head(&any->fields, report);
    } else {
        load_bench_head(&any->bench, &any->fields, report);
    }
    fields_close(&any->fields, BENCH_FORMAT " or " RUN_FORMAT, report);
}

static Findings work(Invocation *call) {
    load(&old, call->settings.arguments.items[0]);
    load(&new, call->settings.arguments.items[1]);
    if (old.is_of_run != new.is_of_run) {
        give_up(EXIT_TROUBLE, "%s is a report of run, but %s is one of bench",
                (old.is_of_run ? old : new).fields.path, (old.is_of_run ? new : old).fields.path);
    }
    if (!old.is_of_run) {
        return compare_benches(old.bench, new.bench, *(const SlowdownLimit *)call->settings.own);
    }
    static RunComparison comparison;
    comparison = (RunComparison){.old = old.run, .new = new.run};
    compare_runs(&comparison);
    return run_comparison_findings(&comparison);
}

static void write_json(FILE *out, const Report *report) {
    (old.is_of_run ? write_run_comparison_json : write_history_json)(out, report);
}

static const Setting REPORTS[] = {
    JSON_REPORT(write_json),
    JUNIT_REPORT("per row, or per file that differs"),
    MARKDOWN_REPORT,
    {0},
};

const Command COMMAND_COMPARE = {
    .syntax = {.command = "compare",
               GROUPS({SLOWDOWN_SETTINGS, "compare"}, {REPORTS, "compare"}, {LABEL_SETTING},
                      {STRICT_SETTING}, {CONFIG_SETTING}, {QUIET_SETTING}),
               OPTIONS(SlowdownLimit, LIMIT_NOT_GIVEN)},
    .least_arguments = 2,
    .most_arguments = 2,
    .arguments = "OLD.json NEW.json",
    .summary = "Show what changed between two reports of run, or of bench",
    .details =
        "For run, it lists the files that differ, and fails if one is newly failing.\n"
        "For bench, it fails if a row is surely slower. Stored times often cannot show that,\n"
        "so count instructions, or use gate where both programs are at hand.",
    .example = "dacey compare yesterday.json today.json",
    .work = work,
};
