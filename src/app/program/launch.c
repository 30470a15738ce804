#include "program/launch.h"

#include "program/channel.h"

#include <string.h>

bool launch_set_arguments(Launch *launch, Arena *arena, Strings wrapper,
                          const char *const *command) {
    for (size_t i = 0; i < wrapper.count; i++) {
        if (!strings_add(&launch->arguments, arena, wrapper.items[i])) return false;
    }
    for (; *command; command++) {
        if (!strings_add(&launch->arguments, arena, *command)) return false;
    }
    return true;
}

static bool pack_strings(Strings strings, Buffer *body) {
    bool is_packed = field_add(body, &strings.count, sizeof strings.count);
    for (size_t i = 0; is_packed && i < strings.count; i++) {
        is_packed = field_add_text(body, strings.items[i]);
    }
    return is_packed;
}

bool launch_pack(const Launch *launch, Buffer *body) {
    body->size = 0;
    return field_add(body, &launch->limits, sizeof launch->limits) &&
           field_add_text(body, launch->fallback) && field_add_text(body, launch->directory) &&
           pack_strings(launch->arguments, body) && pack_strings(launch->variables, body);
}

static bool unpack_strings(Strings *strings, const Buffer *body, size_t *offset, Arena *arena) {
    memcpy(&strings->count, field_take(body, offset).bytes, sizeof strings->count);
    strings->items = arena_zeroed(arena, strings->count + 1, sizeof *strings->items);
    for (size_t i = 0; strings->items && i < strings->count; i++) {
        strings->items[i] = field_take(body, offset).bytes;
    }
    return strings->items != NULL;
}

bool launch_unpack(Launch *launch, const Buffer *body, Arena *arena) {
    size_t offset = 0;
    memcpy(&launch->limits, field_take(body, &offset).bytes, sizeof launch->limits);
    launch->fallback = field_take(body, &offset).bytes;
    launch->directory = field_take(body, &offset).bytes;
    return unpack_strings(&launch->arguments, body, &offset, arena) &&
           unpack_strings(&launch->variables, body, &offset, arena);
}
