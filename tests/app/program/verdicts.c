#include "app/program/tasks.h"
#include "base/unicode.h"

static const struct {
    const char *command;
    ProgramStatus status;
    uint64_t wrong_cases, first_wrong_case;
    const char *detail;
} ENDINGS[] = {
    {"dacey solve", PROGRAM_PASSED, 0, 0, ""},
    {"printf 'yes  NO\\r\\nNo Yes\\n\\nno'", PROGRAM_PASSED, 0, 0, ""},
    {"echo Yes Yes No No No", PROGRAM_WRONG, 2, 2, "case 2: expected No, got Yes"},
    {"echo Yes No", PROGRAM_WRONG, 3, 3, "case 3: expected No, got nothing"},
    {"echo No No", PROGRAM_WRONG, 4, 1, "case 1: expected Yes, got No"},
    {"dacey solve; echo No No", PROGRAM_WRONG, 1, 6, "case 6: expected no more verdicts, got No"},
    {"echo No No No Yes No No", PROGRAM_WRONG, 1, 1, "case 1: expected Yes, got No"},
    {"printf 'Yes No\\0 No Yes No'", PROGRAM_WRONG, 1, 2, "case 2: expected No, got No" STORED_NUL},
    {"printf 'Yes\\fNo\\vNo\\tYes\\rNo'", PROGRAM_PASSED, 0, 0, ""},
    {"printf '\\357\\273\\277'; dacey solve", PROGRAM_WRONG, 1, 1,
     "case 1: expected Yes, got \xEF\xBB\xBFYes (with a byte order mark)"},
    {"printf 'Yes No\\302\\240 No Yes No'", PROGRAM_WRONG, 1, 2,
     "case 2: expected No, got No\xC2\xA0 (with a no-break space)"},
    {"printf Yes | iconv -t UTF-16BE", PROGRAM_WRONG, 5, 1,
     "case 1: expected Yes, got " STORED_NUL "Y" STORED_NUL "e" STORED_NUL "s (in UTF-16)"},
    {"printf '\\377\\376Y'", PROGRAM_WRONG, 5, 1,
     "case 1: expected Yes, got \xFF\xFEY (in UTF-16, with a byte order mark)"},
    {"dacey solve; printf '\\32'", PROGRAM_WRONG, 1, 6,
     "case 6: expected no more verdicts, got \32"},
    {"sh -c 'exit 127'", PROGRAM_CRASH, 0, 0, "exit code 127"},
    {"sh -c 'exit 126'; exit", PROGRAM_CRASH, 0, 0, "exit code 126"},
    {"cd . && nowhere", PROGRAM_CRASH, 0, 0, "exit code 127 (command not found)"},
    {"kill -TTIN 0", PROGRAM_CRASH, 0, 0, "stopped for touching the terminal"},
    {"dacey solve; exit 3", PROGRAM_CRASH, 0, 0, "exit code 3, with 5 of 5 verdicts printed"},
    {"sh -c 'kill -SEGV $$'; exit", PROGRAM_CRASH, 0, 0,
     "exit code 139 (the shell's code for signal 11, Segmentation fault)"},
    {"sh -c 'exit 139'", PROGRAM_CRASH, 0, 0, "exit code 139"},
    {"kill -ABRT $$", PROGRAM_CRASH, 0, 0, "killed by signal 6 (Aborted)"},
    {"printf 'Yes No N'; kill -SEGV $$", PROGRAM_CRASH, 0, 0,
     "killed by signal 11 (Segmentation fault), with 2 of 5 verdicts printed"},
    {"echo No; exit 1", PROGRAM_CRASH, 1, 1, "case 1: expected Yes, got No; then exit code 1"},
    {"yes Yes", PROGRAM_WRONG, 3, 2,
     "case 2: expected No, got Yes; then stopped for printing far more than its verdicts"},
    {"cat /dev/zero", PROGRAM_WRONG, 0, 0, "stopped for printing far more than its verdicts"},
    {"exec 3<&0; (sleep 999; dacey solve <&3) &", PROGRAM_WRONG, 5, 1,
     "case 1: expected Yes, got nothing; it exited with work still running"},
    {"sleep 999 & dacey solve", PROGRAM_PASSED, 0, 0, ""},
    {"nowhere", PROGRAM_CRASH, 0, 0, "exit code 127 (command not found)"},
    {"./sample.in", PROGRAM_CRASH, 0, 0, "exit code 126 (command not executable)"},
    {"kill -KILL $PPID; sleep 999", PROGRAM_CRASH, 0, 0, "its parent process was killed"},
};

