/* The rule on seeded histories from a machine with slow spells. With $HISTORIES, each test takes
 * that many and prints its rates. */
#include "base/random.h"
#include "history/history.h"
#include "support/harness.h"

enum { ROUNDS = 15 };

/* It is slow for half of the time, in spells of that many rounds on average, and each round strays
 * by up to 2%. Reports follow each other at once, so a long spell covers several. */
typedef struct {
    uint32_t spell_rounds; /* 0 for a machine without spells */
    bool is_slow;
    Random random;
} Spells;

#define SLOW_SPELL 1.35

static StoredRow measure(Spells *machine, double work) {
    double times[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        if (machine->spell_rounds && random_below(&machine->random, machine->spell_rounds) == 0) {
            machine->is_slow = !machine->is_slow;
        }
        times[i] = work * (machine->is_slow ? SLOW_SPELL : 1) *
                   (0.98 + random_below(&machine->random, 400) / 1e4);
    }
    const double median = estimate_median(times, ROUNDS, 0).median;
    return (StoredRow){
        .variant = "v",
        .workload = "w",
        .workload_hash = "h",
        .rounds = ROUNDS,
        .time = {times[0], median, times[ROUNDS - 1], sum_of(times, ROUNDS) / ROUNDS, times[0]}};
}

typedef struct {
    size_t reports; /* two are for compare, and more for trend */
    uint32_t spell_rounds;
    double slowdown; /* of the last report for compare, and of the last three for trend */
} Scenario;

static Change rule_on_one(Spells *machine, Scenario scenario) {
    const bool is_trend = scenario.reports > 2;
    History history = {.is_trend = is_trend, .limit = {is_trend ? 10 : 15, METRIC_TIME}};
    for (size_t i = 0; i < scenario.reports; i++) {
        StoredBench report = {.path = "r", .title = "r", .cpu = "c", .isa = "i"};
        const bool is_new = scenario.reports - i <= (is_trend ? TREND_REPORTS : 1);
        array_add(&report.rows, LASTING, measure(machine, is_new ? scenario.slowdown : 1));
        array_add(&history.reports, LASTING, report);
    }
    follow_rows(&history);
    rule_on_rows(&history);
    return history.rows.items->change;
}

/* In percent. */
typedef struct {
    double passes, fails;
} Rates;

static Rates rates_of(Scenario scenario) {
    const char *const asked = getenv("HISTORIES");
    const size_t count = asked ? strtoul(asked, NULL, 10) : 10000 / scenario.reports;
    Spells machine = {scenario.spell_rounds, .random = random_stream(scenario.reports, 1)};
    Rates rates = {0};
    for (size_t i = 0; i < count; i++) {
        const Change change = rule_on_one(&machine, scenario);
        if (change == CHANGE_WITHIN || change == CHANGE_FASTER) rates.passes += 100 / (double)count;
        if (change == CHANGE_SLOWER) rates.fails += 100 / (double)count;
    }
    if (asked) {
        (void)fprintf(
            stderr,
            "%3zu reports, spells of %2" PRIu32 " rounds, x%.2f: %5.1f%% pass, %5.1f%% fail\n",
            scenario.reports, scenario.spell_rounds, scenario.slowdown, rates.passes, rates.fails);
    }
    return rates;
}

static const size_t LENGTHS[] = {2, 12, 100};

TEST_EACH(a_calm_machine_gets_rulings, COUNT_OF(LENGTHS)) {
    ck_assert_double_gt(rates_of((Scenario){LENGTHS[_i], 0, 1}).passes, 99);
    ck_assert_double_gt(rates_of((Scenario){LENGTHS[_i], 0, 1.2}).fails, 99);
}

TEST_EACH(slow_spells_raise_few_alarms, COUNT_OF(LENGTHS)) {
    ck_assert_double_lt(rates_of((Scenario){LENGTHS[_i], 5, 1}).fails, 1);
    ck_assert_double_lt(rates_of((Scenario){LENGTHS[_i], 15, 1}).fails, 3);
    ck_assert_double_lt(rates_of((Scenario){LENGTHS[_i], 45, 1}).fails, 8);
}

TEST_EACH(slow_spells_seldom_pass_a_slowdown_and_never_hide_a_large_one, COUNT_OF(LENGTHS)) {
    ck_assert_double_lt(rates_of((Scenario){LENGTHS[_i], 15, 1.33}).passes, 10);
    ck_assert_double_gt(rates_of((Scenario){LENGTHS[_i], 15, 3}).fails, 99);
}
