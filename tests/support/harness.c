#include "support/harness.h"

#include "files/path.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_TESTS = 2048, SECONDS_PER_TEST = 120 };

static struct {
    const TTest *test;
    int iterations;
} tests[MOST_TESTS];
static size_t test_count;

static Arena arena;
static char *scratch;

void harness_register(const TTest *test, int iterations) {
    require(test_count < MOST_TESTS && iterations > 0);
    tests[test_count].test = test;
    tests[test_count++].iterations = iterations;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    Error error;
    require(path_make_parents(path, &error));
    FILE *const file = fopen(path, "we");
    require(file && (size == 0 || fwrite(bytes, size, 1, file) == 1) && fclose(file) == 0);
}

void write_file(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

const char *read_file(const char *path) {
    struct stat status;
    ck_assert_msg(stat(path, &status) == 0, "%s does not exist", path);
    const size_t size = (size_t)status.st_size;
    char *const text = arena_zeroed(&arena, size + 1, 1);
    FILE *const file = fopen(path, "re");
    require(text && file && fread(text, 1, size, file) == size && fclose(file) == 0);
    return text;
}

Outcome shell(const char *script) {
    char *const words[] = {"bash",
                           "-o",
                           "pipefail",
                           "-c",
                           arena_format(&arena, "exec </dev/null >../out 2>../err\n%s", script),
                           NULL};
    pid_t child = 0;
    int status = 0;
    require(posix_spawnp(&child, "bash", NULL, NULL, words, environ) == 0);
    require(waitpid(child, &status, 0) == child);
    const int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return (Outcome){code, read_file("../out"), read_file("../err")};
}

Outcome expect_at(const char *file, int line, const char *script, int code, const char *out,
                  const char *err) {
    const Outcome got = shell(script);
    ck_assert_msg(got.code == code && (!out || strcmp(got.out, out) == 0) &&
                      (*err ? strstr(got.err, err) != NULL : !*got.err),
                  "\n%s:%d: %.500s\nexit %d\nstdout: %.1200s\nstderr: %.1200s", file, line, script,
                  got.code, got.out, got.err);
    return got;
}

void make_tree(void) {
    write_file("data/a/good.in", SAMPLE);
    write_file("data/a/good.ans", SAMPLE_VERDICTS);
    write_file("data/a/wrong.in", SAMPLE);
    write_file("data/a/wrong.ans", "Yes\nYes\nNo\nYes\nNo\n");
    write_file("data/b/bad.in", "2\n2\n*.\nHS\n2\n*?\nHS\n");
    write_file("data/b/plain.in", SAMPLE);
}

void fail_each_allocation(const char *arguments, const char *reset, const char *filter) {
    succeed(
        arena_format(&arena,
                     "try() { %s; \"$1\" %s >../got 2>../log; code=$?; }\n"
                     "plain() { %s; }\n"
                     "try dacey; wanted=$code; plain <../got >../expected\n"
                     "for ((n = 1; ; n++)); do\n"
                     "  FAIL_ALLOCATION=$n try dacey-faulty\n"
                     "  grep -q injected ../log || break\n"
                     "  [ $code = $wanted ] && plain <../got | cmp -s - ../expected && continue\n"
                     "  [ $code = 3 ] && grep -q 'out of memory' ../log && continue\n"
                     "  echo \"allocation $n: exit $code\"; cat ../log ../got; exit 1\n"
                     "done\n"
                     "[ $n -gt 3 ] && [ -z \"$(find . -name '.dacey*.tmp')\" ]",
                     reset, arguments, filter));
}

static void enter_empty_directory(void) {
    char *const own = arena_format(&arena, "%s/XXXXXX", scratch);
    require(own && mkdtemp(own) && chdir(own) == 0 && setenv("TMPDIR", own, 1) == 0);
    require(mkdir("work", 0700) == 0 && chdir("work") == 0);
    write_file("sample.in", SAMPLE);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

/* The program under test lies beside this one, and make runs us from the top of the tree. */
static void set_environment(const char *self) {
    const char *const directory = path_absolute(&arena, path_directory(&arena, self));
    const char *const temporary = getenv("TMPDIR");
    scratch = path_join(&arena, temporary ? temporary : "/tmp", "dacey-tests-XXXXXX");
    require(directory && scratch && mkdtemp(scratch));
    require(setenv("PATH", arena_format(&arena, "%s:%s", directory, getenv("PATH")), 1) == 0);
    require(setenv("SOURCE", path_absolute(&arena, "."), 1) == 0 && setenv("LC_ALL", "C", 1) == 0);
    require(unsetenv("DACEY_ISA") == 0 && unsetenv("NO_COLOR") == 0);
}

/* A test case for each file, named like "cli/run", which CK_RUN_CASE can select. */
static Suite *gather_tests(void) {
    Suite *const suite = suite_create("dacey");
    TCase *group = NULL;
    for (size_t i = 0; i < test_count; i++) {
        const char *const file = tests[i].test->file;
        if (i == 0 || strcmp(file, tests[i - 1].test->file) != 0) {
            group = tcase_create(path_with_extension(&arena, file + strlen("tests/"), ""));
            tcase_set_timeout(group, SECONDS_PER_TEST);
            tcase_add_checked_fixture(group, enter_empty_directory, NULL);
            suite_add_tcase(suite, group);
        }
        tcase_add_loop_test(group, tests[i].test, 0, tests[i].iterations);
    }
    return suite;
}

int main(int argc, char **argv) {
    require(argc > 0);
    set_environment(argv[0]);
    check_set_max_msg_size(8192);
    SRunner *const runner = srunner_create(gather_tests());
    srunner_run_all(runner, CK_ENV);
    const bool has_passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 && has_passed ? 0 : 1;
}
