/* dacey starts its own executable again as a helper process. A new image is small and has one
 * thread, which a fork of dacey would not be. A variable in its environment gives it its role, and
 * its stdin is a socket to dacey. */
#ifndef DACEY_PROGRAM_HELPER_H
#define DACEY_PROGRAM_HELPER_H

#include <limits.h>

#define HELPER_VARIABLE "DACEY_HELPER"
#define ROLE_SUPERVISOR "supervisor"
#define ROLE_HOST "host"

/* Set for a supervisor unless the user has set it, and taken away again before any program starts.
 * Looking symbols up lazily would touch half a megabyte; see supervisor_main. */
#define BIND_VARIABLE "LD_BIND_NOW"

typedef struct {
    char text[PATH_MAX];
} HelperPath;

HelperPath helper_path(void);

/* Each is the whole life of a helper, and returns its exit code. */
int supervisor_main(void);
int host_main(void);

#endif
