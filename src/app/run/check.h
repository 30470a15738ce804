/* Compares one file's verdicts with its answers as they arrive. */
#ifndef DACEY_RUN_CHECK_H
#define DACEY_RUN_CHECK_H

#include "run/answers.h"
#include "run/results.h"

/* After a fault, which is in answers.fault, the other functions do nothing. */
typedef struct {
    Input input;
    Answers answers;
    uint64_t mismatched;
    Mismatch kept[KEPT_MISMATCHES];
    char words[KEPT_MISMATCHES][ANSWER_WORD_BYTES];
} Check;

void check_open(Check *check, const char *answers_path, const Cancel *cancel);

/* `before` cases came before these. */
void check_verdicts(Check *check, uint64_t before, const Verdicts *verdicts);

/* Counts the answers that are left after all `cases`. */
void check_surplus(Check *check, uint64_t cases);

void check_free(Check *check);

#endif
