#include "program/result.h"

#include "base/unicode.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNAL_BASE = 128 };
enum { STDERR_TAIL_LINES = 10 };

const char *task_status_name(TaskStatus status) {
    static const char *const NAMES[TASK_STATUSES] = {[TASK_PASSED] = "passed",
                                                     [TASK_WRONG] = "wrong",
                                                     [TASK_TIMEOUT] = "timeout",
                                                     [TASK_FAILED] = "failed"};
    return NAMES[status];
}

Expected expected_at(const uint8_t *answers) {
    const uint8_t *const end = rawmemchr(answers, ANSWER_END);
    return (Expected){.answers = answers, .count = (size_t)(end - answers)};
}

void result_say(TaskResult *result, const char *format, ...) {
    const size_t length = strlen(result->detail);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(result->detail + length, sizeof result->detail - length, format, arguments);
    va_end(arguments);
}

/* `text` has room for the bytes, with each NUL among them stored, and for its end. */
static void copy_as_text(char *text, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i]) {
            *text++ = bytes[i];
        } else {
            text = stpcpy(text, STORED_NUL);
        }
    }
    *text = '\0';
}

void result_keep_stderr(TaskResult *result, const Ending *ending) {
    const char *const first = ending->stderr_end;
    const char *end = first + min_size(ending->stderr_bytes, sizeof ending->stderr_end);
    while (end > first && (end[-1] == '\n' || end[-1] == '\r')) end--;
    const char *start = end;
    size_t lines = 1;
    for (size_t size = sizeof "..."; start > first; start--) {
        size += start[-1] ? 1 : strlen(STORED_NUL);
        if (size > sizeof result->stderr_tail) break;
        if (start[-1] == '\n' && ++lines > STDERR_TAIL_LINES) break;
    }
    const bool is_cut = lines <= STDERR_TAIL_LINES && start < end &&
                        (start > first || ending->stderr_bytes > sizeof ending->stderr_end);
    copy_as_text(stpcpy(result->stderr_tail, is_cut ? "..." : ""), start, (size_t)(end - start));
}

/* Counts the next word, and returns whether it is the first wrong one. */
static bool compare_next(Marks *marks, Expected expected, Answer got) {
    const uint64_t index = marks->given++;
    const Answer wanted = (Answer)expected.answers[min_size(index, expected.count)];
    if (answers_agree(got, wanted)) return false;
    const bool is_first = marks->wrong_cases == 0;
    marks->wrong_cases += is_first || wanted != ANSWER_END;
    if (!is_first) return false;
    marks->first_wrong_case = index + 1;
    marks->expected = wanted;
    marks->got = got;
    if (got != ANSWER_OTHER) (void)stpcpy(marks->word, verdict_word(got));
    return true;
}

static void compare_end(Marks *marks, Expected expected) {
    if (marks->given >= expected.count) return;
    if (marks->wrong_cases == 0) {
        marks->first_wrong_case = marks->given + 1;
        marks->expected = (Answer)expected.answers[marks->given];
        marks->got = ANSWER_END;
    }
    marks->wrong_cases += expected.count - marks->given;
}

static void say_first_wrong(TaskResult *result) {
    static const char *const EXPECTED[] = {[ANSWER_NO] = "No",
                                           [ANSWER_YES] = "Yes",
                                           [ANSWER_OTHER] = "an answer that is no verdict",
                                           [ANSWER_END] = "no more verdicts"};
    const Marks *const marks = &result->marks;
    result_say(result, "case %" PRIu64 ": expected %s, got %s", marks->first_wrong_case,
               EXPECTED[marks->expected], marks->got == ANSWER_END ? "nothing" : marks->word);
}

static void rule_on_whole_output(TaskResult *result, Expected expected) {
    compare_end(&result->marks, expected);
    if (result->marks.wrong_cases == 0) return;
    result->status = TASK_WRONG;
    say_first_wrong(result);
}

void result_of_verdicts(TaskResult *result, Expected expected, const uint8_t *verdicts,
                        size_t count) {
    result->marks = (Marks){0};
    if (count != expected.count || memcmp(verdicts, expected.answers, count) != 0) {
        for (size_t i = 0; i < min_size(count, expected.count + 1); i++) {
            (void)compare_next(&result->marks, expected, (Answer)verdicts[i]);
        }
    }
    result->marks.given = count;
    rule_on_whole_output(result, expected);
}

/* Counts the words that are right, and returns the one after them. */
static Answer next_wrong(Marks *marks, Expected expected, Answers *output) {
    Answer word = ANSWER_END;
    if (marks->given < expected.count) {
        marks->given += answers_match(output, expected.answers + marks->given,
                                      expected.count - marks->given, &word);
    }
    return marks->given < expected.count ? word : answers_next(output);
}

