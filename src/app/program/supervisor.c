/* Both ends of the talk with a supervisor: first dacey's, and then the supervisor's own.
 *
 * A supervisor runs one program at a time and inherits all of its orphans, so it knows whose they
 * are even when many programs run at once. It ends them when dacey goes, however that happens,
 * because then its socket closes. */
#include "program/helper.h"

#include "program/descendants.h"
#include "program/process.h"
#include "support/scratch.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

/* Set for a supervisor unless the user has set it, and taken away again before any program starts.
 * Looking symbols up lazily would touch half a megabyte; see supervisor_main. */
#define BIND_VARIABLE "LD_BIND_NOW"

bool fail_to_launch(Error *error, int number) {
    need_memory(number != ENOMEM);
    return fail_system(error, number, "cannot start a process");
}

static bool stop_supervisor(const void *thing) {
    const Supervisor *const supervisor = thing;
    (void)shutdown(supervisor->socket, SHUT_RDWR);
    return waitpid(supervisor->pid, NULL, WNOHANG) != 0;
}

static int start(Supervisor *supervisor) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    char path[PATH_MAX];
    helper_path(path);
    const char *variables[] = {HELPER_VARIABLE "=" ROLE_SUPERVISOR,
                               BIND_VARIABLE "=" ROLE_SUPERVISOR};
    const Spawn spawn = {
        .arguments = (const char *[]){path, ROLE_SUPERVISOR, NULL},
        .directory = "",
        .variables = {.items = variables, .count = getenv(BIND_VARIABLE) ? 1 : 2},
        .inherits_variables = true,
        .ruleset = -1,
        .streams = {ends[1], -1, STDERR_FILENO},
    };
    const Spawned spawned = process_spawn(&spawn);
    (void)close(ends[1]);
    if (spawned.error_number) {
        (void)close(ends[0]);
        return spawned.error_number;
    }
    supervisor->pid = spawned.pid;
    supervisor->socket = ends[0];
    cleanup_add(&supervisor->cleanup, stop_supervisor, supervisor);
    return 0;
}

static bool make_folder(Supervisor *supervisor, Error *error) {
    if (!supervisor->folder || mkdir(supervisor->folder, S_IRWXU) != 0) {
        supervisor->folder = scratch_folder("", error);
    }
    supervisor->has_folder = supervisor->folder != NULL;
    return supervisor->has_folder;
}

/* If it will not go, the next run gets another. */
static void remove_folder(Supervisor *supervisor) {
    if (supervisor->has_folder && rmdir(supervisor->folder) != 0) {
        (void)remove_tree(supervisor->folder);
    }
    supervisor->has_folder = false;
}

void supervisor_free(Supervisor *supervisor) {
    if (supervisor->pid) {
        (void)shutdown(supervisor->socket, SHUT_RDWR);
        while (waitpid(supervisor->pid, NULL, 0) < 0 && errno == EINTR) {}
        cleanup_remove(&supervisor->cleanup);
        (void)close(supervisor->socket);
    }
    remove_folder(supervisor);
    array_free(&supervisor->message.body);
    *supervisor = (Supervisor){0};
}

/* An empty field ends each list. A launch that is not confined has an empty folder to write. */
static void pack(TextBuilder *body, const Launch *launch, const char *directory) {
    text_clear(body);
    field_add(body, &launch->conditions, sizeof launch->conditions);
    field_add_text(body, launch->fallback);
    field_add_text(body, directory);
    for_each (word, launch->wrapper) field_add_text(body, *word);
    for (const char *const *word = launch->arguments; *word; word++) field_add_text(body, *word);
    field_add(body, NULL, 0);
    for_each (variable, launch->variables) field_add_text(body, *variable);
    const Confinement *const confinement =
        launch->confinement ? launch->confinement : &(Confinement){.writable_folder = ""};
    for_each (variable, confinement->variables) field_add_text(body, *variable);
    field_add(body, NULL, 0);
    field_add_text(body, confinement->writable_folder ? confinement->writable_folder : directory);
    for_each (grant, confinement->grants) {
        field_add_text(body, grant->path);
        field_add(body, &grant->access, sizeof grant->access);
    }
    field_add(body, NULL, 0);
}

bool supervisor_launch(Supervisor *supervisor, const Launch *launch, Error *error) {
    if (launch->runs_in_empty_folder && !make_folder(supervisor, error)) return false;
    TextBuilder *const body = &supervisor->message.body;
    pack(body, launch, launch->runs_in_empty_folder ? supervisor->folder : launch->directory);
    int number = supervisor->pid ? 0 : start(supervisor);
    if (!number) {
        number = message_send(supervisor->socket, MESSAGE_REQUEST, body->items, body->count,
                              launch->input);
    }
    if (!number || number == EPIPE) return true; /* the wait finds out why it has gone */
    supervisor_free(supervisor);
    return fail_to_launch(error, number);
}

