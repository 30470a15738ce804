#include "measure/pass.h"

#include "files/open.h"
#include "program/child.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SHELL_NOT_FOUND = 127 };

typedef struct {
    Trial *trial;
    const char *name; /* of what the variant is working on */
    Expectation *expectation;
    Timing *timing;
    Cancel deadline;
} Pass;

static Pass pass_start(Trial *trial, const Input *input, size_t files, Expectation *expectation) {
    const bool is_named = input && files == 1 && !trial->workload->is_generated;
    const bool is_numbered = input && files == 1 && trial->workload->inputs.count > 1;
    return (Pass){
        .trial = trial,
        .name = is_named      ? input->path
                : is_numbered ? input->name
                              : trial->workload->name,
        .expectation = expectation,
        .deadline = {.deadline_ns = clock_ns() + seconds_to_ns(trial->timeout) * files,
                     .parent = trial->cancel},
    };
}

static bool record_failure(const Pass *pass, TrialStatus status, const char *format, ...)
    PRINTF_LIKE(3);

/* Whatever goes wrong after a signal is the signal's doing, not the variant's. */
static bool record_failure(const Pass *pass, TrialStatus status, const char *format, ...) {
    Trial *const trial = pass->trial;
    if (is_cancelled(trial->cancel)) return false;
    char cause[256];
    char place[40] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const Expectation *const expectation = pass->expectation;
    if (expectation &&
        (status == TRIAL_WRONG || expectation->answers[expectation->matched] != ANSWER_END)) {
        (void)snprintf(place, sizeof place, " case %" PRIu64 ":", expectation->matched + 1);
    }
    trial->status = status;
    (void)snprintf(trial->detail, sizeof trial->detail, "%.200s:%s %s", pass->name, place, cause);
    return false;
}

static bool record_timeout(const Pass *pass) {
    return record_failure(pass, TRIAL_TIMEOUT, "not done after %g s", pass->trial->timeout);
}

/* `word` is NULL for ANSWER_END. */
static bool expect(const Pass *pass, Answer answer, const char *word) {
    static const char *const EXPECTED[] = {[ANSWER_NO] = "No",
                                           [ANSWER_YES] = "Yes",
                                           [ANSWER_OTHER] = "an answer that is no verdict",
                                           [ANSWER_END] = "no more verdicts"};
    const Answer expected = pass->expectation->answers[pass->expectation->matched];
    if (answer != expected || answer == ANSWER_OTHER) {
        return record_failure(pass, TRIAL_WRONG, "expected %s, got %s", EXPECTED[expected],
                              word ? word : "nothing");
    }
    pass->expectation->matched += answer != ANSWER_END;
    return true;
}

static bool take_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)tally;
    const Pass *const pass = context;
    for (size_t i = 0; pass->expectation && i < verdicts->count; i++) {
        if (!expect(pass, verdicts->values[i], verdict_word(verdicts->values[i]))) return false;
    }
    return true;
}

static bool finish_file(void *context, InputTally *tally) {
    const Pass *const pass = context;
    timing_add(pass->timing, tally->timing);
    if (pass->trial->status != TRIAL_OK || tally->fault.kind == FAULT_CANCELLED) return false;
    if (tally->fault.kind) return record_failure(pass, TRIAL_FAILED, "%s", tally->fault.cause);
    return !pass->expectation || expect(pass, ANSWER_END, NULL);
}

bool pass_solver(Trial *trial, const Input *inputs, size_t count, Expectation *expectation,
                 Timing *timing) {
    Pass pass = pass_start(trial, inputs, count, expectation);
    pass.timing = timing;
    const Job job = {
        .inputs = inputs,
        .input_count = count,
        .solver = trial->variant->solver,
        .isa = isa_chosen(),
        .threads = trial->threads,
        .cancel = &pass.deadline,
        .sink = {&pass, take_verdicts, finish_file},
    };
    if (!engine_run(&job, NULL)) return record_failure(&pass, TRIAL_FAILED, OUT_OF_MEMORY);
    return trial->status == TRIAL_OK && (!is_cancelled(&pass.deadline) || record_timeout(&pass));
}

/* Reads up to the end of the output or the first wrong word, so a flood is cut short. Whether the
 * output ended too soon is left open, since a crash is the better explanation. */
static bool read_output(const Pass *pass, const Child *child) {
    const Input output = input_from_descriptor(child->output, "");
    Answers answers = {0};
    Answer answer = answers_open(&answers, &output, &pass->deadline, false) ? answers_next(&answers)
                                                                            : ANSWER_FAULT;
    while (answer < ANSWER_END && expect(pass, answer, answers_word(&answers, answer))) {
        answer = answers_next(&answers);
    }
    answers_free(&answers);
    if (answer != ANSWER_FAULT) return answer == ANSWER_END;
    if (answers.fault.kind == FAULT_CANCELLED) return record_timeout(pass);
    return record_failure(pass, answers.fault.kind == FAULT_MALFORMED ? TRIAL_WRONG : TRIAL_FAILED,
                          "its output: %s", answers.fault.cause);
}

static bool judge_exit(const Pass *pass, int status) {
    if (WIFSIGNALED(status)) {
        return record_failure(pass, TRIAL_FAILED, "killed by signal %d (%s)", WTERMSIG(status),
                              strsignal(WTERMSIG(status)));
    }
    if (WEXITSTATUS(status) != 0) {
        return record_failure(pass, TRIAL_FAILED, "exit code %d%s", WEXITSTATUS(status),
                              WEXITSTATUS(status) == SHELL_NOT_FOUND ? " (command not found)" : "");
    }
    return !pass->expectation || expect(pass, ANSWER_END, NULL);
}

static bool run_child(const Pass *pass, const Launch *launch) {
    Child child;
    const int number = child_start(&child, launch);
    if (number)
        return record_failure(pass, TRIAL_FAILED, "cannot start it: %s", cause_of(number).text);
    const bool has_exited = (!launch->has_output || read_output(pass, &child)) &&
                            (child_wait(&child, &pass->deadline) || record_timeout(pass));
    const int status = child_end(&child);
    /* Half a word from a program that then crashed is better explained by the crash. */
    const bool has_crashed = WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL;
    if (has_crashed) return judge_exit(pass, status);
    return has_exited && judge_exit(pass, status) && !is_cancelled(pass->trial->cancel);
}

bool pass_program(Trial *trial, const Input *input, Expectation *expectation) {
    const Pass pass =
        pass_start(trial, input, input ? 1 : trial->workload->inputs.count, expectation);
    const Launch launch = {
        .program = &trial->variant->program,
        .input = input ? open(input->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1,
        .has_output = expectation != NULL,
        .workload = input ? NULL : trial->workload->path,
    };
    if (input && launch.input < 0) {
        return record_failure(&pass, TRIAL_FAILED, "cannot read it: %s", cause_of(errno).text);
    }
    const bool is_good = run_child(&pass, &launch);
    if (input) (void)close(launch.input);
    return is_good;
}
