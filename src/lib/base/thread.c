#include "base/thread.h"

#include "base/buffer.h"
#include "base/error.h"

#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#if defined(__SANITIZE_THREAD__)
#define CHECKS_RACES 1
#elif defined(__has_feature)
#define CHECKS_RACES __has_feature(thread_sanitizer)
#else
#define CHECKS_RACES 0
#endif

enum { STACK_BYTES = 1 << 20, FOREIGN_STACK_BYTES = 8 << 20 };

/* As much as the main thread may use, so that what works on one thread works on several. */
static size_t foreign_stack_bytes(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
        return FOREIGN_STACK_BYTES;
    }
    return max_size(min_size(limit.rlim_cur, SIZE_MAX), FOREIGN_STACK_BYTES);
}

static bool create(pthread_t *thread, void *(*run)(void *argument), void *argument,
                   bool runs_foreign_code) {
    static const int UNBLOCKED[] = {SIGPIPE, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    const size_t stack_bytes = runs_foreign_code ? foreign_stack_bytes() : STACK_BYTES;
    (void)pthread_attr_setstacksize(&attributes, stack_bytes); /* the default serves too */
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(UNBLOCKED); i++) sigdelset(&blocked, UNBLOCKED[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const bool is_started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return is_started;
}

/* What a new thread is given. It frees this itself. */
typedef struct {
    void *(*run)(void *argument);
    void *argument;
    sem_t is_placed;
    bool is_narrowed;
    cpu_set_t allowed; /* the CPUs that it inherited */
} Start;

static void *begin(void *argument) {
    Start *const start = argument;
    while (sem_wait(&start->is_placed) != 0) {}
    const Start own = *start;
    (void)sem_destroy(&start->is_placed);
    free(start);
    if (own.is_narrowed) (void)sched_setaffinity(0, sizeof own.allowed, &own.allowed);
    return own.run(own.argument);
}

/* Linux may queue a new thread behind its creator while another CPU idles, and take many
 * milliseconds to notice. So the thread is kept off this CPU until it runs. */
static bool keep_off_this_cpu(pthread_t thread, cpu_set_t *allowed) {
    const int cpu = sched_getcpu();
    if (cpu < 0 || sched_getaffinity(0, sizeof *allowed, allowed) != 0) return false;
    cpu_set_t others = *allowed;
    CPU_CLR((size_t)cpu, &others);
    return pthread_setaffinity_np(thread, sizeof others, &others) == 0;
}

bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument,
                  bool runs_foreign_code) {
    Start *const start = malloc(sizeof *start);
    if (!start) return false;
    *start = (Start){.run = run, .argument = argument};
    if (sem_init(&start->is_placed, 0, 0) != 0 ||
        !create(thread, begin, start, runs_foreign_code)) {
        free(start);
        return false;
    }
    start->is_narrowed = keep_off_this_cpu(*thread, &start->allowed);
    (void)sem_post(&start->is_placed);
    return true;
}

/* Every open file also counts a reference to its opener's credentials. Setting one of their flags
 * to the value that it has gives the thread a copy of them, and so a counter of its own. */
void thread_isolate(void) {
    if (CHECKS_RACES) return; /* ThreadSanitizer takes equal numbers for the same descriptor */
    (void)unshare(CLONE_FILES);
    (void)prctl(PR_SET_KEEPCAPS, (long)prctl(PR_GET_KEEPCAPS, 0L, 0L, 0L, 0L), 0L, 0L, 0L);
}
