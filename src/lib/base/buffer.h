/* Memory that grows on demand and is reused. A zeroed Buffer is empty and valid. */
#ifndef DACEY_BASE_BUFFER_H
#define DACEY_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void *data;
    size_t size, capacity; /* in bytes */
} Buffer;

/* Makes room for `capacity` bytes in all and keeps the contents, which may move. */
bool buffer_reserve(Buffer *buffer, size_t capacity);

/* Adds `size` unset bytes at the end and returns them, or NULL. */
void *buffer_extend(Buffer *buffer, size_t size);

bool buffer_append(Buffer *buffer, const void *bytes, size_t size);

/* Drops the contents and returns `size` unset bytes on a cache line's boundary, or NULL. */
void *buffer_scratch(Buffer *buffer, size_t size);

/* Frees an oversized buffer, so that one large case does not pin its memory for the whole run. */
void buffer_trim(Buffer *buffer);

void buffer_free(Buffer *buffer);

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

#endif
