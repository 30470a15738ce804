/* Reads a JSON object in little memory, however long its arrays are and whatever its layout.
 *
 * As a tree, JSON takes ten times the size of its text. So the arrays among the object's members
 * are never built: their items are decoded, handed over and dropped one by one. */
#ifndef DACEY_REPORT_STORED_STREAM_H
#define DACEY_REPORT_STORED_STREAM_H

#include "base/error.h"

#include <jansson.h>

typedef struct {
    void *context;
    /* `item` is from the array named `key`, and lasts only until the call returns. */
    void (*take)(void *context, const char *key, const json_t *item);
} ItemSink;

/* Returns the object with those arrays left empty, for the caller to free; or NULL. A file that
 * holds an array gives an empty object. */
json_t *stream_object(const char *path, ItemSink sink, Error *error);

#endif
