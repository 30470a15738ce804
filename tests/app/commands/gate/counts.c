/* Counts of instructions do not depend on the machine's load, so here gate's rulings are tested
 * through to its exit code. */
#include "support/harness.h"

/* With this for Valgrind, `count N` takes N instructions. */
static void fake_valgrind(void) {
    write_file("bin/valgrind", "#!/bin/sh\n"
                               "[ \"$1\" = --version ] && exit\n"
                               "while [ \"${1#--}\" != \"$1\" ]; do\n"
                               "  case $1 in --cachegrind-out-file=*) out=${1#*=} ;; esac; shift\n"
                               "done\n"
                               "OUT=${out%/*}/$$ exec \"$@\"\n");
    write_file("bin/count", "#!/bin/sh\n"
                            "[ -z \"$OUT\" ] || printf 'events: Ir\\nsummary: %s\\n' $1 >\"$OUT\"\n"
                            "echo Yes No No Yes No\n");
    succeed("chmod +x bin/*");
    char path[8192];
    (void)snprintf(path, sizeof path, "bin:%s", getenv("PATH"));
    require(setenv("PATH", path, 1) == 0);
}

#define GATE "dacey gate --metric instructions --base 'count 1000' "

TEST(only_a_regression_fails_the_gate) {
    fake_valgrind();
    assert_contains(succeed(GATE "--candidate 'count 1050' sample.in").out, "\nPASSED");
    assert_contains(succeed(GATE "--candidate 'count 500' sample.in --strict").out, "\nPASSED");
    assert_contains(expect(GATE "--candidate 'count 1051' sample.in", 1, NULL, "").out, "\nFAILED");
}

#define UNSTEADY                                                                                   \
    GATE "sample.in --max-time 0.001 --candidate "                                                 \
         "'echo >>runs; count $(($(wc -l <runs) % 2 * 100 + 1000))'"

TEST(an_inconclusive_gate_fails_only_when_strict) {
    fake_valgrind();
    assert_contains(succeed(UNSTEADY).out, "\nINCONCLUSIVE");
    assert_contains(expect(UNSTEADY " --strict", 1, NULL, "").out, "\nFAILED");
}

TEST(a_counted_run_is_checked_and_must_leave_a_count) {
    fake_valgrind();
    expect(
        GATE "-q sample.in --candidate 'count 1; [ -z \"$OUT\" ] || echo No'", 1,
        "sample.in: candidate: wrong: sample.in: case 6: expected no more verdicts, got No (under "
        "Valgrind)\n",
        "");
    expect(GATE "sample.in --candidate 'dacey solve'", 3, "",
           "Valgrind left no count for candidate");
}

TEST(debug_information_that_valgrind_cannot_read_is_trouble_with_a_remedy) {
    fake_valgrind();
    write_file("bin/unreadable", "#!/bin/sh\n[ -n \"$OUT\" ] || exec count 1\n"
                                 "printf -- '--7-- caches\\n==7== \\n==7== Valgrind: debuginfo "
                                 "reader\\n==7== more\\n' >$OUT.log; exit 1\n");
    expect(
        "chmod +x bin/*; " GATE "sample.in --candidate unreadable", 3, "",
        "candidate runs on its own, but not under Valgrind (Valgrind: debuginfo reader); build it "
        "without sanitizers and -march=native, and with -gdwarf-4 or no -g, or use another");
}

TEST(a_count_that_cannot_explain_the_cpu_time_is_a_warning) {
    fake_valgrind();
    expect(GATE "sample.in --strict --candidate '[ -n \"$OUT\" ] || dacey gen maze --size 3000 "
                "--cases 1 >/dev/null; count 9'",
           1, NULL, "only 9 instructions were counted; Valgrind sees no work before an exec");
}

TEST(without_valgrind_it_says_what_to_install) {
    expect("d=$(command -v dacey); PATH=/none $d bench sample.in --metric instructions", 2, "",
           "install the package valgrind");
}

TEST(every_allocation_of_gate_may_fail) {
    fake_valgrind();
    fail_each_allocation("gate --metric instructions --base 'count 10' --candidate 'count 20' "
                         "sample.in --json j --junit x --markdown m",
                         "true", "cat");
}

