#include "support/harness.h"

#define REPORTS ". \"$SOURCE/tests/app/history/reports.sh\"\n"

static const struct {
    const char *edit;
    int code;
    const char *out, *err;
} CHANGES[] = {
    {"", 0, "PASSED: 2 rows compared", ""},
    {"s/100.0/200.0/g", 1, "+100.0%  regression", ""},
    {"s/100.0/200.0/g; s/400.0/800.0/g; s/7000.0/14000.0/g", 0, "+0.0%  ok",
     ""},                                       /* a slower machine */
    {"s/7000.0/3500.0/g", 1, "regression", ""}, /* a faster one hides nothing */
    {"s/100.0/50.0/g", 0, "faster", ""},
    {"s/\"ok\"/\"wrong\"/", 1, "wrong", ""},
    {"s/\"variant\": \"auto\"/\"variant\": \"new\"/", 0, "removed",
     "auto on sample.in: it is in no report after old.json"},
    {"s/\"workload\": \"/&other-/", 0, "PASSED: 2 rows compared", ""},
    {"s/\"workload\": \"/&other-/; s/fnv1a64:./x/", 1, "nothing was compared", "only in new.json"},
    {"s/\"cpu\": \"/&other /", 0, "PASSED", "warning: the CPU has changed"},
    {"s/avx2/neon/", 0, "PASSED", "back end changed from avx2 to neon in new.json"},
    {"s/fnv1a64:./fnv1a64:x/", 3, "", "the workload sample.in has changed"},
    {"s/\"threads\": 1/\"threads\": 2/", 3, "", "the threads of"},
    {"s/^    \"version\": 1/    \"version\": 2/", 3, "", "the calibration has changed"},
    {"s/dacey-bench/dacey-gate/", 3, "", "new.json: not a dacey-bench or dacey-run"},
    {"s/7000.0/0/", 3, "", "\"calibration_ns\" is missing or wrong"},
};

/* The stored report, with its two rounds made six. */
TEST_EACH(compare_judges_calibrated_times, COUNT_OF(CHANGES)) {
    require(setenv("EDIT", CHANGES[_i].edit, 1) == 0);
    const Outcome got = expect(
        "sed 's/^ *[0-9.]*,$/&&&&&/' \"$SOURCE/tests/stored/bench-1.json\" | tee copy >old.json\n"
        "sed \"$EDIT\" old.json >new.json; dacey compare old.json new.json",
        CHANGES[_i].code, NULL, CHANGES[_i].err);
    assert_contains(got.out, CHANGES[_i].out);
    succeed("cmp old.json copy");
}

TEST(stored_reports_of_version_1_still_open) {
    expect("dacey bench ./sample.in --solver queue --solver auto --rounds 1 -q --json new.json\n"
           "dacey compare --threshold 100000 \"$SOURCE/tests/stored/bench-1.json\" new.json | "
           "grep -c '2 rows compared'",
           0, "1\n", "too few rounds");
}

