/* Decides from paired samples whether a candidate is slower than its base by more than a threshold.
 * It knows nothing of programs or clocks, so it is tested on made-up samples.
 *
 * Two figures must both be within the threshold. The median of the pairs' ratios shows a steady
 * slowdown, and no outlier moves it. The ratio of the total times shows a program that is slow only
 * now and then, which the median hides.
 *
 * Each look at the samples is a chance for noise to mislead. So there are only a few, after 24, 48,
 * 96, ... pairs, and the risk is divided among all looks at all workloads. */
#ifndef DACEY_COMMANDS_GATE_DECISION_H
#define DACEY_COMMANDS_GATE_DECISION_H

#include "measure/statistics.h"

enum {
    LEAST_PAIRS = 12, /* are taken however late it is */
    FIRST_LOOK = 24,
    MOST_PAIRS = 768,
    ENOUGH_RUNS = 150, /* to see a stall that comes in one run of 30, 99 times in 100 */
    STEADY_PAIRS = 3,  /* are enough for counts that hardly vary */
};

/* A sample is a stall if it took over this many times as long as its partner. */
#define STALL_FACTOR 1.5

typedef struct {
    double ratio; /* the candidate's total over the base's */
    /* How surely that is past the limit; it is negative if it is within. A pair's excess is what
     * the candidate took beyond what the limit allows. The score is the sum of the excesses over
     * the root of the sum of their squares. So nine equal stalls of the candidate score 9/3 = 3,
     * however long they are, and with nine of the base as well they score 0. Noise falls on either
     * program, because a coin decides which starts first, and it seldom scores more than 2. */
    double score;
    size_t base_stalls, candidate_stalls;
} Totals;

/* `limit` is the ratio that is tolerated, such as 1.05. There must be a pair. */
Totals totals_of(const double *base, const double *candidate, size_t count, double limit);

typedef enum { DECIDED_PASS, DECIDED_REGRESSION, DECIDED_INCONCLUSIVE } DecisionKind;

typedef struct {
    double base, candidate; /* what one run cost; above 0 */
    double time_used;       /* so far, as a multiple of the time limit */
} Pair;

typedef struct {
    void *context;
    bool (*take)(void *context, Pair *pair);
    double threshold_percent;
    size_t workloads; /* that share the risk */
    uint64_t repeats; /* the runs in each sample */
    bool is_counted;  /* the costs are counts, which may repeat almost exactly */
} Sampler;

typedef struct {
    DecisionKind ruling;
    size_t pairs;
    double base, candidate; /* medians */
    Estimate ratio;         /* the candidate's cost over the base's */
    Totals totals;
} Decision;

/* The chance that one bound of one look is wrong. */
double risk_of_bound(const Sampler *sampler);

/* Returns false if a pair could not be taken. */
bool decide(const Sampler *sampler, Decision *decision);

/* Whether pairs that are taken in another way bear out a ruling. They may be too noisy to rule by
 * themselves, so this asks only on which side of the threshold most of them fall. It is true unless
 * they clearly disagree, and false if a pair could not be taken. */
bool is_borne_out(const Sampler *sampler, DecisionKind ruling);

/* For an inconclusive decision: how many times as many pairs would probably settle it. */
double growth_to_settle(const Decision *decision, double threshold_percent);

#endif
