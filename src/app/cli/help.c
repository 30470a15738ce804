#include "cli/commands.h"
#include "print/print.h"

void help_print_overview(FILE *out) {
    print(out, "dacey: can a die roll from S to H and land with its 5 at the bottom?\n\n"
               "Usage: dacey COMMAND [options] [arguments]\n\nCommands:\n");
    for (size_t i = 0; command_at(i); i++) {
        print(out, "  %-10s%s\n", command_at(i)->name, command_at(i)->summary);
    }
    print(out, "\nExample:\n  dacey gen mixed --files 100 --out data && dacey run data\n\n"
               "See `dacey COMMAND --help`, `dacey --version` and `man dacey`.\n"
               "Exit codes: 0 all is well, 1 a check failed, 2 bad usage or config,\n"
               "3 trouble with an input or an output.\n");
}

static void print_flag(const Setting *setting) {
    char usage[64];
    (void)snprintf(usage, sizeof usage, "--%s %s", setting->flag,
                   setting->placeholder ? setting->placeholder : "");
    if (setting->letter) {
        print(stdout, "  -%c, ", setting->letter);
    } else {
        print(stdout, "      ");
    }
    print(stdout, "%-23s %s\n", usage, setting->help);
}

void help_print_command(const Command *command) {
    print(stdout, "Usage: dacey %s [options]%s%s\n\n%s.\n%s\n", command->name,
          *command->arguments ? " " : "", command->arguments, command->summary, command->details);
    if (command->bit == FOR_GEN) {
        print(stdout, "\nFamilies:\n");
        for (size_t i = 0; family_at(i); i++) {
            print(stdout, "  %-10s%s\n", family_at(i)->name, family_at(i)->summary);
        }
    }
    print(stdout, "\nOptions:\n");
    for (size_t i = 0; setting_at(i); i++) {
        if (setting_at(i)->commands & command->bit) print_flag(setting_at(i));
    }
    print(stdout, "\nExample:\n  %s\n", command->example);
}
