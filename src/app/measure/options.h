/* What bench and gate can be told. */
#ifndef DACEY_MEASURE_OPTIONS_H
#define DACEY_MEASURE_OPTIONS_H

#include "base/arena.h"
#include "generate/write.h"
#include "program/variant.h"

/* Inputs or a recipe. */
typedef struct {
    const char *name;
    Strings inputs;
    Recipe recipe;
} WorkloadSource;

/* gate uses the seed, the timeout and the workloads too. */
typedef struct {
    uint64_t rounds, threads, seed;
    double timeout;
    List variants;  /* of Variant */
    List workloads; /* of WorkloadSource */
} BenchOptions;

#define BENCH_DEFAULTS                                                                             \
    { .rounds = 15, .threads = 1, .seed = 1, .timeout = 60 }

typedef struct {
    Program base, candidate;
    double threshold, max_time;
    bool is_strict, is_per_workload;
} GateOptions;

#define GATE_DEFAULTS                                                                              \
    { .threshold = 5, .max_time = 15 }

#endif
