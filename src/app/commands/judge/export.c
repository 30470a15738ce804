/* judge's reports for other programs to read. They leave out the runs that were not done. */
#include "commands/judge/judge.h"
#include "report/table.h"

static json_t *grade_json(const JudgedFile *file, const Grade *grade) {
    json_t *const object = json_object();
    set_text(object, "name", file->input->name);
    set_text(object, "status", program_status_name(grade->status));
    set_count(object, "cases", file->key->cases);
    set_count(object, "right_cases", grade->right_cases);
    set_count(object, "wrong_cases", grade->wrong_cases);
    set_member(object, "first_wrong_case",
               grade->first_wrong_case ? count_json(grade->first_wrong_case) : json_null());
    set_count(object, "wall_ns", grade->used.wall_ns);
    set_count(object, "cpu_ns", grade->used.cpu_ns);
    set_count(object, "peak_bytes", grade->used.peak_bytes);
    set_text(object, "detail", grade->detail);
    set_text(object, "stderr", grade->stderr_tail);
    return object;
}

static json_t *program_json(const JudgeResults *results, const JudgedProgram *judged) {
    json_t *const files = json_array();
    for (size_t i = 0; i < results->files.count; i++) {
        if (!judged->grades[i].is_done) continue;
        add_item(files, grade_json(&results->files.items[i], &judged->grades[i]));
    }
    return json_pack("{so ss so so}", "name", text_json(judged->program->name), "status",
                     program_status_name(judged->status), "detail", text_json(judged->detail),
                     "files", files);
}

static json_t *names_json(const JudgeResults *results, FileTest *test) {
    json_t *const names = json_array();
    for_each (file, results->files) {
        if (test(results, file)) add_item(names, text_json(file->input->name));
    }
    return names;
}

void write_judge_json(FILE *out, const Report *report) {
    const JudgeResults *const results = report->findings.results;
    json_t *const object = json_head(report, NULL);
    json_t *const programs = set_array(object, "programs");
    for_each (judged, results->programs) add_item(programs, program_json(results, judged));
    set_member(object, "separating_files", names_json(results, file_separates));
    set_member(object, "unfailed_files", names_json(results, file_fails_none));
    set_member(object, "covering_files", names_json(results, file_is_covering));
    json_t *const skipped = set_array(object, "skipped_files");
    for_each (file, results->skipped) {
        add_item(skipped, json_pack("{so so}", "name", text_json(file->input->name), "detail",
                                    text_json(file->key->problem)));
    }
    print_json_document(out, object);
}

static const JudgedProgram *program_of_run(const JudgeResults *results, size_t run) {
    return &results->programs.items[run / max_size(results->files.count, 1)];
}

static bool is_run_done(const void *all, size_t run) {
    const JudgeResults *const results = all;
    return program_of_run(results, run)->grades[run % results->files.count].is_done;
}

static void run_columns(Table *table, const void *all, size_t run) {
    const JudgeResults *const results = all;
    const JudgedProgram *const judged = program_of_run(results, run);
    const size_t index = run % max_size(results->files.count, 1);
    const JudgedFile *const files = results->files.items;
    const Grade *const grade = &judged->grades[index];
    COLUMN(table, NULL, "program", cell_text(judged->program->name));
    COLUMN(table, NULL, "name", cell_text(files[index].input->name));
    COLUMN(table, NULL, "status", cell_word(program_status_name(grade->status)));
    COLUMN(table, NULL, "cases", cell_count(files[index].key->cases));
    COLUMN(table, NULL, "wrong_cases", cell_count(grade->wrong_cases));
    COLUMN(table, NULL, "first_wrong_case",
           grade->first_wrong_case ? cell_count(grade->first_wrong_case) : NO_FIGURE);
    COLUMN(table, NULL, "wall_ns", cell_time(grade->used.wall_ns));
    COLUMN(table, NULL, "cpu_ns", cell_time(grade->used.cpu_ns));
    COLUMN(table, NULL, "peak_bytes", cell_bytes(grade->used.peak_bytes));
    COLUMN(table, NULL, "detail", cell_text(grade->detail));
    COLUMN(table, NULL, "right_cases", cell_count(grade->right_cases));
}

void write_judge_csv(FILE *out, const Report *report) {
    const JudgeResults *const results = report->findings.results;
    const size_t runs = results->programs.count * results->files.count;
    print_table(out, AS_CSV, (Rows){results, runs, run_columns, is_run_done});
}
