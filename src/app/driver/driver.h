/* The driver does what every command does, in this order:
 *
 *   read the settings -> catch signals -> find inputs -> guard outputs -> prepare programs
 *                     -> the command's work -> rule -> publish -> exit
 *
 * A Command fills in the steps that are its own. A step that cannot go on gives up; see
 * support/messages.h. */
#ifndef DACEY_DRIVER_DRIVER_H
#define DACEY_DRIVER_DRIVER_H

#include "files/write/claims.h"
#include "measure/trial.h"
#include "settings/settings.h"

/* One use of a command. It lasts until the program ends. */
typedef struct {
    Settings settings;
    const Cancel *cancel; /* NULL unless the command is interruptible */
    Inputs inputs;        /* from find_inputs */
    Workloads workloads;  /* from find_workloads */
} Invocation;

#define ANY_NUMBER SIZE_MAX

/* Each is defined in its folder's command.c. */
typedef struct {
    Syntax syntax;
    size_t least_arguments, most_arguments;

    /* For the help. */
    const char *arguments, *summary, *details, *example;
    void (*print_more_help)(void); /* optional */
    const char *first_flags[12];   /* those that most people need, if there are many */

    /* After a signal it stops, and reports what it has done. The others just end. */
    bool is_interruptible;
    /* Optional: checks the usage, and finds what it will read. It may add to settings.programs. */
    void (*find)(Invocation *call);
    void (*claim)(const Invocation *call); /* optional: what it writes apart from reports */
    Findings (*work)(Invocation *call);
} Command;

/* A table of these ends with a row that has no command. */
typedef struct {
    const char *job; /* the heading that --help lists it under */
    const Command *command;
} ListedCommand;

/* Runs the command that the words name. They end with NULL. */
ExitCode drive(const ListedCommand *commands, char *const *words);

Syntaxes syntaxes_of(const ListedCommand *commands);

/* A Command.find: the paths of the command line or else the config, which must give some input. */
void find_inputs(Invocation *call);

/* For a Command.find: gives up unless there is a --program or its like. */
void need_programs(const Settings *settings);

/* For bench and gate: a Command.find, and the testbed on which its workloads are ready to time. */
void find_workloads(Invocation *call);
Testbed *open_testbed(Invocation *call, Metric metric, bool is_per_workload);

/* Tells of the error that stopped the testbed, if one did. It then gives up unless `has_results`,
 * so that no earlier report gives way to an empty one. */
void close_testbed(Testbed *testbed, bool has_results);

/* In outputs.c. Makes sure, before the work, that every report can be written and that no output
 * would replace what the command reads, or other data of the user's. */
void guard_outputs(const Command *command, const Invocation *call);

/* Where the report that the command writes while it works is to go, or NULL. */
const char *streamed_report_path(const Settings *settings);

/* Rules on the findings, prints the warnings, and writes the reports and the summary. */
ExitCode publish(const Settings *settings, Findings findings);

#endif