/* Returns why the text could not be read to its end, if it could not. */
static Fault compare_text(Marks *marks, Expected expected, const char *text, size_t size) {
    const Input input = input_from_memory(text, size);
    Answers output = {0};
    const bool is_open =
        answers_open(&output, &input, NULL, false) && reader_fill(&output.reader, &output.fault);
    Answer word = is_open ? next_wrong(marks, expected, &output) : ANSWER_FAULT;
    for (; word < ANSWER_END; word = next_wrong(marks, expected, &output)) {
        if (compare_next(marks, expected, word) && word == ANSWER_OTHER) {
            copy_as_text(marks->word, output.word, output.word_size);
        }
    }
    answers_free(&output);
    return word == ANSWER_FAULT ? output.fault : (Fault){0};
}

static void say_exit(TaskResult *result, const Program *program, int status) {
    if (WIFSIGNALED(status)) {
        result->signal = WTERMSIG(status);
        result_say(result, "killed by signal %d (%s)", result->signal, strsignal(result->signal));
        return;
    }
    result->exit_code = WEXITSTATUS(status);
    result->cannot_start =
        result->exit_code == SHELL_NOT_FOUND || result->exit_code == SHELL_CANNOT_RUN;
    result_say(result, "exit code %d%s", result->exit_code,
               result->exit_code == SHELL_NOT_FOUND    ? " (command not found)"
               : result->exit_code == SHELL_CANNOT_RUN ? " (command not executable)"
                                                       : "");
    const int hidden = result->exit_code - SHELL_SIGNAL_BASE;
    if (hidden > 0 && hidden < SIGRTMIN && program_needs_shell(program)) {
        result_say(result, " (the shell's code for signal %d, %s)", hidden, strsignal(hidden));
    }
}

void result_of_ending(TaskResult *result, const Task *task, const Ending *ending) {
    result->status = TASK_FAILED;
    switch (ending->kind) {
    case END_EXITED: say_exit(result, &task->variant->program, ending->status); break;
    case END_NOT_STARTED:
        result->cannot_start = true;
        result_say(result, "cannot start it: %s", cause_of(ending->error_number).text);
        break;
    case END_TIMEOUT:
    case END_STOPPED:
        result->status = TASK_TIMEOUT;
        result_say(result, "not done after %g s", task->timeout);
        break;
    case END_FLOOD:
        result->status = TASK_WRONG;
        result_say(result, "stopped for printing far more than its verdicts");
        break;
    case END_UNSUPERVISED: result_say(result, "its parent process was killed"); break;
    }
}

/* A program's buffer may have held any number of further verdicts, so no case is blamed. */
static void rule_on_cut_output(TaskResult *result, const Task *task, Expected expected,
                               const Ending *ending) {
    const Marks *const marks = &result->marks;
    if (marks->wrong_cases > 0) {
        say_first_wrong(result);
        result_say(result, "; then ");
    }
    result_of_ending(result, task, ending);
    if (marks->wrong_cases == 0 && marks->given > 0) {
        result_say(result, ", with %" PRIu64 " of %zu verdicts printed", marks->given,
                   expected.count);
    }
}

/* The last word of a program that was cut short may be half of one. */
static size_t size_of_whole_words(const Buffer *output) {
    const char *const text = output->data;
    size_t size = output->size;
    while (size > 0 && text[size - 1] != '\n' && text[size - 1] != ' ') size--;
    return size;
}

bool result_of_program(TaskResult *result, const Task *task, Expected expected,
                       const Buffer *output, const Ending *ending, Error *error) {
    const bool is_whole = ending->kind == END_EXITED && ending->status == 0;
    const size_t size = is_whole ? output->size : size_of_whole_words(output);
    Fault fault = {0};
    result->marks = (Marks){0};
    if (expected.answers) fault = compare_text(&result->marks, expected, output->data, size);
    if (fault.kind == FAULT_MEMORY) return fail_memory(error);
    if (!is_whole) {
        rule_on_cut_output(result, task, expected, ending);
    } else if (fault.kind && result->marks.wrong_cases == 0) {
        compare_end(&result->marks, expected);
        result->status = TASK_WRONG;
        result_say(result, "its output: %s", fault.cause);
    } else if (expected.answers) {
        rule_on_whole_output(result, expected);
    }
    if (is_whole && ending->has_left_work && (result->status || task->workload)) {
        result_say(result, "%sit exited with work still running", result->status ? "; " : "");
        if (!result->status) result->status = TASK_FAILED;
    }
    if (result->status) result_keep_stderr(result, ending);
    return true;
}
