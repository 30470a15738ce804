#include "solver/solver.h"

#include "base/error.h"
#include "solver/sliced/groups.h"

#include <string.h>
#include <strings.h>

/* One free pillar ends the shortcut of pillars.c. A large maze goes without it, so that the time of
 * a case that somebody waits for does not hang on one cell. */
enum { MOST_SIDE_FOR_PILLARS = 256 };

static Verdict rule_then_scan(Workspace *workspace, const Forest *forest) {
    if (forest->side <= MOST_SIDE_FOR_PILLARS && pillars_say_no(forest)) return VERDICT_NO;
    /* On a few rows the scan is done before the rule has cut its tiles. */
    const Verdict verdict = forest->side > 8 ? rule_search(workspace, forest) : VERDICT_OPEN;
    return verdict == VERDICT_OPEN ? scan_search(workspace, forest) : verdict;
}

static const Solver SOLVERS[] = {
    {"reference", "a plain queue BFS over all 24 orientations; sizes up to 4096",
     REFERENCE_MAX_SIDE, 40, NULL, reference_search},
    {"queue", "a scalar BFS over the six places of the 5", MAX_SIDE, 10, NULL, queue_search},
    {"bitbfs", "a bit-packed six-plane BFS on 8x8 tiles, in portable C", MAX_SIDE, 10, NULL,
     bitbfs_search},
    {"simd", "the six-plane BFS with a case in every bit of a vector", MAX_SIDE, 10, sliced_search,
     bitbfs_search},
    {"auto", "the fastest exact method for each case, the 2x3 rule included (default)", MAX_SIDE, 6,
     sliced_rule_and_search, rule_then_scan},
};

const Solver *solver_at(size_t index) {
    return index < COUNT_OF(SOLVERS) ? &SOLVERS[index] : NULL;
}

const Solver *solver_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(SOLVERS); i++) {
        if (strcasecmp(SOLVERS[i].name, name) == 0) return &SOLVERS[i];
    }
    return NULL;
}

const Solver *solver_default(void) {
    return solver_named("auto");
}

static Verdict trusted_search(Workspace *workspace, const Forest *forest) {
    return (forest->side <= REFERENCE_MAX_SIDE ? reference_search : queue_search)(workspace,
                                                                                  forest);
}

const Solver *solver_trusted(void) {
    static const Solver TRUSTED = {"trusted", "", MAX_SIDE, 40, NULL, trusted_search};
    return &TRUSTED;
}

bool solver_solve(const Solver *solver, Workspace *workspace, const Forest *forests, size_t count,
                  uint8_t *verdicts) {
    workspace->failure[0] = '\0';
    if (solver->external) {
        return count == 0 || solver->external(solver, workspace, forests, count, verdicts);
    }
    memset(verdicts, VERDICT_OPEN, count);
    if (solver->together && !solver->together(workspace, forests, count, verdicts)) return false;
    uint8_t *const end = verdicts + count;
    for (uint8_t *open = verdicts; (open = memchr(open, VERDICT_OPEN, (size_t)(end - open)));) {
        const Verdict verdict = solver->alone(workspace, &forests[open - verdicts]);
        if (verdict == VERDICT_FAILED) return false;
        workspace->effort.lone_searches++;
        *open++ = (uint8_t)verdict;
    }
    return true;
}
