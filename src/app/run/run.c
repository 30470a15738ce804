#include "run/run.h"

#include "files/output.h"
#include "files/path.h"
#include "run/check.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { VERDICTS_FILE, ANSWERS_FILE, COPIES };

typedef struct {
    const RunPlan *plan;
    RunResults *results;
    pthread_mutex_t lock; /* for results->arena and the flag */
    bool is_out_of_memory;
    _Atomic uint64_t answers_written;
} Run;

/* What one file needs while its verdicts arrive. */
typedef struct {
    uint64_t yes;
    bool is_checked;
    bool has_failed; /* to write a copy */
    Arena paths;
    Check check;
    Output copies[COPIES];
    Error error;
} FileRun;

static void open_copy(FileRun *file, size_t copy, const char *path, OutputMode mode) {
    if (file->has_failed) return;
    file->has_failed = path ? !path_make_parents(path, &file->error) ||
                                  !output_open(&file->copies[copy], path, mode, NULL, &file->error)
                            : !fail_memory(&file->error);
}

static FileRun *open_file(const RunPlan *plan, const Input *input) {
    FileRun *const file = malloc(sizeof *file);
    if (!file) return NULL;
    memset(file, 0, offsetof(FileRun, check));
    for (size_t i = 0; i < COPIES; i++) file->copies[i].file = NULL;
    file->is_checked = input->answers && plan->answers != ANSWERS_IGNORE;
    if (file->is_checked) check_open(&file->check, input->answers, plan->job.cancel);
    if (gets_verdicts(plan, input)) {
        open_copy(file, VERDICTS_FILE, verdicts_path(plan, input, &file->paths), OUTPUT_REPLACE);
    }
    if (gets_answers(plan, input)) {
        open_copy(file, ANSWERS_FILE, new_answers_path(plan, input, &file->paths), OUTPUT_CREATE);
    }
    return file;
}

static void close_file(FileRun *file) {
    if (!file) return;
    for (size_t i = 0; i < COPIES; i++) output_discard(&file->copies[i]);
    if (file->is_checked) check_free(&file->check);
    arena_free(&file->paths);
    free(file);
}

static bool stop_for_memory(Run *run) {
    pthread_mutex_lock(&run->lock);
    run->is_out_of_memory = true;
    pthread_mutex_unlock(&run->lock);
    return false;
}

static void write_copy(void *output, const void *bytes, size_t size) {
    output_write(output, bytes, size);
}

static bool take_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    Run *const run = context;
    if (tally->cases == 0) tally->state = open_file(run->plan, tally->input);
    FileRun *const file = tally->state;
    if (!file) return stop_for_memory(run);
    for (size_t i = 0; i < verdicts->count; i++) file->yes += verdicts->values[i];
    if (file->is_checked) check_verdicts(&file->check, tally->cases, verdicts);
    for (size_t i = 0; i < COPIES; i++) {
        if (!file->copies[i].file) continue;
        verdicts_write(verdicts->values, verdicts->count, write_copy, &file->copies[i]);
    }
    return true;
}

/* Finishes the check and saves the copies. Returns why the file is in error, if it is. */
static FaultKind conclude(const RunPlan *plan, const InputTally *tally, FileRun *file,
                          Error *error) {
    const Input *const input = tally->input;
    if (tally->fault.kind) {
        fault_describe(&tally->fault, input->name, error);
        return tally->fault.kind;
    }
    if (file->is_checked) check_surplus(&file->check, tally->cases);
    if (file->is_checked && file->check.answers.fault.kind) {
        fault_describe(&file->check.answers.fault, input->answers + strlen(plan->inputs->prefix),
                       error);
        return file->check.answers.fault.kind;
    }
    for (size_t i = 0; i < COPIES && !file->has_failed; i++) {
        file->has_failed = file->copies[i].file && !output_commit(&file->copies[i], &file->error);
    }
    if (!file->has_failed) return FAULT_NONE;
    error_set(error, "%s: %s", input->name, file->error.text);
    return FAULT_UNWRITABLE;
}

/* Old verdicts must not pass for those of a bad input. If the new ones just could not be saved,
 * the old file stays whole, as any output does. */
static bool keep_error(Run *run, const Input *input, const Error *error, bool is_bad_input,
                       FileResult *result) {
    Arena *const arena = &run->results->arena;
    result->status = STATUS_ERROR;
    result->error = arena_format(arena, "%s", error->text);
    if (!is_bad_input || !gets_verdicts(run->plan, input)) return result->error;
    const char *const stale = verdicts_path(run->plan, input, arena);
    Error removal;
    if (stale && !output_remove(stale, &removal)) {
        result->error = arena_format(arena, "%s; %s", error->text, removal.text);
    }
    return stale && result->error;
}

