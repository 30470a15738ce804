/* gate on a made-up machine, and its reports. */
#include "commands/gate/gate.h"
#include "support/fake_machine.h"
#include "support/harness.h"
#include "support/messages.h"

#define MS NS_PER_MS

static FakeMachine machine;
static Testbed testbed;
static Workloads workloads;
static GateOptions options = {.threshold = 5, .max_time = 20, .metric = METRIC_TIME};
static GateResults results;
static Program programs[] = {{.name = "base", .threads = UNSET, .file.path = "base.c"},
                             {.name = "candidate", .threads = UNSET, .file.path = "candidate.c"}};

static void set_up(FakeProgram base, FakeProgram candidate, size_t workload_count) {
    base.name = "base";
    candidate.name = "candidate";
    machine =
        (FakeMachine){.programs = {base, candidate, {.name = "--prepare", .run_ns = 900 * MS}}};
    testbed = fake_testbed(&machine);
    workloads = fake_workloads(&machine, workload_count);
}

static Report run_gate(void) {
    testbed.metric = options.metric;
    results = *gate_run(&options, programs, &workloads, &testbed);
    return (Report){
        .command = "gate", .findings = gate_findings(&results), .is_strict = options.is_strict};
}

static ExitCode code_of(Report report) {
    report_rule(&report);
    return report.ruling.code;
}

static Report gate_of(FakeProgram base, FakeProgram candidate) {
    set_up(base, candidate, 1);
    return run_gate();
}

static const FakeProgram STEADY = {.run_ns = 30 * MS};

TEST(a_slower_candidate_fails) {
    const Report report = gate_of(STEADY, (FakeProgram){.run_ns = 36 * MS});
    ck_assert(code_of(report) == EXIT_CHECK_FAILED);
    const char *const text = written_by(write_summary, report);
    assert_contains(text,
                    "30.0 ms    36.0 ms  +20.0%  +20.0%..+20.0%    +20.0%     24  regression\n");
    assert_contains(text, "\nw0: regression: ");
    assert_contains(text, "\nFAILED: 1 of 1");
    assert_contains(written_by(write_junit, report), "<failure message=\"regression: ");
    const char *const json = written_by(gate_json, report);
    assert_contains(json, "\"passed\": false,\n  \"outcome\": \"regression\",\n");
    assert_contains(json, "\"base_ns\": 30000000.0,\n      \"candidate_ns\": 36000000.0,\n"
                          "      \"ratio\": {\n        \"median\": 1.2,");
}

TEST(a_faster_candidate_passes_on_the_repeats_that_the_slower_needs) {
    const Report report = gate_of((FakeProgram){.run_ns = 4 * MS}, (FakeProgram){.run_ns = MS});
    ck_assert(code_of(report) == EXIT_OK && results.rows->repeats == 6);
    const char *const text = written_by(write_summary, report);
    assert_contains(text, "4.00 ms    1.00 ms  -75.0%");
    assert_contains(text, " 25  pass\n\nPASSED: ");
    assert_contains(written_by(gate_json, report), "\"passed\": true,\n  \"outcome\": \"pass\"");
    assert_contains(written_by(write_junit, report), "failures=\"0\" errors=\"0\" skipped=\"0\"");
    ck_assert_str_eq(written_by(write_failures, report), "");
}

TEST(a_pass_on_few_runs_says_so) {
    const FakeProgram slow = {.run_ns = 300 * MS};
    assert_contains(written_by(write_summary, gate_of(slow, slow)), "only 24 runs");
}

TEST(either_side_may_run_first) {
    (void)gate_of(STEADY, STEADY);
    size_t base_first = 0;
    ck_assert_uint_eq(strlen(machine.log), 4 + 2 * 150);
    for (const char *pair = machine.log + 4; *pair; pair += 2) {
        ck_assert_int_ne(pair[0], pair[1]);
        base_first += *pair == 'b';
    }
    ck_assert(base_first > 50 && base_first < 100);
}

TEST(stalls_are_a_regression_and_are_counted) {
    const Report report =
        gate_of(STEADY, (FakeProgram){.run_ns = 30 * MS, .stall_every = 10, .stall_ns = 600 * MS});
    assert_contains(written_by(write_failures, report), "w0: regression: ");
    assert_contains(written_by(write_failures, report), "stalled in 17 of 168 pairs");
    assert_contains(written_by(gate_json, report),
                    "\"base_stalls\": 0,\n      \"candidate_stalls\": 17\n");
}

