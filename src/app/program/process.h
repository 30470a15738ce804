/* One process at a time: starting one, and reading or changing the state of our own. */
#ifndef DACEY_PROGRAM_PROCESS_H
#define DACEY_PROGRAM_PROCESS_H

#include "program/program.h"

#include <sys/resource.h>
#include <sys/types.h>

enum { STANDARD_STREAMS = 3 };

typedef __rlimit_resource_t LimitKind; /* glibc's getrlimit takes an enum */

struct rlimit limit_on(LimitKind resource);

typedef struct {
    const char *const *arguments;  /* ends with NULL; the first is looked for in $PATH */
    const char *directory;         /* empty for the current one */
    Strings variables;             /* "NAME=value", to set in its environment */
    bool inherits_variables;       /* it gets ours too */
    int ruleset;                   /* a Landlock ruleset for it to enter, or -1 */
    int streams[STANDARD_STREAMS]; /* its stdin, stdout and stderr; -1 for /dev/null */
} Spawn;

typedef struct {
    pid_t pid;
    int error_number;      /* why there is no process, or 0 */
    uint64_t confining_ns; /* the CPU time that it took to enter its ruleset, which grows with the
                              rules */
} Spawned;

/* Starts it in a process group of its own, with no signal blocked or ignored. */
Spawned process_spawn(const Spawn *spawn);

/* What the scheduler knows of one thread. Where it does not tell, the times are 0. */
typedef struct {
    uint64_t running_ns, queued_ns; /* on a CPU, and waiting for one */
    uint64_t sleeps;                /* the times that it gave up its CPU */
} ThreadTime;

ThreadTime read_schedstat(const char *path);

/* Of the calling thread, since it had used `before`, which may be zeroed. */
ThreadTime thread_time_since(ThreadTime before);

/* Works out `other_threads_ns` and `waited_ns` from the other times and those of the first thread.
 */
void resources_split(Resources *used, ThreadTime first);

/* Reads the start of a small file, such as one in /proc. The text is empty if that fails. */
void read_small_file(int directory, const char *path, char *text, size_t size);

/* Writes a setting of the kernel's, such as /proc/self/clear_refs, where that is allowed. */
void write_kernel_setting(const char *path, const char *value);

Resources resources_of(const struct rusage *usage);

/* Of the calling process. */
uint64_t process_peak_bytes(void);

/* Call it before any thread starts. glibc reserves 64 MiB of address space for each thread's own
 * heap, and twice that while it makes it. Under `ulimit -v` those would use up the limit, so there
 * the threads share a few. */
void process_fit_heaps(void);

/* For timing. glibc would hand the engine's buffers back to the kernel after each pass, and the
 * page faults of the next would take as long as a fast solver does. */
void process_keep_heap(void);

#endif
