/* judge's summary, for a terminal and as Markdown: a row for each program, what the files say about
 * the programs, and each first failure. What is indented is a block of code in Markdown. */
#include "commands/judge/judge.h"

#include "forest/strict.h"
#include "program/plugin.h"
#include "report/explain.h"
#include "report/table.h"

#define INDENT "    "

/* A CI page has a size limit, and the other reports have them all. */
enum { LISTED_ROWS = 24, LISTED_NAMES = 10, LISTED_SKIPPED_FILES = 100 };

static TableCell cell_share(uint64_t part, uint64_t whole) {
    return cell_figure(formatted("%s of %s", phrase_count(part), phrase_count(whole)));
}

static void program_columns(Table *table, const void *all, size_t row) {
    const JudgeResults *const results = all;
    const JudgedProgram *const judged = &results->programs.items[row];
    const uint64_t passed = judged->files[PROGRAM_PASSED];
    const size_t slowest = judged->slowest;
    const bool has_run = slowest != NO_INPUT;
    COLUMN(table, "#", NULL, cell_count(row + 1));
    COLUMN(table, "program", "program", cell_text(judged->program->name));
    COLUMN(table, "status", NULL, cell_word(program_status_word(judged->status)));
    COLUMN(table, NULL, "status", cell_word(program_status_name(judged->status)));
    COLUMN(table, "files passed", NULL, cell_share(passed, results->files.count));
    COLUMN(table, NULL, "files_passed", cell_count(passed));
    COLUMN(table, NULL, "files", cell_count(results->files.count));
    COLUMN(table, "right cases", NULL, cell_share(judged->right_cases, results->cases));
    COLUMN(table, NULL, "right_cases", cell_count(judged->right_cases));
    COLUMN(table, NULL, "cases", cell_count(results->cases));
    COLUMN(table, "timeouts", NULL, cell_count(judged->files[PROGRAM_TIMEOUT]));
    COLUMN(table, "crashes", NULL, cell_count(judged->files[PROGRAM_CRASH]));
    COLUMN(table, NULL, "cpu_ns", cell_time(judged->used.cpu_ns));
    COLUMN(table, "peak memory", "peak_bytes", cell_bytes(judged->used.peak_bytes));
    COLUMN(table, "slowest", NULL,
           has_run ? cell_time(judged->grades[slowest].used.wall_ns) : NO_FIGURE);
    COLUMN(table, "file", NULL,
           cell_text(has_run ? results->files.items[slowest].input->name : ""));
    COLUMN(table, NULL, "detail", cell_text(judged->detail));
}

static void print_programs(FILE *out, const JudgeResults *results, Markup markup) {
    print_table(out, markup, (Rows){results, results->programs.count, program_columns, NULL});
}

static size_t count_files(const JudgeResults *results, FileTest *test) {
    size_t count = 0;
    for_each (file, results->files) count += test(results, file);
    return count;
}

static char letter_of(const JudgeResults *results, size_t program, size_t file) {
    static const char LETTERS[PROGRAM_STATUSES] = {
        [PROGRAM_PASSED] = '.',  [PROGRAM_WRONG] = 'W',  [PROGRAM_TIMEOUT] = 'T',
        [PROGRAM_CRASH] = 'C',   [PROGRAM_MEMORY] = 'M', [PROGRAM_COMPILE_ERROR] = '-',
        [PROGRAM_UNTESTED] = '-'};
    const Grade *const grade = &results->programs.items[program].grades[file];
    return grade->is_done ? LETTERS[grade->status] : '?';
}

static void print_grid(FILE *out, const JudgeResults *results, Markup markup) {
    const size_t count = count_files(results, file_separates);
    if (count == 0) {
        if (results->is_finished) print(out, "No file tells the programs apart.\n\n");
        return;
    }
    print(out, "Files that tell the programs apart (W wrong, T timeout, C crash, M memory):\n%s  ",
          markup == AS_MARKDOWN ? "\n" : "");
    const size_t programs = results->programs.count;
    const int width = (int)strlen(phrase_count(programs));
    for (size_t i = 0; i < programs; i++) print(out, "  %*zu", width, i + 1);
    for (size_t file = 0, listed = 0; file < results->files.count && listed < LISTED_ROWS; file++) {
        if (!file_separates(results, &results->files.items[file])) continue;
        listed++;
        print(out, "\n  ");
        for (size_t i = 0; i < programs; i++) {
            print(out, "  %*c", width, letter_of(results, i, file));
        }
        print(out, "  ");
        print_text(out, AS_PLAIN, results->files.items[file].input->name);
    }
    if (count > LISTED_ROWS) {
        print(out, "\n" INDENT "and %s", phrase_counted(count - LISTED_ROWS, "other file"));
    }
    print(out, "\n\n");
}

