/* stress runs each program on one input after another until it fails or the time is over, and
 * shrinks what it fails on. Threads may finish inputs in any order, but the one that is shrunk is
 * always the first in the sequence that fails.
 *
 *   command.c -> search.c (time and threads) -> tester.c (one program) -> shrink.c -> inputs.c
 *             -> save.c, views.c */
#ifndef DACEY_COMMANDS_STRESS_STRESS_H
#define DACEY_COMMANDS_STRESS_STRESS_H

#include "commands/stress/inputs.h"
#include "program/program.h"
#include "report/ruling.h"

typedef struct {
    Programs programs;
    UserInputs given;
    Limits limits;
    uint32_t threads; /* runs at once */
    uint32_t size;    /* the largest side */
    uint64_t seed;
    double max_time;
    uint64_t start_ns; /* from which that counts */
    const Cancel *cancel;
} StressRequest;

/* The input on which a program first failed, before shrinking. */
typedef struct {
    const char *path;   /* of the user's file that it came from, or NULL */
    uint64_t number;    /* in the order of trying, from 1 */
    uint64_t generated; /* likewise among the generated inputs, or 0 */
    uint64_t after_ns;
    size_t cases;
    uint32_t largest_side;
    /* How it failed on this input, if shrinking may have moved to another error; else NULL. */
    const TaskResult *other_error;
} Discovery;

/* The members from `failing` on mean something only if an input is to blame. */
typedef struct {
    const Program *program;
    uint64_t inputs, cases; /* that it passed in the search */
    uint32_t largest_side;  /* among those */
    bool may_hang;          /* its time ended before a long run could be ruled on */
    TaskResult result;      /* on `failing` */
    Forests failing;
    Discovery discovery;
    bool is_shrunk;                    /* shrinking was not cut short */
    uint32_t reruns, failed_reruns;    /* of `failing`, to confirm it */
    const char *saved, *saved_answers; /* paths; NULL until both are written */
} ProgramOutcome;

typedef struct {
    ProgramOutcome *programs; /* in the order given */
    size_t count;
    size_t unread; /* the user's files that are malformed or unreadable */
    uint32_t size;
    uint64_t seed, wall_ns;
    bool is_complete; /* it was not interrupted, and had no trouble */
} StressResults;

static inline bool has_failed(const ProgramOutcome *outcome) {
    return outcome->result.status != PROGRAM_PASSED;
}

static inline bool is_flaky(const ProgramOutcome *outcome) {
    return outcome->failed_reruns < outcome->reruns;
}

/* In seconds, for when the user gives no --max-time. */
double default_search_time(const StressRequest *request);

/* Fails on trouble of dacey's own. The results hold what was found in any case. */
bool stress_search(const StressRequest *request, StressResults *results, Error *error);

/* Saves the failing input and its answers, and sets their paths or complains. `number` is from 1.
 */
void save_failure(ProgramOutcome *outcome, size_t number, const char *directory);

Findings stress_findings(const StressResults *results);
Writer write_stress_json;

#endif
