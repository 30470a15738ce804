/* A request to stop, polled by long solves and by waits on descriptors. Tokens form a chain:
 * a signal stops the whole program, a deadline one measurement, a fault one input. */
#ifndef DACEY_BASE_CANCEL_H
#define DACEY_BASE_CANCEL_H

#include "base/clock.h"

#include <stdatomic.h>
#include <stdbool.h>

/* The longest that a wait on a descriptor may last before it looks at its token again. */
enum { CANCEL_POLL_MS = 50 };

typedef struct Cancel {
    atomic_bool requested;
    uint64_t deadline_ns; /* on clock_ns; 0 for none */
    const struct Cancel *parent;
} Cancel;

/* Safe in a signal handler. */
static inline void cancel_request(Cancel *cancel) {
    atomic_store(&cancel->requested, true);
}

/* A NULL token is never cancelled. */
static inline bool is_cancelled(const Cancel *cancel) {
    for (; cancel; cancel = cancel->parent) {
        if (atomic_load(&cancel->requested)) return true;
        if (cancel->deadline_ns && clock_ns() >= cancel->deadline_ns) return true;
    }
    return false;
}

/* For hot loops: looks at the token only once in 65,536 steps. */
static inline bool is_cancelled_at(const Cancel *cancel, uint64_t step) {
    return (step & 0xFFFF) == 0xFFFF && is_cancelled(cancel);
}

#endif
