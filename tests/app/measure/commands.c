#include "support/harness.h"

/* No test here depends on how long anything takes, only on whether it ends. */

TEST(bench_checks_before_it_times) {
    const char *const out =
        expect("dacey bench sample.in --rounds 2 --timeout 3 --json b.json --solver auto:2 "
               "--command 'dacey solve' --command 'yes Yes' --command 'echo Yes' "
               "--command 'printf \"Yes No N\"; kill -SEGV $$' --command nowhere "
               "--command 'cat /dev/zero' --command 'sleep 99 & echo $! >pid; wait'",
               1, NULL, "")
            .out;
    assert_contains(out, "yes Yes: wrong: sample.in: case 2: expected No, got Yes");
    assert_contains(out, "crash: sample.in: killed by signal 11");
    assert_contains(out, "echo Yes: wrong: sample.in: case 2");
    assert_contains(out, "exit code 127 (command not found)\n    stderr: ");
    assert_contains(out, "cat /dev/zero: wrong:");
    assert_contains(out, "timeout: sample.in: ");
    expect("! kill -0 $(cat pid) 2>/dev/null && grep -c '\"median_ns\": null' b.json", 0, "6\n",
           "");
}

TEST(a_program_that_is_right_only_once_fails) {
    succeed("echo 'if [ -e seen ]; then echo junk; else touch seen; dacey solve; fi' >once.sh");
    expect("dacey bench -q sample.in --command 'sh once.sh'", 1,
           "sh once.sh: wrong: sample.in: case 1: expected Yes, got junk (its first run was "
           "right)\n",
           "");
    assert_contains(
        expect("rm seen; dacey gate sample.in --base 'dacey solve' --candidate 'sh once.sh'", 1,
               NULL, "")
            .out,
        "candidate: wrong");
}

TEST(no_report_replaces_a_program) {
    write_file("mine", "#!/bin/sh\nexec dacey solve\n");
    succeed("chmod +x mine; cp mine copy");
    expect("dacey bench sample.in --command ./mine --json mine", 2, "", "would replace");
    expect("dacey bench sample.in --prepare 'sh mine' --csv mine", 2, "", "would replace");
    expect("dacey gate sample.in --base ./mine --candidate true --json mine", 2, "",
           "would replace");
    expect("dacey gate sample.in --base true --candidate ./mine --junit mine", 2, "",
           "would replace");
    succeed("cmp mine copy");
}

TEST(prepare_runs_before_every_run_and_its_failure_keeps_the_old_report) {
    succeed("dacey bench sample.in --rounds 2 --prepare 'touch ready' --json b.json "
            "--command 'rm ready && dacey solve' && cp b.json old");
    expect("dacey bench sample.in --prepare 'echo oops >&2; false' --json b.json", 3, "",
           "the --prepare command failed: exit code 1; its stderr: oops");
    succeed("cmp b.json old");
}

TEST(a_wrong_answer_file_is_blamed_and_not_the_program) {
    write_file("sample.ans", "Yes Yes Yes Yes Yes");
    expect("dacey gate . --skip-broken-base --base 'dacey solve' --candidate 'yes Yes | head -n 5'",
           3, "", "sample.ans: the answer to case 2 is wrong");
    succeed("dacey bench . -q --rounds 1 --solver queue --answers ignore");
    expect("rm sample.ans; dacey bench . --answers require", 1, "", "answers are required");
    expect("echo x >>sample.in; dacey bench .", 3, "", "sample.in:19:1");
}

TEST(commands_of_a_config_run_in_its_directory) {
    write_file("c/mine", "#!/bin/sh\n[ \"$1\" = '$x y' ] && exec dacey solve\n");
    write_file("c/b.yaml", "bench:\n  rounds: 1\n  variants: [{command: [./mine, $x y]}]\n"
                           "  workloads: [{generate: {family: maze, cases: 3, files: 2}}]\n");
    assert_contains(succeed("chmod +x c/mine; dacey bench -c c/b.yaml").out,
                    "maze-20: 6 cases in 2 files");
    expect("ls ..", 0, "err\nout\nwork\n", ""); /* $TMPDIR is clean again */
}

TEST(an_interrupted_bench_keeps_its_rounds_and_ends_its_child) {
    write_file("slow.sh",
               "echo >>runs; dacey solve; sleep 0.03\n"
               "[ $(wc -l <runs) -lt 5 ] || { sleep 99 & echo $! >tmp; mv tmp pid; wait; }\n");
    expect("dacey bench sample.in --command 'sh slow.sh' --json b.json >summary & bench=$!\n"
           "until [ -e pid ]; do sleep 0.02; done; kill -INT $bench; wait $bench; echo $?\n"
           "! kill -0 $(cat pid) 2>/dev/null && grep -e '\"rounds\"' -e '\"complete' b.json",
           0, "130\n  \"complete\": false,\n  \"rounds\": 2,\n", "");
}

