/* Reads the members of a stored report. The first problem sticks, and later reads give harmless
 * values, so a loader checks once at its end. Members that it does not ask for are ignored. */
#ifndef DACEY_REPORT_STORED_FIELDS_H
#define DACEY_REPORT_STORED_FIELDS_H

#include "print/json.h"

typedef struct {
    const char *path;
    Arena *arena;
    Error *error;
    bool has_failed;
} Fields;

/* Reads a report, and checks its format and version. The caller frees it. */
json_t *report_load(const char *path, const char *format, Error *error);

void fields_refuse(Fields *fields, const char *key);

/* Room for `count` items, or NULL after a failure. */
void *fields_allocate(Fields *fields, size_t count, size_t size);

uint64_t value_count(Fields *fields, const json_t *value, const char *key);
uint64_t field_count(Fields *fields, const json_t *object, const char *key);

/* Unescaped. */
const char *field_text(Fields *fields, const json_t *object, const char *key);

/* NULL if it is missing or null. */
const char *field_optional_text(Fields *fields, const json_t *object, const char *key);

const json_t *field_array(Fields *fields, const json_t *object, const char *key);

#endif
