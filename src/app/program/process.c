#include "program/process.h"

#include "program/landlock.h"

#include <malloc.h>
#include <signal.h>
#include <sys/wait.h>

static bool is_replaced(const char *variable, Strings replacements) {
    const size_t length = strcspn(variable, "=") + 1;
    for_each (replacement, replacements) {
        if (strncmp(variable, *replacement, length) == 0) return true;
    }
    return false;
}

/* For the caller to free. */
static const char **make_environment(const Spawn *spawn) {
    size_t count = 0;
    while (spawn->inherits_variables && environ[count]) count++;
    const char **const all = allocate(count + spawn->variables.count + 1, sizeof *all);
    const char **next = all;
    for (size_t i = 0; i < count; i++) {
        if (!is_replaced(environ[i], spawn->variables)) *next++ = environ[i];
    }
    for_each (variable, spawn->variables) *next++ = *variable;
    return all;
}

static bool take_streams(const int streams[STANDARD_STREAMS]) {
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        const int source =
            streams[stream] < 0 ? open("/dev/null", O_RDWR | O_CLOEXEC) : streams[stream];
        if (source < 0 ||
            (source == stream ? fcntl(stream, F_SETFD, 0) : dup2(source, stream)) < 0) {
            return false;
        }
    }
    return true;
}

/* In the child of vfork, which shares our memory, and so makes only system calls. */
static int prepare_child(const Spawn *spawn, uint64_t *confining_ns) {
    signals_to_default();
    if (setpgid(0, 0) != 0 || !take_streams(spawn->streams)) return errno;
    if (*spawn->directory && chdir(spawn->directory) != 0) return errno;
    if (spawn->ruleset < 0) return 0;
    const uint64_t before_ns = clock_read(CLOCK_THREAD_CPUTIME_ID);
    const int number = ruleset_enter(spawn->ruleset);
    *confining_ns = clock_read(CLOCK_THREAD_CPUTIME_ID) - before_ns;
    return number;
}

/* It reports before the exec, and again if that fails. */
static _Noreturn void become_program(const Spawn *spawn, char *const *environment, int to_parent) {
    Spawned report = {0};
    report.error_number = prepare_child(spawn, &report.confining_ns);
    if (!report.error_number) {
        (void)!write(to_parent, &report, sizeof report);
        sigset_t none;
        sigemptyset(&none);
        pthread_sigmask(SIG_SETMASK, &none, NULL);
        char *const *const words = (char *const *)spawn->arguments;
        (strchr(*words, '/') ? execve : execvpe)(*words, words, environment);
        report.error_number = errno;
    }
    (void)!write(to_parent, &report, sizeof report);
    _exit(EXIT_FAILURE);
}

/* posix_spawn has no step at which the child could enter a ruleset, and fork would copy our page
 * tables on the program's clock. */
__attribute__((noinline)) static pid_t start_child(const Spawn *spawn, const char **environment,
                                                   int to_parent) {
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    const pid_t child = vfork();
    if (child == 0) become_program(spawn, (char *const *)environment, to_parent);
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    return child;
}

/* The child reports through a pipe, since Valgrind and TSan turn vfork into fork. Signals are
 * blocked so that no handler of ours runs in it. */
Spawned process_spawn(const Spawn *spawn) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return (Spawned){.error_number = errno};
    const char **const environment = make_environment(spawn);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const pid_t child = start_child(spawn, environment, ends[1]);
    Spawned spawned = {.error_number = child < 0 ? errno : 0};
    (void)close(ends[1]);
    while (read(ends[0], &spawned, sizeof spawned) > 0) {}
    if (child > 0 && spawned.error_number) (void)waitpid(child, NULL, 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    (void)close(ends[0]);
    free(environment);
    spawned.pid = spawned.error_number ? 0 : child;
    return spawned;
}

static uint64_t timeval_ns(struct timeval time) {
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_usec * 1000;
}

Resources resources_of(const struct rusage *usage) {
    return (Resources){.cpu_ns = timeval_ns(usage->ru_utime) + timeval_ns(usage->ru_stime),
                       .peak_bytes = (uint64_t)usage->ru_maxrss * 1024};
}

uint64_t process_peak_bytes(void) {
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage); /* fails only on a bad argument */
    return resources_of(&usage).peak_bytes;
}

void read_small_file(int directory, const char *path, char *text, size_t size) {
    const int descriptor = openat(directory, path, O_RDONLY | O_CLOEXEC);
    const ssize_t got = descriptor < 0 ? 0 : read(descriptor, text, size - 1);
    text[got > 0 ? got : 0] = '\0';
    if (descriptor >= 0) (void)close(descriptor);
}

/* A thread's schedstat starts with its time on a CPU and its time in the queue for one. */
ThreadTime read_schedstat(const char *path) {
    char text[80];
    char *at = text;
    read_small_file(AT_FDCWD, path, text, sizeof text);
    const uint64_t running_ns = strtoull(at, &at, 10);
    return (ThreadTime){.running_ns = running_ns, .queued_ns = strtoull(at, &at, 10)};
}

ThreadTime thread_time_since(ThreadTime before) {
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_THREAD, &usage); /* fails only on a bad argument */
    const uint64_t queued_ns = read_schedstat("/proc/thread-self/schedstat").queued_ns;
    return (ThreadTime){.running_ns = clock_read(CLOCK_THREAD_CPUTIME_ID) - before.running_ns,
                        .queued_ns = queued_ns - min_u64(queued_ns, before.queued_ns),
                        .sleeps = (uint64_t)usage.ru_nvcsw - before.sleeps};
}

/* On a busy machine the wall time also holds our own delay in noticing the end. So what is left of
 * it counts as a wait only if the thread did go to sleep. */
void resources_split(Resources *used, ThreadTime first) {
    const uint64_t awake_ns = min_u64(used->wall_ns, first.running_ns + first.queued_ns);
    used->other_threads_ns = used->cpu_ns - min_u64(used->cpu_ns, first.running_ns);
    used->waited_ns = first.sleeps > 0 ? used->wall_ns - awake_ns : 0;
}

void write_kernel_setting(const char *path, const char *value) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    (void)!write(descriptor, value, strlen(value));
    (void)close(descriptor);
}

struct rlimit limit_on(LimitKind resource) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    (void)getrlimit(resource, &limit); /* fails only on a bad argument */
    return limit;
}

void process_fit_heaps(void) {
#ifdef M_ARENA_MAX
    enum { LIMIT_PER_HEAP = 1 << 30, MOST_HEAPS = 1024 };
    const uint64_t heaps = limit_on(RLIMIT_AS).rlim_cur / LIMIT_PER_HEAP + 1;
    if (heaps <= MOST_HEAPS) (void)mallopt(M_ARENA_MAX, (int)heaps);
#endif
}

void process_keep_heap(void) {
#ifdef M_TRIM_THRESHOLD
    enum { LARGEST_BLOCK = 32 << 20 }; /* the most that glibc would choose by itself */
    (void)mallopt(M_MMAP_THRESHOLD, LARGEST_BLOCK);
    (void)mallopt(M_TRIM_THRESHOLD, 2 * LARGEST_BLOCK);
#endif
}
