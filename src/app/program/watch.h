/* What a supervisor is asked to run, and what it says of the end. */
#ifndef DACEY_PROGRAM_WATCH_H
#define DACEY_PROGRAM_WATCH_H

#include "program/confinement.h"

enum { PIPE_BYTES = 64 << 10 }; /* what a pipe holds unless it is widened */

/* Each is 0 for no limit. */
typedef struct {
    uint64_t timeout_ns, cpu_ns;
    uint64_t is_idle; /* of a host between its tasks; not a bool, which would leave padding */
} TimeLimits;

typedef enum {
    STDOUT_DROPPED,
    STDOUT_SENT,
    STDOUT_SENT_WITH_STDERR,
    STDOUT_SETS_TIME, /* a host's: each TimeLimits that it writes there starts its time anew */
} StdoutUse;

/* What becomes of the processes that still run when the program exits with 0. */
typedef enum {
    LEFTOVERS_KILLED,
    LEFTOVERS_AWAITED,      /* on the program's clock */
    LEFTOVERS_ASKED_TO_END, /* before they are killed, as Valgrind needs to write its counts */
} Leftovers;

/* All that a program is given and held to. */
typedef struct {
    TimeLimits time;
    uint64_t memory_bytes, stack_bytes;
    uint64_t output_bytes; /* it is stopped if more are to be sent */
    bool has_long_output;  /* more is due than a pipe holds */
    StdoutUse stdout_use;
    Leftovers leftovers;
} Conditions;

typedef struct {
    Strings wrapper;              /* words to put before the arguments */
    const char *const *arguments; /* ends with NULL */
    const char *fallback;         /* a shell command to run if the arguments cannot be; or empty */
    const char *directory;        /* empty for the current one */
    bool runs_in_empty_folder;    /* in a new, empty folder instead */
    Strings variables;            /* "NAME=value" */
    int input;                    /* a descriptor for its stdin, or -1 */
    const Confinement *confinement; /* optional */
    Conditions conditions;
} Launch;

typedef enum {
    END_NOT_YET,
    END_EXITED, /* by itself, perhaps through a signal */
    END_NOT_STARTED,
    END_TIMEOUT,
    END_CPU,
    END_MEMORY,
    END_FLOOD,
    END_TERMINAL,
    END_STOPPED,      /* because dacey asked */
    END_UNSUPERVISED, /* its supervisor was killed */
} EndKind;

typedef struct {
    EndKind kind;
    int status;           /* for END_EXITED, as wait gives it */
    int error_number;     /* for END_NOT_STARTED */
    bool has_fallen_back; /* to the shell */
    bool has_left_work;   /* the program had exited while other processes still ran */
    Resources used;
    uint64_t stderr_bytes;                  /* in all */
    char stderr_ends[2 * STDERR_END_BYTES]; /* its start, and then the last of the rest */
} Ending;

/* Whether an errno value is about what the machine has left, and so no fault of a program. */
static inline bool is_scarcity(int number) {
    return number == ENOMEM || number == EAGAIN || number == EMFILE || number == ENFILE;
}

/* In the supervisor, with the wrapper among the arguments and the folder made: runs it to its end,
 * closes its input, and sends its output to `socket`. It is stopped as soon as the socket has
 * anything to read. `exits` is a signalfd for SIGCHLD. */
Ending watch_launch(const Launch *launch, int socket, int exits);

/* result.c turns what a program printed, and how its process ended, into a TaskResult. */
/* The answers for one input. */
typedef struct {
    const uint8_t *answers; /* `count` of them, and then ANSWER_END */
    size_t count;
} Expected;

Expected expected_at(const uint8_t *answers);

static inline const uint8_t *expected_end(Expected expected) {
    return expected.answers + expected.count + 1;
}

/* For a solver's verdicts. Those after the first surplus one are not read. */
void result_of_verdicts(TaskResult *result, Expected expected, const uint8_t *verdicts,
                        size_t count);

/* For a program. Without `expected.answers` the output is not read. */
void result_of_program(TaskResult *result, const Task *task, Expected expected,
                       const TextBuilder *output, const Ending *ending);

/* The limit that so many finished runs went past between the supervisor's looks, or END_NOT_YET. */
EndKind limit_overrun(Limits limits, Resources used, uint64_t runs);

/* Sets the status and the detail for a process that did not do its work, whatever its exit code. */
void result_of_ending(TaskResult *result, const Task *task, const Ending *ending);

/* Only of a program that did not pass. */
void result_keep_stderr(TaskResult *result, const Ending *ending);

/* Adds to the detail what fits. */
void result_say(TaskResult *result, const char *format, ...) PRINTF_LIKE(2);

#endif
