/* bench on a made-up machine, and its reports. */
#include "commands/bench/bench.h"
#include "support/fake_machine.h"
#include "support/harness.h"
#include "support/messages.h"

#define MS NS_PER_MS

static FakeMachine machine;
static Testbed testbed;
static Workloads workloads;
static Program variants[2];
static BenchOptions options = {BENCH_DEFAULTS};
static BenchResults results;

/* A solver that takes 20 us a case, and a program that takes 5 us. */
static void set_up(size_t workload_count) {
    machine = (FakeMachine){
        .programs = {
            {.name = "queue", .run_ns = 5 * MS, .peak_bytes = 2000000, .instructions = 5000},
            {.name = "mine", .run_ns = 1250000, .peak_bytes = 30000000, .instructions = 1000}}};
    variants[0] = (Program){.name = "queue", .solver = solver_named("queue"), .threads = UNSET};
    variants[1] = (Program){.name = "mine", .threads = UNSET, .command = {.text = "./mine"}};
    options.rounds = 6;
    testbed = fake_testbed(&machine);
    workloads = fake_workloads(&machine, workload_count);
}

static Report run_bench(void) {
    const Programs programs = {.items = variants, .count = COUNT_OF(variants)};
    testbed.metric = options.metric;
    results = *bench_run(&options, &programs, &workloads, &testbed);
    return (Report){.command = "bench", .findings = bench_findings(&results)};
}

static uint64_t failure_count(Report report) {
    report_rule(&report);
    return report.ruling.counts[TEST_FAILURE];
}

/* The writer's JSON without blanks. */
static const char *compact(Writer *writer, Report report) {
    (void)written_by(writer, report);
    return succeed("tr -d ' \\n' <written").out;
}

TEST(every_report_has_the_times_per_case) {
    set_up(1);
    const Report report = run_bench();
    assert_contains(
        written_by(write_summary, report),
        "w0: 250 cases in 1 file\n"
        "variant  per case  interval  cases/s  solve only      CPU   memory  speed-up  interval\n"
        "queue     20.0 us  +0%..+0%    50.0k     5.00 us  10.0 us  2.00 MB     1.00x  baseline\n"
        "mine      5.00 us  +0%..+0%     200k           -  2.50 us  30.0 MB     4.00x  "
        "4.00..4.00\n\n");
    assert_contains(
        compact(bench_json, report),
        "\"median_ns\":5000.0,\"cpu_ns\":2500.0,\"peak_bytes\":30000000,"
        "\"speedup\":{\"median\":4.0,\"low\":4.0,\"high\":4.0},\"samples_ns\":[5000.0,");
    assert_contains(compact(bench_json, report), "\"calibration_ns\":[7000000.0,");
    assert_contains(written_by(bench_csv, report),
                    "speedup_high,detail\n"
                    "\"queue\",\"w0\",ok,,,1,250,20000,20000,20000,5000,10000,2000000,,1,1,1,\"\"\n"
                    "\"mine\",\"w0\",ok,,,1,250,5000,5000,5000,,2500,30000000,,4,4,4,\"\"\n");
    assert_contains(compact(bench_action, report),
                    "\"mine/w0\",\"unit\":\"ns/case\",\"value\":5000.0");
    assert_contains(compact(bench_bmf, report), "\"mine/w0\":{\"latency\":{\"value\":5000.0,");
    assert_contains(written_by(bench_svg, report), "width=\"48.5\"");
    assert_contains(written_by(bench_svg, report), ">200k/s, 4.00x<");
}

TEST(gbench_has_a_mean_and_a_median_for_each_row) {
    set_up(1);
    machine.programs[0].stall_every = 30; /* which is once, after the warm-up */
    machine.programs[0].stall_ns = 30 * MS;
    const char *const json = compact(bench_gbench, run_bench());
    assert_contains(json,
                    "{\"name\":\"queue/w0_mean\",\"family_index\":0,\"run_name\":\"queue/w0\","
                    "\"repetitions\":6,\"real_time\":24000.0,\"cpu_time\":10000.0,"
                    "\"time_unit\":\"ns\",\"run_type\":\"aggregate\",\"aggregate_name\":\"mean\"");
    assert_contains(json, "\"queue/w0_median\",\"family_index\":0,\"run_name\":\"queue/w0\","
                          "\"repetitions\":6,\"real_time\":20000.0,");
    assert_contains(json, "\"run_type\":\"iteration\",\"repetition_index\":5,\"iterations\":1250}");
}