static void print_names(FILE *out, const JudgeResults *results, Markup markup, const char *title,
                        FileTest *test, size_t most) {
    const size_t count = count_files(results, test);
    if (count == 0) return;
    print(out, "%s (%s):", title, phrase_count(count));
    for (size_t i = 0, listed = 0; i < results->files.count && listed < most; i++) {
        if (!test(results, &results->files.items[i])) continue;
        print(out, "%s", listed++ ? ", " : " ");
        print_text(out, markup, results->files.items[i].input->name);
    }
    if (count > most) print(out, " and %s more", phrase_count(count - most));
    print(out, "\n\n");
}

static void print_what_files_show(FILE *out, const JudgeResults *results, Markup markup) {
    if (results->compiled < 2 || results->files.count == 0) return;
    print_grid(out, results, markup);
    print_names(out, results, markup, "Files that no program fails", file_fails_none, LISTED_NAMES);
    print_names(out, results, markup, "Files that every program fails", file_fails_all,
                LISTED_NAMES);
    const size_t broken = results->programs.count - results->compiled - results->untested;
    if (results->failing - broken < 2) return;
    print_names(out, results, markup, "Files that are enough to fail every failing program",
                file_is_covering, results->programs.count);
}

/* A solver keeps its thread count, because a race needs more than one worker. */
static void print_program_flag(FILE *out, const Program *program) {
    if (program->solver) {
        const char *const path = plugin_path(program->solver);
        print(out, "--solver ");
        print_shell_word(
            out, solver_with_threads(path ? path : program->solver->name, program->threads));
    } else if (program->file.origin == ORIGIN_SUBMITTED) {
        print(out, "--submissions "); /* alone, as a --program, it would have more rights */
        print_shell_word(out, program->file.found_in);
    } else if (program->file.path) {
        print(out, "--program ");
        print_shell_word(out, program->file.path);
    } else {
        print(out, "--command ");
        print_shell_word(out, command_line_as_text(&program->command));
    }
}

/* stress must allow the sides of the file, and hold the program to the same limits. */
static void print_shrink_command(FILE *out, const Settings *settings, const Program *program,
                                 const JudgedFile *file, const Grade *grade) {
    print(out, INDENT "dacey stress ");
    print_program_flag(out, program);
    if (program->file.entry && settings->entry) {
        print(out, " --entry ");
        print_shell_word(out, settings->entry);
    }
    if (settings->is_unconfined) print(out, " --unconfined");
    Limits limits = settings->limits;
    const uint32_t side = file->key->largest_side;
    if (side > CONTEST_SIDE) print(out, " --size %" PRIu32, side);
    if (grade->status != PROGRAM_TIMEOUT && limits.timeout == CHECKING_TIMEOUT) limits.timeout = 0;
    print(out, "%s ", limits_as_flags(limits));
    print_shell_word(out, file->input->path);
    print(out, "\n");
}

/* With commands that are ready to paste. */
static void print_first_failure(FILE *out, const JudgeResults *results, Markup markup,
                                const JudgedProgram *judged) {
    const JudgedFile *const file = &results->files.items[judged->first_failure];
    const Grade *const grade = &judged->grades[judged->first_failure];
    print_line(out, markup, ": ", formatted("%s: %s", file->input->path, grade->detail));
    if (markup == AS_MARKDOWN) print(out, "\n");
    print_stderr_tail(out, AS_PLAIN, grade->stderr_tail);
    if (grade->is_disputed) {
        print(out, INDENT "The answer file may be wrong: dacey's own solver agrees with the "
                          "program here.\n");
    }
    if (grade->first_wrong_case > 0 && grade->first_wrong_case <= file->key->cases) {
        print_explain_command(out, file->input->path, grade->first_wrong_case);
    }
    if (grade->cannot_start || judged->program->file.flags.count > 0) return;
    print_shrink_command(out, &results->call->settings, judged->program, file, grade);
}

