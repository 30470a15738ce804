/* Which files a search takes, and what it says of the rest. */
#include "support/harness.h"

#define NAMES " --csv - | cut -d, -f1 | tail -n +2 | xargs"
#define STATUSES " --csv - | cut -d, -f1,2 | tail -n +2 | xargs"

/* Each path becomes a case file if it ends in "in", and otherwise holds its answers. */
static void make_files(const char *paths) {
    require(setenv("PATHS", paths, 1) == 0);
    succeed("set -f; for path in $PATHS; do mkdir -p \"$(dirname \"$path\")\"\n"
            "  if [[ $path == *in ]]; then cat sample.in; else dacey solve sample.in; fi "
            ">\"$path\"; done");
}

TEST(a_tree_is_in_bytewise_order_however_it_is_listed) {
    succeed(
        "for d in a a.b a-b a/b a/b/c a0 ab {1..30}/x; do mkdir -p t/$d; for f in b b.c 0 "
        "long-name-1 long-name-2; do\n"
        "  : >t/$d/$f.in; done; done; : >t/a.in; (cd t; find * -type f | sort) >expected\n"
        "names() { \"$@\" --csv - 2>/dev/null | cut -d '\"' -f 2 | sed 1d >got; cmp got expected "
        "|| exit; }\n"
        "names dacey run t -j 1; names dacey run t -j 9; names dacey run t/*; names dacey run "
        "'t/**/*.in' t/a\n"
        "NO_ENTRY_TYPES=1 names dacey-faulty run t; FAIL_THREADS=1 names dacey-faulty run t -j 4\n"
        "find t -type f | names dacey run --files-from -");
}

static const char *const GLOBS[][2] = {
    {"'d/**/*.in'", ".h/4.in 1.in a/2.in a/b/3.in\n"},
    {"'d/**.in'", ".h/4.in 1.in a/2.in a/b/3.in\n"},
    {"\"$PWD/d/**/b/**\"", "3.in\n"},
    {"'d/*/*.in'", "2.in\n"},
    {"'d/*/'", "2.in b/3.in\n"},
    {"'d/**/*.in' --exclude b", ".h/4.in 1.in a/2.in\n"},
    {"'d/*/*.in' --exclude a", "2.in\n"},
    {"d --include 'd/a/**/*.in'", "a/2.in a/b/3.in\n"},
    {"d --include '**/3.in'", "a/b/3.in\n"},
    {"d --exclude 'd/**/[13].in'", ".h/4.in a/2.in\n"},
    {"d --exclude 'a/**'", ".h/4.in 1.in\n"},
};

TEST_EACH(two_stars_reach_any_depth, COUNT_OF(GLOBS)) {
    make_files("d/1.in d/a/2.in d/a/b/3.in d/.h/4.in d/.git/5.in");
    require(setenv("ARGUMENTS", GLOBS[_i][0], 1) == 0);
    expect("eval \"dacey run $ARGUMENTS\"" NAMES, 0, GLOBS[_i][1], "");
}

TEST(a_directory_that_cannot_be_listed_is_an_error) {
    expect("name=$(printf 'x%.0s' {1..250}); (for _ in {1..17}; do mkdir $name && cd $name; done)\n"
           "dacey run . --csv - 2>log | cut -d, -f2 | xargs; rm -r $name; tail -c 19 log",
           0, "status unchecked error\nFile name too long\n", "");
}

TEST(litter_is_skipped_and_counted_unless_it_is_named) {
    make_files("d/1.in d/.real/1.in d/._1.in d/._1.ans d/__MACOSX/._1.in d/.ipynb_checkpoints/1.in "
               "d/.#1.in d/.svn/1.in");
    expect("dacey run d --strict" NAMES, 0, ".real/1.in 1.in\n", "");
    assert_contains(succeed("dacey run d d/. --json r.json").out, "6 pieces of litter");
    assert_contains(read_file("r.json"), "\"litter\": 6");
    assert_contains(succeed("dacey validate d").out, "6 pieces of litter");
    expect("dacey run d/._1.in d/.svn" NAMES, 0, "._1.in .svn/1.in\n", "");
}

TEST(only_a_problem_package_has_invalid_data) {
    make_files("p/data/secret/1.in p/data/invalid_input/1.in p/data/invalid_output/1.in "
               "p/data/secret/bad/1.in");
    expect("dacey run p/data" NAMES, 0,
           "invalid_input/1.in invalid_output/1.in secret/1.in secret/bad/1.in\n", "");
    expect("touch p/problem.yaml; cd p/data; dacey run ." NAMES, 0, "secret/1.in secret/bad/1.in\n",
           "");
    expect("dacey run 'p/data/*/*.in' p/data/invalid_input" NAMES, 0,
           "invalid_input/1.in secret/1.in\n", "");
}

