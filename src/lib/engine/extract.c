#include "engine/extract.h"

#include "engine/case_reader.h"

#include <inttypes.h>

static bool refuse(const Parser *parser, ParseStatus status, uint64_t number, Fault *fault) {
    const Fault *const own = &parser->fault;
    if (status == PARSE_END) {
        fault_set_at(fault, parser->line + 1, 1,
                     "case %" PRIu64 ": the file ends with fewer cases than the count", number);
    } else if (own->kind == FAULT_MALFORMED && parser->count_line) {
        fault_set_in_case(fault, own, own->line, number);
    } else {
        *fault = *own;
    }
    return false;
}

static bool find(Extract *extract, CaseReader *cases, uint64_t number, Fault *fault) {
    Batch *const batch = &extract->batch;
    Timing timing = {0};
    for (uint64_t before = 0;;) {
        const ParseStatus status = case_reader_next(cases, batch, &timing);
        extract->count = cases->parser.count;
        if (cases->parser.count_line && number > extract->count && status != PARSE_FAULT) {
            return true;
        }
        if (number <= before + batch->count && number <= extract->count) {
            batch_seal(batch);
            extract->forest = &batch->forests[number - before - 1];
            extract->line = batch->lines[number - before - 1];
            return true;
        }
        if (status == PARSE_LARGE_CASE) continue;
        before += batch->count;
        if (status != PARSE_BATCH_FULL) return refuse(&cases->parser, status, before + 1, fault);
        batch_clear(batch);
    }
}

bool extract_case(Extract *extract, const Input *input, uint64_t number, Fault *fault) {
    const Job job = {.inputs = input, .input_count = 1, .isa = isa_chosen()};
    CaseReader cases = {0};
    Timing timing = {0};
    const bool is_found = case_reader_open(&cases, &job, 0, NULL, &timing)
                              ? find(extract, &cases, number, fault)
                              : refuse(&cases.parser, PARSE_FAULT, 1, fault);
    reader_free(&cases.reader);
    return is_found;
}
