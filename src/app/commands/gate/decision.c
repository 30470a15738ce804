#include "commands/gate/decision.h"

/* The chance of a wrong lower bound anywhere in a gate, and that of a wrong upper one. */
#define TOTAL_RISK 0.05

#define NARROW_MISS 0.025 /* of a ratio */

/* Values of Totals.score. */
#define SURELY_PAST 3.0
#define PERHAPS_PAST 0.5
#define SURELY_WITHIN (-2.0)

enum {
    LOOKS = 8,         /* six doublings, one when the runs are first enough, and one at the end */
    MOST_OVERTIME = 4, /* times the time limit, while the total is perhaps past the threshold */
};

/* The pairs so far. */
typedef struct {
    const Sampler *sampler;
    double limit; /* the ratio that is tolerated */
    double time_used;
    size_t count;
    double base[MOST_PAIRS], candidate[MOST_PAIRS], scratch[MOST_PAIRS];
} Series;

Totals totals_of(const double *base, const double *candidate, size_t count, double limit) {
    Totals totals = {.ratio = sum_of(candidate, count) / sum_of(base, count)};
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const double excess = candidate[i] - limit * base[i];
        sum += excess;
        squares += excess * excess;
        totals.base_stalls += base[i] > STALL_FACTOR * candidate[i];
        totals.candidate_stalls += candidate[i] > STALL_FACTOR * base[i];
    }
    totals.score = squares > 0 ? sum / sqrt(squares) : 0;
    return totals;
}

double risk_of_bound(const Sampler *sampler) {
    return TOTAL_RISK / LOOKS / (double)sampler->workloads;
}

static Estimate ratio_of_pairs(Series *series, size_t first, size_t count) {
    return estimate_ratio(series->candidate + first, series->base + first, count,
                          risk_of_bound(series->sampler), series->scratch);
}

static Decision summarise(Series *series) {
    const size_t count = series->count;
    Decision decision = {.ruling = DECIDED_INCONCLUSIVE, .pairs = count};
    decision.base = estimate_ratio(series->base, NULL, count, 0, series->scratch).median;
    decision.candidate = estimate_ratio(series->candidate, NULL, count, 0, series->scratch).median;
    decision.ratio = ratio_of_pairs(series, 0, count);
    decision.totals = totals_of(series->base, series->candidate, count, series->limit);
    return decision;
}

/* A spell of noise breaks the independence that the bounds assume, but seldom twice. */
static bool is_slower_in_both_halves(Series *series) {
    const size_t half = series->count / 2;
    const Estimate first = ratio_of_pairs(series, 0, half);
    const Estimate second = ratio_of_pairs(series, half, series->count - half);
    return first.is_bounded && first.low > series->limit && second.low > series->limit;
}

/* For a rare stall to have shown. */
static bool has_enough_runs(const Series *series) {
    return series->count * series->sampler->repeats >= ENOUGH_RUNS || series->time_used >= 0.5;
}

static DecisionKind rule_in_time(Series *series, const Decision *decision) {
    if (is_slower_in_both_halves(series)) return DECIDED_REGRESSION;
    const bool is_within =
        decision->ratio.high <= series->limit && decision->totals.score < SURELY_WITHIN;
    return is_within && has_enough_runs(series) ? DECIDED_PASS : DECIDED_INCONCLUSIVE;
}

/* The estimate rules, if its bound strays less than half a threshold to the other side. */
static DecisionKind rule_at_the_end(double limit, const Decision *decision) {
    const Estimate ratio = decision->ratio;
    const double leeway = (limit - 1) / 2;
    if (ratio.median > limit) {
        return ratio.low > limit - leeway ? DECIDED_REGRESSION : DECIDED_INCONCLUSIVE;
    }
    const bool is_within = ratio.high <= limit + leeway && decision->totals.ratio <= limit;
    return is_within ? DECIDED_PASS : DECIDED_INCONCLUSIVE;
}

