/* Why an input has no result. */
#ifndef DACEY_FOREST_FAULT_H
#define DACEY_FOREST_FAULT_H

#include "base/error.h"

#include <stdint.h>

typedef enum {
    FAULT_NONE,
    FAULT_MALFORMED,  /* the text breaks the format or a limit */
    FAULT_UNREADABLE, /* the system would not give us the text */
    FAULT_UNWRITABLE, /* nor take its verdicts */
    FAULT_SOLVER,     /* an external solver failed */
    FAULT_MEMORY,
    FAULT_CANCELLED,
} FaultKind;

typedef struct {
    FaultKind kind;
    uint32_t column;
    uint64_t line; /* from 1; 0 if the fault has no place in the text */
    char cause[256];
} Fault;

void fault_set(Fault *fault, FaultKind kind, const char *format, ...) PRINTF_LIKE(3);
void fault_set_at(Fault *fault, uint64_t line, uint32_t column, const char *format, ...)
    PRINTF_LIKE(4);

/* For `return fail_as(...)`, like `fail`. */
#define fail_as(...) (fault_set(__VA_ARGS__), false)
#define fail_for_memory(fault) fail_as(fault, FAULT_MEMORY, OUT_OF_MEMORY)

/* Writes "FILE:LINE:COLUMN: cause", or "FILE: cause". */
void fault_describe(const Fault *fault, const char *file, Error *error);

#endif
