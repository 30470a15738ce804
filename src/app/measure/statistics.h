/* Medians with bounds from order statistics. They assume only that samples are independent, so
 * outliers and skew, which timings always have, do not mislead them. */
#ifndef DACEY_MEASURE_STATISTICS_H
#define DACEY_MEASURE_STATISTICS_H

#include "support/prelude.h"

/* METRIC_AUTO leaves the choice to the command. */
typedef enum { METRIC_TIME, METRIC_INSTRUCTIONS, METRIC_CPU, METRIC_AUTO } Metric;

/* The name of a Metric in flags and reports; NULL past the last. */
static inline const char *any_metric_name(size_t metric) {
    static const char *const NAMES[] = {[METRIC_TIME] = "time",
                                        [METRIC_INSTRUCTIONS] = "instructions",
                                        [METRIC_CPU] = "cpu",
                                        [METRIC_AUTO] = "auto",
                                        NULL};
    return NAMES[metric];
}

/* The same for the metrics that a report of bench holds. */
static inline const char *metric_name(size_t metric) {
    return metric < METRIC_CPU ? any_metric_name(metric) : NULL;
}

typedef struct {
    double median;
    double low, high; /* equal to the median unless `is_bounded` */
    bool is_bounded;  /* false when the samples are too few for the risk asked */
} Estimate;

double sum_of(const double *samples, size_t count);

/* The largest k for which the kth smallest of `count` samples exceeds the true median with a
 * chance of at most `risk`; 0 if even the smallest does not do. */
size_t bounding_rank(size_t count, double risk);

/* Each bound is wrong with a chance of at most `risk`. Sorts the samples; there must be one. */
Estimate estimate_median(double *samples, size_t count, double risk);

/* The same for the ratios top[i] / bottom[i], or for `top` alone if `bottom` is NULL. It leaves
 * them as they are, and works in `scratch`, which has room for `count`. */
Estimate estimate_ratio(const double *top, const double *bottom, size_t count, double risk,
                        double *scratch);

#endif
