/* Gives the forests of an input themselves, rather than their verdicts. */
#ifndef DACEY_ENGINE_EXTRACT_H
#define DACEY_ENGINE_EXTRACT_H

#include "engine/engine.h"

/* The forest is borrowed for the call. Returning false means that memory ran out. */
typedef bool ForestSink(void *context, const Forest *forest);

/* Hands over every forest in order. Fails with the fault that `solve` would report. */
bool extract_each(const Input *input, const Cancel *cancel, ForestSink *take, void *context,
                  Fault *fault);

typedef struct {
    uint64_t count; /* as the input's header gives it */
    bool is_found;  /* false if the number is past the count */
    Forest forest;
    uint64_t line;
    Buffer words; /* of the forest */
} Extract;

/* `extract` starts zeroed; free its words in any case. `number` counts from 1. Mistakes in the text
 * after that case do not matter. */
bool extract_case(Extract *extract, const Input *input, uint64_t number, Fault *fault);

#endif