/* Returns 0 once the message holds the ending, or an errno value. */
static int listen_to(Supervisor *supervisor, const Cancel *cancel, TextBuilder *output,
                     bool *is_shut) {
    Message *const message = &supervisor->message;
    for (;;) {
        if (!*is_shut && !message_wait(supervisor->socket, cancel)) {
            (void)shutdown(supervisor->socket, SHUT_WR); /* it stops the program, and answers */
            *is_shut = true;
        }
        const int number = message_receive(supervisor->socket, message);
        if (number || message->kind == MESSAGE_REPLY) return number;
        text_append(output, message->body.items, message->body.count);
    }
}

bool supervisor_wait(Supervisor *supervisor, const Cancel *cancel, TextBuilder *output,
                     Ending *ending, Error *error) {
    bool is_shut = false;
    int number = listen_to(supervisor, cancel, output, &is_shut);
    *ending = (Ending){.kind = END_UNSUPERVISED};
    if (!number) memcpy(ending, supervisor->message.body.items, sizeof *ending);
    if (is_scarcity(ending->error_number)) number = ending->error_number;
    if (number || is_shut) supervisor_free(supervisor);
    remove_folder(supervisor);
    return !number || number == EPIPE || fail_to_launch(error, number);
}

static Strings take_list(const char **at, Arena *arena) {
    Strings list = {0};
    for (Field field; (field = field_take(at)).size > 0;) array_add(&list, arena, field.bytes);
    return list;
}

static void take_confinement(Launch *launch, const char *at, Arena *arena) {
    Confinement *const confinement = arena_zeroed(arena, 1, sizeof *confinement);
    confinement->writable_folder = field_take(&at).bytes;
    if (!*confinement->writable_folder) return;
    for (Field path; (path = field_take(&at)).size > 0;) {
        Grant grant = {.path = path.bytes};
        memcpy(&grant.access, field_take(&at).bytes, sizeof grant.access);
        array_add(&confinement->grants, arena, grant);
    }
    array_add(&launch->variables, arena,
              arena_format(arena, "HOME=%s", confinement->writable_folder));
    array_add(&launch->variables, arena,
              arena_format(arena, "TMPDIR=%s", confinement->writable_folder));
    launch->confinement = confinement;
}

/* The texts stay in the request. */
static Launch unpack(const Message *request, Arena *arena) {
    const char *at = request->body.items;
    Launch launch = {.input = request->descriptor};
    memcpy(&launch.conditions, field_take(&at).bytes, sizeof launch.conditions);
    launch.fallback = field_take(&at).bytes;
    launch.directory = field_take(&at).bytes;
    Strings arguments = take_list(&at, arena);
    array_add(&arguments, arena, NULL);
    launch.arguments = arguments.items;
    launch.variables = take_list(&at, arena);
    take_confinement(&launch, at, arena);
    char absolute[PATH_MAX]; /* a shell would have set $PWD */
    if (*launch.directory && realpath(launch.directory, absolute)) {
        array_add(&launch.variables, arena, arena_format(arena, "PWD=%s", absolute));
    }
    return launch;
}

/* Returns an errno value, which is EPIPE once dacey has no more to ask. */
static int serve(void) {
    sigset_t exit_signal;
    sigemptyset(&exit_signal);
    sigaddset(&exit_signal, SIGCHLD);
    const int exits = signalfd(-1, &exit_signal, SFD_CLOEXEC | SFD_NONBLOCK);
    int number = exits < 0 ? errno : 0;
    helper_share_lack_of_memory(STDIN_FILENO);
    Message request = {0};
    while (!number && !(number = message_receive(STDIN_FILENO, &request))) {
        Arena arena = {0};
        const Launch launch = unpack(&request, &arena);
        const Ending ending = watch_launch(&launch, STDIN_FILENO, exits);
        number = message_send(STDIN_FILENO, MESSAGE_REPLY, &ending, sizeof ending, -1);
        arena_free(&arena);
    }
    array_free(&request.body);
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
    if (binding && equals(binding, ROLE_SUPERVISOR)) (void)unsetenv(BIND_VARIABLE);
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1); /* where this fails, orphans are init's */
    const pid_t server = fork();
    if (server > 0) {
        (void)waitpid(server, NULL, 0);
        descendants_end(&(Descendants){0});
        return 0;
    }
    const int failure = server < 0 ? errno : 0;
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1); /* a fork does not inherit it */
    const Ending refusal = {.kind = END_NOT_STARTED, .error_number = failure ? failure : serve()};
    (void)message_send(STDIN_FILENO, MESSAGE_REPLY, &refusal, sizeof refusal, -1);
    return 0;
}
