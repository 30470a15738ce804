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
static void write_plain_lines(Reader *reader, FILE *file, Fault *fault) {
    bool has_count = false;
    uint64_t number = 0;
    for (Line line; !ferror(file) && reader_next_line(reader, &number, &line, fault);) {
        if (line.first == line.end || line_is_fence(&line)) continue;
        has_count = has_count || is_number_alone(&line);
        if (!has_count) continue;
        reader_mark_useful(reader);
        for (const char *at = line.first; at < line.end; at = skip_blanks(at + 1, line.end)) {
            (void)putc_unlocked(*at == 's' ? 'S' : *at == 'h' ? 'H' : *at, file);
        }
        (void)putc_unlocked('\n', file);
    }
}

static bool refuse_to_write(const char *cause, Fault *fault) {
    return fail_as(fault, FAULT_UNWRITABLE, "cannot write its plain text into $TMPDIR: %.200s",
                   cause);
}

static bool write_copy(const Input *input, const Cancel *cancel, const char *path, Fault *fault) {
    FILE *const file = fopen(path, "wxe");
    if (!file) return refuse_to_write(cause_of(errno).text, fault);
    Reader reader = {0};
    if (reader_open(&reader, input, cancel, fault)) write_plain_lines(&reader, file, fault);
    const bool has_failed = ferror(file);
    if (fclose(file) != 0 || has_failed) (void)refuse_to_write(cause_of(errno).text, fault);
    reader_free(&reader);
    return !fault->kind;
}

/* The copy is on a disk rather than in memory, since the text may be of any size. */
int input_open_plain(const Input *input, const Cancel *cancel, const char **copy, Fault *fault) {
    int descriptor = path_open_to_read(AT_FDCWD, input->path, cancel);
    if (descriptor >= 0 && is_clean(descriptor)) return descriptor;
    if (descriptor >= 0) (void)close(descriptor);
    Error error;
    const char *const path = scratch_path(".in", &error);
    if (!(path ? write_copy(input, cancel, path, fault) : refuse_to_write(error.text, fault))) {
        return -1;
    }
    descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) (void)refuse_to_write(cause_of(errno).text, fault);
    if (copy) *copy = path;
    if (!copy) (void)unlink(path); /* if that fails, it goes with the scratch folder */
    return descriptor;
}
