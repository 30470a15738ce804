/* How real programs are measured. These tests assert the way, and no time. */
#include "measure/duet.h"
#include "support/harness.h"

/* TSan starts a thread in each child of a fork, so there no program is one thread. */
#ifdef __SANITIZE_THREAD__
#define IS_UNDER_TSAN true
#else
#define IS_UNDER_TSAN false
#endif

/* Builds a right solution of sample.in that works for some milliseconds, after `first`. */
static void build(const char *name, const char *first) {
    write_file("p.c", formatted("#define _GNU_SOURCE\n#include <fcntl.h>\n#include <pthread.h>\n"
                                "#include <sched.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                                "#include <unistd.h>\n"
                                "static void *work(void *unused) {\n"
                                "    for (volatile int i = 0; i < 12000000; i++) {}\n"
                                "    return unused;\n"
                                "}\n"
                                "int main(void) {\n"
                                "    cpu_set_t cpus; pthread_t thread;\n"
                                "    sched_getaffinity(0, sizeof cpus, &cpus);\n"
                                "    %s; work(0);\n"
                                "    return puts(\"Yes No No Yes No\") < 0;\n"
                                "}\n",
                                first));
    succeed(formatted("cc -pthread p.c -o %s", name));
}

#define GATE "dacey gate sample.in --threshold 100000 --max-time 0.001 --json g.json "
#define BOTH GATE "--base-program a --candidate-program b"

/* Each run logs the CPUs that it may use. There are at least 12 duets. */
TEST(a_duet_is_held_to_one_of_the_cpus_that_dacey_may_use) {
    build("a",
          "FILE *log = fopen(getenv(\"LOG\"), \"a\");"
          "for (int i = 0; i < CPU_SETSIZE; i++) if (CPU_ISSET(i, &cpus)) fprintf(log, \"%d \", i);"
          "fputc('\\n', log)");
    succeed("cp a b; LOG=$PWD/free " BOTH " --metric cpu");
    assert_contains(read_file("g.json"), "\"duet\": true");
    succeed(
        "test $(awk 'NF == 1' free | wc -l) -ge 24 && test $(head -n 1 free | wc -w) -ge $(nproc)");
    expect("awk 'NF == 1' free | uniq | wc -l", 0, "1\n", "");
    succeed("last=$(head -n 1 free | awk '{ print $NF }'); LOG=$PWD/one taskset -c $last " BOTH
            " --metric cpu && test $(uniq one) = $last");
}

TEST(a_sleep_turns_the_gate_to_wall_time) {
    build("a", "");
    build("b", "usleep(5000)");
    const char *const out = succeed(BOTH).out;
    if (!IS_UNDER_TSAN) assert_contains(out, " waits\n");
    assert_contains(read_file("g.json"), "\n  \"metric\": \"time\"");
}

/* Held to one CPU, it would start none. */
TEST(a_thread_turns_the_gate_to_wall_time) {
    build("a", "if (CPU_COUNT(&cpus) >= atoi(getenv(\"CPUS\"))) pthread_create(&thread, 0, work, "
               "0), pthread_join(thread, 0)");
    build("b", "");
    assert_contains(succeed("CPUS=$(nproc) " BOTH).out, "base has several threads");
}

/* The one that comes second finds the file there, and fails. */
TEST(two_programs_that_share_a_file_are_not_blamed) {
    build("a", "if (open(getenv(\"LOCK\"), O_CREAT | O_EXCL, 0600) < 0) return 1;"
               "usleep(10000); unlink(getenv(\"LOCK\"))");
    const char *const out = succeed("cp a b; LOCK=$PWD/lock " BOTH " --metric cpu --strict").out;
    assert_contains(out, "share a file");
    assert_contains(read_file("g.json"), "\"duet\": false");
}

/* The machine can make any program wait, as for a page on disk. But it cannot do so in every run.
 */
TEST(a_plain_program_and_a_solver_are_one_thread_that_does_not_wait) {
    build("a", "");
    static const uint8_t EXPECTED[] = {ANSWER_YES, ANSWER_NO, ANSWER_NO,
                                       ANSWER_YES, ANSWER_NO, ANSWER_END};
    const Input input = input_from_memory(SAMPLE, strlen(SAMPLE));
    const Program programs[] = {{.command = command_line_of_text("./a", "")},
                                {.solver = solver_default()}};
    cpu_set_t cpus;
    require(cpu_hold(&cpus));
    Runner runner = {0};
    for (const Program *program = programs; program < programs + COUNT_OF(programs); program++) {
        const Task task = {program, &input, 1, EXPECTED, .threads = 1};
        bool is_plain = false;
        for (size_t tries = 0; tries < 20 && !is_plain; tries++) {
            TaskResult result;
            Error error;
            require(runner_run(&runner, &task, &result, &error) && result.status == PROGRAM_PASSED);
            is_plain = result.used.waited_ns == 0 &&
                       result.used.other_threads_ns < result.used.cpu_ns / 100;
        }
        ck_assert_msg(is_plain || (IS_UNDER_TSAN && !program->solver), "%s",
                      program->solver ? "the solver" : "the program");
    }
    runner_free(&runner);
}
