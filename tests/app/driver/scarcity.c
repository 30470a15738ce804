#include "support/harness.h"

TEST_EACH(threads_that_fail_to_start_mean_fewer_workers, 3) {
    require(setenv("FAIL_THREADS", (char[]){(char)('1' + _i), 0}, 1) == 0);
    succeed("dacey gen mixed --cases 3000 --solver reference --out d\n"
            "dacey-faulty run d -j 8 --chunk-size 999 >out && grep -q \"^workers  *$FAIL_THREADS "
            "\" out && grep -q PASSED out");
}

static const char *const ALLOCATORS[] = {
    "solve -j 3 --chunk-size 30000 d/1.in big.in",
    "solve -j 1 --solver reference big.in wide.in",
    "run -c c.yaml -j 2 d --verdicts v --csv - --junit r.xml --markdown r.md",
    "run sample.in --json - --write-answers",
    "gen maze --cases 2 --out g",
    "explain sample.in --case 4 --svg x.svg",
    "explain sample.in --case 5",
    "validate d",
};

/* These reach the library's ways of recovering, so every suite takes every allocation. */
TEST_EACH(every_allocation_may_fail, COUNT_OF(ALLOCATORS)) {
    require(unsetenv("ALLOCATION_STEP") == 0);
    succeed("dacey gen mixed --cases 30 --files 2 --solver reference --out d\n"
            "dacey gen braid --size 260 --cases 2 >big.in\n"
            "{ printf '\\xFF\\xFE'; iconv -t UTF-16LE sample.in; } >wide.in\n"
            "echo 'exclude: [x]' >c.yaml");
    fail_each_allocation(
        ALLOCATORS[_i], "rm -f sample.ans",
        "sed 's/\\(,[0-9]*\\)\\{3\\},\"/,\"/; /\"timing\"/d; s/\"date\": \"[^\"]*\"//'");
}
