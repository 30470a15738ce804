/* What bench and gate do before and after they measure. */
#ifndef DACEY_CLI_MEASURING_H
#define DACEY_CLI_MEASURING_H

#include "cli/publish.h"
#include "measure/trial.h"
#include "print/progress.h"

typedef struct {
    const Settings *settings;
    const Cancel *cancel;
    Workloads workloads;
    Progress progress;
} Measuring;

/* Gets the workloads and the reports ready. Call measuring_end whatever it returns. */
ExitCode measuring_begin(Measuring *measuring, const Settings *settings);

Observer measuring_observer(Measuring *measuring);

/* `subject` is ignored unless `has_memory`. */
ExitCode measuring_publish(Measuring *measuring, const Summary *summary, Subject subject,
                           bool has_memory);

void measuring_end(Measuring *measuring);

#endif
