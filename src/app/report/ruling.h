/* The ruling: the one value from which a command's last line, its exit code, the outcome in its
 * JSON and its JUnit counts all come, so that they cannot disagree.
 *
 * A command says what it checked, as a list of tests. It cannot say that it passed: that takes a
 * test that passed, none that failed or is undecided, and work that ran to its end. */
#ifndef DACEY_REPORT_RULING_H
#define DACEY_REPORT_RULING_H

#include "report/json.h"

typedef enum {
    TEST_PASSED,
    TEST_FAILURE,
    TEST_ERROR,     /* it could not be done, as for an input that is unreadable */
    TEST_SKIPPED,   /* it does not apply, and takes nothing from a pass */
    TEST_UNDECIDED, /* there is too little evidence either way; to JUnit it is skipped */
    TEST_STATUSES,
} TestStatus;

/* One thing that a command checked, such as a file or a workload. The texts are raw. */
typedef struct {
    TestStatus result;
    const char *name;
    const char *message; /* why it did not pass */
    uint64_t ns;
} Test;

typedef enum { RULED_PASS, RULED_INCONCLUSIVE, RULED_INCOMPLETE, RULED_FAILED } RulingKind;

typedef struct {
    RulingKind kind;
    ExitCode code;
    uint64_t counts[TEST_STATUSES]; /* of the command's tests */
    const char *line;               /* such as "FAILED: 1 of 4 files; 2 warnings" */
    /* What is wrong apart from those tests, as tests of its own for JUnit. */
    Test others[3];
    size_t other_count;
} Ruling;

/* Takes a command's tests, to count them or to write them. */
typedef struct Tests Tests;
void add_test(Tests *tests, Test test);

/* How a command's results are told. One that checks nothing has only `show`. */
typedef struct {
    void (*list_tests)(const void *results, Tests *tests);
    /* The last line after "FAILED: " or its like, for a ruling on the tests alone. */
    const char *(*summarise)(const void *results, const Ruling *ruling);
    /* The rest of the summary, for a terminal or as Markdown; and its part for --quiet. */
    void (*show)(FILE *out, Markup markup, const void *results);
    void (*show_failures)(FILE *out, const void *results);
    bool repeats_failure; /* --quiet adds the last line of a failure */
} Views;

/* What a command found. Without results nothing is published, and `code` is the exit code. */
typedef struct {
    const void *results; /* the command's own */
    const Views *views;
    bool is_complete;
    ExitCode code;

    /* The rest is optional. */
    uint64_t wall_ns;
    const char *inconclusive_word; /* for the last line */
    const char *failure_name;      /* for JSON's outcome if a test failed */
    const char *command;           /* whose reports these stand for, as merge's do for run */
    const char *label, *date;      /* in place of those of this run */
} Findings;

/* All that a report is written from. */
typedef struct {
    const char *command;
    Findings findings;
    bool is_strict;      /* a warning fails the command */
    bool is_cut_short;   /* by a signal */
    const char *trouble; /* the first error of dacey's own that it has told of, or NULL */
    Ruling ruling;
} Report;

/* See print.h for failed writes. */
typedef void Writer(FILE *out, const Report *report);

/* Sets the ruling from the rest of the report, and from the warnings. */
void report_rule(Report *report);

/* The usual context of a JSON report: dacey's version, its instruction set and the CPU. */
json_t *machine_context(void);

/* What JSON starts with: format, version, complete, context, warnings, passed and outcome. It takes
 * over `context`, which is NULL for the usual one. */
json_t *json_head(const Report *report, json_t *context);

/* These serve every command. The XML is as Jenkins, GitLab and GitHub's reporters read it. */
Writer write_summary, write_failures, write_markdown, write_junit;

#endif
