/* A benchmark as tables: an overview of all workloads, a table with notes for each, and CSV. */
#include "commands/bench/bench.h"
#include "report/table.h"

/* From this share of a program's time on, its start-up gets a note. */
#define LARGE_START_UP 0.2

/* Markdown goes into pull requests, so it has no more rows and failures than this. */
enum { MARKDOWN_WORKLOADS = 20, MARKDOWN_FAILURES = 5 };

/* There is no JUnit report, so they are only counted. */
static void list_tests(const void *bench, Tests *tests) {
    const BenchResults *const results = bench;
    for (size_t i = 0; i < results->row_count; i++) {
        const TestStatus untimed = bench_has_timed(results, i) ? TEST_SKIPPED : TEST_UNDECIDED;
        const TestStatus unfailed = results->rows[i].is_timed ? TEST_PASSED : untimed;
        add_test(tests,
                 (Test){trial_has_failed(&results->rows[i].trial) ? TEST_FAILURE : unfailed});
    }
}

static const char *summarise(const void *bench, const Ruling *ruling) {
    const BenchResults *const results = bench;
    const char *const all = phrase_counted(results->row_count, "row");
    const uint64_t timed = ruling->counts[TEST_PASSED];
    if (ruling->kind == RULED_FAILED) {
        return formatted("%s of %s", phrase_count(ruling->counts[TEST_FAILURE]), all);
    }
    if (ruling->kind == RULED_INCOMPLETE) {
        return formatted("the benchmark stopped after %s",
                         phrase_counted(results->rounds, "round"));
    }
    if (timed == 0) return "nothing was measured";
    return formatted("%s of %s checked and timed%s", phrase_count(timed), all,
                     timed < results->row_count ? ", and the rest skipped" : "");
}

static const char *phrase_whole(double number) {
    return phrase_count((uint64_t)llround(number));
}

static const char *overview_cell(const BenchRow *row, Metric metric) {
    if (!row->is_timed) return bench_row_status(row);
    if (row == row->baseline) {
        const bool is_counted = metric == METRIC_INSTRUCTIONS;
        return is_counted ? phrase_whole(row->instructions) : phrase_time(row->wall.median);
    }
    const int lead = bench_sign_of(row->speedup, metric);
    return formatted("%s%sx",
                     lead > 0   ? "faster "
                     : lead < 0 ? "slower "
                                : "",
                     phrase_number(row->speedup.median));
}

static void overview_columns(Table *table, const void *bench, size_t workload) {
    const BenchResults *const results = bench;
    const size_t first = workload * results->variant_count;
    COLUMN(table, "workload", NULL, cell_text(results->rows[first].trial.workload->name));
    for (size_t i = 0; i < results->variant_count; i++) {
        COLUMN(table, results->rows[i].trial.program->name, NULL,
               cell_figure(overview_cell(&results->rows[first + i], results->metric)));
    }
}

static void print_overview(FILE *out, Markup markup, const BenchResults *results) {
    const size_t workloads = results->row_count / results->variant_count;
    const size_t shown =
        markup == AS_MARKDOWN ? min_size(workloads, MARKDOWN_WORKLOADS) : workloads;
    print_table(out, markup, (Rows){results, shown, overview_columns});
    if (shown < workloads) {
        print(out, "\nAnd %s more, which --csv has.\n", phrase_count(workloads - shown));
    }
    print(out,
          "\nThe baseline's %s per case, and the others' speed-ups, with a word if beyond the "
          "noise.\n\n",
          metric_name(results->metric));
}

/* Some of a benchmark's rows, for people or for CSV. */
typedef struct {
    const BenchRow *rows;
    Metric metric;
    bool is_csv;
} Excerpt;

static TableCell figure(const Excerpt *excerpt, bool is_known, double number,
                        const char *(*phrase)(double)) {
    if (!is_known) return NO_FIGURE;
    return cell_figure(excerpt->is_csv ? formatted("%.9g", number) : phrase(number));
}

static const char *time_interval(const BenchRow *row) {
    const Estimate wall = row->wall;
    if (!wall.is_bounded) return "";
    return formatted("%+.0f%%..%+.0f%%", 100 * (wall.low / wall.median - 1),
                     100 * (wall.high / wall.median - 1));
}

