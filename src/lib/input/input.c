#include "input/input.h"

Input input_from_memory(const char *text, size_t size) {
    const char *const name = "<memory>";
    return (Input){INPUT_MEMORY, -1, .path = name, .name = name, .memory = text, .size = size};
}
