#include "support/file.h"

#include "base/buffer.h"
#include "support/path.h"

#include <errno.h>
#include <fcntl.h>
#include <isa-l/crc64.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STALLED_POLLS = 1000 / CANCEL_POLL_MS, READ_BYTES = 64 << 10 };

bool wait_for_room(int descriptor) {
    static atomic_uint idle_polls;
    struct pollfd wait = {.fd = descriptor, .events = POLLOUT};
    for (;;) {
        const int ready = poll(&wait, 1, idle_polls < STALLED_POLLS ? CANCEL_POLL_MS : 0);
        if (ready > 0 || (ready < 0 && errno != EINTR)) break;
        if (is_interrupted() && idle_polls++ >= STALLED_POLLS) return false;
    }
    idle_polls = 0;
    return true;
}

/* As many whole lines as a pipe with room takes at once, or else the start of a longer line. */
static size_t piece_for_pipe(int descriptor, const char *text, size_t size) {
    if (size <= PIPE_BUF) return size;
    int unread = 0;
    const bool is_empty = ioctl(descriptor, FIONREAD, &unread) == 0 && unread == 0;
    const int capacity = is_empty ? fcntl(descriptor, F_GETPIPE_SZ) : 0;
    const size_t most = min_size(size, capacity > PIPE_BUF ? (size_t)capacity : PIPE_BUF);
    const char *const line_end = memrchr(text, '\n', most);
    return line_end ? (size_t)(line_end + 1 - text) : most;
}

/* A pipe that is made larger takes the rest of a long line, even though its reader has stalled. */
static void finish_line(int descriptor, const char *text, size_t size) {
    const char *const line_end = memchr(text, '\n', size);
    const int capacity = fcntl(descriptor, F_GETPIPE_SZ);
    if (!line_end || capacity < 0) return;
    const size_t rest = (size_t)(line_end + 1 - text);
    if (fcntl(descriptor, F_SETPIPE_SZ, capacity + (int)rest) > 0) {
        (void)!write(descriptor, text, rest);
    }
}

int write_all(int descriptor, const void *bytes, size_t size) {
    const bool has_reader = lseek(descriptor, 0, SEEK_CUR) < 0;
    for (const char *text = bytes; size > 0;) {
        if (has_reader && !wait_for_room(descriptor)) {
            if (text != bytes && text[-1] != '\n') finish_line(descriptor, text, size);
            return ECANCELED;
        }
        signals_defer(true);
        const ssize_t done =
            write(descriptor, text, has_reader ? piece_for_pipe(descriptor, text, size) : size);
        if (done < 0 && errno != EAGAIN && errno != EINTR) {
            signals_defer(false); /* it leaves errno alone */
            return errno;
        }
        if (done <= 0) continue;
        text += done;
        size -= (size_t)done;
        signals_defer(text[-1] != '\n');
    }
    return 0;
}

uint64_t checksum_add(uint64_t checksum, const void *bytes, size_t size) {
    return size > 0 ? crc64_ecma_refl(checksum, bytes, size) : checksum;
}

bool file_checksum(const char *path, uint64_t *checksum) {
    const int descriptor = path_open_to_read(AT_FDCWD, path, NULL);
    if (descriptor < 0) return false;
    struct stat status;
    bool is_readable = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    char bytes[READ_BYTES];
    *checksum = EMPTY_CHECKSUM;
    for (off_t done = 0; is_readable && done < status.st_size;) {
        const ssize_t size = read(descriptor, bytes, sizeof bytes);
        is_readable = size > 0;
        if (is_readable) *checksum = checksum_add(*checksum, bytes, (size_t)size);
        done += size;
    }
    (void)close(descriptor); /* nothing was written */
    return is_readable;
}

bool file_holds(const char *path, const TextBuilder *text) {
    uint64_t checksum = 0;
    return file_checksum(path, &checksum) &&
           checksum == checksum_add(EMPTY_CHECKSUM, text->items, text->count);
}