TEST_EACH(intervals_are_promised_only_from_six_rounds_on, 2) {
    set_up(1);
    options.rounds = _i ? 6 : 5;
    const Report report = run_bench();
    assert_contains(written_by(write_summary, report),
                    _i ? "6 rounds, with 95% intervals." : "5 rounds, too few for intervals.");
    assert_contains(written_by(bench_svg, report),
                    _i ? ">Medians and 95% intervals" : ">Medians of too few rounds for");
}

TEST(a_failed_prepare_is_not_called_an_interruption) {
    set_up(1);
    machine.programs[2] = (FakeProgram){.name = "--prepare", .wrong_from_run = 9};
    testbed.prepare.text = "prepare";
    assert_contains(written_by(write_summary, run_bench()),
                    "\nINCOMPLETE: the benchmark stopped after 2 rounds\n");
    ck_assert(testbed.has_error && results.rounds == 2);
}

TEST(each_round_runs_everything_once_in_an_order_of_its_own) {
    set_up(1);
    options.rounds = 60;
    (void)run_bench();
    const char *const rounds = machine.log + strlen("qqqmmm");
    static const char *const ORDERS[] = {"qm#", "q#m", "mq#", "m#q", "#qm", "#mq"};
    size_t all = 0;
    for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
        size_t seen = 0;
        for (size_t round = 0; round < 60; round++) {
            seen += !strncmp(rounds + 3 * round, ORDERS[i], 3);
        }
        ck_assert_uint_gt(seen, 2);
        all += seen;
    }
    ck_assert_uint_eq(all, 60);
}

TEST(a_solver_that_goes_wrong_in_a_timed_run_gets_no_time) {
    set_up(1);
    machine.programs[0].wrong_from_run = 20;
    const Report report = run_bench();
    ck_assert(failure_count(report) == 1 && results.rows[1].baseline == &results.rows[1]);
    ck_assert_str_eq(written_by(write_failures, report),
                     "queue: wrong: w.in: case 2: bad (its first run was right)\n"
                     "    stderr: first\n    stderr: <last>\n");
    assert_contains(compact(bench_json, report), "\"median_ns\":null,\"cpu_ns\":null,");
    assert_contains(written_by(bench_csv, report),
                    "\"queue\",\"w0\",wrong,,,1,250,,,,,,,,,,,\"w.in");
}

TEST(the_exports_leave_out_a_wrong_variant_and_its_name_stays_text) {
    set_up(1);
    variants[1].name = machine.programs[1].name = "m \"<\"";
    machine.programs[1].wrong_from_run = 1;
    const Report report = run_bench();
    ck_assert_str_eq(compact(bench_action, report),
                     "[{\"name\":\"queue/w0\",\"unit\":\"ns/case\",\"value\":20000.0}]");
    ck_assert_str_eq(compact(bench_bmf, report),
                     "{\"queue/w0\":{\"latency\":{\"value\":20000.0,\"lower_value\":20000.0,"
                     "\"upper_value\":20000.0}}}");
    assert_contains(compact(bench_gbench, report), "\"caches\":[]},\"benchmarks\":[{");
    expect("grep -c '\"real_time\": 20000.0' written; grep -c real_time written", 0, "8\n8\n", "");
    assert_contains(compact(bench_json, report), "\"solve_samples_ns\":[5000.0,");
    assert_contains(written_by(bench_svg, report), "m &quot;&lt;&quot;</text>");
    assert_contains(written_by(write_markdown, report), "| m \"\\<\" | wrong |");
}

TEST_EACH(a_large_start_up_gets_a_note, 2) {
    set_up(2);
    machine.programs[0].start_up_ns = 4 * MS; /* a solver has none that counts */
    machine.programs[1].start_up_ns = _i ? 130000 : 120000;
    Input inputs[] = {machine.input, machine.input};
    machine.workloads[1].inputs = (Inputs){.items = inputs, .count = COUNT_OF(inputs)};
    (void)written_by(write_summary, run_bench());
    expect("grep -c -e '^mine: about 21% .* 130 us' -e plug-in written", !_i, _i ? "2\n" : "0\n",
           "");
}

