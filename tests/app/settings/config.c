#include "commands/commands.h"
#include "support/harness.h"

static const char *const SPELLINGS[] = {
    "threads: 3\nsolver: queue\n",
    "threads: 3\r\nsolver: queue",
    "threads: 3\rsolver: queue\r",
    "\xEF\xBB\xBF---\nthreads: \"3\"\nsolver: 'queue'\n...\n",
    "```yaml\nThreads: 3 # a\xC2\xA0note\nSOLVER: Queue\n```\n\x1A",
    "{\"threads\": 3, \"solver\": \"queue\"}",
};

TEST_EACH(any_spelling_loads, COUNT_OF(SPELLINGS)) {
    const Input input = input_from_memory(SPELLINGS[_i], strlen(SPELLINGS[_i]));
    Settings settings = settings_start(&COMMANDS[0].command->syntax);
    config_load(&settings, &input, syntaxes_of(COMMANDS));
    ck_assert(settings.threads == 3 && settings.solver == solver_named("queue"));
}

static const char *refusal_of(const char *config) {
    write_file("c.yaml", config);
    return expect("dacey run -c c.yaml", 2, "", "c.yaml:").err;
}

static const struct {
    const char *config, *place, *cause;
} MISTAKES[] = {
    {"thraeds: 2", "1:1", "unknown key 'thraeds'"},
    {"output:\n  jsno: x", "2:3", "unknown key 'jsno'"},
    {"output.json: x", "1:1", "unknown key 'output.json'"},
    {"threads: 1\nTHREADS: 2", "2:1", "repeated"},
    {"threads: 1025", "1:10", "1 to 1024"},
    {"threads: 18446744073709551617", "1:10", "1 to 1024"},
    {"threads: [1]", "1:10", "a list"},
    {"threads:", "1:9", "empty"},
    {"root: ~", "1:7", "empty"},
    {"inputs: [a, '']", "1:13", "empty"},
    {"output:", "1:8", "empty"},
    {"fail_fast: flase", "1:12", "false, true, no, yes, off, on"},
    {"solver: smid", "1:9", "'simd'"},
    {"shard: 3/2", "1:8", "K/N"},
    {"gate: {threshold: nan}", "1:19", "percentage"},
    {"bench: {timeout: 0}", "1:18", "seconds"},
    {"bench:\n  variants:\n    - name: x", "3:7", "'program'"},
    {"bench: {variants: [{solver: auto}, {solver: auto}]}", "1:36", "named 'auto'"},
    {"bench: {variants: [{command: []}]}", "1:30", "empty"},
    {"bench: {workloads: [{generate: {size: 9}}]}", "1:21", "workload needs"},
    {"root: a\xC2\xA0", "1:7", "no-break space"},
    {"output:\n\xC2\xA0\xC2\xA0json: x", "2:1", "no-break space"},
    {"threads: 2\nroot:\xC2\xA0x\nlabel: x", "2:1", "no-break space"},
    {"output:\n\tjson: x", "2:1", "a tab"},
    {"output:\n  json: x\n\tcsv: y", "3:1", "a tab"},
    {"include: [*.in]", "1:12", "in quotes"},
    {"inputs: &a [*a]", "1:13", "aliases"},
    {"root: \"a\\0b\"", "1:7", "NUL"},
    {"threads: 1\nroot: \xC3\xA9\xFF", "2:8", "UTF-8"},
    {"threads: 2\nsolver auto\nfail_fast: no\n", "2:1", "':'"},
    {"threads: 2\n  solver: auto\n", "2:9", "not valid YAML"},
    {"threads: 2\noutput:\n    json: a\n  csv: b\n", "4:3", "expected key"},
    {"root: \"a\nthreads: 2\n", "1:7", "quoted"},
    {"threads: 2\nroot: \"C:\\data\"\n", "2:10", "escape"},
    {"inputs: [a, b\nthreads: 2\nexclude: [c]\n", "2:8", "at 1:9"},
    {"bench: {variants: [{name: a}]\nthreads: 2\n", "2:1", "at 1:8"},
    {"inputs: [\n  'a',\n  'b'\n  'c'\n]\n", "4:3", "expected ','"},
    {"bench:\n  variants:\n  - command: [a, [b]]", "3:18", "one word"},
    {"json: r.json", "1:1", "'output.json'"},
    {"compare: {strict: yes}", "1:11", "at the top"},
    {"judge: {memory_limit: 256}", "1:23", "from 1M"},
    {"languages: {d: {run: [a]}}", "1:16", "'extensions'"},
    {"languages: {d: {run: a b}}", "1:22", "list of words"},
    {"languages: [d]", "1:12", "a list"},
    {"threads: 1\n---\nthreads: 2", "2:1", "second YAML document"},
    {"- threads", "1:1", "a list"},
    {"inputs: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "1:40", "limit of 32"},
};

TEST_EACH(mistakes_have_a_place_and_a_cause, COUNT_OF(MISTAKES)) {
    const char *const refusal = refusal_of(MISTAKES[_i].config);
    assert_contains(refusal, formatted("c.yaml:%s: ", MISTAKES[_i].place));
    assert_contains(refusal, MISTAKES[_i].cause);
}

TEST(a_harmless_tab_is_not_blamed) {
    ck_assert(!strstr(refusal_of("#\t\nroot:\ta\nthreads 4\nsolver: auto\n"), "tab"));
}

/* A word, and the name that is offered for it, if any. */
static const char *const NEAREST[][2] = {
    {"thraeds", "threads"},
    {"Fail-Fast", "fail_fast"},
    {"answer", "answers"},
    {"rnu", "run"},
    {"threadz", "threads"},
    {"anwsrs", "answers"},
    {"rn", ""},
    {"colour", ""},
    {"", ""},
};

TEST_EACH(only_the_nearest_name_is_offered_and_only_if_it_is_near, COUNT_OF(NEAREST)) {
    const char *names[] = {"run", "breads", "threads", "fail_fast", "answers"};
    const char *const hint = spelling_hint(NEAREST[_i][0], (Strings){names, 5}, "<", ">");
    if (*NEAREST[_i][1]) {
        assert_contains(hint, formatted("<%s>", NEAREST[_i][1]));
    } else {
        ck_assert_str_eq(hint, "");
    }
}

TEST(keys_commands_and_flags_get_the_nearest_name) {
    assert_contains(refusal_of("outptu: {}"), "'output'");
    expect("dacey rnu", 2, "", "'run'");
    expect("dacey frobnicate", 2, "", "unknown command 'frobnicate'");
    expect("dacey run --jsno x", 2, "", "--json");
}

TEST(a_tilde_is_the_home_directory) {
    succeed("mkdir -p 'h[1]/d' sub; cp sample.in 'h[1]/d'");
    write_file("sub/c.yaml", "root: '~'\noutput: {verdicts: ~/v, csv: ~//r.csv, json: ./~/r}\n");
    expect("HOME=$PWD/h[1] dacey run -q -c sub/c.yaml h*/d --junit=~/r.xml; find h* sub -type f | "
           "sort",
           0,
           "h[1]/d/sample.in\nh[1]/r.csv\nh[1]/r.xml\nh[1]/v/d/sample.out\nsub/c.yaml\nsub/~/r\n",
           "");
    expect("env -u HOME dacey run -c sub/c.yaml", 2, "", "1:7: root: '~' starts with ~, but HOME");
}

TEST(a_tilde_may_start_an_input_or_a_glob) {
    succeed("mkdir 'h[1]'; cp sample.in 'h[1]/a.in'; cp sample.in 'h[1]/b.in'");
    write_file("c.yaml", "inputs: [~/a.in, '~/b*']\nbench: {workloads: [{inputs: ~/a.in}]}\n");
    expect("HOME=$PWD/h[1] dacey run -c c.yaml --csv - | cut -d , -f 1,2", 0,
           "name,status\n\"a.in\",unchecked\n\"b.in\",unchecked\n", "");
    succeed("HOME=$PWD/h[1] dacey bench -c c.yaml --solver auto --rounds 1 -q");
}

TEST(a_tilde_works_in_the_words_of_a_command) {
    write_file("c.yaml", "bench: {rounds: 1, variants: [{command: [~/mine, ~/sample.in]}]}\n");
    succeed("printf '#!/bin/sh\\nexec dacey solve \"$1\"' >mine; chmod +x mine\n"
            "HOME=$PWD dacey bench -c c.yaml sample.in -q");
}

static const char *path_of(const Settings *settings, const char *flag) {
    for (size_t i = 0; i < settings->reports.count; i++) {
        const ReportRequest request = settings->reports.items[i];
        if (strcmp(request.report->flag, flag) == 0) return request.path;
    }
    return "";
}

TEST(flags_override_the_file_and_paths_follow_their_source) {
    write_file("sub/c.yaml", "threads: 2\nsolver: queue\nexclude: [a, b]\nroot: data\n"
                             "output: {json: r.json, csv: r.csv, junit: '-'}\n");
    char *const words[] = {"-j7",        "--exclude=c", "--csv", "x.csv", "-c",
                           "sub/c.yaml", "--",          "-p",    NULL};
    Settings settings = settings_start(&COMMANDS[0].command->syntax);
    settings_read(&settings, words, syntaxes_of(COMMANDS));
    ck_assert(settings.threads == 7 && settings.solver == solver_named("queue"));
    ck_assert(settings.filter.exclude.count == 1 && settings.arguments.count == 1);
    ck_assert_str_eq(settings.root, "sub/data");
    ck_assert_str_eq(path_of(&settings, "json"), "sub/r.json");
    ck_assert_str_eq(path_of(&settings, "csv"), "x.csv");
    ck_assert_str_eq(path_of(&settings, "junit"), "-");
}

static Settings settings_of(const char *command, const char *config, const char *flag) {
    const Syntax *syntax = syntaxes_of(COMMANDS).items;
    while (!equals(syntax->command, command)) syntax++;
    write_file("c.yaml", config);
    Settings settings = settings_start(syntax);
    char *const words[] = {"-cc.yaml", (char *)flag, NULL};
    settings_read(&settings, words, syntaxes_of(COMMANDS));
    return settings;
}

TEST(a_key_reaches_only_the_commands_that_it_is_for) {
    const char *const config = "strict: true\nthreads: 3\njudge: {timeout: 7}\n";
    ck_assert(settings_of("judge", config, NULL).is_strict);
    ck_assert(!settings_of("gate", config, NULL).is_strict);
    ck_assert(!settings_of("bench", config, NULL).is_strict);
    ck_assert_uint_eq(settings_of("judge", config, NULL).threads, 0);
    ck_assert(settings_of("judge", config, NULL).limits.timeout == 7);
    ck_assert(settings_of("bench", config, NULL).limits.timeout == 60);
}

TEST(the_section_of_gate_takes_all_its_keys_and_outranks_the_rest) {
    const char *const config = "gate: {timeout: 7, label: own, workloads: [{inputs: [a]}]}\n"
                               "bench: {timeout: 9, seed: 4, workloads: [{inputs: [b]}]}\n"
                               "label: top\n";
    const Settings gate = settings_of("gate", config, NULL);
    ck_assert(gate.limits.timeout == 7 && gate.order_seed == 4 && gate.workloads.count == 1);
    ck_assert_str_eq(gate.workloads.items->name, "a");
    ck_assert_str_eq(gate.label, "own");
    const Settings bench = settings_of("bench", config, NULL);
    ck_assert(bench.limits.timeout == 9 && bench.workloads.count == 1);
    ck_assert_str_eq(bench.workloads.items->name, "b");
    ck_assert_str_eq(bench.label, "top");
    ck_assert(settings_of("gate", config, "--timeout=3").limits.timeout == 3);
}

TEST(the_common_programs_serve_a_command_that_names_none) {
    const char *const config = "programs: [{command: a}]\nstress: {programs: [{command: b}]}\n";
    ck_assert_str_eq(settings_of("judge", config, NULL).programs.items[0].name, "a");
    ck_assert_str_eq(settings_of("bench", config, NULL).programs.items[0].name, "a");
    ck_assert_str_eq(settings_of("stress", config, NULL).programs.items[0].name, "b");
    ck_assert_uint_eq(settings_of("judge", config, "--command=c").programs.count, 1);
    ck_assert_uint_eq(settings_of("gate", config, NULL).programs.count, 0);
}

TEST(the_timeout_leaves_room_for_the_cpu_limit_unless_it_is_given) {
    ck_assert(settings_of("judge", "", "--cpu-limit=2").limits.timeout == 10);
    ck_assert(settings_of("stress", "", "--cpu-limit=2").limits.timeout == 10);
    ck_assert(settings_of("stress", "", "--cpu-limit=2").limits.is_time_given);
    ck_assert(!settings_of("stress", "", "--size=2").limits.is_time_given);
    ck_assert(settings_of("judge", "", "--cpu-limit=20").limits.timeout == 41);
    ck_assert(settings_of("judge", "judge: {timeout: 5}", "--cpu-limit=20").limits.timeout == 5);
}

TEST(a_size_has_a_binary_unit) {
    ck_assert_uint_eq(settings_of("judge", "", "--memory-limit=256M").limits.memory_bytes, 1 << 28);
    ck_assert_uint_eq(settings_of("gate", "", "--memory-limit=1.5gib").limits.memory_bytes,
                      3 << 29);
}

TEST(a_huge_config_is_refused) {
    expect("yes '# comment' | dacey run -c - sample.in; exit ${PIPESTATUS[1]}", 2, "",
           "<stdin>:1:1: the config is larger than");
}
