/* Sorts small forests into groups for the vector kernel. Forests that are too large, or too few to
 * pay for a vector's work, keep VERDICT_OPEN. Both functions fail only when memory runs out. */
#ifndef DACEY_SOLVER_SLICED_GROUPS_H
#define DACEY_SOLVER_SLICED_GROUPS_H

#include "solver/workspace.h"

bool sliced_search(Workspace *workspace, const Forest *forests, size_t count, uint8_t *verdicts);

/* The same, but tries the 2x3 rule first where it looks likely to pay. */
bool sliced_rule_and_search(Workspace *workspace, const Forest *forests, size_t count,
                            uint8_t *verdicts);

#endif
