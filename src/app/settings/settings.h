/* Everything that a command line and a config say to one command.
 *
 * What several commands take is a group of rows, with its fields in Settings. A
 * command lists the groups that it takes, and its own rows, whose fields are in options of its own.
 * A key that is in none of them leaves the command alone. */
#ifndef DACEY_SETTINGS_SETTINGS_H
#define DACEY_SETTINGS_SETTINGS_H

#include "engine/engine.h"
#include "measure/workload.h"
#include "program/build.h"
#include "settings/setting.h"

typedef struct {
    const Setting *rows;
    const char *section; /* the level of the config that its keys are in; NULL for the top */
} SettingGroup;

/* What one command takes. */
typedef struct {
    const char *command;
    const SettingGroup *groups; /* in the order of the help; it ends with one that has no rows */
    const void *options;        /* the defaults of its own options, if it has any */
    size_t options_size;
    double timeout; /* its default for --timeout */
    /* Optional: the section of another command, whose keys it follows. Its own section then takes
     * every key that it uses, and outranks the rest of the config. */
    const char *borrowed_section;
} Syntax;

#define GROUPS(...) .groups = ((const SettingGroup[]){__VA_ARGS__, {0}})
#define OPTIONS(Options, ...)                                                                      \
    .options = &(const Options){__VA_ARGS__}, .options_size = sizeof(Options)

typedef ARRAY(Syntax) Syntaxes;

typedef struct {
    const Setting *report;
    const char *path;
} ReportRequest;

typedef ARRAY(ReportRequest) ReportRequests;

/* All that it points to lasts until the program ends. */
typedef struct {
    const char *command, *borrowed_section;
    ARRAY(Setting) rows; /* all that the command takes, with their whole keys */
    void *own;           /* the command's own options */

    const char *config;    /* NULL if there is none */
    const char *directory; /* of the config; empty if there is none */
    Strings arguments;     /* what is not a flag */
    bool wants_help, is_quiet, is_strict;
    const char *label;
    ReportRequests reports; /* each once, in the order of the rows */

    /* Which files to take. */
    Strings inputs;                /* relative to `directory` */
    const char *files_from;        /* the flag's list of paths */
    const char *config_files_from; /* the key's, whose paths are relative to `directory` */
    bool is_null_separated;
    Filter filter;
    const char *root;
    AnswerPolicy answers;

    /* How to solve them. */
    uint64_t threads; /* 0 for one per CPU */
    const Solver *solver;
    uint64_t chunk_bytes;

    /* Which programs to run, and how. */
    Programs programs;
    Programs common_programs; /* the config's top-level ones, until they stand in for `programs` */
    Languages languages;      /* the config's */
    double compile_timeout;
    const char *entry;
    bool is_unconfined;
    Limits limits;

    /* What to measure them on. */
    WorkloadSources workloads;     /* the config's */
    WorkloadSource workload_flags; /* --family, --size and --cases; zero where they are not given */
    CommandLine prepare;
    uint64_t order_seed;
} Settings;

#define SHARED(field) .offset = offsetof(Settings, field)

/* The command's rows and defaults. */
Settings settings_start(const Syntax *syntax);

Destination settings_destination(Settings *settings, const Setting *row);

/* Applies the words after the command's name, which end with NULL, and the config that they name.
 * With --help it only sets `wants_help`. It gives up on a mistake. */
void settings_read(Settings *settings, char *const *words, Syntaxes all);

/* Applies a YAML config. The keys of `all` other commands are checked too, and then dropped. */
void config_load(Settings *settings, const Input *input, Syntaxes all);

/* A job that lacks only its inputs, its sink and its token. */
Job settings_job(const Settings *settings);

/* Whether the command line has paths or a list of them, which then replace the config's. */
bool settings_has_own_paths(const Settings *settings);

/* Whether the command line or the config has any. */
bool settings_has_paths(const Settings *settings);

