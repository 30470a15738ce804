#include "files/open.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static Input input_from_status(const char *path, const struct stat *status, int error_number) {
    Input input = {.kind = INPUT_BROKEN, .descriptor = -1, .path = path, .name = path};
    input.error_number = !error_number && S_ISDIR(status->st_mode) ? EISDIR : error_number;
    if (input.error_number) return input;
    input.kind = S_ISREG(status->st_mode) ? INPUT_FILE : INPUT_STREAM;
    input.size = input.kind == INPUT_FILE ? (uint64_t)status->st_size : 0;
    input.device = status->st_dev;
    input.inode = status->st_ino;
    return input;
}

Input input_from_path(const char *path) {
    if (strcmp(path, "-") == 0) return input_from_descriptor(STDIN_FILENO, STDIN_NAME);
    struct stat status = {0};
    return input_from_status(path, &status, stat(path, &status) == 0 ? 0 : errno);
}

Input input_from_entry(int directory, const char *entry, const char *path) {
    struct stat status = {0};
    const int error_number = fstatat(directory, entry, &status, 0) == 0 ? 0 : errno;
    Input input = input_from_status(path, &status, error_number);
    if (input.kind == INPUT_STREAM) {
        input.kind = INPUT_BROKEN;
        input.problem = "not a regular file; a FIFO is read only when it is named as an argument";
    } else if (error_number == ENOENT &&
               fstatat(directory, entry, &status, AT_SYMLINK_NOFOLLOW) == 0) {
        input.problem = "a dangling link: its target does not exist";
    }
    return input;
}

Input input_from_descriptor(int descriptor, const char *name) {
    struct stat status = {0};
    Input input = input_from_status(name, &status, fstat(descriptor, &status) == 0 ? 0 : errno);
    input.descriptor = descriptor;
    const off_t origin = input.kind == INPUT_FILE ? lseek(descriptor, 0, SEEK_CUR) : 0;
    if (origin > 0) {
        input.origin = (uint64_t)origin;
        input.size = input.size > input.origin ? input.size - input.origin : 0;
    }
    return input;
}

int input_open_plain(const Input *input, const Cancel *cancel, Fault *fault) {
    (void)cancel;
    const int descriptor = open(input->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        fault_set(fault, FAULT_UNREADABLE, "cannot read it: %s", cause_of(errno).text);
    return descriptor;
}
