#include "report/stored/fields.h"

#include "print/escape.h"

void fields_refuse(Fields *fields, const char *key) {
    if (fields->has_failed) return;
    fields->has_failed = true;
    error_set(fields->error, "%s: not a valid report: \"%s\" is missing or wrong", fields->path,
              key);
}

static void *checked(Fields *fields, void *memory) {
    if (!memory && !fields->has_failed) fields->has_failed = !fail_memory(fields->error);
    return memory;
}

void *fields_allocate(Fields *fields, size_t count, size_t size) {
    return checked(fields, arena_zeroed(fields->arena, count, size));
}

uint64_t value_count(Fields *fields, const json_t *value, const char *key) {
    if (json_is_integer(value) && json_integer_value(value) >= 0) {
        return (uint64_t)json_integer_value(value);
    }
    fields_refuse(fields, key);
    return 0;
}

uint64_t field_count(Fields *fields, const json_t *object, const char *key) {
    return value_count(fields, json_object_get(object, key), key);
}

const char *field_text(Fields *fields, const json_t *object, const char *key) {
    const char *const text = json_string_value(json_object_get(object, key));
    if (!text) fields_refuse(fields, key);
    const char *const raw = text ? checked(fields, unescape(fields->arena, text)) : NULL;
    return raw ? raw : "";
}

const char *field_optional_text(Fields *fields, const json_t *object, const char *key) {
    const json_t *const value = json_object_get(object, key);
    return !value || json_is_null(value) ? NULL : field_text(fields, object, key);
}

const json_t *field_array(Fields *fields, const json_t *object, const char *key) {
    const json_t *const array = json_object_get(object, key);
    if (!json_is_array(array)) fields_refuse(fields, key);
    return array;
}
