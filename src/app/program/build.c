#include "program/build.h"

#include "base/unicode.h"
#include "files/names.h"
#include "files/open.h"
#include "files/write/output.h"
#include "program/plugin.h"
#include "support/scratch.h"

#include <fts.h>

/* Far more than any solution needs, and less than one that includes /dev/zero would take. */
#define COMPILER_BYTES (UINT64_C(2) << 30)

/* What lies below a folder, as paths within it. */
typedef struct {
    Strings sources, folders;
} Tree;

/* What tools install or generate in a student's folder, and what --exclude names. */
static bool is_left_out(const FTSENT *entry, const Strings *exclude) {
    static const char *const TOOLS[] = {".*", "node_modules", "CMakeFiles", "site-packages"};
    if (entry->fts_level == FTS_ROOTLEVEL) return false;
    if (matches_any(exclude, entry->fts_path)) return true;
    if (entry->fts_info != FTS_D && entry->fts_info != FTS_DNR) {
        return is_litter_file(entry->fts_name);
    }
    return is_litter_directory(path_directory(LASTING, entry->fts_path), entry->fts_name) ||
           matches_any(&(Strings){(const char **)TOOLS, COUNT_OF(TOOLS)}, entry->fts_name) ||
           path_is_file(path_join(LASTING, entry->fts_path, "pyvenv.cfg"));
}

/* What cannot be read is an error, but does not keep the rest of a class from being judged. */
static void take_entry(Tree *tree, const FTSENT *entry, const char *name, const Languages *own) {
    const int kind = entry->fts_info;
    const bool is_source = (kind == FTS_F || kind == FTS_SLNONE) && language_of(name, own);
    int number = kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS ? entry->fts_errno : 0;
    if (is_source && access(entry->fts_accpath, R_OK) != 0) number = errno;
    if (kind == FTS_D) array_add(&tree->folders, LASTING, formatted("%s/", name));
    if (is_source && !number) array_add(&tree->sources, LASTING, formatted("%s", name));
    Error error;
    if (number) error_set_system(&error, number, "%s", entry->fts_path);
    if (number) complain(&error);
}

static Tree list_tree(const char *folder, const Languages *own, const Strings *exclude) {
    Tree tree = {0};
    char *const roots[] = {path_join(LASTING, folder, ""), NULL};
    FTS *const walk = fts_open(roots, FTS_LOGICAL, NULL);
    need_memory(walk != NULL);
    for (FTSENT *entry; errno = 0, entry = fts_read(walk);) {
        if (is_left_out(entry, exclude)) {
            (void)fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_level > FTS_ROOTLEVEL || entry->fts_info != FTS_D) {
            take_entry(&tree, entry, entry->fts_path + strlen(*roots), own);
        }
    }
    if (errno) give_up_at_file(EXIT_TROUBLE, folder, errno);
    (void)fts_close(walk); /* nothing was written */
    strings_sort_uniquely(&tree.sources);
    strings_sort_uniquely(&tree.folders);
    return tree;
}

static bool all_start_with(const Strings *paths, const char *start) {
    for_each (path, *paths) {
        if (!starts_with(*path, start) && !starts_with(start, *path)) return false;
    }
    return true;
}

static bool any_starts_with(const Strings *paths, const char *start) {
    for_each (path, *paths) {
        if (starts_with(*path, start)) return true;
    }
    return false;
}

/* The students' folders are those at the top, or in the one folder that an export wraps all in. */
static void warn_of_empty_folders(const Tree *tree, const char *folder) {
    size_t top = 0;
    for (size_t i = 0; i < tree->folders.count; i++) {
        const char *const name = tree->folders.items[i];
        if (strchr(name + top, '/')[1]) continue;
        if (!any_starts_with(&tree->sources, name)) {
            add_warning("%s holds no program", path_join(LASTING, folder, name));
        } else if (all_start_with(&tree->folders, name)) {
            top = strlen(name);
        }
    }
}

