/* The shared settings for programs: which to run, in what languages, and under what limits. */
#include "settings/settings.h"

#include "program/plugin.h"

#define IN_PROGRAM(field) .offset = offsetof(Program, field)
#define IN_LANGUAGE(field) .offset = offsetof(Language, field)

enum { MOST_PROGRAMS = 4096 };

static const Program BLANK_PROGRAM = {.threads = UNSET};

static const char *solver_name_at(size_t index) {
    return solver_at(index) ? solver_at(index)->name : NULL;
}

static void parse_solver(const char *text, Destination to) {
    const char *path = NULL;
    if (strchr(text, '/')) value_parse_part(&TYPE_PATH, text, to, &path);
    if (!path && equals(path_extension(text), ".so")) {
        refuse_value(to, "a plug-in's path needs a slash, as in './%s'", text);
    }
    *(const Solver **)to.field =
        path ? plugin_named(text, path) : solver_at(choose_name(text, solver_name_at, to));
}

static void parse_command_words(Strings words, Destination to) {
    *(CommandLine *)to.field = command_line_of_words(words, to.directory);
}

static void parse_command(const char *text, Destination to) {
    *(CommandLine *)to.field = command_line_of_text(text, to.directory);
}

/* It is named as the user wrote it, and not by its path from the config's directory. */
static void parse_file(const char *text, Destination to) {
    ProgramFile *const file = to.field;
    if (file->path) refuse_value(to, "an entry takes one of 'program' and 'submissions'");
    file->name = text;
    value_parse_part(&TYPE_PATH, text, to, &file->path);
}

static void parse_submissions(const char *text, Destination to) {
    parse_file(text, to);
    ((ProgramFile *)to.field)->origin = ORIGIN_SUBMITTED;
}

static const Type TYPE_FILE = {.parse = parse_file};
static const Type TYPE_SUBMISSIONS = {.parse = parse_submissions};

static Program completed(Program program, Destination to) {
    if (!!program.solver + !!program.command.text + !!program.file.path != 1) {
        refuse_value(to, "an entry needs one of 'program', 'submissions', 'command' and 'solver'");
    }
    if (program.command.text && (program.threads != UNSET || program.thread_scan.count > 0)) {
        refuse_value(to, "'threads' is for a solver, not for a command");
    }
    if (!program.file.path && program.file.flags.count > 0) {
        refuse_value(to, "'flags' is for a source file");
    }
    if (program.name) return program;
    program.name = program.solver ? solver_with_threads(program.solver->name, program.threads)
                   : program.command.text ? program.command.text
                                          : program.file.name;
    return program;
}

static void add_program(void *item, Destination to) {
    const Program program = completed(*(const Program *)item, to);
    Programs *const programs = to.field;
    if (programs->count == MOST_PROGRAMS) refuse_value(to, "more than %d programs", MOST_PROGRAMS);
    if (has_item_named(*programs, program.name)) {
        refuse_value(to, "two programs are named '%s'", program.name);
    }
    array_add(programs, LASTING, program);
}

static void set_program(void *item, Destination to) {
    if (((const Program *)item)->file.origin == ORIGIN_SUBMITTED) {
        refuse_value(to, "this takes one program, not 'submissions'");
    }
    *(Program *)to.field = completed(*(const Program *)item, to);
}

/* Of NAME in NAME or NAME:THREADS. A path may hold colons, so after one only a count is split off,
 * and not even that from the name of a file. */
static size_t solver_length(const char *text) {
    if (!strchr(text, '/')) return strcspn(text, ":");
    const char *const colon = strrchr(text, ':');
    const bool has_count =
        colon && colon[1] && access(text, F_OK) != 0 &&
        (strcasecmp(colon + 1, "auto") == 0 || colon[1 + strspn(colon + 1, "0123456789")] == '\0');
    return has_count ? (size_t)(colon - text) : strlen(text);
}

/* These four read a flag as the entry of a config that says the same. */

static void take_solver(const char *text, Destination to) {
    Program program = BLANK_PROGRAM;
    const size_t length = solver_length(text);
    value_parse_part(&TYPE_SOLVER, arena_copy(LASTING, text, length), to, &program.solver);
    if (text[length]) value_parse_part(&TYPE_THREADS, text + length + 1, to, &program.threads);
    to.setting->type->item->accept(&program, to);
}

