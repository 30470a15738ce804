#include "engine/collector.h"

#include <assert.h>
#include <inttypes.h>

static void finish(Collector *collector) {
    const Sink *const sink = &collector->job->sink;
    collector->is_open = false;
    collector->finished = collector->tally.index + 1;
    if (!sink->finish(sink->context, &collector->tally)) cancel_request(collector->halt);
}

static void hand_over(Collector *collector, const Chunk *chunk, const Part *part, size_t count) {
    if (count == 0) return;
    const Sink *const sink = &collector->job->sink;
    const Verdicts verdicts = {
        .values = (const uint8_t *)chunk->verdicts.data + part->first,
        .count = count,
        .lines = (const uint64_t *)chunk->lines.data + part->first,
        .line_base = collector->lines,
        .sides = sink->wants_sides ? (const uint16_t *)chunk->sides.data + part->first : NULL,
        .routes = chunk->routes.data,
        .route_starts =
            sink->wants_routes ? (const size_t *)chunk->route_starts.data + part->first : NULL,
    };
    if (sink->verdicts && !sink->verdicts(sink->context, &collector->tally, &verdicts)) {
        cancel_request(collector->halt);
    }
    collector->tally.cases += count;
}

static void refuse_number_of_cases(Collector *collector, uint64_t line, const char *what) {
    fault_set_at(&collector->tally.fault, collector->lines + line, 1,
                 "case %" PRIu64 ": %s: the count on line %" PRIu64 " is %" PRIu64,
                 collector->tally.cases + 1, what, collector->count_line, collector->tally.count);
}

static void place_fault(Collector *collector, const Fault *fault) {
    InputTally *const tally = &collector->tally;
    const uint64_t line = collector->lines + fault->line;
    if (fault->kind != FAULT_MALFORMED || collector->count_line == 0) {
        tally->fault = *fault;
    } else if (tally->cases == collector->tally.count) {
        fault_set_at(&tally->fault, line, fault->column, "after the last case: %s", fault->cause);
    } else {
        fault_set_at(&tally->fault, line, fault->column, "case %" PRIu64 ": %s", tally->cases + 1,
                     fault->cause);
    }
}

/* `taken` of the part's cases were within the count. */
static void find_fault(Collector *collector, const Chunk *chunk, const Part *part, size_t taken) {
    const bool has_all = collector->tally.cases == collector->tally.count;
    const char *const too_many = "more cases than the count";
    if (taken < part->cases) {
        const uint64_t *const lines = chunk->lines.data;
        refuse_number_of_cases(collector, lines[part->first + taken], too_many);
    } else if (part->fault.kind == FAULT_MALFORMED && part->open_line && has_all) {
        refuse_number_of_cases(collector, part->open_line, too_many);
    } else if (part->fault.kind) {
        place_fault(collector, &part->fault);
    } else if (part->is_last && !has_all) {
        refuse_number_of_cases(collector, part->lines + 1,
                               "the file ends with fewer cases than the count");
    }
}

void collector_add(Collector *collector, uint32_t worker, const Chunk *chunk, const Part *part) {
    if (part->input < collector->finished) return;
    if (atomic_load(&collector->halt->requested)) return;
    InputTally *const tally = &collector->tally;
    if (!collector->is_open) {
        assert(part->is_first);
        collector->is_open = true;
        *tally = (InputTally){.index = part->input, .input = &collector->job->inputs[part->input]};
        collector->lines = 0;
        tally->count = part->count;
        tally->is_decompressed = part->is_decompressed;
        collector->count_line = part->count_line;
    }
    assert(tally->index == part->input);
    tally->worker = worker;
    timing_add(&tally->timing, part->timing);
    tally->bytes += part->bytes;
    const size_t taken = min_size(part->cases, collector->tally.count - tally->cases);
    hand_over(collector, chunk, part, taken);
    find_fault(collector, chunk, part, taken);
    collector->lines += part->lines;
    if (tally->fault.kind || part->is_last) finish(collector);
}

void collector_close(Collector *collector) {
    if (!collector->is_open) return;
    fault_set(&collector->tally.fault, FAULT_CANCELLED, "interrupted");
    finish(collector);
}
