/* A run: the engine, with a sink that checks answers, saves verdicts and keeps a result per file.
 */
#ifndef DACEY_COMMANDS_RUN_RUN_H
#define DACEY_COMMANDS_RUN_RUN_H

#include "driver/driver.h"
#include "files/write/backup.h"
#include "report/run/results.h"

/* Consecutive cases of one file, with like answers. */
typedef struct {
    uint64_t before; /* cases of the file that came before */
    Verdicts verdicts;
    bool is_as_expected;  /* each verdict is its answer */
    const char *expected; /* otherwise the answer to all of them; NULL if they have none */
} Cases;

/* The CSV with a row for each case. It is written while the run goes on, so its size is no limit.
 * It must stay where it is until it is committed. */
typedef struct {
    Output output;
    bool has_routes;
    uint64_t file_start;    /* where the current file's rows start in the output */
    TextBuilder name, word; /* escaped: of the current file, and of the latest odd answer */
} CaseCsv;

void case_csv_open(CaseCsv *csv, const char *path, bool has_routes);

/* These calls must come one at a time. The rows of a file in error are dropped. */
void case_csv_begin_file(CaseCsv *csv, const Input *input);
void case_csv_add(CaseCsv *csv, const Cases *cases);
void case_csv_drop_file(CaseCsv *csv);

/* Closes it, and complains if that fails. */
void case_csv_commit(CaseCsv *csv, bool is_partial);

typedef struct {
    uint64_t index, count;
} Shard;

typedef struct {
    bool fails_fast, writes_answers, wants_routes;
    Shard shard;
    const char *verdicts; /* a directory, or NULL */
} RunOptions;

/* Claims the files that the run would write, apart from reports, and those that may be answers.
 * That is for all inputs, not just this shard's: another shard's files must be safe too. */
void run_claim_files(const Invocation *call);

/* Fills in all that the run measures or finds. `csv` is open, or NULL. */
void run_execute(const Invocation *call, CaseCsv *csv, RunResults *results);

#endif
