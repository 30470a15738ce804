#include "history/stored.h"

#include "measure/statistics.h"

#include <assert.h>

#define STALL_FACTOR 2.0

Times times_of(const double *samples, const double *calibration, size_t rounds, double *scratch) {
    assert(rounds > 0);
    const double calibration_ns = estimate_ratio(calibration, NULL, rounds, 0, scratch).median;
    Times times = {.rounds = rounds};
    times.median_ns = estimate_ratio(samples, NULL, rounds, 0, scratch).median;
    times.median = estimate_ratio(samples, calibration, rounds, 0, scratch).median;
    double sum = 0;
    double slowest = 0;
    size_t calibration_stalls = 0;
    for (size_t i = 0; i < rounds; i++) {
        const double calibrated = samples[i] / calibration[i];
        sum += calibrated;
        if (calibrated > slowest) slowest = calibrated;
        times.stalls += calibrated > STALL_FACTOR * times.median;
        calibration_stalls += calibration[i] > STALL_FACTOR * calibration_ns;
    }
    times.mean = sum / (double)rounds;
    /* Any machine may stall once, and the calibration shows whether this one did so more often. */
    if (times.stalls >= 2 * (1 + calibration_stalls)) {
        times.stalled_mean = (sum - slowest) / (double)(rounds - 1);
    }
    return times;
}
