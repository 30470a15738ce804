/* How stress takes its inputs and its time, and keeps its results. */
#include "support/harness.h"

#define BUILD "\"$SOURCE\"/tests/fixtures/solutions/build.sh "

/* Keeps each input in the directory $1. It fails on a lone case of side $2. */
static const char SPY[] = "file=$1/$$.in; cat >$file; { read count; read side; } <$file\n"
                          "[ $count = 1 ] && [ $side = $2 ] && exit 9\n"
                          "exec ./right <$file\n";

TEST(the_seed_alone_decides_the_inputs) {
    write_file("spy", SPY);
    succeed(
        BUILD
        "right\n"
        "try() { mkdir $1; dacey stress --command \"sh spy $1 3\" --out $1.out --size 3 \"${@:2}\" "
        "|\n"
        "  grep -o 'in input [0-9]*' >$1.found; cksum $1/* | cut -d' ' -f1 | sort -u >$1.sums; }\n"
        "try one -j 1; try three -j 3; try other --seed 2 -j 1\n"
        "dacey validate -q one three other && cmp one.out/1.in three.out/1.in &&\n"
        "[ -s one.found ] && cmp one.found three.found &&\n"
        "[ -z \"$(comm -23 one.sums three.sums)\" ] && [ $(comm -23 other.sums one.sums | wc -l) "
        "-gt 3 ]");
}

TEST(every_input_that_is_tried_is_valid) {
    use_test_clock();
    write_file("spy", SPY);
    write_file("odd.in", "# a title\r\n1\r\n\r\n2\r\ns .\r\n. h");
    succeed(
        BUILD
        "right && mkdir all && dacey gen mixed --cases 150 >many.in &&\n"
        "dacey stress -j 1 --command 'sh spy all 0' --max-time 0.4 odd.in many.in 2>/dev/null &&\n"
        "find all -size 0 -delete && dacey validate -q all");
}

TEST(the_first_failing_input_is_taken_even_if_a_later_one_ends_sooner) {
    write_file("a.in", "1\n2\nS.\n.H\n");
    write_file("b.in", "1\n2\nH.\n.S\n");
    const char *const out =
        expect("dacey stress -j 2 --command 'grep -qx S. && sleep 0.2; exit 4' a.in b.in", 1, NULL,
               "")
            .out;
    assert_contains(out, "in a.in: 1 case of 2x2");
}

TEST(given_files_come_first_and_are_shrunk) {
    const char *const out =
        expect(BUILD "by_cell && dacey gen open --cases 250 | sed 's/$/\\r/' | gzip >big.in.gz &&\n"
                     "dacey stress --command ./by_cell big.in.gz",
               1, NULL, "")
            .out;
    assert_contains(out, "in big.in.gz: 100 cases of up to 20x20\n  shrunk     to 1 case of 2x2\n");
}

TEST(wrong_answer_files_and_forests_beyond_the_size_accuse_no_one) {
    use_test_clock();
    make_tree();
    expect(BUILD "right && dacey gen open --size 70 --cases 2 >data/a/large.in &&\n"
                 "dacey stress -q -j 1 --command ./right --max-time 0.1 data/a",
           0, "", "data/a/large.in: left out 2 ");
    assert_contains(
        expect("dacey stress -j 1 --size 70 --command ./right data/a/large.in --max-time 0.2", 1,
               NULL, "")
            .out,
        "killed by signal 6");
}

TEST(a_malformed_file_is_an_error_and_the_search_goes_on) {
    make_tree();
    expect("dacey stress -q --command 'echo Yes' data/b", 3, NULL, "data/b/bad.in:6:2: case 2: ");
    succeed("dacey run -q failures");
}

TEST(no_file_is_replaced) {
    const char *const twice = "dacey stress --command 'echo Yes' | grep -o 'failures/[^ ]*in'";
    expect(twice, 1, "failures/1.in\n", "");
    expect(twice, 1, "failures/1.in\n", "");
    write_file("failures/1.in", "1\n2\nSH\n*.\n");
    write_file("failures/1-2.ans", "mine");
    succeed("ln -s nowhere failures/1-3.in && mkdir failures/1-4.in");
    expect(twice, 1, "failures/1-5.in\n", "");
    expect("cd failures && echo * && cat 1.in 1-2.ans", 0,
           "1-2.ans 1-3.in 1-4.in 1-5.ans 1-5.in 1.ans 1.in\n1\n2\nSH\n*.\nmine", "");
}

TEST(mistakes_are_refused_before_any_run) {
    expect("dacey stress", 2, "", "stress needs a --program");
    expect("dacey stress --command 'touch ran' --size 1", 2, "", "--size");
    expect("dacey stress --command 'touch ran' --out sample.in/x", 3, "", "sample.in/x/");
    expect("dacey stress --command 'touch ran' --json sample.in sample.in", 2, "", "sample.in");
    succeed("[ ! -e ran ]");
}

