/* Reads a run's JSON report back, for merge and compare. The caller opens the report with
 * fields_open, and hands over each item of `files` as it arrives, and then the rest. */
#ifndef DACEY_REPORT_RUN_LOAD_H
#define DACEY_REPORT_RUN_LOAD_H

#include "report/run/results.h"
#include "report/stored.h"

typedef struct {
    const char *path;
    const char *label, *date; /* NULL for none */
    RunResults results;       /* without files and totals */
} StoredRun;

FileResult load_run_file(Fields *fields, const json_t *item);

/* All that the report says apart from its files and its warnings. */
StoredRun load_run_head(Fields *fields, const json_t *report);

#endif
