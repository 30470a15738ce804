/* The settings of stress. */
#include "config/tables/tables.h"

// clang-format off
const Setting STRESS_SETTINGS[] = {
    {0},
};
// clang-format on
