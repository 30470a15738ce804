/* The summary of a run, for a terminal and as Markdown. It fits on a screen whatever the run found:
 * each list has its worst few, and counts the rest. Files in error have a list of their own, so no
 * number of mismatches can push one out. */
#include "report/explain.h"
#include "report/run/results.h"
#include "report/table.h"

enum { LISTED_FILES = 5, LISTED_FOLDERS = 8, LISTED_WORKERS = 16 };

/* The files that come first in some order, and how many there are in all. */
typedef struct {
    const FileResult *items[LISTED_FILES];
    size_t count, total;
} Shortlist;

typedef enum { ERRORS, FAILURES, SLOWEST } ListKind;

/* A file's weight in a list, or 0 if it is not in it. */
static uint64_t weight_of(const RunResults *results, const FileResult *file, ListKind kind) {
    if (kind == ERRORS) return file->status == FILE_ERROR;
    if (kind == SLOWEST) return stands_out(results, file) ? timing_total(file->timing) : 0;
    return file->status == FILE_MISMATCH ? 1 + file->mismatched
                                         : file->status == FILE_MISSING_ANSWER;
}

/* The heaviest come first, and equal ones in order of name. */
static Shortlist shortlist(const RunResults *results, ListKind kind) {
    Shortlist list = {0};
    for (size_t i = 0; i < results->file_count; i++) {
        const uint64_t weight = weight_of(results, &results->files[i], kind);
        if (weight == 0) continue;
        size_t place = list.count;
        list.count = min_size(++list.total, LISTED_FILES);
        for (; place > 0 && weight > weight_of(results, list.items[place - 1], kind); place--) {
            if (place < LISTED_FILES) list.items[place] = list.items[place - 1];
        }
        if (place < LISTED_FILES) list.items[place] = &results->files[i];
    }
    return list;
}

static const char *say_rest(const RunResults *results, const Shortlist *list) {
    return formatted("and %s %s; %s", phrase_counted(list->total - list->count, "more file"),
                     list->items[0]->status == FILE_ERROR ? "in error" : "that failed",
                     results->full_report ? formatted("%s lists them all", results->full_report)
                                          : "--quiet, --csv and --json list them all");
}

/* What stands before a name to make a path. */
static const char *prefix_of(const RunResults *results, const FileResult *file) {
    return equals(file->name, STDIN_NAME) ? "" : results->prefix;
}

static const char *path_of(const RunResults *results, const FileResult *file) {
    return formatted("%s%s", prefix_of(results, file), file->name);
}

static void print_mismatches(FILE *out, const char *path, const FileResult *file) {
    for (size_t i = 0; i < file->mismatch_count; i++) {
        const Mismatch *const mismatch = &file->mismatches[i];
        print_toned(out, AS_PLAIN, TONE_BAD, path);
        print_line(out, AS_PLAIN, ": ", describe_mismatch(mismatch));
        if (mismatch->actual) print_explain_command(out, path, mismatch->number);
    }
    if (file->mismatched <= file->mismatch_count) return;
    print_text(out, AS_PLAIN, path);
    print(out, ": and %s more\n", phrase_count(file->mismatched - file->mismatch_count));
}

void show_run_failures(FILE *out, const void *found) {
    const RunResults *const results = found;
    for (size_t i = 0; i < results->file_count; i++) {
        const FileResult *const file = &results->files[i];
        if (file->status == FILE_MISMATCH) print_mismatches(out, path_of(results, file), file);
        if (file->status != FILE_MISSING_ANSWER) continue;
        print_text(out, AS_PLAIN, path_of(results, file));
        print(out, ": %s\n", describe_file(file));
    }
}

static void tell_error(const RunResults *results, const FileResult *file) {
    if (file->error) tell_placed(formatted("%s%s", prefix_of(results, file), file->error));
}

void tell_run_errors(const RunResults *results) {
    tell_new_warnings(); /* first, so that the errors stand next to the summary */
    if (results->is_quiet) {
        for (size_t i = 0; i < results->file_count; i++) tell_error(results, &results->files[i]);
        return;
    }
    const Shortlist errors = shortlist(results, ERRORS);
    for_each (file, errors) tell_error(results, *file);
    if (errors.total > errors.count) tell_placed(say_rest(results, &errors));
}

/* The command that explains a case is shown once, as an example. */
static void print_failures(FILE *out, const RunResults *results) {
    const Shortlist failures = shortlist(results, FAILURES);
    bool has_example = false;
    for_each (listed, failures) {
        const FileResult *const file = *listed;
        print_toned(out, AS_PLAIN, TONE_BAD, path_of(results, file));
        print_line(out, AS_PLAIN, ": ", describe_file(file));
        if (has_example || file->mismatch_count == 0 || !file->mismatches->actual) continue;
        print_explain_command(out, path_of(results, file), file->mismatches->number);
        has_example = true;
    }
    if (failures.total > failures.count) {
        print_line(out, AS_PLAIN, "", say_rest(results, &failures));
    }
    if (failures.count > 0) print(out, "\n");
}

