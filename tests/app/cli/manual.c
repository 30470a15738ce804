/* Keeps the manual, the examples and the completion in step with the program. */
#include "config/table.h"
#include "support/harness.h"

TEST(every_flag_and_key_is_documented) {
    const char *const commands = succeed("cat \"$SOURCE/docs/commands.md\"").out;
    const char *const page = succeed("tr -d '\\\\' <\"$SOURCE/docs/dacey.1\"").out;
    const char *const config = succeed("cat \"$SOURCE/docs/config.md\"").out;
    for (size_t i = 0; setting_at(i); i++) {
        char word[64];
        if (setting_at(i)->flag) {
            (void)snprintf(word, sizeof word, "--%s", setting_at(i)->flag);
            assert_contains(commands, word);
            assert_contains(page, word);
        }
        if (setting_at(i)->key) {
            const char *const dot = strrchr(setting_at(i)->key, '.');
            (void)snprintf(word, sizeof word, "%s:", dot ? dot + 1 : setting_at(i)->key);
            assert_contains(config, word);
        }
    }
}

TEST(every_command_has_help_with_an_example) {
    expect(
        "for command in $(dacey --help | sed -n '/^Commands/,/^$/s/^  \\([a-z]*\\) .*/\\1/p'); do\n"
        "  dacey $command --help | tail -n 1 | grep -c \"^  dacey $command\"; done | uniq -c",
        0, "     10 1\n", "");
}

TEST(every_example_config_runs) {
    succeed("mkdir config; cp \"$SOURCE\"/config/*.yaml \"$SOURCE\"/bench/*.yaml config\n"
            "dacey gen mixed --cases 5 --files 2 --out build/demo/mixed || exit\n"
            "dacey run -c config/demo.yaml -q && dacey run -c config/ci.yaml -q && test -s "
            "build/report.xml || exit\n"
            "for config in config/*.yaml; do dacey bench -c $config -q --rounds 1 build/demo || "
            "exit; done");
}

TEST(completion_offers_commands_flags_and_values) {
    expect(". \"$SOURCE/src/app/cli/dacey.bash\"\n"
           "try() { COMP_WORDS=(dacey \"$@\"); COMP_CWORD=$#; _dacey dacey \"${COMP_WORDS[-1]}\" "
           "\"${COMP_WORDS[-2]}\"; echo \"${COMPREPLY[@]}\"; }\n"
           "try so; try run --ans; try run --thr; try solve --solver s; try gen s",
           0, "solve solvers\n--answers --answer-extension\n--threads\nsimd\nspiral stairs\n", "");
}
