/* What becomes of a file in an output's way. */
#include "files/write/backup.h"
#include "support/harness.h"

/* Each script leaves a file, which is then given as the name of a report. */
static const struct {
    const char *name, *script, *kind;
} PROTECTED[] = {
    {"x.IN", "echo malformed >x.IN", "case file"},
    {"x.in", ": >x.in", "case file"},
    {"x.in.gz", "echo cut >x.in.gz", "case file"},
    {"link", "echo malformed >x.in; ln -s x.in link", "case file"},
    {"link.in", "echo malformed >x; ln -s x link.in", "case file"},
    {"x.ans", "echo malformed >x.ans", "answer file"},
    {"x.key", "echo malformed >x.key", "answer file"},
    {"sample.out", "echo malformed >sample.out", "answer file"},
    {"a.cpp", "echo prose >a.cpp", "source file"},
    {"a.mjs", "echo prose >a.mjs", "source file"},
    {"a.txt", "echo prose >a.txt; chmod +x a.txt", "executable"},
};

TEST_EACH(a_report_is_refused_a_protected_name_before_any_work, COUNT_OF(PROTECTED)) {
    require(setenv("NAME", PROTECTED[_i].name, 1) == 0);
    succeed(PROTECTED[_i].script);
    expect(
        "cp $NAME ../copy; dacey run - --answer-extension key --verdicts v --csv $NAME <sample.in",
        2, "", PROTECTED[_i].kind);
    succeed("cmp $NAME ../copy && test ! -e v");
}

/* Each prints a file that is no Markdown report of run, however much it looks like one. */
static const char *const OTHER_FILES[] = {
    "echo Dear reviewer",
    "cat sample.in",
    "gzip <sample.in",
    "echo '#include <x>'",
    "echo 'threads: 2'",
    "printf '## dacey run\\n\\nmy notes'",
    "echo Mine:; dacey run sample.in --markdown -",
    "dacey run sample.in --json -",
    "dacey judge sample.in --solver queue --markdown -",
};

TEST_EACH(any_other_file_is_backed_up_once, COUNT_OF(OTHER_FILES)) {
    require(setenv("SCRIPT", OTHER_FILES[_i], 1) == 0);
    expect("mkdir o; eval \"$SCRIPT\" | tee mine >o/r; echo older >o/.r.~1~\n"
           "dacey run sample.in -q --markdown o/r",
           0, "", "o/.r.~2~");
    expect("dacey run sample.in -q --markdown o/r; cmp mine o/.r.~2~; ls -A o; head -qn 1 o/r "
           "o/.r.~1~",
           0, ".r.~1~\n.r.~2~\nr\n## dacey run\nolder\n", "");
}

TEST(an_empty_file_needs_no_backup_and_a_column_of_the_users_does) {
    expect("mkdir o; : >o/r; chmod +x o/r; dacey run sample.in -q --csv o/r; ls -A o", 0, "r\n",
           "");
    expect("sed -i 's/$/,grade/' o/r; chmod -x o/r; dacey run sample.in -q --csv o/r\n"
           "grep -c grade o/.r.~1~",
           0, "2\n", "backup");
}

TEST(the_target_of_a_link_is_backed_up) {
    expect("mkdir far; echo mine >far/r; ln -s far/r link; dacey run sample.in -q --csv link\n"
           "cat far/.r.~1~; test -L link && wc -l <link",
           0, "mine\n2\n", "far/.r.~1~");
}

#define BENCH "bench sample.in --solver queue --rounds 1 "

/* A command, and its flags for reports. */
static const char *const REPORTS[][2] = {
    {"run sample.in", "json junit csv markdown case-csv"},
    {"judge sample.in --solver queue", "json junit csv markdown scores"},
    {BENCH, "json csv markdown svg gbench action bmf"},
    {"compare b.json b.json", "json junit markdown"},
    {"trend b.json b.json", "json markdown svg"},
    {"explain sample.in", "json svg extract"},
};

