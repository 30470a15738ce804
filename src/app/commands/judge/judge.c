/* Runs every program on every file, and adds the grades up for each program and each file. */
#include "commands/judge/judge.h"

#define NO_CASE "there is no case to judge it on"

static const char *keep(const char *text) {
    return *text ? arena_copy(LASTING, text, strlen(text)) : "";
}

static Task task_for(const JudgeResults *results, const JudgedProgram *judged,
                     const JudgedFile *file, const Cancel *cancel) {
    return (Task){.program = judged->program,
                  .inputs = file->input,
                  .input_count = 1,
                  .expected = answer_key_expected(file->key),
                  .threads = program_own_threads(judged->program),
                  .limits = results->call->settings.limits,
                  .cancel = cancel};
}

/* Run number N is program N % programs on file N / programs. So if judging is interrupted, all
 * programs have got about as far. */
static bool grade_run(void *context, size_t run, Runner *runner, const Cancel *cancel,
                      Error *error) {
    const JudgeResults *const results = context;
    const JudgedProgram *const judged = &results->programs.items[run % results->programs.count];
    const size_t index = run / results->programs.count;
    const JudgedFile *const file = &results->files.items[index];
    const Task task = task_for(results, judged, file, cancel);
    TaskResult result;
    if (!runner_run(runner, &task, &result, error)) return false;
    const bool has_compiled = !judged->program->file.compile_error;
    if (result.status == PROGRAM_PASSED && results->cases == 0) {
        result.status = PROGRAM_UNTESTED;
        result_say(&result, NO_CASE);
    }
    judged->grades[index] = (Grade){.is_done = true,
                                    .status = result.status,
                                    .right_cases = result.check.right_cases,
                                    .wrong_cases = result.check.wrong_cases,
                                    .first_wrong_case = result.check.first_wrong_case,
                                    .cannot_start = result.cannot_start,
                                    .is_disputed = answer_key_is_disputed(file->key, &result.check),
                                    .used = result.used,
                                    .detail = keep(result.detail),
                                    .stderr_tail = has_compiled ? keep(result.stderr_tail) : ""};
    return true;
}

/* Sorts the inputs into those to judge and those to skip. */
static void list_files(JudgeResults *results) {
    const Invocation *const call = results->call;
    const Settings *const settings = &call->settings;
    const KeyRequest keys_wanted = {
        .inputs = call->inputs.items,
        .count = call->inputs.count,
        .policy = settings->answers,
        .solver = answering_solver(settings->programs.items, settings->programs.count),
        .wants_second_opinion = true,
        .threads = (uint32_t)settings->threads,
        .cancel = call->cancel};
    results->solver = answering_solver_name(keys_wanted.solver);
    static const AnswerKey *keys; /* they last, like the results that point to them */
    keys = answer_keys_make(&keys_wanted);
    if (is_cancelled(call->cancel)) return;
    for (size_t i = 0; i < keys_wanted.count; i++) {
        const JudgedFile file = {.input = &keys_wanted.inputs[i], .key = &keys[i]};
        const bool is_ready = file.key->status == KEY_READY;
        JudgedFiles *const files = is_ready ? &results->files : &results->skipped;
        array_add(files, LASTING, file);
        if (is_ready) results->cases += file.key->cases;
        if (!is_ready) tell_placed(file.key->problem);
        if (is_ready && file.key->cases == 0) add_warning("%s has no cases", file.input->path);
    }
}

Findings judge_run(Invocation *call) {
    const uint64_t started = clock_ns();
    JudgeResults *const results = lasting_copy((JudgeResults){.call = call});
    list_files(results);
    for_each (program, call->settings.programs) {
        Grade *const grades = arena_zeroed(LASTING, results->files.count, sizeof *grades);
        array_add(&results->programs, LASTING, (JudgedProgram){program, grades});
    }
    const size_t runs = results->programs.count * results->files.count;
    const ParallelWork work = {results,
                               grade_run,
                               "runs",
                               runs,
                               call->settings.threads,
                               call->settings.limits.memory_bytes,
                               call->cancel};
    Error error;
    const bool has_run = run_in_parallel(&work, &error);
    results->is_finished = has_run && !is_cancelled(call->cancel);
    results->wall_ns = clock_ns() - started;
    judge_add_up(results);
    if (!has_run) complain(&error);
    return judge_findings(results);
}