static bool keep_mismatches(Arena *arena, const Check *check, FileResult *result) {
    const size_t count = min_size(check->mismatched, KEPT_MISMATCHES);
    Mismatch *const kept = arena_zeroed(arena, count, sizeof *kept);
    if (!kept) return false;
    for (size_t i = 0; i < count; i++) {
        kept[i] = check->kept[i];
        if (!kept[i].expected) continue;
        kept[i].expected = arena_format(arena, "%s", kept[i].expected);
        if (!kept[i].expected) return false;
    }
    result->status = STATUS_MISMATCH;
    result->mismatched = check->mismatched;
    result->mismatches = kept;
    result->mismatch_count = (uint32_t)count;
    return true;
}

static bool record(Run *run, const InputTally *tally, FileRun *file, FileResult *result) {
    Error error;
    const FaultKind fault = conclude(run->plan, tally, file, &error);
    if (fault == FAULT_CANCELLED) return true;
    *result = (FileResult){.status = STATUS_PASSED, .timing = tally->timing};
    if (!fault) {
        result->cases = tally->cases;
        result->yes = file->yes;
        result->bytes = tally->bytes;
        run->answers_written += gets_answers(run->plan, tally->input);
    }
    bool has_memory = true;
    if (fault || (file->is_checked && file->check.mismatched)) {
        pthread_mutex_lock(&run->lock);
        has_memory = fault
                         ? keep_error(run, tally->input, &error, fault != FAULT_UNWRITABLE, result)
                         : keep_mismatches(&run->results->arena, &file->check, result);
        pthread_mutex_unlock(&run->lock);
    } else if (!file->is_checked) {
        result->status =
            run->plan->answers == ANSWERS_REQUIRE ? STATUS_MISSING_ANSWER : STATUS_UNCHECKED;
    }
    if (has_memory) result->name = tally->input->name;
    return has_memory;
}

static bool finish_file(void *context, InputTally *tally) {
    Run *const run = context;
    FileResult *const result = &run->results->files[tally->index];
    FileRun *file = tally->state;
    if (tally->cases == 0 && !tally->fault.kind) file = open_file(run->plan, tally->input);
    const bool has_memory = (file || tally->fault.kind) && record(run, tally, file, result);
    close_file(file);
    if (!has_memory) return stop_for_memory(run);
    return !(run->plan->fails_fast && result->name && status_is_failure(result->status));
}

static void pass_on_progress(void *context, uint64_t bytes) {
    const Sink *const sink = &((const Run *)context)->plan->job.sink;
    if (sink->progress) sink->progress(sink->context, bytes);
}

static bool sum_up(const RunPlan *plan, const Usage *usage, RunResults *results) {
    for (size_t i = 0; i < plan->inputs->count; i++) {
        if (results->files[i].name) results->files[results->file_count++] = results->files[i];
    }
    uint64_t *const busy_ns = arena_zeroed(&results->arena, usage->workers, sizeof *busy_ns);
    if (!busy_ns) return false;
    results->busy_ns = memcpy(busy_ns, usage->busy_ns, usage->workers * sizeof *busy_ns);
    results->workers = usage->workers;
    results->threads = usage->threads;
    results->wall_ns = usage->wall_ns;
    results->is_complete =
        results->file_count == plan->inputs->count && !is_cancelled(plan->job.cancel);
    return results_add_up(results);
}

bool run_execute(const RunPlan *plan, RunResults *results) {
    results->files = arena_zeroed(&results->arena, plan->inputs->count, sizeof *results->files);
    if (!results->files) return false;
    Run run = {.plan = plan, .results = results, .lock = PTHREAD_MUTEX_INITIALIZER};
    Job job = plan->job;
    job.inputs = plan->inputs->items;
    job.input_count = plan->inputs->count;
    /* Under fail_fast no file may be finished, or saved, before those ahead of it. */
    job.sink = (Sink){&run, take_verdicts, finish_file, pass_on_progress, !plan->fails_fast};
    Usage usage;
    const bool has_memory = engine_run(&job, &usage) && !run.is_out_of_memory;
    pthread_mutex_destroy(&run.lock);
    results->answers_written = run.answers_written;
    return has_memory && sum_up(plan, &usage, results);
}
