/* Learns what a workload holds, before anything is timed on it. */
#include "base/hash.h"
#include "measure/workload.h"
#include "program/expected.h"

static bool hash_file(uint64_t *hash, const Input *input, const Cancel *cancel, Error *error) {
    Fault fault = {0};
    Reader reader = {0};
    bool is_read = reader_open(&reader, input, cancel, &fault);
    reader.encoding = ENCODING_UTF8;
    while (is_read && !reader.text.is_last && (is_read = reader_fill(&reader, &fault))) {
        *hash = hash_bytes(*hash, reader.text.at, (size_t)(reader.text.end - reader.text.at));
        reader.text.at = reader.text.end;
    }
    *hash = hash_text(*hash, "");
    reader_free(&reader);
    if (!is_read) fault_describe(&fault, input->path, error);
    return is_read;
}

static bool add_key(Workload *workload, const AnswerKey *key, const KeyRequest *request,
                    Error *error) {
    const Input *const input = request->inputs;
    if (is_cancelled(request->cancel)) return fail(error, "interrupted");
    if (key->fault.kind) {
        fault_describe(&key->fault, key->is_fault_in_answers ? input->answers : input->path, error);
        return false;
    }
    const Buffer *const expected = key->answered.size > 0 ? &key->answered : &key->solved;
    workload->cases += key->cases;
    return buffer_append(&workload->expected, expected->data, expected->size) || fail_memory(error);
}

static bool inspect_file(Workload *workload, const KeyRequest *request, Error *error) {
    AnswerKey key = {0};
    const bool is_inspected = (answer_keys_make(&key, request) || fail_memory(error)) &&
                              add_key(workload, &key, request, error) &&
                              hash_file(&workload->hash, request->inputs, request->cancel, error);
    answer_key_free(&key);
    return is_inspected;
}

LoadStatus workload_inspect(Workload *workload, AnswerPolicy policy, bool needs_answers,
                            const Cancel *cancel, Error *error) {
    workload->hash = HASH_START;
    for (size_t i = 0; i < workload->inputs.count; i++) {
        const Input *const input = &workload->inputs.items[i];
        const bool reads_answers = needs_answers && policy != ANSWERS_IGNORE && input->answers;
        /* Where its verdicts are not the ones expected, the solver only counts the cases. */
        const KeyRequest request = {
            .inputs = input,
            .count = 1,
            .solver = needs_answers && !reads_answers ? solver_trusted() : solver_default(),
            .reads_answers = reads_answers,
            .cancel = cancel,
        };
        if (!inspect_file(workload, &request, error)) return LOAD_BAD_INPUT;
        if (policy == ANSWERS_REQUIRE && !input->answers && !workload->recipe.family) {
            error_set(error, "%s: no answer file, and answers are required", input->path);
            return LOAD_MISSING_ANSWER;
        }
    }
    if (workload->cases > 0) return LOAD_OK;
    error_set(error, "the workload %s has no cases", workload->name);
    return LOAD_BAD_INPUT;
}