/* Valgrind is optional. */
static bool lacks_valgrind(void) {
    if (shell("command -v valgrind").code == 0) return false;
    (void)fputs("valgrind is not installed, so real counts were not tested\n", stderr);
    return true;
}

/* The loop is in a child, which the user's options would hide, and TMPDIR has a % in it. */
TEST(the_real_tool_counts_a_program_and_its_children) {
    if (lacks_valgrind()) return;
    write_file(".valgrindrc", "--leak-check=full\n");
    require(setenv("VALGRIND_OPTS", "--trace-children-skip=*", 1) == 0);
    write_file("loop.sh",
               "i=0; while [ $i -lt $1 ]; do i=$((i + 1)); done; echo Yes No No Yes No\n");
    succeed(
        "mkdir %p; TMPDIR=%p dacey bench sample.in --metric instructions --rounds 1 --csv b.csv "
        "--command 'sh loop.sh 0; true' --command 'sh loop.sh 1000; true' || exit\n"
        "awk -F, 'NR == 2 { few = $14 } NR == 3 { exit !(few > 0 && $14 > 2 * few) }' b.csv");
}

/* `./worker SIGNAL` has a child do 3 million rounds, and then sends it the signal. Signal 0
 * leaves it for dacey to end. */
static void build_worker(void) {
    write_file("worker.c", "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                           "#include <unistd.h>\n"
                           "int main(int count, char **words) {\n"
                           "    int ends[2], child = pipe(ends) ? -1 : fork();\n"
                           "    for (volatile int i = 0; !child && i < 3000000; i++) {}\n"
                           "    if (!child && write(ends[1], ends, 1)) pause();\n"
                           "    if (read(ends[0], ends, 1)) kill(child, atoi(words[1]));\n"
                           "    return puts(\"Yes No No Yes No\") < 0;\n"
                           "}\n");
    succeed("cc worker.c -o worker");
}

#define COUNT "dacey bench sample.in --metric instructions --rounds 1 -q "

TEST(a_process_that_is_killed_is_never_left_out_in_silence) {
    if (lacks_valgrind()) return;
    build_worker();
    succeed(COUNT "--command './worker 0' --csv b.csv\n"
                  "awk -F, 'NR == 2 { exit !($14 * 5 > 3 * 3000000) }' b.csv");
    expect(COUNT "--command './worker 9'", 3, "",
           "Valgrind left no count for ./worker 9, or for one of its processes");
}

/* The loop gives the helper time for its exec, after which Valgrind starts anew. */
TEST(a_helper_that_is_still_starting_at_the_end_is_counted_too) {
    if (lacks_valgrind()) return;
    succeed(COUNT "--command 'sleep 99 & i=0; while [ $i -lt 500 ]; do i=$((i + 1)); done; "
                  "echo Yes No No Yes No'");
}

/* The pipe hides the crash, so that only Valgrind's log tells it from wrong verdicts. */
TEST(a_program_that_fails_only_under_valgrind_is_not_blamed) {
    if (lacks_valgrind()) return;
    write_file("picky.c",
               "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
               "int main(int count, char **words) {\n"
               "    const char *const tool = getenv(\"LD_PRELOAD\");\n"
               "    if (!tool || !strstr(tool, \"vgpreload\")) puts(\"Yes No No Yes No\");\n"
               "    else if (count > 1) return fputs(words[1], stderr), 1;\n"
               "    else __builtin_trap();\n"
               "}\n");
    expect("cc picky.c -o picky; " COUNT "--command './picky why'", 3, "",
           "./picky why runs on its own, but not under Valgrind (why); build it without");
    expect(COUNT "--command './picky | cat'", 3, "", "but not under Valgrind (Process terminating");
}

TEST(a_warning_fails_the_gate_only_when_strict) {
    fake_valgrind();
    write_file("lost.ans", "Yes\n");
    assert_contains(expect(GATE "--candidate 'count 1000' .", 0, NULL, "lost.ans").out,
                    "; 1 warning\n");
    expect(GATE "--candidate 'count 1000' . -q --strict --label L --json g.json", 1, "",
           "lost.ans");
    assert_contains(read_file("g.json"), "\"label\": \"L\"");
    assert_contains(read_file("g.json"), "lost.ans");
}
