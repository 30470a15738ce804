#include "engine/extract.h"

typedef struct {
    ForestSink *take;
    void *context;
    uint64_t wanted; /* the case after which to stop; 0 for none */
    uint64_t line;   /* of that case, once it is known to be good */
    uint64_t count;
    bool is_out_of_memory;
    Fault fault;
} Extraction;

static void take_forests(void *context, const Forest *forests, size_t count) {
    Extraction *const extraction = context;
    for (size_t i = 0; i < count && !extraction->is_out_of_memory; i++) {
        extraction->is_out_of_memory = !extraction->take(extraction->context, &forests[i]);
    }
}

static bool note_cases(void *context, InputTally *tally, const Verdicts *verdicts) {
    Extraction *const extraction = context;
    const uint64_t wanted = extraction->wanted;
    if (wanted > tally->cases && wanted <= tally->cases + verdicts->count) {
        extraction->line = verdicts->line_base + verdicts->lines[wanted - tally->cases - 1];
    }
    /* Only the checksum at its end shows that compressed data is sound. */
    const bool needs_more = !extraction->line || tally->is_decompressed;
    return !extraction->is_out_of_memory && needs_more && wanted <= tally->count;
}

static bool note_end(void *context, InputTally *tally) {
    Extraction *const extraction = context;
    extraction->count = tally->count;
    extraction->fault = tally->fault;
    return true;
}

static bool run(Extraction *extraction, const Input *input, const Cancel *cancel) {
    const Job job = {
        .inputs = input,
        .input_count = 1,
        .isa = isa_chosen(),
        .threads = 1,
        .cancel = cancel,
        .sink = {.context = extraction,
                 .verdicts = note_cases,
                 .finish = note_end,
                 .forests = take_forests},
    };
    fault_set(&extraction->fault, FAULT_CANCELLED, "interrupted"); /* unless the input is begun */
    if (!engine_run(&job, NULL) || extraction->is_out_of_memory) {
        return fail_for_memory(&extraction->fault);
    }
    return !extraction->fault.kind;
}

bool extract_each(const Input *input, const Cancel *cancel, ForestSink *take, void *context,
                  Fault *fault) {
    Extraction extraction = {.take = take, .context = context};
    if (run(&extraction, input, cancel)) return true;
    *fault = extraction.fault;
    return false;
}

typedef struct {
    Extract *extract;
    uint64_t left; /* forests up to and including the wanted one */
} Countdown;

static bool keep_if_wanted(void *context, const Forest *forest) {
    Countdown *const countdown = context;
    if (countdown->left == 0 || --countdown->left > 0) return true;
    Extract *const extract = countdown->extract;
    const size_t size = forest->side * words_per_row(forest->side) * sizeof *forest->words;
    if (!buffer_append(&extract->words, forest->words, size)) return false;
    extract->forest = *forest;
    extract->forest.words = extract->words.data;
    return true;
}

bool extract_case(Extract *extract, const Input *input, uint64_t number, Fault *fault) {
    Countdown countdown = {.extract = extract, .left = number};
    Extraction extraction = {.take = keep_if_wanted, .context = &countdown, .wanted = number};
    (void)run(&extraction, input, NULL);
    extract->count = extraction.count;
    extract->line = extraction.line;
    extract->is_found = extraction.line != 0;
    *fault = extraction.fault;
    /* Nothing cancels it but the sink, once it knows the outcome. */
    if (fault->kind == FAULT_NONE || fault->kind == FAULT_CANCELLED) return true;
    return fault->kind == FAULT_MALFORMED &&
           (extract->is_found || (extract->count > 0 && number > extract->count));
}
