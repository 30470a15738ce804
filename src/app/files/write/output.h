/* Files that appear whole or not at all.
 *
 * An output's text is held in memory, and the file is opened only when there is much of it, or at
 * the commit. So a small output that turns out to be needless costs no system call. The text goes
 * to a temporary file beside the target, which then takes the target's name.
 *
 * A link is written at its target. A device, a pipe, "-" and a name for an open descriptor are
 * written directly. A mount point cannot be replaced, so the finished text is copied into it.
 * Missing folders are created. */
#ifndef DACEY_FILES_WRITE_OUTPUT_H
#define DACEY_FILES_WRITE_OUTPUT_H

#include "support/prelude.h"

typedef enum {
    OUTPUT_REPORT,  /* waits for a FIFO's reader, and for the disk: a power cut leaves a whole file
                     */
    OUTPUT_REPLACE, /* waits for neither, since such files come in thousands */
    OUTPUT_CREATE,  /* also leaves alone whatever has the name at the commit, even in a race */
} OutputMode;

/* It must stay where it is from its start to its commit. */
typedef struct {
    const char *path; /* borrowed; NULL unless the output is started */
    OutputMode mode;
    TextBuilder held;        /* what has not been sent to the file; callers may add to it */
    uint64_t sent, checksum; /* of the bytes before those */
    int descriptor;          /* -1 until the file is opened */
    int error_number;        /* of the first failure, after which nothing is sent */
    bool must_copy;          /* the temporary file could not go beside the target */
    bool was_name_taken;     /* so OUTPUT_CREATE wrote nothing */
    char target[PATH_MAX];
    char temporary[PATH_MAX + 64]; /* empty when writing directly */
    Cleanup cleanup;               /* removes the temporary file */
    atomic_bool has_tried_open;    /* until then, the cleanup waits for that file to appear */
} Output;

void output_start(Output *output, const char *path, OutputMode mode);
void output_write(Output *output, const void *bytes, size_t size);

/* A line for each. It does nothing to an output that is not started. */
void output_verdicts(Output *output, const uint8_t *verdicts, size_t count);

/* For a caller that adds to `held`: sends its whole lines, if there is much of it. */
void output_spill(Output *output);

/* Sends the first `size` bytes of `held`. */
void output_send(Output *output, size_t size);

/* Opens the file if need be, sends all, and tells of any failure so far. */
bool output_flush(Output *output, Error *error);

/* Takes back all but the first `size` bytes. Once some of those to drop have gone into a pipe, all
 * of them stay. */
void output_truncate(Output *output, uint64_t size);

/* Of all that was written. */
uint64_t output_checksum(const Output *output);

/* Each ends the output. After a failure the old file is untouched, and no temporary file is left.
 * The second does nothing to an output that is not started. */
bool output_commit(Output *output, Error *error);
void output_discard(Output *output);

/* All three steps, with OUTPUT_CREATE. */
bool output_create(const char *path, const void *bytes, size_t size, Error *error);

/* Gives up unless `path` could be written now. It leaves no trace, not even a directory. */
void output_probe(const char *path);

/* Whether a new file beside `path` is executable, as all files are on FAT and on Windows shares. */
bool are_new_files_executable(const char *path);

#endif
