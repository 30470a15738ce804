#include "app/program/tasks.h"
#include "files/open.h"
#include "program/plugin.h"

#include <sys/resource.h>

static Arena arena;

static Program build_plugin(const char *name) {
    succeed(arena_format(&arena, "\"$SOURCE/tests/fixtures/plugins/build.sh\" %s", name));
    const char *const path = arena_format(&arena, "./%s.so", name);
    return (Program){.name = name, .solver = plugin_named(path, path)};
}

static const struct {
    const char *name;
    ProgramStatus status;
    const char *detail, *stderr_tail;
} PLUGINS[] = {
    {"right", PROGRAM_PASSED, "", ""},
    {"chatty", PROGRAM_PASSED, "", ""},
    {"yes", PROGRAM_WRONG, "case 2: expected No, got Yes", ""},
    {"crash", PROGRAM_CRASH, "killed by signal 9 (Killed)", "last words"},
    {"load-crash", PROGRAM_CRASH, "killed by signal 9 (Killed), while it was being loaded",
     "last words"},
    {"exit", PROGRAM_CRASH, "exit code 0, before it had given its verdicts", ""},
    {"refuse", PROGRAM_CRASH, "the plug-in's solve returned 7", ""},
    {"two", PROGRAM_CRASH, "the plug-in gave the verdict 2, which is neither 0 nor 1", ""},
    {"unset", PROGRAM_CRASH, "the plug-in left a verdict unset, or set it to 255", ""},
    {"no-state", PROGRAM_CRASH, "the plug-in's create returned NULL", ""},
};

TEST_EACH(a_plugin_fails_alone, COUNT_OF(PLUGINS)) {
    const Program programs[] = {build_plugin(PLUGINS[_i].name), {.solver = solver_default()}};
    programs_check((Programs){(Program *)programs, 2}, PATIENCE, NULL);
    Runner runner = {0};
    const TaskResult result = run_with(&runner, sample_task(&programs[0], 1));
    ck_assert_str_eq(result.detail, PLUGINS[_i].detail);
    ck_assert_int_eq(result.status, PLUGINS[_i].status);
    ck_assert_str_eq(result.stderr_tail, PLUGINS[_i].stderr_tail);
    ck_assert_int_eq(run_with(&runner, sample_task(&programs[1], 1)).status, PROGRAM_PASSED);
    runner_free(&runner);
}

TEST_EACH(a_plugin_that_hangs_times_out, 2) {
    const Program program = build_plugin(_i ? "load-hang" : "hang");
    Task task = sample_task(&program, 2);
    task.limits.timeout = 0.2;
    programs_check((Programs){(Program *)&program, 1}, task.limits.timeout, NULL);
    const TaskResult result = run_once(task);
    ck_assert_int_eq(result.status, PROGRAM_TIMEOUT);
    ck_assert_uint_eq(result.input, NO_INPUT);
    assert_contains(result.detail,
                    _i ? "0.2 s, while it was being loaded" : "not done after 0.2 s");
}

TEST(a_plugin_is_held_to_the_limits_on_cpu_time_and_memory) {
    const Program spinner = build_plugin("spin");
    Task task = sample_task(&spinner, 1);
    task.limits = (Limits){.cpu_seconds = 0.1};
    ck_assert_str_eq(run_once(task).detail, "not done after 0.1 s of CPU time");
    const Program hog = build_plugin("hog");
    task = sample_task(&hog, 1);
    task.limits.memory_bytes = 100 << 20;
    ck_assert_str_eq(run_once(task).detail, "used more than 100 MiB of memory");
}

TEST(a_host_that_waits_for_its_next_task_has_no_timeout) {
    const Program program = {.solver = solver_default()};
    Task task = sample_task(&program, 1);
    task.limits.timeout = 1;
    Runner runner = {0};
    ck_assert_int_eq(run_with(&runner, task).status, PROGRAM_PASSED);
    succeed("sleep 1.2");
    ck_assert_int_eq(run_with(&runner, task).status, PROGRAM_PASSED);
    runner_free(&runner);
}

TEST(a_plugin_that_runs_apart_still_finds_its_files_until_it_is_gone) {
    require(setenv("TMPDIR", ".", 1) == 0);
    Program program = build_plugin("right");
    program.file.path = "given as a --program";
    const Input input = input_from_path("sample.in");
    Task task = sample_task(&program, 1);
    task.inputs = &input;
    ck_assert_str_eq(run_once(task).detail, "");
    succeed("rm right.so");
    const TaskResult result = run_once(task);
    ck_assert(result.cannot_start && result.input == NO_INPUT);
}

