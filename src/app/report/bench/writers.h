/* The reports of bench. */
#ifndef DACEY_REPORT_BENCH_WRITERS_H
#define DACEY_REPORT_BENCH_WRITERS_H

#include "measure/bench.h"
#include "report/writer.h"

Writer bench_text, bench_failures, bench_markdown, bench_json, bench_csv, bench_gbench,
    bench_action, bench_bmf, bench_svg;

#endif
