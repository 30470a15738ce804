#include "commands/judge/judge.h"
#include "support/harness.h"

enum { PROGRAMS = 3 };

/* A text for each program, with a letter for each file: '.', 'W', 'T', 'C', or '?' for not run. The
 * time and the memory of a run are highest on the second file. */
static JudgeResults results_of(const char *const letters[PROGRAMS]) {
    static const char STATUSES[] = ".WTC";
    static const Program PROGRAM = {.name = "p", .command = {.text = "p", .directory = ""}};
    static const Invocation CALL = {0};
    static const AnswerKey KEY = {.cases = 2};
    JudgeResults results = {.call = &CALL, .is_finished = true, .solver = "auto"};
    for (size_t i = 0; i < strlen(*letters); i++) {
        Input *const input = arena_zeroed(LASTING, 1, sizeof *input);
        input->name = input->path = formatted("f%zu", i);
        array_add(&results.files, LASTING, (JudgedFile){.input = input, .key = &KEY});
        results.cases += KEY.cases;
    }
    for (size_t i = 0; i < PROGRAMS; i++) {
        Grade *const grades = arena_zeroed(LASTING, results.files.count, sizeof *grades);
        for (size_t j = 0; j < results.files.count; j++) {
            const char *const status = strchr(STATUSES, letters[i][j]);
            if (!status) continue;
            grades[j] = (Grade){
                .is_done = true,
                .status = (ProgramStatus)(status - STATUSES),
                .right_cases = *status == '.' ? KEY.cases : 0,
                .used = {.wall_ns = j == 1 ? 2000 : 1000, .peak_bytes = j == 1 ? 3000000 : 1000},
                .detail = "",
                .stderr_tail = ""};
        }
        array_add(&results.programs, LASTING,
                  (JudgedProgram){.program = &PROGRAM, .grades = grades});
    }
    judge_add_up(&results);
    return results;
}

static const char *report_of(Writer *writer, const char *const letters[PROGRAMS]) {
    const JudgeResults results = results_of(letters);
    Report report = {.command = "judge", .findings = judge_findings(&results)};
    report_rule(&report);
    FILE *const out = fopen("report", "we");
    require(out);
    writer(out, &report);
    require(fclose(out) == 0);
    return read_file("report");
}

TEST(a_file_that_all_programs_fail_separates_none) {
    assert_contains(report_of(write_judge_json, (const char *[]){"WW.", "T..", "C.."}),
                    "\"separating_files\": [\n    \"f1\"\n  ]");
}

TEST(the_table_has_the_slowest_file_and_the_highest_peak) {
    assert_contains(report_of(write_markdown, (const char *[]){"TCT.", "....", "...."}),
                    "| 1 | p | timeout | 1 of 4 | 2 of 8 | 2 | 1 | 3.00 MB | 2.00 us | f1 |\n");
}

TEST(a_program_has_the_status_of_its_first_failure) {
    assert_contains(report_of(write_judge_json, (const char *[]){".TW", "...", "..."}),
                    "\"name\": \"p\",\n      \"status\": \"timeout\"");
}

TEST(the_file_that_fails_most_is_chosen_first) {
    assert_contains(report_of(write_summary, (const char *[]){"W.W..", ".WT..", "...CC"}),
                    "every failing program (2): f2, f3\n");
}

TEST(a_run_that_was_not_done_is_no_pass) {
    const char *const text = report_of(write_summary, (const char *[]){"...", "..W", ".??"});
    assert_contains(text, "Files that no program fails (1): f0\n");
    assert_contains(text, "    .  W  ?  f2\n");
}

TEST(the_grid_counts_the_files_that_it_has_no_room_for) {
    assert_contains(report_of(write_summary, (const char *[]){"WWWWWWWWWWWWWWWWWWWWWWWWT.",
                                                              "..........................",
                                                              ".........................."}),
                    "    W  .  .  f23\n    and 1 other file\n");
}
