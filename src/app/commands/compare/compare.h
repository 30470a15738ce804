/* Sets a new report beside an old one. Two reports of bench are a short history (benches.c). Two
 * reports of run are paired file by file, by name (runs.c), and each file that differs is listed
 * (views.c).
 *
 * A shard, a part of a config's inputs and an interrupted run lack files that still exist. So a
 * file counts as added or removed only if the report that lacks it is of a whole run. */
#ifndef DACEY_COMMANDS_COMPARE_COMPARE_H
#define DACEY_COMMANDS_COMPARE_COMPARE_H

#include "history/history.h"
#include "report/run/load.h"

/* It gives up if the reports cannot be compared. */
Findings compare_benches(StoredBench old, StoredBench new, SlowdownLimit limit);

typedef struct {
    StoredRun head;
    ARRAY(FileResult) files;
} RunReport;

/* An added file that fails is newly failing too, and one that is no longer checked may have
 * changed. */
typedef enum {
    LIST_NEWLY_FAILING,
    LIST_FIXED,
    LIST_ADDED,
    LIST_REMOVED,
    LIST_CHANGED,           /* its verdicts */
    LIST_NO_LONGER_CHECKED, /* against answers, so it may fail unseen */
    LIST_KINDS,
} ListKind;

typedef struct {
    const FileResult *old, *new; /* one may be NULL */
} FilePair;

typedef struct {
    RunReport old, new;
    ARRAY(FilePair) lists[LIST_KINDS]; /* each in order of name */
    uint64_t compared;                 /* files that are in both reports */
    uint64_t still_failing;
    uint64_t not_compared; /* files that are missing from a report of part of a run */
} RunComparison;

/* runs.c. Fills in the lists and the counts, and warns of what the reports cannot show. */
void compare_runs(RunComparison *comparison);

static inline bool file_fails(const FileResult *file) {
    return file_status_is_failure(file->status);
}

static inline bool is_whole_run(const RunReport *run) {
    const RunResults *const results = &run->head.results;
    return results->is_complete && results->shard_count == 1 && !results->is_partial;
}

/* views.c */
Findings run_comparison_findings(const RunComparison *comparison);
Writer write_run_comparison_json;

#endif
