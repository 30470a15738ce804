/* The settings of bench and gate. */
#include "config/tables/tables.h"
#include "config/variants.h"
#include "report/bench/writers.h"
#include "report/gate/writers.h"

#include <inttypes.h>
#include <string.h>

#define IN_WORKLOAD(field) .offset = offsetof(WorkloadSource, field)

static bool accept_workload(List *list, Arena *arena, Error *error) {
    WorkloadSource *const sources = list->items;
    WorkloadSource *const source = &sources[list->count - 1];
    const Family *const family = source->recipe.family;
    if (!family == (source->inputs.count == 0)) {
        return fail(error, "a workload needs either 'inputs', or 'generate' with a 'family'");
    }
    if (list->count > MOST_ITEMS) return fail(error, "more than %d workloads", MOST_ITEMS);
    if (!source->name) {
        source->name = family
                           ? arena_format(arena, "%s-%" PRIu64, family->name, source->recipe.size)
                           : source->inputs.items[0];
    }
    if (!source->name) return fail_memory(error);
    for (const WorkloadSource *other = sources; other < source; other++) {
        if (strcmp(other->name, source->name) == 0) {
            return fail(error, "two workloads are named '%s'", source->name);
        }
    }
    return true;
}

static const WorkloadSource BLANK_WORKLOAD = {.recipe = RECIPE_DEFAULTS};
static const ItemType WORKLOAD = {
    .size = sizeof(WorkloadSource), .blank = &BLANK_WORKLOAD, .accept = accept_workload};
static const Type TYPE_WORKLOADS = {.list_size = sizeof(List), .item = &WORKLOAD};

// clang-format off
const Setting MEASURING_SETTINGS[] = {
    {.key = "bench.variants", .flag = "solver", .commands = "bench",
     .type = &TYPE_SOLVERS, AT(bench.variants), .placeholder = "NAME[:N]",
     .help = "add a built-in solver, on N threads; repeatable (default: all)"},
    {.flag = "command", .commands = "bench",
     .type = &TYPE_COMMANDS, AT(bench.variants), .placeholder = "CMD",
     .help = "add a program that reads cases and prints verdicts; repeatable"},
    {.key = "bench.variants.name", .type = &TYPE_TEXT, IN_VARIANT(name)},
    {.key = "bench.variants.solver", .type = &TYPE_SOLVER, IN_VARIANT(solver)},
    {.key = "bench.variants.threads", .type = &TYPE_THREADS, IN_VARIANT(threads)},
    {.key = "bench.variants.command", .type = &TYPE_PROGRAM, IN_VARIANT(program)},
    {.key = "bench.workloads", .type = &TYPE_WORKLOADS, AT(bench.workloads)},
    {.key = "bench.workloads.name", .type = &TYPE_TEXT, IN_WORKLOAD(name)},
    {.key = "bench.workloads.inputs", .type = &TYPE_TEXTS, IN_WORKLOAD(inputs)},
    {.key = "bench.workloads.generate.family", .type = &TYPE_FAMILY, IN_WORKLOAD(recipe.family)},
    {.key = "bench.workloads.generate.cases", .type = &TYPE_INTEGER, IN_WORKLOAD(recipe.cases), .least = 1, .most = INT64_MAX},
    {.key = "bench.workloads.generate.size", .type = &TYPE_INTEGER, IN_WORKLOAD(recipe.size), ANY_SIDE},
    {.key = "bench.workloads.generate.seed", .type = &TYPE_INTEGER, IN_WORKLOAD(recipe.seed), ANY_SEED},
    {.key = "bench.workloads.generate.files", .type = &TYPE_INTEGER, IN_WORKLOAD(recipe.files), .least = 1, .most = INT32_MAX},
    {.key = "bench.threads", .flag = "threads", .letter = 'j', .commands = "bench",
     .type = &TYPE_THREADS, AT(bench.threads), .placeholder = "N",
     .help = "threads for solvers that name no number (default 1)"},
    {.key = "bench.rounds", .flag = "rounds", .commands = "bench",
     .type = &TYPE_INTEGER, AT(bench.rounds), .least = 1, .most = 10000, .placeholder = "N",
     .help = "samples of each variant on each workload (default 15)"},
    {.flag = "base", .commands = "gate",
     .type = &TYPE_PROGRAM, AT(gate.base), .placeholder = "CMD",
     .help = "the program as it was"},
    {.flag = "candidate", .commands = "gate",
     .type = &TYPE_PROGRAM, AT(gate.candidate), .placeholder = "CMD",
     .help = "the program that must not be slower"},
    {.key = "gate.threshold", .flag = "threshold", .commands = "gate",
     .type = &TYPE_PERCENT, AT(gate.threshold), .placeholder = "PCT",
     .help = "the slowdown to tolerate, in percent (default 5)"},
    {.key = "gate.strict", .flag = "strict", .commands = "gate",
     .type = &TYPE_SWITCH, AT(gate.is_strict),
     .help = "fail on an inconclusive workload too"},
    {.key = "gate.max_time", .flag = "max-time", .commands = "gate",
     .type = &TYPE_SECONDS, AT(gate.max_time), .placeholder = "SECONDS",
     .help = "stop sampling a workload after this long (default 15)"},
    {.flag = "per-workload", .commands = "gate",
     .type = &TYPE_SWITCH, AT(gate.is_per_workload),
     .help = "run once per workload, named in $DACEY_WORKLOAD; check only the exit code"},
    {.key = "bench.timeout", .flag = "timeout", .commands = "bench gate",
     .type = &TYPE_SECONDS, AT(bench.timeout), .placeholder = "SECONDS",
     .help = "the limit for one program on one file (default 60)"},
    {.key = "bench.seed", .flag = "seed", .commands = "bench gate",
     .type = &TYPE_INTEGER, AT(bench.seed), ANY_SEED, .placeholder = "S",
     .help = "seeds the order of the samples (default 1)"},
    {.key = "bench.output.json", .flag = "json", .commands = "bench",
     REPORT(bench_json, "the JSON report"),
     .help = "write all samples, for compare; any report's FILE may be -, for stdout"},
    {.key = "bench.output.gbench", .flag = "gbench", .commands = "bench",
     REPORT(bench_gbench, "the --gbench report"),
     .help = "write JSON for Google Benchmark's compare.py"},
    {.key = "bench.output.action", .flag = "action", .commands = "bench",
     REPORT(bench_action, "the --action report"),
     .help = "write JSON for github-action-benchmark"},
    {.key = "bench.output.bmf", .flag = "bmf", .commands = "bench",
     REPORT(bench_bmf, "the --bmf report"),
     .help = "write JSON for Bencher"},
    {.key = "bench.output.markdown", .flag = "markdown", .commands = "bench",
     REPORT(bench_markdown, "the Markdown report"),
     .help = "write the table as Markdown"},
    {.key = "bench.output.svg", .flag = "svg", .commands = "bench",
     REPORT(bench_svg, "the picture"),
     .help = "draw a chart"},
    {.key = "gate.output.json", .flag = "json", .commands = "gate",
     REPORT(gate_json, "the JSON report"),
     .help = "write the full report; any report's FILE may be -, for stdout"},
    {.key = "gate.output.junit", .flag = "junit", .commands = "gate",
     REPORT(gate_junit, "the JUnit report"),
     .help = "write JUnit XML, with a test per workload"},
    {.key = "gate.output.markdown", .flag = "markdown", .commands = "gate",
     REPORT(gate_markdown, "the Markdown report"),
     .help = "write the table as Markdown"},
    {0},
};
// clang-format on
