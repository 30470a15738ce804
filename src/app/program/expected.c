#include "program/expected.h"

#include "engine/engine.h"
#include "files/open.h"

#include <stdlib.h>

/* The engine's calls for one input touch only that input's key. */
typedef struct {
    const KeyRequest *request;
    AnswerKey *keys;
} Making;

static bool append(AnswerKey *key, Buffer *buffer, const uint8_t *answers, size_t count) {
    if (buffer_append(buffer, answers, count)) return true;
    fault_set(&key->fault, FAULT_MEMORY, OUT_OF_MEMORY);
    return false;
}

static bool take_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    AnswerKey *const key = &((Making *)context)->keys[tally->index];
    key->cases += verdicts->count;
    for (size_t i = 0; i < verdicts->count; i++) {
        key->largest_side = (uint32_t)max_size(key->largest_side, verdicts->sides[i]);
    }
    return append(key, &key->solved, verdicts->values, verdicts->count);
}

static void read_answers(AnswerKey *key, const char *path, const Cancel *cancel) {
    const Input input = input_listed(path);
    Answers answers = {0};
    Answer answer =
        answers_open(&answers, &input, cancel, true) ? answers_next(&answers) : ANSWER_FAULT;
    while (answer != ANSWER_FAULT && append(key, &key->answered, &(uint8_t){(uint8_t)answer}, 1) &&
           answer != ANSWER_END) {
        answers.is_surplus = key->answered.size >= key->cases;
        answer = answers_next(&answers);
    }
    if (answer == ANSWER_FAULT) key->fault = answers.fault;
    key->is_fault_in_answers = key->fault.kind != FAULT_NONE;
    answers_free(&answers);
}

static bool finish_input(void *context, InputTally *tally) {
    const Making *const making = context;
    AnswerKey *const key = &making->keys[tally->index];
    if (!key->fault.kind) key->fault = tally->fault;
    if (!key->fault.kind && append(key, &key->solved, &(uint8_t){ANSWER_END}, 1) &&
        making->request->reads_answers && tally->input->answers) {
        read_answers(key, tally->input->answers, making->request->cancel);
    }
    return key->fault.kind != FAULT_MEMORY;
}

static Input refuse_stream(Input input) {
    if (input.kind != INPUT_STREAM && input.descriptor < 0) return input;
    input.kind = INPUT_BROKEN;
    input.problem = "it is read once for each program, so it must be a file";
    return input;
}

bool answer_keys_make(AnswerKey *keys, const KeyRequest *request) {
    Input *const inputs = calloc(request->count + 1, sizeof *inputs);
    if (!inputs) return false;
    for (size_t i = 0; i < request->count; i++) inputs[i] = refuse_stream(request->inputs[i]);
    const Job job = {
        .inputs = inputs,
        .input_count = request->count,
        .solver = request->solver,
        .isa = isa_chosen(),
        .threads = request->threads,
        .cancel = request->cancel,
        .sink = {.context = &(Making){.request = request, .keys = keys},
                 .verdicts = take_verdicts,
                 .finish = finish_input,
                 .wants_sides = true,
                 .is_concurrent = true},
    };
    bool has_memory = engine_run(&job, NULL);
    for (size_t i = 0; i < request->count; i++) has_memory &= keys[i].fault.kind != FAULT_MEMORY;
    free(inputs);
    return has_memory;
}

void answer_key_free(AnswerKey *key) {
    buffer_free(&key->solved);
    buffer_free(&key->answered);
}
