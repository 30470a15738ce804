/* A gate checks two programs on each workload, and then measures them until there is a ruling.
 *
 *   gate.c      goes through the workloads, and settles what a failure of the base means
 *   pairs.c     takes pairs of samples, in a duet or in turn
 *   decision.c  rules on those pairs
 *   revision.c  gets the base from git
 *   views.c     tells the results */
#ifndef DACEY_COMMANDS_GATE_GATE_H
#define DACEY_COMMANDS_GATE_GATE_H

#include "commands/gate/decision.h"
#include "measure/trial.h"
#include "program/build.h"
#include "report/ruling.h"

enum { GATE_BASE, GATE_CANDIDATE, GATE_SIDES };

/* The two ways to give a base. */
typedef struct {
    Program program;
    const char *revision;
} GivenBase;

typedef struct {
    GivenBase flag_base, config_base; /* either way on the command line replaces both of a config */
    Program sides[GATE_SIDES];        /* under the names that the user gave them */
    double threshold, max_time;
    Metric metric;
    bool is_strict, is_per_workload, skips_broken_base;
} GateOptions;

#define GATE_DEFAULTS .threshold = 5, .max_time = 15, .metric = METRIC_AUTO

/* The result for one workload. */
typedef struct {
    Trial trials[GATE_SIDES];
    const Trial *culprit; /* that failed or was skipped, so that there is no decision; or NULL */
    Metric metric;        /* never METRIC_AUTO */
    bool is_duet;
    const char *method; /* why it was not measured in the way first tried; or NULL */
    uint64_t repeats;   /* the runs in each sample */
    Decision decision;
    Estimate cpu_ratio;  /* of the same pairs, unless instructions are counted */
    uint64_t sampled_ns; /* the time that those pairs took */
    uint64_t elapsed_ns; /* with the checks, and any pairs that were dropped */
} GateRow;

typedef struct {
    const GateOptions *options;
    bool is_complete;
    GateRow *rows; /* one for each workload that was finished */
    size_t row_count;
} GateResults;

/* `programs` are the two sides, ready to run, and the workloads must have been inspected. It keeps
 * the finished rows when the testbed stops. The results last. */
GateResults *gate_run(const GateOptions *options, const Program *programs,
                      const Workloads *workloads, Testbed *testbed);

/* A gate under way. */
typedef struct {
    const GateOptions *options;
    Testbed *testbed;
    Runner runners[GATE_SIDES];
    Random random;
    size_t workloads, rows_done;
    uint64_t all_pairs;
} Gate;

/* Gives each of the row's trials one of the gate's runners. */
void gate_assign_runners(Gate *gate, GateRow *row);

/* For a row whose programs have been checked. Returns false, without a decision, if one misbehaves
 * or the testbed stops. */
bool gate_measure(Gate *gate, GateRow *row);

/* The candidate as it is in that revision of its repository, checked out in the scratch folder. One
 * that the revision lacks does not compile. It gives up on a revision that git does not know. */
Program program_at_revision(const Program *candidate, const char *revision,
                            const Languages *languages, const Cancel *cancel);

/* A test for each workload. */
Findings gate_findings(const GateResults *results);

Writer gate_json;

#endif
