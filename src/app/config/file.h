/* Applies a YAML config to the settings. */
#ifndef DACEY_CONFIG_FILE_H
#define DACEY_CONFIG_FILE_H

#include "config/settings.h"

/* An error reads "FILE:LINE:COLUMN: cause" where it has a place. */
bool config_load(Settings *settings, const Input *input, Error *error);

#endif