TEST_EACH(an_inconclusive_row_says_what_was_seen_and_fails_only_when_strict, 2) {
    options.is_strict = _i;
    const Report report = gate_of(
        STEADY, (FakeProgram){.run_ns = 30 * MS, .stall_every = 20, .stall_ns = 20000 * MS});
    ck_assert_int_eq(code_of(report), _i ? EXIT_CHECK_FAILED : EXIT_OK);
    const char *const text = written_by(write_summary, report);
    assert_contains(text, "stalled in 4 of 78");
    assert_contains(text, _i ? "\nFAILED: 1 of 1" : "\nINCONCLUSIVE: no ruling on 1 of 1 workload");
    assert_contains(written_by(write_junit, report), _i ? "<failure " : "<skipped ");
    assert_contains(written_by(gate_json, report),
                    _i ? "\"passed\": false,\n  \"outcome\": \"inconclusive\""
                       : "\"passed\": true,\n  \"outcome\": \"inconclusive\"");
    Report troubled = report;
    troubled.trouble = "the disk is full";
    assert_contains(written_by(gate_json, troubled), "\"outcome\": \"failed\"");
}

/* The upper bound is twice as far from the estimate as it may be, which takes 4 times the 9 s, and
 * a margin. */
TEST(an_inconclusive_row_says_what_would_settle_it) {
    const Report report = gate_of(STEADY, STEADY);
    Decision *const decision = &results.rows->decision;
    *decision = (Decision){DECIDED_INCONCLUSIVE, .pairs = 48, .ratio = {1, 0.85, 1.1499, true}};
    assert_contains(written_by(write_summary, report), "try --max-time 72, or --metric cpu");
    assert_contains(written_by(write_junit, report), "try --max-time 72");
    decision->pairs = 100;
    results.rows->metric = METRIC_CPU;
    assert_contains(written_by(write_summary, report),
                    "larger workload or threshold, or another --metric");
}

TEST_EACH(a_warning_is_counted_and_fails_only_when_strict, 2) {
    options.is_strict = _i;
    Report report = gate_of(STEADY, STEADY);
    add_warning("mind");
    assert_contains(written_by(write_markdown, report),
                    _i ? "**FAILED: --strict allows no warning; 1 warning**\n\n- Warning: mind\n"
                       : "; 1 warning**\n\n- Warning: mind\n");
    assert_contains(written_by(gate_json, report),
                    _i ? "\"passed\": false,\n  \"outcome\": \"failed\"" : "\"passed\": true");
    assert_contains(written_by(write_junit, report),
                    _i ? "tests=\"2\" failures=\"1\"" : "tests=\"1\" failures=\"0\"");
}

TEST(a_program_that_goes_wrong_later_fails_with_its_stderr) {
    const Report report = gate_of(STEADY, (FakeProgram){.run_ns = MS, .wrong_from_run = 60});
    assert_contains(written_by(write_failures, report), "w0: candidate: wrong: w.in: case 2: bad");
    assert_contains(written_by(write_failures, report),
                    "first run was right)\n    stderr: first\n    stderr: <last>\n");
    assert_contains(written_by(write_junit, report), "its stderr: first\\x0A&lt;last&gt;");
    assert_contains(written_by(gate_json, report), "\"outcome\": \"failed\"");
    assert_contains(written_by(gate_json, report), "\"stderr\": \"first\\\\x0A<last>\"");
}

TEST(prepare_comes_before_every_run_and_is_not_timed) {
    set_up((FakeProgram){.run_ns = MS}, (FakeProgram){.run_ns = MS}, 1);
    testbed.prepare.text = "prepare";
    (void)run_gate();
    ck_assert_double_eq(results.rows->decision.base, 1e6);
    ck_assert_uint_eq(machine.programs[2].runs,
                      machine.programs[0].runs + machine.programs[1].runs);
    for (const char *task = machine.log; *task; task += 2) ck_assert_int_eq(*task, '-');
}

