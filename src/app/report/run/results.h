/* What a run found, and its reports. They are shared by run and by merge, which builds the results
 * back from JSON. */
#ifndef DACEY_REPORT_RUN_RESULTS_H
#define DACEY_REPORT_RUN_RESULTS_H

#include "engine/engine.h"
#include "report/ruling.h"

enum { KEPT_MISMATCHES = 10, SLOWEST_FILES = 5 };

typedef enum {
    FILE_PASSED,
    FILE_MISMATCH,
    FILE_UNCHECKED,
    FILE_MISSING_ANSWER,
    FILE_ERROR,
    FILE_STATUSES,
} FileStatus;

typedef struct {
    uint64_t number;      /* of the case, from 1 */
    uint64_t line;        /* of the case; of the answer if it is one too many */
    const char *expected; /* NULL if the answers ran out */
    const char *actual;   /* NULL if the cases ran out */
} Mismatch;

typedef struct {
    const char *name; /* NULL until the file is finished */
    FileStatus status;
    uint16_t mismatch_count; /* those kept */
    bool has_verdicts_hash;  /* false for a file in error, and in the reports of older releases */
    uint64_t verdicts_hash;  /* see digest.h */
    uint64_t cases, yes, mismatched, bytes;
    Timing timing;
    const Mismatch *mismatches;
    const char *error; /* starts with a name */
} FileResult;

/* The sums over some files. */
typedef struct {
    uint64_t file_count, files[FILE_STATUSES];
    uint64_t cases, yes, mismatched, bytes;
    Timing timing;
} Totals;

typedef struct {
    const char *name; /* directly below the root; "." for the root's own files */
    Totals totals;
} Folder;

/* How the files' times are spread. */
typedef struct {
    uint64_t p50_ns, p90_ns, p99_ns, max_ns; /* by nearest rank */
    uint64_t ordinary_ns;                    /* the longest, once the slowest few are set aside */
} Spread;

/* Strings are raw: reports escape them. */
typedef struct {
    bool is_complete;
    bool is_partial; /* see Inputs */
    const char *version, *solver, *isa, *cpu;
    const char *prefix;          /* turns a name into a path */
    const char *answer_settings; /* how answers were found and used; NULL if that is not recorded */
    uint64_t litter;             /* files and folders that the search skipped, in all shards */
    uint64_t threads;
    uint64_t shard_index, shard_count;
    uint64_t merged_shards; /* 0 unless it is a merge */
    uint64_t inputs_hash;
    uint64_t wall_ns;
    ARRAY(uint64_t) busy_ns; /* of each worker */
    bool looks_for_answers;  /* so that the summary may say how to find those that are missing */
    bool is_quiet;           /* there is no summary to fit on a screen, so every error is told */
    const char *full_report; /* the path of a report that lists every file, or NULL */
    uint64_t answers_written;
    FileResult *files; /* in order of name */
    size_t file_count;
    Totals totals;
    ARRAY(Folder) folders; /* in order of name; empty if all files lie in the root itself */
    Spread spread;
} RunResults;

const char *file_status_name(FileStatus status);

static inline bool file_status_is_failure(FileStatus status) {
    return status != FILE_PASSED && status != FILE_UNCHECKED;
}

/* Makes this report the `full_report`, if it is of a kind that lists every file. */
void results_offer_report(RunResults *results, Writer *writer, const char *path);

/* Fills in the totals, the folders and the spread from the files. */
void results_add_up(RunResults *results);

/* Whether the file took so much longer than the others that chance cannot explain it. */
bool stands_out(const RunResults *results, const FileResult *file);

/* A test for each file. The results must have been added up. */
Findings run_findings(const RunResults *results);

/* Such as "case 3 (line 9): expected Yes, got No". */
const char *describe_mismatch(const Mismatch *mismatch);

/* One raw line on why the file did not pass; empty if it did. */
const char *describe_file(const FileResult *file);

/* For people: summary.c. */
void show_run(FILE *out, Markup markup, const void *found);
void show_run_failures(FILE *out, const void *found);

/* The files in error, on stderr: the first few, or all if the run is quiet. */
void tell_run_errors(const RunResults *results);

/* For programs: data.c. */
Writer write_run_json, write_run_csv;

#endif
