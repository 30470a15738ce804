/* Runs the registered tests, several at a time, each under a Check runner of its own.
 *
 * CK_RUN_CASE picks folders, files or tests, as in lib, lib/api/api or lib/api/api:NAME, and
 * TEST_SKIP leaves them out. TEST_JOBS says how many run at once, and
 * CK_VERBOSITY=verbose prints what each one cost. */
#include "support/harness.h"

#include "base/clock.h"
#include "base/cpu.h"

#include <ftw.h>
#include <libgen.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_TESTS = 4096, SECONDS_PER_TEST = 300 };

typedef struct {
    const TTest *test;
    int iteration;
} Turn;

static Turn turns[MOST_TESTS];
static size_t turn_count;
static Arena arena;

void harness_register(const TTest *test, int iterations) {
    require(iterations > 0 && turn_count + (size_t)iterations <= MOST_TESTS);
    for (int i = 0; i < iterations; i++) turns[turn_count++] = (Turn){test, i};
}

/* The test's file, named like "lib/api/api". */
static const char *case_of(const TTest *test) {
    const char *const file = test->file + strlen("tests/");
    return arena_format(&arena, "%.*s", (int)(strlen(file) - strlen(".c")), file);
}

/* Whether a word of the list names the test, its file or a folder above that. */
static bool is_listed(const TTest *test, const char *list) {
    const char *const name = arena_format(&arena, "%s:%s", case_of(test), test->name);
    for (char *rest = arena_format(&arena, "%s", list); rest;) {
        const char *const word = strsep(&rest, " ");
        if (*word && starts_with(name, word) && strchr("/:", name[strlen(word)])) return true;
    }
    return false;
}

static bool is_picked(const TTest *test) {
    const char *const picked = getenv("CK_RUN_CASE"), *const skipped = getenv("TEST_SKIP");
    return (!picked || !*picked || is_listed(test, picked)) &&
           !(skipped && is_listed(test, skipped));
}

/* The program under test lies beside this one, and make runs us from the top of the tree. */
static void set_environment(const char *self) {
    char *const program = realpath(self, NULL), *const top = realpath(".", NULL);
    require(program && top);
    require(setenv("PATH", arena_format(&arena, "%s:%s", dirname(program), getenv("PATH")), 1) ==
            0);
    require(setenv("SOURCE", top, 1) == 0 && setenv("LC_ALL", "C", 1) == 0);
    require(unsetenv("DACEY_ISA") == 0 && unsetenv("NO_COLOR") == 0);
    free(program);
    free(top);
}

static const char *make_directory(void) {
    const char *const temporary = getenv("TMPDIR");
    char *const path = arena_format(&arena, "%s/dacey-test-XXXXXX", temporary ? temporary : "/tmp");
    require(path && mkdtemp(path));
    return path;
}

static const char *enter_empty_directory(void) {
    const char *const own = make_directory();
    require(chdir(own) == 0 && setenv("TMPDIR", own, 1) == 0);
    require(mkdir("work", 0700) == 0 && chdir("work") == 0);
    write_file("sample.in", SAMPLE);
    return own;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static double cpu_seconds_of_children(void) {
    struct rusage used;
    require(getrusage(RUSAGE_CHILDREN, &used) == 0);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

static void print_result(Turn turn, TestResult *result, uint64_t wall_ns) {
    const char *const verbosity = getenv("CK_VERBOSITY");
    const char *const name = case_of(turn.test);
    if (tr_rtype(result) != CK_PASS) {
        printf("%s:%d:%c:%s:%s:%d: %s\n", tr_lfile(result), tr_lno(result),
               tr_rtype(result) == CK_FAILURE ? 'F' : 'E', name, turn.test->name, turn.iteration,
               tr_msg(result));
    } else if (verbosity && strcmp(verbosity, "verbose") == 0) {
        printf("%7.2f s of CPU %7.2f s in all  %s:%s:%d\n", cpu_seconds_of_children(),
               (double)wall_ns / 1e9, name, turn.test->name, turn.iteration);
    }
}

static bool passes(Turn turn) {
    const char *const directory = enter_empty_directory();
    TCase *const group = tcase_create(case_of(turn.test));
    tcase_set_timeout(group, SECONDS_PER_TEST);
    tcase_add_loop_test(group, turn.test, turn.iteration, turn.iteration + 1);
    Suite *const suite = suite_create("dacey");
    suite_add_tcase(suite, group);
    SRunner *const runner = srunner_create(suite);

    const uint64_t start = clock_ns();
    srunner_run(runner, "dacey", case_of(turn.test), CK_SILENT);
    TestResult **const results = srunner_results(runner);
    require(results && srunner_ntests_run(runner) == 1);
    print_result(turn, results[0], clock_ns() - start);
    const bool has_passed = tr_rtype(results[0]) == CK_PASS;
    free((void *)results);
    srunner_free(runner);
    require(nftw(directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0);
    return has_passed;
}

static bool next_to_end_has_passed(void) {
    int status = 0;
    require(wait(&status) > 0);
    return status == 0;
}

int main(int argc, char **argv) {
    require(argc > 0);
    set_environment(argv[0]);
    const char *const fixtures = make_directory();
    require(setenv("BUILT_FIXTURES", fixtures, 1) == 0);
    check_set_max_msg_size(8192);
    /* Many tests wait for a part of their time, so there are more at once than CPUs. */
    const char *const asked = getenv("TEST_JOBS");
    const size_t most = asked ? strtoul(asked, NULL, 10) : 2 * (size_t)cpu_count();
    size_t started = 0, ended = 0, passed = 0;
    for (size_t i = 0; i < turn_count; i++) {
        if (!is_picked(turns[i].test)) continue;
        const pid_t child = fork();
        require(child >= 0);
        if (child == 0) return passes(turns[i]) ? 0 : 1;
        if (++started - ended < most) continue;
        passed += next_to_end_has_passed();
        ended++;
    }
    for (; ended < started; ended++) passed += next_to_end_has_passed();
    require(nftw(fixtures, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0);
    printf("%zu passed, %zu failed\n", passed, started - passed);
    return passed > 0 && passed == started ? 0 : 1;
}
