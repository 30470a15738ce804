#include "base/fifo.h"

#include <stdlib.h>
#include <string.h>

bool fifo_grow(Fifo *fifo) {
    const size_t capacity = fifo->capacity ? 2 * fifo->capacity : 1024;
    uint32_t *const items = realloc(fifo->items, capacity * sizeof *items);
    if (!items) return false;
    /* With the old ring in both halves, each item is at its index modulo the new capacity. */
    memcpy(items + fifo->capacity, items, fifo->capacity * sizeof *items);
    fifo->items = items;
    fifo->capacity = capacity;
    return true;
}

void fifo_free(Fifo *fifo) {
    free(fifo->items);
    *fifo = (Fifo){0};
}
