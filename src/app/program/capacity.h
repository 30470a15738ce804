/* How much memory and stack the machine has to give to programs. */
#ifndef DACEY_PROGRAM_CAPACITY_H
#define DACEY_PROGRAM_CAPACITY_H

#include <stdint.h>

typedef struct {
    uint64_t memory_bytes; /* for all programs together: 7/8 of its own or its cgroup's */
    uint64_t user_stack;   /* `ulimit -s` */
    uint64_t large_stack;  /* as a contest's judge would give, and never less than the user's */
} Capacity;

Capacity machine_capacity(void);

#endif
