/* Turns text into the value of a setting, alike for a flag and for a key. Errors give the cause;
 * the caller adds the place. */
#ifndef DACEY_CONFIG_VALUE_H
#define DACEY_CONFIG_VALUE_H

#include "config/table.h"

/* Where a value goes, and where it comes from. */
typedef struct {
    Arena *arena;
    const char *directory; /* of the config; empty for the command line */
    void *field;
} Destination;

/* To a list of strings, it adds one. `text` must outlive the settings. */
bool value_parse(const Setting *setting, const char *text, Destination to, Error *error);

/* A program that runs without a shell. `words` must not be empty. */
bool value_set_program(Strings words, Destination to, Error *error);

#endif
