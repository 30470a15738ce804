/* The chunks in flight, oldest first. It puts results back in order, and it bounds how much may
 * pile up behind a slow chunk. The bound is in bytes, so that workers can run far ahead of one huge
 * case while their results are small. */
#ifndef DACEY_ENGINE_ORDERING_H
#define DACEY_ENGINE_ORDERING_H

#include "engine/chunk.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t has_room;
    Chunk *oldest, *newest, *spare;
    size_t held_bytes; /* by chunks that are done but not collected */
    bool has_collector;
} Ordering;

#define ORDERING_INITIALIZER                                                                       \
    { .lock = PTHREAD_MUTEX_INITIALIZER, .has_room = PTHREAD_COND_INITIALIZER }

/* Blocks while too much is held. The caller must hold no chunk, lock or memory grant. */
void ordering_wait_for_room(Ordering *ordering);

/* Adds an empty chunk as the newest, or returns NULL when memory runs out. */
Chunk *ordering_add(Ordering *ordering);

/* Marks the chunk done. Unless another thread is at it, then passes each chunk that is done and
 * oldest to `collect`. */
void ordering_complete(Ordering *ordering, Chunk *chunk, void (*collect)(void *, Chunk *),
                       void *context);

/* All chunks must have been completed. */
void ordering_free(Ordering *ordering);

#endif
