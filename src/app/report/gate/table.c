#include "print/table.h"
#include "report/gate/writers.h"

static double change(double ratio) {
    return 100 * (ratio - 1);
}

void describe_gate_row(const GateResults *results, const GateRow *row, Error *description) {
    const Estimate ratio = row->decision.ratio;
    if (row->culprit) {
        error_set(description, "%s: %s: %s", row->culprit->variant->name, gate_row_status(row),
                  row->culprit->detail);
    } else {
        error_set(
            description,
            "%s: the candidate's time is %+.1f%% (%+.1f%% to %+.1f%%), and the threshold %g%%",
            gate_row_status(row), change(ratio.median), change(ratio.low), change(ratio.high),
            results->threshold);
    }
}

static void add_row(Table *table, const GateRow *row) {
    const Estimate ratio = row->decision.ratio;
    table_add(table, "%s", row->trials->workload->name);
    if (row->culprit) {
        table_skip(table, 5);
    } else {
        table_add(table, "%s", phrase_time(row->decision.base).text);
        table_add(table, "%s", phrase_time(row->decision.candidate).text);
        table_add(table, "%+.1f%%", change(ratio.median));
        table_add(table, "%+.1f%%..%+.1f%%", change(ratio.low), change(ratio.high));
        table_add(table, "%zu", row->decision.pairs);
    }
    table_add(table, "%s", gate_row_status(row));
}

static void print_failures(FILE *out, Markup markup, const GateResults *results) {
    for (size_t i = 0; i < results->row_count; i++) {
        const GateRow *const row = &results->rows[i];
        if (!gate_row_fails(results, row)) continue;
        Error description;
        describe_gate_row(results, row, &description);
        print(out, "%s", markup == AS_MARKDOWN ? "- " : "");
        print_text(out, markup, row->trials->workload->name);
        print(out, ": ");
        print_text(out, markup, description.text);
        print(out, "\n");
    }
}

static void print_outcome(FILE *out, Markup markup, const GateResults *results) {
    const size_t failures = gate_failure_count(results);
    size_t undecided = 0;
    for (size_t i = 0; i < results->row_count; i++) {
        undecided += results->rows[i].decision.ruling == RULING_INCONCLUSIVE;
    }
    const bool is_clear = results->is_complete && undecided == 0;
    const Tone mood = is_clear ? TONE_GOOD : TONE_WARNING;
    const Phrase all = phrase_counted(results->row_count, "workload");
    print(out, "%s%s", failures ? "\n" : "",
          markup == AS_MARKDOWN ? "**" : tone(out, failures ? TONE_BAD : mood));
    if (failures) {
        print(out, "FAILED: %zu of %s", failures, all.text);
    } else if (!results->is_complete) {
        print(out, "INCOMPLETE: the gate stopped after %s", all.text);
    } else if (undecided) {
        print(out,
              "INCONCLUSIVE: %zu of %s too near the %g%% threshold to call; --max-time allows more "
              "samples",
              undecided, all.text, results->threshold);
    } else {
        print(out, "PASSED: the candidate is at most %g%% slower than the base",
              results->threshold);
    }
    print(out, "%s\n", markup == AS_MARKDOWN ? "**" : tone(out, TONE_NONE));
}

static bool print_gate(FILE *out, Markup markup, const GateResults *results) {
    Table table =
        table_start("lrrrlrl", (const char *const[]){"workload", "base", "candidate", "change",
                                                     "bounds", "pairs", "result"});
    for (size_t i = 0; i < results->row_count; i++) add_row(&table, &results->rows[i]);
    if (!table_print(&table, out, markup)) return false;
    print(out, "\n");
    print_failures(out, markup, results);
    print_outcome(out, markup, results);
    return true;
}

bool gate_text(FILE *out, Subject subject) {
    return print_gate(out, AS_PLAIN, subject.gate);
}

bool gate_failures(FILE *out, Subject subject) {
    print_failures(out, AS_PLAIN, subject.gate);
    return true;
}

bool gate_markdown(FILE *out, Subject subject) {
    print(out, "## dacey gate\n\n");
    return print_gate(out, AS_MARKDOWN, subject.gate);
}
