/* Adds up the parts of an input in order. Only here are line and case numbers absolute, so here
 * the count is checked and a fault gets its place. */
#ifndef DACEY_ENGINE_COLLECTOR_H
#define DACEY_ENGINE_COLLECTOR_H

#include "engine/chunk.h"

/* Set `job` and `halt`, and zero the rest. */
typedef struct {
    const Job *job;
    Cancel *halt; /* requested when the sink says stop */
    bool is_open; /* `tally` is an unfinished input */
    InputTally tally;
    uint64_t lines, count_line;
    size_t finished; /* all inputs before this one are */
} Collector;

/* Ignores a part of an input that has failed, and all parts once the sink has said stop. */
void collector_add(Collector *collector, uint32_t worker, const Chunk *chunk, const Part *part);

/* Finishes an input that is still open, as cancelled. */
void collector_close(Collector *collector);

#endif