TEST_EACH(each_ending_has_its_status_and_its_words, COUNT_OF(ENDINGS)) {
    const TaskResult result = run_command(ENDINGS[_i].command, 1);
    ck_assert_str_eq(result.detail, ENDINGS[_i].detail);
    ck_assert_int_eq(result.status, ENDINGS[_i].status);
    ck_assert_uint_eq(result.check.wrong_cases, ENDINGS[_i].wrong_cases);
    ck_assert_uint_eq(result.check.first_wrong_case, ENDINGS[_i].first_wrong_case);
    ck_assert_uint_eq(result.input, result.status && !result.cannot_start ? 0 : NO_INPUT);
    ck_assert(result.cannot_start == (strstr(result.detail, "(command not") != NULL));
}

TEST(right_verdicts_are_those_that_were_printed) {
    ck_assert_uint_eq(run_command("true", 1).check.right_cases, 0);
    ck_assert_uint_eq(run_command("echo Yes Yes No", 1).check.right_cases, 2);
    ck_assert_uint_eq(run_command("echo Yes No No Yes; exit 1", 1).check.right_cases, 4);
    ck_assert_uint_eq(run_command("dacey solve; echo No", 1).check.right_cases, 5);
    const Program solver = {.solver = solver_default()};
    ck_assert_uint_eq(run_once(sample_task(&solver, 1)).check.right_cases, 5);
}

TEST(a_tool_that_fails_gives_its_first_lines) {
    Program program = program_of("echo a; seq 99 >&2; exit 1");
    const Task tool = {.program = &program};
    Runner runner = {0};
    TaskResult result;
    const char *lines = NULL;
    Error error;
    ck_assert(runner_run_tool(&runner, &tool, &result, &lines, &error));
    ck_assert_str_eq(result.detail, "exit code 1");
    ck_assert_str_eq(lines, "a\n1\n2\n3\n4\n5\n6\n7\n8\n9");
    program.command = command_line_of_words((Strings){(const char *[]){"nowhere"}, 1}, "");
    ck_assert(runner_run_tool(&runner, &tool, &result, &lines, &error));
    ck_assert(result.cannot_start);
    runner_free(&runner);
}

TEST(a_timeout_blames_no_case) {
    const Program program = program_of("sleep 999");
    Task task = sample_task(&program, 1);
    task.limits.timeout = 0.05;
    const TaskResult result = run_once(task);
    ck_assert_int_eq(result.status, PROGRAM_TIMEOUT);
    ck_assert_str_eq(result.detail, "not done after 0.05 s");
    ck_assert_uint_ge(result.used.wall_ns, 50 * NS_PER_MS);
}

TEST(every_pass_over_every_input_is_checked) {
    const Program program =
        program_of("echo >>runs; if [ $(wc -l <runs) = 5 ]; then echo junk; else dacey solve; fi");
    Task task = sample_task(&program, 3);
    task.passes = 3;
    const TaskResult result = run_once(task);
    ck_assert_str_eq(result.detail, "case 1: expected Yes, got junk");
    ck_assert_uint_eq(result.input, 1);
    ck_assert_str_eq(read_file("runs"), "\n\n\n\n\n");
}

TEST(times_add_up_over_inputs) {
    const TaskResult result = run_command("sleep 0.05; dacey solve", 3);
    ck_assert_uint_ge(result.used.wall_ns, 150 * NS_PER_MS);
    ck_assert_uint_gt(result.used.cpu_ns, 0);
}

TEST(one_line_longer_than_any_pipe_is_whole) {
    enum { CASES = 600000 };
    static uint8_t expected[CASES + 1];
    memset(expected, ANSWER_YES, CASES);
    expected[CASES - 1] = ANSWER_NO;
    expected[CASES] = ANSWER_END;
    const Program program = program_of("yes Yes | head -n 600000 | tr '\\n' ' '");
    Task task = sample_task(&program, 1);
    task.expected = expected;
    ck_assert_str_eq(run_once(task).detail, "case 600000: expected No, got Yes");
}

TEST(an_answer_that_is_no_verdict_matches_nothing) {
    const Program program = program_of("echo Maybe");
    Task task = sample_task(&program, 1);
    task.expected = (const uint8_t[]){ANSWER_OTHER, ANSWER_END};
    ck_assert_int_eq(run_once(task).status, PROGRAM_WRONG);
}

