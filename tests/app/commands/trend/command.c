#include "support/harness.h"

#define REPORTS ". \"$SOURCE/tests/app/history/reports.sh\"\n"
#define FLAT "series 10 10 10 10 10 10 10 10; "
#define LOUD "series 100 128 84 80 119 92 131 88 104 76 125 97 112"
#define DATED                                                                                      \
    "for k in {1..8}; do sed -i \"s/\\\"isa/\\\"date\\\": \\\"202$k\\\", &/\" h/$k.json; done; "
#define COUNTS(list)                                                                               \
    "mkdir h; for n in " list "; do ((++k)); INSTRUCTIONS=$n row a m 9 | report >h/$k.json; "      \
    "done; "
#define STEP "series 10 10 10 10 13 13 13 13; "

static const struct {
    const char *reports, *arguments;
    int code;
    const char *out, *err;
} SERIES[] = {
    {FLAT, "h", 0, "PASSED: 1 row compared, none over 10% slower\n", ""},
    {STEP, "h", 1, "+30.0%  +30.0% from c4 to c5  regression", ""},
    {STEP, "h -q", 1, "auto on m.in: its fastest time is +30.0%", ""},
    {STEP, "h --threshold 31", 0, "+30.0%                ok", ""},
    {"series 100 102 104 106 108 110 113 115 117 120 122 124", "h", 1, "+21.6%", ""},
    {"series 100 109.9 109.9 109.9", "h", 0, "+9.9%", ""},
    {"series 100 110.1 110.1 110.1", "h", 1, "+10.1%", ""},
    {"series 10 20 30", "h", 0, "INCONCLUSIVE", "in 3 reports, and needs one in 4"},
    {"series 10 20 30", "h --strict", 1, "FAILED", "needs one in 4"},
    {STEP "sed -i 's/\"c[45]\"/\"night\"/' h/*", "h", 1, "night (h/4.json) to night (h/5.json)",
     ""},

    /* The last three reports must agree. */
    {"series 10 10 10 10 20", "h", 0, "INCONCLUSIVE", "+100.0% against c2, but the last three"},
    {"series 10 10 10 20 20", "h", 0, "INCONCLUSIVE", "do not agree"},
    {"series 10 10 20 20 10", "h", 0, "INCONCLUSIVE", "do not agree"},
    {"series 10 10 20 20 20 10 10 10", "h", 0, "PASSED", ""},
    {FLAT "row auto m.in 10 13 13 13 13 13 | report | tee h/{7,8}.json >h/9.json", "h", 0,
     "INCONCLUSIVE", "noise"},

    /* The base is the best level, which no single report sets. */
    {"series 20 20 20 10 10 10 13 13 13", "h", 1, "+30.0%", ""},
    {"series 10 10 5 10 10 10 10 10", "h", 0, "PASSED", ""},
    {"series 10 13 13 13 13 13 13", "h", 0, "INCONCLUSIVE",
     "+30.0% against c1, but only that first"},
    {"series 10 20 20 20 20 20 20", "h", 1, "+100.0%", ""},

    /* A slow spell that has passed shows that the machine has them. */
    {"series 10 10 13 10 10 13 13 13", "h", 0, "INCONCLUSIVE", "as slow in c3"},
    {"series 10 10 20 10 10 20 20 20", "h", 1, "+100.0%", ""},
    {"series 10 10 13 10 10 15 15 15", "h", 1, "+50.0%", ""},
    {"series 100 100 108 100 100 115 115 115", "h", 1, "+15.0%", ""},
    {LOUD, "h", 0, "INCONCLUSIVE: noise", "auto on m.in"},
    {LOUD, "h --strict", 1, "FAILED", "auto on m.in"},
    {LOUD, "h --json -", 0, "\"judged\": 0", "auto on m.in"},
    {LOUD, "h --threshold 50", 0, "PASSED", ""},
    {LOUD " 300 350 280", "h", 1, "c13 to c14  regression", ""},
    {LOUD "; sed -i '4s/^/'\"$(row calm m.in 5)\",/ h/*", "h", 0, "INCONCLUSIVE", "auto on m.in"},

    /* Order. */
    {STEP DATED, "h --strict --threshold 31", 0, "PASSED", ""},
    {STEP DATED, "h/{8..1}.json", 1, "c4 to c5", "h/7.json is older than h/8.json"},
    {STEP DATED, "h/{8..1}.json --order date --strict --threshold 31", 0, "+30.0%", ""},
    {STEP DATED, "h/{8..1}.json --order given --strict", 0, "PASSED", ""},
    {STEP DATED "echo 'trend: {order: given}' >c.yaml", "h/{8..1}.json -c c.yaml", 0, "PASSED", ""},
    {STEP DATED "mv h/1.json h/10.json", "h", 1, "c4 to c5", "h/10.json is older than h/8.json"},
    {STEP DATED "mv h/1.json h/e0f.json", "h --strict --threshold 31", 0, "+30.0%", ""},
    {STEP DATED "for k in {1..8}; do mv h/$k.json h/$((9 - k))-$(tr 1-8 a-h <<<$k).json; done", "h",
     1, "c4 to c5", "h/2-g.json is older than h/1-h.json"},
    {FLAT, "h --order name", 2, "", "given"},
    {STEP, "h/{8..1}.json", 0, "PASSED", ""},
    {STEP "sed -i 's/\"isa/\"date\": \"2020\", &/' h/*", "h", 1, "c4 to c5", ""},
    {STEP DATED "sed -i 's/\"date[^,]*,//' h/[12].json", "h", 1, "c4 to c5", ""},

    /* Only the latest report's machine and work count. */
    {FLAT "for k in 6 7 8; do row auto m.in 50 | CPU=slow report >h/$k.json; done", "h", 0,
     "INCONCLUSIVE", "sets apart 5 reports, up to h/5.json on usual"},
    {STEP "row auto m.in 1 | CPU=fast report >h/7.json", "h", 1, "c4 to c5", "h/7.json on fast"},
    {STEP "for k in {9..12}; do row auto m.in 50 | CPU=new report >h/$k.json; done", "h", 0,
     "PASSED", "8 reports"},
    {STEP "sed -i 's/\"version\": 1}/\"version\": 2}/' h/[1-4].json", "h", 0, "PASSED",
     "4 reports"},
    {FLAT "for k in {5..8}; do HASH=2 row auto m.in 50 | report >h/$k.json; done", "h", 0, "PASSED",
     "in no report after h/4.json"},
    {FLAT "for k in 1 2; do THREADS=2 row auto m.in 5 | report >h/$k.json; done", "h", 0, "PASSED",
     "in no report after h/2.json"},
    {STEP "sed -i s/avx2/baseline/ h/[5-8].json", "h", 1, "regression",
     "from avx2 to baseline in h/5.json"},
    {STEP "for k in {1..8}; do sed -i \"s,d\\\": \\\"m,d\\\": \\\"/ci/$k/m,\" h/$k.json; done", "h",
     1, "/ci/8/m.in  auto", ""},

    /* A wrong verdict counts at once and anywhere, until the same work is done right. */
    {FLAT "STATUS=wrong row auto m.in | report >h/9.json", "h -q", 1, "h/9.json is 'wrong'", ""},
    {FLAT "STATUS=compile_error row auto m.in | report >h/9.json", "h", 1, "1 row broken", ""},
    {FLAT "STATUS=wrong row auto m.in | report >h/7.json", "h", 0, "PASSED", ""},
    {FLAT "STATUS=wrong row auto m.in | CPU=odd report >h/6.json", "h -q", 1, "h/6.json is 'wrong'",
     "apart"},
    {FLAT "STATUS=wrong row auto m.in | CPU=odd report >h/5.json", "h", 0, "PASSED", "apart"},
    {FLAT "STATUS=wrong HASH=2 row auto m.in | report >h/7.json", "h", 1, "1 row broken", ""},
    {"mkdir h; STATUS=wrong row auto m.in | report >h/1.json", "h", 1, "1 row broken", ""},

    /* Rows that come, go and break. */
    {FLAT "STATUS=timeout row auto m.in | report >h/9.json", "h", 0, "INCONCLUSIVE",
     "h/9.json is 'timeout'; once more"},
    {STEP "STATUS=timeout row auto m.in | report >h/9.json", "h", 1, "regression", "once more"},
    {FLAT "STATUS=memory row auto m.in | CPU=odd report | tee h/9.json >h/10.json", "h", 1,
     "1 row broken", "apart"},
    {FLAT "STATUS=skipped row auto m.in | report | tee h/9.json >h/10.json", "h", 1, "1 row broken",
     ""},
    {FLAT "row auto m.in | report | tee h/{9,10}.json >h/11.json", "h", 0, "INCONCLUSIVE",
     "no recent time"},
    {STEP "STATUS=failed row auto m.in | report >h/2.json", "h", 1, "c4 to c5", ""},
    {FLAT "{ row auto m.in 10; STATUS=skipped row b m.in; } | report | tee h/9.json >h/10.json",
     "h", 0, "PASSED: 1 row", ""},
    {STEP "row b m.in 1 | report | tee h/9.json >h/10.json", "h", 1, "regression",
     "auto on m.in: it is in no report after h/8.json"},
    {STEP "row b m.in 1 | report | tee h/{9,10}.json >h/11.json", "h", 0, "removed",
     "b on m.in: it has a time in 3"},

    /* One count is enough, and the lowest earlier one is the base. */
    {COUNTS("200 100 102 104 106"), "h", 1, "over 5% more instructions", ""},
    {COUNTS("100 120") "sed -i s/usual/new/ h/2.json", "h", 1, "+20.0%", ""},
    {COUNTS("100 106 100 104"), "h", 0, "PASSED", ""},
    {COUNTS("100 200 200 200") "row a m 9 | report >h/5.json", "h", 0, "over 10% slower", ""},
    {FLAT, "h --metric instructions", 3, "", "no report has a count of instructions"},
    {FLAT, "h --metric cpu", 2, "", "not one of time, instructions"},

    /* Folders. */
    {STEP "mkdir h/last; mv h/[5-8].json h/last; echo x >h/notes.txt", "h/", 1, "c4 to c5", ""},
    {FLAT "dacey trend h -q --json h/trend.json", "h --json h/trend.json", 0, "8 reports", ""},
    {FLAT "echo [] >h/x.json", "h", 0, "PASSED",
     "h/x.json: not a dacey-bench report, so it is left"},
    {FLAT "echo [] >h/x.json", "h/*", 3, "", "h/x.json: not a dacey-bench report"},
    {FLAT "truncate -s 99 h/3.json", "h", 3, "", "h/3.json:2:"},
    {FLAT "mkdir e", "h e", 3, "", "e: no bench report"},
    {FLAT "gzip h/*", "h", 0, "8 reports", ""},
    {FLAT, "h --json h/3.json", 2, "", "h/3.json"},
    {FLAT "echo 'trend: {threshold: 3}' >c.yaml", "h -c c.yaml", 0, "over 3% slower", ""},
    {"cp \"$SOURCE/tests/stored/bench-1.json\" a; sed s/100.0/200.0/ a >b", "a a b b b", 1,
     "+100.0% from a to b  regression", ""},
};

