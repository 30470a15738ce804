#include "engine/dispatcher.h"

#include <assert.h>

#define NO_PIPE SIZE_MAX

static void add_work(Dispatcher *dispatcher, Chunk *before, Work work) {
    if (ordering_insert(&dispatcher->ordering, before, work)) {
        dispatcher->unsettled += work.kind != WORK_NONE;
        return;
    }
    dispatcher->is_out_of_memory = true;
    cancel_request(dispatcher->halt);
}

void dispatcher_start(Dispatcher *dispatcher, const Job *job, Cancel *halt) {
    *dispatcher = (Dispatcher){
        .job = job,
        .halt = halt,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .sharing_changed = PTHREAD_COND_INITIALIZER,
        .ordering.workers = job->threads,
        .open_pipe = NO_PIPE,
        .pipe_cancel.parent = halt,
    };
    if (job->input_count == 0) return;
    add_work(dispatcher, NULL, (Work){.kind = WORK_FILES, .end_input = job->input_count});
}

static Chunk *next_ready(const Dispatcher *dispatcher) {
    Chunk *const chunk = ordering_next_waiting(&dispatcher->ordering);
    return chunk && chunk->work.input <= dispatcher->open_pipe ? chunk : NULL;
}

/* Wakes a worker if there is work for one. Returns whether one has to be started instead. */
static bool offer_work(Dispatcher *dispatcher) {
    if (dispatcher_is_over(dispatcher)) {
        pthread_cond_broadcast(&dispatcher->changed);
        return false;
    }
    if (!next_ready(dispatcher)) return false;
    pthread_cond_signal(&dispatcher->changed);
    return dispatcher->idle == 0;
}

static void start_chunk(Dispatcher *dispatcher, Chunk *chunk) {
    Work *const work = &chunk->work;
    chunk->state = CHUNK_PARSING;
    chunk->cancel = dispatcher->halt;
    if (work->input < dispatcher->finished) work->kind = WORK_NONE; /* it has failed already */
    add_work(dispatcher, chunk, work_cut(work, dispatcher->job));
    if (work->kind == WORK_FILES && dispatcher->job->inputs[work->input].kind == INPUT_STREAM) {
        dispatcher->open_pipe = work->input;
        atomic_store(&dispatcher->pipe_cancel.requested, false);
        chunk->cancel = &dispatcher->pipe_cancel;
    }
}

Chunk *dispatcher_take(Dispatcher *dispatcher, Helper *helper, bool *needs_worker) {
    pthread_mutex_lock(&dispatcher->lock);
    Chunk *chunk = NULL;
    while (!dispatcher_is_over(dispatcher)) {
        if (sharing_help(dispatcher, helper)) continue;
        if ((chunk = next_ready(dispatcher))) break;
        dispatcher->idle++;
        pthread_cond_wait(&dispatcher->changed, &dispatcher->lock);
        dispatcher->idle--;
    }
    if (chunk) start_chunk(dispatcher, chunk);
    *needs_worker = offer_work(dispatcher);
    pthread_mutex_unlock(&dispatcher->lock);
    return chunk;
}

bool dispatcher_hand_back(Dispatcher *dispatcher, Chunk *chunk, const Leftover *leftover) {
    pthread_mutex_lock(&dispatcher->lock);
    assert(chunk->state == CHUNK_PARSING && dispatcher->unsettled > 0);
    chunk->state = CHUNK_SOLVING;
    dispatcher->unsettled--;
    dispatcher->must_regroup |= leftover->ends_isolation;
    add_work(dispatcher, chunk, leftover->of_files);
    add_work(dispatcher, chunk, leftover->of_input);
    if (chunk->work.input == dispatcher->open_pipe && leftover->of_input.kind == WORK_NONE) {
        dispatcher->open_pipe = NO_PIPE;
    }
    const bool needs_worker = !leftover->is_kept && offer_work(dispatcher);
    pthread_mutex_unlock(&dispatcher->lock);
    return needs_worker;
}

void dispatcher_skip_to(Dispatcher *dispatcher, size_t input, uint64_t offset) {
    pthread_mutex_lock(&dispatcher->lock);
    for (Chunk *chunk = dispatcher->ordering.oldest; chunk; chunk = chunk->next) {
        Work *const work = &chunk->work;
        if (chunk->state != CHUNK_WAITING || work->input != input) continue;
        assert(work->kind == WORK_RANGE);
        const uint64_t begin = max_size(work->begin, min_size(offset, work->version.size));
        work->skipped += begin - work->begin;
        work->begin = begin;
        break;
    }
    pthread_mutex_unlock(&dispatcher->lock);
}

void dispatcher_complete(Dispatcher *dispatcher, Chunk *chunk, Collect *collect, void *context) {
    pthread_mutex_lock(&dispatcher->lock);
    assert(chunk->state == CHUNK_SOLVING);
    chunk->state = CHUNK_DONE;
    while (!dispatcher->has_collector && (chunk = dispatcher->ordering.oldest) &&
           chunk->state == CHUNK_DONE) {
        dispatcher->has_collector = true;
        pthread_mutex_unlock(&dispatcher->lock);
        const size_t finished = collect(context, chunk);
        pthread_mutex_lock(&dispatcher->lock);
        dispatcher->has_collector = false;
        dispatcher->finished = finished;
        if (dispatcher->open_pipe < finished) cancel_request(&dispatcher->pipe_cancel);
        ordering_drop_oldest(&dispatcher->ordering);
        (void)offer_work(dispatcher);
    }
    pthread_mutex_unlock(&dispatcher->lock);
}

void dispatcher_free(Dispatcher *dispatcher) {
    ordering_free(&dispatcher->ordering);
    pthread_cond_destroy(&dispatcher->changed);
    pthread_cond_destroy(&dispatcher->sharing_changed);
    pthread_mutex_destroy(&dispatcher->lock);
}
