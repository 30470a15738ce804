/* In the supervisor: one program, from its start until nothing of it is left.
 *
 * One loop sleeps on the program's pipes and exits. Now and then it also takes a "look": it
 * measures all of the program's processes, for the limits on CPU time and memory. The kernel's own
 * limits would not do: they are for one process, and for address space in place of resident memory.
 */
#include "program/watch.h"

#include "program/descendants.h"
#include "program/helper.h"
#include "program/process.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>

/* The pipes are left alone for this long at the start and after a small read. A program that
 * flushes each line would otherwise pay for waking us each time. */
#define PIPE_PAUSE_NS NS_PER_MS

/* We sleep no longer than the first. So if more than the second has passed, we were held up
 * ourselves, as by Ctrl-Z, and the excess is not the program's time. */
#define LONGEST_SLEEP_NS (100 * NS_PER_MS)
#define LONGEST_STEP_NS (250 * NS_PER_MS)

/* Between looks: at least, and at most if CPU time is limited. */
#define SHORTEST_LOOK_NS (5 * NS_PER_MS)
#define CPU_LOOK_NS (50 * NS_PER_MS)

#define SIGTERM_GRACE_NS (10 * NS_PER_SECOND) /* for LEFTOVERS_ASKED_TO_END */

enum {
    WIDE_PIPE_BYTES = 1 << 20,
    GROWTH_BYTES_PER_NS = 8, /* faster than programs get new pages */
    PAUSES_PER_LOOK = 5,     /* so that looking takes a small part of one CPU on any machine */
};

enum { WAIT_SOCKET, WAIT_EXITS, WAIT_STDOUT, WAIT_STDERR, WAITS };

/* The time that the limits are about: a program's, or a host's since it last set them. */
typedef struct {
    TimeLimits limits;
    uint64_t elapsed_ns;
    uint64_t looked_ns;     /* `elapsed_ns` at the latest look */
    uint64_t asleep_ns;     /* the stretches at whose end a look found no thread awake */
    uint64_t cpu_before_ns; /* UNSET until the next look tells */
} LimitTimer;

typedef struct {
    const Conditions *conditions;
    struct pollfd waits[WAITS]; /* a pipe's descriptor is -1 once it is closed */
    Descendants descendants;
    bool has_live_process; /* that still runs */
    Ruleset ruleset;       /* it is closed last, as that takes time too */
    uint64_t started_ns, confining_ns, woken_ns, until_look_ns, output_bytes;
    LimitTimer timer;
    Ending ending;
} Watch;

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0) (void)close(*descriptor);
    *descriptor = -1;
}

static int open_pipe(struct pollfd *ours, int *theirs) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return errno;
    ours->fd = ends[0];
    *theirs = ends[1];
    return 0;
}

/* Where it is refused, the program keeps the limit that we have. */
static void set_soft_limit(LimitKind resource, uint64_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == value) return;
    limit.rlim_cur = (rlim_t)value;
    (void)setrlimit(resource, &limit);
}

/* All that the kernel holds a program to. It inherits them from us. */
static void set_limits(const Conditions *conditions) {
    set_soft_limit(RLIMIT_STACK, conditions->stack_bytes);
    set_soft_limit(RLIMIT_CORE, 0);
    static bool has_set_the_rest;
    if (has_set_the_rest) return;
    has_set_the_rest = true;
    write_kernel_setting("/proc/self/coredump_filter",
                         "0"); /* a core that goes to a pipe has no limit */
    write_kernel_setting("/proc/self/oom_score_adj",
                         "1000"); /* if memory does run out, it goes first */
}

/* The clock starts here. The time that confining takes is dacey's, not the program's. */
static int spawn_leader(Watch *watch, const Spawn *spawn) {
    watch->started_ns = watch->woken_ns = clock_ns();
    const Spawned spawned = process_spawn(spawn);
    watch->descendants.leader = spawned.pid;
    watch->confining_ns = spawned.confining_ns;
    return spawned.error_number;
}