/* The second run replaces every report. In the third, each finds that of another flag. */
TEST_EACH(a_report_replaces_its_own_kind_and_no_other, COUNT_OF(REPORTS)) {
    require(setenv("COMMAND", REPORTS[_i][0], 1) == 0 && setenv("FLAGS", REPORTS[_i][1], 1) == 0);
    expect(
        "cp $SOURCE/tests/stored/bench-1.json b.json; flags=($FLAGS); count=${#flags[@]}\n"
        "write() { for i in ${!flags[@]}; do echo --${flags[i]} o/$(((i + $1) % count)); done |\n"
        "  xargs dacey $COMMAND >log 2>&1 || cat log; ls -A o | wc -l; }\n"
        "echo $(($(write 0) - count)) $(($(write 0) - count)) $(($(write 1) - 2 * count))",
        0, "0 0 0\n", "");
}

TEST(a_report_of_another_command_is_of_another_kind) {
    succeed("cp $SOURCE/tests/stored/bench-1.json b.json; dacey explain sample.in --svg r.svg\n"
            "dacey run sample.in --junit r.xml --json r.json");
    expect("dacey trend b.json b.json --svg r.svg", 0, NULL, ".r.svg.~1~");
    expect("dacey compare b.json b.json --junit r.xml", 0, NULL, ".r.xml.~1~");
    expect("dacey run sample.in --json b.json", 0, NULL, ".b.json.~1~");
    succeed("dacey merge b.json --json r.json && dacey run sample.in --case-csv c &&\n"
            "dacey run sample.in --case-csv c --routes");
}

static const struct {
    const char *old;
    bool is_backed_up;
} OLD_VERDICTS[] = {
    {"No\n", false},
    {"", false},
    {SAMPLE_VERDICTS "No\n", false},
    {SAMPLE_VERDICTS "checked\n", true},
    {"YES\r\n", true},
    {SAMPLE, true},
};

/* The second input is in error, and the third too large to be held in memory. */
TEST_EACH(verdicts_replace_only_verdicts, COUNT_OF(OLD_VERDICTS)) {
    write_file("old", OLD_VERDICTS[_i].old);
    expect("mkdir d v; cp sample.in d/1.in; echo bad >d/2.in; tee v/{1,2,3}.out <old >/dev/null\n"
           "dacey gen open --size 2 --cases 50000 >d/3.in; dacey run d -q --verdicts v",
           3, NULL, "2.in");
    succeed("dacey solve d/3.in | cmp - v/3.out");
    expect("ls v; cat v/1.out", 0, "1.out\n3.out\n" SAMPLE_VERDICTS, "");
    expect("for file in $(find v -name '.*'); do cmp old $file && echo; done | wc -l", 0,
           OLD_VERDICTS[_i].is_backed_up ? "3\n" : "0\n", "");
}

TEST(right_verdicts_are_left_alone) {
    succeed("dacey gen open --size 2 --cases 50000 >big.in; dacey run . --verdicts v\n"
            "touch -d yesterday v/*; stat -c '%i %y' v/* >before; dacey run . --verdicts v\n"
            "stat -c '%i %y' v/* | cmp - before");
    succeed("cp -r v right; sed -i '$s/.*/Yes/' v/sample.out; sed -i '1d' v/big.out\n"
            "dacey run . --verdicts v && diff -r right v");
}

TEST(verdicts_that_cannot_be_written_leave_no_stale_file) {
    expect("dacey gen open --size 2 --cases 900 >1.in; mkdir v; echo Yes >v/1.out\n"
           "(ulimit -f 1; dacey run 1.in -q --verdicts v); echo $?; ls -A v",
           0, "3\n", "v/1.out: File too large");
}

TEST(a_new_file_that_lost_its_name_says_so) {
    for (int round = 0; round < 2; round++) {
        Output output;
        Error error;
        output_start(&output, "new/1.ans", OUTPUT_CREATE);
        output_write(&output, round ? "second" : "first", 5);
        ck_assert(output_commit(&output, &error) && output.was_name_taken == round);
    }
    expect("ls -A new; cat new/1.ans", 0, "1.ans\nfirst", "");
}
