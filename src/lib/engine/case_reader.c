#include "engine/case_reader.h"

static bool start(CaseReader *cases, const Job *job, size_t input, const Cancel *cancel) {
    parser_start(&cases->parser, job->isa, job->is_strict);
    return reader_open(&cases->reader, &job->inputs[input], cancel, &cases->parser.fault);
}

bool case_reader_open(CaseReader *cases, const Job *job, size_t input, const Cancel *cancel,
                      Timing *timing) {
    const uint64_t started = clock_ns();
    bool is_open = start(cases, job, input, cancel);
    if (job->is_strict) cases->reader.encoding = ENCODING_UTF8;
    is_open = is_open && reader_fill(&cases->reader, &cases->parser.fault);
    timing->read_ns += clock_ns() - started;
    return is_open;
}

bool case_reader_open_range(CaseReader *cases, const Job *job, size_t input, const Cancel *cancel,
                            uint64_t begin, uint64_t limit) {
    if (!start(cases, job, input, cancel)) return false;
    parser_set_range(&cases->parser, begin, limit);
    return reader_seek(&cases->reader, cases->parser.offset, limit, &cases->parser.fault);
}

ParseStatus case_reader_next(CaseReader *cases, Batch *batch, Timing *timing) {
    for (uint64_t started = clock_ns();;) {
        const ParseStatus status = parser_feed(&cases->parser, &cases->reader.text, batch);
        const uint64_t parsed = clock_ns();
        timing->parse_ns += parsed - started;
        if (status != PARSE_HUNGRY) return status;
        const bool is_filled = reader_fill(&cases->reader, &cases->parser.fault);
        started = clock_ns();
        timing->read_ns += started - parsed;
        if (!is_filled) return PARSE_FAULT;
    }
}