/* Bounds narrow with the root of the number of pairs. Twice that is a margin for chance. */
double growth_to_settle(const Decision *decision, double threshold_percent) {
    const Estimate ratio = decision->ratio;
    const double limit = 1 + threshold_percent / 100;
    const double width =
        ratio.median > limit ? ratio.median - ratio.low : ratio.high - ratio.median;
    const double room = fabs(ratio.median - limit) + (limit - 1) / 2;
    return width > room ? 2 * (width / room) * (width / room) : 2;
}

/* Returns whether the decision is final. */
static bool look(Series *series, bool is_time_up, Decision *decision) {
    *decision = summarise(series);
    const double score = decision->totals.score;
    if (score > SURELY_PAST) {
        decision->ruling = DECIDED_REGRESSION;
    } else {
        decision->ruling =
            is_time_up ? rule_at_the_end(series->limit, decision) : rule_in_time(series, decision);
    }
    if (decision->ruling != DECIDED_INCONCLUSIVE || series->count == MOST_PAIRS) return true;
    return is_time_up && (score <= PERHAPS_PAST || series->time_used >= MOST_OVERTIME);
}

static bool add_pair(Series *series) {
    Pair pair;
    if (!series->sampler->take(series->sampler->context, &pair)) return false;
    series->base[series->count] = pair.base;
    series->candidate[series->count++] = pair.candidate;
    series->time_used = pair.time_used;
    return true;
}

/* Counts need no statistics if the ratios lie ten times as far from the limit as from each other.
 */
static bool rule_on_steady_counts(Series *series, Decision *decision) {
    double low = HUGE_VAL;
    double high = 0;
    for (size_t i = 0; i < series->count; i++) {
        for (size_t j = 0; j < series->count; j++) {
            low = fmin(low, series->candidate[i] / series->base[j]);
            high = fmax(high, series->candidate[i] / series->base[j]);
        }
    }
    const double margin = 10 * (high - low);
    if (low - margin <= series->limit && high + margin > series->limit) return false;
    *decision = summarise(series);
    decision->ratio = (Estimate){decision->ratio.median, low, high, .is_bounded = true};
    decision->ruling = low > series->limit ? DECIDED_REGRESSION : DECIDED_PASS;
    return true;
}

bool decide(const Sampler *sampler, Decision *decision) {
    Series series = {.sampler = sampler, .limit = 1 + sampler->threshold_percent / 100};
    size_t least = LEAST_PAIRS;
    while (bounding_rank(least, risk_of_bound(sampler)) == 0) least++;
    for (size_t next_look = FIRST_LOOK;;) {
        const bool had_enough = has_enough_runs(&series);
        if (!add_pair(&series)) return false;
        const size_t count = series.count;
        if (sampler->is_counted && count == STEADY_PAIRS &&
            rule_on_steady_counts(&series, decision)) {
            return true;
        }
        const bool is_time_up = series.time_used >= 1 || count == MOST_PAIRS;
        const bool is_due =
            count == next_look || (count > FIRST_LOOK && has_enough_runs(&series) && !had_enough);
        if (count == next_look) next_look *= 2;
        if (count >= least && (is_due || is_time_up) && look(&series, is_time_up, decision)) {
            return true;
        }
    }
}

/* It is like a game that ends when one side leads by enough. The ruling needs the smaller lead,
 * and a pair that misses the threshold only narrowly still counts for it. */
bool is_borne_out(const Sampler *sampler, DecisionKind ruling) {
    enum { WINNING_LEAD = 4, LOSING_LEAD = -10, MOST_CHECKS = 48 };
    const double limit = 1 + sampler->threshold_percent / 100;
    int32_t lead = 0;
    for (size_t i = 0; i < MOST_CHECKS && lead < WINNING_LEAD; i++) {
        Pair pair;
        if (!sampler->take(sampler->context, &pair)) return false;
        const double past = pair.candidate / pair.base - limit;
        lead += (ruling == DECIDED_PASS ? past <= NARROW_MISS : past > -NARROW_MISS) ? 1 : -1;
        if (lead == LOSING_LEAD) return false;
    }
    return true;
}
