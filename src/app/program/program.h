/* What can be judged or timed, what it is asked to do, and how that ended. */
#ifndef DACEY_PROGRAM_PROGRAM_H
#define DACEY_PROGRAM_PROGRAM_H

#include "files/read/answers.h"
#include "solver/solver.h"

#define UNSET UINT64_MAX
#define SHELL_PATH "/bin/sh"

enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128 };

/* Initialises Strings. */
#define WORDS(...)                                                                                 \
    { .items = (const char *[]){__VA_ARGS__}, .count = COUNT_OF(((const char *[]){__VA_ARGS__})) }

/* How to start someone else's program. */
typedef struct {
    const char *text;             /* as the user wrote it; NULL if there is no program */
    const char *const *arguments; /* ends with NULL */
    const char *directory;        /* to run it in; empty for the current one */
    bool is_word_list;            /* it was given as words, and `text` only joins them */
    bool skips_shell;             /* `text` is a shell command, and `arguments` are its words */
} CommandLine;

static inline bool command_line_needs_shell(const CommandLine *command) {
    return command->text && !command->is_word_list && !command->skips_shell;
}

typedef ARRAY(uint64_t) Numbers;

typedef enum {
    ORIGIN_NAMED,     /* by itself */
    ORIGIN_LISTED,    /* below a folder that --program names */
    ORIGIN_SUBMITTED, /* by --submissions; until programs_find, the path is the whole folder's */
} Origin;

/* A program that was given by its path. */
typedef struct {
    const char *path; /* NULL if the program was not given so */
    const char *name; /* as the user wrote it, or its path within the folder that they gave */
    Origin origin;
    const char *found_in;            /* that folder, or NULL */
    Strings flags;                   /* for its compiler */
    const struct Language *language; /* NULL unless it is to be built */

    /* If it is a folder, as paths within that. The entry gives it its language. */
    const char *entry;
    Strings sources, folders;

    const char *compile_error; /* why it could not be built, such as the compiler's first lines */
    bool is_untested;          /* the machine is to blame for that error, and not the author */
} ProgramFile;

/* A solver, which is built in or a plug-in, or else a command. A source gets its command when it is
 * built. */
typedef struct {
    const char *name;
    const Solver *solver;
    uint64_t threads;    /* 0 for one per CPU; UNSET to follow bench.threads */
    Numbers thread_scan; /* bench runs it at each of these counts instead */
    CommandLine command;
    ProgramFile file;
    const char *file_flag; /* of a side of gate, which takes a folder as one program */
    const struct Confinement *confinement; /* NULL if it has all of the user's rights */
    Strings variables;                     /* "NAME=value", to set in its environment */
    const char *heap_is_full; /* what its runtime prints at the memory limit; optional */
    const char *hint;         /* to add to the detail if it crashes; optional */
} Program;

typedef ARRAY(Program) Programs;

/* Each run of a --program starts in a new, empty folder, so its paths must be absolute. */
static inline bool runs_in_empty_folder(const Program *program) {
    return program->file.path;
}

/* For commands that run many programs at once, where a solver has one thread unless it asks. */
static inline uint32_t program_own_threads(const Program *program) {
    return program->threads == UNSET ? 1 : (uint32_t)program->threads;
}

/* A command that is only a program and its arguments runs without a shell, which would add to its
 * time and hide its signal. Any other goes to the shell. */
CommandLine command_line_of_text(const char *text, const char *directory);

/* Whether it is a regular file that may be run. */
bool is_command_file(const char *path);

/* The file that a command with this first word would start, or NULL. */
const char *find_command_file(const char *name);

/* Whether `entry` is the end of the path, with or without its extension, in any letter case. So
 * "main", "Main.py" and "src/main" all name src/main.py. */
bool is_entry_named(const char *path, const char *entry);

/* One that runs as it is, without a shell. */
CommandLine command_line_of_words(Strings words, const char *directory);

/* A shell command that runs the program from the current directory. */
const char *command_line_as_text(const CommandLine *command);

/* "NAME[:THREADS]", as --solver takes it. */
const char *solver_with_threads(const char *solver, uint64_t threads);

/* Its plug-in, its sources, or each file that a word of its command names. */
Strings program_files(const Program *program);

#define NO_INPUT SIZE_MAX

enum {
    DETAIL_BYTES = 320,
    SHOWN_WORD_BYTES = 23,
    STDERR_END_BYTES = 1024, /* that are kept of its start, and as many of its end */
    STDERR_TAIL_BYTES = 3 * 2 * STDERR_END_BYTES + 8, /* a NUL takes three */
};

