#include "engine/worker.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

Worker *worker_create(const Job *job, const Cancel *cancel, Budget *budget,
                      _Atomic uint64_t *covered) {
    Worker *const worker = malloc(sizeof *worker);
    if (!worker) return NULL;
    /* The batch's arrays stay untouched, so that a tiny input does not pay for their pages. */
    memset(worker, 0, offsetof(Worker, batch.forests));
    worker->job = job;
    worker->budget = budget;
    worker->covered = covered;
    worker->workspace.isa = job->isa;
    worker->workspace.cancel = cancel;
    return worker;
}

void worker_destroy(Worker *worker) {
    if (!worker) return;
    reader_free(&worker->cases.reader);
    workspace_free(&worker->workspace);
    buffer_free(&worker->batch.words);
    free(worker);
}

/* No other case can start among the bytes that this one's rows need at least; if one does, this
 * chunk holds the file's first fault and later ones do not matter. */
static void announce_case(Worker *worker, const Parser *parser, const Chunk *chunk, uint64_t size) {
    const uint64_t end =
        chunk->base +
        min_size(parser->offset + forest_cells(&parser->open.forest) + parser->open.forest.side,
                 size);
    uint64_t known = atomic_load(worker->covered);
    while (known < end && !atomic_compare_exchange_weak(worker->covered, &known, end)) {}
}

static bool admit_large_case(Worker *worker, CaseReader *cases, const Chunk *chunk) {
    Parser *const parser = &cases->parser;
    const Solver *const solver = worker->job->solver;
    if (parser->open.forest.side > solver->max_side) {
        fault_set_at(&parser->fault, parser->open_line, 1,
                     "the %s solver takes sizes up to %" PRIu32 "; use another, such as queue",
                     solver->name, solver->max_side);
        return false;
    }
    if (chunk->kind == CHUNK_RANGE) {
        announce_case(worker, parser, chunk, cases->reader.input->size);
    }
    const uint64_t started = clock_ns();
    worker->granted = forest_cells(&parser->open.forest) * solver->bits_per_cell / 8;
    budget_take(worker->budget, worker->granted);
    worker->waited_ns += clock_ns() - started;
    return true;
}

ParseStatus worker_parse(Worker *worker, CaseReader *cases, const Chunk *chunk, Part *part) {
    ParseStatus status = case_reader_next(cases, &worker->batch, &part->timing);
    if (status == PARSE_LARGE_CASE) {
        status = admit_large_case(worker, cases, chunk)
                     ? case_reader_next(cases, &worker->batch, &part->timing)
                     : PARSE_FAULT;
    }
    const Parser *const parser = &cases->parser;
    part->lines = parser->line;
    part->count = parser->count;
    part->count_line = parser->count_line;
    part->open_line = parser->open_line;
    if (status == PARSE_FAULT) part->fault = parser->fault;
    return status;
}

static bool solve_batch(Worker *worker, Chunk *chunk) {
    Batch *const batch = &worker->batch;
    uint8_t *const verdicts = buffer_extend(&chunk->verdicts, batch->count);
    batch_seal(batch);
    return verdicts &&
           buffer_append(&chunk->lines, batch->lines, batch->count * sizeof *batch->lines) &&
           solver_solve(worker->job->solver, &worker->workspace, batch->forests, batch->count,
                        verdicts);
}

static void explain_failure(const Workspace *workspace, Fault *fault) {
    if (*workspace->failure) {
        fault_set(fault, FAULT_SOLVER, "%s", workspace->failure);
    } else if (is_cancelled(workspace->cancel)) {
        fault_set(fault, FAULT_CANCELLED, "interrupted");
    } else {
        fault_set(fault, FAULT_MEMORY, OUT_OF_MEMORY);
    }
}

/* Solves the batch, empties it and gives back its memory. */
static bool flush(Worker *worker, Chunk *chunk, Part *part) {
    const uint64_t started = clock_ns();
    const bool is_solved = solve_batch(worker, chunk);
    if (is_solved) {
        part->cases += worker->batch.count;
    } else {
        explain_failure(&worker->workspace, &part->fault);
        chunk->verdicts.size = part->first + part->cases;
        chunk->lines.size = chunk->verdicts.size * sizeof(uint64_t);
    }
    batch_clear(&worker->batch);
    buffer_trim(&worker->workspace.scratch);
    if (worker->granted) budget_give_back(worker->budget, worker->granted);
    worker->granted = 0;
    part->timing.solve_ns += clock_ns() - started;
    return is_solved;
}

static bool open_part(Worker *worker, const Chunk *chunk, Part *part) {
    const Cancel *const cancel = worker->workspace.cancel;
    if (chunk->kind == CHUNK_FILES) {
        return case_reader_open(&worker->cases, worker->job, part->input, cancel, &part->timing);
    }
    return case_reader_open_range(&worker->cases, worker->job, part->input, cancel, chunk->begin,
                                  chunk->limit);
}

void worker_complete(Worker *worker, Chunk *chunk, Part *part) {
    part->first = chunk->verdicts.size;
    if (chunk->kind == CHUNK_PARSED) {
        (void)flush(worker, chunk, part);
        return;
    }
    if (open_part(worker, chunk, part)) {
        ParseStatus status = PARSE_BATCH_FULL;
        while (status == PARSE_BATCH_FULL) {
            status = worker_parse(worker, &worker->cases, chunk, part);
            if (!flush(worker, chunk, part)) break;
        }
    } else {
        part->fault = worker->cases.parser.fault;
    }
    reader_close(&worker->cases.reader);
}
