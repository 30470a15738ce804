/* Tells files that are not in the page cache from those that are, at no cost to the latter. */
#ifndef DACEY_INPUT_STALL_H
#define DACEY_INPUT_STALL_H

#include <stdbool.h>
#include <stdint.h>

/* Tells whether the read that this thread has just made, which took `elapsed_ns`, had to wait for
 * storage. Then the files after it are likely to be cold too, and are worth prefetching. */
bool read_has_stalled(uint64_t elapsed_ns);

#endif
