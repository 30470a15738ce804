#include "base/buffer.h"
#include "input/source.h"

#include <string.h>

static bool open_memory(Source *source, Fault *fault) {
    (void)fault;
    source->can_seek = true;
    source->version.size = source->input->size;
    return true;
}

static bool read_memory(Source *source, char *bytes, size_t room, size_t *got, Fault *fault) {
    (void)fault;
    const uint64_t left = source->input->size - source->position;
    *got = min_size(room, left);
    if (*got > 0) memcpy(bytes, source->input->memory + source->position, *got);
    if (*got == left) source->ending = SOURCE_ENDED;
    return true;
}

const SourceType MEMORY_SOURCE = {.open = open_memory, .read = read_memory};

Input input_from_memory(const char *text, size_t size) {
    return (Input){.source_type = &MEMORY_SOURCE,
                   .path = "<memory>",
                   .name = "<memory>",
                   .memory = text,
                   .size = size,
                   .descriptor = -1,
                   .kind = INPUT_MEMORY};
}
