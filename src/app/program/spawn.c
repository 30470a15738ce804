#include "program/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

static bool is_replaced(const char *variable, Strings replacements) {
    const size_t length = strcspn(variable, "=") + 1;
    for (size_t i = 0; i < replacements.count; i++) {
        if (strncmp(variable, replacements.items[i], length) == 0) return true;
    }
    return false;
}

static char *const *make_environment(Strings variables, Buffer *scratch) {
    size_t count = 0;
    while (environ[count]) count++;
    const char **const all = buffer_scratch(scratch, (count + variables.count + 1) * sizeof *all);
    if (!all) return NULL;
    const char **next = all;
    for (size_t i = 0; i < count; i++) {
        if (!is_replaced(environ[i], variables)) *next++ = environ[i];
    }
    for (size_t i = 0; i < variables.count; i++) *next++ = variables.items[i];
    *next = NULL;
    return (char *const *)all;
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

int process_spawn(const Spawn *spawn, Buffer *scratch, pid_t *pid) {
    char *const *const environment = make_environment(spawn->variables, scratch);
    if (!environment) return ENOMEM;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int number = posix_spawn_file_actions_init(&actions);
    if (number) return number;
    number = posix_spawnattr_init(&attributes);
    if (!number) {
        char *const *const arguments = (char *const *)spawn->arguments;
        number = plan_files(&actions, spawn);
        if (!number) number = plan_process(&attributes);
        if (!number) {
            number = posix_spawnp(pid, *arguments, &actions, &attributes, arguments, environment);
        }
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return number;
}