static const struct {
    const char *before, *after, *flags;
    int code;
    const char *out, *err;
} ROWS[] = {
    {"row a m 100", "row a m 115", "", 0, "+15.0%  ok", ""},
    {"row a m 100", "row a m 115.1", "", 1, "+15.1%  regression", ""},
    {"row a m 100", "row a m 115.1", "--threshold 16", 0, "none over 16% slower\n", ""},
    {"row a m 100", "row a m 87", "", 0, "-13.0%  ok", ""},
    {"row a m 100", "row a m 86", "", 0, "-14.0%  faster", ""},
    {"row a m 100", "row a m 100", "--strict", 0, "PASSED", ""},
    {"row a m 100", "row a m 300", "--threshold 250", 0, "PASSED", ""},

    /* A row is known by its work, whatever the workload is called. */
    {"HASH=1 row a d/m 1; HASH=2 row a n 5", "HASH=2 row a /ci/x 5; HASH=1 row a . 1", "--strict",
     0, "2 rows", ""},
    {"HASH=1 row a m 1; HASH=1 row a n 5", "HASH=1 row a ./m 1; HASH=1 row a ./n 5", "--strict", 0,
     "2 rows", ""},
    {"row a m 1; row a n 1", "HASH=2 row a m 1; row a n 1", "", 3, "", "workload m has changed"},

    /* Coverage. */
    {"row a m 1; row b m 1", "row a m 1", "", 0, "slower; 1 warning\n",
     "b on m: it is in no report after"},
    {"row a m 1", "row a m 1; row b m 1", "-q --strict", 1, "FAILED", "only in new.json"},
    {"row a m 1; STATUS=wrong row b m", "row a m 1; row b m 1", "", 0, "unmeasured",
     "b on m: it has a time in 1 report"},
    {"row a m 1 1 1 1 1", "row a m 1", "", 0, "1 warning", "old.json has too few rounds"},
    {"row a m 1", "row a m 1 1", "--strict", 1, "--strict", "it has 2, and 6"},
    {"row a m 1; STATUS=failed row b m", "row a m 1; STATUS=skipped row b m", "--strict", 0,
     "skipped", ""},
    {"row a m 1; row b m 1", "row a m 1; STATUS=skipped row b m", "", 1, "1 row broken", ""},
    {"row a m 1", "row a m 1; STATUS=timeout row b m", "", 1, "timeout", ""},
    {"row a m 1; row b m 1", "row a m 2; STATUS=wrong row b m", "-q", 1,
     "FAILED: 1 row broken, and 1 row over 15% slower", ""},
    {"row a m 1", "STATUS=memory row a m", "", 1, "  memory\n", ""},
    {"row a m 1", "row a m 1; STATUS=compile_error row b m", "", 1, "1 row broken", ""},
    {"row a m 1", "row a m 1", "--metric cpu", 2, "", "not one of time, instructions"},

    /* Every new round against every old one. */
    {"row a m 100 100 100 100 100 120", "row a m 139", "", 1, "regression", ""},
    {"row a m 100 100 100 100 100 120", "row a m 137", "", 0, "INCONCLUSIVE", "may be noise"},
    {"row a m 100", "row a m 114 190 190 190 190 190", "", 0, "`dacey gate`", "median +90.0%"},
    {"row a m 100", "row a m 114 190 190 190 190 190", "--strict", 1, "inconclusive", "a on m"},
    {"row a m 100", "row a m 150 150 150 150 150", "", 0, "INCONCLUSIVE", "rounds are too few"},
    {"row a m 100 100 100 100 100", "row a m 150", "", 0, "INCONCLUSIVE", "rounds are too few"},

    /* The fastest round and the median. */
    {"row a m 100 110 110 110 110 900", "row a m 200 220 220 220 220 220", "", 1, "regression", ""},
    {"row a m 100 110 110 110 110 900", "row a m 199 220 220 220 220 220", "", 0, "INCONC",
     "noise"},
    {"row a m 100 110 110 110 110 900", "row a m 200 219 219 219 219 219", "", 0, "INCONC",
     "noise"},
    {"row a m 100 140 140 140 140 140", "row a m 140", "", 0, "INCONC", "fastest time is +40.0%"},
    {"row a m 100", "row a m 100 100 100 100 150 400", "", 0, "PASSED", ""},
    {"row a m 1", "row a m 1 1 9 1 1 9 1 1", "", 0, "INCONCLUSIVE", "mean +200.0%"},
    {"row a m 1 9 1 9 1 1 1 1", "row a m 1 1 9 1 1 9 1 1", "", 0, "PASSED", ""},
    {"row a m 1", "CALIBRATION=5,1,1,9,1,1 row a m 5e-3 1e-3 1e-3 9e-3 1e-3 1e-3", "", 0,
     "+0.0%  ok", ""},

    {"CALIBRATION=100,100,100,100,100,900 row a m 100",
     "CALIBRATION=100,100,100,100,100,100 row a m 100", "", 0, "+0.0%   +0.0%  ok", ""},

    /* Instructions rule if both reports have them, with a threshold of their own. */
    {"INSTRUCTIONS=200 row a m 9", "INSTRUCTIONS=211 row a m 1", "", 1, "over 5% more", ""},
    {"INSTRUCTIONS=200 row a m 1", "INSTRUCTIONS=209 row a m 9", "", 0, "over 5% more", ""},
    {"INSTRUCTIONS=200 row a m 1", "INSTRUCTIONS=201 row a m 1", "--threshold 0", 1, "over 0%", ""},
    {"INSTRUCTIONS=200 row a m 1", "INSTRUCTIONS=400 row a m 1", "--metric time", 0, "15% slower",
     ""},
    {"row a m 1", "INSTRUCTIONS=200 row a m 2", "", 1, "over 15% slower", ""},
    {"INSTRUCTIONS=2 row a m 1; STATUS=skipped row b m", "INSTRUCTIONS=3 row a m 1", "", 1,
     "over 5% more", "b on m"},

    /* Instructions need no rounds, and take no notice of time. */
    {"INSTRUCTIONS=200 row a m 9 9", "INSTRUCTIONS=202 row a m 1 1",
     "--metric instructions --threshold 0.5", 1, "+1.0%  regression", ""},
    {"INSTRUCTIONS=200 row a m 1", "INSTRUCTIONS=200 row a m 9", "--metric instructions", 0,
     "none over 5% more instructions", ""},
    {"row a m 1", "INSTRUCTIONS=200 row a m 1", "--metric instructions", 1, "nothing was compared",
     "count of instructions in 1 report"},
    {"INSTRUCTIONS=-1 row a m 1", "row a m 1", "", 3, "", "\"instructions\" is missing or wrong"},
};

