#include "program/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static int redirect(posix_spawn_file_actions_t *actions, int from, int to) {
    if (from >= 0) return posix_spawn_file_actions_adddup2(actions, from, to);
    return posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
}

/* Its stderr goes nowhere too: a flood must fill neither a terminal nor a disk. */
static int plan_files(posix_spawn_file_actions_t *actions, const Launch *launch, int output) {
    const char *const directory = launch->program->directory;
    int number = redirect(actions, launch->input, STDIN_FILENO);
    if (!number) number = redirect(actions, output, STDOUT_FILENO);
    if (!number) number = redirect(actions, -1, STDERR_FILENO);
    if (!number && *directory) number = posix_spawn_file_actions_addchdir_np(actions, directory);
    return number;
}

/* A new group, and none of the signals that we block or ignore. */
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

static int spawn(pid_t *pid, const Launch *launch, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int number = posix_spawn_file_actions_init(&actions);
    if (number) return number;
    number = posix_spawnattr_init(&attributes);
    if (!number) {
        const Program *const program = launch->program;
        const char *const through_shell[] = {SHELL_PATH, "-c", program->text, NULL};
        char *const *const arguments =
            (char *const *)(program->skips_shell ? through_shell : program->arguments);
        number = plan_files(&actions, launch, output);
        if (!number) number = plan_process(&attributes);
        if (!number) {
            number = posix_spawnp(pid, *arguments, &actions, &attributes, arguments, environ);
        }
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return number;
}

int child_start(Child *child, const Launch *launch) {
    /* Orphans of the group become ours to reap. Where this fails, they are init's. */
    (void)prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (launch->workload && setenv("DACEY_WORKLOAD", launch->workload, 1) != 0) return errno;
    int ends[2] = {-1, -1};
    if (launch->has_output && pipe2(ends, O_CLOEXEC) != 0) return errno;
    const int number = spawn(&child->pid, launch, ends[1]);
    if (launch->has_output) (void)close(ends[1]);
    if (launch->has_output && number) (void)close(ends[0]);
    child->output = ends[0];
    return number;
}

/* It stays a zombie, which keeps its group's id from being reused before child_end. */
static bool has_exited(const Child *child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

bool child_wait(const Child *child, const Cancel *cancel) {
    sigset_t exits;
    sigset_t before;
    sigemptyset(&exits);
    sigaddset(&exits, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &exits, &before);
    bool is_over = false;
    while (!(is_over = has_exited(child)) && !is_cancelled(cancel)) {
        const struct timespec patience = {.tv_nsec = CANCEL_POLL_MS * NS_PER_MS};
        (void)sigtimedwait(&exits, NULL, &patience);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_over;
}

int child_end(Child *child) {
    (void)kill(-child->pid, SIGKILL);
    (void)kill(child->pid, SIGKILL); /* it may have left its group */
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR) {}
    while (waitpid(-child->pid, NULL, 0) > 0 || errno == EINTR) {}
    if (child->output >= 0) (void)close(child->output);
    return status;
}
