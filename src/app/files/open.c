#include "files/open.h"

#include "files/read/sources.h"

static Input input_of_kind(InputKind kind, const char *path) {
    return (Input){.source_type = &DECOMPRESSING_SOURCE,
                   .path = path,
                   .name = path,
                   .descriptor = -1,
                   .kind = kind};
}

/* Examines the descriptor, or the path if that is -1. */
static Input examine(const char *path, int descriptor) {
    Input input = input_of_kind(INPUT_BROKEN, path);
    input.descriptor = descriptor;
    input.has_link = true;
    struct stat status;
    const bool is_found = (descriptor < 0 ? stat(path, &status) : fstat(descriptor, &status)) == 0;
    if (!is_found || S_ISDIR(status.st_mode)) {
        input.error_number = (int16_t)(is_found ? EISDIR : errno);
        return input;
    }
    /* What is left of a file that has been read in part is taken as a stream. */
    const bool is_whole =
        S_ISREG(status.st_mode) && (descriptor < 0 || lseek(descriptor, 0, SEEK_CUR) == 0);
    input.kind = is_whole ? INPUT_FILE : INPUT_STREAM;
    input.size = is_whole ? (uint64_t)status.st_size : 0;
    return input;
}

Input input_from_path(const char *path) {
    return equals(path, "-") ? examine(STDIN_NAME, STDIN_FILENO) : examine(path, -1);
}

Input input_listed(const char *path) {
    Input input = input_of_kind(INPUT_FILE, path);
    input.is_listed = true;
    return input;
}

Input input_examined(const char *path) {
    Input input = examine(path, -1);
    input.is_listed = true;
    if (input.kind == INPUT_STREAM) {
        input.kind = INPUT_BROKEN;
        input.error_number = ESPIPE;
    }
    return input;
}
