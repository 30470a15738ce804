/* The batch engine: inputs in, verdicts out, in the same order at any thread count.
 *
 *   dispatcher -> workers (read, parse, solve) -> ordering -> collector -> sink
 *
 * The unit of work is a chunk: many small files, a range of a big one, or the next batch of a
 * stream. The dispatcher and the collector are roles, not threads. A worker that needs a chunk
 * runs the dispatcher, and the one that completes the oldest chunk runs the collector. So one
 * worker needs no thread, and N workers never compete with a thread N + 1.
 *
 * docs/engine.md follows a job through it, and lists the locks. */
#ifndef DACEY_ENGINE_ENGINE_H
#define DACEY_ENGINE_ENGINE_H

#include "forest/fault.h"
#include "input/input.h"
#include "solver/solver.h"

enum { MAX_THREADS = 1024 };

/* Times are summed over the workers. */
typedef struct {
    uint64_t read_ns, parse_ns, solve_ns;
} Timing;

/* Consecutive cases of one input. */
typedef struct {
    const uint8_t *values; /* VERDICT_NO or VERDICT_YES */
    size_t count;
    const uint64_t *lines; /* case i starts on line line_base + lines[i] */
    uint64_t line_base;
    const uint16_t *sides; /* NULL unless the sink wants them */
    const char *routes;    /* likewise, as is the next; see verdicts_route */
    const size_t *route_starts;
} Verdicts;

/* A shortest route as letters, which is empty for a No. */
static inline const char *verdicts_route(const Verdicts *verdicts, size_t index) {
    return verdicts->routes + verdicts->route_starts[index];
}

/* What is known of an input so far. */
typedef struct {
    size_t index; /* among the job's inputs */
    const Input *input;
    uint32_t worker; /* that makes the current call, below MAX_THREADS */
    void *state;     /* the sink's own; NULL at first */
    uint64_t cases;  /* handed over before the current call */
    uint64_t count;  /* as its header gives it */
    bool is_decompressed;
    uint64_t bytes;
    Timing timing;
    Fault fault; /* the input's first, once it is finished */
} InputTally;

/* Calls come from any worker, but one at a time and in order. Returning false stops the engine.
 * Every input that got a `verdicts` call gets a `finish` call, if need be with FAULT_CANCELLED. */
typedef struct {
    void *context;
    bool (*verdicts)(void *context, InputTally *tally, const Verdicts *verdicts); /* optional */
    bool (*finish)(void *context, InputTally *tally);
    /* Optional: the bytes so far, and an estimate of how much of the job that is, or 0. */
    void (*progress)(void *context, uint64_t bytes, double fraction);
    /* Optional: sees the forests of each batch. Only on one thread do these calls come in order. */
    void (*forests)(void *context, const Forest *forests, size_t count);
    bool wants_sides, wants_routes;
    /* Lets small files reach `verdicts` and `finish` concurrently and in any order. */
    bool is_concurrent;
    /* Optional, for a concurrent sink whose workers share no descriptor while they take small
     * files. It lets the engine isolate them; see thread_isolate. An isolated worker calls it last,
     * to close what the sink has kept open for that worker. */
    void (*close_files)(void *context, uint32_t worker);
} Sink;

typedef struct {
    const Input *inputs;
    size_t input_count;
    const Solver *solver; /* NULL only to parse; every verdict is then No */
    Isa isa;
    uint32_t threads;      /* at most; 0 for one per available CPU */
    uint64_t chunk_bytes;  /* 0 to suit the inputs */
    uint64_t memory_bytes; /* for all large cases at once; 0 for 1 GiB */
    bool is_strict;
    const Cancel *cancel;
    Sink sink;
} Job;

typedef struct {
    uint64_t wall_ns;
    uint32_t threads; /* the most that it would have used */
    uint32_t workers; /* those that it started */
    uint64_t busy_ns[MAX_THREADS];
} Usage;

/* Blocks until all inputs are finished, the sink says stop or the job is cancelled. What goes wrong
 * with an input goes to the sink; false means that the engine itself ran out of memory.
 * `usage` may be NULL. */
bool engine_run(const Job *job, Usage *usage);

/* As many of `threads` as the limit on open files allows; 0 stands for one per available CPU. */
uint32_t engine_usable_threads(uint32_t threads);

static inline void timing_add(Timing *sum, Timing part) {
    sum->read_ns += part.read_ns;
    sum->parse_ns += part.parse_ns;
    sum->solve_ns += part.solve_ns;
}

static inline uint64_t timing_total(Timing timing) {
    return timing.read_ns + timing.parse_ns + timing.solve_ns;
}

#endif
