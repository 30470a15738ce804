/* Counts instructions with Valgrind's Cachegrind. */
#ifndef DACEY_MEASURE_INSTRUCTIONS_H
#define DACEY_MEASURE_INSTRUCTIONS_H

#include "measure/trial.h"

/* Fails, and says what to install, unless Valgrind can be run. */
bool instructions_check_tool(const Cancel *cancel, Error *error);

/* Those of one run, in all the processes that it starts. Returns false if the variant misbehaves or
 * the testbed stops. */
bool trial_count_instructions(Trial *trial, double *instructions);

#endif