TEST_EACH(trend_rules_on_a_series, COUNT_OF(SERIES)) {
    require(setenv("MAKE", SERIES[_i].reports, 1) == 0 &&
            setenv("ARGUMENTS", SERIES[_i].arguments, 1) == 0);
    const Outcome got = expect(REPORTS "eval \"$MAKE\"; eval \"dacey trend $ARGUMENTS\"",
                               SERIES[_i].code, NULL, SERIES[_i].err);
    assert_contains(got.out, SERIES[_i].out);
}

TEST(a_quiet_trend_that_passes_prints_nothing) {
    expect(REPORTS FLAT "dacey trend h -q", 0, "", "");
}

TEST(trend_writes_its_reports) {
    const Outcome got = expect(
        REPORTS
        "series 1000 3000 3000 1000 1000 1000 5000 4000 8000; sed -i 's/c7/<b|c>/' h/7.json\n"
        "dacey trend h --markdown - --json t.json --svg t.svg",
        1, NULL, "");
    assert_contains(got.out, "| m.in | auto | c5 | 1.00 us | 8.00 us | +700.0% | +700.0% | +300.0% "
                             "from c6 to \\<b\\|c\\> | regression |\n");
    const char *const json = succeed("tr -d ' \\n' <t.json").out;
    assert_contains(json, "\"passed\":false,\"outcome\":\"failed\",\"threshold\":10.0,");
    assert_contains(json, "\"ratio\":8.0,");
    assert_contains(json, "\"best\":\"c5\",\"noise\":0.480");
    assert_contains(json, "\"largest_step\":{\"ratio\":4.0,\"from\":\"c6\",\"to\":\"<b|c>\"}");
    assert_contains(json, "{\"report\":7,\"value\":4.0,\"level\":5.0,\"median_ns\":4000.0}");
    const char *const svg = read_file("t.svg");
    assert_contains(svg, ">&lt;b|c&gt;</text>");
    assert_contains(svg, ">+400%</text>");
    assert_contains(svg, ">threshold</text>");
}

TEST(every_allocation_of_trend_may_fail) {
    succeed(REPORTS "series 9 10 15 16; row auto m.in 1 | CPU=odd report >h/0.json\n"
                    "sed -i 's/\"isa/\"date\": \"2020\", &/' h/*");
    fail_each_allocation("trend h --json t.json --markdown - --svg t.svg", ":",
                         "grep -v '\"date\"'");
}