static void failure_columns(Table *table, const void *files, size_t row) {
    const FileResult *const *const file = (const FileResult *const *)files + row;
    COLUMN(table, "failed file", NULL, cell_text((*file)->name));
    COLUMN(table, "status", NULL, cell_word(file_status_name((*file)->status)));
    COLUMN(table, "cause", NULL, cell_text(describe_file(*file)));
}

static void print_failure_table(FILE *out, const RunResults *results, ListKind kind) {
    const Shortlist list = shortlist(results, kind);
    if (list.count == 0) return;
    print_table(out, AS_MARKDOWN, (Rows){list.items, list.count, failure_columns});
    if (list.total > list.count) print_line(out, AS_MARKDOWN, "\n", say_rest(results, &list));
    print(out, "\n");
}

static uint64_t failed_files(const Totals *totals) {
    return totals->file_count - totals->files[FILE_PASSED] - totals->files[FILE_UNCHECKED];
}

static int by_badness(const void *left, const void *right) {
    const Folder *const a = left;
    const Folder *const b = right;
    int order = order_of(b->totals.files[FILE_ERROR], a->totals.files[FILE_ERROR]);
    if (!order) order = order_of(failed_files(&b->totals), failed_files(&a->totals));
    if (!order) order = order_of(b->totals.mismatched, a->totals.mismatched);
    if (!order) order = order_of(b->totals.files[FILE_UNCHECKED], a->totals.files[FILE_UNCHECKED]);
    return order ? order : strcmp(a->name, b->name);
}

typedef struct {
    Folder *items;
    bool has_missing_answers;
} FolderRows;

static void folder_columns(Table *table, const void *all, size_t row) {
    const FolderRows *const rows = all;
    const Totals *const totals = &rows->items[row].totals;
    COLUMN(table, "folder", NULL, cell_text(rows->items[row].name));
    COLUMN(table, "passed", NULL, cell_count(totals->files[FILE_PASSED]));
    COLUMN(table, "mismatched", NULL, cell_count(totals->files[FILE_MISMATCH]));
    COLUMN(table, "unchecked", NULL, cell_count(totals->files[FILE_UNCHECKED]));
    COLUMN(table, rows->has_missing_answers ? "no answers" : NULL, NULL,
           cell_count(totals->files[FILE_MISSING_ANSWER]));
    COLUMN(table, "in error", NULL, cell_count(totals->files[FILE_ERROR]));
    COLUMN(table, "cases", NULL, cell_count(totals->cases));
    COLUMN(table, "time", NULL, cell_time(timing_total(totals->timing)));
}

static void print_folders(FILE *out, Markup markup, const RunResults *results) {
    const size_t count = results->folders.count;
    if (count < 2) return;
    const FolderRows rows = {allocate(count, sizeof(Folder)),
                             results->totals.files[FILE_MISSING_ANSWER] > 0};
    qsort(memcpy(rows.items, results->folders.items, count * sizeof(Folder)), count, sizeof(Folder),
          by_badness);
    print_table(out, markup, (Rows){&rows, min_size(count, LISTED_FOLDERS), folder_columns});
    if (count > LISTED_FOLDERS) {
        size_t failing = 0;
        for (size_t i = LISTED_FOLDERS; i < count; i++) {
            failing += failed_files(&rows.items[i].totals) > 0;
        }
        print(out, "%sand %s, %s with a failure; --json lists them all\n",
              markup == AS_MARKDOWN ? "\n" : "",
              phrase_counted(count - LISTED_FOLDERS, "more folder"),
              failing ? phrase_count(failing) : "none");
    }
    print(out, "\n");
    free(rows.items);
}

static double percent(uint64_t part, uint64_t whole) {
    return whole ? 100 * (double)part / (double)whole : 0;
}

static const char *say_files(const RunResults *results) {
    const uint64_t *const files = results->totals.files;
    TextBuilder text = {0};
    text_add(&text, "%s: %s passed, %s mismatched, %s unchecked, ",
             phrase_count(results->file_count), phrase_count(files[FILE_PASSED]),
             phrase_count(files[FILE_MISMATCH]), phrase_count(files[FILE_UNCHECKED]));
    if (files[FILE_MISSING_ANSWER]) {
        text_add(&text, "%s without the required answers, ",
                 phrase_count(files[FILE_MISSING_ANSWER]));
    }
    text_add(&text, "%s in error", phrase_count(files[FILE_ERROR]));
    if (results->litter) {
        text_add(&text, "; %s of litter skipped", phrase_counted(results->litter, "piece"));
    }
    if (results->shard_count > 1) {
        text_add(&text, " (shard %" PRIu64 "/%" PRIu64 ")", results->shard_index,
                 results->shard_count);
    }
    return text_keep(&text, LASTING);
}