static void print_failures(FILE *out, const JudgeResults *results, Markup markup) {
    const bool is_markdown = markup == AS_MARKDOWN;
    bool was_any_confined = false;
    for_each (judged, results->programs) {
        const bool has_compiled = !judged->program->file.compile_error;
        if (has_compiled && judged->first_failure == NO_INPUT) continue;
        was_any_confined |= judged->program->confinement && judged->status != PROGRAM_TIMEOUT &&
                            judged->status != PROGRAM_MEMORY;
        if (is_markdown) print(out, "Program ");
        print_toned(out, markup, TONE_BAD, judged->program->name);
        print(out, ": ");
        print_text(out, markup, program_status_word(judged->status));
        if (has_compiled) {
            print_first_failure(out, results, markup, judged);
        } else {
            print(out, "%s", is_markdown ? "\n\n" : "\n");
            print_lines(out, AS_PLAIN, INDENT, judged->detail);
        }
        print(out, "\n");
    }
    if (was_any_confined) {
        print(out, "Source programs are confined to their own files. For one that needs more, see "
                   "--unconfined.\n\n");
    }
}

static void show(FILE *out, Markup markup, const void *all) {
    const JudgeResults *const results = all;
    const size_t skipped =
        markup == AS_MARKDOWN ? min_size(results->skipped.count, LISTED_SKIPPED_FILES) : 0;
    for (size_t i = 0; i < skipped; i++) {
        print_line(out, markup, "- Not judged: ", results->skipped.items[i].key->problem);
    }
    if (skipped > 0) print(out, "\n");
    print_programs(out, results, markup);
    print(out, "\n");
    print_what_files_show(out, results, markup);
    print_failures(out, results, markup);
    size_t unanswered = 0;
    for_each (file, results->files) unanswered += file->key->answered.count == 0;
    if (unanswered > 0) {
        print(out, "The %s solver gave the answers for %s.\n\n", results->solver,
              phrase_share(unanswered, results->files.count, "file"));
    }
    const uint64_t litter = results->call->inputs.litter;
    if (litter > 0) print(out, "Skipped %s of litter.\n\n", phrase_counted(litter, "piece"));
}

static void show_failures(FILE *out, const void *results) {
    print_failures(out, results, AS_PLAIN);
}

static void list_tests(const void *all, Tests *tests) {
    const JudgeResults *const results = all;
    for_each (judged, results->programs) {
        for (size_t i = 0; i < results->files.count; i++) {
            const Grade *const grade = &judged->grades[i];
            if (!grade->is_done) continue;
            const char *const message = formatted("%s: %s", program_status_word(grade->status),
                                                  with_stderr(grade->detail, grade->stderr_tail));
            const TestStatus result = grade->status == PROGRAM_UNTESTED ? TEST_ERROR
                                      : grade->status                   ? TEST_FAILURE
                                                                        : TEST_PASSED;
            add_test(tests, (Test){result,
                                   formatted("%s: %s", judged->program->name,
                                             results->files.items[i].input->name),
                                   message, grade->used.wall_ns});
        }
    }
    for_each (file, results->skipped) {
        const TestStatus result = file->key->status == KEY_FAULTY ? TEST_ERROR : TEST_FAILURE;
        add_test(tests, (Test){result, file->input->name, file->key->problem});
    }
}

static const char *summarise(const void *all, const Ruling *ruling) {
    const JudgeResults *const results = all;
    if (ruling->kind == RULED_INCOMPLETE) return "judging stopped early";
    if (ruling->kind != RULED_FAILED) return "every program passes every file";
    TextBuilder line = {0};
    if (results->failing > 0) {
        text_add(&line, "%s", phrase_share(results->failing, results->programs.count, "program"));
    }
    if (results->untested > 0) {
        text_add(&line, "%s%s untested", line.count ? "; " : "",
                 phrase_counted(results->untested, "program"));
    }
    if (results->cases == 0 && results->files.count > 0) {
        text_add(&line, "%sthere is no case to judge the programs on", line.count ? "; " : "");
    }
    if (results->skipped.count > 0) {
        text_add(&line, "%s%s could not be judged", line.count ? "; " : "",
                 phrase_counted(results->skipped.count, "file"));
    }
    if (!results->is_finished) text_add(&line, "; judging stopped early");
    return text_keep(&line, LASTING);
}

Findings judge_findings(const JudgeResults *results) {
    static const Views VIEWS = {list_tests, summarise, show, show_failures};
    const bool is_complete = results->is_finished && results->skipped.count == 0;
    return (Findings){results, &VIEWS, is_complete, .wall_ns = results->wall_ns};
}

void write_judge_scores(FILE *out, const Report *report) {
    print_programs(out, report->findings.results, AS_CSV);
}
