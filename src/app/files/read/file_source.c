/* A small file costs three system calls: open, read and close. Only a file that is named, or takes
 * more than one read, is examined. It then has a version, which is checked after every read. */
#include "files/read/sources.h"

#include "base/buffer.h"

#include <poll.h>

enum {
    PREFETCH_BYTES = 256 << 10, /* the system's own read-ahead takes over from there */
    PIPE_BYTES = 256 << 10,     /* with the usual 64 KiB, the writer and the reader take turns */
};

typedef struct {
    int descriptor;
    /* Files come in order of name, so the next is likely to be in the directory of the last. */
    TextBuilder directory;
    int directory_descriptor;
    bool is_directory_open;
} File;

static void forget_directory(File *file) {
    if (file->is_directory_open) (void)close(file->directory_descriptor);
    file->is_directory_open = false;
    text_clear(&file->directory);
}

/* From the second file of a directory on, the system has to look up only the last name. */
static int open_by_last_name(File *file, const char *path, const Cancel *cancel) {
    const char *const name = path_base(path);
    const size_t length = (size_t)(name - path);
    TextBuilder *const directory = &file->directory;
    if (directory->count != length || memcmp(text_of(directory), path, length) != 0) {
        forget_directory(file);
        text_append(directory, path, length);
    } else if (length > 0 && !file->is_directory_open) {
        file->directory_descriptor = open(directory->items, O_PATH | O_DIRECTORY | O_CLOEXEC);
        file->is_directory_open = file->directory_descriptor >= 0;
    }
    return file->is_directory_open ? path_open_to_read(file->directory_descriptor, name, cancel)
                                   : path_open_to_read(AT_FDCWD, path, cancel);
}

