/* Cuts the inputs into chunks, in order. The caller lets one thread in at a time.
 *
 * Small files are bundled. Of a big file the dispatcher parses only the header, and then hands out
 * ranges for the workers to read themselves. A pipe or UTF-16 cannot be entered in the middle, so
 * there the worker that asks parses the next batch on the spot, and solves it after it has let the
 * next worker in. Text is thus never queued, however large a case is. */
#ifndef DACEY_ENGINE_DISPATCHER_H
#define DACEY_ENGINE_DISPATCHER_H

#include "engine/worker.h"

typedef enum { CUT_NEXT_INPUT, CUT_RANGES, CUT_STREAM } CutMode;

typedef struct {
    const Job *job;
    uint64_t chunk_bytes;
    size_t input;
    CutMode mode;
    uint64_t position; /* in the current input */
    CaseReader cases;  /* of the current stream */
    /* Files cut into ranges lie end to end on one scale, on which the current one starts at `base`.
     * Workers raise `covered` to where their large case ends at the earliest, so that no other
     * worker has to read its rows only to find no case in them. */
    uint64_t base;
    _Atomic uint64_t covered;
    /* Ends a wait for more of a stream that has failed already. */
    pthread_mutex_t stream_lock;
    Cancel stream_cancel;
    size_t stream_input;
} Dispatcher;

void dispatcher_start(Dispatcher *dispatcher, const Job *job, uint32_t threads);

/* Drops what is left of an input that has failed already. */
void dispatcher_skip_before(Dispatcher *dispatcher, size_t input);

/* The same for a read that is under way. It alone may be called by any thread at any time. */
void dispatcher_interrupt_before(Dispatcher *dispatcher, size_t input);

bool dispatcher_has_work(const Dispatcher *dispatcher);

/* Describes the next piece of work in `chunk`, which is empty. Blocks on a stream. */
void dispatcher_fill(Dispatcher *dispatcher, Worker *worker, Chunk *chunk);

void dispatcher_free(Dispatcher *dispatcher);

#endif
