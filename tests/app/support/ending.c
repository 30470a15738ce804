/* However dacey is ended, short of SIGKILL, it leaves no file and no program behind. */
#include "support/harness.h"
#include "support/scratch.h"

/* The program writes its number to `pid`, and then waits for good. */
#define START_JUDGE                                                                                \
    "set -m; ulimit -c 0; mkfifo pid\n"                                                            \
    "printf '#!/bin/sh\\necho $$ >%s/pid; exec sleep 999' \"$PWD\" >p; chmod +x p\n"               \
    "dacey judge sample.in --program p --timeout 999 >/dev/null & read -r program <pid\n"          \
    "[ -n \"$(find .. -name 'dacey-*')\" ] || exit\n"
#define WHAT_IS_LEFT                                                                               \
    "wait $! 2>/dev/null; echo $?; find .. -name 'dacey-*'; [ ! -e /proc/$program ]"

TEST(sigquit_cleans_up) {
    expect("exec 2>/dev/null;" START_JUDGE "kill -QUIT $!;" WHAT_IS_LEFT, 0, "131\n", "");
}

TEST(a_tree_goes_whatever_it_holds_but_no_link_is_followed) {
    succeed(
        "mkdir -p t/a/b kept; touch kept/file t/a/b/{1..300}; ln -s ../kept t/link; chmod 0 t/a");
    ck_assert(remove_tree("t"));
    expect("find t kept 2>/dev/null", 1, "kept\nkept/file\n", "");
}