static int start(Watch *watch, const Launch *launch) {
    const Conditions *const conditions = &launch->conditions;
    Spawn spawn = {.arguments = launch->arguments,
                   .directory = launch->directory,
                   .variables = launch->variables,
                   .inherits_variables = !launch->confinement,
                   .streams = {launch->input, -1, -1}};
    int pipes[] = {[STDOUT_FILENO] = -1, [STDERR_FILENO] = -1};
    int number = open_pipe(&watch->waits[WAIT_STDERR], &pipes[STDERR_FILENO]);
    if (!number && conditions->stdout_use != STDOUT_DROPPED) {
        number = open_pipe(&watch->waits[WAIT_STDOUT], &pipes[STDOUT_FILENO]);
    }
    spawn.streams[STDOUT_FILENO] = pipes[STDOUT_FILENO];
    spawn.streams[STDERR_FILENO] =
        pipes[conditions->stdout_use == STDOUT_SENT_WITH_STDERR ? STDOUT_FILENO : STDERR_FILENO];
    if (!number && conditions->has_long_output) {
        /* Where this is refused, the program waits for us more often. */
        (void)fcntl(pipes[STDOUT_FILENO], F_SETPIPE_SZ, WIDE_PIPE_BYTES);
    }
    if (!number && launch->confinement) {
        number = confinement_open_ruleset(launch->confinement, launch->input, &watch->ruleset);
    }
    spawn.ruleset = watch->ruleset.descriptor;
    set_limits(conditions);
    if (!number) number = spawn_leader(watch, &spawn);
    /* The shell runs a script without #!, and says why a command cannot be run. */
    watch->ending.has_fallen_back = number && *launch->fallback && !is_scarcity(number);
    if (watch->ending.has_fallen_back) {
        spawn.arguments = (const char *[]){SHELL_PATH, "-c", launch->fallback, NULL};
        number = spawn_leader(watch, &spawn);
    }
    close_descriptor(&pipes[STDOUT_FILENO]);
    close_descriptor(&pipes[STDERR_FILENO]);
    return number;
}

static void keep_stderr(Ending *ending, const char *bytes, size_t size) {
    for (; size > 0 && ending->stderr_bytes < sizeof ending->stderr_ends; size--) {
        ending->stderr_ends[ending->stderr_bytes++] = *bytes++;
    }
    char *const end = ending->stderr_ends + STDERR_END_BYTES;
    const size_t added = min_size(size, (size_t)STDERR_END_BYTES);
    memmove(end, end + added, STDERR_END_BYTES - added);
    memcpy(end + STDERR_END_BYTES - added, bytes + size - added, added);
    ending->stderr_bytes += size;
}

/* Reads at most `most` bytes from a pipe that is ready, and returns how many it got. */
static size_t drain(Watch *watch, size_t which, size_t most) {
    static char block[PIPE_BYTES / sizeof(TimeLimits) * sizeof(TimeLimits)]; /* splits none */
    const ssize_t got = read(watch->waits[which].fd, block, min_size(most, sizeof block));
    const size_t size = got > 0 ? (size_t)got : 0;
    if (size == 0) {
        close_descriptor(&watch->waits[which].fd);
    } else if (which == WAIT_STDERR) {
        keep_stderr(&watch->ending, block, size);
    } else if (watch->conditions->stdout_use != STDOUT_SETS_TIME) {
        /* If dacey has gone, the next wait sees that. */
        (void)message_send(watch->waits[WAIT_SOCKET].fd, MESSAGE_OUTPUT, block, size, -1);
        watch->output_bytes += size;
    } else if (size >= sizeof(TimeLimits)) {
        watch->timer = (LimitTimer){.cpu_before_ns = UNSET};
        memcpy(&watch->timer.limits, block + size - sizeof(TimeLimits), sizeof(TimeLimits));
    }
    return size;
}

static size_t unread_bytes(const Watch *watch, size_t which) {
    int count = 0;
    const int descriptor = watch->waits[which].fd;
    return descriptor >= 0 && ioctl(descriptor, FIONREAD, &count) == 0 ? (size_t)count : 0;
}

static void drain_exactly(Watch *watch, size_t which, size_t count) {
    while (count > 0 && watch->waits[which].fd >= 0) count -= drain(watch, which, count);
}

