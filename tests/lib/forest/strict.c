/* The strict mode, which `validate` uses. */
#include "support/harness.h"

/* Most of these files are valid, and the others break one of the contest's limits. */
static Buffer nearly_valid_text(Random *random) {
    static const uint32_t COUNTS[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 100, 101};
    const uint32_t count = COUNTS[random_below(random, COUNT_OF(COUNTS))];
    Grove grove = {0};
    Buffer text = {0};
    for (uint32_t i = 0; i < count; i++) {
        grove_add_family(&grove, family_named("open"),
                         random_between(random, 2, count < 100 ? 21 : 3), 1);
    }
    grove_write(&grove, "\n", &text);
    grove_free(&grove);
    return text;
}

/* The plain checker says which files are valid, and the general path gives the place and cause. */
TEST(the_strict_mode_agrees_with_a_plain_checker) {
    enum { ROUNDS = 2000 };
    Random random = {24};
    uint32_t valid = 0;
    const char *problem = NULL;
    for (uint32_t round = 0; round < ROUNDS && !problem; round++) {
        Buffer text = nearly_valid_text(&random);
        if (round % 3) mutate(&text, &random);
        const uint32_t window = random_between(&random, 16, 16 + 2 * (uint32_t)text.size);
        valid += is_in_contest_format(text.data, text.size);
        problem = check_validation(text.data, text.size, round % 2 * window);
        if (!problem) problem = check_parser(text.data, text.size, window, NULL);
        buffer_free(&text);
    }
    assert_no_problem(problem);
    ck_assert(valid > ROUNDS / 5 && valid < ROUNDS / 2);
}

/* Outside the strict mode the vector path takes all of these. */
TEST_EACH(a_regular_case_may_still_break_the_format, 2) {
    const char *const text = _i ? "2\n2\nS.\n.H\n02\nS.\n.H\n" : "2\n2\nS.\n.H\n2\r\nS.\r\n.H\r\n";
    assert_no_problem(check_validation(text, strlen(text), 0));
    assert_no_problem(check_parser(text, strlen(text), strlen(text), NULL));
}
