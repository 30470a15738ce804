/* Sets a bench report beside a stored one. Times count relative to the calibration that ran in the
 * same rounds, so that the machine's speed cancels. */
#ifndef DACEY_HISTORY_COMPARE_H
#define DACEY_HISTORY_COMPARE_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    double threshold;
} CompareOptions;

#define COMPARE_DEFAULTS                                                                           \
    { .threshold = 15 }

typedef struct {
    const char *variant, *workload, *workload_hash, *status;
    uint64_t threads;
    double median_ns;
    double relative; /* the median of its time over the calibration's; 0 if it has no time */
} StoredRow;

typedef struct {
    const char *path, *cpu, *isa;
    bool is_complete;
    uint64_t calibration_version;
    StoredRow *rows;
    size_t row_count;
} StoredBench;

typedef enum {
    CHANGE_WITHIN,
    CHANGE_FASTER,
    CHANGE_SLOWER,
    CHANGE_BROKEN, /* it is not ok in the new report */
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_UNTIMED, /* one of the reports has no time for it */
} ChangeKind;

typedef struct {
    ChangeKind kind;
    const StoredRow *before, *after; /* either may be NULL */
    double ratio;                    /* after over before; 0 unless both have a time */
} Change;

typedef struct Comparison {
    double threshold;
    Change *changes;
    size_t count, compared, failures;
} Comparison;

/* Fails if the reports must be refused, or memory runs out. */
bool compare_benches(Comparison *comparison, const StoredBench *before, const StoredBench *after,
                     double threshold, Arena *arena, Error *error);

static inline bool change_fails(const Change *change) {
    return change->kind == CHANGE_SLOWER || change->kind == CHANGE_BROKEN;
}

static inline bool comparison_passes(const Comparison *comparison) {
    return comparison->compared > 0 && comparison->failures == 0;
}

#endif
