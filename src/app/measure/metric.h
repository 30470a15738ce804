/* What a program's cost is measured in. */
#ifndef DACEY_MEASURE_METRIC_H
#define DACEY_MEASURE_METRIC_H

#include <stddef.h>

typedef enum { METRIC_TIME, METRIC_INSTRUCTIONS } Metric;

/* The name of a Metric in flags and reports; NULL past the last. */
static inline const char *metric_name(size_t metric) {
    static const char *const NAMES[] = {
        [METRIC_TIME] = "time", [METRIC_INSTRUCTIONS] = "instructions", NULL};
    return NAMES[metric];
}

#endif
