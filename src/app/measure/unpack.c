/* Decompresses a workload before it is timed. A program is always given plain text, so a solver
 * that read the compressed file would pay for work that its rivals are spared. */
#include "files/open.h"
#include "measure/workload.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <unistd.h>

static bool is_file_at(const struct stat *file, const char *path) {
    struct stat other;
    return stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool save_copy(int source, off_t size, const char *path, Error *error) {
    const int copy = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (copy < 0) return fail_system(error, errno, "cannot create %s", path);
    int number = 0;
    for (off_t done = 0; !number && done < size;) {
        const ssize_t sent = sendfile(copy, source, &done, (size_t)(size - done));
        if (sent == 0) number = EIO;
        if (sent < 0 && errno != EINTR) number = errno;
    }
    if (close(copy) != 0 && !number) number = errno;
    return !number || fail_system(error, number, "cannot write %s", path);
}

/* `text` is a descriptor of the input's plain text. Unless that is the input's own file, the input
 * becomes a copy of it. */
static bool take_text(Workloads *workloads, int text, Input *input, Error *error) {
    struct stat status;
    if (fstat(text, &status) != 0) return fail_system(error, errno, "%s", input->path);
    if (is_file_at(&status, input->path)) return true;
    const char *const path = workloads_new_path(workloads, error);
    if (!path || !save_copy(text, status.st_size, path, error)) return false;
    *input = input_from_path(path);
    return true;
}

bool workload_unpack(Workloads *workloads, Workload *workload, const Cancel *cancel, Error *error) {
    Input *const plain = arena_zeroed(&workloads->arena, workload->inputs.count, sizeof *plain);
    if (!plain) return fail_memory(error);
    for (size_t i = 0; i < workload->inputs.count; i++) {
        plain[i] = workload->inputs.items[i];
        Fault fault = {0};
        const int text = input_open_plain(&plain[i], cancel, &fault);
        if (text < 0) {
            fault_describe(&fault, plain[i].path, error);
            return false;
        }
        const bool is_taken = take_text(workloads, text, &plain[i], error);
        (void)close(text);
        if (!is_taken) return false;
    }
    workload->unpacked = plain;
    return true;
}
