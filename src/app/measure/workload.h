/* The inputs that bench and gate time, with the verdicts that a right program gives for them.
 *
 * A workload is found or generated, then inspected, and then unpacked. After that, a timed run has
 * nothing to do but read plain text and solve it. */
#ifndef DACEY_MEASURE_WORKLOAD_H
#define DACEY_MEASURE_WORKLOAD_H

#include "files/discover.h"
#include "generate/write.h"
#include "program/expected.h"

typedef ARRAY(const Family *) Families;

/* Where a workload comes from: either paths of inputs, or a recipe to generate it by. */
typedef struct {
    const char *name;
    Strings inputs;
    Recipe recipe;
    /* A user may give several of each. The settings then make a source for each combination. */
    Families families;
    Numbers sizes;
    const char *scan; /* the name that it shares with its family's other sizes; or NULL */
} WorkloadSource;

typedef ARRAY(WorkloadSource) WorkloadSources;

typedef struct {
    const char *name;
    const char *path; /* absolute: its one file or directory, or NULL if it has several */
    Recipe recipe;    /* without a family unless it was generated */
    const char *scan; /* as WorkloadSource.scan */
    bool is_default;  /* it is of the built-in suite */
    Inputs inputs;
    const Input *unpacked; /* what is timed in their place, after workload_unpack; else NULL */
    uint64_t cases;
    uint64_t hash;      /* of the files' bytes, decompressed, in order of name */
    AnswerRow expected; /* with ANSWER_END after each file's */
} Workload;

typedef ARRAY(Workload) Workloads;

/* Makes a workload of each of the query's paths, of its list, and of each source. If there are
 * none, it generates the built-in suite. The workloads last. */
Workloads workloads_find(WorkloadSources sources, const Query *query);

/* Counts and hashes the cases, and works out what to expect. `solver` is from answering_solver, or
 * NULL if no verdicts will be checked. It gives up on a bad file, and fails if it is cancelled. */
bool workload_inspect(Workload *workload, AnswerPolicy policy, const Solver *solver,
                      const Cancel *cancel);

/* Copies each input that is not plain text to the scratch folder, as plain text. Otherwise a solver
 * would pay for unpacking it, while the programs that it is compared with would not. */
void workload_unpack(Workload *workload, const Cancel *cancel);

/* The forests of a generated workload again, as far as the contest allows: 100 to a file, and with
 * sides up to 20. The files are in the arena, and are not inspected yet. */
Workload workload_within_limits(const Workload *beyond, Arena *arena);

#endif
