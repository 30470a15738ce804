/* The search: each program gets the same time, and runs on one input after another.
 *
 * With more programs than threads, the programs go in rounds, and the rounds divide the time. With
 * threads to spare, each program gets several, which take its inputs in turn. After a failure no
 * new run starts, and the thread that finishes the last run under way looks into the failure. */
#include "commands/stress/tester.h"

/* Without --max-time, a round lasts this long, and the whole search at least that long. */
static const double ROUND_TIME = 10, LEAST_TIME = 30;

/* How far one program's search has come. */
typedef struct {
    const StressRequest *request;
    uint32_t size;        /* the largest side that it is given */
    pthread_mutex_t lock; /* for all below, and for the outcome; a diagnosis holds it throughout */
    pthread_cond_t run_ended;
    Cancel cancel; /* with the end of its time, once its first thread has started */
    TestedProgram tested;
    uint64_t next_input;
    uint32_t running;
    bool is_finished;
} ProgramSearch;

typedef struct {
    ARRAY(ProgramSearch) programs; /* those that compiled */
    uint64_t round_ns;
    _Atomic uint64_t cases; /* tried, over all programs */
} StressSearch;

static size_t count_rounds(const StressRequest *request, size_t programs) {
    return (programs + request->threads - 1) / request->threads;
}

double default_search_time(const StressRequest *request) {
    return fmax(LEAST_TIME, ROUND_TIME * (double)count_rounds(request, request->programs.count));
}

/* Returns false if it is cancelled, or if no case of the input suits the program. */
static bool make_input(const ProgramSearch *search, uint64_t index, Forests *cases) {
    const UserInputs *const given = &search->request->given;
    if (index >= given->count) {
        const Sequence sequence = {
            .size = search->size, .seed = search->request->seed, .cancel = &search->cancel};
        return sequence_make(&sequence, index - given->count, cases);
    }
    const Forests *const all = &given->items[(size_t)index].cases;
    forests_clear(cases);
    for_each (one, *all) {
        if (one->side <= search->size) forests_add(cases, one);
    }
    return cases->count > 0;
}

static void record_pass(TestedProgram *tested, const Forests *cases) {
    ProgramOutcome *const outcome = tested->outcome;
    if (outcome->inputs++ == 0) forests_copy(&tested->first_passed, cases);
    outcome->cases += cases->count;
    outcome->largest_side = (uint32_t)max_size(outcome->largest_side, forests_largest_side(cases));
}

/* Keeps the failure unless one on an earlier input is known. */
static void record_failure(ProgramSearch *search, uint64_t index, Forests *cases,
                           const TaskResult *result, double timeout) {
    const StressRequest *const request = search->request;
    ProgramOutcome *const outcome = search->tested.outcome;
    if (has_failed(outcome) && outcome->discovery.number <= index) return;
    const bool is_given = index < request->given.count;
    outcome->discovery =
        (Discovery){.path = is_given ? request->given.items[(size_t)index].path : NULL,
                    .number = index + 1,
                    .generated = is_given ? 0 : index + 1 - request->given.count,
                    .after_ns = clock_ns() - request->start_ns,
                    .cases = cases->count,
                    .largest_side = forests_largest_side(cases)};
    outcome->result = *result;
    search->tested.failed_timeout = timeout;
    forests_swap(&outcome->failing, cases);
}

/* It lets go of the lock while the program runs. Returns how many cases were tried. */
static size_t try_next_input(ProgramSearch *search, Tester *tester, Forests *cases) {
    TestedProgram *const tested = &search->tested;
    const double timeout = timeout_for_search(&tested->timeouts);
    const uint64_t index = search->next_input++;
    TaskResult result;
    search->running++;
    pthread_mutex_unlock(&search->lock);
    const bool has_result = make_input(search, index, cases) &&
                            tester_run(tester, tested->outcome->program, cases, timeout, &result);
    pthread_mutex_lock(&search->lock);
    search->running--;
    pthread_cond_broadcast(&search->run_ended);
    if (!has_result) return 0;
    const size_t count = cases->count;
    timeouts_learn(&tested->timeouts, &result, cases->cells);
    if (result.status == PROGRAM_PASSED) {
        record_pass(tested, cases);
    } else {
        record_failure(search, index, cases, &result, timeout);
    }
    return count;
}

static void diagnose(ProgramSearch *search, Tester *tester) {
    ProgramOutcome *const outcome = search->tested.outcome;
    tester_diagnose(tester, &search->tested);
    search->is_finished = has_failed(outcome) || outcome->may_hang;
    if (has_failed(outcome)) return;
    if (!outcome->may_hang) record_pass(&search->tested, &outcome->failing);
    forests_clear(&outcome->failing);
    /* The run was only slow. Later inputs come again, since their failures were not kept. */
    search->next_input = outcome->discovery.number;
}

