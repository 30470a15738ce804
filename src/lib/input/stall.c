#include "input/stall.h"

#include "base/buffer.h"

#include <sys/resource.h>

enum {
    SUSPICIOUS_NS = 15 * 1000, /* a small cached file is read faster, and no disk is */
    LONG_NS = 500 * 1000,
    MOST_PATIENCE = 63,
};

/* Of one thread. */
typedef struct {
    int64_t blocks, sleeps; /* as the system last counted them */
    uint32_t long_reads;    /* in a row */
    size_t patience;        /* slow reads to let pass, since the last ones had not stalled */
    size_t passed;
} History;

/* A read may also be slow because it is large or compressed, or because another thread got the
 * processor, so the system is asked whether it has fetched blocks for this thread. Some file
 * systems count none; there long sleeps in a row have to serve as the sign. */
bool read_has_stalled(uint64_t elapsed_ns) {
    static _Thread_local History history;
    history.long_reads = elapsed_ns >= LONG_NS ? history.long_reads + 1 : 0;
    struct rusage usage;
    if (elapsed_ns < SUSPICIOUS_NS || history.passed++ < history.patience ||
        getrusage(RUSAGE_THREAD, &usage) != 0) {
        return false;
    }
    const bool has_stalled = usage.ru_inblock != history.blocks ||
                             (history.long_reads > 1 && usage.ru_nvcsw != history.sleeps);
    history.blocks = usage.ru_inblock;
    history.sleeps = usage.ru_nvcsw;
    history.passed = 0;
    history.patience = has_stalled ? 0 : min_size(2 * history.patience + 1, MOST_PATIENCE);
    return has_stalled;
}
