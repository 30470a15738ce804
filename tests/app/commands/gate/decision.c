#include "commands/gate/decision.h"
#include "support/harness.h"

typedef struct {
    uint32_t every; /* runs; 0 for never */
    double length;  /* in runs of the base */
    bool is_random;
    uint64_t runs;
} Stalls;

/* Two made-up programs. A run of the base costs 1, and that is the unit of time. */
typedef struct {
    double ratio;
    double burst_ratio; /* takes its place in the first `burst_pairs` */
    size_t burst_pairs;
    double noise; /* a run takes up to this much longer */
    Stalls base, candidate;
    double time_limit;
    uint64_t repeats;
    size_t workloads;
    bool is_counted;
    Random random;
    size_t pairs;
    double clock;
} Script;

static double sample(Script *script, double cost, Stalls *stalls) {
    double sum = 0;
    for (uint64_t i = 0; i < script->repeats; i++) {
        sum += cost * (1 + script->noise * random_below(&script->random, 1000) / 1000);
        if (stalls->every == 0) continue;
        const uint64_t turn = stalls->is_random ? random_next(&script->random) : ++stalls->runs;
        if (turn % stalls->every == 0) sum += stalls->length;
    }
    script->clock += sum;
    return sum / (double)script->repeats;
}

static bool scripted_pair(void *context, Pair *pair) {
    Script *const script = context;
    const bool is_in_burst = script->pairs++ < script->burst_pairs;
    pair->base = sample(script, 1, &script->base);
    pair->candidate =
        sample(script, is_in_burst ? script->burst_ratio : script->ratio, &script->candidate);
    pair->time_used = script->clock / script->time_limit;
    return true;
}

/* The threshold is 5%, and the time limit that of 15 s for runs of 30 ms. */
static Decision decide_on(Script script) {
    if (script.ratio == 0) script.ratio = 1;
    if (script.time_limit == 0) script.time_limit = 500;
    if (script.repeats == 0) script.repeats = 1;
    const Sampler sampler = {.context = &script,
                             .take = scripted_pair,
                             .threshold_percent = 5,
                             .workloads = max_size(script.workloads, 1),
                             .repeats = script.repeats,
                             .is_counted = script.is_counted};
    Decision decision;
    require(decide(&sampler, &decision));
    return decision;
}

static size_t count_rulings(Script script, DecisionKind ruling, uint64_t seeds) {
    size_t count = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        script.random = (Random){seed};
        count += decide_on(script).ruling == ruling;
    }
    return count;
}

#define assert_decision(decision, its_ruling, its_pairs)                                           \
    do {                                                                                           \
        const Decision made = (decision);                                                          \
        ck_assert_int_eq(made.ruling, its_ruling);                                                 \
        ck_assert_uint_eq(made.pairs, its_pairs);                                                  \
    } while (0)

TEST(a_pass_waits_for_enough_runs_or_for_half_of_the_time) {
    assert_decision(decide_on((Script){.noise = 0.02, .time_limit = 900}), DECIDED_PASS, 150);
    assert_decision(decide_on((Script){.noise = 0.02, .repeats = 4, .time_limit = 900}),
                    DECIDED_PASS, 38);
    assert_decision(decide_on((Script){.repeats = 50, .time_limit = 1e9}), DECIDED_PASS,
                    FIRST_LOOK);
    assert_decision(decide_on((Script){.time_limit = 160}), DECIDED_PASS, 40);
}

TEST(a_steady_slowdown_fails_at_the_first_look) {
    const Decision slower = decide_on((Script){.ratio = 1.15, .noise = 0.02});
    assert_decision(slower, DECIDED_REGRESSION, FIRST_LOOK);
    ck_assert_double_eq_tol(slower.ratio.median, 1.15, 0.02);
    ck_assert_int_eq(decide_on((Script){.ratio = 1.04}).ruling, DECIDED_PASS);
    ck_assert_int_eq(decide_on((Script){.ratio = 0.5}).ruling, DECIDED_PASS);
}

/* The base's stalls hide the slowdown from the total, so only the median can show it. */
TEST_EACH(a_slower_median_must_show_in_both_halves, 3) {
    Script script = {.ratio = 1.1, .base = {.every = 12, .length = 2}};
    if (_i > 0) script.burst_pairs = _i == 1 ? 3 : 20;
    script.burst_ratio = _i == 1 ? 1 : 1.1;
    if (_i == 2) script.ratio = 1;
    const Decision decision = decide_on(script);
    ck_assert_int_eq(decision.ruling, _i < 2 ? DECIDED_REGRESSION : DECIDED_PASS);
    ck_assert((decision.pairs == FIRST_LOOK) == (_i == 0));
}

