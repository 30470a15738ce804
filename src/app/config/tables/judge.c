/* The settings of judge. */
#include "config/tables/tables.h"

// clang-format off
const Setting JUDGE_SETTINGS[] = {
    {0},
};
// clang-format on
