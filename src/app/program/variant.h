/* What can be judged or timed. */
#ifndef DACEY_PROGRAM_VARIANT_H
#define DACEY_PROGRAM_VARIANT_H

#include "solver/solver.h"

#define UNSET UINT64_MAX

/* Someone else's program. */
typedef struct {
    const char *text;             /* as the user wrote it; NULL if there is no program */
    const char *const *arguments; /* ends with NULL */
    const char *directory;        /* to run it in; empty for the current one */
} Program;

/* A built-in solver or a program. */
typedef struct {
    const char *name;
    const Solver *solver;
    uint64_t threads; /* 0 for one per CPU; UNSET to follow bench.threads */
    Program program;
} Variant;

#endif
