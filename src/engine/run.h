/* A run: the engine with a sink that checks answers, saves verdicts and keeps a result per file. */
#ifndef DACEY_ENGINE_RUN_H
#define DACEY_ENGINE_RUN_H

#include "engine/claims.h"
#include "engine/results.h"

typedef enum { ANSWERS_AUTO, ANSWERS_REQUIRE, ANSWERS_IGNORE } AnswerPolicy;

typedef struct {
    const Inputs *inputs;
    Job job; /* without its inputs, and with only `progress` and `context` of its sink */
    AnswerPolicy answers;
    const char *answer_extension;
    const char *verdicts_directory; /* or NULL */
    bool writes_answers;
    bool fails_fast;
} RunPlan;

/* Adds all files that the run would write or read. Add its reports first. */
void run_claim_files(const RunPlan *plan, Claims *claims);

/* Fills in all that the run measures or finds. Free results->arena in any case. Fails only when
 * memory runs out. */
bool run_execute(const RunPlan *plan, RunResults *results);

#endif
