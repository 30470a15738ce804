/* The settings of many commands. */
#include "config/tables/tables.h"

// clang-format off
const Setting SHARED_SETTINGS[] = {
    {.key = "inputs", .type = &TYPE_TEXTS, AT(inputs)},
    {.key = "include", .flag = "include", .commands = "run validate judge stress bench gate",
     .type = &TYPE_PATTERNS, AT(filter.include), .placeholder = "GLOB",
     .help = "the files to take from directories; repeatable (default *.in)"},
    {.key = "exclude", .flag = "exclude", .commands = "run validate judge stress bench gate",
     .type = &TYPE_PATTERNS, AT(filter.exclude), .placeholder = "GLOB",
     .help = "files and directories to leave out; repeatable"},
    {.key = "root", .flag = "root", .commands = "run judge stress bench gate",
     .type = &TYPE_PATH, AT(root), .placeholder = "DIR",
     .help = "what file names are relative to"},
    {.key = "answers", .flag = "answers", .commands = "run judge stress bench gate",
     .type = &TYPE_ANSWERS, AT(answers), .placeholder = "MODE",
     .help = "auto checks those present (default); or require, or ignore"},
    {.key = "answer_extension", .flag = "answer-extension", .commands = "run judge stress bench gate",
     .type = &TYPE_EXTENSION, AT(filter.answer_extension), .placeholder = "EXT",
     .help = "of answer files (default .ans)"},
    {.key = "label", .flag = "label", .commands = "run judge bench gate",
     .type = &TYPE_TEXT, AT(label), .placeholder = "TEXT",
     .help = "store this in the JSON report, such as a commit's name"},
    {.key = "strict", .flag = "strict", .commands = "run merge judge compare",
     .type = &TYPE_SWITCH, AT(is_strict),
     .help = "exit 1 if there is a warning"},
    {.flag = "config", .letter = 'c', .commands = "run judge stress bench gate",
     .type = &TYPE_PATH, AT(config), .placeholder = "FILE",
     .help = "read settings from a YAML file; flags override it"},
    {.flag = "quiet", .letter = 'q', .commands = "run merge validate judge stress bench gate compare trend",
     .type = &TYPE_SWITCH, AT(is_quiet),
     .help = "print only failures"},
    {.flag = "help", .letter = 'h', .commands = "*",
     .type = &TYPE_SWITCH, AT(wants_help),
     .help = "show this help"},
    {0},
};
// clang-format on
