#include "cli/commands.h"
#include "print/print.h"

#include <stdarg.h>

void print_placed(const Error *error) {
    (void)fflush(stdout); /* keeps the order where both streams go to one place */
    print_text(stderr, AS_PLAIN, error->text);
    print(stderr, "\n");
}

void print_fault(const Fault *fault, const char *path) {
    Error error;
    fault_describe(fault, path, &error);
    print_placed(&error);
}

void print_message(const char *format, ...) {
    Error error = {"dacey: "};
    const size_t length = sizeof "dacey: " - 1;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error.text + length, sizeof error.text - length, format, arguments);
    va_end(arguments);
    print_placed(&error);
}

bool print_warnings(const Warnings *warnings) {
    for (size_t i = 0; i < warnings->texts.count; i++) {
        print_message("warning: %s", warnings->texts.items[i]);
    }
    return !warnings->is_out_of_memory;
}

ExitCode complain(ExitCode code, const Error *error) {
    print_message("%s", error->text);
    return error->out_of_memory ? EXIT_TROUBLE : code;
}

ExitCode complain_of_memory(void) {
    print_message(OUT_OF_MEMORY);
    return EXIT_TROUBLE;
}

ExitCode find_inputs(Inputs *inputs, const Query *query) {
    Error error;
    if (!discover(inputs, query, &error)) return complain(EXIT_USAGE, &error);
    for (size_t i = 0; i < inputs->skipped_links.count; i++) {
        print_message(
            "%s: a link to a directory is not followed; name it as an argument to have it read",
            inputs->skipped_links.items[i]);
    }
    if (inputs->count > 0 || is_cancelled(query->cancel)) return EXIT_OK;
    const Strings *const include = &query->filter.include;
    print_message("no input found in %s%s: it looked for %s%s (see --include and --exclude)",
                  query->paths.items[0], query->paths.count > 1 ? " and the other paths" : "",
                  include->count ? include->items[0] : "nothing",
                  include->count > 1 ? " and more" : "");
    return EXIT_TROUBLE;
}
