#include "input/stall.h"

#include <sys/resource.h>

enum {
    SUSPICIOUS_NS = 15 * 1000, /* a small cached file is read faster, and no disk is */
    LONG_NS = 1000 * 1000,
};

bool read_has_stalled(uint64_t elapsed_ns) {
    static _Thread_local int64_t blocks_before, sleeps_before;
    struct rusage usage;
    if (elapsed_ns < SUSPICIOUS_NS || getrusage(RUSAGE_THREAD, &usage) != 0) return false;
    /* A read may also be slow because it is large, or because another thread got the processor.
     * Some file systems count no blocks; there a long sleep has to serve as the sign. */
    const bool has_stalled = usage.ru_inblock != blocks_before ||
                             (elapsed_ns >= LONG_NS && usage.ru_nvcsw != sleeps_before);
    blocks_before = usage.ru_inblock;
    sleeps_before = usage.ru_nvcsw;
    return has_stalled;
}
