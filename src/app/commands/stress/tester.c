/* One program under test: how long to wait for it, a single run, and the diagnosis of a failure.
 *
 * A hang is a run that outlasts the timeout. Waiting that long at every step would leave no time to
 * shrink one, so the search and the shrinker cut runs short, which only raises a suspicion. It is
 * the small input at the end that gets the whole timeout. */
#include "commands/stress/tester.h"

#include "base/hash.h"
#include "commands/stress/shrink.h"

enum { MOST_RERUNS = 10, LEAST_RERUNS = 2 };

static const double FIRST_TIMEOUT = 1; /* until the program has finished a run */
static const double LEAST_SEARCH_TIMEOUT = 0.5, LEAST_SHRINK_TIMEOUT = 0.025, LEAST_HANG = 3;
static const double RERUN_TIME = 0.5; /* after which LEAST_RERUNS are enough */
/* Added while shrinking any failure but a hang, so that a busy machine does not change the result.
 */
static const double TIMEOUT_MARGIN = 0.25;
/* What shrinking a hang may use, and what it leaves beyond the time to confirm its result. */
static const double HANG_SHRINK_TIME = 5, SPARE_TIME = 0.2;

static double seconds_of(const TaskResult *result) {
    return (double)result->used.wall_ns / NS_PER_SECOND;
}

Timeouts timeouts_start(const Limits *limits) {
    return (Timeouts){.timeout = limits->timeout, .is_timeout_given = limits->is_time_given};
}

void timeouts_learn(Timeouts *timeouts, const TaskResult *result, uint64_t cells) {
    if (result->status == PROGRAM_TIMEOUT) return;
    const double seconds = seconds_of(result);
    if (timeouts->slowest_cells == 0 || seconds < timeouts->quickest) timeouts->quickest = seconds;
    if (seconds < timeouts->slowest) return;
    timeouts->slowest = seconds;
    timeouts->slowest_cells = cells;
}

double timeout_for_search(const Timeouts *timeouts) {
    if (timeouts->waits_in_full) return timeouts->timeout;
    const double least = timeouts->slowest_cells ? LEAST_SEARCH_TIMEOUT : FIRST_TIMEOUT;
    return fmin(fmax(10 * timeouts->slowest, least), timeouts->timeout);
}

/* Time to start, and time for the cells at the rate of the slowest run. */
double timeout_for_shrinking(const Timeouts *timeouts, uint64_t cells) {
    if (timeouts->slowest_cells == 0) return fmin(FIRST_TIMEOUT, timeouts->timeout);
    const double part = fmin((double)cells / (double)timeouts->slowest_cells, 1);
    const double to_start = fmax(5 * timeouts->quickest, LEAST_SHRINK_TIMEOUT);
    return fmin(to_start + 3 * timeouts->slowest * part, timeouts->timeout);
}

double shortest_hang(const Timeouts *timeouts) {
    if (timeouts->is_timeout_given) return timeouts->timeout;
    return fmin(fmax(30 * timeouts->slowest, LEAST_HANG), timeouts->timeout);
}

static uint64_t hash_of_files(const Strings *files) {
    uint64_t hash = HASH_START;
    for_each (file, *files) {
        struct stat status = {0};
        (void)stat(*file, &status); /* one that has gone counts as zeros */
        hash = hash_number(hash_number(hash, status.st_ino), (uint64_t)status.st_size);
        hash = hash_number(hash, (uint64_t)status.st_ctim.tv_sec);
        hash = hash_number(hash, (uint64_t)status.st_ctim.tv_nsec);
    }
    return hash;
}

TestedProgram tested_program_start(ProgramOutcome *outcome, const Limits *limits) {
    const Strings files = program_files(outcome->program);
    return (TestedProgram){.outcome = outcome,
                           .timeouts = timeouts_start(limits),
                           .files = files,
                           .files_hash = hash_of_files(&files)};
}

/* Any program may be a built-in solver in disguise, as `dacey solve` is. So the answers come from
 * `reference`, which shares no search with the others, and its own from the default solver. */
static const Solver *solver_to_check(const Program *program) {
    return program->solver == solver_named("reference") ? solver_default() : solver_trusted();
}

