#include "program/helper.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

/* The link's target comes first, because under Valgrind or qemu the link itself leads to the tool.
 * The link serves once a build has replaced the file, and the name that we were started by where
 * /proc is not mounted. */
HelperPath helper_path(void) {
    HelperPath path = {""};
    if (readlink("/proc/self/exe", path.text, sizeof path.text - 1) < 0) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval returns addresses as integers
        (void)snprintf(path.text, sizeof path.text, "%s", (const char *)getauxval(AT_EXECFN));
    } else if (access(path.text, X_OK) != 0) {
        (void)snprintf(path.text, sizeof path.text, "/proc/%d/exe", (int)getpid());
    }
    return path;
}

/* It runs before main, so that any executable with the runner in it can be its own helper. */
__attribute__((constructor)) static void take_role(void) {
    const char *const role = getenv(HELPER_VARIABLE);
    if (!role) return;
    int (*const serve)(void) = strcmp(role, ROLE_SUPERVISOR) == 0 ? supervisor_main
                               : strcmp(role, ROLE_HOST) == 0     ? host_main
                                                                  : NULL;
    if (serve && unsetenv(HELPER_VARIABLE) == 0) _exit(serve());
}
