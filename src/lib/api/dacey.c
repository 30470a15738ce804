#include "dacey.h"

#include "api/grids.h"
#include "engine/engine.h"
#include "solver/route.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(bool) == 1, "verdicts are handed out as bools");

static dacey_status report(dacey_error *error, dacey_status status, const Fault *fault) {
    if (!error) return status;
    *error = (dacey_error){.line = fault->line, .column = fault->column};
    (void)snprintf(error->message, sizeof error->message, "%s", fault->cause);
    return status;
}

static dacey_status report_fault(dacey_error *error, const Fault *fault) {
    if (fault->kind == FAULT_NONE) return report(error, DACEY_OK, fault);
    return report(error, fault->kind == FAULT_MEMORY ? DACEY_NO_MEMORY : DACEY_BAD_INPUT, fault);
}

static dacey_status report_argument(dacey_error *error, const char *cause) {
    Fault fault;
    fault_set(&fault, FAULT_NONE, "%s", cause);
    return report(error, DACEY_BAD_ARGUMENT, &fault);
}

const char *dacey_version(void) {
    return DACEY_VERSION;
}

const char *dacey_solver_name(size_t index) {
    return solver_at(index) ? solver_at(index)->name : NULL;
}

#define SIDE_CAUSE "the side must be from 2 to 16384"

static bool is_side(uint32_t side) {
    return side >= MIN_SIDE && side <= MAX_SIDE;
}

/* One grid of the caller's. Set its forest's side, zero the rest, and free `words` at the end. */
typedef struct {
    Forest forest;
    uint64_t *words;
    Fault fault;
} Grid;

static bool pack(Grid *grid, const char *cells) {
    const uint32_t side = grid->forest.side;
    grid->words = malloc(side * words_per_row(side) * sizeof *grid->words);
    return grid->words ? grid_pack(cells, &grid->forest, grid->words, &grid->fault)
                       : fail_for_memory(&grid->fault);
}

/* False for a No and for a fault. */
static bool decide(Grid *grid, const char *cells) {
    if (!pack(grid, cells)) return false;
    Workspace workspace = {.isa = isa_chosen()};
    uint8_t verdict = VERDICT_NO;
    const bool is_solved = solver_solve(solver_default(), &workspace, &grid->forest, 1, &verdict);
    workspace_free(&workspace);
    return is_solved ? verdict == VERDICT_YES : fail_for_memory(&grid->fault);
}

dacey_status dacey_solve_grid(const char *cells, uint32_t side, bool *is_yes, dacey_error *error) {
    if (!cells || !is_yes) return report_argument(error, "cells and is_yes must not be NULL");
    if (!is_side(side)) return report_argument(error, SIDE_CAUSE);
    Grid grid = {.forest.side = side};
    *is_yes = decide(&grid, cells);
    free(grid.words);
    return report_fault(error, &grid.fault);
}

dacey_status dacey_find_route(const char *cells, uint32_t side, char **route, dacey_error *error) {
    if (route) *route = NULL;
    if (!cells || !route) return report_argument(error, "cells and route must not be NULL");
    if (!is_side(side)) return report_argument(error, SIDE_CAUSE);
    Grid grid = {.forest.side = side};
    if (decide(&grid, cells)) {
        RouteSearch search = {.isa = isa_chosen(), .most_bytes = ROUTE_BYTES};
        Buffer text = {0};
        const RouteStatus status = route_add_letters(&search, &grid.forest, &text);
        route_search_free(&search);
        *route = text.data;
        if (status != ROUTE_FOUND) {
            fault_set(&grid.fault, FAULT_MEMORY, "%s",
                      status == ROUTE_TOO_LONG ? ROUTE_TOO_LONG_CAUSE : OUT_OF_MEMORY);
        }
    }
    free(grid.words);
    return report_fault(error, &grid.fault);
}

void dacey_route_free(char *route) {
    free(route);
}

typedef struct {
    Buffer verdicts;
    Fault fault;
} Gathering;

