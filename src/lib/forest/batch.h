/* Parsed cases that wait to be solved together. Their rows lie one after another in `words`. */
#ifndef DACEY_FOREST_BATCH_H
#define DACEY_FOREST_BATCH_H

#include "base/buffer.h"
#include "forest/forest.h"

enum {
    BATCH_CASES = 1024, /* a multiple of every back end's lanes */
    BATCH_WORDS = 32768,
    LARGE_SIDE = 256, /* a case this large is the last of its batch */
};

typedef struct {
    size_t count;
    Buffer words;
    Forest forests[BATCH_CASES]; /* their `words` are unset until batch_seal */
    uint64_t lines[BATCH_CASES]; /* where each case starts */
} Batch;

static inline bool batch_is_full(const Batch *batch) {
    return batch->count == BATCH_CASES || batch->words.size >= BATCH_WORDS * sizeof(uint64_t) ||
           (batch->count > 0 && batch->forests[batch->count - 1].side >= LARGE_SIDE);
}

/* Points each forest at its rows, now that they will move no more. */
static inline void batch_seal(Batch *batch) {
    const uint64_t *words = batch->words.data;
    for (size_t i = 0; i < batch->count; i++) {
        batch->forests[i].words = words;
        words += batch->forests[i].side * words_per_row(batch->forests[i].side);
    }
}

/* Keeps the first `count` cases, and drops all rows after theirs. */
static inline void batch_truncate(Batch *batch, size_t count) {
    batch->count = count;
    batch->words.size = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t side = batch->forests[i].side;
        batch->words.size += side * words_per_row(side) * sizeof(uint64_t);
    }
}

static inline void batch_clear(Batch *batch) {
    batch->count = 0;
    batch->words.size = 0;
    buffer_trim(&batch->words);
}

#endif
