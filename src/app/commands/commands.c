#include "commands/commands.h"

/* A row for each command, with the job that --help lists it under. */
#define EACH_COMMAND(ROW)                                                                          \
    ROW("Solve and check", COMMAND_RUN)                                                            \
    ROW("Solve and check", COMMAND_SOLVE)                                                          \
    ROW("Solve and check", COMMAND_EXPLAIN)                                                        \
    ROW("Solve and check", COMMAND_MERGE)                                                          \
    ROW("Solve and check", COMMAND_SOLVERS)                                                        \
    ROW("Make test data", COMMAND_GEN)                                                             \
    ROW("Make test data", COMMAND_VALIDATE)                                                        \
    ROW("Test a program", COMMAND_JUDGE)                                                           \
    ROW("Test a program", COMMAND_STRESS)                                                          \
    ROW("Measure speed", COMMAND_BENCH)                                                            \
    ROW("Measure speed", COMMAND_GATE)                                                             \
    ROW("Measure speed", COMMAND_COMPARE)                                                          \
    ROW("Measure speed", COMMAND_TREND)

#define DECLARE(job, command) extern const Command command;
EACH_COMMAND(DECLARE)

#define LIST(job, command) {job, &(command)},
const ListedCommand COMMANDS[] = {EACH_COMMAND(LIST){0}};
