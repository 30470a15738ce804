/* The type of --metric. */
#ifndef DACEY_CONFIG_METRIC_H
#define DACEY_CONFIG_METRIC_H

#include "config/table.h"
#include "measure/metric.h"

extern const Type TYPE_METRIC; /* Metric */

#endif