static const char *speedup_interval(const BenchRow *row, Metric metric) {
    const Estimate speedup = row->speedup;
    if (!row->is_timed) return "";
    if (row == row->baseline) return "baseline";
    if (metric == METRIC_INSTRUCTIONS) return "counted once";
    if (!speedup.is_bounded) return "too few rounds to tell apart";
    return formatted("%s..%s%s", phrase_number(speedup.low), phrase_number(speedup.high),
                     bench_sign_of(row->speedup, metric) ? "" : ", can't be told apart");
}

/* A row without a time has no estimates, so none of them is known or bounded. */
static void columns(Table *table, const void *rows, size_t index) {
    const Excerpt *const excerpt = rows;
    const BenchRow *const row = &excerpt->rows[index];
    const Trial *const trial = &row->trial;
    const bool is_csv = excerpt->is_csv;
    const char *const counted = excerpt->metric == METRIC_INSTRUCTIONS ? "instructions" : NULL;
#define FIGURE(is_known, number, phrase) figure(excerpt, is_known, number, phrase)
#define RECIPE (trial->workload->recipe)
    // clang-format off
    COLUMN(table, "variant", "variant", cell_text(trial->program->name));
    COLUMN(table, NULL, "workload", cell_text(trial->workload->name));
    COLUMN(table, NULL, "status", cell_word(trial_status_name(trial->status)));
    COLUMN(table, NULL, "family", cell_word(RECIPE.family ? RECIPE.family->name : ""));
    COLUMN(table, NULL, "size", RECIPE.family ? cell_count(RECIPE.size) : NO_FIGURE);
    COLUMN(table, NULL, "threads", cell_count(trial->threads));
    COLUMN(table, NULL, "cases", cell_count(trial->workload->cases));
    COLUMN(table, "per case", "median_ns", row->is_timed || is_csv
           ? FIGURE(row->is_timed, row->wall.median, phrase_time) : cell_figure(bench_row_status(row)));
    COLUMN(table, "interval", NULL, cell_word(time_interval(row)));
    COLUMN(table, NULL, "low_ns", FIGURE(row->wall.is_bounded, row->wall.low, phrase_time));
    COLUMN(table, NULL, "high_ns", FIGURE(row->wall.is_bounded, row->wall.high, phrase_time));
    COLUMN(table, "cases/s", NULL, FIGURE(row->is_timed, 1e9 / row->wall.median, phrase_rate));
    COLUMN(table, "solve only", "solve_ns", row->solve.median > 0 || !row->is_timed || is_csv
           ? FIGURE(row->solve.median > 0, row->solve.median, phrase_time) : cell_figure("-"));
    COLUMN(table, "CPU", "cpu_ns", FIGURE(row->is_timed, row->cpu.median, phrase_time));
    COLUMN(table, "memory", "peak_bytes", row->is_timed ? cell_bytes(trial->first_run.peak_bytes) : NO_FIGURE);
    COLUMN(table, counted, "instructions", FIGURE(row->is_timed && counted, row->instructions, phrase_whole));
    COLUMN(table, "speed-up", NULL,
           cell_figure(row->is_timed ? formatted("%sx", phrase_number(row->speedup.median)) : ""));
    COLUMN(table, "interval", NULL, cell_word(speedup_interval(row, excerpt->metric)));
    COLUMN(table, NULL, "speedup", FIGURE(row->is_timed, row->speedup.median, phrase_number));
    COLUMN(table, NULL, "speedup_low", FIGURE(row->speedup.is_bounded, row->speedup.low, phrase_number));
    COLUMN(table, NULL, "speedup_high", FIGURE(row->speedup.is_bounded, row->speedup.high, phrase_number));
    COLUMN(table, NULL, "detail", cell_text(trial->status ? trial->detail : ""));
    // clang-format on
#undef FIGURE
#undef RECIPE
}

void bench_csv(FILE *out, const Report *report) {
    const BenchResults *const results = report->findings.results;
    const Excerpt all = {.rows = results->rows, .metric = results->metric, .is_csv = true};
    print_table(out, AS_CSV, (Rows){&all, results->row_count, columns});
}

/* What the compiler said is the same for every workload, so only the first tells it. */
static bool has_trouble_to_tell(const BenchResults *results, size_t index) {
    const Trial *const trial = &results->rows[index].trial;
    return trial->status && (!trial->program->file.compile_error || index < results->variant_count);
}

