/* Who gives the answers, for judge, stress, bench and gate.
 *
 * An input's answer file gives them if it has one, and otherwise a built-in solver. An answer file
 * must hold one Yes or No for each case. Any other is faulty, like a malformed input: no program is
 * run against it, so none can pass or be blamed through it. */
#ifndef DACEY_PROGRAM_EXPECTED_H
#define DACEY_PROGRAM_EXPECTED_H

#include "program/program.h"

/* The solver to check these programs against, which shares no search with them. Without programs
 * it is the one for all the built-in solvers together. */
const Solver *answering_solver(const Program *programs, size_t count);

/* As users know it. */
const char *answering_solver_name(const Solver *solver);

/* An Answer in each byte, and ANSWER_END after them. */
typedef ARRAY(uint8_t) AnswerRow;

typedef enum {
    KEY_READY,
    KEY_LACKS_ANSWERS, /* that are required: a failed check */
    KEY_FAULTY,        /* the input or its answer file is malformed or unreadable: trouble */
} KeyStatus;

/* The verdicts that a right program gives for one input. */
typedef struct {
    KeyStatus status;    /* unless it is KEY_READY, only the problem means anything */
    const char *problem; /* "FILE:LINE:COLUMN: cause" or "FILE: cause" */
    AnswerRow solved;    /* by a built-in solver */
    AnswerRow answered;  /* from the answer file; empty if none was read */
    uint64_t cases;
    uint32_t largest_side;
} AnswerKey;

typedef struct {
    const Input *inputs; /* one that is not a regular file is faulty, and is not read */
    size_t count;
    AnswerPolicy policy;
    const Solver *solver; /* from answering_solver */
    /* Without it, `solved` may come from the fastest solver where an answer file outranks it. */
    bool wants_second_opinion;
    uint32_t threads;     /* 0 for one per CPU */
    const Cancel *cancel; /* once it is cancelled, the keys mean nothing */
} KeyRequest;

/* One for each input, for answer_keys_free. */
AnswerKey *answer_keys_make(const KeyRequest *request);
void answer_keys_free(AnswerKey *keys, size_t count);

/* As Task.expected wants them; there are `cases` and the end. */
static inline const uint8_t *answer_key_expected(const AnswerKey *key) {
    return key->answered.count > 0 ? key->answered.items : key->solved.items;
}

/* Whether the built-in solver sides with the program against the answer file, in the program's
 * first wrong case. */
bool answer_key_is_disputed(const AnswerKey *key, const VerdictCheck *check);

/* The same for a caller that has kept no key. It solves the input again, so call it only after a
 * failure. */
bool answer_file_is_disputed(const Input *input, const Program *program, const VerdictCheck *check,
                             const Cancel *cancel);

#endif