TEST(the_start_and_the_end_of_stderr_are_kept) {
    ck_assert_str_eq(run_command("printf 'a\\0b\\n\\n' >&2", 1).stderr_tail, "a" STORED_NUL "b");
    ck_assert_str_eq(run_command("seq 15 >&2", 1).stderr_tail,
                     "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15");
    ck_assert_str_eq(run_command("seq 16 >&2", 1).stderr_tail,
                     "1\n2\n3\n4\n5\n...\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16");
    ck_assert_str_eq(run_command("seq 99999 >&2", 1).stderr_tail,
                     "1\n2\n3\n4\n5\n...\n99990\n99991\n99992\n99993\n99994\n99995\n99996\n99997\n"
                     "99998\n99999");
    const TaskResult long_line = run_command("head -c 5000 /dev/zero >&2; echo end >&2", 1);
    assert_contains(long_line.stderr_tail, STORED_NUL "..." STORED_NUL);
    ck_assert_str_eq(strchr(long_line.stderr_tail, 'e'), "end");
    ck_assert_str_eq(run_command("echo noise >&2; dacey solve", 1).stderr_tail, "");
}

TEST(a_workload_is_named_in_the_environment) {
    const Program program = program_of("yes | head -c 3000000; [ \"$DACEY_WORKLOAD\" = 'a b' ]");
    require(setenv("DACEY_WORKLOAD", "outer", 1) == 0);
    ck_assert_str_eq(
        run_once(
            (Task){.program = &program, .variable = "DACEY_WORKLOAD=a b", .awaits_leftovers = true})
            .detail,
        "");
}

TEST_EACH(a_wrapper_goes_in_front, 2) {
    write_file("wrapper", "\"$@\"; echo \"$2\" >>wrapped\n");
    const Program program = _i ? (Program){.solver = solver_default()} : program_of("dacey solve");
    Task task = sample_task(&program, 1);
    task.wrapper = (Strings){.items = (const char *[]){"sh", "wrapper"}, .count = 2};
    Runner runner = {0};
    ck_assert_int_eq(run_with(&runner, task).status, PROGRAM_PASSED);
    ck_assert_str_eq(read_file("wrapped"), _i ? "host\n" : "solve\n");
    runner_free(&runner);
}

/* The helper prints once the program has exited and its group has been killed. Three generations
 * stand between it and the supervisor, so it has the time. */
TEST(what_is_printed_after_the_exit_does_not_count) {
    write_file("late", "if [ $1 -gt 0 ]; then setsid sh late $(($1 - 1)) & wait; exit; fi\n"
                       "exec <fifo; touch ready; read _; echo Yes No No Yes No\n");
    const TaskResult result = run_command("mkfifo fifo; sleep 999 >fifo & setsid sh late 3 &\n"
                                          "until [ -e ready ]; do sleep 0.01; done",
                                          1);
    ck_assert_int_eq(result.status, PROGRAM_WRONG);
    ck_assert_uint_eq(result.check.given, 0);
}

TEST(a_workloads_time_includes_the_work_that_is_left_running) {
    Program program = program_of("(sleep 0.2; seq 99999 >&2; touch done) &");
    Task task = {.program = &program,
                 .variable = "DACEY_WORKLOAD=w",
                 .awaits_leftovers = true,
                 .limits.timeout = PATIENCE};
    TaskResult result = run_once(task);
    ck_assert_int_eq(result.status, PROGRAM_PASSED);
    ck_assert_uint_ge(result.used.wall_ns, 200 * NS_PER_MS);
    succeed("[ -e done ]");
    program = program_of("sleep 999 & exit 1");
    ck_assert_str_eq(run_once(task).detail, "exit code 1");
    program = program_of("setsid sleep 999 &");
    task.limits.timeout = 0.1;
    ck_assert_int_eq(run_once(task).status, PROGRAM_TIMEOUT);
}

TEST(under_a_wrapper_what_is_left_running_is_asked_to_end) {
    const Program program =
        program_of("(trap 'sleep 0.05; touch told; exit' TERM; sleep 999 & touch ready; wait) &\n"
                   "until [ -e ready ]; do sleep 0.01; done");
    Task task = {.program = &program};
    ck_assert_int_eq(run_once(task).status, PROGRAM_PASSED);
    succeed("[ ! -e told ] && rm ready");
    task.wrapper = (Strings){.items = (const char *[]){"env"}, .count = 1};
    ck_assert_int_eq(run_once(task).status, PROGRAM_PASSED);
    succeed("[ -e told ]");
}
