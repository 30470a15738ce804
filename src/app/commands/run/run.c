/* The engine hands each file's verdicts to take_verdicts, in one or more parts, and then calls
 * finish_file. Small files come from several workers at once. */
#include "commands/run/run.h"

#include "input/stall.h"
#include "report/run/digest.h"

/* Compares one file's verdicts with its answers as they arrive. The buffers of `answers` outlive
 * each file. After a fault, which is in answers.fault, the functions do nothing. */
typedef struct {
    Input input;
    Answers answers;
    uint64_t mismatched;
    Mismatch kept[KEPT_MISMATCHES];
    size_t prefetched_begin, prefetched_end; /* the inputs whose answers it last asked for */
} Check;

enum { PREFETCHED_FILES = 128 };

static void prefetch_after(Check *check, const Inputs *inputs, size_t index) {
    check->prefetched_begin = index + 1;
    check->prefetched_end = min_size(index + PREFETCHED_FILES, inputs->count);
    for (size_t i = check->prefetched_begin; i < check->prefetched_end; i++) {
        if (!inputs->items[i].answers) continue;
        const Input answers = input_listed(inputs->items[i].answers);
        source_prefetch(&check->answers.reader.source, &answers);
    }
}

/* Opens the answers of one input. If they had to come from the disk, it prefetches the next ones.
 */
static void check_open(Check *check, const Inputs *inputs, size_t index, const Cancel *cancel) {
    Answers *const answers = &check->answers;
    const uint64_t started = clock_ns();
    check->input = input_listed(inputs->items[index].answers);
    check->mismatched = 0;
    if (!answers_open(answers, &check->input, cancel) ||
        !reader_fill(&answers->reader, &answers->fault)) {
        return;
    }
    const bool was_prefetched = index >= check->prefetched_begin && index < check->prefetched_end;
    if (!was_prefetched && read_has_stalled(clock_ns() - started)) {
        prefetch_after(check, inputs, index);
    }
}

static void note_mismatch(Check *check, Answer answer, Mismatch mismatch) {
    const uint64_t index = check->mismatched++;
    if (index >= KEPT_MISMATCHES) return;
    const char *const word = answers_word(&check->answers, answer);
    mismatch.expected = answer == ANSWER_OTHER ? formatted("%s", word) : word;
    check->kept[index] = mismatch;
}

static Cases some_of(const Verdicts *all, uint64_t before, size_t first, size_t count) {
    return (Cases){
        .before = before + first,
        .verdicts = {.values = all->values + first,
                     .count = count,
                     .lines = all->lines + first,
                     .line_base = all->line_base,
                     .sides = all->sides ? all->sides + first : NULL,
                     .routes = all->routes,
                     .route_starts = all->route_starts ? all->route_starts + first : NULL},
    };
}

static void take_mismatch(Check *check, Cases one, CaseCsv *csv, Answer answer) {
    note_mismatch(check, answer,
                  (Mismatch){.number = one.before + 1,
                             .line = one.verdicts.line_base + *one.verdicts.lines,
                             .actual = verdict_word(*one.verdicts.values)});
    one.expected = answers_word(&check->answers, answer);
    if (csv && !check->answers.fault.kind) case_csv_add(csv, &one);
}

/* `before` cases came before these. `csv` may be NULL. */
static void check_verdicts(Check *check, uint64_t before, const Verdicts *verdicts, CaseCsv *csv) {
    for (size_t done = 0; done < verdicts->count && !check->answers.fault.kind; done++) {
        Answer answer = ANSWER_END;
        const size_t count = answers_match(&check->answers, verdicts->values + done,
                                           verdicts->count - done, &answer);
        Cases equal = some_of(verdicts, before, done, count);
        equal.is_as_expected = true;
        if (csv && count > 0) case_csv_add(csv, &equal);
        done += count;
        if (done < verdicts->count) {
            take_mismatch(check, some_of(verdicts, before, done, 1), csv, answer);
        }
    }
}

/* Counts the answers that are left after all `cases`. */
static void check_surplus(Check *check, uint64_t cases) {
    Answers *const answers = &check->answers;
    if (answers->fault.kind || (check->mismatched == 0 && answers_seem_ended(answers))) return;
    answers->is_surplus = true;
    for (Answer answer; (answer = answers_next(answers)) < ANSWER_END;) {
        note_mismatch(check, answer, (Mismatch){.number = ++cases, .line = answers->line});
    }
}

/* A file whose verdicts are arriving. Each worker keeps one for the next file, with its buffers. */
typedef struct {
    VerdictDigest digest;
    bool is_checked;
    Check check;
    Output verdicts, new_answers; /* each is started only if it is wanted */
    Arena paths;                  /* of those two */
} OpenFile;

/* Where a worker keeps its OpenFile between files. It fills a cache line, so workers share none. */
typedef union {
    OpenFile *file;
    char line[CACHE_LINE];
} Spare;

typedef struct {
    const Invocation *call;
    const RunOptions *options;
    CaseCsv *csv;
    FileResult *results;
    _Atomic uint64_t answers_written;
    Spare *spares; /* by worker */
} Run;

