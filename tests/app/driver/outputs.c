#include "support/harness.h"

TEST(outputs_are_whole_or_untouched) {
    succeed("dacey gen mixed --cases 9 --size 4 --files 20 --out d; echo old >r.json");
    expect("ulimit -f 1; dacey run d --json r.json -q", 3, "", "r.json: File too large");
    expect("cat r.json; ls -A", 0, "old\nd\nr.json\nsample.in\n", "");
    expect("dacey run d --json /dev/full --csv r.csv -q; echo $?; wc -l <r.csv", 0, "3\n21\n",
           "No space left");
}

TEST(an_unwritable_report_is_found_before_the_work) {
    expect("dacey run . --write-answers --json sample.in/no/r.json", 3, "",
           "cannot write sample.in/no/r.json: Not a directory");
    expect("dacey run . --write-answers --json new/r.json --csv new/", 3, "", "Is a directory");
    expect("dacey run . --write-answers --json new/$(printf %0300d 1)/r", 3, "", "name too long");
    expect("ln -s gone ../link; dacey run . --write-answers --json ../link/a/r", 3, "",
           "No such file");
    expect("dacey run . --write-answers --csv .", 3, "", "Is a directory");
    expect("dacey run . --write-answers --csv /dev/fd/77", 3, "", "Bad file descriptor");
    expect("dacey run . --write-answers --verdicts sample.in/v", 3, "", "Not a directory");
    expect("ls -A", 0, "sample.in\n", "");
}

TEST(a_report_gets_its_missing_folders) {
    expect("ln -s far/r.md link; dacey run sample.in -q --csv a/b//c/r.csv --markdown link\n"
           "find a far -type f",
           0, "a/b/c/r.csv\nfar/r.md\n", "");
    expect("dacey explain sample.in --case 9 --svg new/x.svg; test ! -e new", 0, "", "no case 9");
}

TEST(a_report_is_synced_before_it_takes_the_name) {
    expect(": >r.csv; FAIL_SYNC=1 dacey-faulty run sample.in -q --csv r.csv; cat r.csv", 0, "",
           "cannot write r.csv: Input/output error");
    succeed("export FAIL_SYNC=1; dacey-faulty gen open --out d\n"
            "dacey-faulty run sample.in -q --verdicts v --write-answers --csv /dev/null");
}

TEST(a_mount_point_is_written_in_place) {
    succeed("{ dacey run sample.in --csv -; seq 99999; } >r.md; ln r.md twin; dacey gen open "
            "--cases 1 --files 900 --out d");
    expect("BUSY_TARGET=1 dacey-faulty run d -q --csv r.md && wc -l <twin && ls -A", 0,
           "901\nd\nr.md\nsample.in\ntwin\n", "");
}

TEST(a_suites_time_has_three_decimals) {
    succeed("dacey run sample.in --junit - | grep -E '<testsuite .* time=\"[0-9]+\\.[0-9]{3}\">'");
}

TEST(links_pipes_and_descriptors_are_written_through) {
    expect("mkdir d; ln -s ../real d/link; dacey run sample.in -q --csv d/link; test -L d/link && "
           "wc -l <real",
           0, "2\n", "");
    expect("chmod 600 real; dacey run sample.in -q --csv d/link; stat -c %a real", 0, "600\n", "");
    expect("mkfifo p; wc -l <p & dacey run sample.in -q --csv p; wait; test -p p", 0, "2\n", "");
    expect("echo first >log; dacey run sample.in -q --csv /dev/fd/5 5>>log; wc -l <log", 0, "3\n",
           "");
    expect("dacey run sample.in --csv /dev/stdout --json /dev/null --junit /dev/null | wc -l", 0,
           "2\n", "");
}