static void add_program(Programs *found, Program program) {
    if (has_item_named(*found, program.name)) {
        give_up(EXIT_USAGE, "two programs are named '%s'", program.name);
    }
    array_add(found, LASTING, program);
}

/* A name that another folder has given already yields to the whole path. */
static void add_folder(Programs *found, const Program *given, const Languages *own,
                       const Strings *exclude) {
    const char *const folder = given->file.path;
    if (given->file_flag) {
        give_up(EXIT_USAGE, "%s takes one file, but %s is a folder", given->file_flag, folder);
    }
    const Tree tree = list_tree(folder, own, exclude);
    if (tree.sources.count == 0) give_up(EXIT_TROUBLE, "no source file found in %s", folder);
    warn_of_empty_folders(&tree, folder);
    const bool has_own_name = !equals(given->name, given->file.name);
    for_each (source, tree.sources) {
        const char *name = *source;
        const ProgramFile file = {.path = path_join(LASTING, folder, name),
                                  .name = name,
                                  .language = language_of(name, own)};
        if (has_own_name || has_item_named(*found, name)) {
            name = path_join(LASTING, given->name, name);
        }
        add_program(found, (Program){.name = name, .threads = UNSET, .file = file});
    }
}

static bool is_plugin_name(const char *path) {
    return equals(path_extension(path), ".so");
}

static const char *absolute_path(const char *path) {
    const char *const absolute = path_absolute(LASTING, path);
    if (!absolute || access(path, F_OK) != 0) give_up_at_file(EXIT_USAGE, path, errno);
    return absolute;
}

static void identify_file(Program *program, const Languages *own) {
    const char *const path = program->file.path;
    const char *absolute = absolute_path(path);
    if (is_plugin_name(path)) {
        program->solver =
            plugin_named(program->file.name, strchr(path, '/') ? path : formatted("./%s", path));
        return;
    }
    if (program->threads != UNSET || program->thread_scan.count > 0) {
        give_up(EXIT_USAGE, "'threads' is for a solver or a plug-in, not for %s", path);
    }
    program->file.language = language_of(path, own);
    if (program->file.language) return;
    program->command = command_line_of_words((Strings){&absolute, 1}, "");
    if (access(path, X_OK) == 0) return;
    give_up(EXIT_USAGE, "%s is no plug-in or executable, and its extension is that of no language",
            path);
}

/* For a command that starts with a file that cannot run as it is. */
static const char *hint_for(const Program *program, const Languages *own) {
    const CommandLine *const command = &program->command;
    const char *const first =
        command_line_needs_shell(command) ? command->text : command->arguments[0];
    const char *const path = path_join(LASTING, command->directory, first);
    FILE *const file = is_plugin_name(path) || language_of(path, own) ? fopen(path, "re") : NULL;
    if (!file) return NULL;
    char start[sizeof "#!"];
    const bool is_script = fgets(start, sizeof start, file) && equals(start, "#!");
    (void)fclose(file); /* nothing was written */
    if (is_script && strchr(first, '/') && access(path, X_OK) == 0) return NULL;
    return formatted("; give %s to %s", is_plugin_name(path) ? "a plug-in" : "a source file",
                     program->file_flag ? program->file_flag : "--program");
}

Programs programs_find(Programs given, const BuildRequest *request) {
    const Languages *const own = &request->languages;
    Programs found = {0};
    for_each (each, given) {
        Program program = *each;
        if (program.file.path && path_is_directory(program.file.path)) {
            add_folder(&found, &program, own, &request->exclude);
            continue;
        }
        if (program.command.text) program.hint = hint_for(&program, own);
        if (program.file.path) identify_file(&program, own);
        add_program(&found, program);
    }
    return found;
}

typedef struct {
    ARRAY(Program *) sources;
    double timeout;
} Builder;

/* In UTF-8, and without a byte order mark. A byte of another encoding, as in an author's name,
 * becomes a question mark. javac would refuse either. */
