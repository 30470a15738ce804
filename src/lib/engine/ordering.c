#include "engine/ordering.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_HELD_BYTES = 6 << 20 };

static size_t bytes_held_by(const Chunk *chunk) {
    return sizeof *chunk + chunk->verdicts.capacity + chunk->lines.capacity;
}

void ordering_wait_for_room(Ordering *ordering) {
    pthread_mutex_lock(&ordering->lock);
    while (ordering->held_bytes > MOST_HELD_BYTES) {
        pthread_cond_wait(&ordering->has_room, &ordering->lock);
    }
    pthread_mutex_unlock(&ordering->lock);
}

Chunk *ordering_add(Ordering *ordering) {
    pthread_mutex_lock(&ordering->lock);
    Chunk *const chunk = ordering->spare ? ordering->spare : calloc(1, sizeof *chunk);
    if (chunk) {
        ordering->spare = chunk->next;
        chunk->next = NULL;
        chunk->is_done = false;
        chunk->part_count = chunk->verdicts.size = chunk->lines.size = 0;
        *(ordering->oldest ? &ordering->newest->next : &ordering->oldest) = chunk;
        ordering->newest = chunk;
    }
    pthread_mutex_unlock(&ordering->lock);
    return chunk;
}

static void retire_oldest(Ordering *ordering) {
    Chunk *const chunk = ordering->oldest;
    ordering->oldest = chunk->next;
    ordering->held_bytes -= bytes_held_by(chunk);
    chunk->next = ordering->spare;
    ordering->spare = chunk;
    pthread_cond_broadcast(&ordering->has_room);
}

void ordering_complete(Ordering *ordering, Chunk *chunk, void (*collect)(void *, Chunk *),
                       void *context) {
    pthread_mutex_lock(&ordering->lock);
    chunk->is_done = true;
    ordering->held_bytes += bytes_held_by(chunk);
    while (!ordering->has_collector && ordering->oldest && ordering->oldest->is_done) {
        Chunk *const oldest = ordering->oldest;
        ordering->has_collector = true;
        pthread_mutex_unlock(&ordering->lock);
        collect(context, oldest);
        pthread_mutex_lock(&ordering->lock);
        ordering->has_collector = false;
        retire_oldest(ordering);
    }
    pthread_mutex_unlock(&ordering->lock);
}

void ordering_free(Ordering *ordering) {
    assert(!ordering->oldest);
    while (ordering->spare) {
        Chunk *const chunk = ordering->spare;
        ordering->spare = chunk->next;
        buffer_free(&chunk->verdicts);
        buffer_free(&chunk->lines);
        free(chunk);
    }
    pthread_cond_destroy(&ordering->has_room);
    pthread_mutex_destroy(&ordering->lock);
}
