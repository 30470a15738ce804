#include "program/process.h"

#include <malloc.h>
#include <signal.h>
#include <spawn.h>

static bool is_replaced(const char *variable, Strings replacements) {
    const size_t length = strcspn(variable, "=") + 1;
    for_each (replacement, replacements) {
        if (strncmp(variable, *replacement, length) == 0) return true;
    }
    return false;
}

/* For the caller to free. */
static const char **make_environment(Strings variables) {
    size_t count = 0;
    while (environ[count]) count++;
    const char **const all = allocate(count + variables.count + 1, sizeof *all);
    const char **next = all;
    for (size_t i = 0; i < count; i++) {
        if (!is_replaced(environ[i], variables)) *next++ = environ[i];
    }
    for_each (variable, variables) *next++ = *variable;
    return all;
}

static int plan_files(posix_spawn_file_actions_t *actions, const Spawn *spawn) {
    for (int stream = 0; stream < STANDARD_STREAMS; stream++) {
        const int source = spawn->streams[stream];
        const int number =
            source < 0 ? posix_spawn_file_actions_addopen(actions, stream, "/dev/null", O_RDWR, 0)
            : source == stream ? 0
                               : posix_spawn_file_actions_adddup2(actions, source, stream);
        if (number) return number;
    }
    return *spawn->directory ? posix_spawn_file_actions_addchdir_np(actions, spawn->directory) : 0;
}

static int plan_process(posix_spawnattr_t *attributes) {
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    int number = posix_spawnattr_setflags(
        attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    if (!number) number = posix_spawnattr_setsigmask(attributes, &none);
    return number ? number : posix_spawnattr_setsigdefault(attributes, &all);
}

int process_spawn(const Spawn *spawn, pid_t *pid) {
    const char **const environment = make_environment(spawn->variables);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    need_memory(posix_spawn_file_actions_init(&actions) == 0 &&
                posix_spawnattr_init(&attributes) == 0);
    int number = plan_files(&actions, spawn);
    if (!number) number = plan_process(&attributes);
    if (!number) {
        number = posix_spawnp(pid, *spawn->arguments, &actions, &attributes,
                              (char *const *)spawn->arguments, (char *const *)environment);
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    free(environment);
    return number;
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

void read_start(int directory, const char *path, char *text, size_t size) {
    const int descriptor = openat(directory, path, O_RDONLY | O_CLOEXEC);
    const ssize_t got = descriptor < 0 ? 0 : read(descriptor, text, size - 1);
    text[got > 0 ? got : 0] = '\0';
    if (descriptor >= 0) (void)close(descriptor);
}

/* A thread's schedstat starts with its time on a CPU and its time in the queue for one. */
ThreadTime read_schedstat(const char *path) {
    char text[80];
    char *at = text;
    read_start(AT_FDCWD, path, text, sizeof text);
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

void process_set(const char *path, const char *value) {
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