TEST(a_failed_prepare_stops_the_gate_and_blames_no_program) {
    set_up(STEADY, STEADY, 2);
    testbed.prepare.text = "prepare";
    machine.programs[2].wrong_from_run = 35;
    const Report report = run_gate();
    ck_assert(testbed.has_error && code_of(report) == EXIT_TROUBLE);
    assert_contains(testbed.error.text, "the --prepare command failed");
    assert_contains(written_by(write_summary, report),
                    "INCOMPLETE: the gate stopped after 1 workload");
    assert_contains(written_by(gate_json, report), "\"passed\": false");
}

#define LIMITED .run_ns = 30 * MS, .crashes_beyond_limits = true

static const struct {
    FakeProgram base, candidate;
    bool is_default, is_per_workload;
    const char *remark;
} LIMIT_CASES[] = {
    {{LIMITED}, {LIMITED}, true, false, "base: skipped: it fails only beyond"},
    {{LIMITED}, {.run_ns = MS}, true, false, "base: skipped: it fails only beyond"},
    {{.run_ns = MS}, {LIMITED}, true, false, "candidate: crash: w0: crashed"},
    {{LIMITED}, {LIMITED}, false, false, "base: crash: w.in: crashed"},
    {{LIMITED}, {LIMITED}, true, true, "base: crash: w0: crashed"},
    {{LIMITED},
     {LIMITED, .is_wrong_within_limits = true},
     true,
     false,
     "candidate: wrong: maze-20, cases 101 to 200 as a file of their own: case 7: bad"},
    {{LIMITED, .is_wrong_within_limits = true}, {LIMITED}, true, false, "base: wrong: maze-20"},
};

TEST_EACH(a_default_workload_is_skipped_only_if_the_base_fails_beyond_the_limits,
          COUNT_OF(LIMIT_CASES)) {
    set_up(LIMIT_CASES[_i].base, LIMIT_CASES[_i].candidate, 1);
    if (LIMIT_CASES[_i].is_default) fake_default_workloads(&machine);
    testbed.is_per_workload = LIMIT_CASES[_i].is_per_workload;
    const char *const text = written_by(write_summary, run_gate());
    const bool is_skipped = strstr(LIMIT_CASES[_i].remark, "skipped");
    assert_contains(text, LIMIT_CASES[_i].remark);
    assert_contains(text, is_skipped ? "\nINCONCLUSIVE: " : "\nFAILED: 1 of 1 workload\n");
    ck_assert_uint_eq(all_warnings().count, is_skipped);
}

TEST(a_command_for_a_whole_workload_gets_the_timeout_of_all_its_files) {
    set_up(STEADY, STEADY, 1);
    testbed.is_per_workload = true;
    machine.workloads[0].inputs.count = 3;
    (void)run_gate();
    ck_assert(machine.longest_timeout == 180 && machine.most_inputs == 0);
}

TEST(counts_add_up_all_processes) {
    options.metric = METRIC_INSTRUCTIONS;
    options.threshold = 0.5;
    const Report report = gate_of((FakeProgram){.run_ns = 9 * MS, .instructions = 98500},
                                  (FakeProgram){.run_ns = MS, .instructions = 99500});
    assert_contains(written_by(write_summary, report),
                    "100k       101k  +1.00%  +1.00%..+1.00%    +1.00%      3  regression\n");
    assert_contains(written_by(gate_json, report),
                    "\"base_instructions\": 100000,\n      \"candidate_instructions\": 101000,\n"
                    "      \"base_ns\": 9000000.0,");
}

TEST_EACH(cpu_time_sees_work_and_not_waiting, 2) {
    options.metric = METRIC_CPU;
    const FakeProgram waits = {.run_ns = 90 * MS, .cpu_ns = 15 * MS};
    const FakeProgram works = {.run_ns = 30 * MS, .cpu_ns = 18 * MS};
    const Report report = gate_of(STEADY, _i ? works : waits);
    assert_contains(written_by(write_summary, report),
                    _i ? "+20.0% CPU time" : "at most 5% more CPU time");
    assert_contains(written_by(gate_json, report), "\"metric\": \"cpu\"");
    assert_contains(written_by(gate_json, report), "\"base_ns\": 15000000.0,");
}

