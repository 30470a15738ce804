#include "support/harness.h"

static const struct {
    const char *script, *place, *cause;
} INVALID[] = {
    {"sed 's/$/\\r/' sample.in", ":1:2: ", "carriage return"},
    {"head -c -1 sample.in", ":18:4: case 5: ", "final newline"},
    {"cat sample.in; echo", ":19:1: ", "empty line"},
    {"printf '\\xEF\\xBB\\xBF'; cat sample.in", ":1:1: ", "U+FEFF"},
    {"sed 's/HS/hs/' sample.in", ":4:1: case 1: ", "'h'"},
    {"sed '2s/$/ /' sample.in", ":2:2: case 1: ", "digits"},
    {"sed '1s/^/0/' sample.in", ":1:1: ", "leading zero"},
    {"sed '5s/^/0/' sample.in", ":5:1: case 2: ", "leading zero"},
    {"sed '5,7s/$/\\r/' sample.in", ":5:2: case 2: ", "carriage return"},
    {"echo 0", ":1:1: ", "1 to 100"},
    {"dacey gen open --cases 101 --size 2", ":1:1: ", "1 to 100"},
    {"echo 2; for n in 20 21; do dacey gen open --cases 1 --size $n | sed 1d; done",
     ":23:1: case 2: ", "2 to 20"},
    {"sed '1s/5/6/' sample.in", ":19:1: case 6: ", "fewer cases"},
    {"true", ":1:1: ", "empty"},
};

TEST_EACH(validate_is_strict, COUNT_OF(INVALID)) {
    write_file("make.sh", INVALID[_i].script);
    const Outcome outcome =
        expect("bash make.sh >x.in; dacey validate .", 1, NULL, INVALID[_i].place);
    assert_contains(outcome.out, "1 of 2");
    assert_contains(outcome.err, INVALID[_i].cause);
    expect("dacey validate --kattis <x.in", 43, "", INVALID[_i].place);
}

TEST(validate_accepts_the_contest_format) {
    expect("dacey gen maze --cases 100 --size 20 | dacey validate", 0, "1 of 1 file valid\n", "");
    expect("dacey validate --kattis <sample.in", 42, "", "");
    expect("dacey validate --kattis nowhere.in", 3, "", "No such file");
}

TEST_EACH(kattis_would_not_unpack_a_file, 3) {
    static const char *const PACKED[] = {"gzip <sample.in >x", "zstd <sample.in >x",
                                         "gzip <sample.in | head -c 20 >x"};
    succeed(PACKED[_i]);
    expect("dacey validate --kattis <x", 43, "", "<stdin>:1:1: this is compressed");
    expect("cat x | dacey validate --kattis", 43, "", "this is compressed");
    expect("dacey validate --kattis sample.in x", 43, "", "x:1:1: this is compressed");
}
