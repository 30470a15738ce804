#include "files/read/answers.h"
#include "support/harness.h"

/* Reads `count` answers, and notes for each whether it is the verdict, and the line it ends on. */
static void compare(const Buffer *text, const uint8_t *verdicts, size_t count, bool is_in_bulk,
                    uint64_t *record) {
    const Input input = input_from_memory(text->data, text->size);
    Answers answers = {0};
    require(answers_open(&answers, &input, NULL));
    for (size_t done = 0; done < count; done++) {
        const size_t skipped =
            is_in_bulk ? answers_skip_equal(&answers, verdicts + done, count - done - 1) : 0;
        for (size_t i = skipped; i > 0; i--) record[done++] = 2 * (answers.line - i + 1) + 1;
        const bool is_equal = answers_next(&answers) == verdicts[done];
        record[done] = 2 * answers.line + is_equal;
    }
    answers_free(&answers);
}

TEST_EACH(the_bulk_comparison_equals_the_general_one, 2) {
    enum { COUNT = 30 };
    Random random = {5};
    for (size_t round = 0; round < 3000; round++) {
        uint8_t verdicts[COUNT];
        Buffer text = {0};
        for (size_t i = 0; i < COUNT; i++) {
            verdicts[i] = (uint8_t)random_below(&random, 2);
            const char *const word = verdict_word(verdicts[i] ^ (random_below(&random, 20) == 0));
            require(buffer_append(&text, word, strlen(word)) &&
                    buffer_append(&text, &"\r\n"[_i], 2 - _i));
        }
        if (round % 3) mutate(&text, &random);
        text.size -= round % 7;
        uint64_t records[2][COUNT];
        compare(&text, verdicts, COUNT, false, records[0]);
        compare(&text, verdicts, COUNT, true, records[1]);
        buffer_free(&text);
        require(memcmp(records[0], records[1], sizeof *records) == 0);
    }
}

TEST_EACH(regular_answers_are_all_taken_in_bulk, 2) {
    const char *const text = _i ? "No\r\nYes\r\nYes\r\n" : "No\nYes\nYes\n";
    const Input input = input_from_memory(text, strlen(text));
    Answers answers = {0};
    require(answers_open(&answers, &input, NULL) && reader_fill(&answers.reader, &answers.fault));
    ck_assert_uint_eq(answers_skip_equal(&answers, (const uint8_t[]){0, 1, 1, 0}, 4), 3);
    answers_free(&answers);
}

TEST(a_match_stops_after_the_first_word_that_differs) {
    static const char TEXT[] = "No\nYES no\nNo\nYes\nmaybe\nYes\nNo\n";
    static const uint8_t WANTED[] = {ANSWER_NO,  ANSWER_YES, ANSWER_NO, ANSWER_YES, ANSWER_NO,
                                     ANSWER_YES, ANSWER_YES, ANSWER_NO, ANSWER_NO};
    static const struct {
        size_t equal;
        Answer differing;
    } STEPS[] = {{3, ANSWER_NO}, {0, ANSWER_YES}, {0, ANSWER_OTHER}, {2, ANSWER_END}};
    const Input input = input_from_memory(TEXT, strlen(TEXT));
    Answers answers = {0};
    require(answers_open(&answers, &input, NULL));
    for (size_t i = 0, done = 0; i < COUNT_OF(STEPS); done += STEPS[i++].equal + 1) {
        Answer differing = ANSWER_FAULT;
        ck_assert_uint_eq(
            answers_match(&answers, WANTED + done, COUNT_OF(WANTED) - done, &differing),
            STEPS[i].equal);
        ck_assert_int_eq(differing, STEPS[i].differing);
    }
    answers_free(&answers);
}
