#include "support/harness.h"

static const struct {
    const char *edit;
    int code;
    const char *out, *err;
} CHANGES[] = {
    {"", 0, "PASSED: 2 rows compared", ""},
    {"s/100.0/200.0/", 1, "+100.0%  regression", ""},
    {"s/100.0/200.0/; s/400.0/800.0/; s/7000.0/14000.0/", 0, "+0.0%  ok",
     ""},                                      /* a slower machine */
    {"s/7000.0/3500.0/", 1, "regression", ""}, /* a faster one hides nothing */
    {"s/100.0/50.0/", 0, "faster", ""},
    {"s/\"ok\"/\"wrong\"/", 1, "wrong", ""},
    {"s/\"variant\": \"auto\"/\"variant\": \"new\"/", 0, "removed", ""},
    {"s/\"workload\": \"/&other-/", 1, "nothing was compared", ""},
    {"s/\"cpu\": \"/&other /", 0, "PASSED", "warning: the CPU has changed"},
    {"s/true/false/", 0, "PASSED", "new.json was interrupted"},
    {"s/fnv1a64:./fnv1a64:x/", 3, "", "the workload sample.in has changed"},
    {"s/\"threads\": 1/\"threads\": 2/", 3, "", "the threads of"},
    {"s/^    \"version\": 1/    \"version\": 2/", 3, "", "the calibration has changed"},
    {"s/dacey-bench/dacey-run/", 3, "", "not a dacey-bench report"},
    {"s/7000.0/0/", 3, "", "\"calibration_ns\" is missing or wrong"},
};

TEST_EACH(compare_judges_calibrated_times, COUNT_OF(CHANGES)) {
    require(setenv("EDIT", CHANGES[_i].edit, 1) == 0);
    const Outcome got = expect(
        "cp \"$SOURCE/tests/stored/bench-1.json\" old.json; sed \"$EDIT\" old.json >new.json\n"
        "dacey compare old.json new.json",
        CHANGES[_i].code, NULL, CHANGES[_i].err);
    assert_contains(got.out, CHANGES[_i].out);
    succeed("cmp old.json \"$SOURCE/tests/stored/bench-1.json\"");
}

TEST(stored_reports_of_version_1_still_open) {
    succeed("dacey bench sample.in --solver queue --solver auto --rounds 1 -q --json new.json\n"
            "sed -i 's/\"cpu\": .*/\"cpu\": \"any\"/; s/\"isa\": .*/\"isa\": \"avx2\",/' new.json\n"
            "dacey compare --threshold 100000 \"$SOURCE/tests/stored/bench-1.json\" new.json | "
            "grep -q '2 rows compared'");
}
