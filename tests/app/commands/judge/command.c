#include "support/harness.h"
#include "support/text.h"

/* Drops all that may differ from run to run. */
#define NO_TIMES                                                                                   \
    "sed -E 's/ +[0-9.]+ [kMG]?B .*//; /\"(wall_ns|cpu_ns|peak_bytes|date)\"/d; /peak memory/d; "  \
    "s/ time=\"[^\"]*\"//; s/(,[0-9]+){3},\"/,\"/'"

/* Each file has the verdicts that its name says, and only yes.in lacks an answer file. */
static void make_corpus(void) {
    write_file("d/mixed.in", SAMPLE);
    write_file("d/mixed.ans", SAMPLE_VERDICTS);
    write_file("d/no.in", "1\n2\nS.\n.H\n");
    write_file("d/no.ans", "No\n");
    write_file("d/yes.in", "1\n2\n*.\nHS\n");
    write_file("all", "read n; yes $1 | head -n $n\n");
    write_file("crash", "read n; [ $n = 1 ] || { printf 'one\\ntwo\\33' >&2; kill -SEGV $$; }\n"
                        "{ echo $n; cat; } | dacey solve\n");
}

#define PROGRAMS                                                                                   \
    "--command 'dacey solve' --command 'sh all Yes' --command 'sh all No' --command 'sh crash'"

TEST(the_summary_has_the_table_the_files_and_each_first_failure) {
    make_corpus();
    const char *const out = expect("dacey judge d " PROGRAMS " | tr -s ' '", 1, NULL, "").out;
    static const char *const PARTS[] = {
        "1 dacey solve passed 3 of 3 7 of 7 0 0 ",
        "2 sh all Yes wrong 1 of 3 3 of 7 0 0 ",
        "3 sh all No wrong 1 of 3 4 of 7 0 0 ",
        "4 sh crash crash 2 of 3 2 of 7 0 1 ",
        " 1 2 3 4\n . W W C mixed.in\n . W . . no.in\n . . W . yes.in\n",
        "(1): mixed.in\n",
        "sh all Yes: wrong: d/mixed.in: case 2:",
        "dacey explain d/mixed.in --case 2\n dacey stress --command 'sh all Yes' d/mixed.in\n",
        "sh all No: wrong: d/mixed.in: case 1:",
        "sh crash: crash: d/mixed.in:",
        "signal 11",
        "stderr: one\n stderr: two\\x1B\n dacey stress --command 'sh crash' d/mixed.in\n",
        "1 of 3 files",
        "FAILED: 3 of 4",
    };
    const char *rest = out;
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        assert_contains(rest, PARTS[i]);
        rest = strstr(rest, PARTS[i]);
    }
}

TEST(it_passes_only_if_every_program_passes_every_file) {
    make_corpus();
    const char *const out = succeed("dacey judge d --command 'dacey solve' --solver queue:2").out;
    assert_contains(out, "auto solver");
    assert_contains(out, "No file tells");
    assert_contains(out, "no program fails (3): mixed.in, no.in, yes.in\n");
    assert_contains(out, "\nPASSED");
    expect("dacey judge d -q --solver auto", 0, "", "");
    assert_contains(
        expect("dacey judge d/no.in --command 'echo Yes' --command false", 1, NULL, "").out,
        "every program fails (1): no.in\n");
    expect("dacey judge d", 2, "", "needs a --program");
    expect("dacey judge --command true", 2, "", "needs a PATH");
}

TEST(reports_are_the_same_at_any_thread_count) {
    make_corpus();
    succeed("for j in 1 7; do\n"
            "  dacey judge d -j $j " PROGRAMS
            " --json $j.json --csv $j.csv --junit $j.xml --markdown $j.md --label x >$j.txt\n"
            "  cat $j.{json,csv,xml,txt} | " NO_TIMES " >$j.all\n"
            "done; cmp 1.all 7.all");
    const char *const json = succeed(NO_TIMES " 1.json | tr -d ' \\n'").out;
    assert_contains(json, "\"format\":\"dacey-judge\",\"version\":1,\"complete\":true");
    assert_contains(json, "\"label\":\"x\"");
    assert_contains(json, "{\"name\":\"daceysolve\",\"status\":\"passed\"");
    assert_contains(json,
                    "{\"name\":\"shallYes\",\"status\":\"wrong\","
                    "\"detail\":\"case2:expectedNo,gotYes\",\"files\":[{\"name\":\"mixed.in\","
                    "\"status\":\"wrong\",\"cases\":5,\"right_cases\":2,"
                    "\"wrong_cases\":3,\"first_wrong_case\":2,");
    assert_contains(json, "\"unfailed_files\":[],\"covering_files\":[\"mixed.in\"]");
    const char *const all = read_file("1.all");
    assert_contains(all,
                    "\"sh all No\",\"yes.in\",wrong,1,1,1,\"case 1: expected Yes, got No\",0\n");
    assert_contains(all, "tests=\"12\" failures=\"5\" errors=\"0\"");
    assert_contains(all, "name=\"sh crash: no.in\"/>");
    assert_contains(read_file("1.md"), "**FAILED: 3 of 4 programs**");
    assert_contains(read_file("1.md"), "\n\n    dacey explain d/mixed.in --case 2\n");
}

