/* From the paths that the user gave to a list of programs, each with its language and its sources.
 *
 * A folder means one of three things. For --program, each source file below it is a program. For
 * --submissions, each entry directly in it is one. Such an entry, or a side of gate, is one program
 * even if it is a folder. */
#include "program/build.h"

#include "program/landlock.h"
#include "program/plugin.h"

#include <dirent.h>
#include <fts.h>

/* What lies below a folder, as paths within it. The first of the folders is "", for itself. */
typedef struct {
    Strings sources, folders;
    const char *trouble; /* with something that cannot be read, or NULL */
} Tree;

/* Litter, what --exclude names, what tools install, and sources that are no part of a program. */
static bool is_left_out(const FTSENT *entry, const Strings *exclude) {
    const Strings tools = WORDS(".*", "node_modules", "CMakeFiles", "site-packages");
    const Strings no_parts = WORDS("module-info.java", "*_test.go", "__init__.py");
    if (entry->fts_level == FTS_ROOTLEVEL) return false;
    if (matches_any(exclude, entry->fts_path)) return true;
    if (entry->fts_info != FTS_D && entry->fts_info != FTS_DNR) {
        return is_litter_file(entry->fts_name) || matches_any(&no_parts, entry->fts_name);
    }
    return is_litter_directory(path_directory(LASTING, entry->fts_path), entry->fts_name) ||
           matches_any(&tools, entry->fts_name) ||
           path_is_file(path_join(LASTING, entry->fts_path, "pyvenv.cfg"));
}

/* What cannot be read is an error, but does not keep the rest of a class from being judged. */
static const char *complain_of(const char *path, int number) {
    Error error;
    error_set_system(&error, number, "%s", path);
    complain(&error);
    return formatted("%s", error.text);
}

static void take_entry(Tree *tree, const FTSENT *entry, const char *name,
                       const Languages *configured) {
    const int kind = entry->fts_info;
    const bool is_source = (kind == FTS_F || kind == FTS_SLNONE) && language_of(name, configured);
    int number = kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS ? entry->fts_errno : 0;
    if (is_source && access(entry->fts_path, R_OK) != 0) number = errno;
    if (kind == FTS_D) array_add(&tree->folders, LASTING, path_join(LASTING, name, ""));
    if (is_source && !number) array_add(&tree->sources, LASTING, formatted("%s", name));
    if (number) tree->trouble = complain_of(entry->fts_path, number);
}

/* A link within a submission is not followed, as it could lead to another's work. */
static Tree list_tree(const ProgramFile *folder, const BuildRequest *request) {
    Tree tree = {0};
    char *const roots[] = {path_join(LASTING, folder->path, ""), NULL};
    const int links =
        folder->origin == ORIGIN_SUBMITTED ? FTS_PHYSICAL | FTS_COMFOLLOW : FTS_LOGICAL;
    FTS *const walk = fts_open(roots, links | FTS_NOCHDIR, NULL);
    need_memory(walk != NULL);
    for (FTSENT *entry; errno = 0, entry = fts_read(walk);) {
        if (is_left_out(entry, &request->exclude)) {
            (void)fts_set(walk, entry, FTS_SKIP);
        } else {
            take_entry(&tree, entry, entry->fts_path + strlen(*roots), &request->languages);
        }
    }
    if (errno) give_up_at_file(EXIT_TROUBLE, folder->path, errno);
    (void)fts_close(walk); /* nothing was written */
    strings_sort_uniquely(&tree.sources);
    strings_sort_uniquely(&tree.folders);
    return tree;
}

static size_t depth_of(const char *path) {
    size_t depth = 0;
    for (; *path; path++) depth += *path == '/';
    return depth;
}

/* Those nearest to the top among the sources that `entry` names, or among all for NULL. */
static Strings topmost_named(Strings sources, const char *entry) {
    Strings found = {0};
    for_each (source, sources) {
        if (entry && !is_entry_named(*source, entry)) continue;
        if (found.count > 0 && depth_of(*source) < depth_of(found.items[0])) found.count = 0;
        if (found.count == 0 || depth_of(*source) == depth_of(found.items[0])) {
            array_add(&found, LASTING, *source);
        }
    }
    return found;
}

/* C counts as a part of C++, whose compiler takes both. */
static const Language *compiler_language_of(const char *source, const Languages *configured) {
    const Language *const language = language_of(source, configured);
    return language_is(language, ".c") ? language_of(".cpp", configured) : language;
}

/* The sources that may be the entry: those of the first name that fits, or else those with a main
 * function, or else all. In a class, one author may need --entry and the next have a `main`. */
