/* What stress finds, and how small it makes that. */
#include "support/harness.h"

#define BUILD "\"$SOURCE\"/tests/fixtures/solutions/build.sh "

/* The count and then the side of each case, on one line. */
#define SHAPE(path) "grep '^[0-9]' " path " | xargs"

typedef struct {
    const char *name, *flags, *shape, *heading;
} Wrong;

/* Each shape is the smallest on which the bug can show. */
static const Wrong WRONG[] = {
    {"no_die", "", "1 2\n", "wrong: case 1: expected No, got Yes"},
    {"orientation", "", "1 2\n", "wrong: case 1: expected"},
    {"roll_up", "", "1 2\n", "wrong: case 1: expected"},
    {"by_cell", "", "1 2\n", "wrong: case 1: expected Yes, got No"},
    {"stops_at_h", "", "1 2\n", "wrong: case 1: expected Yes, got No"},
    {"avoids_s", "", "1 2\n", "wrong: case 1: expected Yes, got No"},
    {"wraps", "", "1 2\n", "wrong: case 1: expected No, got Yes"},
    {"side_20", "", "1 20\n", "wrong: case 1: expected Yes, got No"},
    {"stale", "", "2 2 2\n", "wrong: case 2: expected Yes, got No"},
    {"stale_border", "", "2 3 2\n", "wrong: case 2: expected No, got Yes"},
    {"queue_limit", "", "1 8\n", "wrong: case 1: expected Yes, got No"},
    {"step_limit", "", "1 4\n", "wrong: case 1: expected Yes, got No"},
    {"crash", "", "1 5\n", "crash: killed by signal 11"},
    {"hang", "--timeout 1", "1 4\n", "timeout: "},
};

TEST_EACH(each_wrong_solution_is_caught_on_the_smallest_input, COUNT_OF(WRONG)) {
    use_test_clock();
    const Wrong *const wrong = &WRONG[_i];
    require(setenv("NAME", wrong->name, 1) == 0 && setenv("FLAGS", wrong->flags, 1) == 0);
    const char *const out =
        expect(BUILD "$NAME && dacey stress -j 1 --command ./$NAME --max-time 100 $FLAGS", 1, NULL,
               "")
            .out;
    assert_contains(out, wrong->heading);
    assert_contains(out, "  confirmed  ");
    expect(SHAPE("failures/1.in"), 0, wrong->shape, "");
    succeed(
        "dacey validate -q failures && dacey run -q --solver reference --answers require failures");
    assert_contains(expect("dacey judge failures --command ./$NAME $FLAGS", 1, NULL, "").out,
                    "FAILED: 1 of 1 program");
}

TEST(the_summary_shows_the_input_and_explains_its_answer) {
    const char *const out =
        expect(BUILD "stops_at_h; dacey stress --command ./stops_at_h", 1, NULL, "").out;
    static const char *const PARTS[] = {"./stops_at_h: wrong: case 1: expected Yes, got No",
                                        "input 2: 100 cases",
                                        "1 case of 2x2",
                                        "failures/1.in",
                                        "\n1\n2\n.S\n.H\n",
                                        "rolls: DLURD",
                                        "FAILED: 1 of 1",
                                        "seed 1"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) assert_contains(out, PARTS[i]);
}

TEST(a_failure_that_needs_100_cases_keeps_them_blank) {
    expect(BUILD "cases_99 && dacey stress -q --command ./cases_99 | head -n 1", 1,
           "./cases_99: wrong: case 100: expected No, got nothing\n", "");
    expect("sort failures/1.in | uniq -c | xargs", 0, "100 ** 1 100 100 2 100 SH\n", "");
}

TEST(the_kind_of_failure_stays_while_the_input_shrinks) {
    write_file("exits", "read count; while read line; do\n"
                        "  [ $line = 3 ] && { echo three >&2; exit 7; }\n"
                        "done; exit 8\n");
    succeed("dacey gen open --size 3 --cases 4 >a.in");
    const char *const out = expect("dacey stress --command 'sh -f exits' a.in", 1, NULL, "").out;
    assert_contains(out, "crash: exit code 7");
    assert_contains(out, "stderr: three\n");
    expect(SHAPE("failures/1.in"), 0, "1 3\n", "");
}

TEST(a_surplus_word_shrinks_to_a_surplus_word) {
    const char *const out = expect(BUILD "right && dacey stress --size 3 sample.in "
                                         "--command \"./right | sed 's/^No/No\\nNo/'\"",
                                   1, NULL, "")
                                .out;
    assert_contains(out, "wrong: case 2: expected no more verdicts, got No");
}

TEST(a_flaky_program_is_called_flaky) {
    const char *const out =
        expect(BUILD "flaky && dacey stress -j 1 --command ./flaky --json r.json", 1, NULL, "").out;
    assert_contains(out, "  flaky      ");
    assert_contains(read_file("r.json"), "\"flaky\": true");
}