/* One thread's work on one program. */
static bool search_program(void *context, size_t item, Runner *runner, const Cancel *cancel,
                           Error *error) {
    StressSearch *const all = context;
    ProgramSearch *const search = &all->programs.items[item % all->programs.count];
    const StressRequest *const request = search->request;
    Tester tester = {request, &search->cancel, runner, error};
    Forests cases = {0};
    pthread_mutex_lock(&search->lock);
    if (!search->cancel.parent) {
        search->cancel.parent = cancel;
        search->cancel.deadline_ns = clock_ns() + all->round_ns;
    }
    while (!search->is_finished) {
        if (!has_failed(search->tested.outcome)) {
            if (tester.has_trouble || is_cancelled(&search->cancel)) break;
            all->cases += try_next_input(search, &tester, &cases);
            const double seconds = (double)(clock_ns() - request->start_ns) / NS_PER_SECOND;
            show_progress("cases", (double)atomic_load(&all->cases), seconds / request->max_time);
        } else if (search->running > 0) {
            pthread_cond_wait(&search->run_ended, &search->lock);
        } else {
            diagnose(search, &tester);
        }
    }
    pthread_mutex_unlock(&search->lock);
    forests_free(&cases);
    tester_free(&tester);
    return !tester.has_trouble;
}

/* A pass needs evidence. So it says where a program has none, or less than the user asked for. */
static void note_gaps(const ProgramSearch *search) {
    const StressRequest *const request = search->request;
    ProgramOutcome *const outcome = search->tested.outcome;
    const char *const name = outcome->program->name;
    if (outcome->reruns > 0 && outcome->failed_reruns == 0 && request->threads > 1 &&
        may_share_files(outcome->program)) {
        add_warning("%s failed only among parallel runs; they may have shared a file, so try -j 1",
                    name);
    }
    if (has_failed(outcome)) return;
    if (outcome->may_hang) {
        add_warning("%s may hang: its time ended during a long run; give it a longer --max-time",
                    name);
    }
    if (outcome->inputs == 0) {
        outcome->result = (TaskResult){.status = PROGRAM_UNTESTED,
                                       .detail = "it had finished no input when its time ended"};
    } else if (search->next_input <= request->given.count) {
        add_warning("%s had not passed all the given files when its time ended", name);
    } else if (outcome->largest_side < search->size && !outcome->may_hang &&
               !is_cancelled(request->cancel)) {
        add_warning("%s got only as far as side %" PRIu32 " of %" PRIu32
                    "; give it a longer --max-time",
                    name, outcome->largest_side, search->size);
    }
}

/* One that did not compile has its result at once, and takes no time from the others. */
static void add_program(StressSearch *all, const StressRequest *request, ProgramOutcome *outcome) {
    const Program *const program = outcome->program;
    if (program->file.compile_error) {
        outcome->result = result_of_failed_build(&program->file);
        return;
    }
    const uint32_t max_side = program->solver ? program->solver->max_side : MAX_SIDE;
    array_add(&all->programs, LASTING,
              (ProgramSearch){.request = request,
                              .size = (uint32_t)min_size(request->size, max_side),
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .run_ended = PTHREAD_COND_INITIALIZER,
                              .tested = tested_program_start(outcome, &request->limits)});
}

static bool search_all(StressSearch *all, const StressRequest *request, Error *error) {
    const size_t count = all->programs.count;
    const Cancel cancel = {.deadline_ns = request->start_ns + seconds_to_ns(request->max_time),
                           .parent = request->cancel};
    const uint64_t time_left = cancel.deadline_ns - min_u64(clock_ns(), cancel.deadline_ns);
    all->round_ns = time_left / count_rounds(request, count);
    const ParallelWork work = {.context = all,
                               .run = search_program,
                               .unit = "programs",
                               .count = count * max_size(request->threads / count, 1),
                               .threads = request->threads,
                               .memory_limit = request->limits.memory_bytes,
                               .cancel = &cancel};
    const bool is_done = run_in_parallel(&work, error);
    for (size_t i = 0; i < count; i++) {
        note_gaps(&all->programs.items[i]);
        forests_free(&all->programs.items[i].tested.first_passed);
    }
    return is_done;
}

bool stress_search(const StressRequest *request, StressResults *results, Error *error) {
    StressSearch all = {0};
    results->count = request->programs.count;
    results->programs = arena_zeroed(LASTING, results->count, sizeof(ProgramOutcome));
    results->size = request->size;
    results->seed = request->seed;
    for (size_t i = 0; i < results->count; i++) {
        results->programs[i].program = &request->programs.items[i];
        add_program(&all, request, &results->programs[i]);
    }
    const bool is_done = all.programs.count == 0 || search_all(&all, request, error);
    results->wall_ns = clock_ns() - request->start_ns;
    results->is_complete = is_done && !is_cancelled(request->cancel);
    return is_done;
}