static const char *say_cases(const Totals *totals) {
    return formatted("%s: %s Yes, %s No, %s mismatched", phrase_count(totals->cases),
                     phrase_count(totals->yes), phrase_count(totals->cases - totals->yes),
                     phrase_count(totals->mismatched));
}

static const char *say_speed(const RunResults *results) {
    const char *const time = phrase_time((double)results->wall_ns);
    if (results->merged_shards) {
        return formatted("%s in the longest of %s", time,
                         phrase_counted(results->merged_shards, "shard"));
    }
    const double seconds = (double)max_size(1, results->wall_ns) / NS_PER_SECOND;
    return formatted("%s: %s cases/s, %s MB/s", time,
                     phrase_rate((double)results->totals.cases / seconds),
                     phrase_number((double)results->totals.bytes / 1e6 / seconds));
}

static const char *say_work(Timing timing) {
    const uint64_t all = timing_total(timing);
    return formatted("%.0f%% reading, %.0f%% parsing, %.0f%% solving", percent(timing.read_ns, all),
                     percent(timing.parse_ns, all), percent(timing.solve_ns, all));
}

static const char *say_percentiles(const Spread *spread) {
    return formatted("p50 %s, p90 %s, p99 %s, max %s", phrase_time((double)spread->p50_ns),
                     phrase_time((double)spread->p90_ns), phrase_time((double)spread->p99_ns),
                     phrase_time((double)spread->max_ns));
}

static const char *say_workers(const RunResults *results) {
    double least = HUGE_VAL, most = 0;
    TextBuilder text = {0};
    text_add(&text, "%zu (%s, %s), busy", results->busy_ns.count, results->solver, results->isa);
    for_each (ns, results->busy_ns) {
        const double busy = percent(*ns, results->wall_ns);
        least = fmin(least, busy);
        most = fmax(most, busy);
        if (results->busy_ns.count <= LISTED_WORKERS) text_add(&text, " %.0f%%", busy);
    }
    if (results->busy_ns.count > LISTED_WORKERS) text_add(&text, " %.0f%% to %.0f%%", least, most);
    return text_keep(&text, LASTING);
}

typedef struct {
    const char *label, *text;
} Fact;

static void fact_columns(Table *table, const void *facts, size_t row) {
    COLUMN(table, "summary", NULL, cell_word(((const Fact *)facts)[row].label));
    COLUMN(table, "", NULL, cell_text(((const Fact *)facts)[row].text));
}

static void print_facts(FILE *out, Markup markup, const RunResults *results) {
    enum { COUNTS = 2, FIXED = 6 };
    Fact facts[FIXED + LISTED_FILES] = {
        {"files", say_files(results)},
        {"cases", say_cases(&results->totals)},
        {"wall time", say_speed(results)},
        {"work", say_work(results->totals.timing)},
        {"per file", say_percentiles(&results->spread)},
        {"workers", say_workers(results)},
    };
    size_t count = results->file_count > 0 ? FIXED : COUNTS; /* without files no time was taken */
    const Shortlist slowest = shortlist(results, SLOWEST);
    for_each (file, slowest) {
        const char *const time = phrase_time((double)timing_total((*file)->timing));
        facts[count++] = (Fact){file == slowest.items ? "slowest" : "",
                                formatted("%-8s %s", time, (*file)->name)};
    }
    if (markup == AS_MARKDOWN) print_table(out, markup, (Rows){facts, count, fact_columns});
    for (size_t i = 0; markup == AS_PLAIN && i < count; i++) {
        print_toned(out, AS_PLAIN, TONE_STRONG, formatted("%-10s", facts[i].label));
        print_line(out, AS_PLAIN, " ", facts[i].text);
    }
}

static void print_note_on_answers(FILE *out, const RunResults *results) {
    const uint64_t *const files = results->totals.files;
    if (results->answers_written) {
        print(out, "\nWrote %s.\n", phrase_counted(results->answers_written, "answer file"));
    } else if (results->looks_for_answers &&
               files[FILE_UNCHECKED] + files[FILE_MISSING_ANSWER] > 0) {
        print(out, "\nSome inputs have no answers. If those lie elsewhere, say where, as in\n"
                   "--answer-extension .out or --pair 'in/%%.in=out/%%.ans'\n");
    }
}

void show_run(FILE *out, Markup markup, const void *found) {
    const RunResults *const results = found;
    if (markup == AS_MARKDOWN) {
        print_failure_table(out, results, ERRORS);
        print_failure_table(out, results, FAILURES);
    } else {
        print_failures(out, results);
    }
    print_folders(out, markup, results);
    print_facts(out, markup, results);
    if (markup == AS_MARKDOWN) return;
    print_note_on_answers(out, results);
    print(out, "\n");
}
