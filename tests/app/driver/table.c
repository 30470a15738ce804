/* Holds every row of the table of settings against the real commands. */
#include "commands/commands.h"
#include "support/harness.h"

static bool are_same(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

TEST(every_row_can_be_set_and_none_hides_another) {
    for (const ListedCommand *listed = COMMANDS; listed->command; listed++) {
        const Settings settings = settings_start(&listed->command->syntax);
        const Setting *const rows = settings.rows.items;
        for (const Setting *a = rows; a < rows + settings.rows.count; a++) {
            ck_assert_msg(a->flag ? a->help : a->key, "%s has a row without help or key",
                          settings.command);
            ck_assert(!a->is_own || a->offset < listed->command->syntax.options_size);
            for (const Setting *b = rows; b < a; b++) {
                ck_assert_msg(!are_same(a->key, b->key), "two rows have the key %s", a->key);
                ck_assert_msg(!are_same(a->flag, b->flag) && (!a->letter || a->letter != b->letter),
                              "%s has --%s twice", settings.command, a->flag);
            }
        }
    }
}

TEST(the_help_leads_with_the_flags_that_most_people_need) {
    for (const ListedCommand *listed = COMMANDS; listed->command; listed++) {
        TextBuilder flags = {0};
        for (const char *const *flag = listed->command->first_flags; *flag; flag++) {
            text_add(&flags, "--%s\n", *flag);
        }
        if (flags.count == 0) continue;
        expect(formatted("dacey %s --help | sed -E '1,/^Options/d; /^$/,$d; s/^.{6}(\\S+).*/\\1/'",
                         listed->command->syntax.command),
               0, text_keep(&flags, LASTING), "");
    }
}

/* A quick and successful use of each command that writes reports. */
static const struct {
    const char *command, *arguments, *format;
} USES[] = {
    {"run", "data", "dacey-run"},
    {"merge", "run.json", "dacey-run"},
    {"explain", "sample.in", "dacey-explain"},
    {"judge", "data --command 'dacey solve'", "dacey-judge"},
    {"stress", "-j 1 --solver auto --max-time 0.1", "dacey-stress"},
    {"bench", "data --solver auto --rounds 1", "dacey-bench"},
    {"gate", "data --base true --candidate true --per-workload --threshold 1000 --max-time 0.1",
     "dacey-gate"},
    {"compare", "bench.json bench.json", "dacey-compare"},
    {"trend", "bench.json bench.json bench.json", "dacey-trend"},
};

/* A script that succeeds if the file `report` is of the kind that its flag promises. */
static const struct {
    const char *flag, *script;
} KINDS[] = {
    {"json", "grep -q \"\\\"format\\\": *\\\"$format\\\"\" report"},
    {"csv", "head -n 1 report | grep -E '^[a-z_]+(,[a-z_]+)+.?$' | grep -qv ',line,size,'"},
    {"case-csv", "grep -q '^name,case,line,size,verdict,expected' report"},
    {"scores", "grep -q '^program,status,files_passed,' report"},
    {"junit", "grep -q '<testsuite ' report"},
    {"markdown", "grep -qE '^\\| *:?--' report"},
    {"svg", "grep -q '<svg ' report"},
    {"gbench", "grep -q '\"benchmarks\"' report"},
    {"action", "grep -q '\"unit\"' report"},
    {"bmf", "grep -q '\"latency\"' report"},
    {"extract", "dacey validate --quiet report"},
};

static void check_report(size_t use, const char *flag) {
    size_t kind = 0;
    while (kind < COUNT_OF(KINDS) && !equals(KINDS[kind].flag, flag)) kind++;
    ck_assert_msg(kind < COUNT_OF(KINDS), "add %s to KINDS", flag);
    succeed(formatted("rm -f report; format=%s\ndacey %s %s --%s report 2>&1 && %s",
                      USES[use].format, USES[use].command, USES[use].arguments, flag,
                      KINDS[kind].script));
}

static Strings report_flags(const Syntax *syntax) {
    const Settings settings = settings_start(syntax);
    Strings flags = {0};
    for_each (row, settings.rows) {
        if (row->role) array_add(&flags, LASTING, row->flag);
    }
    return flags;
}

TEST_EACH(every_report_row_writes_a_report_of_its_kind, COUNT_OF(USES)) {
    succeed("dacey gen mixed --cases 5 --files 2 --solver reference --out data && dacey run data "
            "--json run.json &&\n"
            "dacey bench data --solver auto --rounds 6 --json bench.json");
    /* Whether stress passes depends on what it gets done before its --max-time. */
    if (equals(USES[_i].command, "stress")) use_test_clock();
    const ListedCommand *row = COMMANDS;
    while (row->command && !equals(row->command->syntax.command, USES[_i].command)) row++;
    ck_assert_msg(row->command, "%s is no command", USES[_i].command);
    const Strings flags = report_flags(&row->command->syntax);
    ck_assert_uint_gt(flags.count, 0);
    for_each (flag, flags) check_report((size_t)_i, *flag);
}

TEST(no_command_that_writes_reports_is_left_out) {
    for (const ListedCommand *listed = COMMANDS; listed->command; listed++) {
        const char *const name = listed->command->syntax.command;
        size_t use = 0;
        while (use < COUNT_OF(USES) && !equals(USES[use].command, name)) use++;
        ck_assert_msg(use < COUNT_OF(USES) || report_flags(&listed->command->syntax).count == 0,
                      "add %s to USES", name);
    }
}
