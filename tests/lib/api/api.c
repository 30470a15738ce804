#include "dacey.h"
#include "support/harness.h"

#include <pthread.h>

TEST(one_grid) {
    bool is_yes = false;
    dacey_error error;
    ck_assert(dacey_solve_grid("*.HS", 2, &is_yes, NULL) == DACEY_OK && is_yes);
    ck_assert(dacey_solve_grid("*.SH", 2, &is_yes, &error) == DACEY_OK && !is_yes);
    ck_assert_int_eq(dacey_solve_grid("S....x..H", 3, &is_yes, &error), DACEY_BAD_INPUT);
    ck_assert(error.line == 2 && error.column == 3);
    assert_contains(error.message, "'x'");
    ck_assert_int_eq(dacey_solve_grid("S...", 2, &is_yes, &error), DACEY_BAD_INPUT);
    ck_assert_int_eq(dacey_solve_grid("S", 1, &is_yes, &error), DACEY_BAD_ARGUMENT);
    ck_assert_int_eq(dacey_solve_grid(NULL, 2, &is_yes, NULL), DACEY_BAD_ARGUMENT);
}

static void *solve_sample(void *solver) {
    static const bool EXPECTED[] = {true, false, false, true, false};
    dacey_verdicts verdicts;
    const dacey_status status =
        dacey_solve_text(SAMPLE, strlen(SAMPLE), &(dacey_options){solver, 2}, &verdicts, NULL);
    const bool is_right =
        status == DACEY_OK && verdicts.count == 5 && memcmp(verdicts.is_yes, EXPECTED, 5) == 0;
    dacey_verdicts_free(&verdicts);
    return is_right ? solver : NULL;
}

TEST(every_solver_at_once) {
    pthread_t threads[5];
    ck_assert_ptr_null(dacey_solver_name(5));
    for (size_t i = 0; i < 5; i++) {
        require(pthread_create(&threads[i], NULL, solve_sample, (void *)dacey_solver_name(i)) == 0);
    }
    for (size_t i = 0; i < 5; i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        ck_assert_ptr_nonnull(result);
    }
}

TEST(errors_keep_the_verdicts_before_them) {
    static const char TEXT[] = "2\n2\n*.\nHS\n2\n*.\nH?\n";
    dacey_verdicts verdicts;
    dacey_error error;
    ck_assert_int_eq(dacey_solve_text(TEXT, strlen(TEXT), NULL, &verdicts, &error),
                     DACEY_BAD_INPUT);
    ck_assert(verdicts.count == 1 && verdicts.is_yes[0] && error.line == 7 && error.column == 2);
    dacey_verdicts_free(&verdicts);
    ck_assert_int_eq(dacey_solve_text(NULL, 0, NULL, &verdicts, &error), DACEY_BAD_INPUT);
    ck_assert_int_eq(dacey_solve_text(TEXT, 1, &(dacey_options){"fast"}, &verdicts, &error),
                     DACEY_BAD_ARGUMENT);
    ck_assert_int_eq(dacey_solve_text(TEXT, 1, &(dacey_options){NULL, 1025}, &verdicts, &error),
                     DACEY_BAD_ARGUMENT);
}
