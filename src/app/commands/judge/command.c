/* `dacey judge`: its settings, and its steps for the driver. */
#include "commands/judge/judge.h"

static void find(Invocation *call) {
    need_programs(&call->settings);
    find_inputs(call);
}

static const Setting REPORTS[] = {
    REPORT("scores", "scores", "the table of scores", write_judge_scores,
           "write CSV with a row for each program", CSV_OPENING),
    MARKDOWN_REPORT,
    JSON_REPORT(write_judge_json),
    CSV_REPORT(write_judge_csv, "write a row for each program and file"),
    JUNIT_REPORT("for each program and file"),
    {0},
};

const Command COMMAND_JUDGE = {
    .syntax = {.command = "judge",
               GROUPS({PROGRAM_SETTINGS}, {LIMIT_SETTINGS, "judge"}, {PARALLEL_SETTINGS, "judge"},
                      {REPORTS, "judge"}, {BUILD_SETTINGS}, {FILE_SETTINGS}, {ANSWERS_SETTING},
                      {NAMING_SETTINGS}, {LABEL_SETTING}, {STRICT_SETTING}, {CONFIG_SETTING},
                      {QUIET_SETTING}),
               .timeout = CHECKING_TIMEOUT},
    .most_arguments = ANY_NUMBER,
    .arguments = "[PATH...]",
    .summary = "Check your own programs on case files, in parallel",
    .details = "Each program reads one file from stdin, and prints Yes or No for each case. The\n"
               "answers for x.in are in x.ans; without that, a built-in solver gives them.\n"
               "Source files are confined, so they cannot read the answers or change your files.",
    .example = "dacey judge data --submissions class --cpu-limit 2 --scores scores.csv",
    .first_flags = {"submissions", "program", "command", "timeout", "cpu-limit", "memory-limit",
                    "scores", "threads"},
    .is_interruptible = true,
    .find = find,
    .work = judge_run,
};