static void print_trouble(FILE *out, Markup markup, const Trial *trial) {
    if (markup == AS_MARKDOWN) print(out, "\n- ");
    print_toned(out, markup, trial_has_failed(trial) ? TONE_BAD : TONE_WARNING,
                formatted("%s: %s", trial->program->name, program_status_word(trial->status)));
    print_line(out, markup, ": ", trial->detail);
    if (trial_has_failed(trial)) print_stderr_tail(out, markup, trial->stderr_tail);
}

static void print_failures(FILE *out, Markup markup, const BenchResults *results) {
    size_t left = markup == AS_MARKDOWN ? MARKDOWN_FAILURES : SIZE_MAX;
    for (size_t i = 0; i < results->row_count && left > 0; i++) {
        if (!has_trouble_to_tell(results, i) || !trial_has_failed(&results->rows[i].trial)) {
            continue;
        }
        print_trouble(out, markup, &results->rows[i].trial);
        left--;
    }
}

static double start_up_share(const BenchRow *row) {
    const Workload *const workload = row->trial.workload;
    if (!row->is_timed) return 0;
    return row->start_up_ns * (double)workload->inputs.count /
           (row->wall.median * (double)workload->cases);
}

static void print_start_up(FILE *out, Markup markup, const BenchRow *row) {
    print_line(out, markup, markup == AS_MARKDOWN ? "\n- " : "",
               formatted("%s: about %.0f%% of its time is start-up, %s for each file",
                         row->trial.program->name, 100 * fmin(start_up_share(row), 1),
                         phrase_time(row->start_up_ns)));
}

static void print_workload(FILE *out, Markup markup, const BenchResults *results, size_t first) {
    const size_t count = bench_rows_of_workload(results, first);
    const Excerpt excerpt = {.rows = &results->rows[first], .metric = results->metric};
    const Workload *const workload = excerpt.rows->trial.workload;
    print(out, "%s", markup == AS_MARKDOWN ? "### " : "");
    print_text(out, markup, workload->name);
    print(out, ": %s in %s\n%s", phrase_counted(workload->cases, "case"),
          phrase_counted(workload->inputs.count, "file"), markup == AS_MARKDOWN ? "\n" : "");
    print_table(out, markup, (Rows){&excerpt, count, columns});
    for (size_t i = first; i < first + count; i++) {
        const BenchRow *const row = &results->rows[i];
        if (has_trouble_to_tell(results, i)) print_trouble(out, markup, &row->trial);
        if (start_up_share(row) >= LARGE_START_UP) print_start_up(out, markup, row);
    }
    print(out, "\n");
}

static void print_legend(FILE *out, const BenchResults *results) {
    print(out, "Medians of %s, %s. A speed-up is the baseline's %s over the variant's.\n",
          phrase_counted(results->rounds, "round"),
          bench_has_intervals(results) ? "with 95% intervals" : "too few for intervals",
          metric_name(results->metric));
    for (size_t i = 0; i < results->row_count; i++) {
        if (start_up_share(&results->rows[i]) < LARGE_START_UP) continue;
        print(out, "A program's time includes its start-up. To leave that out, build a plug-in.\n");
        return;
    }
}

/* In Markdown, the overview stands in for the table of each workload. */
static void show(FILE *out, Markup markup, const void *bench) {
    const BenchResults *const results = bench;
    const Strings winners = describe_winners(results);
    for_each (line, winners) print_line(out, markup, markup == AS_MARKDOWN ? "- " : "", *line);
    if (winners.count > 0) print(out, "\n");
    const bool has_overview = results->row_count >= 2 * results->variant_count;
    if (has_overview) print_overview(out, markup, results);
    if (has_overview && markup == AS_MARKDOWN) {
        print_legend(out, results);
        print_failures(out, markup, results);
        return;
    }
    for (size_t first = 0; first < results->row_count; first += results->variant_count) {
        print_workload(out, markup, results, first);
    }
    print_legend(out, results);
}

static void show_failures(FILE *out, const void *bench) {
    print_failures(out, AS_PLAIN, bench);
}

Findings bench_findings(const BenchResults *results) {
    static const Views VIEWS = {list_tests, summarise, show, show_failures};
    return (Findings){results, &VIEWS, results->is_complete};
}