static bool refuse(const Input *input, int number, Fault *fault) {
    if (number == EWOULDBLOCK) return fail_as(fault, FAULT_CANCELLED, "interrupted");
    if (number == ESPIPE && input->is_listed) {
        return fail_as(fault, FAULT_UNREADABLE,
                       "not a regular file; a FIFO is read only when it is named as an argument");
    }
    if (number == ENOENT && input->descriptor < 0 && path_has_dangling_link(input->path)) {
        struct stat status;
        return fail_as(fault, FAULT_UNREADABLE, "%sa dangling link: its target does not exist",
                       lstat(input->path, &status) == 0 ? "" : "its path goes through ");
    }
    return fail_as(fault, FAULT_UNREADABLE, "cannot read it: %s", cause_of(number).text);
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

static bool examine(const Source *source, FileVersion *version, Fault *fault) {
    const File *const file = source->self;
    struct stat status;
    if (fstat(file->descriptor, &status) != 0) return refuse(source->input, errno, fault);
    if (!S_ISREG(status.st_mode)) {
        return refuse(source->input, S_ISDIR(status.st_mode) ? EISDIR : ESPIPE, fault);
    }
    *version = (FileVersion){
        .device = status.st_dev,
        .inode = status.st_ino,
        .size = (uint64_t)status.st_size,
        .modified_ns = nanoseconds(status.st_mtim),
        .changed_ns = nanoseconds(status.st_ctim),
        .mode = status.st_mode,
        .links = status.st_nlink,
    };
    return true;
}

/* A new link or mode moves `changed_ns` too, and leaves the text alone. */
static bool is_same_text(const FileVersion *before, const FileVersion *now) {
    return now->device == before->device && now->inode == before->inode &&
           now->size == before->size && now->modified_ns == before->modified_ns &&
           (now->changed_ns == before->changed_ns || now->mode != before->mode ||
            now->links != before->links);
}

/* Gives the source its version, or checks the one that it has. */
static bool check_version(Source *source, Fault *fault) {
    FileVersion now = {0};
    if (!examine(source, &now, fault)) return false;
    if (source->can_seek ? !is_same_text(&source->version, &now) : now.size < source->input->size) {
        return fail_as(fault, FAULT_UNREADABLE, "the file changed while it was being read");
    }
    source->version = now;
    source->can_seek = true;
    return true;
}

static void close_file(Source *source) {
    const File *const file = source->self;
    /* Nothing was written, so a failed close loses nothing. */
    if (source->input->descriptor < 0) (void)close(file->descriptor);
}

static bool open_file(Source *source, Fault *fault) {
    File *const file = source->self;
    const Input *const input = source->input;
    if (input->kind == INPUT_BROKEN && input->problem) {
        return fail_as(fault, FAULT_UNREADABLE, "%s", input->problem);
    }
    if (input->kind == INPUT_BROKEN) return refuse(input, input->error_number, fault);
    file->descriptor = input->descriptor < 0 ? open_by_last_name(file, input->path, source->cancel)
                                             : input->descriptor;
    if (file->descriptor < 0) return refuse(input, errno, fault);
    if (input->kind == INPUT_STREAM && fcntl(file->descriptor, F_GETPIPE_SZ) < PIPE_BYTES) {
        (void)fcntl(file->descriptor, F_SETPIPE_SZ, PIPE_BYTES); /* a refusal only costs time */
    }
    if (input->kind == INPUT_STREAM || input->is_listed || check_version(source, fault)) {
        return true;
    }
    close_file(source);
    return false;
}

static bool seek_file(Source *source, uint64_t position, const FileVersion *version, Fault *fault) {
    (void)position, (void)fault; /* each read is given its position, and checks the version */
    source->version = *version;
    source->can_seek = true;
    return true;
}

static size_t peek_file(const Source *source, uint64_t position, char *bytes, size_t room) {
    const File *const file = source->self;
    const ssize_t size = pread(file->descriptor, bytes, room, (off_t)position);
    return size > 0 ? (size_t)size : 0;
}

/* As read(2), but EAGAIN now and then lets the caller look at its token. */
static ssize_t read_once(const Source *source, char *bytes, size_t room) {
    const File *const file = source->self;
    if (source->input->kind == INPUT_FILE) {
        return pread(file->descriptor, bytes, room, (off_t)source->position);
    }
    struct pollfd wait = {.fd = file->descriptor, .events = POLLIN};
    const int ready = poll(&wait, 1, CANCEL_POLL_MS);
    if (ready == 0) errno = EAGAIN;
    return ready > 0 ? read(file->descriptor, bytes, room) : -1;
}

static bool read_file(Source *source, char *bytes, size_t room, size_t *got, Fault *fault) {
    ssize_t size = 0;
    while ((size = read_once(source, bytes, room)) < 0) {
        if (errno != EINTR && errno != EAGAIN) return refuse(source->input, errno, fault);
        if (is_cancelled(source->cancel)) return fail_as(fault, FAULT_CANCELLED, "interrupted");
    }
    *got = (size_t)size;
    source->ending = size == 0 ? SOURCE_ENDED : SOURCE_HAS_MORE;
    if (source->input->kind == INPUT_STREAM) return true;
    const bool is_short = *got < room;
    if (!source->can_seek && is_short && (source->position == 0 || size == 0)) {
        if (size > 0) source->ending = SOURCE_SEEMS_ENDED;
        return true;
    }
    if (!check_version(source, fault)) return false;
    if (is_short && source->position + *got == source->version.size) source->ending = SOURCE_ENDED;
    return true;
}

/* The reads go on after the descriptor is closed, so any number can be in flight under any limit on
 * open files. A file system that refuses the advice is merely read one file at a time. */
static void prefetch_file(Source *source, const Input *input) {
    if (input->kind != INPUT_FILE || input->descriptor >= 0) return;
    const Cancel no_wait = {.requested = true};
    const int descriptor = open_by_last_name(source->self, input->path, &no_wait);
    if (descriptor < 0) return;
    (void)posix_fadvise(descriptor, 0, PREFETCH_BYTES, POSIX_FADV_WILLNEED);
    (void)close(descriptor);
}

static void free_file(Source *source) {
    File *const file = source->self;
    forget_directory(file);
    array_free(&file->directory);
}

const SourceType FILE_SOURCE = {
    .self_size = sizeof(File),
    .open = open_file,
    .read = read_file,
    .seek = seek_file,
    .peek = peek_file,
    .close = close_file,
    .prefetch = prefetch_file,
    .free = free_file,
};