/* Sleeps on the first `count` descriptors, then reaps, and moves the timer on. */
static void sleep_on(Watch *watch, nfds_t count, uint64_t most_ns) {
    const struct timespec patience = {.tv_nsec = (long)min_u64(most_ns, LONGEST_SLEEP_NS)};
    for (size_t i = 0; i < WAITS; i++) watch->waits[i].revents = 0;
    (void)ppoll(watch->waits, count, &patience, NULL);
    if (watch->waits[WAIT_EXITS].revents) {
        struct signalfd_siginfo ignored;
        (void)!read(watch->waits[WAIT_EXITS].fd, &ignored, sizeof ignored);
    }
    watch->has_live_process = descendants_reap(&watch->descendants);
    const uint64_t now = clock_ns();
    const uint64_t step = min_u64(now - watch->woken_ns, LONGEST_STEP_NS);
    watch->woken_ns = now;
    watch->timer.elapsed_ns += step;
    if (watch->timer.limits.is_idle) return;
    watch->until_look_ns -= min_u64(step, watch->until_look_ns);
}

/* The next look is due before the program can have got far past a limit. Most runs end before that.
 */
static uint64_t time_to_next_look(const Conditions *conditions, uint64_t resident_bytes) {
    const uint64_t ns = (conditions->memory_bytes - resident_bytes) / GROWTH_BYTES_PER_NS;
    return max_u64(SHORTEST_LOOK_NS, conditions->time.cpu_ns ? min_u64(ns, CPU_LOOK_NS) : ns);
}

/* Under a CPU limit, the timeout counts only the time in which the program ran or slept. Its waits
 * for a CPU are left out, so that a busy machine cannot fail it. */
static EndKind look(Watch *watch) {
    const Conditions *const conditions = watch->conditions;
    const uint64_t own_cpu_ns = clock_read(CLOCK_THREAD_CPUTIME_ID);
    const Activity activity = descendants_activity(&watch->descendants, conditions->memory_bytes);
    if (activity.resident_bytes > conditions->memory_bytes) {
        watch->descendants.used.peak_bytes = activity.resident_bytes;
        return END_MEMORY;
    }
    watch->until_look_ns =
        max_u64(time_to_next_look(conditions, activity.resident_bytes),
                PAUSES_PER_LOOK * (clock_read(CLOCK_THREAD_CPUTIME_ID) - own_cpu_ns));
    LimitTimer *const timer = &watch->timer;
    const TimeLimits limits = timer->limits;
    if (!activity.is_awake) timer->asleep_ns += timer->elapsed_ns - timer->looked_ns;
    timer->looked_ns = timer->elapsed_ns;
    if (timer->cpu_before_ns == UNSET) timer->cpu_before_ns = activity.cpu_ns;
    const uint64_t cpu_ns = activity.cpu_ns - min_u64(activity.cpu_ns, timer->cpu_before_ns);
    if (!limits.cpu_ns) return END_NOT_YET;
    if (cpu_ns > limits.cpu_ns) return END_CPU;
    const uint64_t counted_ns = min_u64(timer->elapsed_ns, timer->asleep_ns + cpu_ns);
    return limits.timeout_ns && counted_ns >= limits.timeout_ns ? END_TIMEOUT : END_NOT_YET;
}

/* The time until the timeout. Under a CPU limit there is no fixed one, and `look` rules instead. */
static uint64_t time_left(const LimitTimer *timer) {
    const TimeLimits limits = timer->limits;
    if (!limits.timeout_ns || limits.cpu_ns) return UINT64_MAX;
    return limits.timeout_ns - min_u64(limits.timeout_ns, timer->elapsed_ns);
}

static EndKind reason_to_end(Watch *watch) {
    const Descendants *const descendants = &watch->descendants;
    const bool awaits_more = watch->conditions->leftovers == LEFTOVERS_AWAITED &&
                             watch->has_live_process && descendants->status == 0;
    if (time_left(&watch->timer) == 0) return END_TIMEOUT;
    if (descendants->has_exited && !awaits_more) return END_EXITED;
    if (descendants->wants_terminal) return END_TERMINAL;
    if (watch->waits[WAIT_SOCKET].revents) return END_STOPPED;
    if (watch->output_bytes > watch->conditions->output_bytes) return END_FLOOD;
    return watch->until_look_ns == 0 ? look(watch) : END_NOT_YET;
}