bool tester_run(Tester *tester, const Program *program, const Forests *cases, double timeout,
                TaskResult *result) {
    tester->cut_after = 0;
    if (tester->has_trouble || is_cancelled(tester->cancel)) return false;
    uint8_t answers[MOST_CASES + 1];
    answers[cases->count] = ANSWER_END;
    tester->workspace.isa = isa_chosen();
    tester->workspace.cancel = tester->cancel;
    if (!solver_solve(solver_to_check(program), &tester->workspace, cases->items, cases->count,
                      answers)) {
        need_memory(is_cancelled(tester->cancel));
        return false;
    }
    forests_to_text(cases, &tester->text);
    const Input input = input_from_memory(tester->text.items, tester->text.count);
    Task task = {.program = program,
                 .inputs = &input,
                 .input_count = 1,
                 .expected = answers,
                 .threads = program_own_threads(program),
                 .limits = tester->request->limits,
                 .cancel = tester->cancel};
    task.limits.timeout = timeout;
    const uint64_t start_ns = clock_ns();
    if (runner_run(tester->runner, &task, result, tester->trouble)) return true;
    tester->has_trouble = !is_cancelled(tester->cancel);
    if (!tester->has_trouble) tester->cut_after = (double)(clock_ns() - start_ns) / NS_PER_SECOND;
    return false;
}

void tester_free(Tester *tester) {
    workspace_free(&tester->workspace);
    array_free(&tester->text);
}

typedef enum { WRONG_VERDICT, NO_VERDICT, TOO_FEW_WORDS, TOO_MANY_WORDS } Mistake;

/* The number of words comes first: one too few or too many makes the later verdicts look wrong. */
static Mistake mistake_in(const VerdictCheck *check, size_t cases) {
    if (check->given != cases) return check->given < cases ? TOO_FEW_WORDS : TOO_MANY_WORDS;
    return check->got == ANSWER_OTHER ? NO_VERDICT : WRONG_VERDICT;
}

bool fail_alike(const TaskResult *a, size_t a_cases, const TaskResult *b, size_t b_cases) {
    if (a->status != b->status) return false;
    if (a->status == PROGRAM_CRASH) return a->signal == b->signal && a->exit_code == b->exit_code;
    return a->status != PROGRAM_WRONG ||
           mistake_in(&a->check, a_cases) == mistake_in(&b->check, b_cases);
}

/* The index of the case at which the program seems to have gone wrong. */
static size_t suspect_of(const TaskResult *result) {
    const VerdictCheck *const check = &result->check;
    return (size_t)(result->status == PROGRAM_WRONG ? check->first_wrong_case - 1 : check->given);
}

/* Its thread is the only one that touches the outcome and the timeouts. */
typedef struct {
    Tester *tester;
    ProgramOutcome *outcome;
    Timeouts *timeouts;
    TaskResult latest; /* of the latest input that failed while shrinking */
    double spent;      /* on shrinking a hang */
} Diagnosis;

static double seconds_left(const Diagnosis *diagnosis) {
    return ((double)diagnosis->tester->cancel->deadline_ns - (double)clock_ns()) / NS_PER_SECOND;
}

static bool run(Diagnosis *diagnosis, const Forests *cases, double timeout, TaskResult *result) {
    if (!tester_run(diagnosis->tester, diagnosis->outcome->program, cases,
                    fmin(timeout, diagnosis->timeouts->timeout), result)) {
        return false;
    }
    timeouts_learn(diagnosis->timeouts, result, cases->cells);
    return true;
}

static bool fails_as_before(const ProgramOutcome *outcome, const TaskResult *result, size_t cases) {
    return fail_alike(result, cases, &outcome->result, outcome->failing.count);
}

/* Runs the outcome's input several times more, and counts how often it fails alike. */
static void rerun(Diagnosis *diagnosis) {
    const double timeout = timeout_for_search(diagnosis->timeouts);
    ProgramOutcome *const outcome = diagnosis->outcome;
    outcome->reruns = outcome->failed_reruns = 0;
    double spent = 0;
    TaskResult result;
    while (outcome->reruns < (spent < RERUN_TIME ? MOST_RERUNS : LEAST_RERUNS) &&
           run(diagnosis, &outcome->failing, timeout, &result)) {
        spent += seconds_of(&result);
        outcome->reruns++;
        outcome->failed_reruns += fails_as_before(outcome, &result, outcome->failing.count);
    }
}

