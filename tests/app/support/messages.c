#include "support/harness.h"

/* Each run outlasts the moment for which progress waits. */
TEST(progress_has_a_singular) {
    const char *const shown = succeed("cp sample.in other.in\n"
                                      "script -qec \"dacey judge *.in -j 1 --timeout 100 --command "
                                      "'sleep 0.6; dacey solve'\" /dev/null")
                                  .out;
    assert_contains(shown, " 1 run,");
    assert_contains(shown, " 2 runs,");
}
