#include "engine/window.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_HELD_BYTES = 6 << 20 };

static size_t bytes_held_by(const Chunk *chunk) {
    return sizeof *chunk + chunk->verdicts.capacity + chunk->lines.capacity;
}

void window_wait_for_room(Window *window) {
    pthread_mutex_lock(&window->lock);
    while (window->held_bytes > MOST_HELD_BYTES) {
        pthread_cond_wait(&window->has_room, &window->lock);
    }
    pthread_mutex_unlock(&window->lock);
}

Chunk *window_add(Window *window) {
    pthread_mutex_lock(&window->lock);
    Chunk *const chunk = window->spare ? window->spare : calloc(1, sizeof *chunk);
    if (chunk) {
        window->spare = chunk->next;
        chunk->next = NULL;
        chunk->is_done = false;
        chunk->part_count = chunk->verdicts.size = chunk->lines.size = 0;
        *(window->oldest ? &window->newest->next : &window->oldest) = chunk;
        window->newest = chunk;
    }
    pthread_mutex_unlock(&window->lock);
    return chunk;
}

static void retire_oldest(Window *window) {
    Chunk *const chunk = window->oldest;
    window->oldest = chunk->next;
    window->held_bytes -= bytes_held_by(chunk);
    chunk->next = window->spare;
    window->spare = chunk;
    pthread_cond_broadcast(&window->has_room);
}

void window_complete(Window *window, Chunk *chunk, void (*collect)(void *, Chunk *),
                     void *context) {
    pthread_mutex_lock(&window->lock);
    chunk->is_done = true;
    window->held_bytes += bytes_held_by(chunk);
    while (!window->has_collector && window->oldest && window->oldest->is_done) {
        Chunk *const oldest = window->oldest;
        window->has_collector = true;
        pthread_mutex_unlock(&window->lock);
        collect(context, oldest);
        pthread_mutex_lock(&window->lock);
        window->has_collector = false;
        retire_oldest(window);
    }
    pthread_mutex_unlock(&window->lock);
}

void window_free(Window *window) {
    assert(!window->oldest);
    while (window->spare) {
        Chunk *const chunk = window->spare;
        window->spare = chunk->next;
        buffer_free(&chunk->verdicts);
        buffer_free(&chunk->lines);
        free(chunk);
    }
    pthread_cond_destroy(&window->has_room);
    pthread_mutex_destroy(&window->lock);
}
