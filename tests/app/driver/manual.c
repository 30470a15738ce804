/* Keeps the manual, the examples and the completion in step with the program. */
#include "commands/commands.h"
#include "support/harness.h"

TEST(every_flag_and_key_is_documented) {
    const char *const commands = succeed("cat \"$SOURCE/docs/commands.md\"").out;
    const char *const page = succeed("tr -d '\\\\' <\"$SOURCE/docs/dacey.1\"").out;
    const char *const config = succeed("cat \"$SOURCE/docs/config.md\"").out;
    for (const ListedCommand *listed = COMMANDS; listed->command; listed++) {
        const Settings settings = settings_start(&listed->command->syntax);
        for (size_t i = 0; i < settings.rows.count; i++) {
            const Setting *const row = &settings.rows.items[i];
            if (row->flag) {
                assert_contains(commands, formatted("--%s", row->flag));
                assert_contains(page, formatted("--%s", row->flag));
            }
            if (!row->key) continue;
            const char *const dot = strrchr(row->key, '.');
            assert_contains(config, formatted("%s:", dot ? dot + 1 : row->key));
        }
    }
}

/* A command's section has the flags that are its own, and the first section those that it shares.
 */
TEST(the_reference_gives_each_command_the_flags_that_it_takes) {
    expect("flags() { grep -oE -- '--[a-z][a-z-]+' | sort -u; }\n"
           "section() { sed -n \"/^## $1$/,/^## /p\" \"$SOURCE/docs/commands.md\"; }\n"
           "for command in $(dacey --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p'); do\n"
           "  dacey $command --help | grep -E '^  (-., |    )--' | cut -c 1-31 | flags >taken\n"
           "  cat taken >>all\n"
           "  section $command | grep -oE '^\\| (`[^`]*`,? ?)+' | flags | comm -23 - taken |\n"
           "    sed \"s/^/$command does not take /\"\n"
           "  { section $command; section 'What all.*'; section solve; } | flags |\n"
           "    comm -13 - taken | sed \"s/^/$command also takes /\"\n"
           "done\n"
           "cat \"$SOURCE\"/docs/{commands.md,dacey.1} | tr -d '\\\\' | flags | comm -23 - <(sort "
           "-u all)",
           0, "--version\n", "");
}

TEST(the_config_page_shows_only_real_keys) {
    succeed("sed -n '/^```yaml/,/^```/p' \"$SOURCE/docs/config.md\" >all.yaml\n"
            "mkdir data; cp sample.in data/input1.txt; dacey run -c all.yaml data && test -s "
            "cases.csv");
}

/* The sources say which commands there are, so one that lacks its row in commands.c is missed. */
TEST(every_command_is_listed_and_documented_and_has_an_example) {
    const char *const defined =
        succeed("sed -n 's/^const Command COMMAND_\\([A-Z]*\\) .*/\\L\\1/p' "
                "\"$SOURCE\"/src/app/commands/*/command.c | sort | tee defined")
            .out;
    assert_contains(defined, "run\n");
    expect("dacey --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\) .*/\\1/p' | sort", 0, defined,
           "");
    expect("for command in $(<defined); do\n"
           "  dacey $command --help | tail -n 1 | grep -q \"^  dacey $command\" &&\n"
           "  grep -qx \"## $command\" \"$SOURCE/docs/commands.md\" &&\n"
           "  grep -qE \"^\\.B[IR]? $command( |$)\" \"$SOURCE/docs/dacey.1\" && echo $command\n"
           "done",
           0, defined, "");
}

TEST(every_example_config_runs) {
    succeed(
        "mkdir config; cp \"$SOURCE\"/config/*.yaml \"$SOURCE\"/bench/*.yaml config\n"
        "dacey gen mixed --cases 5 --files 2 --solver reference --out build/demo/mixed || exit\n"
        "dacey run -c config/demo.yaml -q && dacey run -c config/ci.yaml -q && test -s "
        "build/report.xml || exit\n"
        "for config in config/*.yaml; do dacey bench -c $config -q --rounds 1 build/demo || "
        "exit; done");
}
