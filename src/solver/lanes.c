#include "solver/lanes.h"

#include "solver/slices.h"

/* A group costs what its largest member costs, so forests are grouped with their like. Finer
 * classes would leave more lanes empty than they save. */
enum { CLASSES = 2, CLASS_SIDES = SLICES_MAX_SIDE / CLASSES };

static bool flush(Workspace *workspace, const Slicer *slicer, Group *group, bool tries_rule) {
    const uint32_t least = slices_break_even(group->side) / (tries_rule ? 2 : 4);
    const bool is_solved =
        group->count <= least || slicer->solve(&workspace->scratch, group, tries_rule);
    group->count = group->side = 0;
    return is_solved;
}

static bool solve_in_groups(Workspace *workspace, const Forest *forests, size_t count,
                            uint8_t *verdicts, bool tries_rule) {
    static const Slicer *const SLICERS[] = {KERNEL_BUILDS(SLICER)};
    const Slicer *const slicer = SLICERS[workspace->isa];
    Group groups[CLASSES];
    for (size_t i = 0; i < CLASSES; i++) {
        groups[i].forests = forests;
        groups[i].verdicts = verdicts;
        groups[i].count = groups[i].side = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t side = forests[i].side;
        if (side > SLICES_MAX_SIDE) continue;
        Group *const group = &groups[(side - 1) / CLASS_SIDES];
        group->members[group->count++] = i;
        if (side > group->side) group->side = side;
        if (group->count == slicer->lanes && !flush(workspace, slicer, group, tries_rule))
            return false;
    }
    for (size_t i = 0; i < CLASSES; i++) {
        if (!flush(workspace, slicer, &groups[i], tries_rule)) return false;
    }
    return true;
}

bool lanes_search(Workspace *workspace, const Forest *forests, size_t count, uint8_t *verdicts) {
    return solve_in_groups(workspace, forests, count, verdicts, false);
}

bool lanes_rule_and_search(Workspace *workspace, const Forest *forests, size_t count,
                           uint8_t *verdicts) {
    return solve_in_groups(workspace, forests, count, verdicts, true);
}