TEST(a_program_is_counted_whole_and_a_solver_without_its_process) {
    set_up(1);
    options.metric = METRIC_INSTRUCTIONS;
    const Report report = run_bench();
    ck_assert_double_eq(results.rows[0].instructions, 20);
    ck_assert_double_eq(results.rows[1].instructions, 10);
    assert_contains(compact(bench_json, report), "\"peak_bytes\":2000000,\"instructions\":20.0,");
    assert_contains(written_by(write_summary, report), "2.00 MB            20     1.00x");
    assert_contains(written_by(write_summary, report), "10     2.00x  counted once\n");
    assert_contains(compact(bench_json, report), "\"speedup\":{\"median\":2.0,");
}

TEST(a_program_is_skipped_beyond_the_limits_but_a_built_in_solver_is_not) {
    set_up(2);
    fake_default_workloads(&machine);
    machine.programs[0].crashes_beyond_limits = machine.programs[1].crashes_beyond_limits = true;
    Report report = run_bench();
    ck_assert_uint_eq(failure_count(report), 2);
    assert_contains(written_by(write_summary, report), "mine: skipped: it fails only beyond");
    const char *const text = written_by(write_markdown, report);
    assert_contains(text, "- queue: crash: w1: crashed\n  - stderr: first\n");
    assert_contains(text, "**FAILED: 2 of 4 rows; 1 warning**\n\n- Warning: mine was timed on no");
    assert_contains(compact(bench_json, report),
                    "\"family\":\"maze\",\"size\":500,\"status\":\"skipped\"");
}

TEST(a_second_try_has_all_the_cases_and_one_skip_is_no_warning) {
    set_up(2);
    fake_default_workloads(&machine);
    machine.workloads[0].is_default = false;
    machine.programs[1].crashes_beyond_limits = true;
    (void)run_bench();
    ck_assert(results.rows[1].trial.status == PROGRAM_CRASH && all_warnings().count == 0);
    ck_assert(results.rows[3].trial.status == PROGRAM_SKIPPED && machine.most_inputs == 3);
    ck_assert_ptr_eq(results.rows[2].baseline, &results.rows[2]);
}

TEST(a_list_of_thread_counts_gives_a_row_for_each_and_a_curve) {
    set_up(1);
    options.threads = (Numbers){.items = (uint64_t[]){4, 1, 2}, .count = 3};
    assert_contains(written_by(bench_csv, run_bench()), "\"queue:2\",\"w0\",ok,,,2,250,10000,");
    Charts charts = bench_charts(&results);
    require(charts.count == 1);
    const Chart *const chart = charts.items;
    ck_assert(chart->line_count == 2 && chart->lines[0].count == 3 && chart->lines[1].count == 1);
    ck_assert_str_eq(chart->lines[0].name, "queue");
    const ChartPoint last = chart->lines[0].points[2];
    ck_assert(last.x == 4 && last.y == 200000 && !chart->x.is_log && !chart->y.is_log);
    results.rows[0].wall = (Estimate){.median = 5000, .low = 4000, .high = 10000};
    charts = bench_charts(&results);
    const ChartPoint unsure = charts.items->lines[0].points[2];
    ck_assert(unsure.low == 100000 && unsure.high == 250000);
}

TEST(a_list_of_sizes_gives_curves_and_other_workloads_keep_their_bars) {
    set_up(3);
    for (size_t i = 0; i < 2; i++) {
        machine.workloads[i].scan = "<scan>";
        machine.workloads[i].recipe = (Recipe){.family = family_named("maze"), .size = i ? 8 : 64};
    }
    machine.workloads[1].cases *= 10;
    const char *const picture = written_by(bench_svg, run_bench());
    assert_contains(picture, ">&lt;scan&gt;<");
    ck_assert(strstr(picture, ">w2<") && !strstr(picture, ">w0<") && !strstr(picture, "nan"));
    Charts charts = bench_charts(&results);
    require(charts.count == 1);
    const Chart *const chart = charts.items;
    const ChartPoint *const points = chart->lines[1].points;
    ck_assert(chart->lines[1].count == 2 && chart->x.is_log && chart->y.is_log);
    ck_assert(points[0].x == 8 && points[0].y == 500 && points[1].x == 64 && points[1].y == 5000);
}