static void take_command(const char *text, Destination to) {
    Program program = BLANK_PROGRAM;
    value_parse_part(&TYPE_COMMAND_LINE, text, to, &program.command);
    to.setting->type->item->accept(&program, to);
}

static void take_file(const char *text, Destination to) {
    Program program = BLANK_PROGRAM;
    value_parse_part(&TYPE_FILE, text, to, &program.file);
    to.setting->type->item->accept(&program, to);
}

static void take_submissions(const char *text, Destination to) {
    Program program = BLANK_PROGRAM;
    value_parse_part(&TYPE_SUBMISSIONS, text, to, &program.file);
    to.setting->type->item->accept(&program, to);
}

static void add_extension(const char *text, Destination to) {
    const char *extension = NULL;
    value_parse_part(&TYPE_EXTENSION, text, to, &extension);
    TYPE_TEXTS.parse(extension, to);
}

static void add_language(void *item, Destination to) {
    Language *const language = item;
    if (language->extensions.count == 0 || language->run.count == 0) {
        refuse_value(to, "a language needs 'extensions' and 'run'");
    }
    if (!language_uses(language, "{flags}")) {
        array_add(language->compile.count > 0 ? &language->compile : &language->run, LASTING,
                  "{flags}");
    }
    array_add((Languages *)to.field, LASTING, *language);
}

/* It runs in a scratch folder, so a path to the tool is made absolute. */
static void set_words(Strings words, Destination to) {
    const char **const tool = words.items;
    const char *const absolute = path_absolute(LASTING, path_join(LASTING, to.directory, *tool));
    if (absolute && strchr(*tool, '/') && !strchr(*tool, '{')) *tool = absolute;
    *(Strings *)to.field = words;
}

/* No shell reads these commands, so blanks in one text would be a mistake that shows only later. */
static void set_one_word(const char *text, Destination to) {
    if (strchr(text, ' ')) refuse_value(to, "give a list of words, like [cc, \"{source}\"]");
    set_words((Strings){lasting_copy(text), 1, 1}, to);
}

static const Type TYPE_EXTENSIONS = {.parse = add_extension, .is_list = true};
static const Type TYPE_WORDS = {.parse = set_one_word, .parse_words = set_words};

// clang-format off
#define PROGRAM_KEYS(...) (const Setting[]){                                  \
    {.key = "name", .type = &TYPE_TEXT, IN_PROGRAM(name)},                    \
    {.key = "program", .type = &TYPE_FILE, IN_PROGRAM(file)},                 \
    {.key = "submissions", .type = &TYPE_SUBMISSIONS, IN_PROGRAM(file)},      \
    {.key = "flags", .type = &TYPE_TEXTS, IN_PROGRAM(file.flags)},            \
    {.key = "command", .type = &TYPE_COMMAND_LINE, IN_PROGRAM(command)},      \
    {.key = "solver", .type = &TYPE_SOLVER, IN_PROGRAM(solver)},              \
    {.key = "threads", __VA_ARGS__},                                          \
    {0}}, .size = sizeof(Program), .blank = &BLANK_PROGRAM

static const ItemType LISTED = {PROGRAM_KEYS(.type = &TYPE_THREADS, IN_PROGRAM(threads)), .accept = add_program};
static const ItemType SINGLE = {PROGRAM_KEYS(.type = &TYPE_THREADS, IN_PROGRAM(threads)), .accept = set_program};
static const ItemType SCANNED = {PROGRAM_KEYS(.type = &TYPE_PROGRAM_THREADS), .accept = add_program};

static const Setting LANGUAGE_KEYS[] = {
    {.key = "extensions", .type = &TYPE_EXTENSIONS, IN_LANGUAGE(extensions)},
    {.key = "compile", .type = &TYPE_WORDS, IN_LANGUAGE(compile)},
    {.key = "run", .type = &TYPE_WORDS, IN_LANGUAGE(run)},
    {0},
};

static const ItemType LANGUAGE = {LANGUAGE_KEYS, sizeof(Language), &(const Language){0}, add_language, .is_named = true};

