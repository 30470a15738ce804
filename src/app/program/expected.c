/* Chooses the solver that gives the answers, solves the inputs with it on the engine, and reads and
 * checks their answer files. */
#include "program/expected.h"

#include "engine/engine.h"
#include "files/open.h"
#include "program/plugin.h"

/* The built-in solvers are of two families with no search in common: the plain `reference` and
 * `queue`, which make up the trusted solver, and the fast ones. Where both families are judged, the
 * fast ones' agreement with the trusted solver is the check of the plain ones too. */
const Solver *answering_solver(const Program *programs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Solver *const solver = programs[i].solver;
        const bool is_plain =
            solver == solver_named("reference") || solver == solver_named("queue");
        if (solver && !plugin_path(solver) && !is_plain) return solver_trusted();
    }
    return count > 0 ? solver_default() : solver_trusted();
}

const char *answering_solver_name(const Solver *solver) {
    return solver == solver_trusted() ? "reference" : solver->name;
}

/* The engine's calls for one input touch only that input's key. */
typedef struct {
    const KeyRequest *request;
    AnswerKey *keys;
} KeyMaker;

static bool take_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    AnswerKey *const key = &((KeyMaker *)context)->keys[tally->index];
    for (size_t i = 0; i < verdicts->count; i++) {
        if (verdicts->sides[i] > key->largest_side) key->largest_side = verdicts->sides[i];
    }
    array_reserve(&key->solved, HEAP, verdicts->count + 1);
    memcpy(key->solved.items + key->cases, verdicts->values, verdicts->count);
    key->cases = key->solved.count += verdicts->count;
    return true;
}

static void mark_faulty(AnswerKey *key, const Fault *fault, const char *path) {
    need_memory(fault->kind != FAULT_MEMORY);
    key->status = KEY_FAULTY;
    key->problem = fault_text(fault, path);
}

static bool read_answers(AnswerKey *key, Answers *answers) {
    array_reserve(&key->answered, HEAP, (size_t)key->cases + 1);
    uint64_t count = 0;
    Answer answer = ANSWER_END;
    for (; (answer = answers_next(answers)) <= ANSWER_YES && count < key->cases; count++) {
        key->answered.items[count] = (uint8_t)answer;
        answers->is_surplus = count + 1 == key->cases;
    }
    key->answered.items[count] = ANSWER_END;
    key->answered.count = (size_t)count + 1;
    Fault *const fault = &answers->fault;
    if (answer == ANSWER_OTHER) {
        fault_set_at(fault, answers->line, 1, "expected Yes or No, but found '%s'", answers->word);
    } else if (answer <= ANSWER_YES) {
        fault_set_at(fault, answers->line, 1,
                     "more answers than cases, of which there are %" PRIu64, key->cases);
    } else if (answer == ANSWER_END && count < key->cases) {
        fault_set(fault, FAULT_MALFORMED, "fewer answers than cases: %" PRIu64 " for %" PRIu64,
                  count, key->cases);
    }
    return !fault->kind;
}

static void read_answer_file(AnswerKey *key, const char *path, const Cancel *cancel) {
    const Input input = input_listed(path);
    Answers answers = {0};
    if (!answers_open(&answers, &input, cancel) || !read_answers(key, &answers)) {
        mark_faulty(key, &answers.fault, path);
    }
    answers_free(&answers);
}

static bool has_answers_to_read(const KeyRequest *request, const Input *input) {
    return input->answers && request->policy != ANSWERS_IGNORE;
}

static bool finish_input(void *context, InputTally *tally) {
    const KeyMaker *const maker = context;
    const Input *const input = tally->input;
    AnswerKey *const key = &maker->keys[tally->index];
    array_add(&key->solved, HEAP, ANSWER_END);
    if (tally->fault.kind) {
        mark_faulty(key, &tally->fault, input->path);
    } else if (has_answers_to_read(maker->request, input)) {
        read_answer_file(key, input->answers, maker->request->cancel);
    } else if (maker->request->policy == ANSWERS_REQUIRE) {
        key->status = KEY_LACKS_ANSWERS;
        key->problem = formatted("%s: no answer file, and answers are required", input->path);
    }
    return true;
}

static Input refuse_stream(Input input) {
    if (input.kind != INPUT_STREAM && input.descriptor < 0) return input;
    input.kind = INPUT_BROKEN;
    input.problem = "it is read once for each program, so it must be a file";
    return input;
}

AnswerKey *answer_keys_make(const KeyRequest *request) {
    KeyMaker maker = {.request = request, .keys = allocate(request->count, sizeof(AnswerKey))};
    Input *const inputs = allocate(request->count, sizeof *inputs);
    bool only_counts = !request->wants_second_opinion;
    for (size_t i = 0; i < request->count; i++) {
        inputs[i] = refuse_stream(request->inputs[i]);
        only_counts &= has_answers_to_read(request, &inputs[i]);
    }
    const Job job = {
        .inputs = inputs,
        .input_count = request->count,
        .solver = only_counts ? solver_default() : request->solver,
        .isa = isa_chosen(),
        .threads = request->threads,
        .cancel = request->cancel,
        .sink = {.context = &maker,
                 .verdicts = take_verdicts,
                 .finish = finish_input,
                 .wants_sides = true,
                 .is_concurrent = true},
    };
    need_memory(engine_run(&job, NULL));
    free(inputs);
    return maker.keys;
}

void answer_keys_free(AnswerKey *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        array_free(&keys[i].solved);
        array_free(&keys[i].answered);
    }
    free(keys);
}

bool answer_key_is_disputed(const AnswerKey *key, const VerdictCheck *check) {
    return key->answered.count > 0 && check->first_wrong_case > 0 &&
           key->solved.items[min_size(check->first_wrong_case - 1, key->cases)] == check->got;
}

bool answer_file_is_disputed(const Input *input, const Program *program, const VerdictCheck *check,
                             const Cancel *cancel) {
    if (!input->answers || check->first_wrong_case == 0) return false;
    AnswerKey *const key = answer_keys_make(&(KeyRequest){.inputs = input,
                                                          .count = 1,
                                                          .policy = ANSWERS_AUTO,
                                                          .solver = answering_solver(program, 1),
                                                          .wants_second_opinion = true,
                                                          .cancel = cancel});
    const bool is_disputed =
        !is_cancelled(cancel) && key->status == KEY_READY && answer_key_is_disputed(key, check);
    answer_keys_free(key, 1);
    return is_disputed;
}