static Strings list_candidates(const ProgramFile *file, const BuildRequest *request) {
    const char *const names[] = {request->entry, "main", "__main__"};
    for (size_t i = !request->entry; i < COUNT_OF(names); i++) {
        const Strings named = topmost_named(file->sources, names[i]);
        if (named.count > 0) return named;
    }
    const Language *const language = language_of(file->sources.items[0], &request->languages);
    Strings found = {0};
    for_each (source, file->sources) {
        if (!language->main_function || language_of(*source, &request->languages) != language) {
            return file->sources;
        }
        TextBuilder text = read_source(path_join(LASTING, file->path, *source));
        if (strstr(text.items, language->main_function)) array_add(&found, LASTING, *source);
        array_free(&text);
    }
    return found.count > 0 ? topmost_named(found, NULL) : file->sources;
}

/* Returns why it has no clear entry, or NULL. A compiler that takes all the sources needs only the
 * language. */
static const char *choose_entry(ProgramFile *file, const BuildRequest *request) {
    if (file->sources.count == 0) return "it holds no source file of a language that dacey knows";
    const Languages *const configured = &request->languages;
    const Strings candidates = list_candidates(file, request);
    assert(candidates.items);
    const char *entry = candidates.items[0];
    const Language *const compiled_as = compiler_language_of(entry, configured);
    const bool takes_all = language_uses(language_of(entry, configured), "{sources}");
    for_each (other, candidates) {
        if (*other == entry ||
            (takes_all && compiler_language_of(*other, configured) == compiled_as)) {
            continue;
        }
        return formatted("it has no clear entry, as it could start from %s or %s; see --entry",
                         entry, *other);
    }
    if (file->origin == ORIGIN_NAMED && request->entry && !takes_all &&
        !is_entry_named(entry, request->entry)) {
        give_up(EXIT_USAGE, "--entry: %s has no source file named %s", file->name, request->entry);
    }
    for_each (source, file->sources) {
        if (language_of(entry, configured) == compiled_as) break;
        if (language_of(*source, configured) == compiled_as) entry = *source;
    }
    file->entry = entry;
    return NULL;
}

static void identify_folder(ProgramFile *file, const BuildRequest *request) {
    const Tree tree = list_tree(file, request);
    file->sources = tree.sources;
    file->folders = tree.folders;
    file->is_untested = tree.trouble != NULL;
    file->compile_error = tree.trouble ? tree.trouble : choose_entry(file, request);
    if (!file->compile_error) file->language = language_of(file->entry, &request->languages);
}

/* An executable or a plug-in among them is never run, since it would run unconfined. */
static void identify_submission(ProgramFile *file, const BuildRequest *request) {
    if (access(file->path, R_OK) != 0) {
        file->compile_error = complain_of(file->path, errno);
        file->is_untested = true;
    } else if (path_is_directory(file->path)) {
        identify_folder(file, request);
    } else {
        file->language =
            path_is_file(file->path) ? language_of(file->path, &request->languages) : NULL;
        if (!file->language) {
            file->compile_error = "it is no source file of a language that dacey knows";
        }
    }
}

static void add_program(Programs *found, Program program) {
    if (has_item_named(*found, program.name)) {
        give_up(EXIT_USAGE, "two programs are named '%s'", program.name);
    }
    array_add(found, LASTING, program);
}

/* A folder directly in it is likely to be an author's, so one without a source gets a warning. */
static Strings list_sources(const ProgramFile *folder, const BuildRequest *request) {
    const Tree tree = list_tree(folder, request);
    if (tree.sources.count == 0) give_up(EXIT_TROUBLE, "no source file found in %s", folder->path);
    for_each (name, tree.folders) {
        bool is_lacking = depth_of(*name) == 1;
        for_each (source, tree.sources) is_lacking = is_lacking && !starts_with(*source, *name);
        if (is_lacking) add_warning("%s holds no program", path_join(LASTING, folder->path, *name));
    }
    return tree.sources;
}

static Strings list_submissions(const char *folder, const Strings *exclude) {
    DIR *const listing = opendir(folder);
    need_memory(listing || errno != ENOMEM);
    if (!listing) give_up_at_file(EXIT_USAGE, folder, errno);
    Strings names = {0};
    for (const struct dirent *entry; errno = 0, entry = readdir(listing);) {
        const char *const name = formatted("%s", entry->d_name);
        const char *const path = path_join(LASTING, folder, name);
        const bool is_litter = path_is_directory(path)
                                   ? is_litter_directory(path_directory(LASTING, path), name)
                                   : is_litter_file(name);
        if (equals(name, ".") || equals(name, "..") || is_litter || matches_any(exclude, path)) {
            continue;
        }
        array_add(&names, LASTING, name);
    }
    if (errno) give_up_at_file(EXIT_TROUBLE, folder, errno);
    (void)closedir(listing);
    if (names.count == 0) give_up(EXIT_TROUBLE, "no submission found in %s", folder);
    strings_sort_uniquely(&names);
    return names;
}

