#include "forest/fault.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void fault_set(Fault *fault, FaultKind kind, const char *format, ...) {
    *fault = (Fault){.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault->cause, sizeof fault->cause, format, arguments);
    va_end(arguments);
}

void fault_set_at(Fault *fault, uint64_t line, uint32_t column, const char *format, ...) {
    *fault = (Fault){.kind = FAULT_MALFORMED, .line = line, .column = column};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault->cause, sizeof fault->cause, format, arguments);
    va_end(arguments);
}

void fault_describe(const Fault *fault, const char *file, Error *error) {
    if (fault->line == 0) {
        error_set(error, "%s: %s", file, fault->cause);
    } else {
        error_set(error, "%s:%" PRIu64 ":%" PRIu32 ": %s", file, fault->line, fault->column,
                  fault->cause);
    }
}