TEST(a_burst_is_no_regression) {
    ck_assert_int_eq(decide_on((Script){.burst_ratio = 1.3, .burst_pairs = 12}).ruling,
                     DECIDED_PASS);
}

/* Of 12 ratios, the bounds are the second smallest and the second largest. */
static const struct {
    double low, median, high;
    DecisionKind ruling;
} LAST_LOOKS[] = {
    {1.026, 1.051, 1.06, DECIDED_REGRESSION},
    {1.024, 1.051, 1.06, DECIDED_INCONCLUSIVE},
    {1.026, 1.049, 1.06, DECIDED_PASS},
    {0.9, 1.049, 1.074, DECIDED_PASS},
    {0.9, 1.049, 1.076, DECIDED_INCONCLUSIVE},
    {1.04, 1.049, 1.07, DECIDED_INCONCLUSIVE}, /* by its total */
};

static bool pair_when_time_is_up(void *context, Pair *pair) {
    const double **const ratio = context;
    *pair = (Pair){.base = 1, .candidate = *(*ratio)++, .time_used = 9};
    return true;
}

TEST_EACH(when_the_time_is_up_the_estimate_rules_if_its_bounds_are_narrow, COUNT_OF(LAST_LOOKS)) {
    double ratios[LEAST_PAIRS];
    for (size_t i = 0; i < LEAST_PAIRS; i++) {
        ratios[i] = i < 2    ? LAST_LOOKS[_i].low
                    : i < 10 ? LAST_LOOKS[_i].median
                             : LAST_LOOKS[_i].high;
    }
    const double *next = ratios;
    const Sampler sampler = {&next, pair_when_time_is_up, .threshold_percent = 5, .workloads = 1,
                             .repeats = 1};
    Decision decision;
    require(decide(&sampler, &decision));
    assert_decision(decision, LAST_LOOKS[_i].ruling, LEAST_PAIRS);
}

TEST(the_time_that_is_advised_settles_most_inconclusive_gates) {
    size_t undecided = 0;
    size_t settled = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Script script = {.ratio = 1.03, .noise = 0.3, .time_limit = 70, .random = {seed}};
        const Decision first = decide_on(script);
        if (first.ruling != DECIDED_INCONCLUSIVE) continue;
        undecided++;
        script.time_limit *= growth_to_settle(&first, 5);
        script.random = (Random){seed + 1000};
        settled += decide_on(script).ruling != DECIDED_INCONCLUSIVE;
    }
    ck_assert_uint_gt(undecided, 30);
    ck_assert_uint_ge(3 * settled, 2 * undecided);
}

TEST(wide_bounds_around_the_threshold_sample_to_the_limit) {
    assert_decision(decide_on((Script){.ratio = 1.05, .noise = 2, .time_limit = 1e9}),
                    DECIDED_INCONCLUSIVE, MOST_PAIRS);
}

TEST(a_total_within_the_threshold_does_not_excuse_an_unsure_median) {
    const Decision decision = decide_on((Script){
        .ratio = 1.055, .noise = 0.4, .base = {.every = 10, .length = 5}, .time_limit = 100});
    ck_assert(decision.totals.ratio < 1 && decision.ruling == DECIDED_INCONCLUSIVE);
}

TEST(more_workloads_ask_for_more_evidence) {
    assert_decision(decide_on((Script){.time_limit = 1}), DECIDED_PASS, 12);
    assert_decision(decide_on((Script){.time_limit = 1, .workloads = 200}), DECIDED_PASS, 15);
}

TEST(heavy_noise_neither_alarms_nor_hides) {
    ck_assert_uint_eq(count_rulings((Script){.noise = 0.3}, DECIDED_REGRESSION, 100), 0);
    ck_assert_uint_ge(count_rulings((Script){.noise = 0.3}, DECIDED_PASS, 100), 95);
    ck_assert_uint_ge(count_rulings((Script){.ratio = 1.15, .noise = 0.3}, DECIDED_REGRESSION, 100),
                      95);
}

static const uint32_t PERIODS[] = {2, 5, 10, 20, 30};

/* They add a third to the total, or they treble it. */
TEST_EACH(stalls_of_the_candidate_alone_are_a_regression, COUNT_OF(PERIODS)) {
    for (unsigned kind = 0; kind < 8; kind++) {
        const Script script = {
            .noise = 0.1,
            .repeats = kind & 1 ? 7 : 1,
            .candidate = {.every = PERIODS[_i],
                          .length = PERIODS[_i] * (kind & 2 ? 2 : 0.33),
                          .is_random = kind & 4},
        };
        ck_assert_uint_ge(count_rulings(script, DECIDED_REGRESSION, 20), kind & 4 ? 19 : 20);
    }
}

