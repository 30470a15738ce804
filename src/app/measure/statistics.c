#include "measure/statistics.h"

double sum_of(const double *samples, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += samples[i];
    return sum;
}

/* The number of samples below the true median is like the number of heads in `count` tosses. This
 * adds up the odds of 0 to `from` heads, relative to the likeliest number so that none overflows.
 * For 4 tosses the odds are 1/6, 4/6 and 1. */
static double lower_weights(size_t count, size_t from) {
    double weight = 1;
    double sum = 0;
    for (size_t k = count / 2;; k--) {
        if (k <= from) sum += weight;
        if (k == 0) return sum;
        weight *= (double)k / (double)(count - k + 1);
    }
}

size_t bounding_rank(size_t count, double risk) {
    const double total = 2 * lower_weights(count, count / 2) - (count % 2 == 0);
    size_t rank = count / 2;
    while (rank > 0 && lower_weights(count, rank - 1) > risk * total) rank--;
    return rank;
}

static int ascending(const void *left, const void *right) {
    return order_of(*(const double *)left, *(const double *)right);
}

Estimate estimate_median(double *samples, size_t count, double risk) {
    qsort(samples, count, sizeof *samples, ascending);
    const double median = (samples[(count - 1) / 2] + samples[count / 2]) / 2;
    const size_t rank = bounding_rank(count, risk);
    if (rank == 0) return (Estimate){median, median, median, false};
    return (Estimate){median, samples[rank - 1], samples[count - rank], true};
}

Estimate estimate_ratio(const double *top, const double *bottom, size_t count, double risk,
                        double *scratch) {
    for (size_t i = 0; i < count; i++) scratch[i] = bottom ? top[i] / bottom[i] : top[i];
    return estimate_median(scratch, count, risk);
}
