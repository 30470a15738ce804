/* Gives a program under test the text of a file that may be compressed. */
#include "files/open.h"
#include "files/read/codec.h"
#include "input/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool refuse(Fault *fault, FaultKind kind, const char *what) {
    return fail_as(fault, kind, "%s: %s", what, cause_of(errno).text);
}

/* On a disk rather than in memory, since the text may be of any size. It has no name. */
static int create_scratch_file(void) {
    const char *const directory = getenv("TMPDIR");
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/dacey-XXXXXX",
                   directory && *directory ? directory : "/tmp");
    const int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0) (void)unlink(path); /* a leftover there loses nobody's work */
    return descriptor;
}

static bool copy_text(Reader *reader, int descriptor, Fault *fault) {
    Text *const text = &reader->text;
    for (off_t size = 0; !text->is_last || text->at < text->end;) {
        if (text->at == text->end) {
            if (!reader_fill(reader, fault)) return false;
            continue;
        }
        const ssize_t written = pwrite(descriptor, text->at, (size_t)(text->end - text->at), size);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) {
            return refuse(fault, FAULT_UNWRITABLE, "cannot decompress it into $TMPDIR");
        }
        text->at += written;
        size += written;
    }
    return true;
}

static int decompress_to_file(const Input *input, const Cancel *cancel, Fault *fault) {
    const int descriptor = create_scratch_file();
    Reader reader = {0};
    bool is_copied = descriptor >= 0
                         ? reader_open(&reader, input, cancel, fault)
                         : refuse(fault, FAULT_UNWRITABLE, "cannot decompress it into $TMPDIR");
    reader.encoding = ENCODING_UTF8;
    is_copied = is_copied && copy_text(&reader, descriptor, fault);
    reader_free(&reader);
    if (!is_copied && descriptor >= 0) (void)close(descriptor);
    return is_copied ? descriptor : -1;
}

int input_open_plain(const Input *input, const Cancel *cancel, Fault *fault) {
    const int descriptor = open(input->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    uint8_t magic[4];
    const ssize_t size = descriptor < 0 ? -1 : pread(descriptor, magic, sizeof magic, 0);
    if (size >= 0 && !CODEC_GZIP.recognises(magic, (size_t)size) &&
        !CODEC_ZSTD.recognises(magic, (size_t)size)) {
        return descriptor;
    }
    if (size < 0) (void)refuse(fault, FAULT_UNREADABLE, "cannot read it");
    if (descriptor >= 0) (void)close(descriptor);
    return size < 0 ? -1 : decompress_to_file(input, cancel, fault);
}
