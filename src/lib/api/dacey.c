#include "dacey.h"

#include "engine/engine.h"
#include "forest/row.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(bool) == 1, "verdicts are handed out as bools");

typedef struct {
    Buffer verdicts;
    Fault fault;
} Gathering;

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

/* Packs the grid with the parser's own row rules, so both calls accept and refuse alike. */
static bool pack_grid(Parser *parser, const char *cells, uint64_t *words) {
    OpenCase *const open = &parser->open;
    const uint32_t side = open->forest.side;
    for (; open->rows < side; open->rows++, parser->line++, cells += side) {
        const Line line = {cells, cells + side, cells, cells + side};
        if (!row_pack(parser, &line, words + open->rows * words_per_row(side))) return false;
    }
    open->forest.words = words;
    return rows_have_marks(parser);
}

dacey_status dacey_solve_grid(const char *cells, uint32_t side, bool *is_yes, dacey_error *error) {
    if (!cells || !is_yes) return report_argument(error, "cells and is_yes must not be NULL");
    if (side < MIN_SIDE || side > MAX_SIDE) {
        return report_argument(error, "the side must be from 2 to 16384");
    }
    Parser parser = {.open.forest.side = side, .open_line = 1};
    Workspace workspace = {.isa = isa_chosen()};
    uint64_t *const words = calloc(side * words_per_row(side), sizeof *words);
    uint8_t verdict = VERDICT_NO;
    if (!words || (pack_grid(&parser, cells, words) &&
                   !solver_solve(solver_default(), &workspace, &parser.open.forest, 1, &verdict))) {
        fault_set(&parser.fault, FAULT_MEMORY, OUT_OF_MEMORY);
    }
    *is_yes = verdict == VERDICT_YES;
    workspace_free(&workspace);
    free(words);
    return report_fault(error, &parser.fault);
}

static bool gather(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)tally;
    Gathering *const gathering = context;
    if (buffer_append(&gathering->verdicts, verdicts->values, verdicts->count)) return true;
    fault_set(&gathering->fault, FAULT_MEMORY, OUT_OF_MEMORY);
    return false;
}

static bool keep_fault(void *context, InputTally *tally) {
    Gathering *const gathering = context;
    if (!gathering->fault.kind) gathering->fault = tally->fault;
    return true;
}

dacey_status dacey_solve_text(const char *text, size_t size, const dacey_options *options,
                              dacey_verdicts *verdicts, dacey_error *error) {
    if (!verdicts) return report_argument(error, "verdicts must not be NULL");
    *verdicts = (dacey_verdicts){0};
    if (!text && size > 0) return report_argument(error, "text must not be NULL");
    const dacey_options chosen = options ? *options : (dacey_options){0};
    if (chosen.threads > MAX_THREADS) return report_argument(error, "threads must be at most 1024");
    const Solver *const solver = chosen.solver ? solver_named(chosen.solver) : solver_default();
    if (!solver) return report_argument(error, "unknown solver");
    const Input input = input_from_memory(text, size);
    Gathering gathering = {0};
    const Job job = {
        .inputs = &input,
        .input_count = 1,
        .solver = solver,
        .isa = isa_chosen(),
        .threads = chosen.threads,
        .sink = {.context = &gathering, .verdicts = gather, .finish = keep_fault},
    };
    if (!engine_run(&job, NULL)) fault_set(&gathering.fault, FAULT_MEMORY, OUT_OF_MEMORY);
    *verdicts = (dacey_verdicts){gathering.verdicts.data, gathering.verdicts.size};
    return report_fault(error, &gathering.fault);
}

void dacey_verdicts_free(dacey_verdicts *verdicts) {
    if (!verdicts) return;
    free(verdicts->is_yes);
    *verdicts = (dacey_verdicts){0};
}