/* Each run waits for the other two, so they pass only if all three run at once. */
TEST(programs_run_at_the_same_time) {
    make_corpus();
    succeed("dacey judge d -j 3 --timeout 60 --command "
            "'echo >>here; until [ $(wc -l <here) = 3 ]; do sleep 0.01; done; dacey solve'");
    succeed("FAIL_THREADS=1 dacey-faulty judge d -j 3 --command 'dacey solve'");
}

TEST(answer_files_outrank_the_solver_but_a_doubt_is_told) {
    make_corpus();
    write_file("d/no.ans", "Yes\n");
    succeed("dacey judge d/no.in --command 'echo Yes'");
    assert_contains(expect("dacey judge d --command 'dacey solve'", 1, NULL, "").out,
                    "answer file may");
    succeed("dacey judge d --command 'dacey solve' --answers ignore");
    const Outcome required = expect("dacey judge d/{mixed,yes}.in --solver auto --answers require",
                                    1, NULL, "d/yes.in: no answer file");
    assert_contains(required.out, "FAILED: 1 file");
}

TEST(a_file_without_cases_is_a_warning) {
    write_file("none.in", "0\n");
    assert_contains(
        expect("dacey judge none.in --command true | tail -n 1", 3, NULL, "none.in").out,
        "no case");
    assert_contains(expect("dacey judge . --command 'dacey solve'", 0, NULL, "has no cases").out,
                    "1 warning");
    assert_contains(
        expect("dacey judge . --command 'dacey solve' --strict --junit x", 1, NULL, "warning").out,
        "FAILED: --strict");
    assert_contains(read_file("x"), "tests=\"3\" failures=\"1\"");
}

static const char *const AGREEING[][2] = {
    {"none.in --command true", "untested,0,0\n"},
    {"none.in --command false", "failed,0,0\n"},
    {"none.in sample.in --command 'dacey solve'", "passed,2,5\n"},
    {"sample.in --program broken.c", "compile_error,0,0\n"},
    {"bad.in sample.in --command 'echo Yes Yes'", "wrong,0,1\n"},
    {"sample.in --command 'echo Yes oops No Yes No'", "wrong,0,1\n"},
    {"sample.in --command 'echo Yes No No Yes No done'", "wrong,0,5\n"},
};

TEST_EACH(the_scores_the_json_and_the_summary_agree, COUNT_OF(AGREEING)) {
    write_file("none.in", "0\n");
    write_file("bad.in", "?\n");
    write_file("broken.c", "?");
    const char *const summary =
        shell(formatted("dacey judge %s --scores s --json j", AGREEING[_i][0])).out;
    const char *const wanted = AGREEING[_i][1];
    expect("sed 1d s | cut -d , -f 2,3,5", 0, wanted, "");
    expect(
        "awk -F '[\":, ]+' '/^      \"status/ { status = $3 } /^          \"status\": \"passed/ { "
        "files++ }\n"
        "  /right_cases/ { cases += $3 } END { print status \",\" files + 0 \",\" cases + 0 }' j",
        0, wanted, "");
    const char *const word =
        starts_with(wanted, "failed") ? "crash" : arena_copy(LASTING, wanted, strcspn(wanted, ","));
    assert_contains(summary, formatted("  %s  ", word));
}

TEST(a_bad_file_is_an_error_and_the_others_are_judged) {
    make_corpus();
    write_file("d/bad.in", "1\n2\n*?\nHS\n");
    expect("dacey judge d -q --command 'dacey solve' --json j --junit x", 3, "", "d/bad.in:3:2: ");
    assert_contains(read_file("j"), "\"complete\": false");
    assert_contains(read_file("x"), "tests=\"4\" failures=\"0\" errors=\"1\"");
    expect("cat sample.in | dacey judge - --solver auto", 3, NULL, "it must be a file");
    expect("dacey judge d/*o.in d/yes.in -j 1 --command 'rm d/yes.in; echo No' --csv - | wc -l", 3,
           "2\n", "d/yes.in: cannot read it");
}

#define STANDINGS "sed -En 's/^ {6}\"status\": \"(.*)\",$/\\1/p' j"

