/* The default workloads are far beyond the contest's limits, and a right solution need not be. */
#ifndef DACEY_MEASURE_CONTEST_H
#define DACEY_MEASURE_CONTEST_H

#include "measure/trial.h"

#define WITHIN_LIMITS_ADVICE "`--family mixed` gives one within the contest's limits"

/* For a trial that has failed its check. If its workload is a default one, the variant gets the
 * same forests again, as far as the contest allows: 100 to a file, and with sides up to 20. The
 * trial becomes TRIAL_SKIPPED if it is right on those, and else takes on that failure. */
void trial_retry_within_limits(Trial *trial);

#endif
