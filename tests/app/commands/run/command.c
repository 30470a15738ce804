#include "support/harness.h"

#define STATUSES " --csv - | cut -d, -f1,2,6 | tail -n +2"
#define RULING " | tail -n 1 | cut -d: -f1"

TEST(the_summary_counts_every_status) {
    make_tree();
    const char *const out = expect("dacey run data", 3, NULL, "data/b/bad.in:6:2").out;
    static const char *const PARTS[] = {"data/a/wrong.in: case 2 (line 5)",
                                        "expected Yes",
                                        "dacey explain data/a/wrong.in --case 2",
                                        "1 passed",
                                        "1 mismatched",
                                        "1 unchecked",
                                        "1 in error",
                                        "6 Yes",
                                        "9 No",
                                        "FAILED: 2 of 4"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) assert_contains(out, PARTS[i]);
    ck_assert_ptr_null(strchr(out, '\033'));
    expect("dacey run -q data/a | cut -d: -f1", 1,
           "data/a/wrong.in\n    dacey explain data/a/wrong.in --case 2\n", "");
    expect("dacey run --quiet data/a/good.in", 0, "", "");
    expect("dacey run data/b/plain.in" RULING, 0, "SOLVED\n", "");
    expect("dacey run data/b/plain.in --answers require" STATUSES, 1,
           "\"plain.in\",missing_answer,0\n", "");
    expect("dacey run data/a/wrong.in --answers IGNORE" STATUSES, 0, "\"wrong.in\",unchecked,0\n",
           "");
}

static const char *const ANSWERS[][2] = {
    {"YES no\tNO\r\n\r\nyEs\xC2\xA0No\x1A", "passed,0"},
    {"\xEF\xBB\xBF```\nThe answers\n# five\nYes\rNo\rNo\rYes\rNo\r```\r", "passed,0"},
    {"Yes\nNo\nNo\n", "mismatch,2"},
    {"", "mismatch,5"},
    {"Yse Yes\n" SAMPLE_VERDICTS, "mismatch,6"},
    {SAMPLE_VERDICTS "No\nNo\nYes\n", "mismatch,3"},
    {"Yse\nNo\nNo\nYes\nNo\n", "mismatch,1"},
    {"Yes\nNo\nNo\nYes\nNope\n", "mismatch,1"},
    {"\x1F\x8B\x08\x08", "error,0"},
};

TEST_EACH(answers_are_words, COUNT_OF(ANSWERS)) {
    write_file("sample.ans", ANSWERS[_i][0]);
    assert_contains(shell("dacey run ." STATUSES).out, ANSWERS[_i][1]);
    assert_contains(shell("dacey run sample.in --chunk-size 5 -j 3" STATUSES).out, ANSWERS[_i][1]);
}

TEST(extensions_match_in_any_letter_case) {
    write_file("d/A B.IN", SAMPLE);
    write_file("d/A B.ANS", SAMPLE_VERDICTS);
    expect("dacey run d" STATUSES, 0, "\"A B.IN\",passed,0\n", "");
    expect("dacey run d/*.IN" STATUSES, 0, "\"A B.IN\",passed,0\n", "");
    assert_contains(succeed("mv 'd/A B.ANS' 'd/A B.out'; dacey run d").out,
                    "--answer-extension .out");
    expect("dacey run d --answer-extension out" STATUSES, 0, "\"A B.IN\",passed,0\n", "");
}

#define NAMES " --csv - 2>/dev/null | cut -d, -f1 | tail -n +2 | xargs"

TEST(names_are_relative_sorted_and_unique) {
    make_tree();
    expect("dacey run data/b/plain.in ./data/b/../a/ \"$PWD/data/a/good.in\"" NAMES, 1,
           "a/good.in a/wrong.in b/plain.in\n", "");
    expect("cd data/b; dacey run '../*/g*.in' --root ../.." NAMES, 0, "data/a/good.in\n", "");
    expect("dacey run data --exclude b --exclude 'a/W*'" NAMES, 0, "a/good.in\n", "");
    expect("dacey run data --exclude ./data/b/ --exclude wrong.in" NAMES, 0, "a/good.in\n", "");
    expect("dacey run 'data/a/*.in' --exclude 'w*'" NAMES, 0, "good.in\n", "");
    expect("dacey run data --include 'p*'" NAMES, 0, "b/plain.in\n", "");
    expect("mv data '[d]'; echo 'inputs: a/g*.in' >'[d]/c.yaml'; dacey run -c '[d]/c.yaml'" NAMES,
           0, "good.in\n", "");
    expect("dacey run sample.in --root '[d]'", 2, "", "is outside the root");
    expect("mkdir empty; dacey run empty", 3, "", "no input found in empty");
    expect("dacey run 'x*.in' sample.in" STATUSES, 3,
           "\"sample.in\",unchecked,0\n\"x*.in\",error,0\n", "No such file");
}

