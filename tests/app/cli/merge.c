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
    expect("head -c 99 1.json >x; dacey merge x", 3, "", "not valid JSON");
}

TEST(stored_reports_of_version_1_still_merge) {
    const Outcome got = expect("dacey merge \"$SOURCE\"/tests/stored/run-1-*.json", 3, NULL,
                               "data/bad.in:1:1: the file is empty");
    assert_contains(got.out, "4: 1 passed, 1 mismatched, 1 unchecked, 1 in error");
    assert_contains(got.out, "data/wrong.in: case 5 (line 15): expected Yes, got No");
}
