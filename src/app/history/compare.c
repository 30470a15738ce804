#include "history/compare.h"

#include <inttypes.h>
#include <string.h>

static const StoredRow *find_twin(const StoredBench *bench, const StoredRow *row) {
    for (size_t i = 0; i < bench->row_count; i++) {
        const StoredRow *const other = &bench->rows[i];
        if (strcmp(other->variant, row->variant) == 0 &&
            strcmp(other->workload, row->workload) == 0) {
            return other;
        }
    }
    return NULL;
}

static bool are_comparable(const StoredRow *before, const StoredRow *after, Error *error) {
    if (strcmp(before->workload_hash, after->workload_hash) != 0) {
        return fail(error, "the workload %s has changed; store a new baseline", after->workload);
    }
    return before->threads == after->threads ||
           fail(error,
                "the threads of %s have changed from %" PRIu64 " to %" PRIu64
                "; store a new baseline",
                after->variant, before->threads, after->threads);
}

static Change change_between(const StoredRow *before, const StoredRow *after, double threshold) {
    if (strcmp(after->status, "ok") != 0) return (Change){CHANGE_BROKEN, before, after};
    if (!before) return (Change){CHANGE_ADDED, before, after};
    if (before->relative <= 0 || after->relative <= 0) {
        return (Change){CHANGE_UNTIMED, before, after};
    }
    Change change = {CHANGE_WITHIN, before, after, after->relative / before->relative};
    const double limit = 1 + threshold / 100;
    if (change.ratio > limit) change.kind = CHANGE_SLOWER;
    if (change.ratio < 1 / limit) change.kind = CHANGE_FASTER;
    return change;
}

bool compare_benches(Comparison *comparison, const StoredBench *before, const StoredBench *after,
                     double threshold, Arena *arena, Error *error) {
    if (before->calibration_version != after->calibration_version) {
        return fail(error,
                    "the calibration has changed from version %" PRIu64 " to %" PRIu64
                    "; store a new baseline",
                    before->calibration_version, after->calibration_version);
    }
    Change *const changes =
        arena_zeroed(arena, before->row_count + after->row_count, sizeof *changes);
    if (!changes) return fail_memory(error);
    *comparison = (Comparison){threshold, changes};
    for (size_t i = 0; i < after->row_count; i++) {
        const StoredRow *const twin = find_twin(before, &after->rows[i]);
        if (twin && !are_comparable(twin, &after->rows[i], error)) return false;
        const Change change = changes[comparison->count++] =
            change_between(twin, &after->rows[i], threshold);
        comparison->compared += change.ratio > 0;
        comparison->failures += change_fails(&change);
    }
    for (size_t i = 0; i < before->row_count; i++) {
        if (find_twin(after, &before->rows[i])) continue;
        changes[comparison->count++] = (Change){CHANGE_REMOVED, &before->rows[i]};
    }
    return true;
}
