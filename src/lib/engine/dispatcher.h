/* Hands out chunks, oldest work first, and passes them to the collector in order.
 *
 * Here two workers, A and B, start on eight files, of which file 1 is big. Each line shows the
 * ordering, with the waiting chunks in brackets:
 *
 *   at the start               [0-7]
 *   A and B take a chunk each  A: 0-1  B: 2  [3-7]
 *   A hands back most of 1     A: 0-1  [rest of 1]  B: 2  [3-7]
 *   B is done, and takes more  A: 0-1  B: a range of 1  [rest of 1]  done: 2  [3-7]
 *
 * File 2 is collected only once all that stands before it is. Any thread may call any function
 * between dispatcher_start and dispatcher_free. */
#ifndef DACEY_ENGINE_DISPATCHER_H
#define DACEY_ENGINE_DISPATCHER_H

#include "engine/ordering.h"
#include "engine/sharing.h"

#include <pthread.h>

/* What a worker found to be too much for its chunk. */
typedef struct {
    Work of_input;       /* the rest of the last input that it opened */
    Work of_files;       /* the files after that one */
    bool is_kept;        /* its worker will be back for it so soon that no other should be woken */
    bool ends_isolation; /* the first of `of_files` is not for an isolated worker */
} Leftover;

typedef struct Dispatcher {
    const Job *job;
    Cancel *halt;
    /* Each worker has descriptors of its own, and so takes only files that it can finish alone.
     * This changes only while there is one thread. */
    bool is_isolated;
    pthread_mutex_t lock;           /* for all below, and for the state and link of every chunk */
    pthread_cond_t changed;         /* for workers that wait for work */
    pthread_cond_t sharing_changed; /* for those that wait for memory, or for their helpers */
    Ordering ordering;
    Sharing sharing;
    size_t unsettled; /* chunks that are waiting or parsing; at 0 no more can appear */
    uint32_t idle;    /* workers that wait for work */
    bool has_collector;
    bool must_regroup; /* the isolated workers are to end, so that others can do what is left */
    bool is_out_of_memory;
    size_t finished; /* all inputs before this one are, so what is left of them can be dropped */
    /* Nothing after a pipe starts until it has ended, since the same pipe may be named twice. */
    size_t open_pipe;   /* SIZE_MAX for none */
    Cancel pipe_cancel; /* ends a wait for more of a pipe that has failed already */
} Dispatcher;

/* Whether none of these workers will be of use any more. A large case that has its memory may yet
 * offer bands. The caller holds the lock. */
static inline bool dispatcher_is_over(const Dispatcher *dispatcher) {
    return (dispatcher->unsettled == 0 && dispatcher->sharing.granted == 0) ||
           dispatcher->must_regroup || is_cancelled(dispatcher->halt);
}

/* `job->threads` must not be 0. When memory runs out, the dispatcher requests `halt`. */
void dispatcher_start(Dispatcher *dispatcher, const Job *job, Cancel *halt);

/* Helps with bands and waits until there is a chunk, and returns NULL when there will be none. The
 * caller must hold no chunk and no memory grant. Sets `*needs_worker` if more work is ready and no
 * worker is idle. */
Chunk *dispatcher_take(Dispatcher *dispatcher, Helper *helper, bool *needs_worker);

/* Must follow the parsing of every chunk. Returns whether another worker is needed. */
bool dispatcher_hand_back(Dispatcher *dispatcher, Chunk *chunk, const Leftover *leftover);

/* Says that no case of the input starts between its current range and `offset`. */
void dispatcher_skip_to(Dispatcher *dispatcher, size_t input, uint64_t offset);

/* Returns how many inputs are finished. */
typedef size_t Collect(void *context, const Chunk *chunk);

/* Marks the chunk done. Unless another thread is at it, then passes each chunk that is done and
 * oldest to `collect`, without the lock. */
void dispatcher_complete(Dispatcher *dispatcher, Chunk *chunk, Collect *collect, void *context);

void dispatcher_free(Dispatcher *dispatcher);

#endif
