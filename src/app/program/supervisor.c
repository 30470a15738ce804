#include "program/supervisor.h"

#include "program/helper.h"
#include "program/process.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

bool fail_to_launch(Error *error, int number) {
    return number == ENOMEM ? fail_memory(error)
                            : fail_system(error, number, "cannot start a process");
}

static int start(Supervisor *supervisor) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    const HelperPath path = helper_path();
    const char *variables[] = {HELPER_VARIABLE "=" ROLE_SUPERVISOR,
                               BIND_VARIABLE "=" ROLE_SUPERVISOR};
    const Spawn spawn = {
        .arguments = (const char *[]){path.text, ROLE_SUPERVISOR, NULL},
        .directory = "",
        .variables = {.items = variables, .count = getenv(BIND_VARIABLE) ? 1 : 2},
        .streams = {ends[1], -1, STDERR_FILENO},
    };
    pid_t pid = 0;
    const int number = process_spawn(&spawn, &supervisor->message.body, &pid);
    (void)close(ends[1]);
    if (number) {
        (void)close(ends[0]);
        return number;
    }
    supervisor->pid = pid;
    supervisor->socket = ends[0];
    return 0;
}

void supervisor_free(Supervisor *supervisor) {
    if (supervisor->pid) {
        (void)close(supervisor->socket);
        while (waitpid(supervisor->pid, NULL, 0) < 0 && errno == EINTR) {}
    }
    buffer_free(&supervisor->message.body);
    *supervisor = (Supervisor){0};
}

bool supervisor_launch(Supervisor *supervisor, const Launch *launch, Error *error) {
    Buffer *const body = &supervisor->message.body;
    int number = supervisor->pid ? 0 : start(supervisor);
    if (!number && !launch_pack(launch, body)) number = ENOMEM;
    if (!number) {
        number =
            channel_send(supervisor->socket, MESSAGE_LAUNCH, body->data, body->size, launch->input);
    }
    if (!number || number == EPIPE) return true; /* the wait finds out why it has gone */
    supervisor_free(supervisor);
    return fail_to_launch(error, number);
}

/* Returns 0 once the message holds the ending, or an errno value. */
static int listen_to(Supervisor *supervisor, const Cancel *cancel, Buffer *output, bool *is_shut) {
    Message *const message = &supervisor->message;
    for (;;) {
        if (!*is_shut && (is_cancelled(cancel) || !channel_wait(supervisor->socket, cancel))) {
            (void)shutdown(supervisor->socket, SHUT_WR); /* it stops the program, and answers */
            *is_shut = true;
        }
        const int number = channel_receive(supervisor->socket, message);
        if (number || message->kind == MESSAGE_ENDING) return number;
        assert(message->kind == MESSAGE_OUTPUT && output);
        if (!buffer_append(output, message->body.data, message->body.size)) return ENOMEM;
    }
}

bool supervisor_wait(Supervisor *supervisor, const Cancel *cancel, Buffer *output, Ending *ending,
                     Error *error) {
    bool is_shut = false;
    int number = listen_to(supervisor, cancel, output, &is_shut);
    *ending = (Ending){.kind = END_UNSUPERVISED};
    if (!number) memcpy(ending, supervisor->message.body.data, sizeof *ending);
    if (is_scarcity(ending->error_number)) number = ending->error_number;
    if (number || is_shut) supervisor_free(supervisor);
    return !number || number == EPIPE || fail_to_launch(error, number);
}
