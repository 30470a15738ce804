#include "files/write/output.h"

#include "files/read/answers.h"

#include <poll.h>
#include <sys/sendfile.h>

enum { HELD_BYTES = 128 << 10, WRITEBACK_BYTES = 1 << 20 };

static bool undo_temporary(const void *thing) {
    const Output *const output = thing;
    const bool has_tried_open = output->has_tried_open;
    return unlink(output->temporary) == 0 || has_tried_open;
}

/* In the folder that the first `length` bytes of `path` name. */
static int create_temporary_in(Output *output, const char *path, size_t length) {
    static atomic_uint_fast64_t serial;
    const char *const slash = length > 0 && path[length - 1] != '/' ? "/" : "";
    int descriptor = -1;
    do { /* Another host that shares the directory can have the same process id. */
        (void)snprintf(output->temporary, sizeof output->temporary,
                       "%.*s%s.dacey-%d-%" PRIuFAST64 ".tmp", (int)length, path, slash,
                       (int)getpid(), atomic_fetch_add(&serial, 1));
        output->has_tried_open = false;
        cleanup_add(&output->cleanup, undo_temporary, output);
        descriptor = open(output->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        output->has_tried_open = true;
        if (descriptor < 0) cleanup_remove(&output->cleanup);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0) output->temporary[0] = '\0';
    return descriptor;
}

static int create_temporary(Output *output) {
    const char *const target = output->target;
    return create_temporary_in(output, target, (size_t)(path_base(target) - target));
}

static bool is_mounted(const char *path, const struct stat *status) {
    char folder[PATH_MAX + 1];
    (void)stpcpy(mempcpy(folder, path, (size_t)(path_base(path) - path)), ".");
    struct stat of_folder;
    return stat(folder, &of_folder) == 0 && of_folder.st_dev != status->st_dev;
}

/* A container may be given one file to write, mounted in a folder that it cannot change. */
static int create_replacement(Output *output, const struct stat *old) {
    int descriptor = create_temporary(output);
    const int number = errno;
    if (descriptor >= 0) return descriptor;
    output->must_copy = number == EROFS || (number == EACCES && is_mounted(output->target, old));
    const char *const folders[] = {getenv("TMPDIR"), "/tmp", "/dev/shm"};
    for (size_t i = 0; output->must_copy && descriptor < 0 && i < COUNT_OF(folders); i++) {
        if (folders[i]) descriptor = create_temporary_in(output, folders[i], strlen(folders[i]));
    }
    errno = number;
    return descriptor;
}

static int duplicate_for_writing(int descriptor) {
    const int flags = fcntl(descriptor, F_GETFL);
    if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return -1;
    }
    return fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

static int open_directly(const char *path, bool is_fifo, OutputMode mode) {
    for (;;) {
        const int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
        if (descriptor >= 0 || errno != ENXIO || !is_fifo) return descriptor;
        errno = EPIPE;
        if (mode != OUTPUT_REPORT || is_interrupted()) return -1;
        (void)poll(NULL, 0, CANCEL_POLL_MS);
    }
}

static int open_descriptor(Output *output) {
    if (output->mode == OUTPUT_CREATE) {
        (void)snprintf(output->target, sizeof output->target, "%s", output->path);
        return create_temporary(output);
    }
    if (!path_follow(output->path, output->target)) return -1;
    const int named = path_descriptor(output->target);
    if (named >= 0) return duplicate_for_writing(named);
    struct stat old;
    if (stat(output->target, &old) != 0) return errno == ENOENT ? create_temporary(output) : -1;
    if (!S_ISREG(old.st_mode)) {
        return open_directly(output->target, S_ISFIFO(old.st_mode), output->mode);
    }
    /* A rename would get past a file's write protection, and reset its permissions. */
    if (access(output->target, W_OK) != 0) return -1;
    const int descriptor = create_replacement(output, &old);
    if (descriptor >= 0) (void)fchmod(descriptor, old.st_mode & 0777); /* FAT has no modes */
    return descriptor;
}

static void open_file(Output *output) {
    Error unused; /* errno has the cause */
    output->descriptor = open_descriptor(output);
    if (output->descriptor < 0 && errno == ENOENT && path_make_parents(output->target, &unused)) {
        output->descriptor = open_descriptor(output);
    }
    if (output->descriptor < 0) output->error_number = errno;
}

void output_start(Output *output, const char *path, OutputMode mode) {
    *output = (Output){.path = path, .mode = mode, .descriptor = -1};
}

void output_send(Output *output, size_t size) {
    TextBuilder *const held = &output->held;
    if (output->descriptor < 0 && !output->error_number) open_file(output);
    if (size == 0) return;
    if (!output->error_number) {
        output->error_number = write_all(output->descriptor, held->items, size);
    }
    output->checksum = checksum_add(output->checksum, held->items, size);
    output->sent += size;
    held->count -= size;
    memmove(held->items, held->items + size, held->count);
    /* Starts the disk after each megabyte, so that the sync at the end has little to wait for. */
    const uint64_t beyond = output->sent % WRITEBACK_BYTES;
    if (beyond < size && output->mode == OUTPUT_REPORT && output->temporary[0]) {
        (void)sync_file_range(output->descriptor, 0, (off_t)(output->sent - beyond),
                              SYNC_FILE_RANGE_WRITE);
    }
}

void output_spill(Output *output) {
    const TextBuilder *const held = &output->held;
    if (held->count < HELD_BYTES) return;
    const char *const line_end = memrchr(held->items, '\n', held->count);
    output_send(output, line_end ? (size_t)(line_end + 1 - held->items) : held->count);
}

void output_write(Output *output, const void *bytes, size_t size) {
    for (size_t done = 0; done < size; done += HELD_BYTES) {
        text_append(&output->held, (const char *)bytes + done, min_size(size - done, HELD_BYTES));
        output_spill(output);
    }
}

void output_verdicts(Output *output, const uint8_t *verdicts, size_t count) {
    if (!output->path) return;
    verdicts_append(&output->held, verdicts, count);
    output_spill(output);
}

static bool check_writes(const Output *output, Error *error) {
    const int number = output->error_number;
    const char *const name = equals(output->path, "-") ? "to stdout" : output->path;
    if (number == ECANCELED) return fail(error, "cannot write %s: its reader has stalled", name);
    return !number || fail_system(error, number, "cannot write %s", name);
}

bool output_flush(Output *output, Error *error) {
    output_send(output, output->held.count);
    return check_writes(output, error);
}

void output_truncate(Output *output, uint64_t size) {
    if (size < output->sent) {
        if (!output->temporary[0] || output->error_number) return;
        if (lseek(output->descriptor, (off_t)size, SEEK_SET) < 0 ||
            ftruncate(output->descriptor, (off_t)size) != 0) {
            output->error_number = errno;
        }
        output->sent = size;
    }
    output->held.count = (size_t)(size - output->sent);
}

uint64_t output_checksum(const Output *output) {
    return checksum_add(output->checksum, output->held.items, output->held.count);
}

/* The fast way for a small new file: write it without a name, and then link it. That locks its
 * folder once, not three times, and so takes half as long on two threads. Whatever the cause of a
 * failure, the usual way can still be taken. */
static bool link_new_file(const Output *output) {
    Arena arena = {0};
    const char *const folder = path_directory(&arena, output->path);
    const int descriptor = open(*folder ? folder : ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    const bool is_linked =
        descriptor >= 0 && write_all(descriptor, output->held.items, output->held.count) == 0 &&
        linkat(AT_FDCWD, arena_format(&arena, "/proc/thread-self/fd/%d", descriptor), AT_FDCWD,
               output->path, AT_SYMLINK_FOLLOW) == 0;
    arena_free(&arena);
    return descriptor >= 0 && close(descriptor) == 0 && is_linked;
}

/* From here to close_file, each returns an errno value, or 0. */

/* A file system that cannot sync is no reason to fail. */
static int sync_file(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOSYS ? 0 : errno;
}

/* The room is reserved first, so that a full disk leaves the old text whole. */
static int copy_bytes(int from, int to) {
    const off_t size = lseek(from, 0, SEEK_END);
    if (size < 0) return errno;
    if (size > 0 && fallocate(to, FALLOC_FL_KEEP_SIZE, 0, size) != 0 && errno != EOPNOTSUPP) {
        return errno;
    }
    for (off_t done = 0; done < size;) {
        const ssize_t copied = sendfile(to, from, &done, HELD_BYTES);
        if (copied <= 0) return copied < 0 ? errno : EIO;
    }
    return ftruncate(to, size) == 0 ? sync_file(to) : errno;
}

static int copy_to_target(const Output *output) {
    const int from = open(output->temporary, O_RDONLY | O_CLOEXEC);
    if (from < 0) return errno;
    const int to = open(output->target, O_WRONLY | O_CLOEXEC);
    int number = to < 0 ? errno : copy_bytes(from, to);
    if (to >= 0 && close(to) != 0 && !number) number = errno;
    (void)close(from); /* nothing was written */
    return number;
}

static int put_in_place(Output *output) {
    if (output->mode == OUTPUT_CREATE) {
        const int number = path_rename_if_free(output->temporary, output->target);
        output->was_name_taken = number == EEXIST;
        return output->was_name_taken ? 0 : number;
    }
    if (!output->must_copy && rename(output->temporary, output->target) == 0) return 0;
    /* EBUSY means that the target is a mount point, whose name cannot be taken from it. */
    return output->must_copy || errno == EBUSY ? copy_to_target(output) : errno;
}

static int close_file(Output *output) {
    const bool must_sync = output->temporary[0] && output->mode == OUTPUT_REPORT;
    int number = must_sync ? sync_file(output->descriptor) : 0;
    if (close(output->descriptor) != 0 && !number) number = errno;
    output->descriptor = -1;
    return number || !output->temporary[0] ? number : put_in_place(output);
}

bool output_commit(Output *output, Error *error) {
    const bool is_all_held = output->descriptor < 0 && !output->error_number;
    const bool is_linked = is_all_held && output->mode != OUTPUT_REPORT &&
                           path_descriptor(output->path) < 0 && link_new_file(output);
    if (!is_linked && output_flush(output, error)) output->error_number = close_file(output);
    const bool is_written = check_writes(output, error);
    output_discard(output);
    return is_written;
}

void output_discard(Output *output) {
    if (!output->path) return;
    if (output->descriptor >= 0) (void)close(output->descriptor);
    if (output->temporary[0]) (void)unlink(output->temporary); /* unless it was renamed */
    cleanup_remove(&output->cleanup);
    array_free(&output->held);
    output->path = NULL;
}

bool output_create(const char *path, const void *bytes, size_t size, Error *error) {
    Output output;
    output_start(&output, path, OUTPUT_CREATE);
    output_write(&output, bytes, size);
    return output_commit(&output, error);
}

/* Cuts the path after its first name that does not exist: the first thing that writing creates.
 * Fails if the rest could not follow. */
static bool keep_first_missing(char *path) {
    const char *const base = path_base(path);
    errno = EISDIR;
    if (!*base || equals(base, ".") || equals(base, "..")) return false;
    struct stat status;
    for (char *slash; (slash = strrchr(path, '/')) && slash > path;) {
        errno = ENAMETOOLONG;
        if (strlen(slash + 1) > NAME_MAX) return false;
        *slash = '\0';
        if (lstat(path, &status) != 0 && errno == ENOENT) continue;
        *slash = '/';
        break;
    }
    return true;
}

void output_probe(const char *path) {
    Output output;
    output_start(&output, path, OUTPUT_REPLACE);
    struct stat status = {0};
    if (path_descriptor(path) < 0 && stat(path, &status) != 0 && errno == ENOENT) {
        const bool has_place =
            path_follow(path, output.target) && keep_first_missing(output.target);
        if (has_place) output.descriptor = create_temporary(&output);
        if (output.descriptor < 0) output.error_number = errno;
    } else if (!S_ISFIFO(status.st_mode)) {
        open_file(&output);
    } else if (access(path, W_OK) != 0) { /* opening it would hand its reader an empty file */
        output.error_number = errno;
    }
    Error error;
    if (!check_writes(&output, &error)) give_up_for(EXIT_TROUBLE, &error);
    output_discard(&output);
}

bool are_new_files_executable(const char *path) {
    Output output;
    output_start(&output, path, OUTPUT_CREATE);
    open_file(&output);
    struct stat status;
    const bool is_executable = output.descriptor >= 0 && fstat(output.descriptor, &status) == 0 &&
                               status.st_mode & S_IXUSR;
    output_discard(&output);
    return is_executable;
}
