/* Checks a program's output as the Kattis default validator does, and puts into words what was
 * wrong with it or with the way in which the program ended. */
#include "program/watch.h"

#include "base/unicode.h"

#include <signal.h>
#include <sys/wait.h>

enum { STDERR_FIRST_LINES = 5, STDERR_LAST_LINES = 10 };

#define MEBIBYTE 1048576.0

const char *program_status_word(ProgramStatus status) {
    static const char *const NAMES[PROGRAM_STATUSES] = {
        [PROGRAM_PASSED] = "passed",     [PROGRAM_WRONG] = "wrong",
        [PROGRAM_TIMEOUT] = "timeout",   [PROGRAM_CRASH] = "crash",
        [PROGRAM_MEMORY] = "memory",     [PROGRAM_COMPILE_ERROR] = "compile_error",
        [PROGRAM_UNTESTED] = "untested", [PROGRAM_SKIPPED] = "skipped",
    };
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

/* `text` has room for the bytes, with each NUL among them stored, and for its end, which is
 * returned. */
static char *copy_as_text(char *text, const char *bytes, const char *end) {
    for (; bytes < end; bytes++) text = *bytes ? mempcpy(text, bytes, 1) : stpcpy(text, STORED_NUL);
    *text = '\0';
    return text;
}

/* Java and the sanitizers put the cause first, and Python puts it last. */
void result_keep_stderr(TaskResult *result, const Ending *ending) {
    if (!result->status) return;
    const char *const first = ending->stderr_ends;
    const char *const middle = first + STDERR_END_BYTES;
    const bool has_gap = ending->stderr_bytes > sizeof ending->stderr_ends;
    const char *const floor = has_gap ? middle : first;
    const char *end = first + min_size(ending->stderr_bytes, sizeof ending->stderr_ends);
    while (end > floor && (end[-1] == '\n' || end[-1] == '\r')) end--;
    const char *head_end = first;
    for (size_t lines = 0; head_end < end && head_end < middle && lines < STDERR_FIRST_LINES;) {
        lines += *head_end++ == '\n';
    }
    const char *tail = end;
    for (size_t lines = 0; tail > floor && tail > head_end; tail--) {
        if (tail[-1] == '\n' && ++lines == STDERR_LAST_LINES) break;
    }
    char *text = copy_as_text(result->stderr_tail, first, head_end);
    if (has_gap || tail > head_end) {
        text = stpcpy(text, tail > floor && tail[-1] == '\n' ? "...\n" : "...");
    }
    (void)copy_as_text(text, tail, end);
}

/* Counts the next word, and returns whether it is the first wrong one. */
static bool compare_next(VerdictCheck *check, Expected expected, Answer got) {
    const uint64_t index = check->given++;
    const Answer wanted = (Answer)expected.answers[min_size(index, expected.count)];
    check->has_stray_word |= got == ANSWER_OTHER;
    check->right_cases += answers_agree(got, wanted) && !check->has_stray_word;
    if (answers_agree(got, wanted)) return false;
    const bool is_first = check->wrong_cases == 0;
    check->wrong_cases += is_first || wanted != ANSWER_END;
    if (!is_first) return false;
    check->first_wrong_case = index + 1;
    check->expected = wanted;
    check->got = got;
    if (got != ANSWER_OTHER) (void)stpcpy(check->word, verdict_word(got));
    return true;
}

static void compare_end(VerdictCheck *check, Expected expected) {
    if (check->given >= expected.count) return;
    if (check->wrong_cases == 0) {
        check->first_wrong_case = check->given + 1;
        check->expected = (Answer)expected.answers[check->given];
        check->got = ANSWER_END;
    }
    check->wrong_cases += expected.count - check->given;
}

static void say_first_wrong(TaskResult *result) {
    static const char *const EXPECTED[] = {[ANSWER_NO] = "No",
                                           [ANSWER_YES] = "Yes",
                                           [ANSWER_OTHER] = "an answer that is no verdict",
                                           [ANSWER_END] = "no more verdicts"};
    const VerdictCheck *const check = &result->check;
    result_say(result, "case %" PRIu64 ": expected %s, got %s", check->first_wrong_case,
               EXPECTED[check->expected], check->got == ANSWER_END ? "nothing" : check->word);
}

static void rule_on_whole_output(TaskResult *result, Expected expected) {
    compare_end(&result->check, expected);
    if (result->check.wrong_cases == 0) return;
    result->status = PROGRAM_WRONG;
    say_first_wrong(result);
}

void result_of_verdicts(TaskResult *result, Expected expected, const uint8_t *verdicts,
                        size_t count) {
    result->check = (VerdictCheck){0};
    if (count != expected.count || memcmp(verdicts, expected.answers, count) != 0) {
        for (size_t i = 0; i < min_size(count, expected.count + 1); i++) {
            (void)compare_next(&result->check, expected, (Answer)verdicts[i]);
        }
    } else {
        result->check.right_cases = count;
    }
    result->check.given = count;
    rule_on_whole_output(result, expected);
}

/* The six of ASCII: a space, and \t \n \v \f \r. */
static bool is_blank(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* What would make a word look right on a screen, or nothing. */
static const char *hidden_flaw(const char *word, size_t size) {
    const bool has_wide_mark =
        size >= 2 && (memcmp(word, "\xFF\xFE", 2) == 0 || memcmp(word, "\xFE\xFF", 2) == 0);
    const bool is_wide = size >= 4 && ((word[0] && !word[1] && word[2] && !word[3]) ||
                                       (!word[0] && word[1] && !word[2] && word[3]));
    if (has_wide_mark) return " (in UTF-16, with a byte order mark)";
    if (is_wide) return " (in UTF-16)";
    if (memmem(word, size, "\xEF\xBB\xBF", 3)) return " (with a byte order mark)";
    return memmem(word, size, "\xC2\xA0", 2) ? " (with a no-break space)" : "";
}

static void compare_output(VerdictCheck *check, Expected expected, const char *at,
                           const char *end) {
    for (;;) {
        while (at < end && is_blank(*at)) at++;
        if (at == end) return;
        const char *const word = at;
        while (at < end && !is_blank(*at)) at++;
        const size_t size = (size_t)(at - word);
        const Answer got = answer_in(word, at);
        if (compare_next(check, expected, got) && got == ANSWER_OTHER) {
            const char *const shown_end = size < SHOWN_WORD_BYTES ? at : word + SHOWN_WORD_BYTES;
            (void)stpcpy(copy_as_text(check->word, word, shown_end), hidden_flaw(word, size));
        }
    }
}

/* A program may exit with the shell's codes too. Only the shell signs a line with its name. */
static bool has_shell_complained(const Ending *ending) {
    const size_t size = min_size(ending->stderr_bytes, sizeof ending->stderr_ends);
    return memmem(ending->stderr_ends, size, SHELL_PATH ": ", strlen(SHELL_PATH ": "));
}

static void say_exit(TaskResult *result, const CommandLine *command, const Ending *ending) {
    if (WIFSIGNALED(ending->status)) {
        result->signal = WTERMSIG(ending->status);
        result_say(result, "killed by signal %d (%s)", result->signal, strsignal(result->signal));
        return;
    }
    const int code = result->exit_code = WEXITSTATUS(ending->status);
    result_say(result, "exit code %d", code);
    if (!command_line_needs_shell(command) && !ending->has_fallen_back) return;
    const int hidden = code - SHELL_SIGNAL_BASE;
    if (hidden > 0 && hidden < SIGRTMIN) {
        result_say(result, " (the shell's code for signal %d, %s)", hidden, strsignal(hidden));
    } else if ((code == SHELL_NOT_FOUND || code == SHELL_CANNOT_RUN) &&
               has_shell_complained(ending)) {
        result->cannot_start = true;
        result_say(result, " (command not %s)", code == SHELL_NOT_FOUND ? "found" : "executable");
    }
}

static void say_memory(TaskResult *result, Limits limits, uint64_t peak_bytes) {
    if (limits.memory_bytes && peak_bytes > limits.memory_bytes) {
        result_say(result, "used more than %g MiB of memory",
                   (double)limits.memory_bytes / MEBIBYTE);
    } else {
        result_say(result, "used more memory than the machine can spare");
    }
}

void result_of_ending(TaskResult *result, const Task *task, const Ending *ending) {
    result->status = PROGRAM_CRASH;
    switch (ending->kind) {
    case END_NOT_YET:
    case END_EXITED: say_exit(result, &task->program->command, ending); break;
    case END_NOT_STARTED:
        result->cannot_start = true;
        result_say(result, "cannot start it: %s", cause_of(ending->error_number).text);
        break;
    case END_TIMEOUT:
    case END_STOPPED:
        result->status = PROGRAM_TIMEOUT;
        result_say(result, "not done after %g s", task->limits.timeout);
        break;
    case END_CPU:
        result->status = PROGRAM_TIMEOUT;
        result_say(result, "not done after %g s of CPU time", task->limits.cpu_seconds);
        break;
    case END_MEMORY:
        result->status = PROGRAM_MEMORY;
        say_memory(result, task->limits, ending->used.peak_bytes);
        break;
    case END_FLOOD:
        result->status = PROGRAM_WRONG;
        result_say(result, "stopped for printing far more than its verdicts");
        break;
    case END_TERMINAL: result_say(result, "stopped for touching the terminal"); break;
    case END_UNSUPERVISED: result_say(result, "its parent process was killed"); break;
    }
}

static bool is_past(uint64_t ns, double seconds, uint64_t runs) {
    return seconds > 0 && (double)ns > seconds * (double)runs * (double)NS_PER_SECOND;
}

EndKind limit_overrun(Limits limits, Resources used, uint64_t runs) {
    if (limits.memory_bytes && used.peak_bytes > limits.memory_bytes) return END_MEMORY;
    if (limits.cpu_seconds > 0) {
        return is_past(used.cpu_ns, limits.cpu_seconds, runs) ? END_CPU : END_NOT_YET;
    }
    return is_past(used.wall_ns, limits.timeout, runs) ? END_TIMEOUT : END_NOT_YET;
}

/* A program's buffer may have held any number of further verdicts, so no case is blamed. */
static void rule_on_cut_output(TaskResult *result, const Task *task, Expected expected,
                               const Ending *ending) {
    const VerdictCheck *const check = &result->check;
    if (check->wrong_cases > 0) {
        say_first_wrong(result);
        result_say(result, "; then ");
    }
    result_of_ending(result, task, ending);
    if (check->wrong_cases == 0 && check->given > 0) {
        result_say(result, ", with %" PRIu64 " of %zu verdicts printed", check->given,
                   expected.count);
    }
}

void result_of_program(TaskResult *result, const Task *task, Expected expected,
                       const TextBuilder *output, const Ending *ending) {
    Ending ruled = *ending;
    /* The supervisor knows best which of the wall time was the program's. */
    const Limits limits = {.cpu_seconds = task->limits.cpu_seconds,
                           .memory_bytes = task->limits.memory_bytes};
    const EndKind overrun = limit_overrun(limits, ending->used, 1);
    const bool is_whole = ending->kind == END_EXITED && ending->status == 0;
    if (overrun && ending->kind == END_EXITED) ruled.kind = overrun;
    const char *const text = text_of(output);
    const char *end = text + output->count;
    while (!is_whole && end > text && !is_blank(end[-1])) end--; /* it may be half of a word */
    result->check = (VerdictCheck){0};
    if (expected.answers) compare_output(&result->check, expected, text, end);
    if (!is_whole || overrun) {
        rule_on_cut_output(result, task, expected, &ruled);
    } else if (expected.answers) {
        rule_on_whole_output(result, expected);
    }
    if (result->status && ending->status == 0 && ending->has_left_work) {
        result_say(result, "; it exited with work still running");
    }
    result_keep_stderr(result, ending);
}
