/* What every report is written by. */
#ifndef DACEY_REPORT_WRITER_H
#define DACEY_REPORT_WRITER_H

#include "print/print.h"

/* A command sets its own member, and leaves the others NULL. */
typedef struct {
    const struct RunResults *run;
    const struct Explanation *explanation;
    const struct BenchResults *bench;
    const struct GateResults *gate;
    const struct Comparison *comparison;
} Subject;

/* Fails only when memory runs out; see print.h for failed writes. A writer whose name ends in
 * `_text` prints the summary for a terminal, and one in `_failures` its part for --quiet. */
typedef bool Writer(FILE *out, Subject subject);

#endif
