/* The threads of engine_run. The caller is the first worker, and each worker that takes a chunk
 * and sees more work starts another. So a small job starts no thread, and a thread that cannot be
 * started only means fewer workers. */
#include "base/cpu.h"
#include "engine/collector.h"
#include "engine/dispatcher.h"
#include "engine/window.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    STACK_BYTES = 1 << 20,
    RESERVED_FILES = 16,
    FILES_PER_WORKER = 3, /* a sink may hold answers, verdicts and new answers */
    DEFAULT_MEMORY_BYTES = 1 << 30,
};

typedef struct Seat {
    struct Pool *pool;
    struct Seat *next;
    pthread_t thread;
    Worker *worker;
    uint64_t busy_ns;
} Seat;

typedef struct Pool {
    const Job *job;
    Cancel halt;
    Window window;
    Budget budget;
    Collector collector;
    uint64_t bytes_done;

    pthread_mutex_t dispatch_lock; /* for all below */
    Dispatcher dispatcher;
    uint32_t threads, workers;
    Seat *last_seat;
    bool is_out_of_memory;
} Pool;

static void *work(void *argument);

static uint32_t usable_threads(const Job *job) {
    const uint64_t wanted = min_size(job->threads ? job->threads : cpu_count(), MAX_THREADS);
    struct rlimit files;
    if (wanted == 1 || getrlimit(RLIMIT_NOFILE, &files) != 0) return (uint32_t)wanted;
    if (files.rlim_cur < RESERVED_FILES + FILES_PER_WORKER) return 1;
    return (uint32_t)min_size(wanted, (files.rlim_cur - RESERVED_FILES) / FILES_PER_WORKER);
}

static Worker *create_worker(Pool *pool) {
    return worker_create(pool->job, &pool->halt, &pool->budget, &pool->dispatcher.covered);
}

/* With all signals blocked but SIGPIPE, which belongs to the thread that writes. */
static bool start_thread(Seat *seat) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES); /* the default serves too */
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool is_started = pthread_create(&seat->thread, &attributes, work, seat) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return is_started;
}

static void add_worker(Pool *pool) {
    Seat *const seat = malloc(sizeof *seat);
    Worker *const worker = create_worker(pool);
    if (seat) *seat = (Seat){.pool = pool, .worker = worker};
    if (seat && worker && start_thread(seat)) {
        pool->last_seat = pool->last_seat->next = seat;
        pool->workers++;
        return;
    }
    worker_destroy(worker);
    free(seat);
    pool->threads = pool->workers;
}

/* The caller holds the dispatch lock. Returns NULL when there is no more to do. */
static Chunk *dispatch(Pool *pool, Worker *worker) {
    Dispatcher *const dispatcher = &pool->dispatcher;
    dispatcher_skip_before(dispatcher, atomic_load(&pool->collector.finished));
    if (!dispatcher_has_work(dispatcher) || is_cancelled(&pool->halt)) return NULL;
    Chunk *const chunk = window_add(&pool->window);
    if (!chunk) {
        pool->is_out_of_memory = true;
        cancel_request(&pool->halt);
        return NULL;
    }
    dispatcher_fill(dispatcher, worker, chunk);
    if (dispatcher_has_work(dispatcher) && pool->workers < pool->threads) add_worker(pool);
    return chunk;
}

static void collect(void *context, Chunk *chunk) {
    Pool *const pool = context;
    const Sink *const sink = &pool->job->sink;
    for (size_t i = 0; i < chunk->part_count; i++) {
        const Part *const part = &chunk->parts[i];
        if (!part->is_delivered) collector_add(&pool->collector, chunk, part);
        pool->bytes_done += part->bytes;
    }
    dispatcher_interrupt_before(&pool->dispatcher, atomic_load(&pool->collector.finished));
    if (sink->progress) sink->progress(sink->context, pool->bytes_done);
}

static void complete_chunk(Pool *pool, Worker *worker, Chunk *chunk) {
    for (size_t i = 0; i < chunk->part_count; i++) {
        Part *const part = &chunk->parts[i];
        worker_complete(worker, chunk, part);
        part->is_delivered = chunk->kind == CHUNK_FILES && pool->job->sink.is_concurrent;
        if (!part->is_delivered) continue;
        Collector own = {.job = pool->job, .halt = &pool->halt};
        collector_add(&own, chunk, part);
        chunk->verdicts.size = chunk->lines.size = 0;
    }
    window_complete(&pool->window, chunk, collect, pool);
}

static void *work(void *argument) {
    Seat *const seat = argument;
    Pool *const pool = seat->pool;
    for (;;) {
        window_wait_for_room(&pool->window);
        pthread_mutex_lock(&pool->dispatch_lock);
        const uint64_t started = clock_ns();
        Chunk *const chunk = dispatch(pool, seat->worker);
        pthread_mutex_unlock(&pool->dispatch_lock);
        if (!chunk) return NULL;
        complete_chunk(pool, seat->worker, chunk);
        seat->busy_ns += clock_ns() - started;
    }
}

/* Once one worker has found no work, no other starts a thread, so the list of seats is final. */
static void dismiss_workers(Seat *first, Usage *usage) {
    uint32_t index = 0;
    for (Seat *seat = first, *next = NULL; seat; seat = next) {
        if (seat != first) pthread_join(seat->thread, NULL);
        if (usage) usage->busy_ns[index++] = seat->busy_ns - seat->worker->waited_ns;
        next = seat->next;
        worker_destroy(seat->worker);
        if (seat != first) free(seat);
    }
}

bool engine_run(const Job *job, Usage *usage) {
    const uint64_t started = clock_ns();
    Pool pool = {
        .job = job,
        .halt.parent = job->cancel,
        .window = WINDOW_INITIALIZER,
        .budget = BUDGET_INITIALIZER(job->memory_bytes ? job->memory_bytes : DEFAULT_MEMORY_BYTES),
        .collector = {.job = job, .halt = &pool.halt},
        .dispatch_lock = PTHREAD_MUTEX_INITIALIZER,
        .threads = usable_threads(job),
        .workers = 1,
    };
    Seat first = {.pool = &pool, .worker = create_worker(&pool)};
    if (!first.worker) return false;
    pool.last_seat = &first;
    dispatcher_start(&pool.dispatcher, job, pool.threads);
    (void)work(&first);
    dismiss_workers(&first, usage);
    collector_close(&pool.collector);
    dispatcher_free(&pool.dispatcher);
    window_free(&pool.window);
    budget_free(&pool.budget);
    pthread_mutex_destroy(&pool.dispatch_lock);
    if (usage) {
        usage->wall_ns = clock_ns() - started;
        usage->threads = pool.threads;
        usage->workers = pool.workers;
    }
    return !pool.is_out_of_memory;
}
