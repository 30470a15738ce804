/* The reading and parsing half of a worker; worker_solve.c has the other. */
#include "engine/worker.h"

#include "input/stall.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

bool worker_start(Worker *worker, Dispatcher *dispatcher, Crew crew) {
    *worker = (Worker){
        .job = dispatcher->job,
        .dispatcher = dispatcher,
        .workspace = {.isa = dispatcher->job->isa, .cancel = dispatcher->halt, .crew = crew},
        .route_search = {.isa = dispatcher->job->isa,
                         .cancel = dispatcher->halt,
                         .most_bytes = dispatcher->job->memory_bytes},
        .helper.workspace = &worker->workspace,
        .batch = malloc(sizeof(Batch)),
    };
    if (!worker->batch) return false;
    /* The arrays stay untouched, so that a tiny input does not pay for their pages. */
    worker->batch->count = 0;
    worker->batch->words = (Buffer){0};
    return true;
}

void worker_retire(Worker *worker) {
    case_reader_destroy(worker->cases);
    worker->cases = NULL;
    buffer_free(&worker->workspace.scratch);
    route_search_free(&worker->route_search);
    if (worker->batch) buffer_free(&worker->batch->words);
    free(worker->batch);
    worker->batch = NULL;
}

void worker_free(Worker *worker) {
    worker_retire(worker);
    workspace_free(&worker->workspace);
}

static ParseStatus refuse_side(const Solver *solver, Parser *parser, uint64_t line) {
    parser->open_line = line;
    fault_set_at(&parser->fault, line, 1,
                 "the %s solver takes sizes up to %" PRIu32 "; use another, such as queue",
                 solver->name, solver->max_side);
    return PARSE_FAULT;
}

/* Waits until there is memory for the large case whose size line was just read. */
static void admit_large_case(Worker *worker, const Parser *parser, const Work *work) {
    const Forest *const forest = &parser->open.forest;
    /* No other case can start among the bytes that this one's rows need at least. If one does, this
     * chunk holds the file's first fault, and later ones do not matter. */
    if (work->kind == WORK_RANGE) {
        dispatcher_skip_to(worker->dispatcher, work->input,
                           parser->offset + forest_cells(forest) + forest->side);
    }
    const Solver *const solver = worker->job->solver;
    assert(worker->granted == 0);
    const uint64_t bits = max_u64(solver ? solver->bits_per_cell : 1,
                                  worker->job->sink.wants_routes ? ROUTE_BITS_PER_CELL : 0);
    worker->granted = forest_cells(forest) * bits / 8;
    if (worker->granted) sharing_take_memory(worker->dispatcher, &worker->helper, worker->granted);
    worker->waited_ns += stopwatch_lap(&worker->watch);
}

/* Adds cases until the batch is full or the text ends. The parser stops for a large case, so one
 * that the solver cannot take is refused unread; a small one is found afterwards. */
static ParseStatus fill_batch(Worker *worker, CaseReader *cases, const Work *work) {
    const Solver *const solver = worker->job->solver;
    const uint32_t max_side = solver ? solver->max_side : MAX_SIDE;
    Parser *const parser = &cases->parser;
    Batch *const batch = worker->batch;
    const Crew *const crew = &worker->workspace.crew;
    const size_t first = batch->count;
    ParseStatus status = case_reader_next(cases, batch, crew, &worker->watch);
    if (solver && status == PARSE_LARGE_CASE && parser->open.forest.side > max_side) {
        status = refuse_side(solver, parser, parser->open_line);
    } else if (status == PARSE_LARGE_CASE) {
        admit_large_case(worker, parser, work);
        status = case_reader_next(cases, batch, crew, &worker->watch);
    }
    for (size_t i = first; max_side < LARGE_SIDE && i < batch->count; i++) {
        if (batch->forests[i].side <= max_side) continue;
        status = refuse_side(solver, parser, batch->lines[i]);
        batch->count = i;
    }
    /* The rows of a bad case must not be taken for those of the next file's first. */
    if (status == PARSE_FAULT) batch_truncate(batch, batch->count);
    return status;
}