static const struct {
    uint64_t base_wrong_from, candidate_wrong_from;
    const char *remark, *last_line;
} BROKEN_CASES[] = {
    {1, 0, "w0: base: skipped: wrong: w.in: case 2: bad\n", "2 workloads skipped; 2 warnings\n"},
    {160, 0, "w1: base: skipped: wrong: w.in: case 2: bad (its first run was right)\n",
     "; 1 workload skipped; 1 warning\n"},
    {1, 1, "w0: candidate: wrong: ", "\nFAILED: 2 of 2 workloads\n"},
    {0, 1, "w0: candidate: wrong: ", "\nFAILED: 2 of 2 workloads\n"},
};

TEST_EACH(a_broken_base_is_skipped_only_where_the_candidate_is_right, COUNT_OF(BROKEN_CASES)) {
    options.skips_broken_base = true;
    set_up(STEADY, STEADY, 2);
    machine.programs[0].wrong_from_run = BROKEN_CASES[_i].base_wrong_from;
    machine.programs[1].wrong_from_run = BROKEN_CASES[_i].candidate_wrong_from;
    const Report report = run_gate();
    assert_contains(written_by(write_summary, report), BROKEN_CASES[_i].remark);
    assert_contains(written_by(write_summary, report), BROKEN_CASES[_i].last_line);
    ck_assert_int_eq(code_of(report), _i < 2 ? EXIT_OK : EXIT_CHECK_FAILED);
}

/* From here on, how --metric auto measures. */

#define BUSY .run_ns = 30 * MS, .cpu_ns = 30 * MS

static Report auto_gate_of(FakeProgram base, FakeProgram candidate) {
    options.metric = METRIC_AUTO;
    return gate_of(base, candidate);
}

static const struct {
    FakeProgram base, candidate;
    const char *cause; /* for wall time */
    ExitCode code;
} AUTO_CASES[] = {
    {{BUSY}, {BUSY}, NULL, EXIT_OK},
    {{BUSY}, {.run_ns = 30 * MS, .cpu_ns = 33 * MS}, NULL, EXIT_CHECK_FAILED},
    {{BUSY}, {BUSY, .stall_every = 1, .stall_ns = 3 * MS}, "candidate waits", EXIT_CHECK_FAILED},
    {{BUSY}, {BUSY, .stall_every = 25, .stall_ns = 900 * MS}, "candidate waits", EXIT_CHECK_FAILED},
    {{BUSY, .stall_every = 1, .stall_ns = 9 * MS},
     {.run_ns = 33 * MS, .cpu_ns = 33 * MS},
     "base waits",
     EXIT_OK},
    {{.run_ns = 20 * MS, .cpu_ns = 30 * MS, .other_threads_ns = 10 * MS},
     {BUSY},
     "base has several threads",
     EXIT_CHECK_FAILED},
    {{BUSY},
     {BUSY, .stall_every = 10, .stall_ns = 300 * MS, .works_in_stalls = true},
     NULL,
     EXIT_CHECK_FAILED},
    /* A few short waits may be the machine's doing, but not a long one, or one in every run. */
    {{BUSY}, {BUSY, .stall_every = 40, .runs = 35, .stall_ns = 10 * MS}, NULL, EXIT_OK},
    {{BUSY},
     {BUSY, .stall_every = 900, .runs = 895, .stall_ns = 60 * MS},
     "candidate waits",
     EXIT_OK},
    {{BUSY}, {BUSY, .stall_every = 1, .stall_ns = MS / 3}, "candidate waits", EXIT_OK},
};

TEST_EACH(auto_rules_on_cpu_time_only_where_that_is_the_whole_time, COUNT_OF(AUTO_CASES)) {
    const Report report = auto_gate_of(AUTO_CASES[_i].base, AUTO_CASES[_i].candidate);
    const char *const cause = AUTO_CASES[_i].cause;
    ck_assert_int_eq(code_of(report), AUTO_CASES[_i].code);
    ck_assert(results.rows->decision.ruling != DECIDED_INCONCLUSIVE &&
              results.rows->is_duet == !cause);
    assert_contains(written_by(write_summary, report), cause ? cause : "CPU time");
    assert_contains(written_by(gate_json, report),
                    cause ? "\n  \"metric\": \"time\"" : "\n  \"metric\": \"cpu\"");
}

