#include "support/harness.h"

#include "support/path.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static Arena arena;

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

void use_test_clock(void) {
    succeed("mkdir ../bin; for name in dacey sleep; do ln -s \"$(type -P dacey-faulty)\" "
            "../bin/$name; done");
    const char *const own = getenv("TMPDIR");
    require(setenv("PATH", arena_format(&arena, "%s/bin:%s", own, getenv("PATH")), 1) == 0);
    require(setenv("TEST_CLOCK", arena_format(&arena, "%s/clock", own), 1) == 0);
}

void make_tree(void) {
    write_file("data/a/good.in", SAMPLE);
    write_file("data/a/good.ans", SAMPLE_VERDICTS);
    write_file("data/a/wrong.in", SAMPLE);
    write_file("data/a/wrong.ans", "Yes\nYes\nNo\nYes\nNo\n");
    write_file("data/b/bad.in", "2\n2\n*.\nHS\n2\n*?\nHS\n");
    write_file("data/b/plain.in", SAMPLE);
}

/* The loop turns thousands of times, so its usual way starts no process but dacey.
 * Running out of memory ends dacey without joining its threads, which TSan would call a leak. */
void fail_each_allocation(const char *arguments, const char *reset, const char *filter) {
    succeed(arena_format(
        &arena,
        "TSAN_OPTIONS+=${TSAN_OPTIONS:+ report_thread_leaks=0}\n"
        "try() { %s; \"$1\" %s >../got 2>../log; code=$?; read -rd '' log <../log; }\n"
        "plain() { %s; }\n"
        "try dacey; wanted=$code; plain <../got >../expected\n"
        "for ((n = 1; ; n += ${ALLOCATION_STEP:-1})); do\n"
        "  FAIL_ALLOCATION=$n try dacey-faulty\n"
        "  [[ $log == *injected* ]] || break\n"
        "  [[ $code == 3 && $log == *'out of memory'* ]] && continue\n"
        "  [ $code = $wanted ] && plain <../got | cmp -s - ../expected && continue\n"
        "  echo \"allocation $n: exit $code\"; cat ../log ../got; exit 1\n"
        "done\n"
        "echo \"$n runs left these files:\"; [ $n -gt 3 ] && ! find . -name '.dacey*.tmp' | grep .",
        reset, arguments, filter));
}
