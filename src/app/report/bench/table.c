#include "print/table.h"
#include "report/bench/writers.h"

static void add_speedup(Table *table, const BenchRow *row) {
    const Estimate speedup = row->speedup;
    table_add(table, "%sx", phrase_number(speedup.median).text);
    if (row == row->baseline) {
        table_add(table, "baseline");
    } else if (!speedup.is_bounded) {
        table_add(table, "too few rounds to tell apart");
    } else {
        table_add(table, "%s..%s%s", phrase_number(speedup.low).text,
                  phrase_number(speedup.high).text,
                  speedup.low <= 1 && speedup.high >= 1 ? ", can't be told apart" : "");
    }
}

static void add_row(Table *table, const BenchRow *row) {
    table_add(table, "%s", row->trial.variant->name);
    if (!row->is_timed) {
        table_add(table, "%s",
                  row->trial.status ? trial_status_name(row->trial.status) : "not timed");
        table_skip(table, 5);
        return;
    }
    table_add(table, "%s", phrase_time(row->wall.median).text);
    if (row->wall.is_bounded) {
        table_add(table, "%+.0f%%..%+.0f%%", 100 * (row->wall.low / row->wall.median - 1),
                  100 * (row->wall.high / row->wall.median - 1));
    } else {
        table_skip(table, 1);
    }
    table_add(table, "%s", phrase_rate(1e9 / row->wall.median).text);
    table_add(table, "%s", row->trial.variant->solver ? phrase_time(row->solve.median).text : "-");
    add_speedup(table, row);
}

static void print_failures(FILE *out, Markup markup, const BenchRow *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Trial *const trial = &rows[i].trial;
        if (trial->status == TRIAL_OK) continue;
        print(out, "%s", markup == AS_MARKDOWN ? "\n- " : tone(out, TONE_BAD));
        print_text(out, markup, trial->variant->name);
        print(out, ": %s%s: ", trial_status_name(trial->status),
              markup == AS_MARKDOWN ? "" : tone(out, TONE_NONE));
        print_text(out, markup, trial->detail);
        print(out, "\n");
    }
}

static bool print_workload(FILE *out, Markup markup, const BenchRow *rows, size_t count) {
    const Workload *const workload = rows->trial.workload;
    print(out, "%s", markup == AS_MARKDOWN ? "### " : "");
    print_text(out, markup, workload->name);
    print(out, ": %s in %s\n%s", phrase_counted(workload->cases, "case").text,
          phrase_counted(workload->inputs.count, "file").text, markup == AS_MARKDOWN ? "\n" : "");
    Table table =
        table_start("lrlrrrl", (const char *const[]){"variant", "per case", "interval", "cases/s",
                                                     "solve only", "speed-up", "interval"});
    for (size_t i = 0; i < count; i++) add_row(&table, &rows[i]);
    if (!table_print(&table, out, markup)) return false;
    print_failures(out, markup, rows, count);
    print(out, "\n");
    return true;
}

static bool print_tables(FILE *out, Markup markup, const BenchResults *results) {
    bool has_programs = false;
    for (size_t i = 0; i < results->row_count; i++) {
        has_programs |= !results->rows[i].trial.variant->solver;
    }
    for (size_t first = 0; first < results->row_count; first += results->variant_count) {
        const size_t count = min_size(results->variant_count, results->row_count - first);
        if (!print_workload(out, markup, &results->rows[first], count)) return false;
    }
    print(out,
          "Medians of %s, with 95%% intervals. A speed-up is the baseline's time over the\n"
          "variant's, within each round. Solve-only times add up all threads.\n",
          phrase_counted(results->rounds, "round").text);
    if (has_programs) {
        print(out, "External programs' times include process start-up, once for each file.\n");
    }
    if (!results->is_complete) print(out, "The benchmark was interrupted.\n");
    return true;
}

bool bench_text(FILE *out, Subject subject) {
    return print_tables(out, AS_PLAIN, subject.bench);
}

bool bench_failures(FILE *out, Subject subject) {
    print_failures(out, AS_PLAIN, subject.bench->rows, subject.bench->row_count);
    return true;
}

bool bench_markdown(FILE *out, Subject subject) {
    print(out, "## dacey bench\n\n");
    return print_tables(out, AS_MARKDOWN, subject.bench);
}
