#include "engine/dispatcher.h"

enum {
    LEAST_CHUNK_BYTES = 32 << 10,
    MOST_CHUNK_BYTES = 2 << 20,
    CHUNKS_PER_THREAD = 4,    /* so that workers finish at about the same time */
    FILE_COST_BYTES = 4 << 10 /* opening a file costs about as much as this much text */
};

static uint64_t suitable_chunk_bytes(const Job *job, uint32_t threads) {
    if (threads == 1) return MOST_CHUNK_BYTES;
    uint64_t total = 0;
    for (size_t i = 0; i < job->input_count; i++) total += job->inputs[i].size + FILE_COST_BYTES;
    return max_size(LEAST_CHUNK_BYTES,
                    min_size(total / threads / CHUNKS_PER_THREAD, MOST_CHUNK_BYTES));
}

void dispatcher_start(Dispatcher *dispatcher, const Job *job, uint32_t threads) {
    *dispatcher = (Dispatcher){
        .job = job,
        .stream_lock = PTHREAD_MUTEX_INITIALIZER,
        .chunk_bytes = job->chunk_bytes ? job->chunk_bytes : suitable_chunk_bytes(job, threads),
    };
}

static void leave_input(Dispatcher *dispatcher) {
    reader_close(&dispatcher->cases.reader);
    dispatcher->base += dispatcher->job->inputs[dispatcher->input++].size;
    dispatcher->mode = CUT_NEXT_INPUT;
    dispatcher->position = 0;
}

void dispatcher_skip_before(Dispatcher *dispatcher, size_t input) {
    if (dispatcher->input < input) leave_input(dispatcher);
}

void dispatcher_interrupt_before(Dispatcher *dispatcher, size_t input) {
    pthread_mutex_lock(&dispatcher->stream_lock);
    if (dispatcher->stream_input < input) cancel_request(&dispatcher->stream_cancel);
    pthread_mutex_unlock(&dispatcher->stream_lock);
}

bool dispatcher_has_work(const Dispatcher *dispatcher) {
    return dispatcher->input < dispatcher->job->input_count;
}

static bool is_next_small(const Dispatcher *dispatcher) {
    if (!dispatcher_has_work(dispatcher)) return false;
    const Input *const input = &dispatcher->job->inputs[dispatcher->input];
    return input->kind != INPUT_STREAM && input->size <= dispatcher->chunk_bytes;
}

static void bundle_files(Dispatcher *dispatcher, Chunk *chunk) {
    chunk->kind = CHUNK_FILES;
    uint64_t cost = 0;
    while (is_next_small(dispatcher) && chunk->part_count < CHUNK_PARTS) {
        const uint64_t size = dispatcher->job->inputs[dispatcher->input].size;
        cost += size + FILE_COST_BYTES;
        if (chunk->part_count > 0 && cost > dispatcher->chunk_bytes) return;
        Part *const part = chunk_add_part(chunk, dispatcher->input++);
        part->bytes = size;
        part->is_last = true;
    }
}

static void cut_range(Dispatcher *dispatcher, Chunk *chunk) {
    const uint64_t size = dispatcher->job->inputs[dispatcher->input].size;
    const uint64_t covered = atomic_load(&dispatcher->covered);
    Part *const part = chunk_add_part(chunk, dispatcher->input);
    chunk->kind = CHUNK_RANGE;
    chunk->base = dispatcher->base;
    chunk->begin = max_size(chunk->base + dispatcher->position, covered) - chunk->base;
    part->is_last = chunk->begin + dispatcher->chunk_bytes >= size;
    chunk->limit = part->is_last ? UINT64_MAX : chunk->begin + dispatcher->chunk_bytes;
    part->bytes = max_size(min_size(chunk->limit, size), chunk->begin) - dispatcher->position;
    dispatcher->position = chunk->limit;
    if (part->is_last) leave_input(dispatcher);
}

static bool open_big_input(Dispatcher *dispatcher, const Worker *worker, Part *part) {
    CaseReader *const cases = &dispatcher->cases;
    pthread_mutex_lock(&dispatcher->stream_lock);
    dispatcher->stream_input = part->input;
    dispatcher->stream_cancel = (Cancel){.parent = worker->workspace.cancel};
    pthread_mutex_unlock(&dispatcher->stream_lock);
    if (!case_reader_open(cases, dispatcher->job, part->input, &dispatcher->stream_cancel,
                          &part->timing)) {
        part->fault = cases->parser.fault;
        return false;
    }
    const bool has_ranges =
        cases->reader.input->kind != INPUT_STREAM && cases->reader.encoding == ENCODING_UTF8;
    if (has_ranges) cases->parser.limit = 0; /* stops at the first case */
    return true;
}

static void parse_in_turn(Dispatcher *dispatcher, Worker *worker, Chunk *chunk) {
    CaseReader *const cases = &dispatcher->cases;
    Part *const part = chunk_add_part(chunk, dispatcher->input);
    chunk->kind = CHUNK_PARSED;
    ParseStatus status = PARSE_FAULT;
    if (dispatcher->mode == CUT_STREAM || open_big_input(dispatcher, worker, part)) {
        status = worker_parse(worker, cases, chunk, part);
        const uint64_t position = status == PARSE_RANGE_END ? reader_unread_position(&cases->reader)
                                                            : cases->reader.position;
        part->bytes = position - dispatcher->position;
        dispatcher->position = position;
    }
    if (status == PARSE_BATCH_FULL) {
        dispatcher->mode = CUT_STREAM;
        cases->parser.line = cases->parser.count_line = 0; /* a part counts its own lines */
    } else if (status == PARSE_RANGE_END) {
        dispatcher->mode = CUT_RANGES;
        reader_close(&cases->reader);
    } else {
        part->is_last = true;
        leave_input(dispatcher);
    }
}

void dispatcher_fill(Dispatcher *dispatcher, Worker *worker, Chunk *chunk) {
    if (dispatcher->mode == CUT_RANGES) {
        cut_range(dispatcher, chunk);
    } else if (is_next_small(dispatcher)) {
        bundle_files(dispatcher, chunk);
    } else {
        parse_in_turn(dispatcher, worker, chunk);
    }
}

void dispatcher_free(Dispatcher *dispatcher) {
    reader_free(&dispatcher->cases.reader);
    pthread_mutex_destroy(&dispatcher->stream_lock);
}
