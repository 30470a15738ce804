/* The supervisor process. It runs one program at a time and inherits all of its orphans, so it
 * knows whose they are even when many programs run at once. It ends them when dacey goes, however
 * that happens, because then its socket closes. */
#include "program/channel.h"
#include "program/helper.h"
#include "program/launch.h"
#include "program/process.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static void refuse(int number) {
    const Ending ending = {.kind = END_NOT_STARTED, .error_number = number};
    (void)channel_send(STDIN_FILENO, MESSAGE_ENDING, &ending, sizeof ending, -1);
}

/* Returns an errno value, which is EPIPE once dacey has no more to ask. */
static int serve(void) {
    sigset_t exit_signal;
    sigemptyset(&exit_signal);
    sigaddset(&exit_signal, SIGCHLD);
    const int exits = signalfd(-1, &exit_signal, SFD_CLOEXEC | SFD_NONBLOCK);
    int number = exits < 0 ? errno : 0;
    Message request = {0};
    Buffer scratch = {0};
    while (!number && !(number = channel_receive(STDIN_FILENO, &request))) {
        Arena arena = {0};
        Launch launch = {.input = request.descriptor};
        if (launch_unpack(&launch, &request.body, &arena)) {
            const Ending ending = launch_run(&launch, STDIN_FILENO, exits, &scratch);
            number = channel_send(STDIN_FILENO, MESSAGE_ENDING, &ending, sizeof ending, -1);
        } else {
            number = ENOMEM;
        }
        arena_free(&arena);
    }
    buffer_free(&scratch);
    buffer_free(&request.body);
    return number;
}

/* The kernel counts the memory of the process that starts a program into that program's peak. A
 * fork holds only the pages that it touches, about as many as an empty C program needs. The
 * parent stays, to clean up if the fork is killed. */
int supervisor_main(void) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    const char *const binding = getenv(BIND_VARIABLE);
    if (binding && strcmp(binding, ROLE_SUPERVISOR) == 0) (void)unsetenv(BIND_VARIABLE);
    process_enlarge_stack();
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1); /* where this fails, orphans are init's */
    const pid_t server = fork();
    if (server > 0) {
        (void)waitpid(server, NULL, 0);
        brood_end(&(Brood){0});
        return 0;
    }
    const int failure = server < 0 ? errno : 0;
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1); /* a fork does not inherit it */
    const int number = failure ? failure : serve();
    if (number != EPIPE) refuse(number);
    return 0;
}
