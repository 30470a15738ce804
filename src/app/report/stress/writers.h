/* The reports of stress. */
#ifndef DACEY_REPORT_STRESS_WRITERS_H
#define DACEY_REPORT_STRESS_WRITERS_H

#include "report/writer.h"
#include "stress/results.h"

Writer stress_text, stress_failures, stress_json;

#endif
