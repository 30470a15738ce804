#include "report/trial.h"

#include "report/stderr_tail.h"

void describe_trial(const Trial *trial, Error *description) {
    error_set(description, "%s%s",
              trial->status == TRIAL_SKIPPED ? "it fails only beyond the contest's limits: " : "",
              trial->detail);
}

void print_trial_stderr(FILE *out, Markup markup, const Trial *trial) {
    if (trial_has_failed(trial)) print_stderr_tail(out, markup, trial->stderr_tail);
}

json_t *with_trial_failure(json_t *object, const Trial *trial) {
    Error description;
    describe_trial(trial, &description);
    object = with_member(object, "detail", text_json(description.text));
    if (!*trial->stderr_tail) return object;
    return with_member(object, "stderr", text_json(trial->stderr_tail));
}
