/* What one thread needs to turn a chunk into verdicts. It reuses all of it from case to case. */
#ifndef DACEY_ENGINE_WORKER_H
#define DACEY_ENGINE_WORKER_H

#include "engine/budget.h"
#include "engine/case_reader.h"
#include "engine/chunk.h"

typedef struct {
    const Job *job;
    Budget *budget;
    _Atomic uint64_t *covered; /* the dispatcher's */
    uint64_t granted;
    uint64_t waited_ns; /* for grants */
    CaseReader cases;
    Workspace workspace;
    Batch batch;
} Worker;

/* Returns NULL when memory runs out. */
Worker *worker_create(const Job *job, const Cancel *cancel, Budget *budget,
                      _Atomic uint64_t *covered);
void worker_destroy(Worker *worker);

/* Parses the next batch from `cases`, which is open, and adds what it learns to `part`. */
ParseStatus worker_parse(Worker *worker, CaseReader *cases, const Chunk *chunk, Part *part);

/* Does all that is left to do for the part. */
void worker_complete(Worker *worker, Chunk *chunk, Part *part);

#endif