TEST(what_is_not_covered_is_a_warning) {
    make_files("d/1.in d/1.ans d/lost.ans d/left-out.in d/left-out.ans e/x.txt");
    const Outcome got = expect("dacey run d e --include '1*' --json r.json --markdown r.md", 0,
                               NULL, "warning: d/lost.ans");
    assert_contains(got.err, "no input found in e/");
    assert_contains(strstr(got.out, "\nPASSED: "), "2 warnings");
    assert_contains(read_file("r.json"), "in e/\", \"d/lost.ans");
    assert_contains(read_file("r.md"), "d/lost.ans");
    assert_contains(expect("dacey run d --strict --junit r.xml", 1, NULL, "lost.ans").out,
                    "FAILED: --strict");
    assert_contains(read_file("r.xml"), "<failure message=\"d/lost.ans");
    expect("dacey run 'd/**/*.in' -q", 0, "", "warning: d/lost.ans");
    succeed("dacey run 'd/1*.in' --strict");
    succeed("dacey run d --strict --answers ignore && dacey run d --strict --exclude 'lost*'");
    expect("dacey run sample.in 'd/l*.in' --exclude 'l*' -q", 0, "", "d/l*.in gives no files");
    expect("touch d/{100..299}.ans; dacey run d -q 2>&1 | sed -n '101,$p' | grep -o '101 more'", 0,
           "101 more\n", "");
}

TEST(a_named_file_finds_its_answers_as_a_listed_one_does) {
    make_files("d/1.in d/1.Ans d/A.in d/a.ans");
    expect("dacey run d/1.in d/A.in" STATUSES, 0, "1.in,passed A.in,unchecked\n", "");
    expect("dacey run d" STATUSES, 0, "1.in,passed A.in,unchecked\n", "warning: d/a.ans");
}

static const char *const LAYOUTS[][3] = {
    {"d/input1.txt", "d/output1.txt", "input%.txt=output%.txt"},
    {"d/in/1.in", "d/out/1.ans", "in/%.in=out/%.ans"},
    {"d/in/big/1.in", "d/out/big/1.ans", "in/%.in=out/%.ans"},
    {"d/in/1.in", "d/out/1.out", "in/%.in=out/%.out"},
    {"d/input/input00.txt", "d/output/output00.txt", "input/input%.txt=output/output%.txt"},
    {"d/in/1.txt", "d/out/1.txt", "in/%.txt=out/%.txt"},
    {"d/tests/01", "d/tests/01.a", "tests/%=tests/%.a"},
};

TEST_EACH(another_layout_gets_a_hint_and_a_rule_reads_it, COUNT_OF(LAYOUTS)) {
    write_file(LAYOUTS[_i][0], SAMPLE);
    write_file(LAYOUTS[_i][1], "No");
    write_file("d/problem.xml", "<problem/>");
    assert_contains(shell("dacey run d 2>&1").out, "--pair");
    require(setenv("RULE", LAYOUTS[_i][2], 1) == 0);
    expect("dacey run d --pair $RULE --csv - | cut -d, -f2 | xargs", 1, "status mismatch\n", "");
}

/* The config's inputs, a path on the command line, and the names that the run then has. */
static const char *const PARTS[][3] = {
    {"inputs: [d]", "d/a", "a/1.in a/x/2.in\n"},
    {"inputs: [d]", "\"$PWD/d/a/x/2.in\" ./d/b/../a/1.in", "a/1.in a/x/2.in\n"},
    {"inputs: [d]", "'d/a/x/*.in'", "a/x/2.in\n"},
    {"inputs: [d]", "--files-from <(echo d/b)", "b/1.in\n"},
    {"inputs: [d]", "link/b", "b/1.in\n"},
    {"inputs: [link]", "d/b/1.in", "b/1.in\n"},
    {"inputs: [e, f/far]", "d/a/x", "f/far/x/2.in\n"},
    {"inputs: [d/a, d/b]", "d/b", "b/1.in\n"},
    {"inputs: ['d/**/*.in']", "d/a/x", "a/x/2.in\n"},
    {"inputs: ['link/**/*.in']", "d/a/x", "a/x/2.in\n"},
    {"files_from: list", "d/b", "b/1.in\n"},
    /* These are no part of the inputs, or the root is given. */
    {"inputs: [d/a, e]", "d/b", "1.in\n"},
    {"inputs: [d/a/x]", "d/a", "1.in x/2.in\n"},
    {"inputs: [d]", "d/b e", "d/b/1.in e/1.in\n"},
    {"inputs: [d]", "d/b --root d/b", "1.in\n"},
    {"files_from: gone", "d/b", "1.in\n"},
};

