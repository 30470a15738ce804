#include "history/stored.h"

#include "measure/statistics.h"

#include <assert.h>
#include <math.h>

#define STALL_FACTOR 2.0

/* The calibration's slowest round over its median: how much the machine itself held things up. */
static double unrest_of(const double *calibration, size_t rounds, double *scratch) {
    double slowest = 0;
    for (size_t i = 0; i < rounds; i++) slowest = fmax(slowest, calibration[i]);
    return slowest / estimate_ratio(calibration, NULL, rounds, 0, scratch).median;
}

Times times_of(const double *samples, const double *calibration, size_t rounds, double *scratch) {
    assert(rounds > 0);
    Times times = {.rounds = rounds};
    times.median_ns = estimate_ratio(samples, NULL, rounds, 0, scratch).median;
    times.median = estimate_ratio(samples, calibration, rounds, 0, scratch).median;
    const double stall = STALL_FACTOR * times.median;
    const double own_stall = stall * unrest_of(calibration, rounds, scratch);
    double sum = 0;
    double slowest = 0;
    size_t own_stalls = 0;
    for (size_t i = 0; i < rounds; i++) {
        const double calibrated = samples[i] / calibration[i];
        sum += calibrated;
        slowest = fmax(slowest, calibrated);
        times.stalls += calibrated > stall;
        own_stalls += calibrated > own_stall;
    }
    times.mean = sum / (double)rounds;
    /* Even a calm machine may stall once. */
    if (own_stalls >= 2) times.stalled_mean = (sum - slowest) / (double)(rounds - 1);
    return times;
}
