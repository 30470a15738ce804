#include "run/results.h"

#include <stdlib.h>

const char *status_name(Status status) {
    static const char *const NAMES[STATUSES] = {"passed", "mismatch", "unchecked", "missing_answer",
                                                "error"};
    return NAMES[status];
}

static int ascending(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static uint64_t percentile(const uint64_t *sorted, size_t count, size_t percent) {
    return sorted[(count * percent + 99) / 100 - 1];
}

static void rank_among_slowest(Totals *totals, const FileResult *file) {
    for (size_t i = 0; file && i < SLOWEST_FILES; i++) {
        const FileResult *const other = totals->slowest[i];
        if (other && timing_total(other->timing) >= timing_total(file->timing)) continue;
        totals->slowest[i] = file;
        file = other;
    }
}

bool results_add_up(RunResults *results) {
    Totals *const totals = &results->totals;
    const size_t count = results->file_count;
    *totals = (Totals){0};
    if (count == 0) return true;
    uint64_t *const times = malloc(count * sizeof *times);
    if (!times) return false;
    for (size_t i = 0; i < count; i++) {
        const FileResult *const file = &results->files[i];
        totals->files[file->status]++;
        totals->cases += file->cases;
        totals->yes += file->yes;
        totals->mismatched += file->mismatched;
        totals->bytes += file->bytes;
        timing_add(&totals->timing, file->timing);
        times[i] = timing_total(file->timing);
        rank_among_slowest(totals, file);
    }
    qsort(times, count, sizeof *times, ascending);
    totals->p50_ns = percentile(times, count, 50);
    totals->p90_ns = percentile(times, count, 90);
    totals->p99_ns = percentile(times, count, 99);
    totals->max_ns = times[count - 1];
    free(times);
    return true;
}