TEST(a_program_has_a_status_even_if_judging_is_not_complete) {
    make_corpus();
    write_file("d/bad.in", "1\n2\n*?\nHS\n");
    expect("dacey judge d -q --solver auto --json j; " STANDINGS, 0, "passed\n", "d/bad.in");
    expect("dacey judge d/bad.in -q --solver auto --json j; " STANDINGS, 0, "untested\n",
           "d/bad.in");
    expect("dacey judge d/{no,yes}.in -j 1 --json j --solver auto --command 'rm d/yes.in; echo No' "
           ">log; " STANDINGS,
           0,
           "untested\n"
           "untested\n",
           "d/yes.in: cannot read it");
    assert_contains(read_file("j"), "stopped");
    expect("grep -c apart log", 1, "0\n", "");
}

TEST(a_config_runs_its_programs_in_its_directory_and_the_advice_does_too) {
    write_file("c d/it's", "#!/bin/sh\necho \"$1\"\n");
    write_file("c d/j.yaml", "inputs: [big.in]\njudge:\n  timeout: 50\n  output: {csv: j.csv}\n"
                             "  programs: [{name: mine, command: [./it's, $a b]}]\n");
    const char *const out =
        expect("chmod +x c*/it*; dacey gen open --size 21 --cases 1 >'c d/big.in'\n"
               "dacey judge -q -c 'c d/j.yaml' | tee log",
               1, NULL, "")
            .out;
    assert_contains(out, "mine: wrong: c d/big.in: case 1:");
    assert_contains(out, " --size 21 --timeout 50 'c d/big.in'\n");
    expect("dacey() { sh -c \"$3\"; }; eval \"$(grep stress log)\"; test -s c*/j.csv", 0, "$a b\n",
           "");
}

TEST(a_program_gets_a_compressed_file_as_plain_text) {
    make_corpus();
    const char *const out = succeed("gzip d/*; touch d/._no.in; dacey judge d --command 'sh all "
                                    "No; :' --include 'no.in' &&\n"
                                    "dacey judge d --solver queue --command 'cat | dacey solve'")
                                .out;
    assert_contains(out, "3 of 3");
    assert_contains(out, "1 piece of litter");
    assert_contains(
        expect("dacey solve sample.in | gzip >out.gz; dacey judge sample.in --command 'cat out.gz'",
               1, NULL, "")
            .out,
        "wrong");
}

TEST(no_report_replaces_a_program) {
    make_corpus();
    expect("dacey judge d --command 'sh all Yes' --json all", 2, "", "would replace");
    expect("dacey judge d --command 'sh all Yes|cat' --json all", 2, "", "would replace");
}

TEST_EACH(a_signal_leaves_no_process_behind, 2) {
    make_corpus();
    require(setenv("SIGNAL", _i ? "KILL" : "INT", 1) == 0);
    expect("touch pids; set -m\n"
           "dacey judge d -j 3 --timeout 99 --json j --command 'setsid sleep 999 & echo $! >>pids; "
           "wait' >log &\n"
           "set +m; until [ $(wc -l <pids) = 3 ]; do sleep 0.02; done\n"
           "kill -$SIGNAL $!; wait $! 2>/dev/null; echo $?\n"
           "for pid in $(<pids); do\n"
           "  while [ -e /proc/$pid ]; do [ $SIGNAL = KILL ] || exit; sleep 0.02; done\n"
           "done 2>/dev/null",
           0, _i ? "137\n" : "130\n", "");
    if (_i) return;
    assert_contains(read_file("log"), "INCOMPLETE");
    assert_contains(read_file("j"), "\"complete\": false");
}

TEST(a_hang_is_a_timeout) {
    const char *const out =
        expect("dacey judge . --timeout 0.1 --command 'sleep 999'", 1, NULL, "").out;
    assert_contains(out, "0 of 5         1        0");
    assert_contains(out, "timeout: sample.in:");
    assert_contains(out, "dacey stress --command 'sleep 999' --timeout 0.1 sample.in\n");
}

TEST_EACH(every_allocation_of_judge_may_fail, 3) {
    static const char *const ARGUMENTS[] = {
        "judge d -j 2 --command 'sh crash' --command 'sh all No' --markdown m --junit x",
        "judge d/no.in --solver queue --solver ./right.so --csv c",
        "judge -c j.yaml --json -",
    };
    make_corpus();
    write_file("j.yaml", "inputs: [d/no.in]\njudge: {programs: [{command: [echo, a b]}]}\n");
    succeed("\"$SOURCE/tests/fixtures/plugins/build.sh\" right");
    fail_each_allocation(ARGUMENTS[_i], ":", NO_TIMES);
}

TEST(the_command_to_paste_has_the_same_limits) {
    assert_contains(
        expect("dacey judge sample.in --command false --cpu-limit 7.5 --memory-limit 1G", 1, NULL,
               "")
            .out,
        " dacey stress --command false --timeout 16 --cpu-limit 7.5 --memory-limit 1024M "
        "sample.in\n");
}
