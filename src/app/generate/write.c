#include "generate/write.h"

#include "files/names.h"
#include "files/read/answers.h"
#include "files/write/backup.h"

typedef struct {
    Generator generator;
    const Solver *solver;
    Workspace workspace;
    Output cases, answers;
} Synthesis;

/* Fills side + 1 bytes, the last with a line end. */
static void spell_row(const Forest *forest, uint32_t row, char *line) {
    const uint64_t *const words = forest_row(forest, row);
    for (uint32_t column = 0; column < forest->side; column++) {
        line[column] = "*."[words[column / WORD_BITS] >> column % WORD_BITS & 1];
    }
    if (row == forest->start.row) line[forest->start.column] = 'S';
    if (row == forest->home.row) line[forest->home.column] = 'H';
    line[forest->side] = '\n';
}

void case_append(TextBuilder *text, const Forest *forest) {
    char line[MAX_SIDE + 1];
    text_add(text, "%" PRIu32 "\n", forest->side);
    for (uint32_t row = 0; row < forest->side; row++) {
        spell_row(forest, row, line);
        text_append(text, line, forest->side + 1);
    }
}

static void write_number(Output *output, uint64_t number) {
    char line[24];
    output_write(output, line, (size_t)snprintf(line, sizeof line, "%" PRIu64 "\n", number));
}

/* Like case_append, but it streams, and stops short if `cancel` is requested. */
static void case_write(Output *output, const Forest *forest, const Cancel *cancel) {
    char line[MAX_SIDE + 1];
    write_number(output, forest->side);
    for (uint32_t row = 0; row < forest->side && !is_cancelled(cancel); row++) {
        spell_row(forest, row, line);
        output_write(output, line, forest->side + 1);
    }
}

/* Fails only when it is cancelled. */
static bool write_cases(Synthesis *synthesis, uint64_t count, Error *error) {
    const Cancel *const cancel = synthesis->workspace.cancel;
    const Forest *const forest = &synthesis->generator.forest;
    write_number(&synthesis->cases, count);
    for (uint64_t i = 0; i < count && !synthesis->cases.write_error; i++) {
        if (!generator_next(&synthesis->generator) || is_cancelled(cancel)) break;
        case_write(&synthesis->cases, forest, cancel);
        if (!synthesis->answers.file) continue;
        const Verdict verdict = synthesis->solver->alone(&synthesis->workspace, forest);
        need_memory(verdict != VERDICT_FAILED || is_cancelled(cancel));
        output_write(&synthesis->answers, verdict_word(verdict), strlen(verdict_word(verdict)));
        output_write(&synthesis->answers, "\n", 1);
    }
    return !is_cancelled(cancel) || fail(error, "interrupted");
}

static bool open_output(Output *output, const char *path, bool backs_up, Error *error) {
    return (!backs_up || backup_link(path, error)) &&
           output_open(output, path, OUTPUT_REPLACE, NULL, error);
}

/* Old answers go before the new cases come: beside those they would pass for theirs. */
static bool commit_both(Output *cases, Output *answers, uint64_t *replaced, Error *error) {
    bool has_moved = false;
    return output_flush(cases, error) && output_flush(answers, error) &&
           backup_make_way(cases, &has_moved, replaced, error) &&
           backup_make_way(answers, &has_moved, replaced, error) &&
           output_remove(answers->path, error) && output_commit(cases, error) &&
           output_commit(answers, error);
}

/* With `replaced` it writes the answers too, and makes backups. */
static bool synthesize(const Recipe *recipe, uint64_t index, const char *path, uint64_t *replaced,
                       const Cancel *cancel, Error *error) {
    Synthesis synthesis = {
        .generator = generator_start(recipe->family, (uint32_t)recipe->size, recipe->seed, index),
        .solver = recipe->solver ? recipe->solver : solver_trusted(),
        .workspace.cancel = cancel,
    };
    synthesis.generator.cancel = cancel;
    Arena arena = {0};
    const bool is_written =
        open_output(&synthesis.cases, path, replaced, error) &&
        (!replaced ||
         open_output(&synthesis.answers, path_with_extension(&arena, path, ".ans"), true, error)) &&
        write_cases(&synthesis, recipe->cases, error) &&
        (replaced ? commit_both(&synthesis.cases, &synthesis.answers, replaced, error)
                  : output_commit(&synthesis.cases, error));
    output_discard(&synthesis.cases);
    output_discard(&synthesis.answers);
    generator_free(&synthesis.generator);
    workspace_free(&synthesis.workspace);
    arena_free(&arena);
    return is_written;
}

bool synthesize_file(const Recipe *recipe, const char *path, const Cancel *cancel, Error *error) {
    return synthesize(recipe, 0, path, NULL, cancel, error);
}

bool synthesize_directory(const Recipe *recipe, const char *directory, const Cancel *cancel,
                          Error *error) {
    const int width = snprintf(NULL, 0, "%" PRIu64, recipe->files);
    uint64_t replaced = 0;
    bool is_written = true;
    for (uint64_t i = 0; is_written && i < recipe->files; i++) {
        Arena arena = {0};
        const char *const name = arena_format(&arena, "%0*" PRIu64 ".in", width, i + 1);
        is_written =
            synthesize(recipe, i, path_join(&arena, directory, name), &replaced, cancel, error);
        arena_free(&arena);
    }
    if (replaced > 0) {
        tell("replaced %s that an earlier gen wrote in %s", phrase_counted(replaced, "file"),
             directory);
    }
    return is_written;
}
