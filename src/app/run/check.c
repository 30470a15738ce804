#include "run/check.h"

#include "files/open.h"

#include <fcntl.h>
#include <string.h>

void check_open(Check *check, const char *answers_path, const Cancel *cancel) {
    check->input = input_from_entry(AT_FDCWD, answers_path, answers_path);
    check->answers = (Answers){0};
    check->mismatched = 0;
    (void)answers_open(&check->answers, &check->input, cancel, true);
}

/* A report's text cannot hold a NUL, so it is shown as a question mark. */
static void keep_word(char *kept, const char *word, size_t size) {
    memcpy(kept, word, size + 1);
    for (char *nul = kept; (nul = memchr(nul, '\0', (size_t)(kept + size - nul)));) *nul = '?';
}

static void note_mismatch(Check *check, Answer answer, Mismatch mismatch) {
    const uint64_t index = check->mismatched++;
    if (index >= KEPT_MISMATCHES) return;
    const char *const word = answers_word(&check->answers, answer);
    if (word) {
        keep_word(check->words[index], word,
                  answer == ANSWER_OTHER ? check->answers.word_size : strlen(word));
        mismatch.expected = check->words[index];
    }
    check->kept[index] = mismatch;
}

void check_verdicts(Check *check, uint64_t before, const Verdicts *verdicts) {
    for (size_t i = 0; i < verdicts->count && !check->answers.fault.kind; i++) {
        const Answer answer = answers_next(&check->answers);
        if (answer == verdicts->values[i]) continue;
        note_mismatch(check, answer,
                      (Mismatch){before + i + 1, verdicts->line_base + verdicts->lines[i], NULL,
                                 verdict_word(verdicts->values[i])});
    }
}

void check_surplus(Check *check, uint64_t cases) {
    while (!check->answers.fault.kind) {
        const Answer answer = answers_next(&check->answers);
        if (answer == ANSWER_END) return;
        note_mismatch(check, answer, (Mismatch){++cases, check->answers.line, NULL, NULL});
    }
}

void check_free(Check *check) {
    answers_free(&check->answers);
}
