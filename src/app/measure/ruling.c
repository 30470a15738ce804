#include "measure/ruling.h"

/* Of a wrong bound on either side, anywhere in the first series of a whole gate. */
#define TOTAL_RISK 0.05

static Ruling rule_on(Estimate ratio, double threshold_percent) {
    const double limit = 1 + threshold_percent / 100;
    if (ratio.is_bounded && ratio.low > limit) return RULING_REGRESSION;
    return ratio.is_bounded && ratio.high <= limit ? RULING_PASS : RULING_INCONCLUSIVE;
}

/* Samples until there is a ruling, or the time is up and `least` pairs have given bounds. */
static bool judge_series(const Judge *judge, size_t least, Judgement *judgement) {
    const double risk = TOTAL_RISK / LOOKS / (double)judge->workloads;
    while (bounding_rank(least, risk) == 0) least++;
    double ratios[MOST_PAIRS];
    for (size_t count = 1, look = FIRST_LOOK;; count++) {
        const PairStatus status = judge->take(judge->context, &ratios[count - 1]);
        if (status == PAIR_FAILED) return false;
        judgement->pairs++;
        const bool is_last = count == MOST_PAIRS || (status == PAIR_LAST && count >= least);
        if (count < look && !is_last) continue;
        look *= 2;
        judgement->ratio = estimate_median(ratios, count, risk);
        judgement->ruling = rule_on(judgement->ratio, judge->threshold_percent);
        if (judgement->ruling != RULING_INCONCLUSIVE || is_last) return true;
    }
}

bool judge_workload(const Judge *judge, Judgement *judgement) {
    *judgement = (Judgement){.ruling = RULING_INCONCLUSIVE};
    if (!judge_series(judge, FIRST_LOOK, judgement)) return false;
    if (judgement->ruling != RULING_REGRESSION) return true;
    /* However late it is, the confirmation gets as many pairs as the suspicion needed. */
    if (!judge_series(judge, judgement->pairs, judgement)) return false;
    if (judgement->ruling == RULING_PASS) judgement->ruling = RULING_INCONCLUSIVE;
    return true;
}
