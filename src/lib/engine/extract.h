/* Finds one case of an input by its number. */
#ifndef DACEY_ENGINE_EXTRACT_H
#define DACEY_ENGINE_EXTRACT_H

#include "forest/batch.h"
#include "forest/fault.h"
#include "input/input.h"

typedef struct {
    uint64_t count;       /* as the input's header gives it */
    const Forest *forest; /* in `batch`; NULL if the number is past the count */
    uint64_t line;
    Batch batch;
} Extract;

/* `extract` starts zeroed; free its batch.words in any case. `number` counts from 1. Faults after
 * that case do not matter. */
bool extract_case(Extract *extract, const Input *input, uint64_t number, Fault *fault);

#endif
