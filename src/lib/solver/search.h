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

/* The 2x3 rule, with a search of the small pockets that it cannot decide. It gives VERDICT_OPEN
 * where it cannot tell, and gives up early on corridors. */
Verdict rule_search(Workspace *workspace, const Forest *forest);

#endif
