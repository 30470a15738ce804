/* Learns what a workload holds, before anything is timed on it. */
#include "base/hash.h"
#include "files/open.h"
#include "measure/workload.h"
#include "run/answers.h"

#include <fcntl.h>

typedef struct {
    Workload *workload;
    const Cancel *cancel;
    bool keeps_verdicts;
    Fault fault;
} Inspection;

static bool expect(Inspection *inspection, const uint8_t *answers, size_t count) {
    if (buffer_append(&inspection->workload->expected, answers, count)) return true;
    fault_set(&inspection->fault, FAULT_MEMORY, OUT_OF_MEMORY);
    return false;
}

static bool take_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)tally;
    Inspection *const inspection = context;
    inspection->workload->cases += verdicts->count;
    return !inspection->keeps_verdicts || expect(inspection, verdicts->values, verdicts->count);
}

static bool take_fault(void *context, InputTally *tally) {
    Inspection *const inspection = context;
    if (!inspection->fault.kind) inspection->fault = tally->fault;
    return true;
}

static bool solve_file(Inspection *inspection, const Input *input) {
    const Job job = {
        .inputs = input,
        .input_count = 1,
        .solver = inspection->keeps_verdicts ? solver_trusted() : solver_default(),
        .isa = isa_chosen(),
        .cancel = inspection->cancel,
        .sink = {inspection, take_verdicts, take_fault},
    };
    if (!engine_run(&job, NULL)) fault_set(&inspection->fault, FAULT_MEMORY, OUT_OF_MEMORY);
    return !inspection->fault.kind;
}

static bool hash_file(Inspection *inspection, const Input *input) {
    if (input->kind == INPUT_STREAM || input->descriptor >= 0) {
        fault_set(&inspection->fault, FAULT_UNREADABLE,
                  "a workload is read many times, so it must be a file");
        return false;
    }
    uint64_t *const hash = &inspection->workload->hash;
    Reader reader = {0};
    bool is_read = reader_open(&reader, input, inspection->cancel, &inspection->fault);
    reader.encoding = ENCODING_UTF8;
    while (is_read && !reader.text.is_last &&
           (is_read = reader_fill(&reader, &inspection->fault))) {
        *hash = hash_bytes(*hash, reader.text.at, (size_t)(reader.text.end - reader.text.at));
        reader.text.at = reader.text.end;
    }
    *hash = hash_text(*hash, "");
    reader_free(&reader);
    return is_read;
}

static bool read_answers(Inspection *inspection, const char *path) {
    const Input input = input_from_entry(AT_FDCWD, path, path);
    Answers answers = {0};
    Answer answer = answers_open(&answers, &input, inspection->cancel, true)
                        ? answers_next(&answers)
                        : ANSWER_FAULT;
    while (answer < ANSWER_END && expect(inspection, &(uint8_t){(uint8_t)answer}, 1)) {
        answer = answers_next(&answers);
    }
    if (answer == ANSWER_FAULT) inspection->fault = answers.fault;
    answers_free(&answers);
    return answer == ANSWER_END;
}

static bool inspect_file(Inspection *inspection, const Input *input, const char *answers,
                         Error *error) {
    if (!hash_file(inspection, input) || !solve_file(inspection, input)) {
        fault_describe(&inspection->fault, input->path, error);
        return false;
    }
    if (answers && !read_answers(inspection, answers)) {
        fault_describe(&inspection->fault, answers, error);
        return false;
    }
    return expect(inspection, &(uint8_t){ANSWER_END}, 1) || fail_memory(error);
}

LoadStatus workload_inspect(Workload *workload, AnswerPolicy policy, bool needs_answers,
                            const Cancel *cancel, Error *error) {
    workload->hash = HASH_START;
    for (size_t i = 0; i < workload->inputs.count; i++) {
        const Input *const input = &workload->inputs.items[i];
        const char *const answers =
            needs_answers && policy != ANSWERS_IGNORE ? input->answers : NULL;
        Inspection inspection = {workload, cancel, .keeps_verdicts = needs_answers && !answers};
        if (!inspect_file(&inspection, input, answers, error)) return LOAD_BAD_INPUT;
        if (policy == ANSWERS_REQUIRE && !input->answers && !workload->recipe.family) {
            error_set(error, "%s: no answer file, and answers are required", input->path);
            return LOAD_MISSING_ANSWER;
        }
    }
    if (workload->cases > 0) return LOAD_OK;
    error_set(error, "the workload %s has no cases", workload->name);
    return LOAD_BAD_INPUT;
}
