/* A fixed piece of work that measures the machine, so that compare can divide its speed out. */
#ifndef DACEY_MEASURE_CALIBRATION_H
#define DACEY_MEASURE_CALIBRATION_H

#include <stdint.h>

/* Stored baselines depend on the loop: any change to its work needs a new version. */
enum { CALIBRATION_VERSION = 1 };

/* Takes some 10 ms, and returns a checksum that is the same on every machine. */
uint64_t calibration_run(void);

#endif