TEST(odd_entries_cost_only_themselves) {
    const Outcome got =
        expect("ln -s sample.in link.in; ln -s gone dangling.in; ln -s loop.in loop.in; ln -s . "
               "up; mkfifo fifo.in\n"
               "cp sample.in piped.in; mkfifo piped.ans; dacey run ." STATUSES,
               3,
               "\"dangling.in\",error,0\n\"fifo.in\",error,0\n\"link.in\",unchecked,0\n"
               "\"loop.in\",error,0\n\"piped.in\",error,0\n\"sample.in\",unchecked,0\n",
               "dangling.in: a dangling link");
    assert_contains(got.err, "up: a link");
    expect("cat sample.in >fifo.in & dacey run fifo.in" STATUSES, 0, "\"fifo.in\",unchecked,0\n",
           "");
    expect("cat sample.in | dacey run -" STATUSES, 0, "\"<stdin>\",unchecked,0\n", "");
}

TEST(reports_are_the_same_at_any_thread_count) {
    make_tree();
    succeed("dacey gen mixed --solver queue --cases 40 --files 70 --out data/many && sed -i 3d "
            "data/many/33.in\n"
            "set +o pipefail; report() { dacey run data --json - \"$@\" 2>&1 | grep -v "
            "'\"context\"\\|^  "
            "\"timing\"' | sed 's/_ns\": [0-9]*//g'; }\n"
            "for extra in '' --fail-fast; do report -j 1 $extra >one; grep -q '\"totals\"' one || "
            "exit\n"
            "  (ulimit -n 64; report -j 200 --chunk-size 777 $extra) | cmp - one || exit; done");
}

TEST(the_ranges_of_a_file_add_up_to_its_bytes) {
    succeed("dacey gen open --size 300 --cases 3 >big.in\n"
            "[ $(dacey run big.in --chunk-size 999 --csv - | sed 1d | cut -d, -f7) = $(wc -c "
            "<big.in) ]");
}

TEST(fail_fast_stops_after_the_first_failure) {
    make_tree();
    expect("dacey run data --fail-fast --verdicts v --json r.json" STATUSES, 1,
           "\"a/good.in\",passed,0\n\"a/wrong.in\",mismatch,1\n", "");
    assert_contains(read_file("r.json"), "\"complete\": false");
    expect("ls v", 0, "a\n", "");
}

TEST(verdict_files_mirror_the_inputs_and_none_is_stale) {
    make_tree();
    write_file("v/b/bad.out", "Yes\n");
    expect("dacey run data --verdicts v -q --chunk-size 11 >/dev/null; find v -type f | sort", 0,
           "v/a/good.out\nv/a/wrong.out\nv/b/plain.out\n", "bad.in");
    ck_assert_str_eq(read_file("v/a/wrong.out"), SAMPLE_VERDICTS);
}

TEST(write_answers_never_replaces_a_file) {
    make_tree();
    expect("dacey run data --write-answers --answers ignore -q; ls -A data/b", 0,
           "bad.in\nplain.ans\nplain.in\n", "bad.in");
    ck_assert_str_eq(read_file("data/b/plain.ans"), SAMPLE_VERDICTS);
    ck_assert_str_eq(read_file("data/a/wrong.ans"), "Yes\nYes\nNo\nYes\nNo\n");
    /* Too many to hold in memory, so they go by way of a temporary file. */
    expect("dacey gen open --size 2 --cases 50000 >big.in\n"
           "RACE_ANSWERS=1 dacey-faulty run big.in --write-answers | grep '1 answer file'; cat "
           "big.ans; ls -A",
           0, "rival\nbig.ans\nbig.in\ndata\nsample.in\n", "");
    expect("dacey run sample.in --write-answers | grep -o '1 answer file'", 0, "1 answer file\n",
           "");
}

TEST(no_answers_are_stored_from_a_plug_in) {
    succeed("\"$SOURCE\"/tests/fixtures/plugins/build.sh loner");
    expect("dacey run sample.in --solver ./loner.so --write-answers", 2, "", "built-in");
    expect("dacey gen open --solver ./loner.so --out .", 2, "", "built-in");
    expect("find . -name '*.ans'", 0, "", "");
}

TEST(files_without_cases_are_no_pass) {
    succeed("mkdir d; echo 0 >d/0.in; : >d/0.ans");
    expect("dacey run d --json r.json" RULING, 0, "EMPTY\n", "");
    assert_contains(read_file("r.json"), "\"outcome\": \"inconclusive\"");
    expect("dacey merge r.json" RULING, 0, "EMPTY\n", "");
    expect("dacey gen open --solver queue --out d; dacey run d" RULING, 0, "PASSED\n", "");
}
