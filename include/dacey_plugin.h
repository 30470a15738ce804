/* A solver of your own, which dacey loads with `--solver ./mine.so`. Build it with
 *
 *     cc -O2 -shared -fPIC mine.c -o mine.so
 *
 * This header stands alone, and a plug-in links against nothing of dacey's. */
#ifndef DACEY_PLUGIN_H
#define DACEY_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DACEY_PLUGIN_ABI 1

/* Rows and columns count from 0, from the top left. The start and the home are free cells. */
typedef struct dacey_forest {
    /* Bit c % 64 of rows[r * words_per_row + c / 64] is set if the cell is free. */
    const uint64_t *rows;
    uint32_t side, words_per_row;
    uint32_t start_row, start_column, home_row, home_column;
} dacey_forest;

typedef struct dacey_plugin {
    uint32_t abi;      /* DACEY_PLUGIN_ABI */
    uint32_t max_side; /* it is never given a larger forest */
    const char *name;
    void *(*create)(void);        /* optional: state for one worker; NULL is a failure */
    void (*destroy)(void *state); /* optional */
    /* Sets each is_yes to 0 or 1, and returns 0. Workers call it at the same time. The forests last
     * until it returns. */
    int (*solve)(void *state, const dacey_forest *forests, size_t count, uint8_t *is_yes);
} dacey_plugin;

/* The one function that a plug-in defines. What it returns must last as long as the process. */
#ifdef __GNUC__
__attribute__((visibility("default")))
#endif
const dacey_plugin *
dacey_plugin_entry(void);

#ifdef __cplusplus
}
#endif

#endif
