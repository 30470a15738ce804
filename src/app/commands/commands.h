/* The table of commands, which the driver dispatches on and the help lists. */
#ifndef DACEY_COMMANDS_COMMANDS_H
#define DACEY_COMMANDS_COMMANDS_H

#include "driver/driver.h"

extern const ListedCommand COMMANDS[];

#endif
