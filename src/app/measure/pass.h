/* Runs a trial's variant once, and records in the trial how it misbehaved, if it did. */
#ifndef DACEY_MEASURE_PASS_H
#define DACEY_MEASURE_PASS_H

#include "measure/trial.h"
#include "run/answers.h"

/* Progress through the answers for one file. */
typedef struct {
    const uint8_t *answers; /* up to an ANSWER_END */
    uint64_t matched;
} Expectation;

/* `expectation` is for a single input, and NULL when the pass is only timed. */
bool pass_solver(Trial *trial, const Input *inputs, size_t count, Expectation *expectation,
                 Timing *timing);

/* Without an input, the program gets the whole workload by name. */
bool pass_program(Trial *trial, const Input *input, Expectation *expectation);

#endif