/* What to find: the command line's paths, else the config's. */
Query settings_to_query(const Settings *settings, const Cancel *cancel);

extern const Setting FILE_SETTINGS[];   /* which files to take */
extern const Setting NAMING_SETTINGS[]; /* how they and their answers are named */
extern const Setting ENGINE_SETTINGS[]; /* for those that solve in dacey's own process */
extern const Setting RUN_REPORTS[];     /* for run and merge */
extern const Setting ANSWERS_SETTING[], LABEL_SETTING[], STRICT_SETTING[], CONFIG_SETTING[],
    QUIET_SETTING[];

/* --program, --command and --solver, with the config's common programs. */
extern const Setting PROGRAM_SETTINGS[];
extern const Setting BUILD_SETTINGS[]; /* how source files are built */

/* These go in a section. */
extern const Setting LIMIT_SETTINGS[];    /* how a program runs */
extern const Setting PARALLEL_SETTINGS[]; /* for those that run many programs at once */
extern const Setting WORKLOAD_SETTINGS[]; /* what bench and gate measure on */

/* For compare and trend, whose own options start with a SlowdownLimit. */
extern const Setting SLOWDOWN_SETTINGS[];

extern const Type TYPE_SOLVER;          /* const Solver * */
extern const Type TYPE_COMMAND_LINE;    /* CommandLine */
extern const Type TYPE_THREAD_COUNTS;   /* Numbers; "auto" is 0 */
extern const Type TYPE_PROGRAM_THREADS; /* a Program, of which it sets one count or a list */
extern const Type TYPE_REPORT;          /* ReportRequests */

/* Programs, from a config's list of maps. In the second, `threads` may be a list. */
extern const Type TYPE_PROGRAMS, TYPE_SCANNED_PROGRAMS;

/* One whole Program, from a flag with a command or with a path, or from a config's map. */
extern const Type TYPE_ONE_COMMAND, TYPE_ONE_PROGRAM;

/* The rows of reports. Their keys belong in the command's section. A REPORT ends with the fields
 * that say how it opens, and whether it holds the ruling. */
#define REPORT(its_flag, its_key, its_role, its_writer, its_help, ...)                             \
    {                                                                                              \
        .key = "output." its_key, .flag = (its_flag), .placeholder = "FILE", .help = (its_help),   \
        .type = &TYPE_REPORT, SHARED(reports), .writer = (its_writer), .role = (its_role),         \
        __VA_ARGS__                                                                                \
    }
#define JSON_OPENING .opening_end = ","
#define CSV_OPENING .opening_end = "\n"
#define SVG_OPENING .opening_end = " width="
#define JSON_REPORT(writer)                                                                        \
    REPORT("json", "json", "the JSON report", writer,                                              \
           "write the full report; any report's FILE may be -, for stdout", JSON_OPENING,          \
           .holds_ruling = true)
#define CSV_REPORT(writer, help) REPORT("csv", "csv", "the CSV report", writer, help, CSV_OPENING)
#define JUNIT_REPORT(per)                                                                          \
    REPORT("junit", "junit", "the JUnit report", write_junit, "write JUnit XML, with a test " per, \
           .opening_end = " tests=", .holds_ruling = true)
#define MARKDOWN_REPORT_FOR(help)                                                                  \
    REPORT("markdown", "markdown", "the Markdown report", write_markdown, help,                    \
           .opening_end = "**", .holds_ruling = true)
#define MARKDOWN_REPORT MARKDOWN_REPORT_FOR("write the summary as Markdown")
#define SVG_REPORT(writer, help) REPORT("svg", "svg", "the picture", writer, help, SVG_OPENING)

/* A request that lacks only its corpora. */
BuildRequest settings_to_build(const Settings *settings, const Cancel *cancel);

/* The flags for those that are not 0, each with a blank before it. */
const char *limits_as_flags(Limits limits);

/* The workloads that --family, --size and --cases ask for, if any. */
WorkloadSources sources_from_flags(const Settings *settings);

#endif