TEST_EACH(a_part_of_the_config_keeps_the_names_of_the_whole, COUNT_OF(PARTS)) {
    succeed("mkdir -p d/a/x d/b e f; tee d/a/1.in d/a/x/2.in d/b/1.in e/1.in <sample.in\n"
            "ln -s d link; ln -s ../d/a f/far; printf 'd/a/1.in\\nd/b/1.in\\n' >list");
    write_file("c.yaml", PARTS[_i][0]);
    require(setenv("ARGUMENTS", PARTS[_i][1], 1) == 0);
    expect("eval \"dacey run -c c.yaml --strict $ARGUMENTS\"" NAMES, 0, PARTS[_i][2], "");
}

TEST(a_report_says_if_it_is_of_a_part_of_the_config) {
    make_files("d/a/1.in d/b/1.in");
    expect("echo 'inputs: [d]' >c.yaml\n"
           "for words in '-c c.yaml' '-c c.yaml d/' 'd/a d/b' '-c c.yaml d/a' '-c c.yaml d/a "
           "--root d'; do\n"
           "  dacey run $words --json - | dacey merge - --json - | grep -c '\"partial\": true'\n"
           "done | xargs",
           0, "0 0 0 1 1\n", "");
}

TEST(a_config_that_is_given_as_a_path_gets_a_hint) {
    expect("echo 'inputs: [d]' >c.yaml; dacey run c.yaml", 3, NULL, " -c c.yaml");
}

TEST(a_rule_reaches_below_its_directory_and_outside_the_root) {
    make_files(
        "d/in/1.in d/in/group/2.in d/in/3.in d/out/1.ans d/out/group/2.ans d/out/4.ans d/5.in");
    require(setenv("RULE", "in/%.in=out/%.ans", 1) == 0);
    expect("dacey run d --pair $RULE" STATUSES, 0,
           "in/1.in,passed in/3.in,unchecked in/group/2.in,passed\n", "warning: d/out/4.ans");
    expect("dacey run d/in/group --pair $RULE" STATUSES, 0, "2.in,passed\n", "");
    expect("dacey run d/in/group --pair 'd/%=e/%'", 3, "", "no input found");
    expect("cd d/in; dacey run . --pair $RULE --write-answers -q; dacey run . --pair $RULE "
           "--include '[13]*'" STATUSES,
           0, "1.in,passed 3.in,passed\n", "");
    expect("printf 'PK\\3\\4' >d/out/1.ans; dacey run d/in/1.in --pair $RULE -q", 3, "",
           "d/in/1.in: its answers: /");
    make_files("p/01.in p/01 p/02.in p/02.a");
    expect("dacey run p --pair '%.in=%' --exclude '02*'" STATUSES, 0, "01.in,passed\n", "");
}

/* Root may read anything, unless it gives that up. */
#define AS_A_USER                                                                                  \
    "as_user() { if [ $UID = 0 ]; then setpriv --bounding-set -dac_override,-dac_read_search "     \
    "\"$@\"; else \"$@\"; fi; }\n"

static const char *const UNREACHABLE[][2] = {
    {"ln -s unmounted out", "its path goes through a dangling link"},
    {"mkdir out; ln -s unmounted out/a", "its path goes through a dangling link"},
    {"mkdir -p out/a; ln -s unmounted out/a/1.ans", "1.ans: a dangling link"},
    {"ln -s out out", "Too many levels of symbolic links"},
    {"mkdir -m 0 out", "Permission denied"},
    {"mkdir out; mkdir -m 0 out/a", "Permission denied"},
};

TEST_EACH(answers_that_cannot_be_reached_are_an_error, COUNT_OF(UNREACHABLE)) {
    make_files("in/a/1.in");
    succeed(UNREACHABLE[_i][0]);
    expect(AS_A_USER "for path in in in/a/1.in 'in/**/*.in'; do\n"
                     "  as_user dacey run \"$path\" --pair 'in/%.in=out/%.ans' --write-answers -q; "
                     "echo $?; done",
           0, "3\n3\n3\n", UNREACHABLE[_i][1]);
    succeed(AS_A_USER "as_user dacey run in --pair 'in/%.in=out/%.ans' --answers ignore");
    expect(AS_A_USER "as_user dacey judge in --pair 'in/%.in=out/%.ans' --solver queue -q", 3, NULL,
           UNREACHABLE[_i][1]);
}

