/* Saves a failing input with its answers as NAME.in and NAME.ans, and never replaces a file: if
 * either holds something else, it tries NAME-2, NAME-3 and so on. */
#include "commands/stress/stress.h"

#include "files/write/output.h"

/* A name that cannot be looked at counts as free, and creating it then gives the cause. */
static bool is_free(const char *path) {
    struct stat status;
    return lstat(path, &status) != 0;
}

/* A program's path, or just its last name if the path could lead out of the directory. It is the
 * program's number if there is no file, or if the name leaves no room for the endings. */
static const char *name_for(const Program *program, size_t number) {
    const char *const name = program->file.name;
    enum { LONGEST_NAME = 200 };
    if (!name || strlen(path_base(name)) > LONGEST_NAME) return formatted("%zu", number);
    const char *const rooted = formatted("/%s", name);
    const bool is_plain =
        !strstr(rooted, "//") && !strstr(rooted, "/./") && !strstr(rooted, "/../");
    return is_plain ? name : path_base(name);
}

static const char *path_of_copy(const char *stem, size_t copy, const char *extension) {
    return copy == 1 ? formatted("%s%s", stem, extension)
                     : formatted("%s-%zu%s", stem, copy, extension);
}

/* Returns whether the file then holds the text: another process may take a name at any moment. */
static bool take_name(const char *path, const TextBuilder *text, Error *error) {
    return (!is_free(path) || output_create(path, text->items, text->count, error)) &&
           file_holds(path, text);
}

static TextBuilder answers_to(const Forests *cases) {
    Workspace workspace = {0};
    TextBuilder text = {0};
    for_each (forest, *cases) {
        const Verdict verdict = solver_trusted()->alone(&workspace, forest);
        need_memory(verdict != VERDICT_FAILED);
        text_add(&text, "%s\n", verdict_word(verdict));
    }
    workspace_free(&workspace);
    return text;
}

void save_failure(ProgramOutcome *outcome, size_t number, const char *directory) {
    TextBuilder cases = {0};
    TextBuilder answers = answers_to(&outcome->failing);
    forests_to_text(&outcome->failing, &cases);
    const char *const stem = path_join(LASTING, directory, name_for(outcome->program, number));
    Error error = {""};
    for (size_t copy = 1; !outcome->saved && !*error.text; copy++) {
        const char *const in = path_of_copy(stem, copy, ".in");
        const char *const ans = path_of_copy(stem, copy, ".ans");
        if (!is_free(ans) && !file_holds(ans, &answers)) continue;
        if (!take_name(in, &cases, &error) || !take_name(ans, &answers, &error)) continue;
        outcome->saved = in;
        outcome->saved_answers = ans;
    }
    if (!outcome->saved) complain(&error);
    array_free(&cases);
    array_free(&answers);
}
