/* Gives a program under test a case file as a contest would: plain text, with nothing in it but the
 * count, the sizes and the rows, each ended by an LF. dacey reads files as people save them, and
 * a right program need not. */
#include "files/open.h"
#include "input/reader.h"
#include "support/scratch.h"

#define DIGITS "0123456789"

enum { BLOCK_BYTES = 64 << 10 };

/* What cannot be read is not clean either, and the reader then says why. Each block starts with the
 * last byte of the one before, so that no blank line can hide between two. */
static bool is_clean(int descriptor) {
    char text[BLOCK_BYTES + 1];
    for (off_t offset = 0;; offset += BLOCK_BYTES - 1) {
        const ssize_t size = pread(descriptor, text, BLOCK_BYTES, offset);
        if (size <= 0) return size == 0;
        text[size] = '\0';
        const bool starts_well =
            offset > 0 || (is_digit(*text) && text[strspn(text, DIGITS)] == '\n');
        if (!starts_well || strspn(text, DIGITS ".*SH\n") != (size_t)size || strstr(text, "\n\n")) {
            return false;
        }
        if (size < BLOCK_BYTES) return text[size - 1] == '\n';
    }
}

static bool is_number_alone(const Line *line) {
    const char *at = line->first;
    while (at < line->end && is_digit(*at)) at++;
    return skip_blanks(at, line->end) == line->end;
}

/* The parser has accepted the text, so this only has to leave out what the parser skips. */
static void add_plain_line(TextBuilder *text, const Line *line) {
    array_reserve(text, HEAP, (size_t)(line->end - line->first) + 1);
    char *next = text->items + text->count;
    for (const char *at = line->first; at < line->end; at = skip_blanks(at + 1, line->end)) {
        *next++ = (char)(*at == 's' ? 'S' : *at == 'h' ? 'H' : *at);
    }
    *next++ = '\n';
    text->count = (size_t)(next - text->items);
}

/* Returns an errno value, or 0. What goes wrong with reading is in `fault`. */
static int write_plain_text(Reader *reader, int descriptor, Fault *fault) {
    TextBuilder text = {0};
    bool has_count = false;
    uint64_t lines = 0;
    int number = 0;
    for (Line line; !number && reader_next_line(reader, &lines, &line, fault);) {
        if (line.first == line.end || line_is_fence(&line)) continue;
        has_count = has_count || is_number_alone(&line);
        if (!has_count) continue;
        reader_mark_useful(reader);
        add_plain_line(&text, &line);
        if (text.count < BLOCK_BYTES) continue;
        number = write_all(descriptor, text.items, text.count);
        text_clear(&text);
    }
    if (!number) number = write_all(descriptor, text.items, text.count);
    array_free(&text);
    return number || lseek(descriptor, 0, SEEK_SET) == 0 ? number : errno;
}

static int refuse_to_write(const char *cause, Fault *fault) {
    fault_set(fault, FAULT_UNWRITABLE, "cannot write its plain text into $TMPDIR: %.200s", cause);
    return -1;
}

/* The copy is on a disk rather than in memory, since the text may be of any size. */
int input_open_plain(const Input *input, const Cancel *cancel, const char **copy, Fault *fault) {
    int descriptor = path_open_to_read(AT_FDCWD, input->path, cancel);
    if (descriptor >= 0 && is_clean(descriptor)) return descriptor;
    if (descriptor >= 0) (void)close(descriptor);
    Error error;
    const char *const path = scratch_path(".in", &error);
    if (!path) return refuse_to_write(error.text, fault);
    descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0) return refuse_to_write(cause_of(errno).text, fault);
    if (copy) *copy = path;
    if (!copy) (void)unlink(path); /* if that fails, it goes with the scratch folder */
    Reader reader = {0};
    const int number = reader_open(&reader, input, cancel, fault)
                           ? write_plain_text(&reader, descriptor, fault)
                           : 0;
    reader_free(&reader);
    if (!number && !fault->kind) return descriptor;
    (void)close(descriptor);
    return number ? refuse_to_write(cause_of(number).text, fault) : -1;
}
