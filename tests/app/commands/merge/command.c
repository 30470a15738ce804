#include "support/harness.h"

TEST(shards_merge_into_the_single_run) {
    make_tree();
    succeed("cp sample.in $'data/\\xFF\\\\x41.in'\n"
            "for k in 1 2 3 4 5 6 7; do dacey run data --shard $k/7 --json $k.json; done "
            ">/dev/null 2>&1");
    succeed("plain() { grep -v '\"context\"\\|^  \"timing\"' | sed 's/_ns\": [0-9]*//g'; }\n"
            "cmp <(dacey run data --json - 2>&1 | plain) <(dacey merge {7..1}.json --json - 2>&1 | "
            "plain)");
    assert_contains(expect("dacey merge ?.json", 3, NULL, "data/b/bad.in:6:2").out,
                    "dacey explain data/a/wrong.in --case 2");
    expect("dacey run data/a --json a.json >/dev/null; dacey merge a.json --junit - | grep -c "
           "'<testcase'",
           1, "2\n", "");
    expect("dacey merge {1..6}.json", 3, "", "shard 7/7 is missing");
    expect("dacey merge {2..7}.json", 3, "", "shard 1/7 is missing");
    expect("dacey merge ?.json 2.json", 3, "", "different inputs");
    expect("dacey merge {1..7}.json 2.json", 3, "", "shard 2/7 is repeated");
    expect("sed 's/\"complete\": true/\"complete\": false/' 7.json >x; dacey merge {1..6}.json x",
           3, "", "shard 7/7 is incomplete");
    expect("sed '/good.in/d' 1.json >x; dacey merge {2..7}.json x", 3, "", "do not add up");
    expect("sed 's/\"version\": 1/\"version\": 9/' 1.json >x; dacey merge x", 3, "", "version 9");
    expect("sed 's/\"yes\": 2/\"yes\": -2/' 1.json >x; dacey merge x", 3, "",
           "\"yes\" is missing or wrong");
    expect("sed 's/\"yes\": 2/\"yes\": 2.5/' 1.json >x; dacey merge x", 3, "",
           "\"yes\" is missing");
    expect("sed 's/\"count\": 7/\"count\": 8/' 7.json >x; dacey merge {1..6}.json x", 3, "",
           "x is one of 8");
    expect("head -c 99 1.json >x; dacey merge x", 3, "", "not valid JSON");
}

TEST(stored_reports_of_version_1_still_merge) {
    const Outcome got =
        expect("dacey merge \"$SOURCE\"/tests/stored/run-1-*.json", 3, NULL, "data/bad.in:1:1: ");
    assert_contains(got.out, "4: 1 passed, 1 mismatched, 1 unchecked, 1 in error");
    assert_contains(got.out, "data/wrong.in: case 5 (line 15): expected Yes, got No");
}

/* Three shards of d, of which 1.json and 2.json may be made to look like reports of 0.1.0. */
#define SHARDS                                                                                     \
    "dacey gen maze --solver reference --cases 2 --files 3 --out d >/dev/null\n"                   \
    "shard() { dacey run d -q --shard $1/3 --json $1.json \"${@:2}\"; }\n"                         \
    "age() { sed -i '/^  \"warnings\"/d; s/, \"answers\": \"[^\"]*\"//; s/, \"litter\": 0//; "     \
    "s/\"label\": \"[^\"]*\", //; s/\"date\": \"[^\"]*\", //' $1.json; }\n"

static const struct {
    const char *shards, *file, *cause;
} CLASHES[] = {
    {"shard 1; shard 2; shard 3 --answers ignore", "3.json", "answers ignore"},
    {"shard 1; shard 2 --answer-extension out; shard 3", "2.json", "extension .out"},
    {"shard 1 --label a; shard 2 --label a; shard 3 --label b", "3.json", "label 'b'"},
    {"shard 1; shard 2 --label a; shard 3", "2.json", "label 'a'"},
    {"shard 1 --label a; shard 2; shard 3", "2.json", "no label"},
    {"shard 1; age 1; shard 2 --label a; shard 3 --label b", "3.json", "label 'b'"},
    {"shard 1; shard 2; age 2; shard 3 --answers ignore", "3.json", "answers ignore"},
};

