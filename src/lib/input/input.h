/* The description of something to read: a case file, an answer file, a pipe or a buffer. */
#ifndef DACEY_INPUT_INPUT_H
#define DACEY_INPUT_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define STDIN_NAME "<stdin>"

typedef enum __attribute__((packed)) {
    INPUT_FILE,
    INPUT_STREAM, /* a pipe or a device */
    INPUT_MEMORY,
    INPUT_BROKEN, /* found, but known to be unreadable */
} InputKind;

/* All strings are borrowed. A run keeps one of these for every file, so it is kept small. */
typedef struct {
    const struct SourceType *source_type; /* how to read it */
    const char *path;                     /* as the user would type it */
    const char *name;                     /* as reports know it */
    const char *answers;                  /* the path of its answer file, or NULL */
    const char *out_file; /* if it has no answer file: an .out file beside it, or NULL */
    union {
        const char *memory;  /* the text of INPUT_MEMORY */
        const char *problem; /* why it is INPUT_BROKEN, if `error_number` does not say; or NULL */
    };
    uint64_t size;        /* when it was named; 0 if it is not known */
    int descriptor;       /* borrowed; -1 if `path` is to be opened */
    int16_t error_number; /* why it is broken */
    InputKind kind;
    bool is_listed : 1;    /* known only from a directory's listing, and not examined yet */
    bool is_directory : 1; /* one that could not be listed */
    bool has_link : 1;     /* it, `answers` or `out_file` may be a symbolic link */
} Input;

Input input_from_memory(const char *text, size_t size);

#endif
