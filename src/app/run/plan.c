#include "run/plan.h"

#include "files/path.h"

const char *verdicts_path(const RunPlan *plan, const Input *input, Arena *arena) {
    return path_with_extension(arena, path_join(arena, plan->verdicts_directory, input->name),
                               ".out");
}

const char *new_answers_path(const RunPlan *plan, const Input *input, Arena *arena) {
    return path_with_extension(arena, input->path, plan->answer_extension);
}

bool gets_answers(const RunPlan *plan, const Input *input) {
    return plan->writes_answers && !input->answers && input->kind == INPUT_FILE &&
           input->descriptor < 0;
}

bool gets_verdicts(const RunPlan *plan, const Input *input) {
    return plan->verdicts_directory && !input->is_directory;
}

static void claim_for(Claims *claims, const Input *input, const char *path, const char *kind) {
    const char *const role = arena_format(&claims->arena, "the %s of %s,", kind, input->path);
    claims->is_out_of_memory |= !path || !role;
    claims_add_output(claims, path, role);
}

void plan_claim_files(const RunPlan *plan, Claims *claims) {
    const Inputs *const inputs = plan->inputs;
    Arena *const arena = &claims->arena;
    for (size_t i = 0; i < inputs->count && !is_cancelled(plan->job.cancel); i++) {
        const Input *const input = &inputs->items[i];
        if (gets_verdicts(plan, input)) {
            claim_for(claims, input, verdicts_path(plan, input, arena), "verdicts");
        }
        if (!gets_answers(plan, input)) continue;
        claim_for(claims, input, new_answers_path(plan, input, arena), "new answers");
    }
    claims_add_inputs(claims, inputs);
    for (size_t i = 0; plan->answers != ANSWERS_IGNORE && i < inputs->count; i++) {
        claims_add_input(claims, inputs->items[i].out_file,
                         "what may be an answer file (if it is not, add --answers ignore),");
    }
}
