#include "measure/calibration.h"
#include "measure/ruling.h"
#include "support/harness.h"

/* From the binomial distribution: for 30 samples P(X <= 9) = 0.0214 and P(X <= 10) = 0.0494. */
TEST(ranks_match_the_sign_test) {
    static const size_t RANKS[][2] = {{1, 0},  {5, 0},   {6, 1},    {9, 2},
                                      {15, 4}, {30, 10}, {100, 40}, {10000, 4902}};
    for (size_t i = 0; i < COUNT_OF(RANKS); i++) {
        ck_assert_uint_eq(bounding_rank(RANKS[i][0], 0.025), RANKS[i][1]);
    }
}

TEST(an_outlier_moves_neither_median_nor_bounds) {
    double samples[] = {9, 1e9, 3, 7, 1, 5, 2, 8, 4, 6};
    const Estimate estimate = estimate_median(samples, COUNT_OF(samples), 0.025);
    ck_assert(estimate.is_bounded && estimate.median == 5.5 && estimate.low == 2 &&
              estimate.high == 9);
    ck_assert(!estimate_median(samples, 5, 0.025).is_bounded);
}

typedef struct {
    double early, late; /* the true ratio before and after `change` pairs */
    size_t change;
    double noise;
    size_t limit;
    Random random;
    size_t taken;
} Script;

static PairStatus scripted_pair(void *context, double *ratio) {
    Script *const script = context;
    const double wobble = 1 + script->noise * random_below(&script->random, 1000) / 1000;
    const double truth = script->taken++ < script->change ? script->early : script->late;
    *ratio = random_below(&script->random, 2) ? truth * wobble : truth / wobble;
    return script->taken >= script->limit ? PAIR_LAST : PAIR_TAKEN;
}

static Judgement judge_script(Script script, size_t workloads) {
    Judgement judgement;
    require(judge_workload(&(Judge){&script, scripted_pair, 5, workloads}, &judgement));
    return judgement;
}

TEST(clear_cases_need_few_pairs) {
    const Judgement same = judge_script((Script){.late = 1, .noise = 0.02, .limit = 250}, 1);
    ck_assert(same.ruling == RULING_PASS && same.pairs == 12);
    const Judgement slower = judge_script((Script){.late = 1.15, .noise = 0.02, .limit = 250}, 1);
    ck_assert(slower.ruling == RULING_REGRESSION && slower.pairs == 24);
}

TEST(a_burst_is_not_confirmed) {
    ck_assert_int_eq(judge_script((Script){1.3, 1, 12, 0.02, 250}, 1).ruling, RULING_INCONCLUSIVE);
}

TEST(a_ratio_on_the_threshold_samples_to_the_limit) {
    const Judgement judgement = judge_script((Script){.late = 1.05, .noise = 0.1, .limit = 100}, 1);
    ck_assert(judgement.ruling == RULING_INCONCLUSIVE && judgement.pairs == 100);
}

TEST(more_workloads_ask_for_more_evidence) {
    const Script script = {.late = 1, .noise = 0.02, .limit = 1};
    ck_assert_uint_eq(judge_script(script, 1).pairs, 12);
    ck_assert_uint_eq(judge_script(script, 200).pairs, 15);
}

TEST(heavy_noise_neither_alarms_nor_hides) {
    size_t alarms = 0;
    size_t catches = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        Script script = {.late = 1, .noise = 0.3, .limit = 250, .random = {seed}};
        alarms += judge_script(script, 1).ruling == RULING_REGRESSION;
        script.late = 1.15;
        catches += judge_script(script, 1).ruling == RULING_REGRESSION;
    }
    ck_assert_uint_eq(alarms, 0);
    ck_assert_uint_ge(catches, 190);
}

/* Stored baselines depend on this loop's work. */
TEST(the_calibration_is_that_of_its_version) {
    ck_assert_int_eq(CALIBRATION_VERSION, 1);
    ck_assert_uint_eq(calibration_run(), UINT64_C(8259377371327067101));
}
