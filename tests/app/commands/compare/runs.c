/* compare on two reports of run. */
#include "support/harness.h"

/* Writes d/NAME.in in one of several states. */
#define FILES                                                                                      \
    "mkdir -p d; yes='2\\n*.\\nHS\\n' no='2\\nS*\\n*H\\n'\n"                                       \
    "plain() { printf \"2\\n$yes$no\" >d/$1.in; rm -f d/$1.ans; }\n"                               \
    "swapped() { plain $1; printf \"2\\n$no$yes\" >d/$1.in; }\n"                                   \
    "longer() { plain $1; printf \"3\\n$yes$no$no\" >d/$1.in; }\n"                                 \
    "right() { plain $1; echo Yes No >d/$1.ans; }\n"                                               \
    "wrong() { plain $1; echo No No >d/$1.ans; }\n"                                                \
    "junk() { plain $1; echo junk >d/$1.in; }\n"                                                   \
    "gone() { rm -f d/$1.*; }\n"                                                                   \
    "run() { dacey run d --json \"$@\" >log 2>&1; }\n"

/* Compares, and prints the names of the lists that are not empty. */
#define LISTS                                                                                      \
    "\ndacey compare old.json new.json --json r.json >out; code=$?\n"                              \
    "sed -n '/\"not_compared\"/,$s/^  \"\\(.*\\)\": \\[$/\\1/p' r.json | xargs; exit $code"

static const struct {
    const char *before, *after;
    int code;
    const char *lists, *shown, *err;
} STATES[] = {
    {"right", "right", 0, "\n", "PASSED: 2 files", ""},
    {"wrong", "wrong", 0, "\n", "Failing in both: 1 file", ""},
    {"junk", "junk", 0, "\n", "PASSED", ""},
    {"plain", "right", 0, "\n", "PASSED", ""},
    {"right", "wrong", 1, "newly_failing\n", "case 1 (line 2)", ""},
    {"plain", "junk", 1, "newly_failing\n", "x.in:1:", ""},
    {"wrong", "right", 0, "fixed\n", "Fixed: 1 file\n  x.in\n", ""},
    {"junk", "plain", 0, "fixed\n", "PASSED", ""},
    {"gone", "right", 0, "added\n", "PASSED", ""},
    {"gone", "wrong", 1, "newly_failing added\n", "FAILED: 1 file", ""},
    {"wrong", "gone", 0, "removed\n", "Removed: 1 file\n  x.in\n", ""},
    {"plain", "swapped", 0, "changed\n", "PASSED", ""},
    {"plain", "longer", 0, "changed\n", "x.in: 1 Yes in 3 cases, and before 1 in 2", ""},
    {"wrong", "junk", 0, "changed\n", "x.in:1:", ""},
    {"junk", "wrong", 0, "changed\n", "x.in: it was in error", ""},
    {"wrong", "plain", 0, "no_longer_checked\n", "INCONCLUSIVE", "no answers"},
    {"right", "swapped", 0, "changed no_longer_checked\n", "INCONCLUSIVE", "no answers"},
};

TEST_EACH(a_file_is_listed_by_what_became_of_it, COUNT_OF(STATES)) {
    require(setenv("BEFORE", STATES[_i].before, 1) == 0 &&
            setenv("AFTER", STATES[_i].after, 1) == 0);
    expect(FILES "right m; $BEFORE x; run old.json; $AFTER x; run new.json" LISTS, STATES[_i].code,
           STATES[_i].lists, STATES[_i].err);
    assert_contains(read_file("out"), STATES[_i].shown);
}

#define FOUR FILES "right a; wrong b; right c; wrong e\n"
#define STOPPED                                                                                    \
    "run whole.json; sed '/\"e.in/d; /\"c.in/s/,$//; /complete/s/true/false/' whole.json"
#define UNHASHED "; sed -i 's/\"verdicts_hash\"/\"unknown\"/' old.json"

