#include "support/ending.h"

#include "base/error.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <unistd.h>

/* The tries are a millisecond apart. */
enum { TRIES = 500 };

/* One request to stop often arrives twice: `timeout` signals its child and then the child's group,
 * and systemd follows SIGTERM with SIGHUP. Signals that are this close count as one. */
#define SAME_REQUEST_NS (500 * NS_PER_MS)

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Cleanup *_Atomic newest;

void cleanup_add(Cleanup *cleanup, Undo *undo, const void *thing) {
    pthread_mutex_lock(&lock);
    *cleanup = (Cleanup){.undo = undo, .thing = thing, .older = newest};
    if (cleanup->older) cleanup->older->newer = cleanup;
    newest = cleanup;
    pthread_mutex_unlock(&lock);
}

void cleanup_remove(Cleanup *cleanup) {
    if (!cleanup->undo) return;
    pthread_mutex_lock(&lock);
    if (cleanup->older) cleanup->older->newer = cleanup->newer;
    if (cleanup->newer) {
        cleanup->newer->older = cleanup->older;
    } else {
        newest = cleanup->older;
    }
    cleanup->undo = NULL;
    pthread_mutex_unlock(&lock);
}

/* The newest first. It keeps the lock, so any other thread that adds or removes a Cleanup waits for
 * ever. A lock that never comes free is held by the thread that a signal interrupted. The list can
 * be walked all the same, since each change to its `older` links is one store. */
static void cleanup_all(void) {
    for (uint32_t tries = 0; tries < TRIES && pthread_mutex_trylock(&lock) != 0; tries++) {
        (void)poll(NULL, 0, 1);
    }
    uint32_t tries = 0;
    for (const Cleanup *cleanup = newest; cleanup; cleanup = cleanup->older) {
        while (!cleanup->undo(cleanup->thing) && tries++ < TRIES) (void)poll(NULL, 0, 1);
    }
}

_Noreturn void out_of_memory(void) {
    static const char MESSAGE[] = "dacey: " OUT_OF_MEMORY "\n";
    static atomic_flag is_ending = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_ending)) (void)pause(); /* another thread is at it */
    cleanup_all();
    (void)!write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    _exit(EXIT_TROUBLE);
}

static Cancel interruption;
static atomic_int caught; /* the first signal */
static _Atomic uint64_t caught_ns;
static atomic_bool is_interruptible, is_deferring;

static void set_handler(int number, void (*handler)(int)) {
    /* A write that failed with EINTR would make stdio drop part of a report. */
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_NODEFER};
    sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL); /* fails only for a signal that does not exist */
}

/* A container's first process cannot die by a signal, so it exits with the code that shells give.
 */
static void die_by(int number) {
    set_handler(number, SIG_DFL);
    (void)raise(number);
    _exit(128 + number);
}

static void on_signal(int number) {
    const uint64_t now = clock_read(CLOCK_MONOTONIC);
    uint64_t first_ns = 0;
    const bool is_first = atomic_compare_exchange_strong(&caught_ns, &first_ns, now);
    if (is_first) caught = number;
    cancel_request(&interruption);
    const bool is_insistent = number == SIGQUIT || (!is_first && now > first_ns + SAME_REQUEST_NS);
    if (!is_insistent && (is_interruptible || is_deferring)) return;
    cleanup_all();
    die_by(number);
}

/* The time that Ctrl-Z keeps dacey stopped counts for no limit. */
static void on_suspend(int number) {
    const int kept = errno;
    clock_pause();
    set_handler(number, SIG_DFL);
    (void)raise(number);
    set_handler(number, on_suspend);
    clock_resume();
    errno = kept;
}

/* Under nohup, SIGHUP stays ignored. */
static void set_handler_unless_ignored(int number, void (*handler)(int)) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) != 0 || old.sa_handler != SIG_IGN) {
        set_handler(number, handler);
    }
}

void signals_reset(void) {
    set_handler_unless_ignored(SIGINT, on_signal);
    set_handler_unless_ignored(SIGTERM, on_signal);
    set_handler_unless_ignored(SIGHUP, on_signal);
    set_handler(SIGPIPE, SIG_DFL);
    set_handler(SIGXFSZ, SIG_IGN);
    set_handler(SIGCHLD, SIG_DFL);
}

const Cancel *signals_catch(void) {
    is_interruptible = true;
    set_handler(SIGINT, on_signal);
    set_handler(SIGTERM, on_signal);
    set_handler(SIGQUIT, on_signal);
    set_handler_unless_ignored(SIGTSTP, on_suspend);
    set_handler(SIGPIPE, SIG_IGN);
    return &interruption;
}

void signals_to_default(void) {
    for (int number = 1; number < NSIG; number++) (void)signal(number, SIG_DFL);
}

bool is_interrupted(void) {
    return caught != 0;
}

void signals_defer(bool defers) {
    if (is_interruptible) return;
    const bool was_deferring = atomic_exchange(&is_deferring, defers);
    if (caught && !(was_deferring && defers)) end_at_once(EXIT_TROUBLE);
}

void signals_resend(void) {
    const int number = atomic_load(&caught);
    if (number) die_by(number);
}

_Noreturn void end_at_once(ExitCode code) {
    cleanup_all();
    signals_resend();
    _exit((int)code);
}
