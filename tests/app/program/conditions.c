#include "app/program/tasks.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define MIB (UINT64_C(1) << 20)

static void build_needy(void) {
    succeed("cc -pthread \"$SOURCE/tests/fixtures/programs/needy.c\" -o needy");
}

static void limit(int resource, rlim_t soft, bool is_hard) {
    struct rlimit limits;
    require(getrlimit(resource, &limits) == 0);
    limits = (struct rlimit){.rlim_cur = soft, .rlim_max = is_hard ? soft : limits.rlim_max};
    require(setrlimit(resource, &limits) == 0);
}

TEST(peak_memory_is_the_programs_own) {
    build_needy();
    const size_t size = 256 * MIB;
    require(mmap(NULL, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0) !=
            MAP_FAILED);
    Runner runner = {0};
    const Program large = program_of("./needy heap");
    const Program tiny = program_of("./needy");
    const Program solver = {.solver = solver_default()};
    const uint64_t peak = run_with(&runner, sample_task(&large, 0)).used.peak_bytes;
    ck_assert(peak > 60 * MIB && peak < 80 * MIB);
    ck_assert_uint_lt(run_with(&runner, sample_task(&tiny, 0)).used.peak_bytes, 32 * MIB);
    const uint64_t solver_peak = run_with(&runner, sample_task(&solver, 1)).used.peak_bytes;
    ck_assert(solver_peak > 0 && solver_peak < size / 2);
    runner_free(&runner);
}

