#include "cli/signals.h"

#include <signal.h>
#include <stddef.h>

static Cancel interruption;
static atomic_int caught;

static void set_handler(int number, void (*handler)(int)) {
    /* A write that failed with EINTR would make stdio drop part of a report. */
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL); /* fails only for a signal that does not exist */
}

static void on_signal(int number) {
    set_handler(SIGINT, SIG_DFL);
    set_handler(SIGTERM, SIG_DFL);
    set_handler(number, SIG_DFL);
    atomic_store(&caught, number);
    cancel_request(&interruption);
}

void signals_reset(void) {
    set_handler(SIGPIPE, SIG_DFL);
    set_handler(SIGXFSZ, SIG_IGN);
    set_handler(SIGCHLD, SIG_DFL);
}

const Cancel *signals_catch(void) {
    set_handler(SIGPIPE, SIG_IGN);
    set_handler(SIGINT, on_signal);
    set_handler(SIGTERM, on_signal);
    struct sigaction hangup;
    const bool is_under_nohup =
        sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN;
    if (!is_under_nohup) set_handler(SIGHUP, on_signal);
    return &interruption;
}

const Cancel *signals_token(void) {
    return &interruption;
}

void signals_resend(void) {
    const int number = atomic_load(&caught);
    if (number) (void)raise(number); /* its handler has removed itself */
}