const Type TYPE_SOLVER = {.parse = parse_solver};
const Type TYPE_COMMAND_LINE = {.parse = parse_command, .parse_words = parse_command_words};
const Type TYPE_PROGRAMS = {.parse = take_file, .is_list = true, .item = &LISTED};
const Type TYPE_SCANNED_PROGRAMS = {.is_list = true, .item = &SCANNED};
const Type TYPE_ONE_COMMAND = {.parse = take_command, .item = &SINGLE};
const Type TYPE_ONE_PROGRAM = {.parse = take_file, .item = &SINGLE};
static const Type TYPE_CLASSES = {.parse = take_submissions, .is_list = true, .item = &LISTED};
static const Type TYPE_COMMANDS = {.parse = take_command, .is_list = true, .item = &LISTED};
static const Type TYPE_SOLVERS = {.parse = take_solver, .is_list = true, .item = &LISTED};
static const Type TYPE_LANGUAGES = {.is_list = true, .item = &LANGUAGE};

const Setting PROGRAM_SETTINGS[] = {
    {.flag = "program", .placeholder = "PATH", .type = &TYPE_PROGRAMS, SHARED(programs),
     .help = "add a source file, a folder of them, an executable or a plug-in; repeatable"},
    {.flag = "submissions", .placeholder = "DIR", .type = &TYPE_CLASSES, SHARED(programs),
     .help = "add each file or folder in DIR as one program; repeatable"},
    {.flag = "command", .placeholder = "CMD", .type = &TYPE_COMMANDS, SHARED(programs),
     .help = "add a shell command that reads cases and prints verdicts; repeatable"},
    {.flag = "solver", .placeholder = "NAME[:N]", .type = &TYPE_SOLVERS, SHARED(programs),
     .help = "add a built-in solver or a plug-in, on N threads; repeatable"},
    {.key = "programs", .type = &TYPE_PROGRAMS, SHARED(common_programs)},
    {0},
};

const Setting LIMIT_SETTINGS[] = {
    {.key = "timeout", .flag = "timeout", .placeholder = "SECONDS", .type = &TYPE_SECONDS, SHARED(limits.timeout),
     .help = "the time that a program may take for one file"},
    {.key = "cpu_limit", .flag = "cpu-limit", .placeholder = "SECONDS", .type = &TYPE_SECONDS,
     SHARED(limits.cpu_seconds), .help = "the CPU time that all its processes may take"},
    {.key = "memory_limit", .flag = "memory-limit", .placeholder = "SIZE", .type = &TYPE_BYTES,
     SHARED(limits.memory_bytes), .help = "the resident memory that they may take, such as 256M"},
    {0},
};

const Setting BUILD_SETTINGS[] = {
    {.key = "entry", .flag = "entry", .placeholder = "NAME", .type = &TYPE_TEXT, SHARED(entry),
     .help = "the file that a program's folder starts from (default: main)"},
    {.key = "unconfined", .flag = "unconfined", .type = &TYPE_SWITCH, SHARED(is_unconfined),
     .help = "build and run source files with all of your rights"},
    {.key = "languages", .type = &TYPE_LANGUAGES, SHARED(languages)},
    {.key = "compile_timeout", .type = &TYPE_SECONDS, SHARED(compile_timeout)},
    {0},
};

const Setting PARALLEL_SETTINGS[] = {
    {.key = "programs", .type = &TYPE_PROGRAMS, SHARED(programs)},
    {.key = "threads", .flag = "threads", .letter = 'j', .placeholder = "N", .type = &TYPE_THREADS, SHARED(threads),
     .help = "runs at the same time, or auto (default: one per available CPU)"},
    {0},
};
// clang-format on

BuildRequest settings_to_build(const Settings *settings, const Cancel *cancel) {
    return (BuildRequest){.languages = settings->languages,
                          .exclude = settings->filter.exclude,
                          .entry = settings->entry,
                          .is_unconfined = settings->is_unconfined,
                          .timeout = settings->compile_timeout,
                          .memory_limit = settings->limits.memory_bytes,
                          .threads = settings->threads,
                          .cancel = cancel};
}

const char *limits_as_flags(Limits limits) {
    const Settings settings = {.limits = limits};
    TextBuilder text = {0};
    for (const Setting *row = LIMIT_SETTINGS; row->type; row++) {
        const void *const field = (const char *)&settings + row->offset;
        const bool is_size = row->type == &TYPE_BYTES;
        assert(is_size || row->type == &TYPE_SECONDS);
        const double value =
            is_size ? (double)*(const uint64_t *)field / 0x1p20 : *(const double *)field;
        if (value > 0) text_add(&text, " --%s %.9g%s", row->flag, value, is_size ? "M" : "");
    }
    return text_keep(&text, LASTING);
}
