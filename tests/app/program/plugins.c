#include "support/harness.h"

#define BUILD_PLUGINS "\"$SOURCE/tests/fixtures/plugins/build.sh\" "

TEST(the_example_agrees_with_the_reference_on_all_threads) {
    succeed("set -e; cc -O1 -shared -fPIC -I\"$SOURCE/include\" \"$SOURCE/bench/plugin/bfs.c\" -o "
            "bfs.so\n"
            "dacey gen mixed --cases 3000 >a.in; dacey gen critical --size 130 --cases 20 >b.in\n"
            "dacey solve a.in b.in --solver reference >expected\n"
            "dacey solve a.in b.in --solver ./bfs.so -j 3 --chunk-size 9999 | cmp - expected\n"
            "dacey run a.in --solver ./bfs.so --json - | grep '\"solver\": \"bfs\"'");
}

TEST(what_is_no_plugin_is_a_usage_error_in_every_command) {
    static const char *const CAUSES[][2] = {
        {"./nothing.so", "cannot load ./nothing.so: No such file"},
        {"./sample.in", "./sample.in is no plug-in: "},
        {"./fifo", "not a regular file"},
        {"./other.so", "lacks dacey_plugin_entry"},
        {"./null.so", "returned NULL"},
        {"./abi.so", "has plug-in ABI 2, but this dacey has ABI 1"},
        {"./no-solve.so", "its solve is NULL"},
        {"./no-side.so", "its max_side is 0"},
        {"abi.so", "needs a slash, as in './abi.so'"},
    };
    static const char *const COMMANDS[] = {"solve", "run", "judge"};
    succeed(BUILD_PLUGINS "null abi no-solve no-side; mkfifo fifo\n"
                          "echo 'int other;' | cc -shared -fPIC -x c - -o other.so");
    for (size_t i = 0; i < COUNT_OF(CAUSES) * COUNT_OF(COMMANDS); i++) {
        const char *const *const cause = CAUSES[i / COUNT_OF(COMMANDS)];
        char script[128];
        (void)snprintf(script, sizeof script, "dacey %s sample.in --solver %s",
                       COMMANDS[i % COUNT_OF(COMMANDS)], cause[0]);
        expect(script, 2, "", cause[1]);
    }
}

TEST(a_failed_call_is_an_error_and_never_a_no) {
    succeed(BUILD_PLUGINS "refuse two unset no-state");
    expect("dacey solve sample.in --solver ./refuse.so", 3, "", "solve returned 7");
    expect("dacey solve sample.in --solver ./two.so", 3, "", "neither 0 nor 1");
    expect("dacey gen open --cases 16 | dacey solve --solver ./two.so", 3, NULL, "neither 0 nor 1");
    expect("dacey solve sample.in --solver ./unset.so", 3, "", "unset");
    expect("dacey solve sample.in --solver ./no-state.so", 3, "", "create returned NULL");
}

TEST(a_plugin_gets_no_forest_above_its_largest_side) {
    succeed(BUILD_PLUGINS "small");
    expect("dacey solve sample.in --solver ./small.so", 3, NULL, "sizes up to 2");
    assert_contains(expect("dacey judge sample.in --solver ./small.so", 1, NULL, "").out,
                    "sizes up to 2");
}

TEST(each_state_is_created_once_and_destroyed) {
    const Outcome outcome = expect(BUILD_PLUGINS "lifetime; dacey gen mixed --cases 3000 >a.in\n"
                                                 "dacey solve a.in -j 1 --solver ./lifetime.so",
                                   0, NULL, "create");
    ck_assert_str_eq(outcome.err, "create\ndestroy\n");
}

TEST(a_config_names_plugins_from_its_directory_and_loads_only_the_one_in_use) {
    write_file("c/c.yaml", "solver: ./right.so\njudge: {programs: [{solver: ./right.so}]}\n");
    write_file("c/unused.yaml", "solver: ./load-crash.so\n");
    succeed("set -e; (cd c; " BUILD_PLUGINS "right load-crash)\n"
            "dacey run -c c/c.yaml sample.in | grep faulty; dacey judge -c c/c.yaml sample.in\n"
            "dacey run -c c/unused.yaml sample.in --solver auto\n"
            "dacey judge -c c/unused.yaml sample.in --solver auto");
}

TEST(a_path_may_hold_colons_and_be_followed_by_threads) {
    expect(BUILD_PLUGINS "a:b; cp a:b.so c:3\n"
                         "dacey judge sample.in --solver ./a:b.so --solver ./a:b.so:2 --solver "
                         "./a:b.so:auto --solver ./c:3 --csv - | cut -d, -f1,3",
           0,
           "program,status\n\"./a:b.so\",passed\n\"./a:b.so:2\",passed\n\"./"
           "a:b.so:auto\",passed\n\"./c:3\",passed\n",
           "");
}

TEST(the_command_to_shrink_a_failure_keeps_the_thread_count) {
    expect(BUILD_PLUGINS
           "yes\n"
           "dacey judge -q sample.in --solver ./yes.so --solver ./yes.so:2 | grep stress",
           1,
           "    dacey stress --solver ./yes.so sample.in\n"
           "    dacey stress --solver './yes.so:2' sample.in\n",
           "");
}

TEST(every_worker_of_a_plugin_gets_the_large_stack) {
    succeed(BUILD_PLUGINS "deep; dacey gen open --cases 8000 >a.in; ulimit -Ss 8192\n"
                          "dacey judge a.in --solver ./deep.so:2");
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* they replace malloc */
TEST(a_plugins_own_function_comes_before_one_of_libcs) {
    write_file("p.c", "#include <dacey_plugin.h>\n"
                      "int getuid(void) { return -7; }\n"
                      "int solve(void *s, const dacey_forest *f, size_t n, uint8_t *is_yes) {\n"
                      "    return getuid(); }\n"
                      "const dacey_plugin *dacey_plugin_entry(void) {\n"
                      "    static dacey_plugin p = {.abi = 1, .max_side = 20, .solve = solve};\n"
                      "    return &p; }\n");
    expect(
        "cc -shared -fPIC -I\"$SOURCE/include\" p.c -o p.so; dacey solve sample.in --solver ./p.so",
        3, "", "solve returned -7");
}

TEST(a_hosts_own_lack_of_memory_is_no_crash_of_the_plugin) {
    expect(BUILD_PLUGINS "starve; dacey gen open --size 2 --cases 500000 >a.in\n"
                         "dacey judge a.in --solver ./starve.so",
           3, "", "dacey: out of memory\n");
}
#endif

TEST(judge_goes_on_after_a_plugin_that_crashes) {
    expect(BUILD_PLUGINS "load-crash crash right\n"
                         "dacey judge sample.in -j 1 --solver ./load-crash.so --solver ./crash.so "
                         "--solver ./right.so --csv - | cut -d, -f3",
           1, "status\nfailed\nfailed\npassed\n", "");
}