static const char *const CLASHES[] = {
    "dacey run data --json data/a/good.in",
    "dacey run data --csv data/b/../a/good.ans",
    "ln -s data/a/good.in link; dacey run data --junit link",
    "dacey run data --shard 2/2 --json data/a/good.in",
    "dacey run data --json /dev/stdout >>data/a/good.in",
    "echo data/a/good.in >r; dacey run --files-from - --csv r <r",
    "echo old >r; dacey run - --csv r <r",
    "echo old >r; dacey merge - --csv r <r",
    "dacey run data --json r --csv ./r",
    "ln -s r link; dacey run data --json r --csv link",
    "dacey run data --json - --csv -",
    "dacey run data --verdicts v --json v/a/good.out",
    "cp sample.in data/a/good.IN; dacey run data --verdicts v",
    "cp data/a/good.{ans,out}; dacey run data --verdicts data --answer-extension .out",
    "dacey run data --write-answers --json data/b/plain.ans",
    "dacey run data --json r --csv r/x",
    "dacey run data --verdicts v/w --json v",
    "dacey run data --json new/../r --csv r",
    "dacey run data --json new/../data/a/good.in",
    "dacey run data --json data/./b/new//r --csv data/b/new/./r",
    "ln -s data link; dacey run data --json link/a/b/c/d/r --csv data/a/b/c/d/r",
    "echo old >r; ln r s; dacey run data --json r --csv s",
    "echo old >r; ln r data/a/hard.in; dacey run data --json r",
    "echo old >r; ln -s ../r data/soft.in; dacey run data --json r",
    "echo old >data/x.txt; dacey run data --include '*.txt' --json data/x.txt",
    "echo old >data/a/good.txt; dacey run data --answer-extension txt --json data/a/good.txt",
    "cp sample.in data/b/plain.IN; dacey run data --write-answers --shard 1/9",
    "cp sample.in data/b/plain.IN; dacey run data --verdicts v --shard 1/9",
    "mkdir -p v/a; ln -s a v/b; cp sample.in data/b/good.in; dacey run data --verdicts v",
    "mkdir -p v/b; ln -s ../../data/a/good.in v/b/bad.out; dacey run data --verdicts v --shard 1/9",
    "mkdir -p v/b; ln -s bad.out v/b/plain.out; dacey run data --verdicts v",
    "mkdir v; ln -s r v/sample.out; NO_ENTRY_TYPES=1 dacey-faulty run . --verdicts v --csv v/r",
    "mkdir -p v/b; ln -s ../../sample.in v/b/plain.out; dacey run data --verdicts v",
    "mkdir v; echo No >v/sample.out; ln -s v/sample.out sample.ans; dacey run . --verdicts v",
    "dacey gen open --cases 1 --files 999 --out d; dacey run d --verdicts v --csv v/999.out",
    "mkdir in out; cp sample.in in; echo x >out/sample.out; dacey run in --verdicts out $PAIR",
    "mkdir in out; cp sample.in in; echo x >out/sample.out; dacey run in --csv out/* $PAIR",
    "mkdir in; cp sample.in in; dacey run in --write-answers --csv out/sample.out $PAIR",
    "dacey run data --case-csv sample.in",
    "echo sample.in >list; dacey run --files-from list --json list",
    "echo sample.in >list; dacey judge --solver auto --files-from list --json list",
    "echo sample.in >list; dacey stress --solver auto --files-from list --json list",
    "echo sample.in >list; dacey bench --solver auto --files-from list --json list",
    "echo sample.in >list; dacey gate --base false --candidate false --files-from list --json list",
    "echo sample.in >list; echo 'files_from: list' >c; dacey judge -c c --solver auto --csv list",
    "dacey explain data/a/good.in --extract data/a/good.in",
    "cp -r data other; echo No >other/b/plain.out; dacey run data --verdicts other",
    "echo No >data/b/plain.out; dacey run data --verdicts data",
    "mkdir in; cp sample.in in; echo No >in/sample.out; dacey run in --verdicts in $PAIR",
    "echo 'output: {json: c.yaml}' >c.yaml; dacey run -c c.yaml data",
};

TEST_EACH(no_output_replaces_an_input_or_another_output, COUNT_OF(CLASHES)) {
    make_tree();
    require(setenv("PAIR", "--pair in/%.in=out/%.out", 1) == 0);
    expect(CLASHES[_i], 2, "", "would replace");
    ck_assert_str_eq(read_file("data/a/good.in"), SAMPLE);
    ck_assert_str_eq(read_file("data/a/good.ans"), SAMPLE_VERDICTS);
}