TEST(a_faster_median_does_not_excuse_stalls) {
    const Decision decision =
        decide_on((Script){.ratio = 0.5, .candidate = {.every = 10, .length = 20}});
    ck_assert(decision.ruling == DECIDED_REGRESSION);
    ck_assert_double_eq_tol(decision.totals.ratio, 2.5, 0.05);
}

TEST(stalls_within_the_threshold_or_of_the_base_pass) {
    ck_assert_int_eq(decide_on((Script){.candidate = {.every = 10, .length = 0.4}}).ruling,
                     DECIDED_PASS);
    ck_assert_int_eq(decide_on((Script){.base = {.every = 10, .length = 20}}).ruling, DECIDED_PASS);
}

TEST(stalls_that_both_have_are_no_regression) {
    const Stalls stalls = {.every = 10, .length = 20, .is_random = true};
    const Script script = {.noise = 0.1, .base = stalls, .candidate = stalls};
    ck_assert_uint_eq(count_rulings(script, DECIDED_REGRESSION, 100), 0);
}

/* After 150 pairs one stall has added 4%, which is within the threshold, but not safely. */
TEST(a_total_that_is_unsure_takes_more_pairs) {
    const Script script = {.candidate = {.every = 100, .length = 6}, .time_limit = 1e9};
    assert_decision(decide_on(script), DECIDED_INCONCLUSIVE, MOST_PAIRS);
}

/* Ten pairs take 100, and hold one stall. */
TEST(only_suspected_stalls_get_overtime) {
    Script script = {.candidate = {.every = 10, .length = 80}, .time_limit = 300};
    assert_decision(decide_on(script), DECIDED_REGRESSION, 100);
    script.time_limit = 200;
    const Decision decision = decide_on(script);
    assert_decision(decision, DECIDED_INCONCLUSIVE, 80);
    ck_assert_uint_eq(decision.totals.candidate_stalls, 8);
    /* Stalls that hardly take the total past the threshold are too little to go on. */
    script = (Script){.candidate = {.every = 40, .length = 2.3}, .time_limit = 164};
    assert_decision(decide_on(script), DECIDED_INCONCLUSIVE, 80);
}

static size_t count_borne_out(Script script, DecisionKind ruling) {
    size_t count = 0;
    script.repeats = 1;
    script.time_limit = 1;
    const Sampler sampler = {&script, scripted_pair, .threshold_percent = 5};
    for (size_t i = 0; i < 200; i++) count += is_borne_out(&sampler, ruling);
    return count;
}

TEST(noisy_pairs_bear_out_a_right_ruling_and_not_a_wrong_one) {
    const Script same = {.ratio = 1, .noise = 0.45};
    ck_assert_uint_ge(count_borne_out(same, DECIDED_PASS), 198);
    ck_assert_uint_ge(count_borne_out((Script){.ratio = 1.09, .noise = 0.45}, DECIDED_REGRESSION),
                      197);
    ck_assert_uint_le(count_borne_out((Script){.ratio = 1.3, .noise = 0.45}, DECIDED_PASS), 2);
    ck_assert_uint_eq(count_borne_out((Script){.ratio = 1.07}, DECIDED_PASS), 200);
    ck_assert_uint_eq(count_borne_out((Script){.ratio = 1.08}, DECIDED_PASS), 0);
    ck_assert_uint_eq(count_borne_out((Script){.ratio = 1.02}, DECIDED_REGRESSION), 0);
}

TEST(steady_counts_need_three_pairs) {
    assert_decision(decide_on((Script){.ratio = 1.05, .is_counted = true}), DECIDED_PASS, 3);
    assert_decision(decide_on((Script){.ratio = 1.051, .noise = 1e-5, .is_counted = true}),
                    DECIDED_REGRESSION, 3);
    const Script unsteady = {.noise = 0.5, .is_counted = true};
    ck_assert_uint_gt(decide_on(unsteady).pairs, 3);
    ck_assert_uint_eq(count_rulings(unsteady, DECIDED_REGRESSION, 100), 0);
}

TEST(totals_weigh_the_excess_and_count_the_stalls) {
    const double base[] = {1, 1, 1, 1, 4};
    const double candidate[] = {1, 5, 1, 1.5, 2.5};
    const Totals totals = totals_of(base, candidate, COUNT_OF(base), 1);
    ck_assert_double_eq(totals.ratio, 1.375);
    ck_assert_double_eq_tol(totals.score, 0.6975, 1e-4); /* 3 / sqrt(16 + 0.25 + 2.25) */
    ck_assert(totals.candidate_stalls == 1 && totals.base_stalls == 1);
    ck_assert_double_eq(totals_of(base, candidate, COUNT_OF(base), 1.375).score, 0);
}
