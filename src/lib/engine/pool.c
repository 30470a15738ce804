/* The threads of engine_run. The caller is the first worker, and a worker that sees work which no
 * idle one could take starts another. So a small job starts no thread, and a thread that cannot be
 * started only means fewer workers.
 *
 * A job of many files starts with isolated workers, which do not wait for each other in the kernel
 * but cannot share a file. If one meets a big file, they all end, and ordinary workers do the rest.
 */
#include "base/cpu.h"
#include "base/thread.h"
#include "engine/collector.h"
#include "engine/worker.h"

#include <stdlib.h>
#include <sys/resource.h>

enum {
    RESERVED_FILES = 16,
    /* An input and its directory, the same for its answers, and its verdicts and new answers. */
    FILES_PER_WORKER = 6,
    MANY_FILES =
        256, /* with fewer, isolation saves less than a second start of the threads costs */
    TINY_BYTES = 16 << 10,
    DEFAULT_MEMORY_BYTES = 1 << 30,
};

typedef struct Thread {
    struct Pool *pool;
    struct Thread *next;
    pthread_t id;
    uint32_t index;
    Worker worker;
    uint64_t busy_ns;
} Thread;

typedef struct Pool {
    Job job; /* with its threads and its memory worked out */
    uint32_t wanted_threads;
    bool is_tiny; /* so far; the job has one thread unless its input turns out to be compressed */
    Cancel halt;
    char gap[CACHE_LINE]; /* between what all workers read, and what they write */
    Dispatcher dispatcher;
    atomic_bool is_out_of_memory;

    /* Only the thread that has the collector's role touches these two. */
    Collector collector;
    uint64_t bytes_done;

    pthread_mutex_t threads_lock; /* for all below, and for each thread's `next` */
    uint32_t most_workers;
    Thread *last_thread;
} Pool;

static void *run_thread(void *argument);
static Crew crew_of(Thread *thread);

uint32_t engine_usable_threads(uint32_t threads) {
    const uint64_t wanted = min_size(threads ? threads : cpu_count(), MAX_THREADS);
    struct rlimit files;
    if (wanted == 1 || getrlimit(RLIMIT_NOFILE, &files) != 0) return (uint32_t)wanted;
    if (files.rlim_cur < RESERVED_FILES + FILES_PER_WORKER) return 1;
    return (uint32_t)min_size(wanted, (files.rlim_cur - RESERVED_FILES) / FILES_PER_WORKER);
}

/* Counting the CPUs would take longer than all of a tiny job. A compressed file may only seem so.
 */
static bool seems_tiny(const Job *job) {
    return job->input_count == 1 && job->chunk_bytes == 0 && job->inputs->size > 0 &&
           job->inputs->size <= TINY_BYTES;
}

/* Only while `first` is the only thread. */
static void count_threads(Thread *first) {
    Pool *const pool = first->pool;
    pool->is_tiny = false;
    pool->job.threads = engine_usable_threads(pool->wanted_threads);
    pool->most_workers = pool->dispatcher.ordering.workers = pool->job.threads;
    first->worker.workspace.crew = crew_of(first);
}

static bool start_thread(Pool *pool) {
    Thread *const thread = malloc(sizeof *thread);
    if (!thread) return false;
    *thread = (Thread){.pool = pool, .index = pool->last_thread->index + 1};
    const bool is_external = pool->job.solver && pool->job.solver->external;
    if (worker_start(&thread->worker, &pool->dispatcher, crew_of(thread)) &&
        thread_start(&thread->id, run_thread, thread, is_external)) {
        pool->last_thread = pool->last_thread->next = thread;
        return true;
    }
    worker_free(&thread->worker);
    free(thread);
    return false;
}

static void add_worker(Pool *pool) {
    pthread_mutex_lock(&pool->threads_lock);
    const uint32_t workers = pool->last_thread->index + 1;
    if (workers < pool->most_workers && !start_thread(pool)) pool->most_workers = workers;
    pthread_mutex_unlock(&pool->threads_lock);
}

static void share(void *context, BandTask *task, void *task_context, uint32_t count) {
    Thread *const thread = context;
    Pool *const pool = thread->pool;
    Offer offer = {.task = task, .context = task_context, .count = count};
    const size_t wanted = min_size(sharing_offer(&pool->dispatcher, &offer), pool->job.threads - 1);
    for (size_t i = 0; i < wanted; i++) add_worker(pool);
    sharing_finish(&pool->dispatcher, &offer, &thread->worker.workspace);
    thread->worker.watch.last_ns -= offer.helped_ns; /* the input is charged for their time too */
}

static Crew crew_of(Thread *thread) {
    const Job *const job = &thread->pool->job;
    return (Crew){thread->pool->dispatcher.is_isolated ? 1 : job->threads, work_band_cells(job),
                  thread, share};
}

/* Inputs count alike, since their sizes are not known in advance. */
static double fraction_before(const Job *job, const Work *work) {
    const double within =
        work->kind == WORK_RANGE ? (double)work->begin / (double)work->version.size : 0;
    return ((double)work->input + within) / (double)job->input_count;
}

static size_t collect(void *context, const Chunk *chunk) {
    const Thread *const thread = context;
    Pool *const pool = thread->pool;
    const Sink *const sink = &pool->job.sink;
    pool->bytes_done += chunk->delivered_bytes;
    for (size_t i = 0; i < chunk_part_count(chunk); i++) {
        collector_add(&pool->collector, thread->index, chunk, chunk_part(chunk, i));
        pool->bytes_done += chunk_part(chunk, i)->bytes;
    }
    if (sink->progress) {
        sink->progress(sink->context, pool->bytes_done, fraction_before(&pool->job, &chunk->work));
    }
    return pool->collector.finished;
}