TEST(a_plugin_is_loaded_afresh_unless_it_is_to_stay) {
    const Program program = build_plugin("second-call");
    Task task = sample_task(&program, 1);
    Runner runner = {0};
    ck_assert_int_eq(run_with(&runner, task).status, PROGRAM_PASSED);
    task.stays_loaded = true;
    ck_assert_int_eq(run_with(&runner, task).status, PROGRAM_PASSED);
    ck_assert_int_eq(run_with(&runner, task).status, PROGRAM_WRONG);
    task.passes = 3; /* only the second is wrong */
    ck_assert_int_eq(run_with(&runner, task).status, PROGRAM_WRONG);
    runner_free(&runner);
}

TEST(a_solver_gets_many_files_in_one_call_and_each_is_checked) {
    const Program program = {.solver = solver_named("queue")};
    const Input inputs[] = {input_from_path("sample.in"), input_from_path("sample.in")};
    Task task = sample_task(&program, 2);
    task.inputs = inputs;
    task.threads = 2;
    Runner runner = {0};
    TaskResult result = run_with(&runner, task);
    ck_assert_int_eq(result.status, PROGRAM_PASSED);
    ck_assert(result.used.solve_ns > 0 && result.used.wall_ns > 0 && result.used.cpu_ns > 0);
    task.expected = (const uint8_t[]){SAMPLE_ANSWERS, ANSWER_YES, ANSWER_NO, ANSWER_END};
    result = run_with(&runner, task);
    ck_assert_str_eq(result.detail, "case 3: expected no more verdicts, got No");
    ck_assert_uint_eq(result.input, 1);
    task.expected = (const uint8_t[]){ANSWER_YES, SAMPLE_ANSWERS, SAMPLE_ANSWERS};
    result = run_with(&runner, task);
    ck_assert_str_eq(result.detail, "case 2: expected Yes, got No");
    ck_assert(result.input == 0 && result.check.wrong_cases == 4);
    runner_free(&runner);
}

TEST_EACH(an_input_that_is_gone_is_not_the_programs_fault, 2) {
    const Program program = _i ? (Program){.solver = solver_default()} : program_of("dacey solve");
    const Input input = input_from_path("sample.in");
    Task task = sample_task(&program, 1);
    task.inputs = &input;
    require(remove("sample.in") == 0);
    Runner runner = {0};
    TaskResult result;
    Error error;
    ck_assert(!runner_run(&runner, &task, &result, &error));
    assert_contains(error.text, "sample.in: cannot read it");
    runner_free(&runner);
}

TEST(the_check_learns_a_plugins_largest_side) {
    const Program program = build_plugin("small");
    programs_check((Programs){(Program *)&program, 1}, PATIENCE, NULL);
    ck_assert_uint_eq(program.solver->max_side, 2);
}

TEST(a_solvers_timeout_is_for_each_input) {
    const Program program = build_plugin("slow"); /* 40 ms for each call */
    Task task = sample_task(&program, 1);
    task.limits.timeout = 0.035;
    ck_assert_int_eq(run_once(task).status, PROGRAM_TIMEOUT);
    task.limits.timeout = 2;
    task.passes = 55;
    ck_assert_int_eq(run_once(task).status, PROGRAM_PASSED);
}

TEST(a_solvers_peak_starts_anew_with_each_task) {
    const Program program = build_plugin("hog");
    Task task = sample_task(&program, 1);
    task.stays_loaded = true;
    Runner runner = {0};
    const uint64_t first = run_with(&runner, task).used.peak_bytes;
    ck_assert_uint_lt(run_with(&runner, task).used.peak_bytes + (64 << 20), first);
    runner_free(&runner);
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* they have other heaps */
TEST(a_solver_that_is_timed_does_not_fault_its_buffers_in_for_each_pass) {
    enum { CASES = 2000, PASSES = 200 };
    succeed("dacey gen maze --cases 2000 >m.in; dacey solve m.in | cut -c1 | tr -d '\\n' >m.out");
    const char *const letters = read_file("m.out");
    uint8_t expected[CASES + 1] = {[CASES] = ANSWER_END};
    for (size_t i = 0; i < CASES; i++) expected[i] = letters[i] == 'Y' ? ANSWER_YES : ANSWER_NO;
    const Program program = {.solver = solver_default()};
    const Input input = input_from_path("m.in");
    Task task = sample_task(&program, 1);
    task.inputs = &input;
    task.expected = expected;
    task.passes = PASSES;
    task.stays_loaded = true;
    struct rusage before, after;
    require(getrusage(RUSAGE_CHILDREN, &before) == 0);
    ck_assert_int_eq(run_once(task).status, PROGRAM_PASSED);
    require(getrusage(RUSAGE_CHILDREN, &after) == 0);
    ck_assert_int_lt(after.ru_minflt - before.ru_minflt, 20L * PASSES);
}
#endif
