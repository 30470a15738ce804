/* One source of text: a case file, an answer file, a pipe or a buffer. */
#ifndef DACEY_INPUT_INPUT_H
#define DACEY_INPUT_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#define STDIN_NAME "<stdin>"

typedef enum {
    INPUT_FILE,   /* a regular file, which can be read in ranges */
    INPUT_STREAM, /* a pipe or a device */
    INPUT_MEMORY,
    INPUT_BROKEN, /* found, but known to be unreadable */
} InputKind;

/* All strings are borrowed. */
typedef struct {
    InputKind kind;
    int descriptor;    /* borrowed; -1 if `path` is to be opened */
    int error_number;  /* why it is broken, unless `problem` says so */
    bool is_directory; /* one that could not be listed */
    const char *problem;
    const char *path;     /* as the user would type it */
    const char *name;     /* as reports know it */
    const char *answers;  /* the path of its answer file, or NULL */
    const char *out_file; /* if it has no answer file: an .out file beside it, or NULL */
    const char *memory;
    uint64_t origin; /* where the text starts in the file */
    uint64_t size;   /* of the text; 0 for a stream */
    uint64_t device, inode;
} Input;

Input input_from_memory(const char *text, size_t size);

#endif