TEST(a_glob_does_not_pass_over_a_forbidden_directory) {
    make_files("d/a/sub/1.in d/x/sub/1.in");
    expect(AS_A_USER "chmod 0 d/x; as_user dacey run -q 'd/*/sub/*.in'; echo $?; chmod 700 d/x", 0,
           "3\n", "d/x/sub");
}

TEST(answers_are_absent_only_where_that_can_be_seen) {
    make_files("in/1.in in/2.in in/a/3.in there/1.ans");
    expect(AS_A_USER "gzip there/1.ans; chmod 100 there; ln -s there out\n"
                     "as_user dacey run in --pair 'in/%.in=out/%.ans'" STATUSES "; chmod 700 there",
           0, "1.in,passed 2.in,unchecked a/3.in,unchecked\n", "");
}

TEST_EACH(a_bad_rule_is_bad_usage, 5) {
    require(
        setenv("RULE",
               (const char *[]){"%.in", "a=%.ans", "%%.in=%.ans", "%.in=../%.ans", "%.in=%.IN"}[_i],
               1) == 0);
    expect("dacey run . --pair \"$RULE\"", 2, "", "--pair: '");
}

static const char *const LISTS[] = {
    "printf 'd/a*.in\\nd/b\\n'",
    "printf '\\xEF\\xBB\\xBFd/a*.in\\r\\n\\r\\n  d/b/ \\t\\r\\n\\x1A'",
    "printf '```\\rd/b\\rd/a*.in\\r./d/b/1.in\\r```'",
    "printf '\\xFF\\xFE'; printf 'd/a*.in\\nd/b' | iconv -t UTF-16LE",
    "printf 'd/a*.in\\nd/b\\n' | gzip",
};

TEST_EACH(a_list_is_read_as_people_save_it, COUNT_OF(LISTS)) {
    make_files("d/a*.in d/ab.in d/b/1.in");
    write_file("make.sh", LISTS[_i]);
    expect("bash make.sh >list; dacey run --files-from list" NAMES, 0, "a*.in b/1.in\n", "");
}

TEST(a_list_may_hold_any_name_and_its_mistakes_have_a_place) {
    succeed("cp sample.in $'a\\nb'; cp sample.in ' c '; cp sample.in ./-");
    expect("printf 'a\\nb\\0-\\0\\0 c ' | dacey validate --files-from - --null", 0,
           "3 of 3 files valid\n", "");
    expect("echo ' c ' | dacey validate --files-from -", 0, "1 of 1 file valid\n", "");
    expect("printf 'sample.in\\0x\\0' | dacey run --files-from -", 3, "",
           "<stdin>:1:10: a NUL byte");
    expect("yes | head -c 3000000 | tr '\\n' '\\0' 2>/dev/null | dacey run --files-from -", 3, "",
           "--null");
    expect("printf %5000d 1 | dacey run --null --files-from -", 3, "", "longer than 4095");
    expect("dacey run --files-from nowhere", 3, "", "nowhere: cannot read it");
    expect("dacey run --files-from /dev/null", 3, "", "no input found in /dev/null");
    expect("dacey run sample.in -q --files-from /dev/null", 0, "",
           "the list /dev/null names no files");
    expect("dacey run - --files-from -", 2, "", "stdin cannot hold both");
    expect("echo sample.in >list; dacey run --files-from list --csv list", 2, "", "would replace");
    expect("mkdir c; echo ../sample.in >c/list; echo 'files_from: list' >c/c.yaml; dacey run -c "
           "c/c.yaml" NAMES,
           0, "sample.in\n", "");
}

TEST(every_allocation_of_a_search_may_fail) {
    make_files("d/in/1.in d/out/1.ans d/out/2.ans d/._1.in d/a/b/3.in");
    succeed("printf 'd/in\\n sample.in' >list");
    fail_each_allocation("run -j 2 d 'd/**/3.in' --files-from list --csv -", ":", "cut -d, -f1-6");
    fail_each_allocation("run d --pair in/%.in=out/%.ans --csv -", ":", "cut -d, -f1-6");
}

TEST(a_dangling_link_that_may_be_a_directory_is_a_warning) {
    succeed("dacey gen mixed --out d; ln -s /nowhere d/notes.txt; dacey run d --strict");
    expect("ln -s /nowhere d/secret; dacey run d --strict", 1, NULL, "d/secret is a dangling link");
}
