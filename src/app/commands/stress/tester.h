/* Runs a program on cases in memory, and looks into a run that failed: it shrinks the input, and
 * runs the result again to confirm it. Times are in seconds. */
#ifndef DACEY_COMMANDS_STRESS_TESTER_H
#define DACEY_COMMANDS_STRESS_TESTER_H

#include "commands/stress/stress.h"
#include "program/runner.h"

/* How long to wait for a program, as learnt from its runs so far. */
typedef struct {
    double timeout;
    bool is_timeout_given; /* by the user, so nothing shorter may count as a hang */
    bool waits_in_full;    /* a suspicion has come to nothing, so no run is cut short any more */
    /* Of the runs that ended by themselves; 0 before the first. */
    double quickest, slowest;
    uint64_t slowest_cells;
} Timeouts;

Timeouts timeouts_start(const Limits *limits);
void timeouts_learn(Timeouts *timeouts, const TaskResult *result, uint64_t cells);

/* After this long, a run of the search is cut short and suspected of a hang. */
double timeout_for_search(const Timeouts *timeouts);

/* A much tighter one, for the many runs that shrink an input. */
double timeout_for_shrinking(const Timeouts *timeouts, uint64_t cells);

/* A run that is still going when its program's time ends is a hang if it has lasted this long. */
double shortest_hang(const Timeouts *timeouts);

/* A program, and what the search has learnt of it. */
typedef struct {
    ProgramOutcome *outcome;
    Timeouts timeouts;
    double failed_timeout; /* that the run had whose result is in the outcome */
    Forests first_passed;  /* empty until it has passed an input */
    Strings files;         /* that it is made of */
    uint64_t files_hash;   /* of their state when the search began */
} TestedProgram;

TestedProgram tested_program_start(ProgramOutcome *outcome, const Limits *limits);

/* Each thread has its own. Zero all from `has_trouble` on. */
typedef struct {
    const StressRequest *request;
    const Cancel *cancel; /* with the end of the program's time */
    Runner *runner;
    Error *trouble; /* of dacey's own, which ends the search */

    bool has_trouble;
    double cut_after; /* how long the latest run had lasted, if it was cancelled */
    Workspace workspace;
    TextBuilder text;
} Tester;

/* Returns false, with no result, on trouble or if it is cancelled. */
bool tester_run(Tester *tester, const Program *program, const Forests *cases, double timeout,
                TaskResult *result);

/* Starts from the outcome's `failing` and `result`. Leaves the result as passed if the run turns
 * out to have been merely slow, and `failing` empty if no input is to blame. */
void tester_diagnose(Tester *tester, TestedProgram *tested);

void tester_free(Tester *tester);

/* Whether two results, each of so many cases, are of the kind that shrinking has to keep. */
bool fail_alike(const TaskResult *a, size_t a_cases, const TaskResult *b, size_t b_cases);

#endif