TEST(a_program_that_cannot_start_gets_no_input_saved) {
    assert_contains(expect("dacey stress --command ./missing", 1, NULL, "").out,
                    "./missing: crash: ");
    succeed("[ ! -e failures ]");
}

TEST(a_config_names_the_programs_and_the_json_report_has_the_findings) {
    write_file("conf/stress.yaml", "stress:\n"
                                   "  programs:\n"
                                   "    - {name: mine, command: [./by_cell]}\n"
                                   "    - {name: quits, command: 'echo oh >&2; exit 5'}\n"
                                   "  out: found\n  max_time: 60\n  timeout: 20\n  size: 5\n"
                                   "  seed: 7\n  threads: 2\n  output: {json: r.json}\n");
    expect("(cd conf && " BUILD "by_cell) && dacey stress -c conf/stress.yaml >/dev/null", 1, "",
           "");
    const char *const report = succeed("tr -d ' \\n' <conf/r.json").out;
    assert_contains(report, "{\"format\":\"dacey-stress\",\"version\":1,\"complete\":true,");
    assert_contains(report, "\"seed\":\"7\",\"size\":5,");
    assert_contains(report, "\"name\":\"mine\",\"status\":\"wrong\"");
    assert_contains(report,
                    "\"stderr\":\"oh\",\"failure\":{\"input\":\"conf/found/2.in\",\"answers\":"
                    "\"conf/found/2.ans\",\"cases\":1,\"size\":2,\"shrunk\":true,\"flaky\":false");
}

/* The one that fails at once does not change what the others get. */
TEST(programs_get_equal_time_and_not_equal_runs) {
    use_test_clock();
    expect(BUILD "right; slow() { echo \"echo >>$1; sleep $2; ./right\"; }\n"
                 "dacey stress -q -j 1 --max-time 3 --size 2 --command \"$(slow a 0.3)\" --command "
                 "false \\\n"
                 "  --command \"$(slow b 0.15)\" >/dev/null 2>&1; wc -l <a; wc -l <b",
           0, "4\n7\n", "");
}

TEST(ctrl_c_keeps_what_was_found) {
    write_file("later",
               "if [ -e wrong.ran ] && [ $(wc -l <wrong.ran) -gt 2 ]; then touch ready; fi\n"
               "exec ./right\n");
    const char *const out =
        expect(BUILD "right; set -m\n"
                     "dacey stress --command 'echo >>wrong.ran; echo Yes' --command 'sh later' "
                     "--max-time 100 \\\n"
                     "  --json r.json -j 1 & until [ -e ready ]; do sleep 0.02; done\n"
                     "kill -INT $!; wait $! 2>/dev/null",
               130, NULL, "")
            .out;
    assert_contains(out, "FAILED: 1 of 2 programs");
    assert_contains(out, "stopped early");
    assert_contains(read_file("r.json"), "\"complete\": false");
    succeed("dacey run -q --answers require failures/1.in");
}

TEST(it_makes_do_without_threads) {
    expect("FAIL_THREADS=1 dacey-faulty stress -q -j 4 --command 'echo Yes' --command false | grep "
           "-c saved",
           1, "2\n", "");
}

/* Between them they read a file, generate inputs, shrink, settle a hang, save and report. */
static const char *const SCARCE[] = {
    "stress -j 1 --command ./by_cell sample.in",
    "stress -j 1 --command false -q --json /dev/null",
    "stress -j 1 --command ./stale --size 2 -q",
    "stress -j 1 --command 'sleep 9' --timeout 0.002 sample.in -q",
};

TEST_EACH(each_failed_allocation_is_a_clear_error, COUNT_OF(SCARCE)) {
    succeed(BUILD "by_cell stale");
    fail_each_allocation(SCARCE[_i], "rm -rf failures", "grep -v -e found -e FAILED -e confirmed");
}

/* These fall in the search among smaller sides, which makes too many to fail each. */
TEST(a_failed_allocation_while_shrinking_is_a_clear_error) {
    succeed(BUILD "crash && printf '1\\n5\\nS*H**\\n*****\\n*****\\n*****\\n*****\\n' >a.in");
    expect("for n in 100 101 102 103 104 105; do\n"
           "  FAIL_ALLOCATION=$n dacey-faulty stress -q -j 1 --command ./crash a.in >out 2>log\n"
           "  echo $? $(grep -c '^dacey: out of memory' log)\n"
           "done | uniq",
           0, "3 1\n", "");
}

TEST(reading_the_given_files_takes_at_most_half_of_the_time) {
    expect("mkfifo never && exec 7<>never && dacey stress -q --command false --max-time 2 - <never",
           1, NULL, "warning: <stdin>");
}
