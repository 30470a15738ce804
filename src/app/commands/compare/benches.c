/* Compares two reports of bench, as a history of two. Whoever names just two reports means them to
 * be alike, so this refuses or warns of differences that trend would step over. */
#include "commands/compare/compare.h"

#define TIME_THRESHOLD 15 /* in percent */

#define refuse_change(format, ...)                                                                 \
    give_up(EXIT_TROUBLE, format "; store a new baseline", __VA_ARGS__)

static bool is_only_in(const RowHistory *row, const StoredBench *report) {
    return row->all.count == 1 && row->all.items->report == report;
}

/* A row that has kept its name but does other work would look like one removed and one added. */
static void need_same_work(const History *history) {
    const StoredBench *const reports = history->reports.items;
    for_each (removed, history->rows) {
        if (!is_only_in(removed, &reports[0])) continue;
        const StoredRow *const old = removed->all.items->row;
        for_each (added, history->rows) {
            const StoredRow *const new = added->all.items->row;
            if (!is_only_in(added, &reports[1]) || !equals(old->variant, new->variant)) continue;
            if (equals(old->workload_hash, new->workload_hash)) {
                refuse_change("the threads of %s have changed from %" PRIu64 " to %" PRIu64,
                              new->variant, old->threads, new->threads);
            }
            if (equals(old->workload, new->workload)) {
                refuse_change("the workload %s has changed", new->workload);
            }
        }
    }
}

/* The rows of a report share their rounds, so one warning stands for all. */
static void warn_of_rounds(const StoredBench *bench) {
    for_each (row, bench->rows) {
        if (row->rounds == 0 || row->rounds >= LEAST_ROUNDS) continue;
        add_warning("%s has too few rounds to tell a change from noise: it has %zu, and %d are "
                    "needed (see bench --rounds)",
                    bench->path, row->rounds, LEAST_ROUNDS);
        return;
    }
}

Findings compare_benches(StoredBench old, StoredBench new, SlowdownLimit limit) {
    static History history;
    array_add(&history.reports, LASTING, old);
    array_add(&history.reports, LASTING, new);
    history.limit = choose_limit(limit, history.reports, TIME_THRESHOLD);
    const bool uses_time = history.limit.metric == METRIC_TIME;
    if (uses_time && old.calibration_version != new.calibration_version) {
        refuse_change("the calibration has changed from version %" PRIu64 " to %" PRIu64,
                      old.calibration_version, new.calibration_version);
    }
    follow_rows(&history);
    need_same_work(&history);
    if (uses_time) warn_of_rounds(&old);
    if (uses_time) warn_of_rounds(&new);
    if (!equals(old.cpu, new.cpu)) {
        add_warning("the CPU has changed from %s to %s, which may explain a change", old.cpu,
                    new.cpu);
    }
    rule_on_rows(&history);
    return history_findings(&history);
}
