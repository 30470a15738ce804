/* A unit of work, and then of results. */
#ifndef DACEY_ENGINE_CHUNK_H
#define DACEY_ENGINE_CHUNK_H

#include "engine/engine.h"

enum { CHUNK_PARTS = 32 };

/* What one stretch of one input held. Its lines count from the stretch's start. */
typedef struct {
    size_t input;
    bool is_last;      /* of its input */
    bool is_delivered; /* by its worker, straight to a concurrent sink */
    size_t first;      /* its first case among the chunk's */
    size_t cases;
    uint64_t lines, bytes;
    uint64_t count, count_line; /* as in Parser */
    uint64_t open_line;         /* as in Parser */
    Timing timing;
    Fault fault; /* at or after its last case */
} Part;

typedef enum {
    CHUNK_FILES,  /* whole inputs, a part each */
    CHUNK_RANGE,  /* the cases that start in a range of bytes */
    CHUNK_PARSED, /* a batch that its worker parsed while it was the dispatcher */
} ChunkKind;

typedef struct Chunk {
    struct Chunk *next;
    bool is_done;
    ChunkKind kind;
    uint64_t begin, limit; /* of a range */
    uint64_t base;         /* of a range's file, on the scale of Dispatcher.covered */
    Buffer verdicts;       /* a uint8_t per case */
    Buffer lines;          /* a uint64_t per case */
    size_t part_count;
    Part parts[CHUNK_PARTS];
} Chunk;

static inline Part *chunk_add_part(Chunk *chunk, size_t input) {
    Part *const part = &chunk->parts[chunk->part_count++];
    *part = (Part){.input = input};
    return part;
}

#endif