static void keep_latest(void *context) {
    Diagnosis *const diagnosis = context;
    diagnosis->outcome->result = diagnosis->latest;
}

static void shrink_failing(Diagnosis *diagnosis, TryInput *try_input) {
    ProgramOutcome *const outcome = diagnosis->outcome;
    const ShrinkRequest request = {.context = diagnosis,
                                   .try_input = try_input,
                                   .keep = keep_latest,
                                   .seed = diagnosis->tester->request->seed,
                                   .inputs_to_find = outcome->discovery.generated,
                                   .cancel = diagnosis->tester->cancel};
    outcome->is_shrunk = shrink(&outcome->failing, suspect_of(&outcome->result), &request);
}

static TryResult try_for_failure(void *context, const Forests *cases, size_t *suspect) {
    Diagnosis *const diagnosis = context;
    const double to_fail = seconds_of(&diagnosis->outcome->result);
    /* The last seconds go to confirming, unless there are still many cases to drop. */
    const bool is_short = diagnosis->outcome->failing.count <= 2;
    if (is_short && seconds_left(diagnosis) < 2 * LEAST_RERUNS * to_fail) return TRY_STOPPED;
    const double timeout =
        timeout_for_shrinking(diagnosis->timeouts, cases->cells) + 3 * to_fail + TIMEOUT_MARGIN;
    TaskResult result;
    if (!run(diagnosis, cases, timeout, &result)) return TRY_STOPPED;
    if (!fails_as_before(diagnosis->outcome, &result, cases->count)) return TRY_DIFFERS;
    *suspect = suspect_of(&result);
    diagnosis->latest = result;
    return TRY_FAILS;
}

static TryResult try_for_hang(void *context, const Forests *cases, size_t *suspect) {
    Diagnosis *const diagnosis = context;
    const double timeout = timeout_for_shrinking(diagnosis->timeouts, cases->cells);
    const double spare = seconds_left(diagnosis) - shortest_hang(diagnosis->timeouts) - SPARE_TIME;
    if (diagnosis->spent > HANG_SHRINK_TIME || spare < timeout) return TRY_STOPPED;
    TaskResult result;
    /* On a busy machine a program may not have had a CPU yet, so one that used none runs twice. */
    for (int i = 0; i < 2; i++) {
        if (!run(diagnosis, cases, timeout, &result)) return TRY_STOPPED;
        diagnosis->spent += seconds_of(&result);
        if (result.status != PROGRAM_TIMEOUT) return TRY_DIFFERS;
        if (result.used.cpu_ns > result.used.wall_ns / 2) break;
    }
    *suspect = suspect_of(&result);
    diagnosis->latest = result;
    return TRY_FAILS;
}

/* The one rule for a hang. Returns false if the program's time ended too soon to tell. */
static bool run_in_full(Diagnosis *diagnosis, TaskResult *result) {
    const Timeouts *const timeouts = diagnosis->timeouts;
    if (run(diagnosis, &diagnosis->outcome->failing, timeouts->timeout, result)) return true;
    const double lasted = diagnosis->tester->cut_after;
    *result = (TaskResult){.status = PROGRAM_TIMEOUT};
    (void)snprintf(result->detail, sizeof result->detail,
                   "still running after %.1f s, when its time ended", lasted);
    return lasted >= shortest_hang(timeouts);
}

/* Shrinks under a tight timeout, and keeps the result only if it fails with the whole one. */
static bool shrink_suspected_hang(Diagnosis *diagnosis) {
    ProgramOutcome *const outcome = diagnosis->outcome;
    shrink_failing(diagnosis, try_for_hang);
    outcome->may_hang = !run_in_full(diagnosis, &outcome->result);
    return !outcome->may_hang && has_failed(outcome);
}

