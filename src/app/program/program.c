/* Commands between text and words: splits a user's text where no shell is needed, quotes words for
 * one, and finds the files that a command names. */
#include "program/program.h"

#include "program/plugin.h"

#define BLANKS " \t"

/* Outside quotes, each of these means something to some /bin/sh. */
#define SPECIAL "|&;<>()$`\\*?[]{}#~!^\n"

/* The keywords and builtins of dash, bash and BusyBox's ash, each between spaces. Some are programs
 * too, but those behave differently. */
static const char SHELL_WORDS[] =
    " . : alias bg bind break builtin caller case cd chdir command compgen complete compopt"
    " continue coproc declare dirs disown do done echo elif else enable esac eval exec exit export "
    "false fc"
    " fg fi for function getopts hash help history if in jobs kill let local logout mapfile popd"
    " printf pushd pwd read readarray readonly return select set shift shopt source suspend test"
    " then time times trap true type typeset ulimit umask unalias unset until wait while ";

static bool is_for_the_shell(const char *first_word) {
    if (!*first_word || *first_word == '-' || *first_word == '+' || strchr(first_word, '=')) {
        return true;
    }
    const size_t length = strlen(first_word);
    for (const char *at = SHELL_WORDS; (at = strstr(at + 1, first_word));) {
        if (at[-1] == ' ' && at[length] == ' ') return true;
    }
    return false;
}

/* Copies the word at `text` without its quotes, and returns its end in `text`. Returns NULL if the
 * shell would do more with it than that. */
static const char *copy_word(const char *text, char *word) {
    for (; *text && !strchr(BLANKS, *text); text++) {
        if (strchr(SPECIAL, *text)) return NULL;
        if (*text != '\'' && *text != '"') {
            *word++ = *text;
            continue;
        }
        const size_t length = strcspn(text + 1, *text == '"' ? "\"$`\\" : "'");
        if (text[1 + length] != *text) return NULL;
        word = mempcpy(word, text + 1, length);
        text += 1 + length;
    }
    *word = '\0';
    return text;
}

/* `words` is zeroed, and both it and `storage` have room. Returns whether the words say it all. */
static bool split(const char *text, const char **words, char *storage) {
    for (size_t count = 0; *(text += strspn(text, BLANKS)); count++) {
        text = copy_word(text, storage);
        if (!text) return false;
        words[count] = storage;
        storage += strlen(storage) + 1;
    }
    return words[0] && !is_for_the_shell(words[0]);
}

CommandLine command_line_of_text(const char *text, const char *directory) {
    const char *const through_shell[] = {SHELL_PATH, "-c", text, NULL};
    const size_t length = strlen(text);
    const char **const words =
        arena_zeroed(LASTING, length / 2 + COUNT_OF(through_shell), sizeof *words);
    const bool skips_shell = split(text, words, arena_bytes(LASTING, length + 1));
    if (!skips_shell) memcpy(words, through_shell, sizeof through_shell);
    return (CommandLine){
        .text = text, .arguments = words, .directory = directory, .skips_shell = skips_shell};
}

static void add_quoted(TextBuilder *text, const char *word) {
    if (*word && !word[strcspn(word, SPECIAL BLANKS "'\"=")]) {
        text_add(text, "%s", word);
        return;
    }
    text_add(text, "'");
    for (; *word; word++) text_add(text, *word == '\'' ? "'\\%c'" : "%c", *word);
    text_add(text, "'");
}

const char *command_line_as_text(const CommandLine *command) {
    TextBuilder text = {0};
    if (*command->directory) {
        text_add(&text, "cd -- ");
        add_quoted(&text, command->directory);
        text_add(&text, "; ");
    }
    if (!command->is_word_list) text_add(&text, "%s", command->text);
    for (size_t i = 0; command->is_word_list && command->arguments[i]; i++) {
        if (i > 0) text_add(&text, " ");
        add_quoted(&text, command->arguments[i]);
    }
    return text_keep(&text, LASTING);
}

CommandLine command_line_of_words(Strings words, const char *directory) {
    const char **const arguments = arena_zeroed(LASTING, words.count + 1, sizeof *arguments);
    memcpy(arguments, words.items, words.count * sizeof *arguments);
    return (CommandLine){.text = strings_join(words, " "),
                         .arguments = arguments,
                         .directory = directory,
                         .is_word_list = true};
}

const char *solver_with_threads(const char *solver, uint64_t threads) {
    if (threads == UNSET) return solver;
    if (threads == 0) return formatted("%s:auto", solver);
    return formatted("%s:%" PRIu64, solver, threads);
}

bool is_command_file(const char *path) {
    return path_is_file(path) && access(path, X_OK) == 0;
}

const char *find_command_file(const char *name) {
    const char *const search = getenv("PATH");
    for (char *rest = formatted("%s", strchr(name, '/') ? ""
                                      : search          ? search
                                                        : "/bin:/usr/bin");
         rest;) {
        const char *const path = path_join(LASTING, strsep(&rest, ":"), name);
        if (is_command_file(path)) return path;
    }
    return NULL;
}

bool is_entry_named(const char *path, const char *entry) {
    const size_t length = strlen(entry);
    for (const char *at = path; *at; at++) {
        const bool matches = (at == path || at[-1] == '/') && strncasecmp(at, entry, length) == 0;
        if (matches && (!at[length] || at + length == path_extension(path))) return true;
    }
    return false;
}

static void add_if_file(Strings *files, const char *directory, const char *name) {
    const char *const path = name ? path_join(LASTING, directory, name) : "";
    if (path_is_file(path)) array_add(files, LASTING, path);
}

Strings program_files(const Program *program) {
    Strings files = {0};
    if (program->solver) {
        if (plugin_path(program->solver)) array_add(&files, LASTING, plugin_path(program->solver));
        return files;
    }
    const CommandLine *const command = &program->command;
    add_if_file(&files, "", program->file.path);
    for_each (source, program->file.sources) add_if_file(&files, program->file.path, *source);
    if (!command->text) return files;
    add_if_file(&files, "", find_command_file(command->arguments[0]));
    for (const char *const *word = command->arguments; *word; word++) {
        add_if_file(&files, command->directory, *word);
    }
    /* The words of a shell command are guessed: a file whose name needs quotes is missed. */
    char *rest = command_line_needs_shell(command) ? formatted("%s", command->text) : NULL;
    while (rest) {
        add_if_file(&files, command->directory, strsep(&rest, BLANKS "|&;<>()`'\"\n"));
    }
    return files;
}
