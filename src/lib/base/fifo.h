/* A ring of integers that grows when full, so a search holds its frontier and not its history.
 * A zeroed Fifo is empty and valid. */
#ifndef DACEY_BASE_FIFO_H
#define DACEY_BASE_FIFO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t *items;
    size_t head, tail; /* items ever popped and pushed */
    size_t capacity;   /* a power of two, or 0 */
} Fifo;

bool fifo_grow(Fifo *fifo);
void fifo_free(Fifo *fifo);

static inline void fifo_clear(Fifo *fifo) {
    fifo->head = fifo->tail = 0;
}

static inline bool fifo_is_empty(const Fifo *fifo) {
    return fifo->head == fifo->tail;
}

static inline bool fifo_push(Fifo *fifo, uint32_t item) {
    if (fifo->tail - fifo->head == fifo->capacity && !fifo_grow(fifo)) return false;
    fifo->items[fifo->tail++ & (fifo->capacity - 1)] = item;
    return true;
}

static inline uint32_t fifo_pop(Fifo *fifo) {
    return fifo->items[fifo->head++ & (fifo->capacity - 1)];
}

#endif
