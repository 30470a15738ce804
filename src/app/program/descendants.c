#include "program/descendants.h"

#include <dirent.h>
#include <signal.h>
#include <sys/wait.h>

/* Returns as wait4 does. The leader's schedstat goes when it is reaped, so it is read first. */
static pid_t reap_one(Descendants *descendants, int options) {
    siginfo_t child = {0};
    if (waitid(P_ALL, 0, &child, options | WEXITED | WNOWAIT) != 0) return -1;
    if (child.si_pid == 0) return 0;
    if (child.si_pid == descendants->leader && !descendants->has_exited) {
        char path[32];
        (void)snprintf(path, sizeof path, "/proc/%d/schedstat", (int)child.si_pid);
        descendants->leader_time = read_schedstat(path);
    }
    int status = 0;
    struct rusage usage;
    const pid_t pid = wait4(child.si_pid, &status, options, &usage);
    if (pid <= 0) return pid;
    if (WIFSTOPPED(status)) {
        descendants->wants_terminal |= WSTOPSIG(status) == SIGTTIN || WSTOPSIG(status) == SIGTTOU;
        return pid;
    }
    resources_add(&descendants->used, resources_of(&usage));
    if (pid == descendants->leader && !descendants->has_exited) {
        descendants->has_exited = true;
        descendants->status = status;
        /* Its exit is one of the times that it gave up the CPU. */
        descendants->leader_time.sleeps = usage.ru_nvcsw > 1 ? (uint64_t)usage.ru_nvcsw - 1 : 0;
    }
    return pid;
}

bool descendants_reap(Descendants *descendants) {
    pid_t pid = 0;
    while ((pid = reap_one(descendants, WNOHANG | WUNTRACED)) > 0) {}
    return pid == 0;
}

/* What /proc tells of a process, or of one thread. */
typedef struct {
    pid_t pid, parent, living_thread;
    char state;
    uint64_t cpu_ticks, threads, resident_pages;
    bool dies_of_sigterm; /* it neither catches nor ignores that */
} Process;

typedef ARRAY(Process) Processes;

/* The text is "PID (NAME) STATE" and then numbers, and NAME may hold anything. The fields are
 * numbered as in proc(5). */
static bool parse_stat(const char *text, Process *process) {
    enum { PARENT = 4, USER = 14, SYSTEM, CHILD_USER, CHILD_SYSTEM, THREADS = 20, RESIDENT = 24 };
    enum { IGNORED_SIGNALS = 33, CAUGHT_SIGNALS };
    char *at = strrchr(text, ')');
    if (!at || strlen(at) < strlen(") S")) return false;
    const char state = at[strlen(") ")];
    at += strlen(") S");
    uint64_t fields[CAUGHT_SIGNALS + 1];
    for (size_t i = PARENT; i <= CAUGHT_SIGNALS; i++) fields[i] = strtoull(at, &at, 10);
    *process = (Process){
        .pid = (pid_t)strtol(text, NULL, 10),
        .living_thread = (pid_t)strtol(text, NULL, 10),
        .parent = (pid_t)fields[PARENT],
        .state = state,
        .cpu_ticks = fields[USER] + fields[SYSTEM] + fields[CHILD_USER] + fields[CHILD_SYSTEM],
        .threads = fields[THREADS],
        .resident_pages = fields[RESIDENT],
        .dies_of_sigterm =
            !((fields[IGNORED_SIGNALS] | fields[CAUGHT_SIGNALS]) >> (SIGTERM - 1) & 1),
    };
    return true;
}

/* From a listing of /proc or of /proc/PID/task, which is NULL if it could not be opened. At the end
 * it closes the listing, and returns false. */
static bool next_process(DIR *listing, Process *process) {
    if (!listing) return false;
    for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
        if (strtol(entry->d_name, NULL, 10) <= 0) continue;
        char path[sizeof entry->d_name + sizeof "/stat"];
        char text[512];
        (void)snprintf(path, sizeof path, "%s/stat", entry->d_name);
        read_small_file(dirfd(listing), path, text, sizeof text);
        if (parse_stat(text, process)) return true;
    }
    (void)closedir(listing);
    return false;
}

static DIR *list_threads(const Process *process) {
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/%d/task", (int)process->pid);
    return opendir(path);
}

/* A process whose main thread has ended shows no memory, so it is looked at through another. */
static Process through_living_thread(Process process) {
    if (process.state != 'Z' || process.threads <= 1) return process;
    Process thread;
    for (DIR *const listing = list_threads(&process); next_process(listing, &thread);) {
        if (thread.resident_pages <= process.resident_pages) continue;
        process.resident_pages = thread.resident_pages;
        process.living_thread = thread.pid;
    }
    return process;
}