TEST(several_workloads_get_an_overview) {
    set_up(2);
    const Report report = run_bench();
    results.rows[3].speedup =
        (Estimate){.median = 0.5, .low = 0.4, .high = 0.99, .is_bounded = true};
    const char *const text = written_by(write_summary, report);
    assert_contains(text, "w0        20.0 us  faster 4.00x\nw1        20.0 us  slower 0.50x\n\n");
    assert_contains(text, "\nPASSED: 4 of 4 rows checked and timed\n");
    results.rows[1].speedup.low = results.rows[3].speedup.high = 1;
    assert_contains(written_by(write_markdown, report),
                    "| w0 | 20.0 us | 4.00x |\n| w1 | 20.0 us | 0.50x |\n");
}

TEST_EACH(the_overview_of_counts_marks_what_is_over_one_percent, 2) {
    set_up(2);
    options.metric = METRIC_INSTRUCTIONS;
    machine.programs[1].instructions = _i ? 3600 : 3520; /* and 1,500 for its processes */
    assert_contains(written_by(write_markdown, run_bench()),
                    _i ? "| w1 | 20 | slower 0.98x |" : "| w1 | 20 | 1.00x |");
}

TEST_EACH(a_variant_that_was_never_timed_is_no_pass, 2) {
    set_up(2);
    fake_default_workloads(&machine);
    variants[0].solver = _i ? NULL : variants[0].solver;
    machine.programs[0].crashes_beyond_limits = _i;
    machine.programs[1].crashes_beyond_limits = true;
    assert_contains(written_by(write_summary, run_bench()),
                    _i ? "\nINCONCLUSIVE: nothing was measured; 2 warnings\n"
                       : "\nINCONCLUSIVE: 2 of 4 rows checked and timed, and the rest skipped; 1");
}

static const char *first_line(Report report) {
    (void)written_by(write_summary, report);
    return succeed("head -n 1 written").out;
}

TEST(the_summary_opens_with_the_fastest_variant) {
    set_up(3);
    const Report report = run_bench();
    assert_contains(first_line(report), "mine is fastest on all 3 workloads: 4.00 times");
    results.rows[0].lag.median = 2;
    results.rows[2].lag.low = 1;
    assert_contains(first_line(report), "mine is fastest on w0, w2: 2.00 to 4.00 times");
    assert_contains(read_file("written"),
                    "\nqueue and mine are within the noise of each other on w1");
}

TEST(a_lead_in_only_some_rounds_is_within_the_noise) {
    set_up(1);
    machine.programs[1].stall_every = 50;
    machine.programs[1].stall_ns = 900 * MS;
    assert_contains(first_line(run_bench()), "queue and mine are within the noise");
}

TEST(the_opening_line_claims_no_more_than_was_measured) {
    set_up(1);
    options.rounds = 5;
    assert_contains(first_line(run_bench()),
                    "too few to tell who is fastest on w0; mine led by 4.00");
    set_up(1);
    machine.programs[1].wrong_from_run = 1;
    assert_contains(first_line(run_bench()), "Only queue was measured on w0");
    set_up(1);
    options.metric = METRIC_INSTRUCTIONS;
    assert_contains(first_line(run_bench()), "2.00 times as fast as the next, in instructions");
}

TEST(markdown_stays_short_however_many_workloads_fail) {
    expect("for n in {1..30}; do cp sample.in $n.in; done\n"
           "dacey bench [0-9]*.in --command 'echo Maybe' --rounds 1 -q --markdown r.md >out\n"
           "grep -c Maybe.*wrong out; grep -c '^- echo Maybe' r.md; grep -c '^|' r.md; grep -c '10 "
           "more' r.md",
           0, "30\n5\n22\n1\n", "");
}

TEST(a_wrong_answer_file_is_blamed_and_the_program_is_not) {
    write_file("sample.ans", "Yes\nNo\nYes\nYes\nNo\n");
    const Outcome got =
        expect("dacey bench sample.in --command 'dacey solve' --rounds 1", 3, "", "sample.ans: ");
    assert_contains(got.err, "case 3");
    assert_contains(got.err, "built-in");
    expect("dacey bench sample.in --solver auto --rounds 1", 3, "", "sample.ans: ");
    assert_contains(
        expect("dacey bench sample.in --command 'yes No | head -n 5' --rounds 1", 1, NULL, "").out,
        "wrong: sample.in: case 1");
}