static TextBuilder read_source(const char *path) {
    const Input input = input_from_path(path);
    TextBuilder text = {0};
    Reader reader = {0};
    Fault fault = {0};
    const bool is_open = reader_open(&reader, &input, NULL, &fault);
    while (is_open && !reader.text.is_last && reader_fill(&reader, &fault)) {
        text_append(&text, reader.text.at, (size_t)(reader.text.end - reader.text.at));
        reader.text.at = reader.text.end;
    }
    reader_free(&reader);
    if (fault.kind && fault.kind != FAULT_MALFORMED) {
        give_up(EXIT_TROUBLE, "%s", fault_text(&fault, path));
    }
    for (size_t at = 0, size = 0; at < text.count; at += size) {
        size = utf8_decode(text.items + at, text.items + text.count).size;
        if (size == 1 && text.items[at] & 0x80) text.items[at] = '?';
    }
    return text;
}

/* Compilers get a copy, since some write beside their source and some are particular about its
 * name. */
static Placeholders copy_source(const ProgramFile *file) {
    Error error;
    const char *const folder = scratch_folder("", &error);
    if (!folder) give_up_for(EXIT_TROUBLE, &error);
    TextBuilder text = read_source(file->path);
    const Placeholders values =
        placeholders_for(file->language, absolute_path(file->path), text_of(&text), folder);
    if (!output_create(values.source, text_of(&text), text.count, &error)) {
        give_up_for(EXIT_TROUBLE, &error);
    }
    array_free(&text);
    return values;
}

/* What the compiler said, with the user's name for the file in the place of the copy's. */
static const char *describe_failure(const TaskResult *result, const char *lines, const char *copy,
                                    const char *name) {
    TextBuilder text = {0};
    if (result->exit_code == 0 || !*lines) {
        text_add(&text, "the compiler: %s%s", result->detail, *lines ? "\n" : "");
    }
    for (const char *at; (at = strstr(lines, copy)); lines = at + strlen(copy)) {
        text_add(&text, "%.*s%s", (int)(at - lines), lines, name);
    }
    text_add(&text, "%s", lines);
    return text_keep(&text, LASTING);
}

static _Noreturn void refuse_tool(const Program *program, const char *tool) {
    give_up(
        EXIT_TROUBLE,
        "cannot start %s, which %s needs; install it, or name another in the config's languages",
        tool, program->file.path);
}

static bool build(void *context, size_t index, Runner *runner, const Cancel *cancel, Error *error) {
    const Builder *const builder = context;
    Program *const program = builder->sources.items[index];
    const Language *const language = program->file.language;
    const Placeholders values = copy_source(&program->file);
    const char *const first = language->run.items[0];
    program->command = command_line_of_words(fill_placeholders(language->run, &values), "");
    if (language->compile.count > 0) {
        const Program compiler = {
            .command = command_line_of_words(fill_placeholders(language->compile, &values),
                                             values.folder)};
        const Task task = {.program = &compiler,
                           .variable = formatted("TMPDIR=%s", values.folder),
                           .limits = {.timeout = builder->timeout, .memory_bytes = COMPILER_BYTES},
                           .cancel = cancel};
        TaskResult result;
        const char *lines = NULL;
        if (!runner_run_tool(runner, &task, &result, &lines, error)) return false;
        if (result.cannot_start) refuse_tool(program, compiler.command.arguments[0]);
        if (result.status) {
            program->file.compile_error =
                describe_failure(&result, lines, values.source, program->file.name);
        }
    }
    if (!strchr(first, '{') && !is_installed(first)) refuse_tool(program, first);
    return true;
}

void programs_build(Programs programs, const BuildRequest *request) {
    Builder builder = {.timeout = request->timeout};
    for (size_t i = 0; i < programs.count; i++) {
        if (programs.items[i].file.language) {
            array_add(&builder.sources, LASTING, &programs.items[i]);
        }
    }
    const ParallelWork work = {&builder,         build, "builds",       builder.sources.count,
                               request->threads, 0,     request->cancel};
    Error error;
    if (work.count > 0 && !run_in_parallel(&work, &error)) give_up_for(EXIT_TROUBLE, &error);
}
