#include "input/reader.h"

#include "base/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    READ_BYTES = 128 << 10, /* few system calls, yet still in the L2 cache when it is parsed */
    OVERSHOOT = 4 << 10,    /* enough to finish a small case that straddles the end of a range */
    SIGNATURE_BYTES = 4,
    PAGE_BYTES = 4 << 10,
};

typedef struct {
    const char *bytes;
    Encoding encoding;
    const char *refusal;
} Signature;

static const Signature SIGNATURES[] = {
    {"\xEF\xBB\xBF", ENCODING_UTF8, NULL},
    {"\xFF\xFE", ENCODING_UTF16LE, NULL},
    {"\xFE\xFF", ENCODING_UTF16BE, NULL},
    {"\x1F\x8B", 0, "this is a gzip file; unpack it with gunzip, or pipe it in with zcat"},
    {"PK\x03\x04", 0, "this is a zip file; unpack it with unzip"},
    {"PK\x05\x06", 0, "this is an empty zip file; unzip will find no cases in it"},
    {"\3757zX", 0, "this is an xz file; unpack it with unxz, or pipe it in with xzcat"},
    {"\x28\xB5\x2F\xFD", 0,
     "this is a zstd file; unpack it with unzstd, or pipe it in with zstdcat"},
    {"", ENCODING_UTF8, NULL}, /* matches all else */
};

static const Signature *signature_of(const char *bytes, size_t size) {
    for (const Signature *signature = SIGNATURES;; signature++) {
        const size_t length = strlen(signature->bytes);
        if (size >= length && memcmp(bytes, signature->bytes, length) == 0) return signature;
    }
}

static bool refuse(Fault *fault, FaultKind kind, const char *cause) {
    fault_set(fault, kind, "%s", cause);
    return false;
}

static bool refuse_system(Fault *fault, int number) {
    fault_set(fault, FAULT_UNREADABLE, "cannot read it: %s", cause_of(number).text);
    return false;
}

