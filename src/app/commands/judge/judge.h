/* judge runs every program on every file, many at once. Its results are a grade for each run, and
 * what those add up to. */
#ifndef DACEY_COMMANDS_JUDGE_JUDGE_H
#define DACEY_COMMANDS_JUDGE_JUDGE_H

#include "driver/driver.h"

typedef struct {
    const Input *input;
    const AnswerKey *key;
    size_t passed_by, failed_by; /* of the programs that compiled */
    bool is_covering;            /* one of a few files that together fail every failing program */
} JudgedFile;

typedef ARRAY(JudgedFile) JudgedFiles;

/* One program on one file. */
typedef struct {
    bool is_done; /* false if judging stopped first */
    ProgramStatus status;
    uint64_t right_cases, wrong_cases, first_wrong_case;
    bool cannot_start;
    bool is_disputed; /* in that first case the built-in solver sides with the program */
    Resources used;
    const char *detail, *stderr_tail;
} Grade;

typedef struct {
    const Program *program;
    Grade *grades; /* one for each file */

    /* The rest is over the grades that are done. */
    ProgramStatus status;
    const char *detail;
    uint64_t files[PROGRAM_STATUSES];
    uint64_t right_cases;
    Resources used;
    size_t first_failure, slowest; /* indices of files, or NO_INPUT */
} JudgedProgram;

/* All of it lasts until the program ends. */
typedef struct {
    const Invocation *call;
    ARRAY(JudgedProgram) programs;
    JudgedFiles files;   /* in name order */
    JudgedFiles skipped; /* whose keys say why no program was run on them */
    const char *solver;  /* the built-in one that stands in for answer files */
    bool is_finished;    /* nothing stopped it early */
    uint64_t wall_ns;

    uint64_t cases;

    /* judge_add_up sets these. */
    size_t compiled, failing, untested; /* programs; the last could not be built here */
} JudgeResults;

/* After trouble of dacey's own, the findings hold what was done before it. */
Findings judge_run(Invocation *call);

/* Works out each program's and each file's totals from the grades. */
void judge_add_up(JudgeResults *results);

/* With a test for each run, and for each file that was skipped. */
Findings judge_findings(const JudgeResults *results);

/* Which files the reports list. */
typedef bool FileTest(const JudgeResults *results, const JudgedFile *file);
FileTest file_separates, file_fails_none, file_fails_all, file_is_covering;

/* For other programs to read. */
Writer write_judge_json, write_judge_csv, write_judge_scores;

#endif