/* Parses into the chunk's last part, and solves each batch that fills up. A stream stops at the
 * first batch that it has filled alone, and then the status is PARSE_BATCH_FULL. */
static ParseStatus parse_part(Worker *worker, CaseReader *cases, Chunk *chunk, Part *part) {
    const Parser *const parser = &cases->parser;
    const bool is_stream = !reader_can_seek(&cases->reader) && !worker->dispatcher->is_isolated;
    for (;;) {
        const ParseStatus status = fill_batch(worker, cases, &chunk->work);
        part->cases = chunk->verdicts.size + worker->batch->count - part->first;
        part->lines = parser->line;
        part->count = parser->count;
        part->count_line = parser->count_line;
        part->open_line = parser->open_line;
        if (status == PARSE_FAULT) part->fault = parser->fault;
        if (status != PARSE_BATCH_FULL || (is_stream && part->cases >= worker->batch->count)) {
            return status;
        }
        worker_solve(worker, chunk);
        if (part->fault.kind) return PARSE_FAULT;
    }
}

/* Parses on from `position`, and returns what is left of the input. A stream takes `*cases` along.
 */
static Work parse_onwards(Worker *worker, CaseReader **cases, Chunk *chunk, Part *part,
                          uint64_t position) {
    Reader *const reader = &(*cases)->reader;
    const ParseStatus status = parse_part(worker, *cases, chunk, part);
    Work rest = {.kind = WORK_NONE, .input = part->input, .begin = reader->position};
    if (status == PARSE_BATCH_FULL) {
        rest.kind = WORK_STREAM;
        rest.stream = *cases;
        /* The next part counts its own lines, and has no header. */
        rest.stream->parser.line = rest.stream->parser.count_line = 0;
        *cases = NULL;
    } else if (status == PARSE_RANGE_END) {
        rest.kind = WORK_RANGE;
        rest.begin = reader_unread_position(reader);
        rest.limit = UINT64_MAX;
        rest.version = reader->source.version;
    }
    part->is_decompressed = reader->source.is_decompressed;
    part->bytes = rest.begin - position;
    part->is_last = rest.kind == WORK_NONE;
    return rest;
}

static Part *begin_part(Worker *worker, Chunk *chunk, size_t input) {
    Part *const part = buffer_extend(&chunk->parts, sizeof *part);
    if (!part) return NULL;
    *part = (Part){
        .input = input, .first = chunk->verdicts.size + worker->batch->count, .is_last = true};
    worker->watch.timing = (Timing){0};
    return part;
}

static void end_part(Worker *worker, Part *part) {
    timing_add(&part->timing, worker->watch.timing);
    if (worker->cases) reader_close(&worker->cases->reader);
}

static bool has_reader(Worker *worker, Part *part) {
    if (!worker->cases) worker->cases = calloc(1, sizeof *worker->cases);
    return worker->cases || fail_for_memory(&part->fault);
}

/* Asks for all the chunk's files from `first` at once, so that their reads overlap. */
static void prefetch(Worker *worker, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        source_prefetch(&worker->cases->reader.source, &worker->job->inputs[i]);
    }
}

/* Opens the part's file, and reads its first text. */
static bool open_file(Worker *worker, const Chunk *chunk, Part *part, bool *is_prefetched) {
    part->is_first = true;
    if (!has_reader(worker, part)) return false;
    const bool is_open = case_reader_open(worker->cases, worker->job, part->input, chunk->cancel);
    worker->watch.timing.read_ns += stopwatch_lap(&worker->watch);
    if (!is_open) {
        part->fault = worker->cases->parser.fault;
        return false;
    }
    if (!*is_prefetched && part->input + 1 < chunk->work.end_input &&
        read_has_stalled(worker->watch.timing.read_ns)) {
        prefetch(worker, part->input + 1, chunk->work.end_input);
        worker->watch.timing.read_ns += stopwatch_lap(&worker->watch);
        *is_prefetched = true;
    }
    return true;
}

