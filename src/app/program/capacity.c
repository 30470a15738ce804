#include "program/capacity.h"

#include "base/cpu.h"
#include "program/process.h"

/* A stack may take a share of the memory, so that endless recursion ends before the memory does.
 * Each of a program's threads reserves as much as the limit too, so where address space is rationed
 * the share is far smaller. It stays finite: with no limit, glibc gives a thread a small stack. */
Capacity machine_capacity(void) {
    enum { JUDGE_STACK_BYTES = 1 << 30, STACKS_IN_MEMORY = 4, STACKS_IN_ADDRESS_SPACE = 128 };
    const uint64_t memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t space = min_u64(limit_on(RLIMIT_AS).rlim_cur, limit_on(RLIMIT_DATA).rlim_cur);
    char overcommit[2];
    read_small_file(AT_FDCWD, "/proc/sys/vm/overcommit_memory", overcommit, sizeof overcommit);
    if (*overcommit == '2') space = min_u64(space, memory);
    const uint64_t share = min_u64(memory / STACKS_IN_MEMORY, space / STACKS_IN_ADDRESS_SPACE);
    const struct rlimit stack = limit_on(RLIMIT_STACK);
    const uint64_t raised = min_u64(min_u64(JUDGE_STACK_BYTES, share), stack.rlim_max);
    const uint64_t usable = min_u64(memory, memory_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
    return (Capacity){
        .memory_bytes = usable - usable / 8,
        .user_stack = stack.rlim_cur,
        .large_stack = max_u64(stack.rlim_cur, raised),
    };
}