TEST_EACH(shards_of_other_settings_are_refused, COUNT_OF(CLASHES)) {
    require(setenv("MAKE", CLASHES[_i].shards, 1) == 0);
    expect(SHARDS "eval \"$MAKE\"; dacey merge {1..3}.json", 3, "", CLASHES[_i].cause);
    expect("dacey merge {3..1}.json", 3, "", CLASHES[_i].file);
}

TEST_EACH(a_shard_of_the_first_release_merges_with_new_ones, 3) {
    require(setenv("OLD", (char[]){(char)('1' + _i), 0}, 1) == 0);
    succeed(SHARDS "for k in 1 2 3; do shard $k --label monday; done; age $OLD\n"
                   "! grep -q 'label\\|answers\\|date\\|warnings\\|litter' $OLD.json || exit\n"
                   "dacey merge {3..1}.json --strict -q --json all.json");
    assert_contains(read_file("all.json"), "\"label\": \"monday\"");
    assert_contains(read_file("all.json"), "\"answers\": \"answers auto, extension .ans\"");
    succeed("dacey merge all.json --json - | cmp - all.json");
}

/* Gives the stored shards what later releases add. */
static void write_shards(void) {
    succeed("for k in 1 2; do\n"
            "  sed -e \"s/\\\"context\\\": {/&\\\"date\\\": \\\"202$((3 - k))\\\", /\" \\\n"
            "    -e 's/\"totals\": {/&\"litter\": 4, /' \\\n"
            "    -e \"1a \\\"warnings\\\": [\\\"of all\\\", \\\"of $k\\\"],\" \\\n"
            "    \"$SOURCE/tests/stored/run-1-$k.json\" >$k.json; done");
}

TEST(shards_add_up_by_what_each_member_means) {
    write_shards();
    const char *const json = expect("dacey merge 1.json 2.json --json -", 3, NULL, "of 2").out;
    assert_contains(json, "\"wall_ns\": 178224, \"worker_busy_ns\": [56346, 104135]");
    assert_contains(json, "\"date\": \"2022\"");
    assert_contains(json, "\"threads\": 4, \"cpu\": \"AMD EPYC\", \"root\": \"data/\"");
    assert_contains(json, "\"merged_shards\": 2");
    assert_contains(json, "\"litter\": 4}");
    assert_contains(json, "\"warnings\": [\"of all\", \"of 1\", \"of 2\"]");
    const char *const mixed = expect("sed -i 's/AMD EPYC/other/; s/139301/999999/' 1.json\n"
                                     "dacey merge 1.json 2.json --json -",
                                     3, NULL, "of 2")
                                  .out;
    assert_contains(mixed, "\"cpu\": \"various\"");
    assert_contains(mixed, "\"wall_ns\": 999999");
}

TEST(a_warning_of_a_shard_fails_a_strict_merge) {
    succeed("dacey run sample.in -q --json - | sed 's/\"warnings\": \\[/&\"look\"/' >1.json");
    expect("dacey merge -q 1.json", 0, "", "dacey: warning: look\n");
    assert_contains(expect("dacey merge --strict 1.json", 1, NULL, "look").out, "1 warning\n");
}

TEST(every_allocation_of_merge_may_fail) {
    write_shards();
    succeed("sed -i 's/of all/a warning that outgrows the first buffer of a token/' ?.json\n"
            "sed -i 's/\"status\": \"error\"/\"status\": \"unchecked\"/' 1.json");
    fail_each_allocation("merge 1.json 2.json --json - --junit r.xml", ":", "cat");
}
