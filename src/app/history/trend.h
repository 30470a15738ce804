/* Drift over many bench reports. */
#ifndef DACEY_HISTORY_TREND_H
#define DACEY_HISTORY_TREND_H

typedef struct {
    double threshold;
} TrendOptions;

#define TREND_DEFAULTS                                                                             \
    { .threshold = 15 }

#endif
