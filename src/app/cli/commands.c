#include "cli/commands.h"

#define ANY_NUMBER SIZE_MAX

// clang-format off
static const Command COMMANDS[] = {
    {"solve", FOR_SOLVE, solve_command, 0, ANY_NUMBER, "[FILE...]",
     "Print Yes or No for each case",
     "It prints nothing else, as a contest judge expects. No file, or -, reads stdin.",
     "dacey solve cases.in"},
    {"run", FOR_RUN, run_command, 0, ANY_NUMBER, "[PATH...]",
     "Solve files and directories, check answers, and summarise",
     "A PATH is a file, a directory or a glob, and replaces the config's inputs.\n"
     "The answers for x.in are in x.ans.",
     "dacey run data --junit report.xml"},
    {"solvers", FOR_SOLVERS, solvers_command, 0, 0, "",
     "List the built-in solvers",
     "All are exact, and differ only in speed.",
     "dacey solvers"},
    {"gen", FOR_GEN, gen_command, 1, 1, "FAMILY",
     "Write seeded cases",
     "The same arguments give the same bytes everywhere and in every release.",
     "dacey gen maze --cases 100 --size 20 --seed 1 --files 50 --out data"},
    {"validate", FOR_VALIDATE, validate_command, 0, ANY_NUMBER, "[PATH...]",
     "Enforce the contest's exact format and limits",
     "No PATH reads stdin. An invalid file exits 1.",
     "dacey validate --kattis < cases.in"},
    {"explain", FOR_EXPLAIN, explain_command, 1, 1, "FILE",
     "Show why a case has its verdict",
     "A Yes comes with a shortest route, and a No with its reason.",
     "dacey explain cases.in --case 4 --svg route.svg"},
    {"bench", FOR_BENCH, bench_command, 0, ANY_NUMBER, "[PATH...]",
     "Compare the speed of solvers and of your own programs",
     "Each PATH is a workload; the default is a generated suite. Verdicts are checked\n"
     "before anything is timed.",
     "dacey bench --solver auto --command ./my_solution data"},
    {"gate", FOR_GATE, gate_command, 0, ANY_NUMBER, "--base CMD --candidate CMD [PATH...]",
     "Fail if one program is slower than another, both measured now",
     "Each PATH is a workload; the default is a generated suite. A CMD runs through\n"
     "/bin/sh with a case file as its stdin.",
     "dacey gate --base ./old --candidate ./new data"},
    {"compare", FOR_COMPARE, compare_command, 2, 2, "OLD.json NEW.json",
     "Fail if a bench report is slower than a stored one",
     "Times count relative to a calibration loop, so that the machine's speed cancels.\n"
     "Where both programs are at hand, gate is the sharper tool.",
     "dacey compare baseline.json bench.json"},
    {"merge", FOR_MERGE, merge_command, 1, ANY_NUMBER, "REPORT.json...",
     "Join the run reports of shards into one",
     "It needs every shard once, and exits as a single run would have.",
     "dacey merge shard-*.json --junit report.xml"},
};
// clang-format on

const Command *command_at(size_t index) {
    return index < COUNT_OF(COMMANDS) ? &COMMANDS[index] : NULL;
}