static bool gather(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)tally;
    Gathering *const gathering = context;
    return buffer_append(&gathering->verdicts, verdicts->values, verdicts->count) ||
           fail_for_memory(&gathering->fault);
}

static bool keep_fault(void *context, InputTally *tally) {
    Gathering *const gathering = context;
    if (!gathering->fault.kind) gathering->fault = tally->fault;
    return true;
}

/* Returns what is wrong with the options, or NULL. */
static const char *solve_input(const Input *input, const dacey_options *options,
                               Gathering *gathering) {
    const dacey_options chosen = options ? *options : (dacey_options){0};
    if (chosen.threads > MAX_THREADS) return "threads must be at most 1024";
    const Job job = {
        .inputs = input,
        .input_count = 1,
        .solver = chosen.solver ? solver_named(chosen.solver) : solver_default(),
        .isa = isa_chosen(),
        .threads = chosen.threads,
        .sink = {.context = gathering, .verdicts = gather, .finish = keep_fault},
    };
    if (!job.solver) return "unknown solver";
    if (!engine_run(&job, NULL)) (void)fail_for_memory(&gathering->fault);
    return NULL;
}

/* Words the fault for the grid at `index`, and not for the file that the engine read. */
static void blame_grid(const Grids *grids, size_t index, Fault *fault) {
    Grid grid = {.forest.side = grids->side};
    if (pack(&grid, grids->cells + index * grids->side * grids->side)) {
        fault->line = fault->column = 0; /* it is sound, but too large for the solver */
    } else if (grid.fault.kind == FAULT_MEMORY) {
        *fault = grid.fault;
    } else {
        fault_set_at(fault, grid.fault.line, grid.fault.column, "case %zu: %s", index + 1,
                     grid.fault.cause);
    }
    free(grid.words);
}

dacey_status dacey_solve_grids(const char *cells, uint32_t side, size_t count,
                               const dacey_options *options, bool *is_yes, dacey_error *error) {
    if (count == 0) return report_argument(error, "the count must be at least 1");
    if (!cells || !is_yes) return report_argument(error, "cells and is_yes must not be NULL");
    if (!is_side(side)) return report_argument(error, SIDE_CAUSE);
    /* A quarter, since a grid of side 2 is twice as long in the file that the engine reads. */
    if (count > (size_t)min_u64(PTRDIFF_MAX, UINT64_MAX / 4) / side / side) {
        return report_argument(error, "so many grids of this side cannot fit into memory");
    }
    const Grids grids = {.cells = cells, .side = side, .count = count};
    const Input input = input_from_grids(&grids);
    /* The engine gives no more verdicts than the count, so this buffer never has to grow. */
    Gathering gathering = {.verdicts = {.data = is_yes, .capacity = count}};
    const char *const refusal = solve_input(&input, options, &gathering);
    if (refusal) return report_argument(error, refusal);
    if (gathering.fault.kind == FAULT_MALFORMED) {
        blame_grid(&grids, min_size(gathering.verdicts.size, count - 1), &gathering.fault);
    }
    return report_fault(error, &gathering.fault);
}

dacey_status dacey_solve_text(const char *text, size_t size, const dacey_options *options,
                              dacey_verdicts *verdicts, dacey_error *error) {
    if (!verdicts) return report_argument(error, "verdicts must not be NULL");
    *verdicts = (dacey_verdicts){0};
    if (!text && size > 0) return report_argument(error, "text must not be NULL");
    const Input input = input_from_memory(text, size);
    Gathering gathering = {0};
    const char *const refusal = solve_input(&input, options, &gathering);
    *verdicts = (dacey_verdicts){gathering.verdicts.data, gathering.verdicts.size};
    return refusal ? report_argument(error, refusal) : report_fault(error, &gathering.fault);
}

void dacey_verdicts_free(dacey_verdicts *verdicts) {
    if (!verdicts) return;
    free(verdicts->is_yes);
    *verdicts = (dacey_verdicts){0};
}
