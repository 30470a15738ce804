/* The searches that solvers are made of. Each takes one forest of any size. */
#ifndef DACEY_SOLVER_SEARCH_H
#define DACEY_SOLVER_SEARCH_H

#include "solver/workspace.h"

enum { REFERENCE_MAX_SIDE = 4096 };

typedef Verdict Search(Workspace *workspace, const Forest *forest);

Verdict reference_search(Workspace *workspace, const Forest *forest);
Verdict queue_search(Workspace *workspace, const Forest *forest);
Verdict bitbfs_search(Workspace *workspace, const Forest *forest);
Verdict scan_search(Workspace *workspace, const Forest *forest);

/* The 2x3 rule, with a scan of the pockets that it cannot decide. It gives VERDICT_OPEN where a
 * scan of the whole forest is likely to be faster. */
Verdict rule_search(Workspace *workspace, const Forest *forest);

/* The scan, for a forest in which the region of the start lies in the rows from `top` to `bottom`,
 * and holds home. */
Verdict scan_rows(Workspace *workspace, const Forest *forest, uint32_t top, uint32_t bottom);

/* True only for a No: a maze whose pillars keep the 5 from the bottom on home. */
bool pillars_say_no(const Forest *forest);

#endif
