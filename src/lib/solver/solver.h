/* The table of built-in solvers. All are exact; they differ only in speed. */
#ifndef DACEY_SOLVER_SOLVER_H
#define DACEY_SOLVER_SOLVER_H

#include "solver/search.h"

typedef struct Solver {
    const char *name, *summary;
    uint32_t max_side;
    uint32_t bits_per_cell; /* roughly the most memory that a large case takes, its grid included */
    /* Decides what it can of many forests at once, and leaves VERDICT_OPEN for the rest. Optional.
     */
    bool (*together)(Workspace *workspace, const Forest *forests, size_t count, uint8_t *verdicts);
    Search *alone;
    /* A solver from outside has this in place of both. If it fails for a cause of its own, it puts
     * that in workspace->failure. */
    bool (*external)(const struct Solver *solver, Workspace *workspace, const Forest *forests,
                     size_t count, uint8_t *verdicts);
} Solver;

/* NULL past the last. */
const Solver *solver_at(size_t index);

/* NULL if there is none of that name, in any letter case. */
const Solver *solver_named(const char *name);

const Solver *solver_default(void);

/* Supplies answers: `reference`, and `queue` for forests too large for it. Not in the table. */
const Solver *solver_trusted(void);

/* Writes VERDICT_NO or VERDICT_YES for each forest. Fails when out of memory or cancelled, or as an
 * external solver says. */
bool solver_solve(const Solver *solver, Workspace *workspace, const Forest *forests, size_t count,
                  uint8_t *verdicts);

#endif
