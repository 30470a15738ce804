#include "print/table.h"
#include "report/compare/writers.h"

static void add_time(Table *table, const StoredRow *row) {
    table_add(table, "%s", row && row->relative > 0 ? phrase_time(row->median_ns).text : "-");
}

static void add_row(Table *table, const Change *change) {
    static const char *const RESULTS[] = {
        [CHANGE_WITHIN] = "ok",   [CHANGE_FASTER] = "faster",   [CHANGE_SLOWER] = "regression",
        [CHANGE_ADDED] = "added", [CHANGE_REMOVED] = "removed", [CHANGE_UNTIMED] = "not timed",
    };
    const StoredRow *const row = change->kind == CHANGE_REMOVED ? change->before : change->after;
    table_add(table, "%s", row->workload);
    table_add(table, "%s", row->variant);
    add_time(table, change->before);
    add_time(table, change->after);
    if (change->ratio > 0) {
        table_add(table, "%+.1f%%", 100 * (change->ratio - 1));
    } else {
        table_skip(table, 1);
    }
    table_add(table, "%s", change->kind == CHANGE_BROKEN ? row->status : RESULTS[change->kind]);
}

static bool print_changes(FILE *out, const Comparison *comparison, bool is_quiet) {
    Table table = table_start("llrrrl", (const char *const[]){"workload", "variant", "old", "new",
                                                              "calibrated change", "result"});
    for (size_t i = 0; i < comparison->count; i++) {
        if (!is_quiet || change_fails(&comparison->changes[i])) {
            add_row(&table, &comparison->changes[i]);
        }
    }
    if (!table_print(&table, out, AS_PLAIN)) return false;
    print(out, "\n%s", tone(out, comparison_passes(comparison) ? TONE_GOOD : TONE_BAD));
    if (comparison->failures) {
        print(out, "FAILED: %s broken or over %g%% slower",
              phrase_counted(comparison->failures, "row").text, comparison->threshold);
    } else if (comparison->compared == 0) {
        print(out, "FAILED: nothing was compared, as the reports have no timed row in common");
    } else {
        print(out, "PASSED: %s compared, none over %g%% slower",
              phrase_counted(comparison->compared, "row").text, comparison->threshold);
    }
    print(out, "%s\n", tone(out, TONE_NONE));
    return true;
}

bool compare_text(FILE *out, Subject subject) {
    return print_changes(out, subject.comparison, false);
}

bool compare_failures(FILE *out, Subject subject) {
    return comparison_passes(subject.comparison) || print_changes(out, subject.comparison, true);
}
