/* Reads a stored JSON report back, of this release or any earlier one.
 *
 * As a tree, JSON takes ten times the size of its text. So the arrays among a report's members are
 * never built: their items are decoded, handed over and dropped one by one, whatever the layout.
 *
 * The format may be named last, so a member that is wrong is only noted, and later reads give
 * harmless values. Members that a loader does not ask for are ignored. */
#ifndef DACEY_REPORT_STORED_H
#define DACEY_REPORT_STORED_H

#include "report/json.h"

/* The reading of one report. The caller sets its path. */
typedef struct {
    const char *path;
    const char *other_format; /* optional: a second format that fields_open is to accept */
    const char *wrong_key;    /* the first member that was missing or wrong */
    bool is_of_dacey;         /* a report of another format was written by dacey too */
} Fields;

typedef struct {
    void *context;
    /* `item` is from the array named `key`, and lasts only until the call returns. Says whether it
     * was of use: a compressed file may hold only so much in a row that is not. */
    bool (*take)(void *context, const char *key, const json_t *item);
} ItemSink;

/* Returns the report with its arrays left empty, or NULL if it is JSON of another format. It gives
 * up on anything else. No other thread may use Jansson meanwhile. */
json_t *fields_open(Fields *fields, const char *format, ItemSink sink);

bool report_has_format(const json_t *report, const char *format);

/* Frees the report, and gives up if it is NULL or a member was wrong. */
void fields_close(const Fields *fields, const char *format, json_t *report);

/* Notes that the member is missing or wrong. */
void fields_refuse(Fields *fields, const char *key);

uint64_t value_count(Fields *fields, const json_t *value, const char *key);
uint64_t field_count(Fields *fields, const json_t *object, const char *key);

/* 0 if it is missing. */
uint64_t field_optional_count(Fields *fields, const json_t *object, const char *key);

/* Unescaped, and lasting. */
const char *field_text(Fields *fields, const json_t *object, const char *key);

/* NULL if it is missing or null. */
const char *field_optional_text(Fields *fields, const json_t *object, const char *key);

const json_t *field_array(Fields *fields, const json_t *object, const char *key);
bool field_switch(Fields *fields, const json_t *object, const char *key);

#endif
