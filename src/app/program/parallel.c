/* Shares a list of items out among threads, each with a Runner of its own. */
#include "program/runner.h"

#include "base/thread.h"
#include "engine/engine.h"

#define LEAST_SHARE_BYTES (UINT64_C(2) << 30)

/* A Runner has at most four files open, which is fewer than a worker of the engine has. */
uint32_t runners_at_once(uint64_t asked, uint64_t memory_limit) {
    const uint64_t shares =
        machine_capacity().memory_bytes / max_u64(LEAST_SHARE_BYTES, memory_limit);
    const uint32_t threads = engine_usable_threads((uint32_t)min_u64(asked, MAX_THREADS));
    return (uint32_t)min_u64(threads, max_u64(shares, 1));
}

typedef struct {
    const ParallelWork *work;
    uint32_t threads;
    atomic_size_t taken, done;
    Cancel halt;
    atomic_bool has_trouble;
    Error *error; /* for the thread that sets `has_trouble` */
} SharedWork;

static void *take_items(void *argument) {
    SharedWork *const shared = argument;
    const ParallelWork *const work = shared->work;
    Runner runner = {.at_once = shared->threads};
    for (size_t i = 0; !is_cancelled(&shared->halt) && (i = shared->taken++) < work->count;) {
        Error error;
        if (work->run(work->context, i, &runner, &shared->halt, &error)) {
            count_progress(work->unit, ++shared->done, work->count);
            continue;
        }
        if (!is_cancelled(&shared->halt) && !atomic_exchange(&shared->has_trouble, true)) {
            *shared->error = error;
        }
        cancel_request(&shared->halt);
    }
    runner_free(&runner);
    return NULL;
}

/* The caller works too, so a thread that cannot be started only means fewer at once. */
bool run_in_parallel(const ParallelWork *work, Error *error) {
    const uint32_t threads =
        (uint32_t)min_u64(runners_at_once(work->threads, work->memory_limit), work->count);
    SharedWork shared = {
        .work = work, .threads = threads, .halt.parent = work->cancel, .error = error};
    pthread_t others[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < threads && thread_start(&others[started], take_items, &shared, false)) {
        started++;
    }
    (void)take_items(&shared);
    for (size_t i = 0; i < started; i++) pthread_join(others[i], NULL);
    return !shared.has_trouble;
}