/* For one input, or for the run without inputs. Each is 0 for no limit. */
typedef struct {
    double timeout;        /* seconds */
    double cpu_seconds;    /* of all its processes */
    uint64_t memory_bytes; /* resident */
    bool is_time_given;    /* by the user, as a timeout or a CPU limit */
} Limits;

enum { CHECKING_TIMEOUT = 10, MEASURING_TIMEOUT = 60 }; /* the defaults */

typedef struct {
    const Program *program;
    /* Regular files or text in memory. A program is started once for each, and a solver gets all in
     * one call. With none, a program runs once and only its exit code counts. */
    const Input *inputs;
    size_t input_count;
    const uint8_t *expected; /* an Answer in each byte, with ANSWER_END after each input's */
    const char *variable;    /* "NAME=value", to set in a command's environment; optional */
    bool awaits_leftovers;   /* work that a command leaves running is waited for, on its time */
    Strings wrapper;         /* words to put before the command, such as valgrind's */
    /* A further file or folder that a confined program may read, and one that it may write. */
    const char *may_read, *may_write;
    uint64_t passes;  /* how often to do all that, each time checked; 0 is once */
    uint32_t threads; /* of a solver; 0 for one per CPU */
    /* Keeps a plug-in loaded for this runner's next task, as timing needs. Otherwise each task gets
     * a new process, so that no task can change another's result. */
    bool stays_loaded;
    Limits limits;
    const Cancel *cancel;
} Task;

/* How a program fared, in every command. A task ends in one of the first five. */
typedef enum {
    PROGRAM_PASSED,
    PROGRAM_WRONG,
    PROGRAM_TIMEOUT,
    PROGRAM_CRASH,
    PROGRAM_MEMORY,
    PROGRAM_COMPILE_ERROR,
    PROGRAM_UNTESTED, /* it was not judged, which is no pass */
    PROGRAM_SKIPPED,  /* it fails only beyond the contest's limits */
    PROGRAM_STATUSES,
} ProgramStatus;

/* Times are sums over the inputs and the passes. */
typedef struct {
    uint64_t wall_ns, cpu_ns;
    uint64_t solve_ns; /* of a solver, without reading and parsing, summed over its threads */
    uint64_t other_threads_ns; /* the part of `cpu_ns` that was not the first thread's */
    uint64_t waited_ns;        /* that the first thread slept; a wait for a CPU does not count */
    uint64_t peak_bytes;
} Resources;

/* One input's verdicts against its answers. A missing verdict is wrong, but of a program that
 * crashed or timed out only the whole words count. Surplus words are one wrong case, after the
 * last, and only if no other is wrong. */
typedef struct {
    uint64_t given;       /* words */
    uint64_t right_cases; /* the verdicts that were right, up to the first stray word */
    bool has_stray_word;  /* one that is no verdict */
    uint64_t wrong_cases;
    uint64_t first_wrong_case;            /* from 1; 0 if there is none */
    Answer expected, got;                 /* in that case */
    char word[3 * SHOWN_WORD_BYTES + 40]; /* `got` as text, and any flaw that does not show */
} VerdictCheck;

/* A task stops at the first input that does not pass. Its texts are raw: whoever shows them escapes
 * them. A NUL in them is a STORED_NUL. */
typedef struct {
    size_t input; /* the index of that input, or NO_INPUT if there is none or it is not known */
    VerdictCheck check;
    ProgramStatus status;
    int signal, exit_code; /* of a failed process, or 0 */
    bool cannot_start;     /* its file is missing or unusable, so no input is to blame */
    Resources used;
    char detail[DETAIL_BYTES];           /* "case 2: expected No, got Yes"; empty if it passed */
    char stderr_tail[STDERR_TAIL_BYTES]; /* its first and last lines; likewise */
} TaskResult;

/* Its word on screen. */
const char *program_status_word(ProgramStatus status);

/* Its name in JSON and CSV, whose formats call a crash "failed". */
static inline const char *program_status_name(ProgramStatus status) {
    return status == PROGRAM_CRASH ? "failed" : program_status_word(status);
}

/* A failure's detail and what the program said, as one text. */
static inline const char *with_stderr(const char *detail, const char *stderr_tail) {
    return *stderr_tail ? formatted("%s; its stderr: %s", detail, stderr_tail) : detail;
}

static inline uint64_t task_passes(const Task *task) {
    return task->passes ? task->passes : 1;
}

/* Adds the times, and keeps the higher peak. */
static inline void resources_add(Resources *sum, Resources part) {
    sum->wall_ns += part.wall_ns;
    sum->cpu_ns += part.cpu_ns;
    sum->solve_ns += part.solve_ns;
    sum->other_threads_ns += part.other_threads_ns;
    sum->waited_ns += part.waited_ns;
    sum->peak_bytes = max_size(sum->peak_bytes, part.peak_bytes);
}

#endif