/* Each looks a little like a clash. */
static const char *const NEAR_CLASHES[] = {
    "cp sample.in mine.txt; dacey run data/a/good.in --csv /dev/fd/5 5>>mine.txt",
    "cp -r data/a v; echo No >v/good.out; dacey run data/a/good.in --verdicts v",
    "cp -r data/b v; echo No >v/plain.out; dacey run data/b/plain.in --verdicts v --answers ignore",
    "mkdir v; echo Yes >far; ln -s ../far v/sample.out; dacey run sample.in --verdicts v",
    "mkdir v; ln -s /dev/null v/sample.out; dacey run sample.in --verdicts v --csv /dev/null",
};

TEST_EACH(what_loses_nothing_is_allowed, COUNT_OF(NEAR_CLASHES)) {
    make_tree();
    ck_assert_int_eq(shell(NEAR_CLASHES[_i]).code, 0);
}

TEST(a_file_in_the_way_of_a_folder_is_no_clash) {
    expect("echo old >r; dacey run sample.in --csv r --json sample.in/r", 3, "", "Not a directory");
}

TEST(a_compressed_input_has_the_outputs_of_a_plain_one) {
    expect("cp sample.in x.in.gz; dacey run x.in.gz --verdicts v --csv v/x.out", 2, "", "replace");
    expect("cp sample.in x.in.ZST; dacey run x.in.ZST --write-answers --csv x.ans", 2, "",
           "replace");
}

TEST(verdicts_keep_an_extension_that_tells_inputs_apart) {
    succeed("mkdir d; cp sample.in d/p.in.1; gzip <sample.in >d/p.in.2.gz; cp sample.in d/q3.txt");
    expect("dacey run d -q --pair 'p.in.%=p.out.%' --pair 'q%.txt=a%.txt' --verdicts v; ls v", 0,
           "p.in.1.out\np.in.2.out\nq3.out\n", "");
    ck_assert_str_eq(read_file("v/p.in.2.out"), SAMPLE_VERDICTS);
    succeed("dacey run d - -q --pair 'p.in.%=p.out.%' --verdicts v <sample.in");
}

TEST(every_command_has_the_guard) {
    succeed("cp sample.in mine.in; cp $SOURCE/tests/stored/*.json .");
    expect("dacey run --csv *.in", 2, "", "mine.in would replace");
    expect("dacey bench --json *.in", 2, "", "would replace");
    expect("dacey gate --base true --candidate true --junit *.in", 2, "", "would replace");
    expect("dacey merge run-1-*.json --json mine.in", 2, "", "would replace");
    expect("dacey judge --solver auto --csv *.in", 2, "", "would replace");
    expect("dacey compare bench-1.json bench-1.json --junit mine.in", 2, "", "would replace");
    expect("dacey trend bench-1.json bench-1.json --svg mine.in", 2, "", "would replace");
    expect("dacey explain sample.in --svg mine.in", 2, "", "would replace");
    ck_assert_str_eq(read_file("mine.in"), SAMPLE);
}

TEST(an_extract_replaces_no_other_case_file) {
    succeed(": >x.in; for _ in 1 2; do dacey explain sample.in --extract x.in || exit; done\n"
            "cp x.in first");
    expect("dacey explain sample.in --case 2 --extract x.in --svg new/x.svg", 2, "", "a case file");
    expect("echo old >y; dacey explain sample.in --extract y >/dev/null; cmp x.in y; cat .y.~1~", 0,
           "old\n", "backup");
    succeed("cmp first x.in && test ! -e new");
}

TEST(an_extract_is_compared_whatever_allocation_fails) {
    succeed("dacey explain sample.in --extract x.in");
    fail_each_allocation("explain sample.in --extract x.in", "true", "cat");
}

TEST(the_check_of_outputs_survives_any_failed_allocation) {
    succeed("mkdir -p d/a v/a; cp sample.in d/a/1.in; cp sample.in v/a/1.in; cp sample.in d/2.in\n"
            "echo No >v/a/1.ans; ln -s ../far v/2.out; dacey run d -q --verdicts v");
    fail_each_allocation("run d -q -j 1 --verdicts v --write-answers --csv new/../a/r.csv",
                         "rm -rf new a d/2.ans d/a/1.ans", "cat");
}