TEST_EACH(compare_rules_on_each_row, COUNT_OF(ROWS)) {
    require(setenv("BEFORE", ROWS[_i].before, 1) == 0 && setenv("AFTER", ROWS[_i].after, 1) == 0 &&
            setenv("FLAGS", ROWS[_i].flags, 1) == 0);
    const Outcome got =
        expect(REPORTS "eval \"$BEFORE\" | report >old.json; eval \"$AFTER\" | report >new.json\n"
                       "dacey compare old.json new.json $FLAGS",
               ROWS[_i].code, NULL, ROWS[_i].err);
    assert_contains(got.out, ROWS[_i].out);
}

static void write_pair(void) {
    succeed(REPORTS
            "{ row '<a|b>' m 100; row same m 50; row gone m 1; } | LABEL=v1 report >old.json\n"
            "{ row '<a|b>' ./m 150; row same ./m 50; } | report >new.json");
}

TEST(compare_writes_markdown_and_junit) {
    write_pair();
    const char *const markdown =
        expect("dacey compare old.json new.json --markdown - --junit r.xml", 1, NULL, "gone on m")
            .out;
    assert_contains(markdown,
                    "| ./m | \\<a\\|b\\> | 100 ns | 150 ns | +50.0% | +50.0% | regression |\n");
    assert_contains(markdown, "| m | gone | 1.00 ns | - |  |  | removed |\n");
    assert_contains(markdown, "from v1 to new.json");
    assert_contains(read_file("r.xml"), "tests=\"3\" failures=\"1\" errors=\"0\" skipped=\"1\"");
    assert_contains(read_file("r.xml"), "name=\"&lt;a|b&gt;/./m\"");
    assert_contains(read_file("r.xml"), "<failure message=\"its fastest time is +50.0%");
}

TEST(no_report_of_a_failed_comparison_looks_green) {
    write_pair();
    const char *const failure = "tests=\"4\" failures=\"1\"";
    expect("dacey compare old.json new.json --threshold 99 --strict --junit r.xml --json r.json", 1,
           NULL, "warning");
    assert_contains(read_file("r.xml"), failure);
    assert_contains(read_file("r.json"), "\"passed\": false");
    expect("dacey compare old.json new.json --metric instructions --junit r.xml --json r.json", 1,
           NULL, "warning");
    assert_contains(read_file("r.xml"), failure);
    assert_contains(read_file("r.json"), "\"passed\": false");
    expect("dacey compare old.json new.json --threshold 99 -q --json r.json", 0, "", "warning");
    assert_contains(read_file("r.json"), "\"passed\": true");
}

TEST(compare_writes_json) {
    write_pair();
    const char *const json =
        expect("dacey compare old.json new.json --json - | tr -d ' \\n'", 1, NULL, "warning").out;
    assert_contains(json, "\"warnings\":[\"goneonm:");
    assert_contains(json, "\"old\":{\"path\":\"old.json\",\"label\":\"v1\",\"date\":null,");
    assert_contains(json, "\"status\":\"regression\",");
    assert_contains(
        json, "\"ratio\":1.5,\"fastest_ratio\":1.5,\"total_ratio\":1.5,\"old\":{\"workload\":\"m\","
              "\"status\":\"ok\",\"rounds\":6,\"median_ns\":100.0,");
    assert_contains(json, "\"new\":null");
}

TEST(compare_never_writes_over_a_report_that_it_reads) {
    write_pair();
    expect("dacey compare old.json new.json --json old.json", 2, "", "old.json");
    assert_contains(read_file("old.json"), "dacey-bench");
}

TEST(instructions_need_no_calibration) {
    succeed(REPORTS "INSTRUCTIONS=5 row a m 1 | report >old.json\n"
                    "sed 's/\"version\": 1}/\"version\": 2}/' old.json >new.json\n"
                    "dacey compare --metric instructions --strict old.json new.json");
}

TEST(compare_takes_a_config) {
    write_pair();
    write_file("c.yaml", "compare: {threshold: 60, output: {markdown: c.md}}\n");
    expect("dacey compare -c c.yaml -q old.json new.json", 0, "", "warning");
    assert_contains(read_file("c.md"), "none over 60% slower");
}

TEST(every_allocation_of_compare_may_fail) {
    write_pair();
    fail_each_allocation("compare old.json new.json --json - --junit r.xml --markdown r.md", ":",
                         "grep -v '\"date\"'");
}
