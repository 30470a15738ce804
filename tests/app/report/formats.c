#include "support/harness.h"

#include <jansson.h>

#define NAME "=1+2,\"<a>&|*'\\\n\x1B[2J\xFF\xE6\x97\xA5.in"
#define ESCAPED "=1+2,\"<a>&|*'\\\\\\x0A\\x1B[2J\\xFF\xE6\x97\xA5.in"

static json_t *load(const char *path) {
    json_error_t error;
    json_t *const value = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    ck_assert_msg(value, "%s: %s", path, error.text);
    return value;
}

TEST(a_hostile_name_stays_text_everywhere) {
    write_file("d/" NAME, SAMPLE);
    const char *const out =
        expect("for f in d/*; do echo No No No Yes No >\"${f%.in}.ans\"; done\n"
               "dacey run d --json r.json --csv r.csv --junit r.xml --markdown r.md | tee summary",
               1, NULL, "")
            .out;
    assert_contains(out, "d/" ESCAPED ": case 1");
    ck_assert_ptr_null(strchr(out, '\033'));
    json_t *const report = load("r.json");
    const json_t *const file = json_array_get(json_object_get(report, "files"), 0);
    ck_assert_str_eq(json_string_value(json_object_get(file, "name")), ESCAPED);
    json_decref(report);
    assert_contains(
        read_file("r.csv"),
        "\n\"\\x3D1+2,\"\"<a>&|*'\\\\\\x0A\\x1B[2J\\xFF\xE6\x97\xA5.in\",mismatch,5,2,3,1,");
    assert_contains(read_file("r.xml"),
                    "name=\"=1+2,&quot;&lt;a&gt;&amp;|*'\\\\\\x0A\\x1B[2J\\xFF\xE6\x97\xA5.in\"");
    assert_contains(
        read_file("r.md"),
        "| =1+2,\"\\<a\\>\\&\\|\\*'\\\\\\\\\\\\x0A\\\\x1B\\[2J\\\\xFF\xE6\x97\xA5.in | mismatch |");
    expect("eval \"$(grep '^    dacey explain' summary)\" | sed -n 2p", 0, "rolls: L\n", "");
}

TEST(a_printed_command_survives_quotes_and_a_leading_dash) {
    write_file("-it's $HOME.in", SAMPLE);
    write_file("-it's $HOME.ans", "No No No Yes No");
    expect("eval \"$(dacey run . | grep '^    dacey explain')\" | sed -n 2p", 0, "rolls: L\n", "");
}

TEST(the_run_report_has_its_fixed_fields) {
    succeed("dacey solve sample.in >sample.ans; dacey run sample.in -j 2 --json r.json");
    json_t *const report = load("r.json");
    const char *texts[7];
    int numbers[21];
    ck_assert_int_eq(
        json_unpack(report,
                    "{ss si sb s{ss ss ss si ss} s{si si} ss s{s{si si si si si si} s{si si si "
                    "si}} s[{ss si}]}",
                    "format", &texts[0], "version", &numbers[0], "complete", &numbers[1], "context",
                    "dacey", &texts[1], "solver", &texts[2], "isa", &texts[3], "threads",
                    &numbers[2], "cpu", &texts[4], "shard", "index", &numbers[3], "count",
                    &numbers[4], "inputs_hash", &texts[5], "totals", "files", "total", &numbers[5],
                    "passed", &numbers[6], "mismatch", &numbers[7], "unchecked", &numbers[8],
                    "missing_answer", &numbers[9], "error", &numbers[10], "cases", "total",
                    &numbers[11], "yes", &numbers[12], "no", &numbers[13], "mismatched",
                    &numbers[14], "files", "status", &texts[6], "no", &numbers[15]),
        0);
    static const int EXPECTED[] = {1, 1, 2, 1, 1, 1, 1, 0, 0, 0, 0, 5, 2, 3, 0, 3};
    ck_assert_mem_eq(numbers, EXPECTED, sizeof EXPECTED);
    ck_assert(strcmp(texts[0], "dacey-run") == 0 && strcmp(texts[6], "passed") == 0);
    ck_assert_int_gt(
        json_integer_value(json_object_get(json_object_get(report, "timing"), "wall_ns")), 0);
    json_decref(report);
}

/* `script` gives the program a terminal. */
TEST(colour_follows_the_terminal_and_no_color) {
    assert_contains(succeed("TERM=xterm script -qec 'dacey run sample.in' /dev/null").out,
                    "\033[33mSOLVED");
    const char *const plain =
        succeed("TERM=xterm NO_COLOR=1 script -qec 'dacey run sample.in' /dev/null").out;
    assert_contains(plain, "\nSOLVED");
}
