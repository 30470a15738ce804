/* All that dacey says on stderr: progress, warnings, trouble, and why it gives up. Any thread may
 * show progress, add a warning or tell something. The texts are raw, and are escaped when shown. */
#ifndef DACEY_SUPPORT_MESSAGES_H
#define DACEY_SUPPORT_MESSAGES_H

#include "forest/fault.h"
#include "support/text.h"

/* Progress is one line that is redrawn. It appears only on a terminal, and only once the work has
 * lasted a moment. A unit is "MB", or a plural that adds an s. A new one starts a new stage. */
void progress_start(const char *label);
void show_progress(const char *unit, double amount, double fraction);
void count_progress(const char *unit, uint64_t done, uint64_t all);
void progress_clear(void);

/* A warning says that a result may cover less than the user thinks. The JSON report holds them all,
 * and under --strict they fail the command. People get the first few, so that errors stay on the
 * screen. */
enum { SHOWN_WARNINGS = 10 };

#define add_warning(...) keep_warning(formatted(__VA_ARGS__))
void keep_warning(const char *text);
Strings all_warnings(void);
void want_every_warning(void);
void tell_new_warnings(void);

/* "dacey: " and the message. */
#define tell(...) tell_placed(formatted("dacey: " __VA_ARGS__))

/* Without "dacey: ", so that editors can jump to a leading FILE:LINE:COLUMN. */
void tell_placed(const char *text);

/* "FILE:LINE:COLUMN: cause", or "FILE: cause". */
const char *fault_text(const Fault *fault, const char *path);

/* Tells of trouble that still leaves something to report. The exit code will be 3. */
void complain(const Error *error);
const char *first_trouble(void); /* or NULL */

/* Complains, once, if stdout has not taken all that was printed. */
void check_stdout(void);

/* For all that leaves nothing to report, such as a bad flag or an input that cannot be found. These
 * say why, clean up and exit, so no caller passes such an error up. */
#define give_up(code, ...) give_up_placed(code, formatted("dacey: " __VA_ARGS__))
_Noreturn void give_up_for(ExitCode code, const Error *error);
_Noreturn void give_up_at_file(ExitCode code, const char *path, int error_number);
_Noreturn void give_up_placed(ExitCode code, const char *text);

/* Gives up with exit code 2, and points to the command's help. */
#define refuse_usage(command, ...) give_up_with_help(command, formatted(__VA_ARGS__))
_Noreturn void give_up_with_help(const char *command, const char *text);

#endif
