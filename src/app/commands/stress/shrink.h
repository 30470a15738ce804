/* Makes a failing input as small as it can. Of two inputs the smaller has fewer cases, or as many
 * with fewer cells, or else simpler ones. It takes the same steps whenever the program behaves the
 * same. */
#ifndef DACEY_COMMANDS_STRESS_SHRINK_H
#define DACEY_COMMANDS_STRESS_SHRINK_H

#include "commands/stress/forests.h"

#define NO_SUSPECT SIZE_MAX

typedef enum {
    TRY_DIFFERS, /* the program passes, or fails in another way */
    TRY_FAILS,   /* in the same way as at first */
    TRY_STOPPED, /* it was not run, and nothing more will be */
} TryResult;

/* With TRY_FAILS it may set `suspect` to the index of the case that is likely to blame. */
typedef TryResult TryInput(void *context, const Forests *cases, size_t *suspect);

typedef struct {
    void *context;
    TryInput *try_input;
    /* The latest input that failed is the smallest so far, and is now in the caller's cases. */
    void (*keep)(void *context);
    uint64_t seed;
    uint64_t inputs_to_find; /* how many inputs the search made before one failed */
    const Cancel *cancel;
} ShrinkRequest;

/* `cases` must fail, and are left as the smallest input that was seen to fail. Returns false if it
 * was stopped before it had run out of steps. */
bool shrink(Forests *cases, size_t suspect, const ShrinkRequest *request);

#endif
