/* Linked into dacey-faulty with --wrap, to make one call fail.
 *
 *   FAIL_ALLOCATION=N   the Nth allocation fails, and "[injected]" goes to stderr
 *   FAIL_THREADS=N      pthread_create fails from its Nth call on
 *   RACE_ANSWERS=1      a rival creates the target just before a rename that must not replace it */
#include <errno.h>
#include <jansson.h>
#include <pthread.h>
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

static long setting(const char *name) {
    const char *const value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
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
    return __real_renameat2(from_directory, from, to_directory, to, flags);
}

__attribute__((constructor)) static void route_jansson(void) {
    json_set_alloc_funcs(__wrap_malloc, free);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