static Work parse_file(Worker *worker, Chunk *chunk, Part *part) {
    CaseReader *const cases = worker->cases;
    const uint64_t size = cases->reader.source.version.size;
    if (reader_can_seek(&cases->reader) && !worker->dispatcher->is_isolated &&
        size > work_range_bytes(worker->job, part->input, size)) {
        cases->parser.limit = 0; /* stops at the first case */
    }
    return parse_onwards(worker, &worker->cases, chunk, part, 0);
}

/* Adds a part for the file, unless the worker is isolated and one read does not give all of it. */
static bool take_file(Worker *worker, Chunk *chunk, size_t input, Leftover *leftover,
                      bool *is_prefetched) {
    Part *const part = begin_part(worker, chunk, input);
    if (!part) return false;
    if (open_file(worker, chunk, part, is_prefetched)) {
        leftover->ends_isolation = worker->dispatcher->is_isolated &&
                                   worker->cases->reader.source.ending == SOURCE_HAS_MORE;
        if (!leftover->ends_isolation) leftover->of_input = parse_file(worker, chunk, part);
    }
    end_part(worker, part);
    if (leftover->ends_isolation) chunk->parts.size -= sizeof *part;
    return true;
}

static bool parse_files(Worker *worker, Chunk *chunk, Leftover *leftover) {
    Work files = chunk->work;
    bool is_prefetched = false;
    for (uint64_t bytes = 0; files.input < files.end_input; files.input++) {
        if (leftover->of_input.kind != WORK_NONE || bytes >= work_chunk_bytes(worker->job)) break;
        if (worker->granted || batch_is_full(worker->batch)) worker_solve(worker, chunk);
        if (!take_file(worker, chunk, files.input, leftover, &is_prefetched)) return false;
        if (leftover->ends_isolation) break;
        bytes += chunk_part(chunk, chunk_part_count(chunk) - 1)->bytes;
    }
    if (files.input < files.end_input) leftover->of_files = files;
    return true;
}

static void parse_range(Worker *worker, Chunk *chunk, Part *part) {
    const Work *const range = &chunk->work;
    part->is_last = range->limit == UINT64_MAX;
    part->bytes = work_range_size(range);
    if (!has_reader(worker, part)) return;
    if (case_reader_open_range(worker->cases, worker->job, range->input, chunk->cancel,
                               range->begin, range->limit, &range->version)) {
        (void)parse_part(worker, worker->cases, chunk, part);
    } else {
        part->fault = worker->cases->parser.fault;
    }
}

/* A stream that has ended leaves its buffers to a worker that has none. */
static void retire_stream(Worker *worker, CaseReader *stream) {
    if (worker->cases || !stream) {
        case_reader_destroy(stream);
        return;
    }
    reader_close(&stream->reader);
    worker->cases = stream;
}

/* A stream that moves to another worker leaves its caches behind, which for a decompressor costs
 * more than a quick batch takes to solve. */
static bool is_solving_cheap(const Worker *worker) {
    enum { READS_PER_SOLVE = 4 };
    return worker->granted == 0 && worker->batch_ns > 0 &&
           worker->batch_ns * READS_PER_SOLVE < timing_total(worker->watch.timing);
}

bool worker_parse(Worker *worker, Chunk *chunk, Leftover *leftover) {
    assert(worker->batch->count == 0 && worker->granted == 0);
    Work *const work = &chunk->work;
    *leftover = (Leftover){0};
    worker->first_part = 0;
    (void)stopwatch_lap(&worker->watch);
    if (work->kind == WORK_FILES) return parse_files(worker, chunk, leftover);
    Part *const part = work->kind == WORK_NONE ? NULL : begin_part(worker, chunk, work->input);
    if (part && work->kind == WORK_RANGE) parse_range(worker, chunk, part);
    if (part && work->kind == WORK_STREAM) {
        leftover->of_input = parse_onwards(worker, &work->stream, chunk, part, work->begin);
        leftover->is_kept = leftover->of_input.kind == WORK_STREAM && is_solving_cheap(worker);
    }
    if (part) end_part(worker, part);
    retire_stream(worker, work->stream);
    work->stream = NULL;
    return part || work->kind == WORK_NONE;
}
