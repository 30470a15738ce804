/* What a release wrote must open for ever, and its members must still be written. */
#include "support/harness.h"
#include "support/text.h"

#include <jansson.h>

#define STORED "\"$SOURCE\"/tests/stored/"

/* A null stands for any type. Arrays of numbers or texts may differ in length. */
static void assert_keeps(json_t *old, json_t *new, const char *name) {
    ck_assert_msg(new, "\"%s\" is no longer written", name);
    if (json_is_null(old) || json_is_null(new) || (json_is_number(old) && json_is_number(new)) ||
        (json_is_boolean(old) && json_is_boolean(new))) {
        return;
    }
    ck_assert_msg(json_typeof(old) == json_typeof(new), "\"%s\" has another type", name);
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;
    json_object_foreach(old, key, value) {
        assert_keeps(value, json_object_get(new, key), key);
    }
    json_array_foreach(old, index, value) {
        if (json_is_object(value)) assert_keeps(value, json_array_get(new, index), name);
    }
}

static void assert_report_keeps(const char *release, const char *name) {
    const char *const path = formatted("%s/tests/stored/%s/%s", getenv("SOURCE"), release, name);
    json_t *const old = json_load_file(path, 0, NULL);
    json_t *const new = json_load_file(name, 0, NULL);
    ck_assert_msg(old, "%s does not open", path);
    assert_keeps(old, new, name);
    json_decref(old);
    json_decref(new);
}

TEST(reports_only_gain_members) {
    static const char *const NAMES[] = {"run-1.json", "run-2.json",   "merge.json",
                                        "judge.json", "stress.json",  "gate.json",
                                        "bench.json", "compare.json", "trend.json"};
    (void)shell("bash " STORED "write.sh");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_report_keeps("0.2.0", NAMES[i]);
        assert_report_keeps("0.3.0", NAMES[i]);
    }
    assert_report_keeps("0.3.0", "explain.json");
}

TEST(stored_runs_still_merge) {
    const char *const scripts[] = {"dacey merge " STORED "0.2.0/run-?.json --json -",
                                   "dacey merge " STORED "0.2.0/merge.json --json -",
                                   "dacey merge " STORED "0.3.0/run-?.json --json -"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        const char *const json = expect(scripts[i], 3, NULL, "lost.ans").out;
        assert_contains(json, "\"label\": \"stored\"");
        assert_contains(json, "\"merged_shards\": 2");
        assert_contains(json, "\"total\": 4, \"passed\": 1, \"mismatch\": 1, \"unchecked\": 1,");
        assert_contains(json, "\"expected\": \"Maybe\"");
    }
}

TEST(stored_benches_still_open) {
    succeed("cp " STORED "0.2.0/* .");
    assert_contains(expect("dacey compare bench.json bench.json", 1, NULL, "").out, "+0.0%  ok");
    assert_contains(expect("dacey trend bench.json{,,,}", 1, NULL, "").out,
                    "4 reports, from stored (");
    assert_contains(succeed("dacey compare --metric instructions counted.json counted.json").out,
                    "PASSED: 1 row compared");
}
