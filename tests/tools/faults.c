/* Linked into dacey-faulty with --wrap, to make one call fail.
 *
 *   FAIL_ALLOCATION=N   the Nth allocation fails, and "[injected]" goes to stderr
 *   FAIL_THREADS=N      pthread_create fails from its Nth call on
 *   RACE_ANSWERS=1      a rival creates the target just before a rename that must not replace it
 *   NO_RENAME_FLAGS=1   such a rename is refused, as NFS does
 *   FAIL_SYNC=1         fsync finds that the disk could not be written
 *   BUSY_TARGET=1       rename finds its target to be a mount point
 *   NO_ENTRY_TYPES=1    readdir gives DT_UNKNOWN for everything, as some file systems do
 *   MANY_CPUS=N         there are N CPUs, of which the last three are ours */
#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument);
int __real_renameat2(int from_directory, const char *from, int to_directory, const char *to,
                     unsigned flags);
int __real_rename(const char *from, const char *to);
int __real_fsync(int descriptor);
struct dirent *__real_readdir64(DIR *listing);
int __real_sched_getaffinity(pid_t process, size_t size, cpu_set_t *set);

static long setting(const char *name) {
    const char *const value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

static int refuse(int number) {
    errno = number;
    return -1;
}

static bool must_fail(void) {
    static atomic_long calls;
    if (atomic_fetch_add(&calls, 1) + 1 != setting("FAIL_ALLOCATION")) return false;
    (void)fputs("[injected]\n", stderr);
    errno = ENOMEM;
    return true;
}

void *__wrap_malloc(size_t size) {
    return must_fail() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return must_fail() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    return must_fail() ? NULL : __real_realloc(memory, size);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument) {
    static atomic_long calls;
    const long first = setting("FAIL_THREADS");
    if (first > 0 && atomic_fetch_add(&calls, 1) + 1 >= first) return EAGAIN;
    return __real_pthread_create(thread, attributes, start, argument);
}

int __wrap_renameat2(int from_directory, const char *from, int to_directory, const char *to,
                     unsigned flags) {
    FILE *const rival = setting("RACE_ANSWERS") ? fopen(to, "we") : NULL;
    if (rival && (fputs("rival\n", rival) < 0 || fclose(rival) != 0)) abort();
    if (setting("NO_RENAME_FLAGS")) return refuse(EINVAL);
    return __real_renameat2(from_directory, from, to_directory, to, flags);
}

int __wrap_rename(const char *from, const char *to) {
    return setting("BUSY_TARGET") ? refuse(EBUSY) : __real_rename(from, to);
}

int __wrap_fsync(int descriptor) {
    return setting("FAIL_SYNC") ? refuse(EIO) : __real_fsync(descriptor);
}

struct dirent *__wrap_readdir64(DIR *listing) {
    struct dirent *const entry = __real_readdir64(listing);
    if (entry && setting("NO_ENTRY_TYPES")) entry->d_type = DT_UNKNOWN;
    return entry;
}

int __wrap_sched_getaffinity(pid_t process, size_t size, cpu_set_t *set) {
    const size_t count = (size_t)setting("MANY_CPUS");
    if (count == 0) return __real_sched_getaffinity(process, size, set);
    if (size < CPU_ALLOC_SIZE(count)) return refuse(EINVAL);
    CPU_ZERO_S(size, set);
    for (size_t cpu = count - 3; cpu < count; cpu++) CPU_SET_S(cpu, size, set);
    return 0;
}

/* libyaml has no hooks, but it exports these, and a program's own definition comes first. */
void *yaml_malloc(size_t size) {
    return __wrap_malloc(size ? size : 1);
}

void *yaml_realloc(void *memory, size_t size) {
    return __wrap_realloc(memory, size ? size : 1);
}

__attribute__((constructor)) static void route_jansson(void) {
    json_set_alloc_funcs(__wrap_malloc, free);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
