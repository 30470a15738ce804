/* Expected verdicts as text: words in any letter case, with any blanks and line ends between.
 * Comments, code fences, and titles above the first answer are skipped. */
#ifndef DACEY_FILES_READ_ANSWERS_H
#define DACEY_FILES_READ_ANSWERS_H

#include "input/reader.h"
#include "solver/workspace.h"
#include "support/prelude.h"

enum { ANSWER_WORD_BYTES = 24 };

typedef enum {
    ANSWER_NO = VERDICT_NO,
    ANSWER_YES = VERDICT_YES,
    ANSWER_OTHER, /* a word that is no verdict; it matches none */
    ANSWER_END,
    ANSWER_FAULT,
} Answer;

/* What --answers asks for. */
typedef enum { ANSWERS_AUTO, ANSWERS_REQUIRE, ANSWERS_IGNORE } AnswerPolicy;

/* Its name in flags and reports; NULL past the last. */
static inline const char *answer_policy_name(size_t policy) {
    static const char *const NAMES[] = {
        [ANSWERS_AUTO] = "auto", [ANSWERS_REQUIRE] = "require", [ANSWERS_IGNORE] = "ignore", NULL};
    return NAMES[policy];
}

/* A zeroed Answers is closed. */
typedef struct {
    Reader reader;
    bool has_begun;
    bool is_surplus;      /* the caller has all the answers that it expected */
    const char *at, *end; /* the rest of the current line */
    uint64_t line;
    char word[ANSWER_WORD_BYTES]; /* the start of the latest ANSWER_OTHER */
    Fault fault;
} Answers;

bool answers_open(Answers *answers, const Input *input, const Cancel *cancel);
Answer answers_next(Answers *answers);

/* What one word says. */
Answer answer_in(const char *word, const char *end);

/* Skips as many answers as are equal to `verdicts` and written as we write them, one on a line.
 * Returns their number. It is far faster than answers_next, which has to deal with what follows. */
size_t answers_skip_equal(Answers *answers, const uint8_t *verdicts, size_t count);

/* Reads words for as long as they are the `wanted` verdicts, and returns how many were. If that is
 * less than `count`, it has also read the next, which is `differing`. */
size_t answers_match(Answers *answers, const uint8_t *wanted, size_t count, Answer *differing);

/* Tells, without a further read, that no answer seems to be left; see SOURCE_SEEMS_ENDED. */
bool answers_seem_ended(const Answers *answers);

/* The word that answers_next has just returned as `answer`; NULL at the end. */
const char *answers_word(const Answers *answers, Answer answer);

void answers_free(Answers *answers);

static inline bool answers_agree(Answer one, Answer other) {
    return one == other && one != ANSWER_OTHER;
}

static inline const char *verdict_word(uint32_t verdict) {
    return verdict == VERDICT_YES ? "Yes" : "No";
}

/* Adds a line for each verdict. */
void verdicts_append(TextBuilder *text, const uint8_t *verdicts, size_t count);

#endif
