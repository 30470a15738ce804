/* What a search needs besides its forest. Each worker has one, and reuses it for every case. */
#ifndef DACEY_SOLVER_WORKSPACE_H
#define DACEY_SOLVER_WORKSPACE_H

#include "base/buffer.h"
#include "base/cancel.h"
#include "base/error.h"
#include "base/fifo.h"
#include "base/isa.h"
#include "forest/forest.h"
#include "solver/crew.h"
#include "solver/scan/rotation.h"

typedef enum {
    VERDICT_NO,
    VERDICT_YES,
    VERDICT_OPEN,   /* a shortcut could not tell; solvers never return this */
    VERDICT_FAILED, /* out of memory, or cancelled */
} Verdict;

/* The work done so far, counted so that tests can bound it without a clock. */
typedef struct {
    uint64_t rounds;         /* of sweeps over a group in bit slices */
    uint64_t planes;         /* that those rounds swept, in all */
    uint64_t lattice_rounds; /* over the junctions alone, which cost far less */
    uint64_t lone_searches;  /* forests that were solved one at a time */
    uint64_t flooded_tiles;  /* by the rule, in those forests */
    uint64_t scanned_rows;
} Effort;

/* Set `isa` and `cancel`, and `crew` if there is one, and zero the rest. */
typedef struct Workspace {
    Isa isa;
    const Cancel *cancel;
    Crew crew;
    Buffer scratch;
    Fifo fifo;
    Rotations rotations; /* built on first use */
    Effort effort;
    /* An external solver's own: its state for this worker, how to free that, and why it failed. */
    void *state;
    void (*free_state)(void *state);
    char failure[CAUSE_BYTES];
} Workspace;

static inline void workspace_free(Workspace *workspace) {
    buffer_free(&workspace->scratch);
    fifo_free(&workspace->fifo);
    if (workspace->free_state) workspace->free_state(workspace->state);
    workspace->free_state = NULL;
}

static inline Verdict verdict_of(bool is_yes) {
    return is_yes ? VERDICT_YES : VERDICT_NO;
}

#endif