/* Returns true if a shrunk input is confirmed to hang. Otherwise the outcome is left with a pass,
 * or with a failure that has yet to be shrunk like any other. */
static bool settle_hang(Diagnosis *diagnosis, double first_timeout) {
    ProgramOutcome *const outcome = diagnosis->outcome;
    const TaskResult first_result = outcome->result;
    const uint64_t cpu_limit_ns = seconds_to_ns(diagnosis->tester->request->limits.cpu_seconds);
    const bool was_cut_short = first_timeout < diagnosis->timeouts->timeout &&
                               (cpu_limit_ns == 0 || first_result.used.cpu_ns < cpu_limit_ns);
    Forests first_input = {0};
    forests_copy(&first_input, &outcome->failing);
    const bool has_small_input = shrink_suspected_hang(diagnosis);
    const bool was_shrunk = forests_hash(&first_input) != forests_hash(&outcome->failing);
    if (!has_small_input) forests_swap(&first_input, &outcome->failing);
    forests_free(&first_input);
    diagnosis->timeouts->waits_in_full = true;
    outcome->reruns = outcome->failed_reruns = has_small_input;
    if (has_small_input) return outcome->result.status == PROGRAM_TIMEOUT;
    if (!was_cut_short) {
        outcome->result = first_result;
        return false;
    }
    if (was_shrunk) outcome->may_hang = !run_in_full(diagnosis, &outcome->result);
    if (outcome->may_hang) outcome->result.status = PROGRAM_PASSED;
    return false;
}

/* One signal or exit code may stand for many errors, which only stderr can tell apart. */
static void shrink_and_confirm(Diagnosis *diagnosis) {
    ProgramOutcome *const outcome = diagnosis->outcome;
    const TaskResult first = outcome->result;
    shrink_failing(diagnosis, try_for_failure);
    rerun(diagnosis);
    if (first.status == PROGRAM_CRASH && !equals(first.stderr_tail, outcome->result.stderr_tail)) {
        outcome->discovery.other_error = lasting_copy(first);
    }
}

/* Whether it now fails, each time, on an input that it has passed. A flaky program does not. */
static bool fails_what_it_passed(Diagnosis *diagnosis, const Forests *passed) {
    if (passed->count == 0) return false;
    int failures = 0;
    TaskResult result;
    while (failures < MOST_RERUNS &&
           run(diagnosis, passed, timeout_for_search(diagnosis->timeouts), &result)) {
        if (result.status == PROGRAM_PASSED || result.status == PROGRAM_TIMEOUT) return false;
        failures++;
    }
    return failures > 0;
}

/* A command may name a file that it writes itself, such as a log. So after a change to its files an
 * input is still to blame if the failure repeats, and only on that input. */
static bool is_input_to_blame(Diagnosis *diagnosis, const TestedProgram *tested) {
    const ProgramOutcome *const outcome = diagnosis->outcome;
    if (outcome->result.status != PROGRAM_TIMEOUT ||
        !settle_hang(diagnosis, tested->failed_timeout)) {
        if (!has_failed(outcome)) return true;
        if (outcome->result.cannot_start) return false;
        if (fails_what_it_passed(diagnosis, &tested->first_passed)) return false;
        shrink_and_confirm(diagnosis);
    }
    if (hash_of_files(&tested->files) == tested->files_hash) return true;
    return outcome->reruns > 0 && !is_flaky(outcome) &&
           !fails_what_it_passed(diagnosis, &tested->first_passed);
}

void tester_diagnose(Tester *tester, TestedProgram *tested) {
    ProgramOutcome *const outcome = tested->outcome;
    Diagnosis diagnosis = {.tester = tester, .outcome = outcome, .timeouts = &tested->timeouts};
    if (is_input_to_blame(&diagnosis, tested)) return;
    forests_clear(&outcome->failing);
    outcome->discovery = (Discovery){0};
    TaskResult *const result = &outcome->result;
    if (result->cannot_start && outcome->inputs == 0) return;
    const char *const detail = formatted("%s", result->detail);
    result->status = PROGRAM_UNTESTED;
    (void)snprintf(result->detail, sizeof result->detail,
                   "it changed during the search, as when it is rebuilt (%s)", detail);
}
