/* What the Check suites share. Each test runs in its own process, in an empty directory. */
#ifndef DACEY_TESTS_HARNESS_H
#define DACEY_TESTS_HARNESS_H

#include "support/model.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void harness_register(const TTest *test, int iterations);

/* START_TEST that also registers the test, so that none can be forgotten. `_i` counts from 0. */
#define TEST_EACH(name, iterations)                                                                \
    static void name##_body(int _i);                                                               \
    __attribute__((constructor)) static void name##_register(void) {                               \
        static const TTest test = {#name, name##_body, __FILE__, __LINE__};                        \
        harness_register(&test, (int)(iterations));                                                \
    }                                                                                              \
    static void name##_body(int _i __attribute__((unused)))

#define TEST(name) TEST_EACH(name, 1)

#define assert_no_problem(check)                                                                   \
    do {                                                                                           \
        const char *const found_problem = (check);                                                 \
        ck_assert_msg(!found_problem, "%s", found_problem);                                        \
    } while (0)

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "no '%s' in: %.1500s", part, text)

void write_bytes(const char *path, const void *bytes, size_t size);
void write_file(const char *path, const char *text);

/* The text lasts until the test ends. */
const char *read_file(const char *path);

typedef struct {
    int code; /* 128 + N after signal N */
    const char *out, *err;
} Outcome;

/* Runs bash with pipefail. The program under test is `dacey`; $SOURCE is the top of the tree, and
 * sample.in holds SAMPLE. */
Outcome shell(const char *script);

/* The script must exit with `code`, print exactly `out` and print `err` somewhere on stderr. A NULL
 * `out` allows anything; an empty `err` allows nothing. */
#define expect(script, code, out, err) expect_at(__FILE__, __LINE__, script, code, out, err)
#define succeed(script) expect(script, 0, NULL, "")

Outcome expect_at(const char *file, int line, const char *script, int code, const char *out,
                  const char *err);

/* From here on, `dacey` and `sleep` go by the clock of tools/clock.c, which load cannot move. Run
 * one program at a time on it. A `sleep` ends only while dacey waits for it. */
void use_test_clock(void);

/* Writes data/, with a file of each status. */
void make_tree(void);

/* Runs `dacey ARGUMENTS` once for each of its allocations, and fails that one. Each run must end as
 * a plain run does, with the same stdout once `filter` has removed what may differ, or with a clear
 * error. The script `reset` runs before each. $ALLOCATION_STEP makes it fail only every Nth. */
void fail_each_allocation(const char *arguments, const char *reset, const char *filter);

#define SAMPLE_VERDICTS "Yes\nNo\nNo\nYes\nNo\n"

#endif
