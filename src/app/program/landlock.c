#include "program/landlock.h"

#include <linux/capability.h>
#include <linux/close_range.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

/* The system's header may know only the first version, so the later rights are numbered here. */
enum { FIRST_RIGHTS = (1 << 13) - 1, REFER = 1 << 13, TRUNCATE = 1 << 14 };
enum { DEVICE_IOCTL = 1 << 15, NAMED_SOCKETS = 1 << 16 };
enum { TCP = 1 << 0 | 1 << 1, UDP = 1 << 2 | 1 << 3 }; /* to bind, and to connect */
enum { ABSTRACT_SOCKETS = 1 << 0, SIGNALS = 1 << 1 };

/* What each version added. Without REFER, the kernel moves no file into another folder at all. */
static const Forbidden VERSIONS[] = {
    [1] = {.files = FIRST_RIGHTS},  [2] = {.files = REFER},
    [3] = {.files = TRUNCATE},      [4] = {.network = TCP},
    [5] = {.files = DEVICE_IOCTL},  [6] = {.scopes = ABSTRACT_SOCKETS | SIGNALS},
    [9] = {.files = NAMED_SOCKETS}, [10] = {.network = UDP},
};

uint32_t landlock_version(void) {
    const long version =
        syscall(SYS_landlock_create_ruleset, NULL, (size_t)0, LANDLOCK_CREATE_RULESET_VERSION);
    return version > 0 ? (uint32_t)version : 0;
}

Forbidden landlock_forbids(uint32_t version) {
    Forbidden all = {0};
    for (size_t i = 0; i <= version && i < COUNT_OF(VERSIONS); i++) {
        all.files |= VERSIONS[i].files;
        all.network |= VERSIONS[i].network;
        all.scopes |= VERSIONS[i].scopes;
    }
    return all;
}

int ruleset_open(Ruleset *ruleset, uint32_t version) {
    ruleset->forbidden = landlock_forbids(version);
    ruleset->descriptor =
        (int)syscall(SYS_landlock_create_ruleset, &ruleset->forbidden, sizeof(Forbidden), 0);
    return ruleset->descriptor < 0 ? errno : 0;
}

int ruleset_allow(const Ruleset *ruleset, int file, Access access) {
    const uint64_t read_file = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
    const uint64_t make_device = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;
    const uint64_t rights[] = {[MAY_LIST] = LANDLOCK_ACCESS_FS_READ_DIR,
                               [MAY_READ] = LANDLOCK_ACCESS_FS_READ_DIR | read_file,
                               [MAY_WRITE] = (FIRST_RIGHTS | REFER | TRUNCATE) & ~make_device};
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    struct landlock_path_beneath_attr rule = {
        .allowed_access = rights[access] & ruleset->forbidden.files, .parent_fd = file};
    if (!S_ISDIR(status.st_mode)) {
        rule.allowed_access &= read_file | LANDLOCK_ACCESS_FS_WRITE_FILE | TRUNCATE;
    }
    return syscall(SYS_landlock_add_rule, ruleset->descriptor, LANDLOCK_RULE_PATH_BENEATH, &rule, 0)
               ? errno
               : 0;
}

/* Root's capabilities reach past Landlock, as to the environment of other processes. Only the one
 * to open other users' files stays, since a submission may belong to anyone. */
static bool drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capget, &header, sets) != 0) return false;
    const uint32_t kept = sets[0].effective & 1U << CAP_DAC_OVERRIDE;
    sets[0] = (struct __user_cap_data_struct){.effective = kept, .permitted = kept};
    sets[1] = (struct __user_cap_data_struct){0};
    return syscall(SYS_capset, &header, sets) == 0;
}

/* Landlock checks a file when it is opened, so no descriptor but the three streams may go along. */
int ruleset_enter(int descriptor) {
    const bool is_bound =
        syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC) == 0 &&
        prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 && drop_capabilities() &&
        syscall(SYS_landlock_restrict_self, descriptor, 0) == 0;
    return is_bound ? 0 : errno;
}