TEST(each_workload_gets_its_own_metric) {
    options.metric = METRIC_AUTO;
    set_up((FakeProgram){BUSY}, (FakeProgram){BUSY, .stall_every = 200, .stall_ns = 90 * MS}, 2);
    const char *const json = written_by(gate_json, run_gate());
    assert_contains(json, "\n  \"metric\": \"time\"");
    assert_contains(json, "\"metric\": \"cpu\",\n      \"duet\": true");
    assert_contains(json, "\"metric\": \"time\",\n      \"duet\": false");
}

TEST_EACH(two_commands_or_prepared_runs_never_meet, 3) {
    options.metric = METRIC_AUTO;
    set_up((FakeProgram){BUSY}, (FakeProgram){BUSY}, 1);
    if (_i < 2) programs[GATE_BASE].file.path = NULL;
    if (_i == 1) programs[GATE_CANDIDATE].file.path = NULL;
    if (_i == 2) testbed.prepare.text = "prepare";
    ck_assert(code_of(run_gate()) == EXIT_OK && results.rows->metric == METRIC_CPU);
    ck_assert((machine.duets > 0) == (_i == 0));
}

TEST(every_cpu_is_free_again_after_a_duet) {
    cpu_set_t before;
    cpu_set_t after;
    require(sched_getaffinity(0, sizeof before, &before) == 0);
    (void)auto_gate_of((FakeProgram){BUSY}, (FakeProgram){BUSY});
    ck_assert(sched_getaffinity(0, sizeof after, &after) == 0 && CPU_EQUAL(&before, &after));
}

TEST(a_duet_allows_twice_the_timeout) {
    (void)auto_gate_of((FakeProgram){BUSY}, (FakeProgram){BUSY});
    ck_assert(machine.longest_timeout == 120);
}

TEST_EACH(programs_that_fail_only_when_they_meet_are_measured_in_turn, 2) {
    const FakeProgram shares = {BUSY, .fails_in_duet_every = _i ? 70 : 1};
    const Report report = auto_gate_of(shares, shares);
    ck_assert(code_of(report) == EXIT_OK && results.rows->metric == METRIC_CPU);
    assert_contains(written_by(write_summary, report), "share a file");
    assert_contains(written_by(write_summary, report), "\nPASSED");
    ck_assert_uint_eq(all_warnings().count, 0);
}

TEST_EACH(a_duet_excuses_no_fault_of_the_program_itself, 2) {
    const Report report =
        auto_gate_of((FakeProgram){BUSY}, _i ? (FakeProgram){BUSY, .wrong_in_run = 20}
                                             : (FakeProgram){BUSY, .wrong_from_run = 20});
    ck_assert_int_eq(code_of(report), EXIT_CHECK_FAILED);
    assert_contains(written_by(write_failures, report), "w0: candidate: wrong: w.in: case 2");
}

/* One that polls a clock seems faster in a duet, and one that polls a lock seems slower. */
TEST_EACH(runs_alone_overrule_a_duet_that_misleads, 4) {
    const bool is_slower = _i % 2;
    const uint64_t alone_ns = (is_slower ? 34 : 30) * MS;
    options.metric = _i < 2 ? METRIC_AUTO : METRIC_CPU;
    const Report report =
        gate_of((FakeProgram){BUSY}, (FakeProgram){.run_ns = alone_ns,
                                                   .cpu_ns = alone_ns,
                                                   .duet_cpu_ns = (is_slower ? 30 : 50) * MS});
    ck_assert_int_eq(results.rows->decision.ruling, is_slower ? DECIDED_REGRESSION : DECIDED_PASS);
    ck_assert(!results.rows->is_duet &&
              results.rows->metric == (_i < 2 ? METRIC_TIME : METRIC_CPU));
    assert_contains(written_by(write_summary, report), "in turn");
}

/* Its 153rd run is the first after the duets. */
TEST(a_failure_among_the_runs_that_check_a_duet_counts) {
    const Report report =
        auto_gate_of((FakeProgram){BUSY}, (FakeProgram){BUSY, .wrong_in_run = 153});
    ck_assert(code_of(report) == EXIT_CHECK_FAILED && machine.duets == ENOUGH_RUNS);
}
