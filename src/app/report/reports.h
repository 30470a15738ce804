/* Every report. A writer fails only when memory runs out; see print.h for failed writes. */
#ifndef DACEY_REPORT_REPORTS_H
#define DACEY_REPORT_REPORTS_H

#include "measure/bench.h"
#include "measure/compare.h"
#include "measure/gate.h"
#include "print/print.h"
#include "run/results.h"
#include "solver/route.h"

typedef struct {
    const Forest *forest;
    const Route *route;
} Explanation;

/* What a report is about; a writer knows which member is its own. */
typedef union {
    const RunResults *run;
    const BenchResults *bench;
    const GateResults *gate;
    const Comparison *comparison;
    const Explanation *explanation;
} Subject;

typedef bool Writer(FILE *out, Subject subject);

/* The `_text` writers are for a terminal, and the `_failures` ones are their part for --quiet. */
Writer run_text, run_failures, run_json, run_csv, run_junit, run_markdown;
Writer bench_text, bench_failures, bench_markdown, bench_json, bench_gbench, bench_action,
    bench_bmf, bench_svg;
Writer gate_text, gate_failures, gate_markdown, gate_json, gate_junit;
Writer compare_text, compare_failures;
Writer explain_text, explain_svg;

/* The files in error, for stderr. */
Writer run_errors;

/* One raw line on how a workload fared. */
void describe_gate_row(const GateResults *results, const GateRow *row, Error *description);

/* Why the verdict is No, as a sentence. */
void describe_no(const Route *route, Error *description);

#endif