/* A name that another folder has given already yields to the whole path. */
static void add_folder_of_programs(Programs *found, const Program *given,
                                   const BuildRequest *request) {
    const char *const folder = given->file.path;
    const bool is_class = given->file.origin == ORIGIN_SUBMITTED;
    const Strings names = is_class ? list_submissions(folder, &request->exclude)
                                   : list_sources(&given->file, request);
    if (!request->is_unconfined && landlock_version() == 0) {
        give_up(EXIT_USAGE,
                "cannot confine the programs in %s, since this kernel has no Landlock; "
                "--unconfined runs them with all of your rights",
                folder);
    }
    const bool has_own_name = !equals(given->name, given->file.name);
    for_each (name, names) {
        ProgramFile file = {.path = path_join(LASTING, folder, *name),
                            .name = *name,
                            .origin = is_class ? ORIGIN_SUBMITTED : ORIGIN_LISTED,
                            .found_in = folder,
                            .flags = given->file.flags};
        if (is_class) identify_submission(&file, request);
        if (!is_class) file.language = language_of(*name, &request->languages);
        const bool is_taken = has_own_name || has_item_named(*found, *name);
        add_program(found,
                    (Program){.name = is_taken ? path_join(LASTING, given->name, *name) : *name,
                              .threads = UNSET,
                              .file = file});
    }
}

static bool is_plugin_name(const char *path) {
    return equals(path_extension(path), ".so");
}

static void identify_named(Program *program, const BuildRequest *request) {
    ProgramFile *const file = &program->file;
    const char *absolute = path_absolute(LASTING, file->path);
    if (!absolute || access(file->path, F_OK) != 0) give_up_at_file(EXIT_USAGE, file->path, errno);
    const bool is_folder = path_is_directory(file->path);
    if (is_folder) identify_folder(file, request);
    if (!is_folder) file->language = language_of(file->path, &request->languages);
    const bool is_source = is_folder || file->language;
    if (!is_source && file->flags.count > 0) {
        give_up(EXIT_USAGE, "'flags' is for a source file, not for %s", file->path);
    }
    if (!is_source && is_plugin_name(file->path)) {
        program->solver = plugin_named(
            file->name, strchr(file->path, '/') ? file->path : formatted("./%s", file->path));
        return;
    }
    if (program->threads != UNSET || program->thread_scan.count > 0) {
        give_up(EXIT_USAGE, "'threads' is for a solver or a plug-in, not for %s", file->path);
    }
    if (is_source) return;
    program->command = command_line_of_words((Strings){&absolute, 1}, "");
    if (access(file->path, X_OK) == 0) return;
    give_up(EXIT_USAGE, "%s is no plug-in or executable, and its extension is that of no language",
            file->path);
}

/* For a command that starts with a file that cannot run as it is. */
static const char *hint_for(const Program *program, const Languages *configured) {
    const CommandLine *const command = &program->command;
    const char *const first =
        command_line_needs_shell(command) ? command->text : command->arguments[0];
    const char *const path = path_join(LASTING, command->directory, first);
    FILE *const file =
        is_plugin_name(path) || language_of(path, configured) ? fopen(path, "re") : NULL;
    if (!file) return NULL;
    char start[sizeof "#!"];
    const bool is_script = fgets(start, sizeof start, file) && equals(start, "#!");
    (void)fclose(file); /* nothing was written */
    if (is_script && strchr(first, '/') && access(path, X_OK) == 0) return NULL;
    return formatted("; give %s to %s", is_plugin_name(path) ? "a plug-in" : "a source file",
                     program->file_flag ? program->file_flag : "--program");
}

Programs programs_find(Programs given, const BuildRequest *request) {
    Programs found = {0};
    for_each (each, given) {
        Program program = *each;
        const char *const path = program.file.path;
        if (program.file.origin == ORIGIN_SUBMITTED ||
            (path && !program.file_flag && path_is_directory(path))) {
            add_folder_of_programs(&found, &program, request);
            continue;
        }
        if (program.command.text) program.hint = hint_for(&program, &request->languages);
        if (path) identify_named(&program, request);
        add_program(&found, program);
    }
    return found;
}
