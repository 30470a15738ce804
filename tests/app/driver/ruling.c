/* Holds every command in the table to its ruling: the last line, the exit code, the JSON and the
 * JUnit report must agree, however it ends. */
#include "commands/commands.h"
#include "support/harness.h"

#define SET_UP                                                                                     \
    ". \"$SOURCE/tests/app/history/reports.sh\"\n"                                                 \
    "series 10 10 10 10 10 10 20 20 20 20 && mkdir flat good bad && cp h/[1-6].json flat\n"        \
    "for k in 1 2; do row auto m.in 10 | CPU=other report >other$k.json; done\n"                   \
    "dacey solve sample.in >good/1.ans && sed s/Yes/No/ good/1.ans >bad/1.ans\n"                   \
    "cp sample.in good/1.in && cp sample.in bad/1.in && cp -r good odd && touch odd/2.in.xz\n"     \
    "for data in good bad odd; do dacey run $data --json $data.json; done "                        \
    ">/dev/null 2>&1\n"

#define RIGHT "'cat good/1.ans'"
#define GATE "--base " RIGHT " --threshold 100000 --max-time 5 --candidate "

/* Arguments with which a command passes, fails, and passes with a warning. */
static const struct {
    const char *command, *passing, *failing, *warning;
} USES[] = {
    {"run", "good", "bad", "odd"},
    {"merge", "good.json", "bad.json", "odd.json"},
    {"judge", "good --solver auto", "good --command 'echo No'", "odd --solver auto"},
    {"stress", "-j 1 --solver auto --size 2 --max-time 0.3", "--command 'echo No'",
     "odd -j 1 --solver auto --size 2 --max-time 0.3"},
    {"bench", "good --solver auto --rounds 1", "good --command 'echo No'",
     "odd --solver auto --rounds 1"},
    {"gate", "good " GATE RIGHT, "good " GATE "'echo No'", "odd " GATE RIGHT},
    {"compare", "h/1.json h/2.json", "h/1.json h/9.json", "h/1.json other1.json"},
    {"trend", "flat", "h", "other1.json flat"},
};

/* These check nothing, or have only an exit code to tell it with. */
static const char *const WITHOUT_RULING[] = {"solve", "explain", "solvers", "gen", "validate"};

/* Whether stress passes depends on what it gets done before its --max-time. */
static void set_up(const char *command) {
    (void)shell(SET_UP);
    if (equals(command, "stress")) use_test_clock();
}

static bool has_flag(const char *command, const char *flag) {
    return shell(formatted("dacey %s --help | grep -e '--%s '", command, flag)).code == 0;
}

static void check_ruling(const char *command, const char *arguments, int code) {
    const bool has_junit = has_flag(command, "junit");
    const Outcome outcome =
        shell(formatted("rm -f r.json r.xml; dacey %s %s --json r.json %s | tail -n 1", command,
                        arguments, has_junit ? "--junit r.xml" : ""));
    ck_assert_msg(outcome.code == code, "%s %s: exit %d: %s%s", command, arguments, outcome.code,
                  outcome.out, outcome.err);
    const char *const word = code ? "FAILED: " : "PASSED: ";
    ck_assert_msg(strncmp(outcome.out, word, strlen(word)) == 0, "%s %s: %s", command, arguments,
                  outcome.out);
    json_t *const report = json_load_file("r.json", 0, NULL);
    ck_assert(json_object_get(report, "passed") == json_boolean(code == 0));
    ck_assert(equals(json_string_value(json_object_get(report, "outcome")), "pass") == (code == 0));
    json_decref(report);
    if (!has_junit) return;
    ck_assert((strstr(read_file("r.xml"), "failures=\"0\" errors=\"0\"") != NULL) == (code == 0));
    ck_assert((shell("grep -E '<(failure|error) ' r.xml").code != 0) == (code == 0));
}

TEST_EACH(the_last_line_the_exit_code_and_the_reports_agree, COUNT_OF(USES)) {
    set_up(USES[_i].command);
    const char *const command = USES[_i].command;
    check_ruling(command, USES[_i].passing, 0);
    check_ruling(command, USES[_i].failing, 1);
    check_ruling(command, USES[_i].warning, 0);
    if (has_flag(command, "strict")) {
        check_ruling(command, formatted("%s --strict", USES[_i].passing), 0);
        check_ruling(command, formatted("%s --strict", USES[_i].warning), 1);
    }
    check_ruling(command, formatted("%s --markdown /dev/full", USES[_i].passing), 3);
}

TEST_EACH(a_summary_that_is_lost_fails_the_reports_too, COUNT_OF(USES)) {
    set_up(USES[_i].command);
    expect(formatted("dacey %s %s --json r.json >/dev/full", USES[_i].command, USES[_i].passing), 3,
           "", "No space left");
    assert_contains(read_file("r.json"), "\"passed\": false");
}

TEST(no_command_is_left_out) {
    Strings known = {0};
    for (size_t i = 0; i < COUNT_OF(USES); i++) array_add(&known, LASTING, USES[i].command);
    for (size_t i = 0; i < COUNT_OF(WITHOUT_RULING); i++) {
        ck_assert(!has_flag(WITHOUT_RULING[i], "markdown"));
        array_add(&known, LASTING, WITHOUT_RULING[i]);
    }
    for (const ListedCommand *listed = COMMANDS; listed->command; listed++) {
        size_t found = 0;
        for_each (name, known) found += equals(*name, listed->command->syntax.command);
        ck_assert_msg(found == 1, "add %s to USES", listed->command->syntax.command);
    }
}

TEST(many_warnings_leave_room_for_the_errors) {
    succeed("mkdir d; echo junk >d/bad.in; for n in $(seq 60); do echo Yes >d/$n.ans; done");
    const char *const told =
        expect("dacey run d --markdown r.md --json r.json", 3, NULL, "bad.in").err;
    assert_contains(told, "50 more");
    expect("dacey run d 2>&1 | grep -c 'warning: '; dacey run d -q 2>&1 | grep -c 'warning: '\n"
           "grep -c Warning r.md; grep -o 'without an input' r.json | wc -l",
           0, "10\n60\n10\n60\n", "");
}