TEST(a_program_gets_a_large_stack_up_to_the_hard_limit) {
    build_needy();
    limit(RLIMIT_STACK, 8 * MIB, false);
    ck_assert_str_eq(run_command("./needy stack", 0).detail, "");
    ck_assert_str_eq(run_command("./needy threads", 0).detail, "");
    limit(RLIMIT_STACK, 16 * MIB, true);
    limit(RLIMIT_STACK, 8 * MIB, false);
    ck_assert_str_eq(run_command("[ $(ulimit -s) = 16384 ]", 0).detail, "");
    ck_assert_int_eq(run_command("./needy stack", 0).signal, SIGSEGV);
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* they reserve terabytes */
TEST(large_stacks_leave_room_for_threads_in_a_small_address_space) {
    build_needy();
    limit(RLIMIT_STACK, 12 * MIB, false);
    limit(RLIMIT_AS, 1024 * MIB, false);
    ck_assert_str_eq(run_command("[ $(ulimit -s) = 12288 ]", 0).detail, ""); /* never lowered */
    ck_assert_str_eq(run_command("./needy threads", 0).detail, "");
}
#endif

TEST(a_crash_is_not_run_again) {
    limit(RLIMIT_STACK, 8 * MIB, false);
    succeed("cp sample.in other.in");
    expect("dacey judge -q -j 2 *.in --command 'printf x >>runs; exit 4'", 1, NULL, "");
    ck_assert_str_eq(read_file("runs"), "xx");
}

TEST(no_core_is_dumped) {
    expect("ulimit -Sc hard; dacey judge -q sample.in --command '[ $(ulimit -c) = 0 ] && "
           "grep -qx 00000000 /proc/self/coredump_filter && dacey solve'",
           0, "", "");
}

static const struct {
    const char *command;
    Limits limits;
    ProgramStatus status;
    const char *detail;
} LIMITED[] = {
    {"./needy heap", {.memory_bytes = 96 * MIB}, PROGRAM_PASSED, ""},
    {"./needy heap 300", {.memory_bytes = 96 * MIB}, PROGRAM_PASSED, ""},
    {"./needy heap", {.memory_bytes = 64 * MIB}, PROGRAM_MEMORY, "64 MiB"},
    {"./needy heap 999000 & setsid ./needy heap 999000; wait",
     {.memory_bytes = 96 * MIB},
     PROGRAM_MEMORY,
     "96 MiB"},
    {"sleep 0.3", {.cpu_seconds = 0.2}, PROGRAM_PASSED, ""},
    {"./needy", {.cpu_seconds = 1e-6}, PROGRAM_TIMEOUT, "1e-06 s of CPU"},
    {"(setsid yes &); sleep 999", {.cpu_seconds = 0.1}, PROGRAM_TIMEOUT, "0.1 s of CPU"},
    {"while :; do ./needy; done", {.cpu_seconds = 0.1}, PROGRAM_TIMEOUT, "0.1 s of CPU"},
    {"sleep 999", {.timeout = 0.1, .cpu_seconds = 9}, PROGRAM_TIMEOUT, "0.1 s"},
    {"yes", {.timeout = 0.1, .cpu_seconds = 999}, PROGRAM_TIMEOUT, "0.1 s"},
};

TEST_EACH(limits_are_on_all_processes_together, COUNT_OF(LIMITED)) {
    build_needy();
    const Program program = program_of(LIMITED[_i].command);
    const TaskResult result = run_once((Task){.program = &program, .limits = LIMITED[_i].limits});
    assert_contains(result.detail, LIMITED[_i].detail);
    ck_assert(!strstr(result.detail, "CPU") == !strstr(LIMITED[_i].detail, "CPU"));
    ck_assert_int_eq(result.status, LIMITED[_i].status);
}

/* It would be done before twice the limit, and the supervisor looks many times before that. */
TEST(a_program_is_stopped_at_its_cpu_limit_and_no_later) {
    write_file("p.c", "#include <stdio.h>\n#include <time.h>\n#include <unistd.h>\n"
                      "int main(void) { while (clock() < CLOCKS_PER_SEC * 0.3) {} sleep(5); return "
                      "!fopen(\"late\", \"w\"); }");
    succeed("cc p.c -o p");
    const Program program = program_of("./p");
    ck_assert_int_eq(run_once((Task){.program = &program, .limits.cpu_seconds = 0.2}).status,
                     PROGRAM_TIMEOUT);
    succeed("[ ! -e late ]");
}

/* The supervisor is held while the program prints its last blanks and exits, so it learns of the
 * flood only after the end. */
TEST_EACH(a_flood_in_a_programs_last_moment_counts, 2) {
    enum { MOST_BYTES = (1 << 20) + 16 * 5, LAST_BYTES = 100 };
    write_file(
        "p.c",
        formatted(
            "#include <signal.h>\n#include <stdio.h>\n#include <sys/ioctl.h>\n#include <unistd.h>\n"
            "int main(void) {\n"
            "    const pid_t supervisor = getppid(), self = getpid();\n"
            "    printf(\"%%-%ds\", \"Yes No No Yes No\"); fflush(stdout);\n"
            "    for (int unread = 1; unread; usleep(1000)) ioctl(1, FIONREAD, &unread);\n"
            "    usleep(20000); kill(supervisor, SIGSTOP); usleep(20000);\n"
            "    if (fork() == 0) { while (getppid() == self) usleep(1000); return "
            "kill(supervisor, SIGCONT); }\n"
            "    printf(\"%%%ds\", \"\");\n"
            "}",
            MOST_BYTES - LAST_BYTES, LAST_BYTES + _i));
    succeed("cc p.c -o p");
    ck_assert_int_eq(run_command("./p", 1).status, _i ? PROGRAM_WRONG : PROGRAM_PASSED);
}

TEST(memory_is_watched_after_the_main_thread_has_ended) {
    write_file(
        "p.c",
        "#include <pthread.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
        "void *grow(void *heap) { usleep(50000); memset(malloc(64 << 20), 1, 64 << 20); pause(); "
        "}\n"
        "int main(void) { pthread_t thread; pthread_create(&thread, 0, grow, 0); pthread_exit(0); "
        "}");
    succeed("cc -w -fno-builtin -pthread p.c -o p");
    const Program program = program_of("./p");
    const Task task = {.program = &program, .limits = {.timeout = 20, .memory_bytes = 32 * MIB}};
    ck_assert_int_eq(run_once(task).status, PROGRAM_MEMORY);
}

/* It shares one CPU with a rival that outranks it, so it gets a small part of the time. */
TEST(under_a_cpu_limit_waiting_for_a_cpu_is_no_timeout) {
    succeed("cpu=$(taskset -pc $$ | grep -o '[0-9]*$'); taskset -c $cpu yes >/dev/null & echo $! "
            ">rival; echo \"exec taskset -c $cpu nice sh -c 'until [ -e go ]; do :; done'\" >p");
    succeed("(sleep 0.8; touch go; kill $(cat rival)) >/dev/null 2>&1 &");
    const Program program = program_of("sh p");
    const Task task = {.program = &program, .limits = {.timeout = 0.5, .cpu_seconds = 9}};
    ck_assert_str_eq(run_once(task).detail, "");
}

TEST(parallel_runs_get_equal_shares_of_the_memory_and_no_second_run) {
    build_needy();
    Runner runner = {.at_once = 2, .capacity = machine_capacity()};
    runner.capacity.memory_bytes = 160 * MIB;
    const Program program = program_of("printf x >>runs; ./needy heap 300");
    ck_assert_int_eq(run_with(&runner, sample_task(&program, 0)).status, PROGRAM_PASSED);
    runner.at_once = 4;
    const Program lasting = program_of("printf x >>runs; ./needy heap 999000");
    const TaskResult result = run_with(&runner, sample_task(&lasting, 0));
    ck_assert_int_eq(result.status, PROGRAM_MEMORY);
    assert_contains(result.detail, "machine");
    ck_assert_str_eq(read_file("runs"), "xx");
    runner_free(&runner);
}

TEST(fewer_run_at_once_if_a_share_would_be_too_small) {
    const uint64_t memory = machine_capacity().memory_bytes;
    const uint32_t most = runners_at_once(1024, 0);
    ck_assert(most == 1 || memory / most >= 2048 * MIB);
    ck_assert_uint_eq(runners_at_once(2, 0), memory >= 4096 * MIB ? 2 : 1);
    ck_assert_uint_eq(runners_at_once(2, memory / 2 + 1), 1);
    ck_assert_uint_eq(runners_at_once(2, 2 * memory), 1);
}

/* The program stops its supervisor, as a dacey that is suspended and reads nothing would. */
TEST(time_in_which_the_supervisor_is_held_up_is_no_timeout) {
    const Program program = program_of("kill -STOP $PPID; sleep 2.1; kill -CONT $PPID");
    ck_assert_str_eq(run_once((Task){.program = &program, .limits.timeout = 2}).detail, "");
}

TEST(each_run_apart_starts_in_an_empty_folder_that_is_removed) {
    succeed("mkdir tmp");
    require(setenv("TMPDIR", "tmp", 1) == 0);
    Program program = program_of("[ -z \"$(ls -A)\" ] && mkdir -p a/b && chmod 0 a && dacey solve");
    program.file.path = "given as a --program";
    Runner runner = {0};
    ck_assert_str_eq(run_with(&runner, sample_task(&program, 3)).detail, "");
    expect("ls tmp | wc -l; ls -A tmp/*", 0, "1\n", "");
    runner_free(&runner);
}

static const struct {
    const char *text, *words; /* each word ends with |; NULL if the shell must run it */
} COMMANDS[] = {
    {"./mine", "./mine|"},
    {" java\t-Xss8m -cp a:b Main --x=1 ", "java|-Xss8m|-cp|a:b|Main|--x=1|"},
    {"'./my $prog' \"a 'b\"c ''", "./my $prog|a 'bc||"},
    {"./echo", "./echo|"},
    {"ech o", "ech|o|"},
    {"echo Yes", NULL},
    {". ./script", NULL},
    {"while", NULL},
    {"'time' ./mine", NULL},
    {"A=1 ./mine", NULL},
    {"./mine \"$A\"", NULL},
    {"./mine 'open", NULL},
    {"./mine *.in", NULL},
    {"~/mine", NULL},
    {"./mine # note", NULL},
    {"./a\n./b", NULL},
    {"./a 2>log", NULL},
    {"./a\\ b", NULL},
};

TEST_EACH(only_plain_words_skip_the_shell, COUNT_OF(COMMANDS)) {
    const CommandLine program = program_of(COMMANDS[_i].text).command;
    char words[128] = "";
    char *end = words;
    for (size_t i = 0; program.arguments[i]; i++) {
        end = stpcpy(stpcpy(end, program.arguments[i]), "|");
    }
    char through_shell[128];
    (void)snprintf(through_shell, sizeof through_shell, "/bin/sh|-c|%s|", COMMANDS[_i].text);
    ck_assert_str_eq(words, COMMANDS[_i].words ? COMMANDS[_i].words : through_shell);
}

TEST(a_script_runs_with_or_without_its_first_line) {
    succeed(
        "echo 'dacey solve' >bare; printf '#!/bin/sh\\nkill -SEGV $$' >crash; chmod +x bare crash");
    ck_assert_str_eq(run_command("./bare", 1).detail, "");
    ck_assert_int_eq(run_command("./crash", 1).signal, SIGSEGV);
    assert_contains(run_command("nowhere", 1).stderr_tail, "nowhere");
}

TEST(a_program_starts_in_its_directory_with_nothing_of_ours) {
    write_file("d/keep", "");
    Program program = program_of("awk 'BEGIN { exit ENVIRON[\"PWD\"] !~ /d$/ }'");
    program.command.directory = "d/";
    ck_assert_str_eq(run_once(sample_task(&program, 0)).detail, "");
    ck_assert_str_eq(
        run_command("[ -z \"$DACEY_HELPER$LD_BIND_NOW\" ] && [ -f /dev/stdin ] && dacey solve", 1)
            .detail,
        "");
    ck_assert_str_eq(run_command("grep -q 'SigBlk:.0*$' /proc/self/status", 0).detail, "");
}

/* It leaves a process in its group, one in a session of its own, and an orphan's child. */
#define LITTER                                                                                     \
    "echo $$ >>pids; sleep 999 & echo $! >>pids; setsid sleep 999 & echo $! >>pids\n"              \
    "(setsid sh -c 'sleep 999 & echo $! >>pids; echo >>ready.$0; wait' $$ &)\n"                    \
    "until [ -e ready.$$ ]; do sleep 0.01; done; echo >>all-ready\n"

static void assert_all_ended(size_t programs) {
    char count[16];
    (void)snprintf(count, sizeof count, "%zu\n", 4 * programs);
    expect("for pid in $(cat pids); do [ ! -e /proc/$pid ] || exit 1; done; wc -l <pids", 0, count,
           "");
}

TEST_EACH(no_process_outlives_its_task, 3) {
    static const char *const ENDS[] = {LITTER "exit 0", LITTER "yes",
                                       LITTER "kill -KILL $PPID; wait"};
    const Program program = program_of(ENDS[_i]);
    Runner runner = {0};
    ck_assert_int_ne(run_with(&runner, sample_task(&program, 1)).status, PROGRAM_PASSED);
    assert_all_ended(1);
    const Program next = program_of("dacey solve");
    ck_assert_int_eq(run_with(&runner, sample_task(&next, 1)).status, PROGRAM_PASSED);
    runner_free(&runner);
}

static void *run_until_cancelled(void *task) {
    Runner runner = {0};
    TaskResult result;
    Error error;
    const bool has_run = runner_run(&runner, task, &result, &error);
    runner_free(&runner);
    return has_run ? task : NULL;
}

/* No signal reaches the programs, and the shell sees dacey's end only after theirs. */
TEST(on_sigquit_the_programs_end_before_dacey_does) {
    write_file("litter", LITTER "wait");
    succeed("touch all-ready; dacey judge sample.in --command 'sh litter' & ours=$!\n"
            "until [ -s all-ready ]; do sleep 0.01; done; kill -QUIT $ours\n{ wait $ours; } "
            "2>/dev/null\n"
            "for pid in $(cat pids); do [ ! -e /proc/$pid ] || exit 1; done");
}

TEST(cancelling_ends_all_that_run_at_once) {
    Cancel cancel = {0};
    const Program program = program_of(LITTER "wait");
    Task task = sample_task(&program, 1);
    task.cancel = &cancel;
    pthread_t threads[6];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        require(pthread_create(&threads[i], NULL, run_until_cancelled, &task) == 0);
    }
    succeed("touch all-ready; until [ $(wc -l <all-ready) = 6 ]; do sleep 0.02; done");
    cancel_request(&cancel);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *has_run = NULL;
        require(pthread_join(threads[i], &has_run) == 0);
        ck_assert_ptr_null(has_run);
    }
    assert_all_ended(COUNT_OF(threads));
}
