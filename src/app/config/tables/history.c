/* The settings of compare. */
#include "config/tables/tables.h"

// clang-format off
const Setting HISTORY_SETTINGS[] = {
    {.flag = "threshold", .commands = "compare",
     .type = &TYPE_PERCENT, AT(compare.threshold), .placeholder = "PCT",
     .help = "the slowdown to tolerate, in percent (default 15)"},
    {0},
};
// clang-format on