bool reader_open(Reader *reader, const Input *input, const Cancel *cancel, Fault *fault) {
    if (input->problem) return refuse(fault, FAULT_UNREADABLE, input->problem);
    if (input->kind == INPUT_BROKEN) return refuse_system(fault, input->error_number);
    int descriptor = input->descriptor;
    if (descriptor < 0 && input->kind != INPUT_MEMORY) {
        /* Without O_NONBLOCK, opening a FIFO would wait for a writer and ignore cancellation. */
        descriptor = open(input->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
        if (descriptor < 0) return refuse_system(fault, errno);
    }
    static const char NOTHING[TEXT_PADDING] = "";
    *reader = (Reader){
        .text = {NOTHING, NOTHING, false},
        .input = input,
        .cancel = cancel,
        .descriptor = descriptor,
        .window = reader->window,
        .units = {reader->units.data, 0, reader->units.capacity},
    };
    return true;
}

bool reader_seek(Reader *reader, uint64_t position, uint64_t wanted, Fault *fault) {
    reader->encoding = ENCODING_UTF8;
    reader->position = position;
    reader->wanted = wanted;
    if (reader->input->kind == INPUT_MEMORY) return true;
    struct stat status;
    if (fstat(reader->descriptor, &status) != 0) return refuse_system(fault, errno);
    return (status.st_dev == reader->input->device && status.st_ino == reader->input->inode) ||
           refuse(fault, FAULT_UNREADABLE, "the file was replaced while it was being read");
}

/* As read(2), but EAGAIN now and then lets the caller look at its token. */
static ssize_t read_input(const Reader *reader, char *bytes, size_t size) {
    const Input *const input = reader->input;
    if (input->kind == INPUT_MEMORY) {
        size = min_size(size, input->size - reader->position);
        if (size > 0) memcpy(bytes, input->memory + reader->position, size);
        return (ssize_t)size;
    }
    if (input->kind == INPUT_FILE) {
        return pread(reader->descriptor, bytes, size, (off_t)(input->origin + reader->position));
    }
    struct pollfd wait = {.fd = reader->descriptor, .events = POLLIN};
    const int ready = poll(&wait, 1, CANCEL_POLL_MS);
    if (ready == 0) errno = EAGAIN;
    return ready > 0 ? read(reader->descriptor, bytes, size) : -1;
}

static bool read_more(Reader *reader, Buffer *into, Fault *fault) {
    const Input *const input = reader->input;
    size_t size = READ_BYTES;
    if (reader->wanted > reader->position && reader->wanted - reader->position < size - OVERSHOOT) {
        size = reader->wanted - reader->position + OVERSHOOT;
    }
    if (!buffer_reserve(into, into->size + size + TEXT_PADDING)) {
        return refuse(fault, FAULT_MEMORY, OUT_OF_MEMORY);
    }
    ssize_t got = 0;
    do {
        if (is_cancelled(reader->cancel)) return refuse(fault, FAULT_CANCELLED, "interrupted");
        got = read_input(reader, (char *)into->data + into->size, size);
    } while (got < 0 && (errno == EINTR || errno == EAGAIN));
    if (got < 0) return refuse_system(fault, errno);
    into->size += (size_t)got;
    reader->position += (uint64_t)got;
    /* A short read that lands on the known size saves the call that would only confirm the end. */
    reader->text.is_last = got == 0 || ((size_t)got < size && reader->position == input->size);
    return !reader->text.is_last || reader->position >= input->size ||
           refuse(fault, FAULT_UNREADABLE, "the file shrank while it was being read");
}

static bool transcode(Reader *reader, Fault *fault) {
    Buffer *const window = &reader->window;
    size_t used = reader->units.size;
    if (!buffer_reserve(window, window->size + used / 2 * 3 + TEXT_PADDING)) {
        return refuse(fault, FAULT_MEMORY, OUT_OF_MEMORY);
    }
    window->size += utf16_to_utf8(reader->units.data, &used, reader->encoding == ENCODING_UTF16BE,
                                  (char *)window->data + window->size);
    reader->units.size -= used;
    if (reader->units.size > 0) {
        memmove(reader->units.data, (char *)reader->units.data + used, reader->units.size);
    }
    if (!reader->text.is_last || reader->units.size == 0) return true;
    /* The parser can say where this half of a character is, unless it is a DOS tool's Ctrl-Z. */
    ((char *)window->data)[window->size++] = *(char *)reader->units.data == CTRL_Z ? CTRL_Z : '\0';
    return true;
}

/* The window's text begins at `*start`, which moves past a byte order mark. */
static bool detect_encoding(Reader *reader, size_t *start, Fault *fault) {
    Buffer *const window = &reader->window;
    do {
        if (!read_more(reader, window, fault)) return false;
    } while (window->size - *start < SIGNATURE_BYTES && !reader->text.is_last);
    const char *const bytes = (const char *)window->data + *start;
    const size_t size = window->size - *start;
    const Signature *const signature = signature_of(bytes, size);
    if (signature->refusal) {
        fault_set_at(fault, 1, 1, "%s", signature->refusal);
        return false;
    }
    const size_t mark = strlen(signature->bytes);
    reader->encoding = signature->encoding;
    *start += mark;
    if (reader->encoding == ENCODING_UTF8) return true;
    window->size = *start;
    if (buffer_append(&reader->units, bytes + mark, size - mark)) return transcode(reader, fault);
    return refuse(fault, FAULT_MEMORY, OUT_OF_MEMORY);
}

static bool read_text(Reader *reader, size_t *start, Fault *fault) {
    switch (reader->encoding) {
    case ENCODING_UNKNOWN: return detect_encoding(reader, start, fault);
    case ENCODING_UTF8: return read_more(reader, &reader->window, fault);
    default: return read_more(reader, &reader->units, fault) && transcode(reader, fault);
    }
}

/* Moves the unread text to `*start`, near the front, so that the next read lands at the same offset
 * within a page as it has in the file. On AMD Zen 3 the kernel's copy is otherwise up to five
 * times slower. */
static bool slide_window(Reader *reader, size_t *start) {
    Buffer *const window = &reader->window;
    const size_t kept = (size_t)(reader->text.end - reader->text.at);
    if (!buffer_reserve(window, kept + READ_BYTES + (size_t)2 * PAGE_BYTES)) return false;
    char *const bytes = window->data;
    const uint64_t offset = reader->input->origin + reader->position;
    *start = (offset - (uintptr_t)(bytes + kept)) % PAGE_BYTES;
    const char *const unread = bytes + window->size - kept;
    if (unread != bytes + *start) memmove(bytes + *start, unread, kept);
    window->size = *start + kept;
    return true;
}

bool reader_fill(Reader *reader, Fault *fault) {
    size_t start = 0;
    if (!slide_window(reader, &start)) return refuse(fault, FAULT_MEMORY, OUT_OF_MEMORY);
    if (!read_text(reader, &start, fault)) return false;
    reader->text.at = (const char *)reader->window.data + start;
    reader->text.end = (const char *)reader->window.data + reader->window.size;
    return true;
}

uint64_t reader_unread_position(const Reader *reader) {
    return reader->position - (uint64_t)(reader->text.end - reader->text.at);
}

void reader_close(Reader *reader) {
    /* Nothing was written, so a failed close loses nothing. */
    if (reader->input && reader->descriptor != reader->input->descriptor) {
        (void)close(reader->descriptor);
    }
    reader->input = NULL;
}

void reader_free(Reader *reader) {
    reader_close(reader);
    buffer_free(&reader->window);
    buffer_free(&reader->units);
}
