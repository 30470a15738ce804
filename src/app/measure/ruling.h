/* Decides from paired timings whether a candidate is slower than its base by more than a threshold.
 * It knows nothing of programs or clocks, so it is tested on fixed samples.
 *
 * It looks at the samples only a few times, after 12, 24, 48, ... pairs, and divides the risk among
 * all looks at all workloads. A slowdown counts only if fresh samples show it again: a burst of
 * noise breaks the independence that the bounds assume, but seldom twice. */
#ifndef DACEY_MEASURE_RULING_H
#define DACEY_MEASURE_RULING_H

#include "measure/statistics.h"

enum { FIRST_LOOK = 12, LOOKS = 7, MOST_PAIRS = FIRST_LOOK << (LOOKS - 1) };

typedef enum { RULING_PASS, RULING_REGRESSION, RULING_INCONCLUSIVE } Ruling;

typedef enum {
    PAIR_TAKEN,
    PAIR_LAST,   /* taken, but the time is up */
    PAIR_FAILED, /* not taken */
} PairStatus;

typedef struct {
    void *context;
    PairStatus (*take)(void *context, double *ratio); /* the candidate's time over the base's */
    double threshold_percent;
    size_t workloads; /* that share the risk */
} Judge;

typedef struct {
    Ruling ruling;
    size_t pairs;   /* in all */
    Estimate ratio; /* from the latest series of samples */
} Judgement;

/* Returns false if a pair failed. */
bool judge_workload(const Judge *judge, Judgement *judgement);

#endif
