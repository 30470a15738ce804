#include "cli/commands.h"
#include "cli/signals.h"
#include "config/value.h"

ExitCode gen_command(Settings *settings) {
    Recipe *const recipe = &settings->recipe;
    Error error;
    if (!value_parse(&(Setting){.type = TYPE_FAMILY}, settings->arguments.items[0],
                     (Destination){.field = &recipe->family}, &error)) {
        return complain(EXIT_USAGE, &error);
    }
    if (recipe->files && !settings->out) {
        print_message("--files needs --out DIR");
        return EXIT_USAGE;
    }
    recipe->files = max_size(recipe->files, 1);
    const bool is_written =
        settings->out ? synthesize_directory(recipe, settings->out, signals_catch(), &error)
                      : synthesize_file(recipe, 0, "-", NULL, NULL, &error);
    return is_written ? EXIT_OK : complain(EXIT_TROUBLE, &error);
}