static const struct {
    const char *script;
    int code;
    const char *lists, *shown, *err;
} PARTS[] = {
    {FOUR "run old.json; run new.json --shard 1/2" LISTS, 0, "\n", "Not compared: 2",
     "new.json is only a shard"},
    {FOUR "run old.json --shard 1/2; run new.json" LISTS, 0, "\n", "INCONCLUSIVE",
     "old.json is only a shard"},
    {FOUR "run old.json --shard 1/2; run new.json --shard 1/2" LISTS, 0, "\n", "PASSED", ""},
    {FOUR "run old.json --shard 1/2; run new.json --shard 2/2" LISTS, 0, "\n", "no file in common",
     "shard"},
    {FOUR "run old.json; wrong c; run new.json --shard 1/2" LISTS, 1, "newly_failing\n", "c.in",
     "shard"},
    {FOUR "run old.json; for n in 1 2; do run $n.json --shard $n/2; done\n"
          "dacey merge [12].json --json new.json >log" LISTS,
     0, "\n", "PASSED: 4", ""},
    {FOUR "echo 'inputs: [d]' >c.yaml; dacey run -c c.yaml d/a.in --json old.json >log; run "
          "new.json" LISTS,
     0, "\n", "Not compared: 3", "old.json is of only some"},
    {FOUR "run old.json;" STOPPED " >new.json" LISTS, 0, "\n", "INCONCLUSIVE",
     "new.json is of a run that stopped"},
    {FOUR "run new.json;" STOPPED " >old.json" LISTS, 0, "\n", "INCONCLUSIVE",
     "old.json is of a run that stopped"},
    {FOUR STOPPED " | tee old.json >new.json" LISTS, 0, "\n", "INCONCLUSIVE", "stopped"},
    {FILES "plain a; run old.json --answers require; run new.json" LISTS, 0, "\n", "PASSED", ""},
    {FILES "right a; run old.json; run new.json --root ." LISTS, 0, "added removed\n",
     "INCONCLUSIVE", "--root"},
    {FILES "plain a; run old.json; swapped a; run new.json" UNHASHED LISTS, 0, "\n", "PASSED",
     "no hashes"},
    {FILES "plain a; run old.json; longer a; run new.json" UNHASHED LISTS, 0, "changed\n", "PASSED",
     "no hashes"},
    {"dacey merge \"$SOURCE\"/tests/stored/run-1-?.json --json old.json &>log\n"
     "cp \"$SOURCE\"/tests/stored/0.2.0/merge.json new.json" LISTS,
     0, "changed\n", "PASSED: 4", "old.json, from dacey 0.1.0"},
};

TEST_EACH(a_report_claims_only_what_it_covers, COUNT_OF(PARTS)) {
    expect(PARTS[_i].script, PARTS[_i].code, PARTS[_i].lists, PARTS[_i].err);
    assert_contains(read_file("out"), PARTS[_i].shown);
}

static void break_nine_files(void) {
    (void)shell(FILES "for n in {1..8} '<b>'; do right $n; done; run old.json\n"
                      "for n in {1..8} '<b>'; do wrong $n; done; right 0; run new.json");
}

TEST(a_long_list_is_cut_for_people_and_whole_for_programs) {
    break_nine_files();
    const Outcome got =
        expect("dacey compare - new.json --json r.json --junit r.xml --markdown r.md <old.json", 1,
               NULL, "");
    assert_contains(got.out, "  6.in: ");
    assert_contains(got.out, "  and 3 more");
    assert_contains(read_file("r.md"), "### Added: 1 file\n\n- 0.in\n");
    assert_contains(read_file("r.json"), "\"8.in\",\n    \"<b>.in\"\n  ],");
    assert_contains(read_file("r.xml"), "tests=\"11\" failures=\"9\" errors=\"0\" skipped=\"1\"");
    assert_contains(read_file("r.xml"), "name=\"&lt;b&gt;.in\"");
}

TEST(the_order_of_the_files_in_a_report_plays_no_part) {
    expect(FOUR "run old.json; sed '/\"a.in/{h;d}; /\"c.in/G' old.json >new.json" LISTS, 0, "\n",
           "");
}

TEST(a_run_is_not_compared_with_a_benchmark) {
    expect("cp \"$SOURCE\"/tests/stored/0.2.0/* .; dacey compare bench.json merge.json", 3, "",
           "merge.json is a report of run");
}

TEST(every_allocation_of_comparing_runs_may_fail) {
    (void)shell(FILES "right a; plain b; run old.json; wrong a; right c; gone b; run new.json");
    fail_each_allocation("compare old.json new.json --json - --junit r.xml --markdown r.md", ":",
                         "grep -v '\"date\"'");
}
