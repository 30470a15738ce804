/* A pass of stress needs evidence, and so does the blame that it puts on an input. */
#include "support/harness.h"

#define BUILD "\"$SOURCE\"/tests/fixtures/solutions/build.sh "

TEST_EACH(a_program_that_finished_no_input_is_untested, 2) {
    use_test_clock();
    require(setenv("TIME", _i ? "1.5" : "0.05", 1) == 0);
    const char *const out =
        expect("dacey stress -j 1 --command 'sleep 100' --max-time $TIME --json r.json 2>/dev/null",
               1, NULL, "")
            .out;
    assert_contains(out, "sleep 100: untested: it had finished no input");
    assert_contains(out, "\nFAILED: ");
    assert_contains(read_file("r.json"), "\"status\": \"untested\"");
    succeed("[ ! -e failures ]");
}

/* Each counts its runs in the file `runs`, and is right until the third. */
#define THIRD_RUN "#!/bin/sh\necho >>runs; n=$(wc -l <runs)\n"

static const struct {
    const char *command, *script;
} REBUILT[] = {
    {"./p", THIRD_RUN "[ $n = 3 ] && chmod -x p\nexec ./right\n"},
    {"./p", THIRD_RUN "[ $n = 3 ] && rm p\nexec ./right\n"},
    {"./p | cat; exit $(test -e p; echo $((127 * $?)))",
     THIRD_RUN "[ $n = 3 ] && rm p\nexec ./right\n"},
    /* It is empty from then on, and the command does not name it. */
    {"sh $(echo cAo= | base64 -d)", THIRD_RUN "./right; if [ $n = 3 ]; then : >p; fi\n"},
    /* One run meets a file that is half written. */
    {"sh p", THIRD_RUN "[ $n = 3 ] && cp p new && mv new p && exit 2\nexec ./right\n"},
};

TEST_EACH(a_program_that_is_being_rebuilt_gets_no_input_blamed, COUNT_OF(REBUILT)) {
    use_test_clock();
    write_file("p", REBUILT[_i].script);
    require(setenv("COMMAND", REBUILT[_i].command, 1) == 0);
    const char *const out =
        expect(BUILD
               "right && chmod +x p && dacey stress -j 1 --max-time 100 --command \"$COMMAND\"",
               1, NULL, "")
            .out;
    assert_contains(out, ": untested: it changed");
    succeed("[ ! -e failures ]");
}

/* The run after the one that met a half-written file lasts until the search ends. */
TEST(a_changed_program_gets_no_input_blamed_that_there_was_no_time_to_confirm) {
    use_test_clock();
    write_file("p", THIRD_RUN "[ $n = 3 ] && cp p new && mv new p && exit 0\n"
                              "[ $n -gt 3 ] && exec sleep 100; exec dacey solve -j1\n");
    assert_contains(expect("dacey stress -j 1 --max-time 0.4 --command 'sh p'", 1, NULL, "").out,
                    ": untested: it changed");
    succeed("[ ! -e failures ]");
}

TEST(a_program_that_writes_a_log_of_its_own_gets_its_input_blamed) {
    expect(BUILD "by_cell && touch log && dacey stress -q --command 'echo >>log; ./by_cell' | grep "
                 "-c failures/1.in",
           1, "1\n", "");
}

TEST(the_first_error_is_shown_if_shrinking_led_to_another) {
    write_file(
        "throws",
        "read count; [ $count = 1 ] && echo NullPointer >&2 || echo OutOfBounds >&2\nexit 1\n");
    const char *const out = expect("dacey stress --command 'sh throws' sample.in", 1, NULL, "").out;
    assert_contains(
        out, "stderr: NullPointer\n  at first   it may have been another error: exit code 1\n");
    assert_contains(out, "stderr: OutOfBounds\n");
    expect("dacey stress --command 'echo same >&2; exit 1' sample.in | grep -c -e 'at first' -e "
           "stderr",
           1, "1\n", "");
}

/* Its first run is cut short. The input counts once the second run has passed it. */
TEST(a_slow_start_costs_one_run_and_the_input_counts) {
    use_test_clock();
    write_file("lazy",
               "echo >>runs; n=$(wc -l <runs)\n"
               "[ $n = 1 ] && exec sleep 100; [ $n = 2 ] && exec dacey solve -j1; exit 9\n");
    expect("dacey stress -q -j 1 --command 'sh lazy' --json r.json >/dev/null; grep -o "
           "'\"passed_inputs.*' r.json",
           0, "\"passed_inputs\": 1,\n", "");
}

/* The last has as long to finish its first input as the first has, and is not taken for a hang. */
TEST(a_share_of_the_time_does_not_depend_on_the_place_in_the_list) {
    use_test_clock();
    expect(
        "for n in $(seq 12); do set -- \"$@\" --command \"sleep 6; dacey solve -j1 # $n\"; done\n"
        "dacey stress -j 1 \"$@\" 2>/dev/null | grep -c 'no failure found'",
        0, "12\n", "");
}

TEST(a_pass_that_never_got_to_the_full_size_has_a_warning) {
    use_test_clock();
    expect("dacey stress -q -j 1 --command 'sleep 0.3; dacey solve -j1' --max-time 1", 0, "",
           "side 3 of 20");
}

TEST(many_programs_keep_within_the_limit_on_open_files) {
    expect("for n in $(seq 25); do set -- \"$@\" --command \"exit $n\"; done\n"
           "ulimit -n 32; dacey stress -q -j 64 --max-time 100 \"$@\" | grep -c saved",
           1, "25\n", "");
}

TEST(a_hang_that_there_was_no_time_to_settle_is_no_pass) {
    use_test_clock();
    const char *const out = expect(BUILD "right\n"
                                         "dacey stress -j 1 --max-time 2 --command 'mkdir ran "
                                         "2>/dev/null || exec sleep 100; ./right'",
                                   0, NULL, "may hang")
                                .out;
    assert_contains(out, "\nINCONCLUSIVE: ");
}

TEST(no_answer_file_is_required) {
    use_test_clock();
    succeed(
        "dacey stress -j 1 --solver auto --max-time 0.1 --answers require sample.in 2>/dev/null");
}

TEST(a_file_that_cannot_be_read_leaves_no_pass) {
    use_test_clock();
    write_file("bad.in", "1\n2\nS?\n.H\n");
    const char *const out =
        expect("dacey stress -j 1 --solver auto --size 2 --max-time 0.1 bad.in | tail -n 1", 3,
               NULL, "bad.in:3:2")
            .out;
    assert_contains(out, "FAILED: 1 file could not be read");
}

/* The first two runs wait for each other, and both answer for one input. */
TEST(runs_that_shared_a_file_get_a_warning) {
    use_test_clock();
    write_file("shares",
               "cat >$$; mv $$ in; echo >>runs; until [ $(wc -l <runs) -gt 1 ]; do :; done\n"
               "exec dacey solve -j1 <in\n");
    expect("dacey stress -q -j 2 --timeout 100 --command 'sh shares' | grep -c flaky", 1, "1\n",
           "may have shared a file");
}
