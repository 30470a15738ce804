/* From the command line to a command's steps: the help, and then the settings and the programs. */
#include "driver/driver.h"

#include "dacey.h"
#include "program/plugin.h"
#include "support/scratch.h"

static void print_overview(FILE *out, const ListedCommand *commands) {
    print(out, "dacey: can a die roll from S to H and land with its 5 at the bottom?\n\n"
               "Usage: dacey COMMAND [options] [arguments]\n\nCommands:\n");
    for (const ListedCommand *row = commands; row->command; row++) {
        if (row == commands || !equals(row->job, row[-1].job)) print(out, " %s\n", row->job);
        print(out, "  %-10s%s\n", row->command->syntax.command, row->command->summary);
    }
    print(out, "\nExample:\n  dacey gen mixed --files 100 --out data && dacey run data\n\n"
               "See `dacey COMMAND --help`, `dacey --version` and `man dacey`.\n"
               "Exit codes: 0 all is well, 1 a check failed, 2 bad usage or config,\n"
               "3 trouble with an input or an output.\n");
}

static void print_flag(Destination defaults) {
    const Setting *const row = defaults.setting;
    const char *const usage =
        formatted("--%s %s", row->flag, row->placeholder ? row->placeholder : "");
    print(stdout, "  %-4s%-24s  %s", row->letter ? formatted("-%c,", row->letter) : "", usage,
          row->help);
    const bool is_decimal = row->type == &TYPE_SECONDS || row->type == &TYPE_PERCENT;
    const double value = is_decimal ? *(const double *)defaults.field : 0;
    print(stdout, "%s\n", value > 0 ? formatted(" (default %g)", value) : "");
}

static bool is_first_flag(const Command *command, const char *flag) {
    for (const char *const *first = command->first_flags; *first; first++) {
        if (equals(*first, flag)) return true;
    }
    return false;
}

static void print_command_help(const Command *command) {
    Settings defaults = settings_start(&command->syntax);
    print(stdout, "Usage: dacey %s [options]%s%s\n\n%s.\n%s\n", defaults.command,
          *command->arguments ? " " : "", command->arguments, command->summary, command->details);
    if (command->print_more_help) command->print_more_help();
    print(stdout, "\nOptions:\n");
    for (const char *const *first = command->first_flags; *first; first++) {
        for_each (row, defaults.rows) {
            if (row->flag && equals(row->flag, *first)) {
                print_flag(settings_destination(&defaults, row));
            }
        }
    }
    if (command->first_flags[0]) print(stdout, "\nMore options:\n");
    for_each (row, defaults.rows) {
        if (row->flag && !is_first_flag(command, row->flag)) {
            print_flag(settings_destination(&defaults, row));
        }
    }
    print(stdout, "\nExample:\n  %s\n", command->example);
}

Syntaxes syntaxes_of(const ListedCommand *commands) {
    Syntaxes all = {0};
    for (; commands->command; commands++) array_add(&all, LASTING, commands->command->syntax);
    return all;
}

static ExitCode take_steps(const Command *command, Invocation *call) {
    Settings *const settings = &call->settings;
    if (command->is_interruptible) call->cancel = signals_catch();
    if (settings->is_quiet) want_every_warning();
    if (!settings->is_quiet) progress_start(settings->command);
    if (command->find) command->find(call);
    BuildRequest build = settings_to_build(settings, call->cancel);
    array_add(&build.corpora, LASTING, &call->inputs);
    for_each (workload, call->workloads) array_add(&build.corpora, LASTING, &workload->inputs);
    settings->programs = programs_find(settings->programs, &build);
    guard_outputs(command, call);
    programs_build(settings->programs, &build);
    programs_check(settings->programs, settings->limits.timeout, call->cancel);
    const Findings findings = command->work(call);
    progress_clear();
    scratch_remove(); /* now, since a closed stdout would end us */
    return findings.results ? publish(settings, findings) : findings.code;
}

/* Loading a plug-in runs its code, so that waits until all settings are known to be right. */
static void load_solver(Settings *settings) {
    const char *const path = plugin_path(settings->solver);
    Error error;
    if (path) settings->solver = plugin_load(path, &error);
    if (!settings->solver) refuse_usage(settings->command, "%s", error.text);
}

static ExitCode invoke(const Command *command, char *const *words, Syntaxes all) {
    static Invocation call;
    Settings *const settings = &call.settings;
    *settings = settings_start(&command->syntax);
    settings_read(settings, words, all);
    if (settings->wants_help) {
        print_command_help(command);
        return EXIT_OK;
    }
    load_solver(settings);
    const Strings given = settings->arguments;
    const char *const name = settings->command;
    if (given.count < command->least_arguments) {
        refuse_usage(name, "%s needs %s", name, command->arguments);
    }
    if (given.count > command->most_arguments) {
        refuse_usage(name, "unexpected argument '%s'", given.items[command->most_arguments]);
    }
    return take_steps(command, &call);
}

static const Command *find_command(const ListedCommand *commands, const char *name) {
    Strings names = {0};
    for (const ListedCommand *row = commands; row->command; row++) {
        if (equals(row->command->syntax.command, name)) return row->command;
        array_add(&names, LASTING, row->command->syntax.command);
    }
    const char *const hint = spelling_hint(name, names, "'", "'");
    give_up(EXIT_USAGE, "unknown command '%s'%s See `dacey --help`.", name, *hint ? hint : ".");
}

ExitCode drive(const ListedCommand *commands, char *const *words) {
    if (!words[0]) {
        print_overview(stderr, commands);
        return EXIT_USAGE;
    }
    if (equals(words[0], "--version")) {
        print(stdout, "dacey %s (%s)\n", DACEY_VERSION, isa_name(isa_chosen()));
        return EXIT_OK;
    }
    if (!equals(words[0], "--help") && !equals(words[0], "-h") && !equals(words[0], "help")) {
        return invoke(find_command(commands, words[0]), words + 1, syntaxes_of(commands));
    }
    if (words[1]) {
        print_command_help(find_command(commands, words[1]));
    } else {
        print_overview(stdout, commands);
    }
    return EXIT_OK;
}