TEST(gate_fails_a_wrong_program_without_timing_it) {
    assert_contains(expect("dacey gate sample.in --base 'dacey solve' --candidate 'dacey solve | "
                           "tac' --junit g.xml",
                           1, NULL, "")
                        .out,
                    "candidate: wrong: sample.in: case 1: expected Yes, got No");
    assert_contains(read_file("g.xml"), "<failure message=\"candidate: wrong");
    expect("dacey gate -q sample.in --per-workload --base true --candidate 'exit 4'", 1,
           "sample.in: candidate: crash: sample.in: exit code 4\n", "");
}

TEST(gate_names_a_workload_in_the_environment_only) {
    write_file("$(touch hit) d/1.in", SAMPLE);
    succeed("check='test -f \"$DACEY_WORKLOAD/1.in\"'\n"
            "dacey gate *' d' --per-workload --base \"$check\" --candidate \"$check\" --threshold "
            "100000"
            " --json g.json --markdown g.md && test ! -e hit");
    assert_contains(read_file("g.json"), "\"status\": \"pass\"");
    assert_contains(read_file("g.md"), "**PASSED");
}

TEST(a_compressed_workload_has_the_hash_of_its_text) {
    expect("mkdir a b; cp sample.in a; gzip <sample.in >b/sample.in.gz\n"
           "dacey bench a b --rounds 1 --command 'dacey solve' --json - | grep workload_hash | "
           "uniq -c | "
           "awk '{ print $1 }'",
           0, "2\n", "");
}

TEST(warnings_and_the_label_reach_the_report_of_bench) {
    write_file("lost.ans", "Yes\n");
    write_file("c.yaml", "strict: true\n");
    assert_contains(
        expect("dacey bench . -c c.yaml --solver auto --rounds 1 --label L --json b.json", 0, NULL,
               "warning: ")
            .out,
        "; 1 warning\n");
    assert_contains(read_file("b.json"), "lost.ans");
    assert_contains(read_file("b.json"), "\"label\": \"L\"");
}

#define RIGHT_SOURCE                                                                               \
    "#include <stdio.h>\nint main(void) { return puts(\"Yes No No Yes No\") < 0; }\n"
#define ANY_SPEED " --threshold 100000 --max-time 0.001 "

TEST(gate_takes_sources_and_executables_from_flags_and_from_a_config) {
    write_file("old/p.c", RIGHT_SOURCE);
    write_file("c/g.yaml",
               "gate: {base: {program: ../old/p.c}, candidate: {command: 'echo No'}}\n");
    assert_contains(
        succeed("cc old/p.c -o p; dacey gate sample.in -c c/g.yaml --candidate-program p "
                "--metric cpu --json -" ANY_SPEED)
            .out,
        "\"base\": \"../old/p.c\",\n  \"candidate\": \"p\",");
    expect("dacey gate sample.in -c c/g.yaml -q", 1,
           "sample.in: candidate: wrong: sample.in: case 1: expected Yes, got No\n", "");
    expect("dacey gate sample.in --base-program p", 2, "", "needs --candidate CMD or");
}

TEST(gate_takes_solvers_but_not_per_workload) {
    write_file("g.yaml", "gate: {base: {solver: queue}, candidate: {solver: auto, threads: 2}}\n");
    assert_contains(succeed("dacey gate sample.in -c g.yaml" ANY_SPEED).out, "\nPASSED");
    expect("sed -i 's/gate: {/&per_workload: true, /' g.yaml; dacey gate sample.in -c g.yaml", 2,
           "", "--per-workload is for commands and programs");
}

TEST(a_source_that_does_not_compile_has_a_row_in_every_table) {
    write_file("bad.c", "int main(void) { return nothing; }\n");
    const char *const out =
        expect("dacey bench --program bad.c --solver auto --family maze,open "
               "--rounds 1 --csv b.csv --markdown b.md --svg b.svg --json b.json",
               1, NULL, "")
            .out;
    assert_contains(out, "\nopen-20   compile_error  ");
    expect("grep -c 'compile.*_error' b.csv b.svg b.json; grep -q 'open-20.*compile.*_error' b.md",
           0, "b.csv:2\nb.svg:2\nb.json:2\n", "");
    assert_contains(
        expect("dacey gate sample.in --base 'dacey solve' --candidate-program bad.c", 1, NULL, "")
            .out,
        "sample.in: candidate: compile_error: ");
}

TEST(a_base_that_does_not_compile_is_broken_but_one_that_is_not_there_is_a_mistake) {
    write_file("bad.c", "int main(void) { return nothing; }\n");
#define MENDS "dacey gate sample.in -q --skip-broken-base --candidate 'dacey solve' "
    expect(MENDS "--base-program bad.c", 0, "", "warning: the base is broken");
    expect(MENDS "--base false --strict", 1, "", "warning: the base is broken");
    assert_contains(expect(MENDS "--base ./nowhere", 1, NULL, "").out, "base: crash: ");
    assert_contains(expect(MENDS "--base ./bad.c", 1, NULL, "").out, "to --base-program");
    assert_contains(
        expect("echo exit 1 >p.py; chmod +x p.py; " MENDS "--base ./p.py", 1, NULL, "").out,
        "to --base-program");
}
