#include "run/plan.h"

#include "files/claims_series.h"
#include "files/path.h"

static const char *verdicts_name(const Input *input, Arena *arena) {
    return path_with_extension(arena, input->name, ".out");
}

const char *verdicts_path(const RunPlan *plan, const Input *input, Arena *arena) {
    return path_join(arena, plan->verdicts_directory, verdicts_name(input, arena));
}

const char *new_answers_path(const RunPlan *plan, const Input *input, Arena *arena) {
    return pairing_answers_path(&plan->inputs->pairing, input, arena);
}

bool gets_answers(const RunPlan *plan, const Input *input) {
    return plan->writes_answers && !input->answers && input->kind == INPUT_FILE &&
           input->descriptor < 0;
}

bool gets_verdicts(const RunPlan *plan, const Input *input) {
    return plan->verdicts_directory && !input->is_directory;
}

static void claim_verdicts(const RunPlan *plan, Claims *claims, SeriesClaimer *claimer) {
    series_begin(claimer, claims, plan->verdicts_directory, "verdicts");
    for (size_t i = 0; i < plan->inputs->count && !is_cancelled(plan->job.cancel); i++) {
        const Input *const input = &plan->inputs->items[i];
        if (!gets_verdicts(plan, input)) continue;
        series_add(claimer, verdicts_name(input, &claims->arena), input);
    }
    series_inspect(claimer, plan->answers != ANSWERS_IGNORE);
    series_end(claimer);
}

/* They replace nothing, but two of them, or one and another output, may want the same name. */
static void claim_new_answers(const RunPlan *plan, Claims *claims, SeriesClaimer *claimer) {
    series_begin(claimer, claims, "", "new answers");
    for (size_t i = 0; i < plan->inputs->count && !is_cancelled(plan->job.cancel); i++) {
        const Input *const input = &plan->inputs->items[i];
        if (!gets_answers(plan, input)) continue;
        series_add(claimer, new_answers_path(plan, input, &claims->arena), input);
    }
    series_end(claimer);
}

void plan_claim_files(const RunPlan *plan, Claims *claims) {
    const Inputs *const inputs = plan->inputs;
    SeriesClaimer claimer;
    const size_t kinds = (size_t)(plan->verdicts_directory != NULL) + plan->writes_answers;
    claims->is_out_of_memory |= !claims_reserve(claims, kinds * inputs->count);
    if (plan->verdicts_directory) claim_verdicts(plan, claims, &claimer);
    if (plan->writes_answers) claim_new_answers(plan, claims, &claimer);
    claims_add_inputs(claims, inputs);
    for (size_t i = 0; plan->answers != ANSWERS_IGNORE && i < inputs->count; i++) {
        const Input *const input = &inputs->items[i];
        claims_add_companion(claims, input, input->out_file, MAY_BE_ANSWERS);
    }
}
