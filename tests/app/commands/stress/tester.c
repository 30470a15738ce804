#include "support/harness.h"

#include "commands/stress/tester.h"

#define assert_seconds(got, wanted) ck_assert_double_eq_tol(got, wanted, 1e-9)

static void learn(Timeouts *timeouts, double seconds, uint64_t cells) {
    timeouts_learn(timeouts, &(TaskResult){.used.wall_ns = seconds_to_ns(seconds)}, cells);
}

TEST(timeouts_follow_the_runs_that_the_program_has_finished) {
    Timeouts timeouts = timeouts_start(&(Limits){.timeout = CHECKING_TIMEOUT});
    assert_seconds(timeout_for_search(&timeouts), 1);
    learn(&timeouts, 0.001, 4);
    assert_seconds(timeout_for_search(&timeouts), 0.5);
    assert_seconds(shortest_hang(&timeouts), 3);
    learn(&timeouts, 0.2, 1000);
    assert_seconds(timeout_for_search(&timeouts), 2);
    assert_seconds(shortest_hang(&timeouts), 6);
    assert_seconds(timeout_for_shrinking(&timeouts, 100), 0.025 + 0.06);
    assert_seconds(timeout_for_shrinking(&timeouts, 5000), 0.025 + 0.6);
    learn(&timeouts, 4, 1000);
    assert_seconds(timeout_for_search(&timeouts), 10);
    assert_seconds(shortest_hang(&timeouts), 10);
}

TEST(nothing_short_of_a_given_timeout_is_a_hang) {
    Timeouts timeouts = timeouts_start(&(Limits){.timeout = 60, .is_time_given = true});
    learn(&timeouts, 0.001, 4);
    assert_seconds(shortest_hang(&timeouts), 60);
    assert_seconds(timeout_for_search(&timeouts), 0.5);
    timeouts.waits_in_full = true;
    assert_seconds(timeout_for_search(&timeouts), 60);
}

TEST(each_kind_of_failure_differs_from_all_others) {
    const TaskResult kinds[] = {
        {.status = PROGRAM_PASSED},
        {.status = PROGRAM_WRONG, .check = {.given = 2, .got = ANSWER_NO}},
        {.status = PROGRAM_WRONG, .check = {.given = 2, .got = ANSWER_OTHER}},
        {.status = PROGRAM_WRONG, .check = {.given = 1, .got = ANSWER_NO}},
        {.status = PROGRAM_WRONG, .check = {.given = 3, .got = ANSWER_NO}},
        {.status = PROGRAM_TIMEOUT},
        {.status = PROGRAM_MEMORY},
        {.status = PROGRAM_CRASH, .signal = 6},
        {.status = PROGRAM_CRASH, .signal = 11},
        {.status = PROGRAM_CRASH, .exit_code = 1},
        {.status = PROGRAM_CRASH, .exit_code = 2},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (size_t j = 0; j < COUNT_OF(kinds); j++) {
            ck_assert_msg(fail_alike(&kinds[i], 2, &kinds[j], 2) == (i == j), "kinds %zu and %zu",
                          i, j);
        }
    }
}