/* Where an input's verdicts go, from their directory; NULL if it is a directory that could not be
 * listed. */
static const char *verdicts_name(const Inputs *inputs, const Input *input, Arena *arena) {
    if (input->is_directory) return NULL;
    const Pairing *const pairing = &inputs->pairing;
    if (input->descriptor >= 0 || !pairing_shares_extension(pairing, input->path)) {
        return path_with_extension(arena, input->name, ".out");
    }
    const size_t length = unpacked_length(input->name, strlen(input->name));
    return arena_format(arena, "%.*s.out", (int)length, input->name);
}

static const char *verdicts_path(const Run *run, const Input *input, Arena *arena) {
    const char *const directory = run->options->verdicts;
    const char *const name = directory ? verdicts_name(&run->call->inputs, input, arena) : NULL;
    return name ? path_join(arena, directory, name) : NULL;
}

/* NULL unless the input is a file that lacks answers. */
static const char *new_answers_path(const Inputs *inputs, const Input *input, Arena *arena) {
    if (input->answers || input->kind != INPUT_FILE || input->descriptor >= 0) return NULL;
    return pairing_answers_path(&inputs->pairing, input, arena);
}

void run_claim_files(const Invocation *call) {
    const RunOptions *const options = call->settings.own;
    const Inputs *const inputs = &call->inputs;
    const bool minds_answers = call->settings.answers != ANSWERS_IGNORE;
    const OutputSeries verdicts = {options->verdicts, "verdicts", verdicts_name, .replaces = true,
                                   .minds_answers = minds_answers};
    /* These replace nothing, but two, or one and another output, may want the same name. */
    const OutputSeries answers = {"", "new answers", new_answers_path};
    if (options->verdicts) claim_series(&verdicts, inputs);
    if (options->writes_answers) claim_series(&answers, inputs);
    if (!minds_answers) return;
    for_each (input, *inputs) claim_companion(input, input->out_file, MAY_BE_ANSWERS);
}

static OpenFile *open_file(Run *run, InputTally *tally) {
    if (tally->state) return tally->state;
    const Invocation *const call = run->call;
    const Input *const input = tally->input;
    OpenFile *const spare = run->spares[tally->worker].file;
    OpenFile *const file = tally->state = spare ? spare : allocate(1, sizeof *file);
    run->spares[tally->worker].file = NULL;
    file->digest = DIGEST_START;
    file->is_checked = input->answers && call->settings.answers != ANSWERS_IGNORE;
    if (file->is_checked) check_open(&file->check, &call->inputs, tally->index, call->cancel);
    const char *path = verdicts_path(run, input, &file->paths);
    if (path) output_start(&file->verdicts, path, OUTPUT_REPLACE);
    path =
        run->options->writes_answers ? new_answers_path(&call->inputs, input, &file->paths) : NULL;
    if (path) output_start(&file->new_answers, path, OUTPUT_CREATE);
    if (run->csv) case_csv_begin_file(run->csv, input);
    return file;
}

static void free_file(OpenFile *file) {
    if (file) answers_free(&file->check.answers);
    free(file);
}

static void free_spare(void *context, uint32_t worker) {
    Spare *const spare = &((Run *)context)->spares[worker];
    free_file(spare->file);
    spare->file = NULL;
}

static void close_file(Run *run, const InputTally *tally, bool is_counted) {
    OpenFile *const file = tally->state;
    if (!file) return;
    if (run->csv && !is_counted) case_csv_drop_file(run->csv);
    output_discard(&file->verdicts);
    output_discard(&file->new_answers);
    reader_close(&file->check.answers.reader);
    arena_free(&file->paths);
    free_file(run->spares[tally->worker].file);
    run->spares[tally->worker].file = file;
}

static bool take_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    Run *const run = context;
    CaseCsv *const csv = run->csv;
    OpenFile *const file = open_file(run, tally);
    digest_add(&file->digest, verdicts->values, verdicts->count);
    output_verdicts(&file->verdicts, verdicts->values, verdicts->count);
    output_verdicts(&file->new_answers, verdicts->values, verdicts->count);
    if (file->is_checked) {
        check_verdicts(&file->check, tally->cases, verdicts, csv);
    } else if (csv) {
        case_csv_add(csv, &(Cases){.before = tally->cases, .verdicts = *verdicts});
    }
    return true;
}

/* The message starts with the answer file's name, or with the input's if that file is outside the
 * root. */
static void describe_answers_fault(const Fault *fault, const Input *input, const char *prefix,
                                   Error *error) {
    const size_t length = strlen(prefix);
    if ((*input->answers == '/') == (*prefix == '/') &&
        strncmp(input->answers, prefix, length) == 0) {
        fault_describe(fault, input->answers + length, error);
        return;
    }
    Error cause;
    fault_describe(fault, input->answers, &cause);
    error_set(error, "%s: its answers: %s", input->name, cause.text);
}