TEST(right_programs_and_solvers_pass_and_nothing_is_saved) {
    use_test_clock();
    const char *const out =
        succeed(BUILD "right && dacey stress -j 1 --command ./right --solver auto "
                      "--solver reference --max-time 0.2 2>/dev/null")
            .out;
    assert_contains(out, "./right: no failure found in ");
    assert_contains(out, "PASSED: 3 programs");
    succeed("[ ! -e failures ]");
}

/* It takes 10 ms for each case of side 3. Its run on b.in is cut short, and passes with the whole
 * timeout, so the search gets to c.in. With the second timeout there is no time to shrink first. */
TEST_EACH(a_slow_program_is_not_taken_for_a_hang, 2) {
    use_test_clock();
    require(setenv("TIMEOUT", _i ? "200" : "30", 1) == 0);
    write_file("c.in", "1\n2\n..\nSH\n");
    succeed(BUILD "right && dacey gen maze --size 2 >a.in && dacey gen maze --size 3 >b.in");
    const char *const out =
        expect("dacey stress -j 1 --command 'cat >in; cmp -s in c.in && exit 9\n"
               "  sleep $(grep -cx 3 in)e-2; ./right <in' \\\n"
               "  --timeout $TIMEOUT --max-time 100 a.in b.in c.in",
               1, NULL, "")
            .out;
    assert_contains(out, "crash: exit code 9");
    assert_contains(out, "in c.in: ");
}

TEST(a_clear_hang_counts_when_the_time_ends_before_the_default_timeout) {
    use_test_clock();
    const char *const out =
        expect("dacey stress -j 1 --command 'sleep 100' --max-time 5", 1, NULL, "").out;
    assert_contains(out, "timeout: still running after ");
    expect("cat failures/1.in", 0, "1\n2\nSH\n**\n", "");
}

/* It hangs once on each of the two given files, and on nothing else. With the longer timeout its
 * first run is only cut short, which proves nothing, so the second file is the one that is saved.
 */
TEST_EACH(a_hang_that_does_not_come_back_is_flaky, 2) {
    use_test_clock();
    write_file("1.in", "1\n2\nSH\n*.\n");
    write_file("2.in", "1\n2\nSH\n.*\n");
    write_file("hiccup", "cat >in; for n in 1 2; do\n"
                         "  cmp -s in $n.in && mkdir $n.seen 2>/dev/null && exec sleep 100\n"
                         "done; exec ./right <in\n");
    require(setenv("TIMEOUT", _i ? "5" : "0.5", 1) == 0);
    const char *const out = expect(BUILD "right && dacey stress -q -j 1 --command 'sh hiccup' "
                                         "--timeout $TIMEOUT --max-time 1000 1.in 2.in",
                                   1, NULL, "")
                                .out;
    assert_contains(out, "timeout: ");
    assert_contains(out, "flaky");
    succeed(_i ? "cmp 2.in failures/1.in" : "cmp 1.in failures/1.in");
}

/* It takes 0.3 s for each case, so only an input of seven or more outlasts the timeout. */
TEST(a_program_that_is_too_slow_shrinks_under_the_whole_timeout) {
    use_test_clock();
    succeed(BUILD "right && dacey gen open --size 2 --cases 1 >a.in; dacey gen open --size 2 "
                  "--cases 9 >b.in");
    assert_contains(
        expect("dacey stress -j 1 --timeout 2 --max-time 200 a.in b.in --command 'cat >in\n"
               "  n=$(head -n 1 in); [ $n -gt 1 ] && sleep $((3 * n))e-1; ./right <in'",
               1, NULL, "")
            .out,
        "timeout: not done after 2 s");
    expect("head -n 1 failures/1.in", 0, "7\n", "");
}

TEST(plugins_are_shrunk_and_get_no_forest_above_their_limit) {
    use_test_clock();
    const char *const out =
        expect("\"$SOURCE\"/tests/fixtures/plugins/build.sh crash yes small &&\n"
               "dacey stress -j 1 --solver ./crash.so --solver ./yes.so",
               1, NULL, "")
            .out;
    assert_contains(out, "./crash.so: crash: killed by signal");
    assert_contains(out, "./yes.so: wrong: case 1: expected No, got Yes");
    succeed(
        "dacey gen open >big.in && dacey stress -q -j 1 --solver ./small.so --max-time 0.2 big.in "
        "2>/dev/null");
    expect("dacey stress --solver ./sample.in", 2, "", "is no plug-in");
}

TEST(stress_gives_a_plugin_the_threads_that_it_was_named_with) {
    use_test_clock();
    succeed("\"$SOURCE\"/tests/fixtures/plugins/build.sh loner; dacey gen open --cases 8000 >a.in");
    assert_contains(
        expect("dacey stress -j 1 --solver ./loner.so:2 --max-time 0.2 a.in", 1, NULL, "").out,
        "./loner.so:2: crash");
}