/* Passes the inputs that the chunk holds whole straight to a concurrent sink. Only its last part
 * can be of another kind. */
static void deliver_whole_inputs(const Thread *thread, Chunk *chunk) {
    Pool *const pool = thread->pool;
    Collector own = {.job = &pool->job, .halt = &pool->halt};
    size_t kept = 0;
    for (size_t i = 0; i < chunk_part_count(chunk); i++) {
        const Part *const part = chunk_part(chunk, i);
        if (part->is_first && part->is_last) {
            collector_add(&own, thread->index, chunk, part);
            chunk->delivered_bytes += part->bytes;
        } else {
            *chunk_part(chunk, kept++) = *part;
        }
    }
    chunk->parts.size = kept * sizeof(Part);
}

static void do_chunk(Thread *thread, Chunk *chunk) {
    Pool *const pool = thread->pool;
    Leftover leftover;
    if (!worker_parse(&thread->worker, chunk, &leftover)) {
        atomic_store(&pool->is_out_of_memory, true);
        cancel_request(&pool->halt);
    }
    if (pool->is_tiny && chunk_part_count(chunk) > 0 && chunk_part(chunk, 0)->is_decompressed) {
        count_threads(thread);
    }
    if (dispatcher_hand_back(&pool->dispatcher, chunk, &leftover)) add_worker(pool);
    worker_solve(&thread->worker, chunk);
    if (pool->job.sink.is_concurrent) deliver_whole_inputs(thread, chunk);
    dispatcher_complete(&pool->dispatcher, chunk, collect, thread);
}

static void work(Thread *thread) {
    Pool *const pool = thread->pool;
    bool needs_worker = false;
    for (Chunk *chunk = NULL;
         (chunk = dispatcher_take(&pool->dispatcher, &thread->worker.helper, &needs_worker));) {
        const uint64_t started = clock_ns();
        if (needs_worker) add_worker(pool);
        do_chunk(thread, chunk);
        thread->busy_ns += clock_ns() - started;
    }
}

static void *run_thread(void *argument) {
    Thread *const thread = argument;
    const Sink *const sink = &thread->pool->job.sink;
    const bool is_isolated = thread->pool->dispatcher.is_isolated;
    if (is_isolated) thread_isolate();
    work(thread);
    worker_retire(&thread->worker);
    if (is_isolated) sink->close_files(sink->context, thread->index);
    return NULL;
}

static void free_worker(Thread *thread, Usage *usage) {
    if (usage) {
        usage->busy_ns[thread->index] +=
            thread->busy_ns + thread->worker.helper.helped_ns - thread->worker.waited_ns;
        usage->workers = (uint32_t)max_size(usage->workers, thread->index + 1);
    }
    worker_free(&thread->worker);
}

/* Waits for all threads but `first`, and frees them. A thread's `next` is set while it is the last,
 * so by itself or by one before it. Those have all ended by the time it is read here. */
static void end_threads(Thread *first, Usage *usage) {
    for (Thread *thread = first->next; thread; thread = thread->next) {
        pthread_join(thread->id, NULL);
    }
    while (first->next) {
        Thread *const thread = first->next;
        first->next = thread->next;
        free_worker(thread, usage);
        free(thread);
    }
    first->pool->last_thread = first;
}

/* A plug-in may share descriptors between its threads, and a pipe cannot be opened a second time.
 */
static bool can_isolate(const Job *job) {
    if (!job->sink.close_files || job->threads == 1 || job->input_count < MANY_FILES) return false;
    for (size_t i = 0; i < job->input_count; i++) {
        if (job->inputs[i].kind == INPUT_STREAM) return false;
    }
    return !job->solver || !job->solver->external;
}

/* The caller's own thread keeps its descriptors, which it then shares with no other worker. */
static void work_in_isolation(Thread *first, Usage *usage) {
    Dispatcher *const dispatcher = &first->pool->dispatcher;
    dispatcher->is_isolated = true;
    first->worker.workspace.crew = crew_of(first);
    work(first);
    end_threads(first, usage);
    dispatcher->is_isolated = dispatcher->must_regroup = false;
    first->worker.workspace.crew = crew_of(first);
}

bool engine_run(const Job *job, Usage *usage) {
    const uint64_t started = clock_ns();
    Pool pool = {
        .job = *job,
        .wanted_threads = job->threads,
        .is_tiny = !usage && seems_tiny(job),
        .halt.parent = job->cancel,
        .collector = {.job = &pool.job, .halt = &pool.halt},
        .threads_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    Thread first = {.pool = &pool};
    pool.last_thread = &first;
    pool.most_workers = pool.job.threads = pool.is_tiny ? 1 : engine_usable_threads(job->threads);
    if (!job->memory_bytes) pool.job.memory_bytes = DEFAULT_MEMORY_BYTES;
    if (usage) *usage = (Usage){0};
    dispatcher_start(&pool.dispatcher, &pool.job, &pool.halt);
    const bool has_worker = worker_start(&first.worker, &pool.dispatcher, crew_of(&first));
    if (has_worker && can_isolate(&pool.job)) work_in_isolation(&first, usage);
    if (has_worker) work(&first);
    worker_retire(&first.worker);
    end_threads(&first, usage);
    free_worker(&first, usage);
    collector_close(&pool.collector);
    dispatcher_free(&pool.dispatcher);
    pthread_mutex_destroy(&pool.threads_lock);
    if (usage) {
        usage->wall_ns = clock_ns() - started;
        usage->threads = pool.most_workers;
    }
    return has_worker && !pool.dispatcher.is_out_of_memory && !atomic_load(&pool.is_out_of_memory);
}
