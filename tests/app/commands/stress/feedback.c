/* stress on a folder of source files, the feedback for their authors, and the manual's test set. */
#include "app/program/sources.h"
#include "support/harness.h"

#define SOLUTIONS "\"$SOURCE\"/tests/fixtures/solutions"

static void make_submissions(void) {
    write_file("subs/ann/a.c", "#include <stdio.h>\nint main(void) { puts(\"Yes\"); }\n");
    write_file("subs/bo Jr./*b*.py", "raise SystemExit('<oops>')\n");
    write_file("subs/cy/c.c", "int main(void) { return missing; }\n");
}

TEST(each_author_gets_what_failed_the_small_input_and_its_answer) {
    NEED_LANDLOCK(1);
    make_submissions();
    const char *const out =
        expect("dacey stress --program subs --markdown feedback.md --json r.json", 1, NULL, "").out;
    assert_contains(out, "\ncy/c.c: compile_error: ");
    assert_contains(out, "\nFAILED: 3 of 3 programs");
    expect("find failures -type f | sort", 0,
           "failures/ann/a.c.ans\nfailures/ann/a.c.in\n"
           "failures/bo Jr./*b*.py.ans\nfailures/bo Jr./*b*.py.in\n",
           "");
    const char *const feedback = read_file("feedback.md");
    assert_contains(feedback, "### ann/a.c\n\n- wrong: case 1: expected No, got Yes\n");
    assert_contains(feedback,
                    "The input:\n\n```\n1\n2\nSH\n**\n```\n\n```\nThe answer to case 1: No\n");
    assert_contains(feedback, "### bo Jr./\\*b\\*.py\n\n- crash: exit code 1\n  - stderr: ");
    assert_contains(feedback, "### cy/c.c\n\n- compile_error: ");
    succeed("grep -q '^| *cy/c.c *| *compile.*error *| *0 *|' feedback.md && ! grep '[^\\]<oops' "
            "feedback.md");
    assert_contains(read_file("r.json"), "\"status\": \"compile_error\"");
}

TEST(no_failure_is_saved_outside_its_folder) {
    make_submissions();
    expect("mkdir in && cd in && cp ../subs/ann/a.c b.c && cp b.c c.c && cp b.c d.c\n"
           "dacey stress -q --program ../subs/ann/a.c --program \"$PWD/b.c\" --program ./c.c \\\n"
           "  --program d.c --command false >/dev/null; find .. -name '*.ans' | sort | xargs",
           0,
           "../in/failures/5.ans ../in/failures/a.c.ans ../in/failures/b.c.ans "
           "../in/failures/c.c.ans ../in/failures/d.c.ans\n",
           "");
}

TEST(a_program_with_a_very_long_name_is_saved_under_its_number) {
    expect("name=$(printf %0253d 0); cp /bin/false $name; dacey stress -q --program $name >log; "
           "echo $? failures/*",
           0, "1 failures/1.ans failures/1.in\n", "");
}

/* The last is wrong. Each run takes 1.5 s, so 30 s would not give every program one. */
TEST(each_of_25_slow_programs_gets_a_fair_try_in_the_default_time) {
    use_test_clock();
    expect(SOLUTIONS
           "/build.sh right no_die\n"
           "for n in $(seq 24); do set -- \"$@\" --command \"sleep 1.5; ./right # $n\"; done\n"
           "dacey stress -j 1 \"$@\" --command 'sleep 1.5; ./no_die' >out 2>/dev/null\n"
           "grep -c 'no failure found in [4-7] inputs' out; grep -c 'no_die: wrong' out; tail -n 1 "
           "out | grep -o '1 of 25'",
           0, "24\n1\n1 of 25\n", "");
}

TEST(too_much_memory_shrinks_like_any_failure) {
    write_file("greedy.c",
               "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
               "char text[1 << 16], *volatile all;\n"
               "int main(void) {\n"
               "    if (pread(0, text, sizeof text - 1, 0) > 0 && strstr(text, \"\\n3\\n\")) {\n"
               "        memset(all = malloc(32 << 20), 1, 32 << 20);\n"
               "    }\n"
               "    return execlp(\"right\", \"right\", NULL);\n"
               "}\n");
    const char *const out =
        expect(SOLUTIONS "/build.sh right\n"
                         "PATH=$PWD:$PATH dacey stress --program greedy.c --memory-limit 16M",
               1, NULL, "")
            .out;
    assert_contains(out, "greedy.c: memory: ");
    assert_contains(out, "  shrunk     to 1 case of 3x3\n");
}

/* The manual makes its test set from three wrong solutions of its own, and none of these. */
TEST(the_test_set_of_the_manual_fails_wrong_solutions_that_it_never_saw) {
    NEED_LANDLOCK(1);
    write_file("more.md",
               "```sh\n"
               "names='no_die orientation roll_up by_cell wraps side_20 stale stale_border'\n"
               "names+=' queue_limit step_limit cases_99 crash hang'\n" SOLUTIONS
               "/build.sh right $names\n"
               "dacey judge -q tests --command ./right\n"
               "for name in $names; do\n"
               "    limit=$([ $name = hang ] && echo 0.1 || echo 60)\n"
               "    dacey judge -q tests --timeout $limit --command ./$name # exits 1\n"
               "done\n"
               "```\n");
    succeed(
        "sed -n '/^## .* test set$/,/^## /p' \"$SOURCE\"/docs/judging.md | cat - more.md >page.md\n"
        "\"$SOURCE\"/tests/manual.sh \"$(command -v dacey)\" page.md");
}

TEST(a_slow_program_gets_its_one_wrong_case_even_when_time_is_short) {
    use_test_clock();
    expect(SOLUTIONS "/build.sh no_die && dacey gen edges --size 2 >a.in\n"
                     "dacey stress -q -j 1 --command 'sleep 0.9; ./no_die' --max-time 3 a.in | "
                     "grep -o 'to 1 case'",
           1, "to 1 case\n", "");
}
