#include "engine/intake.h"

static bool start(Intake *intake, const Job *job, size_t input, const Cancel *cancel) {
    parser_start(&intake->parser, job->isa, job->is_strict);
    return reader_open(&intake->reader, &job->inputs[input], cancel, &intake->parser.fault);
}

bool intake_open(Intake *intake, const Job *job, size_t input, const Cancel *cancel,
                 Timing *timing) {
    const uint64_t started = clock_ns();
    bool is_open = start(intake, job, input, cancel);
    if (job->is_strict) intake->reader.encoding = ENCODING_UTF8;
    is_open = is_open && reader_fill(&intake->reader, &intake->parser.fault);
    timing->read_ns += clock_ns() - started;
    return is_open;
}

bool intake_open_range(Intake *intake, const Job *job, size_t input, const Cancel *cancel,
                       uint64_t begin, uint64_t limit) {
    if (!start(intake, job, input, cancel)) return false;
    parser_set_range(&intake->parser, begin, limit);
    return reader_seek(&intake->reader, intake->parser.offset, limit, &intake->parser.fault);
}

ParseStatus intake_next(Intake *intake, Batch *batch, Timing *timing) {
    for (uint64_t started = clock_ns();;) {
        const ParseStatus status = parser_feed(&intake->parser, &intake->reader.text, batch);
        const uint64_t parsed = clock_ns();
        timing->parse_ns += parsed - started;
        if (status != PARSE_HUNGRY) return status;
        const bool is_filled = reader_fill(&intake->reader, &intake->parser.fault);
        started = clock_ns();
        timing->read_ns += started - parsed;
        if (!is_filled) return PARSE_FAULT;
    }
}