static EndKind follow(Watch *watch) {
    EndKind kind = END_NOT_YET;
    for (bool pauses = true; !kind;) {
        const uint64_t most_ns = min_u64(time_left(&watch->timer), watch->until_look_ns);
        sleep_on(watch, pauses ? WAIT_STDOUT : WAITS,
                 pauses ? min_u64(most_ns, PIPE_PAUSE_NS) : most_ns);
        size_t got = 0;
        for (size_t which = WAIT_STDOUT; which < WAITS; which++) {
            if (watch->waits[which].revents) got += drain(watch, which, PIPE_BYTES);
        }
        pauses = got > 0 && got < PIPE_BYTES / 2;
        kind = reason_to_end(watch);
    }
    return kind;
}

static bool is_in_grace_period(const Watch *watch, uint64_t since_ns) {
    return watch->has_live_process && watch->timer.elapsed_ns < since_ns + SIGTERM_GRACE_NS &&
           !watch->waits[WAIT_SOCKET].revents;
}

static void ask_to_end(Watch *watch) {
    uint64_t since_ns = watch->timer.elapsed_ns;
    while (is_in_grace_period(watch, since_ns) && descendants_may_be_starting()) {
        sleep_on(watch, WAIT_STDOUT, SHORTEST_LOOK_NS);
    }
    descendants_ask_to_end();
    since_ns = watch->timer.elapsed_ns;
    while (is_in_grace_period(watch, since_ns)) sleep_on(watch, WAIT_STDOUT, LONGEST_SLEEP_NS);
}

/* The output is what had been written when the clock stopped: later work must not count. */
static void finish(Watch *watch) {
    Ending *const ending = &watch->ending;
    const size_t last_output = unread_bytes(watch, WAIT_STDOUT);
    const uint64_t wall_ns = clock_ns() - watch->started_ns;
    ending->has_left_work = watch->descendants.has_exited && watch->has_live_process;
    if (ending->has_left_work && ending->kind == END_EXITED &&
        watch->conditions->leftovers == LEFTOVERS_ASKED_TO_END) {
        ask_to_end(watch);
    }
    descendants_end(&watch->descendants);
    drain_exactly(watch, WAIT_STDOUT, last_output);
    drain_exactly(watch, WAIT_STDERR, unread_bytes(watch, WAIT_STDERR));
    if (watch->output_bytes > watch->conditions->output_bytes) ending->kind = END_FLOOD;
    ending->status = watch->descendants.status;
    ending->used = watch->descendants.used;
    ending->used.wall_ns = wall_ns;
    resources_split(&ending->used, watch->descendants.leader_time);
    ending->used.wall_ns -= min_u64(watch->confining_ns, wall_ns);
    ending->used.cpu_ns -= min_u64(watch->confining_ns, ending->used.cpu_ns);
}

Ending watch_launch(const Launch *launch, int socket, int exits) {
    Watch watch = {
        .conditions = &launch->conditions,
        .waits = {[WAIT_SOCKET] = {.fd = socket, .events = POLLIN},
                  [WAIT_EXITS] = {.fd = exits, .events = POLLIN},
                  [WAIT_STDOUT] = {.fd = -1, .events = POLLIN},
                  [WAIT_STDERR] = {.fd = -1, .events = POLLIN}},
        .ruleset.descriptor = -1,
        .until_look_ns = time_to_next_look(&launch->conditions, 0),
        .timer.limits = launch->conditions.time,
    };
    watch.ending.error_number = start(&watch, launch);
    /* A host's end of its socket must close when the host dies. */
    if (launch->input >= 0) (void)close(launch->input);
    if (watch.ending.error_number) {
        watch.ending.kind = END_NOT_STARTED;
    } else {
        watch.ending.kind = follow(&watch);
        finish(&watch);
    }
    close_descriptor(&watch.waits[WAIT_STDOUT].fd);
    close_descriptor(&watch.waits[WAIT_STDERR].fd);
    close_descriptor(&watch.ruleset.descriptor);
    return watch.ending;
}