/* Lists all processes, moves each generation of ours to the front in turn, and drops the rest. */
static Processes list_descendants(void) {
    Processes all = {0};
    Process process;
    for (DIR *const listing = opendir("/proc"); next_process(listing, &process);) {
        array_add(&all, HEAP, process);
    }
    size_t found = 0;
    for (size_t searched = 0; searched <= found; searched++) {
        const pid_t parent = searched ? all.items[searched - 1].pid : getpid();
        for (size_t i = found; i < all.count; i++) {
            if (all.items[i].parent != parent) continue;
            process = all.items[i];
            all.items[i] = all.items[found];
            all.items[found++] = through_living_thread(process);
        }
    }
    all.count = found;
    return all;
}

static bool is_awake(const Process *process) {
    if (process->state == 'R' || process->threads <= 1) return process->state == 'R';
    bool has_one = false;
    Process thread;
    for (DIR *const listing = list_threads(process); next_process(listing, &thread);) {
        has_one |= thread.state == 'R';
    }
    return has_one;
}

/* Each shared page is divided among those that have it. A process that waits in vfork, which shows
 * as state D, has lent all its pages to its child. */
static uint64_t proportional_bytes(const Process *process) {
    char path[48];
    char text[2048];
    (void)snprintf(path, sizeof path, "/proc/%d/smaps_rollup", (int)process->living_thread);
    read_small_file(AT_FDCWD, path, text, sizeof text);
    const char *const line = process->state == 'D' ? NULL : strstr(text, "\nPss:");
    return line ? strtoull(line + strlen("\nPss:"), NULL, 10) * 1024 : 0;
}

Activity descendants_activity(const Descendants *descendants, uint64_t exact_above) {
    const uint64_t tick_ns = NS_PER_SECOND / (uint64_t)sysconf(_SC_CLK_TCK);
    Processes processes = list_descendants();
    Activity activity = {.cpu_ns = descendants->used.cpu_ns};
    uint64_t largest = 0;
    for_each (process, processes) {
        const uint64_t bytes = process->resident_pages * (uint64_t)sysconf(_SC_PAGESIZE);
        largest = max_u64(largest, bytes);
        activity.resident_bytes += bytes;
        activity.cpu_ns += process->cpu_ticks * tick_ns;
        activity.is_awake = activity.is_awake || is_awake(process);
    }
    if (activity.resident_bytes > exact_above && largest <= exact_above) {
        uint64_t sum = 0;
        for_each (process, processes) sum += proportional_bytes(process);
        activity.resident_bytes = max_u64(largest, sum);
    }
    array_free(&processes);
    return activity;
}

/* A young one that catches SIGTERM may be a fork that is about to exec, and then lose its handler.
 */
bool descendants_may_be_starting(void) {
    const uint64_t young_ticks = (uint64_t)sysconf(_SC_CLK_TCK) / 5;
    Processes processes = list_descendants();
    bool has_one = false;
    for_each (process, processes) {
        const bool is_at_work = process->state != 'S' && process->state != 'Z';
        has_one |= is_at_work && (process->dies_of_sigterm || process->cpu_ticks < young_ticks);
    }
    array_free(&processes);
    return has_one;
}

void descendants_ask_to_end(void) {
    Processes processes = list_descendants();
    for_each (process, processes) (void)kill(process->pid, SIGTERM);
    array_free(&processes);
}

/* Returns whether it found one that it may kill. A child's id is not reused until it is reaped. */
static bool kill_children(void) {
    const pid_t self = getpid();
    bool has_killed = false;
    Process process;
    for (DIR *const listing = opendir("/proc"); next_process(listing, &process);) {
        if (process.parent != self) continue;
        (void)kill(-process.pid, SIGKILL); /* its group, if it leads one */
        has_killed |= kill(process.pid, SIGKILL) == 0;
    }
    return has_killed;
}

void descendants_end(Descendants *descendants) {
    if (!descendants_reap(descendants)) return;
    const pid_t leader = descendants->leader;
    if (leader > 0) (void)kill(-leader, SIGKILL);
    if (leader > 0 && !descendants->has_exited && kill(leader, SIGKILL) == 0) {
        while (!descendants->has_exited && reap_one(descendants, 0) > 0) {}
    }
    /* The death of each generation makes the next one our children. */
    while (descendants_reap(descendants) && kill_children()) (void)reap_one(descendants, 0);
}
