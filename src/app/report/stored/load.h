/* Reads stored reports back. All that they return lives in the arena. */
#ifndef DACEY_REPORT_STORED_LOAD_H
#define DACEY_REPORT_STORED_LOAD_H

#include "history/compare.h"
#include "run/results.h"

/* Leaves the totals, and results->arena, empty. */
bool run_load(RunResults *results, const char *path, Arena *arena, Error *error);

/* Joins the reports of all shards of one run. Free merged->arena in any case. */
bool run_merge(RunResults *merged, const Strings *paths, Error *error);

bool bench_load(StoredBench *bench, const char *path, Arena *arena, Error *error);

#endif
