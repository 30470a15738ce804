/* The threads of engine_run. The caller is the first worker, and each worker that takes a chunk
 * and sees more work starts another. So a small job starts no thread, and a thread that cannot be
 * started only means fewer workers. */
#include "base/cpu.h"
#include "engine/collector.h"
#include "engine/dispatcher.h"
#include "engine/ordering.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    STACK_BYTES = 1 << 20,
    RESERVED_FILES = 16,
    FILES_PER_WORKER = 3, /* a sink may hold answers, verdicts and new answers */
    DEFAULT_MEMORY_BYTES = 1 << 30,
};

typedef struct Thread {
    struct Pool *pool;
    struct Thread *next;
    pthread_t id;
    Worker *worker;
    uint64_t busy_ns;
} Thread;

typedef struct Pool {
    const Job *job;
    Cancel halt;
    Ordering ordering;
    Budget budget;
    Collector collector;
    uint64_t bytes_done;

    pthread_mutex_t dispatch_lock; /* for all below */
    Dispatcher dispatcher;
    uint32_t threads, workers;
    Thread *last_thread;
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
static bool start_thread(Thread *thread) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    (void)pthread_attr_setstacksize(&attributes, STACK_BYTES); /* the default serves too */
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool is_started = pthread_create(&thread->id, &attributes, work, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return is_started;
}

static void add_worker(Pool *pool) {
    Thread *const thread = malloc(sizeof *thread);
    Worker *const worker = create_worker(pool);
    if (thread) *thread = (Thread){.pool = pool, .worker = worker};
    if (thread && worker && start_thread(thread)) {
        pool->last_thread = pool->last_thread->next = thread;
        pool->workers++;
        return;
    }
    worker_destroy(worker);
    free(thread);
    pool->threads = pool->workers;
}

/* The caller holds the dispatch lock. Returns NULL when there is no more to do. */
static Chunk *dispatch(Pool *pool, Worker *worker) {
    Dispatcher *const dispatcher = &pool->dispatcher;
    dispatcher_skip_before(dispatcher, atomic_load(&pool->collector.finished));
    if (!dispatcher_has_work(dispatcher) || is_cancelled(&pool->halt)) return NULL;
    Chunk *const chunk = ordering_add(&pool->ordering);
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
    ordering_complete(&pool->ordering, chunk, collect, pool);
}

static void *work(void *argument) {
    Thread *const thread = argument;
    Pool *const pool = thread->pool;
    for (;;) {
        ordering_wait_for_room(&pool->ordering);
        pthread_mutex_lock(&pool->dispatch_lock);
        const uint64_t started = clock_ns();
        Chunk *const chunk = dispatch(pool, thread->worker);
        pthread_mutex_unlock(&pool->dispatch_lock);
        if (!chunk) return NULL;
        complete_chunk(pool, thread->worker, chunk);
        thread->busy_ns += clock_ns() - started;
    }
}

/* Once one worker has found no work, no other starts a thread, so the list of threads is final. */
static void dismiss_workers(Thread *first, Usage *usage) {
    uint32_t index = 0;
    for (Thread *thread = first, *next = NULL; thread; thread = next) {
        if (thread != first) pthread_join(thread->id, NULL);
        if (usage) usage->busy_ns[index++] = thread->busy_ns - thread->worker->waited_ns;
        next = thread->next;
        worker_destroy(thread->worker);
        if (thread != first) free(thread);
    }
}

bool engine_run(const Job *job, Usage *usage) {
    const uint64_t started = clock_ns();
    Pool pool = {
        .job = job,
        .halt.parent = job->cancel,
        .ordering = ORDERING_INITIALIZER,
        .budget = BUDGET_INITIALIZER(job->memory_bytes ? job->memory_bytes : DEFAULT_MEMORY_BYTES),
        .collector = {.job = job, .halt = &pool.halt},
        .dispatch_lock = PTHREAD_MUTEX_INITIALIZER,
        .threads = usable_threads(job),
        .workers = 1,
    };
    Thread first = {.pool = &pool, .worker = create_worker(&pool)};
    if (!first.worker) return false;
    pool.last_thread = &first;
    dispatcher_start(&pool.dispatcher, job, pool.threads);
    (void)work(&first);
    dismiss_workers(&first, usage);
    collector_close(&pool.collector);
    dispatcher_free(&pool.dispatcher);
    ordering_free(&pool.ordering);
    budget_free(&pool.budget);
    pthread_mutex_destroy(&pool.dispatch_lock);
    if (usage) {
        usage->wall_ns = clock_ns() - started;
        usage->threads = pool.threads;
        usage->workers = pool.workers;
    }
    return !pool.is_out_of_memory;
}