/* A program that could not be built says nothing about a file. */
static bool is_caught_by(const JudgedProgram *judged, size_t file) {
    const Grade *const grade = &judged->grades[file];
    return grade->is_done && grade->status != PROGRAM_PASSED &&
           grade->status != PROGRAM_COMPILE_ERROR && grade->status != PROGRAM_UNTESTED;
}

/* A program that nothing was found against has still not passed if a run is missing, or if there
 * was nothing to run it on. A file that could not be judged is no program's fault. */
static void set_status(const JudgeResults *results, JudgedProgram *judged) {
    judged->status = PROGRAM_UNTESTED;
    if (judged->program->file.compile_error) {
        if (!judged->program->file.is_untested) judged->status = PROGRAM_COMPILE_ERROR;
        judged->detail = judged->program->file.compile_error;
    } else if (judged->first_failure != NO_INPUT) {
        judged->status = judged->grades[judged->first_failure].status;
        judged->detail = judged->grades[judged->first_failure].detail;
    } else if (judged->right_cases == 0) {
        judged->detail =
            judged->files[PROGRAM_UNTESTED] > 0 ? NO_CASE : "it was not judged on any file";
    } else if (judged->files[PROGRAM_PASSED] < results->files.count) {
        judged->detail = "judging stopped before its last file";
    } else {
        judged->status = PROGRAM_PASSED;
        judged->detail = "";
    }
}

static void add_up_program(JudgeResults *results, JudgedProgram *judged) {
    const bool has_compiled = !judged->program->file.compile_error;
    judged->first_failure = judged->slowest = NO_INPUT;
    for (size_t i = 0; has_compiled && i < results->files.count; i++) {
        const Grade *const grade = &judged->grades[i];
        if (!grade->is_done) continue;
        judged->files[grade->status]++;
        judged->right_cases += grade->right_cases;
        resources_add(&judged->used, grade->used);
        if (judged->slowest == NO_INPUT ||
            grade->used.wall_ns > judged->grades[judged->slowest].used.wall_ns) {
            judged->slowest = i;
        }
        const bool is_caught = is_caught_by(judged, i);
        if (is_caught && judged->first_failure == NO_INPUT) judged->first_failure = i;
        results->files.items[i].failed_by += is_caught;
        results->files.items[i].passed_by += grade->status == PROGRAM_PASSED;
    }
    set_status(results, judged);
    results->compiled += has_compiled;
    results->failing += judged->status != PROGRAM_PASSED && judged->status != PROGRAM_UNTESTED;
    results->untested += judged->program->file.is_untested;
}

/* The first file that fails the most programs that are not caught yet, or NO_INPUT. */
static size_t best_next_file(const JudgeResults *results, const bool *is_caught) {
    size_t best = NO_INPUT;
    size_t most = 0;
    for (size_t file = 0; file < results->files.count; file++) {
        size_t count = 0;
        for (size_t i = 0; i < results->programs.count; i++) {
            count += !is_caught[i] && is_caught_by(&results->programs.items[i], file);
        }
        if (count <= most) continue;
        most = count;
        best = file;
    }
    return best;
}

/* The smallest such set is hard to find, and the greedy one is seldom much larger. */
static void choose_covering_files(JudgeResults *results) {
    bool *const is_caught = arena_zeroed(LASTING, results->programs.count, sizeof *is_caught);
    for (size_t file = 0; (file = best_next_file(results, is_caught)) != NO_INPUT;) {
        results->files.items[file].is_covering = true;
        for (size_t i = 0; i < results->programs.count; i++) {
            is_caught[i] |= is_caught_by(&results->programs.items[i], file);
        }
    }
}

void judge_add_up(JudgeResults *results) {
    for (size_t i = 0; i < results->programs.count; i++) {
        add_up_program(results, &results->programs.items[i]);
    }
    choose_covering_files(results);
}

bool file_separates(const JudgeResults *results, const JudgedFile *file) {
    (void)results;
    return file->passed_by > 0 && file->failed_by > 0;
}

bool file_fails_none(const JudgeResults *results, const JudgedFile *file) {
    return file->passed_by > 0 && file->passed_by == results->compiled;
}

bool file_fails_all(const JudgeResults *results, const JudgedFile *file) {
    return file->failed_by > 0 && file->failed_by == results->compiled;
}

bool file_is_covering(const JudgeResults *results, const JudgedFile *file) {
    (void)results;
    return file->is_covering;
}
