#include "cli/commands.h"
#include "print/print.h"

ExitCode solvers_command(Settings *settings) {
    (void)settings;
    for (size_t i = 0; solver_at(i); i++) {
        print(stdout, "%-10s %s\n", solver_at(i)->name, solver_at(i)->summary);
    }
    return EXIT_OK;
}