static bool commit_outputs(Run *run, OpenFile *file, Error *error) {
    if (file->verdicts.path && !commit_verdicts(&file->verdicts, error)) return false;
    if (!file->new_answers.path) return true;
    if (!output_commit(&file->new_answers, error)) return false;
    run->answers_written += !file->new_answers.was_name_taken;
    return true;
}

/* Finishes the check and commits the outputs. Returns why the file is in error, if it is. */
static FaultKind conclude(Run *run, InputTally *tally, Error *error) {
    if (tally->fault.kind) {
        fault_describe(&tally->fault, tally->input->name, error);
        return tally->fault.kind;
    }
    OpenFile *const file = open_file(run, tally);
    const Fault *const fault = &file->check.answers.fault;
    if (file->is_checked) check_surplus(&file->check, tally->cases);
    if (file->is_checked && fault->kind) {
        describe_answers_fault(fault, tally->input, run->call->inputs.prefix, error);
        return fault->kind;
    }
    Error cause;
    if (commit_outputs(run, file, &cause)) return FAULT_NONE;
    error_set(error, "%s: %s", tally->input->name, cause.text);
    return FAULT_UNWRITABLE;
}

/* The verdicts of an earlier run must not pass for those of this one. */
static void record_error(const Run *run, const Input *input, const Error *error,
                         FileResult *result) {
    const char *const stale = verdicts_path(run, input, LASTING);
    Error removal;
    result->status = FILE_ERROR;
    result->error = !stale || remove_verdicts(stale, &removal)
                        ? formatted("%s", error->text)
                        : formatted("%s; %s", error->text, removal.text);
}

static void record_verdicts(const Run *run, const InputTally *tally, FileResult *result) {
    const OpenFile *const file = tally->state;
    result->cases = tally->cases;
    result->yes = file->digest.yes;
    result->verdicts_hash = digest_hash(&file->digest);
    result->has_verdicts_hash = true;
    result->bytes = tally->bytes;
    if (!file->is_checked) {
        result->status =
            run->call->settings.answers == ANSWERS_REQUIRE ? FILE_MISSING_ANSWER : FILE_UNCHECKED;
    } else if (file->check.mismatched == 0) {
        result->status = FILE_PASSED;
    } else {
        const size_t count = min_size(file->check.mismatched, KEPT_MISMATCHES);
        result->status = FILE_MISMATCH;
        result->mismatched = file->check.mismatched;
        result->mismatch_count = (uint16_t)count;
        result->mismatches = memcpy(arena_zeroed(LASTING, count, sizeof(Mismatch)),
                                    file->check.kept, count * sizeof(Mismatch));
    }
}

static bool finish_file(void *context, InputTally *tally) {
    Run *const run = context;
    Error error;
    const FaultKind fault = conclude(run, tally, &error);
    FileResult result = {.name = tally->input->name, .timing = tally->timing};
    if (!fault) record_verdicts(run, tally, &result);
    close_file(run, tally, !fault);
    if (fault == FAULT_CANCELLED) return true;
    if (fault) record_error(run, tally->input, &error, &result);
    run->results[tally->index] = result;
    return !(run->options->fails_fast && file_status_is_failure(result.status));
}

static void pass_on_progress(void *context, uint64_t bytes, double fraction) {
    (void)context;
    show_progress("MB", (double)bytes / 1e6, fraction);
}

static void sum_up(const Invocation *call, const Usage *usage, RunResults *results) {
    for (size_t i = 0; i < call->inputs.count; i++) {
        if (results->files[i].name) results->files[results->file_count++] = results->files[i];
    }
    array_append(&results->busy_ns, LASTING, usage->busy_ns, usage->workers);
    results->threads = usage->threads;
    results->wall_ns = usage->wall_ns;
    results->is_complete = results->file_count == call->inputs.count && !is_cancelled(call->cancel);
    results_add_up(results);
}

void run_execute(const Invocation *call, CaseCsv *csv, RunResults *results) {
    results->files = arena_zeroed(LASTING, call->inputs.count, sizeof *results->files);
    Job job = settings_job(&call->settings);
    job.cancel = call->cancel;
    job.threads = engine_usable_threads(job.threads);
    Run run = {call, call->settings.own, csv, results->files,
               .spares = allocate(job.threads, sizeof(Spare))};
    job.inputs = call->inputs.items;
    job.input_count = call->inputs.count;
    job.sink = (Sink){
        .context = &run,
        .verdicts = take_verdicts,
        .finish = finish_file,
        .progress = pass_on_progress,
        .wants_sides = csv != NULL,
        .wants_routes = run.options->wants_routes,
        /* Under fail_fast no file may be finished, or saved, before those ahead of it. */
        .is_concurrent = !run.options->fails_fast && !csv,
    };
    if (job.sink.is_concurrent) job.sink.close_files = free_spare;
    Usage usage;
    need_memory(engine_run(&job, &usage));
    for (uint32_t i = 0; i < job.threads; i++) free_spare(&run, i);
    free(run.spares);
    results->answers_written = run.answers_written;
    sum_up(call, &usage, results);
}
