/* Selects the POSIX strerror_r, which every C library has, over the GNU one. */
#undef _GNU_SOURCE
#define _POSIX_C_SOURCE 200809L

#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    error->out_of_memory = false;
}

void error_set_system(Error *error, int number, const char *format, ...) {
    char what[ERROR_BYTES - CAUSE_BYTES - 2];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    error_set(error, "%s: %s", what, cause_of(number).text);
    error->out_of_memory = number == ENOMEM;
}

Cause cause_of(int number) {
    Cause cause = {OUT_OF_MEMORY};
    if (number != ENOMEM && strerror_r(number, cause.text, sizeof cause.text) != 0) {
        (void)snprintf(cause.text, sizeof cause.text, "system error %d", number);
    }
    return cause;
}
