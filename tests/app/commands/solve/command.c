#include "support/harness.h"

TEST(the_sample_from_a_file_stdin_and_a_pipe) {
    expect("dacey solve sample.in", 0, SAMPLE_VERDICTS, "");
    expect("dacey solve <sample.in", 0, SAMPLE_VERDICTS, "");
    expect("cat sample.in | dacey solve -j 3 sample.in -", 0, SAMPLE_VERDICTS SAMPLE_VERDICTS, "");
    expect("{ echo 7; cat sample.in; } >x; { read -r; dacey solve --chunk-size 9; } <x", 0,
           SAMPLE_VERDICTS, "");
    expect("dacey solvers | while read -r name _; do DACEY_ISA=baseline dacey solve --solver $name "
           "sample.in; done | sort | uniq -c",
           0, "     15 No\n     10 Yes\n", "");
}

TEST(a_pipe_named_twice_is_read_once) {
    expect("dacey gen mixed --cases 9000 --solver queue --out .; cat 1.in | dacey solve -j 4 - - | "
           "cmp - 1.ans",
           3, "", "<stdin>:1:1: the file is empty");
}

TEST(verdicts_come_before_the_error_and_other_files_still_run) {
    write_file("bad.in", "2\n2\n*.\nHS\n2\n*?\nHS\n");
    expect("dacey solve bad.in sample.in 2>&1 | cut -d ' ' -f 1-3", 3,
           "Yes\nbad.in:6:2: case 2:\n" SAMPLE_VERDICTS, "");
    expect("dacey solve .", 3, "", "dacey run");
    expect("dacey solve . nowhere", 3, "", "nowhere: cannot read it: No such file or directory");
    expect("tar -c sample.in | dacey solve", 3, "", "<stdin>:1:1: this is a tar archive");
    expect("dacey solve <&-", 3, "", "<stdin>: cannot read it");
    expect("printf '1\\n4097\\n' | dacey solve --solver reference", 3, "",
           "2:1: case 1: the reference solver takes sizes up to 4096");
}

TEST(endless_input_is_refused_early) {
    expect("mkfifo p; exec 5<>p; { echo 1; dacey gen open --size 6 --cases 1030 | sed 1d; } >&5\n"
           "dacey solve -j 2 --solver reference p",
           3, NULL, "more cases than the count");
    expect("dacey solve /dev/zero", 3, "", "/dev/zero:1:1: this line is longer");
    expect("{ echo 1; yes $'2\\n*.\\nHS'; } | dacey solve; exit ${PIPESTATUS[1]}", 3, "Yes\n",
           "more cases than the count");
}

TEST(a_closed_pipe_is_quiet_and_a_full_disk_is_not) {
    succeed("dacey gen mixed --cases 60000 --size 2 >big.in");
    expect("trap '' PIPE; dacey solve -j 2 big.in | head -c 1 >/dev/null", 141, "", "");
    expect("dacey gen open --cases 1000000 | head -n 1", 141, "1000000\n", "");
    expect("dacey solve sample.in >/dev/full", 3, "", "cannot write to stdout: No space left");
    expect("dacey solvers >/dev/full", 3, "", "cannot write to stdout");
    expect("dacey gen open >/dev/full", 3, "", "No space left");
}

static const char *const BAD_USAGE[][2] = {
    {"dacey", "Usage: dacey COMMAND"},
    {"dacey slove", "did you mean 'solve'?"},
    {"dacey solve --thread 2", "did you mean --threads?"},
    {"dacey solve -j 0", "neither auto nor a whole number from 1 to 1024"},
    {"dacey solve -j 1025", "from 1 to 1024"},
    {"dacey solve -j", "-j needs a value"},
    {"dacey solve --solver=", "the value is empty"},
    {"dacey solvers x", "unexpected argument 'x'"},
    {"dacey run", "run needs a PATH"},
    {"dacey run -c nowhere.yaml", "nowhere.yaml: cannot read it"},
    {"dacey gen mzae", "did you mean 'maze'?"},
    {"dacey gen maze --size 16385", "from 2 to 16384"},
    {"dacey gen maze --files 2", "--files needs --out"},
    {"dacey gate --base x", "gate needs --candidate CMD or --candidate-program PATH"},
    {"dacey compare a", "compare needs OLD.json NEW.json"},
    {"dacey $'\\e[2J'", "unknown command '\\x1B[2J'"},
};

TEST_EACH(bad_usage_exits_2, COUNT_OF(BAD_USAGE)) {
    expect(BAD_USAGE[_i][0], 2, "", BAD_USAGE[_i][1]);
}

TEST(version_names_the_back_end) {
    expect("DACEY_ISA=baseline dacey --version | sed 's/[0-9.]\\+/V/'", 0, "dacey V (baseline)\n",
           "");
}

TEST(explain_extracts_a_case_as_a_file_of_its_own) {
    expect("dacey explain sample.in --case 5 --extract new/5.in | head -n 1; cat new/5.in", 0,
           "No\n1\n3\nS..\n***\n..H\n", "");
    expect("dacey explain sample.in --extract sample.in", 2, "", "would replace");
    expect("sed '$s/H/?/' sample.in | dacey explain - --case 4 --extract - | sed -n 3p", 0, "S..\n",
           "");
    expect("echo 0 | dacey explain -", 2, "", "there is no case 1: <stdin> has 0 cases");
    expect("sed '1s/5/4/' sample.in | dacey explain - --case 5", 2, "",
           "there is no case 5: <stdin> has 4 cases");
    expect("sed '1s/5/6/' sample.in | dacey explain - --case 6", 3, "",
           "19:1: case 6: the file ends with fewer cases than the count");
    succeed("dacey gen open --cases 1 --size 4097 >big.in; dacey explain big.in --extract - | cmp "
            "- big.in");
}

TEST(explain_draws_a_route_or_gives_a_reason) {
    expect("dacey explain sample.in | head -n 6", 0, "Yes\nrolls: L\n\n* .\n\nH<S\n", "");
    expect("dacey explain sample.in --case 4 | sed -n '2s/[LRUD]/x/gp'", 0, "rolls: xxxx\n", "");
    expect("dacey explain sample.in --case 2 | head -n 2", 0,
           "No\nThe die can reach H, but only with 2 at the bottom.\n", "");
    expect("dacey explain - --case 5 <sample.in | head -n 6", 0,
           "No\nH is cut off: magnets block every way from S.\n\nS o o\n* * *\n. . H\n", "");
    expect("dacey explain sample.in --case 4 --svg x.svg >/dev/null; grep -c '<circle' x.svg", 0,
           "5\n", "");
    expect("dacey explain sample.in --case 6", 2, "", "there is no case 6: sample.in has 5 cases");
    expect("dacey explain sample.in --svg sample.in", 2, "", "would replace the input");
    expect("head -n 9 sample.in | dacey explain - --case 3", 3, "", "10:1: case 3: too few rows");
    succeed("dacey gen mixed --cases 2500 --size 6 --solver queue --out . && for k in 1024 1025 "
            "2049 2500; do\n"
            "  [ $(dacey explain 1.in --case $k | sed -n 1p) = $(sed -n ${k}p 1.ans) ] || exit 1; "
            "done");
}
