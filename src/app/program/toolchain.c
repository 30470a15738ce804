#include "program/toolchain.h"

#include "files/write/output.h"
#include "support/scratch.h"

enum { PROBE_SECONDS = 60 };

/* glibc's tmpfile ignores TMPDIR, and a confined program may not write /tmp. So the probes of C and
 * C++ compile this one, which is linked in its place. */
static const char TMPFILE_SOURCE[] =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
    "static FILE *make(void) {\n"
    "    char name[] = \"tmpfXXXXXX\";\n"
    "    const int file = mkstemp(name);\n"
    "    return file < 0 || unlink(name) ? NULL : fdopen(file, \"w+\");\n"
    "}\n"
    "__attribute__((weak)) FILE *tmpfile(void) { return make(); }\n"
    "__attribute__((weak)) FILE *tmpfile64(void) { return make(); }\n";

CommandLine toolchain_command(const Toolchain *toolchain, Strings words,
                              const Placeholders *placeholders, const char *directory) {
    const Strings filled = fill_placeholders(words, placeholders);
    if (toolchain->command && equals(words.items[0], toolchain->language->probe.items[0])) {
        filled.items[0] = toolchain->command;
    }
    return command_line_of_words(filled, directory);
}

static bool run_probe(Toolchain *toolchain, Runner *runner, const Cancel *cancel, Error *error) {
    const Language *const language = toolchain->language;
    Placeholders placeholders = {0};
    placeholder_add(&placeholders, "{dialect}", toolchain->dialect);
    const Program probe = {
        .command = toolchain_command(toolchain, language->probe, &placeholders, toolchain->folder)};
    const Task task = {.program = &probe, .limits.timeout = PROBE_SECONDS, .cancel = cancel};
    TaskResult result;
    const char *lines = NULL;
    if (!runner_run_tool(runner, &task, &result, &lines, error)) return false;
    toolchain->problem = result.status ? formatted("%s does not work: %s", language->probe.items[0],
                                                   *lines ? lines : result.detail)
                                       : NULL;
    return true;
}

/* Returns the paths that the probe printed, apart from the cache. Without a cache that it can
 * write, Go would compile its whole library anew for each program. */
static Strings read_probe(Toolchain *toolchain, const char *output) {
    const Language *const language = toolchain->language;
    Strings paths = {0};
    for (char *rest = formatted("%s", output), *line; (line = strsep(&rest, "\n"));) {
        if (*line == '/') array_add(&paths, LASTING, line);
    }
    if (language->cache_variable) {
        const char *const cache = paths.count > 1 ? paths.items[--paths.count] : NULL;
        Error ignored;
        const bool is_usable = cache && path_make_parents(formatted("%s/file", cache), &ignored) &&
                               access(cache, W_OK) == 0;
        toolchain->cache = is_usable ? cache : scratch_folder("-cache", &ignored);
    }
    if (paths.count == 0) return paths;
    const char *const in_bin = formatted("%s/bin/%s", paths.items[0], language->probe.items[0]);
    toolchain->command =
        find_command_file(path_is_directory(paths.items[0]) ? in_bin : paths.items[0]);
    return paths;
}

/* A config's commands may name files of the toolchain too, such as a .jar. */
static void take_words(Toolchain *toolchain, Strings words, Strings *commands, Strings *paths) {
    if (words.count == 0 || toolchain->problem) return;
    for_each (word, words) {
        if (**word == '/') array_add(paths, LASTING, *word);
    }
    if (strchr(words.items[0], '{')) return;
    array_add(commands, LASTING, words.items[0]);
    if (find_command_file(words.items[0])) return;
    toolchain->problem = formatted(
        "cannot start %s; install it, or name another in the config's languages", words.items[0]);
}

static bool write_in(const char *folder, const char *name, const char *text, Error *error) {
    return output_create(path_join(LASTING, folder, name), text, strlen(text), error);
}

bool toolchain_probe(Toolchain *toolchain, const Policy *policy, Runner *runner,
                     const Cancel *cancel, Error *error) {
    const Language *const language = toolchain->language;
    Strings commands = {0};
    Strings paths = {0};
    take_words(toolchain, language->compile, &commands, &paths);
    take_words(toolchain, language->run, &commands, &paths);
    if (toolchain->problem) return true;
    if (language->probe.count > 0) {
        const char *const sample = formatted("sample%s", language->extensions.items[0]);
        toolchain->folder = scratch_folder("", error);
        if (!toolchain->folder || !write_in(toolchain->folder, sample, language->sample, error) ||
            !write_in(toolchain->folder, "tmpfile.c", TMPFILE_SOURCE, error)) {
            return false;
        }
        toolchain->sample = path_join(LASTING, toolchain->folder, sample);
        for (size_t i = 0; i == 0 || (toolchain->problem && i < language->dialects.count); i++) {
            if (language->dialects.count > 0) toolchain->dialect = language->dialects.items[i];
            if (!run_probe(toolchain, runner, cancel, error)) return false;
        }
        if (toolchain->problem) return true;
        paths = read_probe(toolchain, text_of(&runner->output));
        array_add(&paths, LASTING, toolchain->folder);
    }
    if (toolchain->command) array_add(&commands, LASTING, toolchain->command);
    if (policy) toolchain->grants = policy_grant_toolchain(policy, commands, paths);
    return true;
}
