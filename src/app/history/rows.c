/* Follows each row through the reports.
 *
 * Two reports have the same row if it does the same work in both: the same variant, on as many
 * threads, on a workload of the same bytes. The workload's name plays no part, since it is a path
 * as the user typed it. If one report has such a row twice, the two are followed in their order. */
#include "history/history.h"

#include <search.h>

/* The rows that do one piece of work, as an item of tsearch's tree. */
typedef struct {
    const StoredRow *model;
    ARRAY(size_t) rows;        /* indexes into History.rows */
    const StoredBench *report; /* the last one that had any of them */
    size_t taken;              /* how many of them that report had */
} Work;

static int by_work(const void *left, const void *right) {
    const StoredRow *const a = ((const Work *)left)->model;
    const StoredRow *const b = ((const Work *)right)->model;
    int order = strcmp(a->variant, b->variant);
    if (order == 0) order = strcmp(a->workload_hash, b->workload_hash);
    return order != 0 ? order : order_of(a->threads, b->threads);
}

static RowHistory *find_or_add_row(History *history, void **tree, Entry entry) {
    Work *const *const found = tsearch(lasting_copy((Work){.model = entry.row}), tree, by_work);
    need_memory(found);
    Work *const work = *found;
    if (work->report != entry.report) work->taken = 0;
    work->report = entry.report;
    if (work->taken == work->rows.count) {
        array_add(&work->rows, LASTING, history->rows.count);
        array_add(&history->rows, LASTING, (RowHistory){0});
    }
    return &history->rows.items[work->rows.items[work->taken++]];
}

static Cost cost_of(const StoredRow *row, Metric metric) {
    const double count = row->instructions;
    return metric == METRIC_TIME ? row->time : (Cost){count, count, count, count, count};
}

static void reverse(Entries entries) {
    for (size_t i = 0; i < entries.count / 2; i++) {
        const Entry entry = entries.items[i];
        entries.items[i] = entries.items[entries.count - 1 - i];
        entries.items[entries.count - 1 - i] = entry;
    }
}

static void leave_lasting(void *work) {
    (void)work;
}

/* Adds the path to the title of a report that has the label of its neighbour, such as "nightly". */
static void tell_titles_apart(StoredBenches reports) {
    for (size_t i = 1; i < reports.count; i++) {
        StoredBench *const a = &reports.items[i - 1];
        StoredBench *const b = &reports.items[i];
        if (!a->label || !b->label || !equals(a->label, b->label)) continue;
        a->title = formatted("%s (%s)", a->label, a->path);
        b->title = formatted("%s (%s)", b->label, b->path);
    }
}

/* It goes back from the latest report, so that the rows come in that report's order. */
void follow_rows(History *history) {
    tell_titles_apart(history->reports);
    void *tree = NULL;
    for (size_t i = history->reports.count; i-- > 0;) {
        const StoredBench *const report = &history->reports.items[i];
        for_each (stored, report->rows) {
            const Entry entry = {stored, report, cost_of(stored, history->limit.metric)};
            RowHistory *const row = find_or_add_row(history, &tree, entry);
            array_add(&row->all, LASTING, entry);
            if (entry.cost.median <= 0 || report->is_set_apart) continue;
            array_add(&row->measured, LASTING, entry);
        }
    }
    tdestroy(tree, leave_lasting);
    for_each (row, history->rows) {
        reverse(row->all);
        reverse(row->measured);
    }
}
