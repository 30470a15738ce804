/* The reports of compare. */
#ifndef DACEY_REPORT_COMPARE_WRITERS_H
#define DACEY_REPORT_COMPARE_WRITERS_H

#include "history/compare.h"
#include "report/writer.h"

Writer compare_text, compare_failures;

#endif
