#include "files/read/answers.h"

#include "base/unicode.h"

bool answers_open(Answers *answers, const Input *input, const Cancel *cancel) {
    *answers = (Answers){.reader = answers->reader};
    return reader_open(&answers->reader, input, cancel, &answers->fault);
}

static const char *word_end(const char *at, const char *end) {
    while (at < end && skip_blanks(at, end) == at) at += utf8_decode(at, end).size;
    return at;
}

Answer answer_in(const char *word, const char *end) {
    if (end - word == 3 && strncasecmp(word, "yes", 3) == 0) return ANSWER_YES;
    return end - word == 2 && strncasecmp(word, "no", 2) == 0 ? ANSWER_NO : ANSWER_OTHER;
}

/* A title has several words or a final colon, and no verdict. One word alone may be a misspelt
 * answer, and skipping it would shift all the others. */
static bool is_decoration(const Answers *answers, const Line *line) {
    if (*line->first == '#' || line_is_fence(line)) return true;
    if (answers->has_begun) return false;
    size_t words = 0;
    const char *end = line->first;
    for (const char *word = end; word < line->end; word = skip_blanks(end, line->end), words++) {
        end = word_end(word, line->end);
        if (answer_in(word, end) != ANSWER_OTHER) return false;
    }
    return words > 1 || end[-1] == ':';
}

static void note_answer(Answers *answers) {
    answers->has_begun = true;
    if (!answers->is_surplus) reader_mark_useful(&answers->reader);
}

/* Moves to the next line with words in it. */
static bool find_words(Answers *answers) {
    for (Line line; reader_next_line(&answers->reader, &answers->line, &line, &answers->fault);) {
        if (line.first == line.end || is_decoration(answers, &line)) continue;
        answers->at = line.first;
        answers->end = line.end;
        note_answer(answers);
        return true;
    }
    return false;
}

static void keep_word(Answers *answers, const char *word, const char *end) {
    const size_t size = min_size((size_t)(end - word), sizeof answers->word - 1);
    for (size_t i = 0; i < size; i++) answers->word[i] = (char)(word[i] ? word[i] : '?');
    answers->word[size] = '\0';
}

Answer answers_next(Answers *answers) {
    if (answers->at == answers->end && !find_words(answers)) {
        return answers->fault.kind ? ANSWER_FAULT : ANSWER_END;
    }
    const char *const word = answers->at;
    const char *const end = word_end(word, answers->end);
    answers->at = skip_blanks(end, answers->end);
    const Answer answer = answer_in(word, end);
    if (answer == ANSWER_OTHER) keep_word(answers, word, end);
    return answer;
}

/* Each line is compared in one load of eight bytes, under a mask that covers just the line. */
size_t answers_skip_equal(Answers *answers, const uint8_t *verdicts, size_t count) {
    static const char LINES[2][2][8] = {{"No\n", "Yes\n"}, {"No\r\n", "Yes\r\n"}};
    if (answers->at != answers->end) return 0;
    const char *at = answers->reader.text.at;
    const char *const end = answers->reader.text.end;
    const bool is_crlf = end - at >= 4 && (at[2] == '\r' || at[3] == '\r');
    uint64_t lines[2];
    memcpy(lines, LINES[is_crlf], sizeof *LINES);
    const uint32_t no_size = is_crlf ? 4 : 3;
    const uint64_t masks[] = {low_bits(8 * no_size), low_bits(8 * no_size + 8)};
    size_t done = 0;
    for (; done < count; done++) {
        const uint8_t verdict = verdicts[done];
        uint64_t bytes = 0;
        memcpy(&bytes, at, sizeof bytes); /* the text is padded */
        if ((size_t)(end - at) < no_size + verdict || (bytes & masks[verdict]) != lines[verdict]) {
            break;
        }
        at += no_size + verdict;
    }
    answers->reader.text.at = at;
    answers->line += done;
    if (done > 0) note_answer(answers);
    return done;
}

size_t answers_match(Answers *answers, const uint8_t *wanted, size_t count, Answer *differing) {
    size_t done = 0;
    while ((done += answers_skip_equal(answers, wanted + done, count - done)) < count) {
        *differing = answers_next(answers);
        if (*differing != wanted[done]) break;
        done++;
    }
    return done;
}

bool answers_seem_ended(const Answers *answers) {
    return answers->at == answers->end && reader_seems_ended(&answers->reader);
}

const char *answers_word(const Answers *answers, Answer answer) {
    if (answer == ANSWER_NO || answer == ANSWER_YES) return verdict_word(answer);
    return answer == ANSWER_OTHER ? answers->word : NULL;
}

void answers_free(Answers *answers) {
    reader_free(&answers->reader);
}

/* Each line is copied as four bytes, and the next overwrites the one too many of a No. */
void verdicts_append(TextBuilder *text, const uint8_t *verdicts, size_t count) {
    static const char LINES[2][4] = {[VERDICT_NO] = "No\n", [VERDICT_YES] = {'Y', 'e', 's', '\n'}};
    array_reserve(text, HEAP, count * sizeof *LINES + 1);
    char *end = text->items + text->count;
    for (size_t i = 0; i < count; i++) {
        end = (char *)memcpy(end, LINES[verdicts[i]], sizeof *LINES) + 3 + verdicts[i];
    }
    *end = '\0';
    text->count = (size_t)(end - text->items);
}
