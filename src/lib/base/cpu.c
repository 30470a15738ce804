#include "base/cpu.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_CPUS = 1 << 15 }; /* four times what Linux can be built for */

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* Reads up to two numbers. "max", a missing number and a missing file all give 0. */
static void read_numbers(const char *directory, const char *name, int64_t numbers[2]) {
    char path[PATH_MAX];
    char line[64];
    numbers[0] = numbers[1] = 0;
    if (snprintf(path, sizeof path, "%s/%s", directory, name) >= (int)sizeof path) return;
    FILE *const file = fopen(path, "re");
    if (!file) return;
    if (fgets(line, sizeof line, file)) {
        char *rest = NULL;
        numbers[0] = strtoll(line, &rest, 10);
        numbers[1] = strtoll(rest, NULL, 10);
    }
    (void)fclose(file);
}

static uint32_t group_quota(const char *directory, bool unified) {
    int64_t quota[2];
    read_numbers(directory, unified ? "cpu.max" : "cpu.cfs_quota_us", quota);
    if (quota[0] <= 0) return UINT32_MAX;
    int64_t period[2] = {quota[1]};
    if (!unified) read_numbers(directory, "cpu.cfs_period_us", period);
    if (period[0] <= 0) return UINT32_MAX;
    const int64_t cpus = (quota[0] - 1) / period[0] + 1;
    return cpus < UINT32_MAX ? (uint32_t)cpus : UINT32_MAX;
}

static uint32_t lineage_quota(const char *mount, const char *group, bool unified) {
    char directory[PATH_MAX];
    const char *const hierarchy = unified ? "" : "/cpu";
    const int length = snprintf(directory, sizeof directory, "%s%s%s", mount, hierarchy,
                                strcmp(group, "/") == 0 ? "" : group);
    if (length >= (int)sizeof directory) return UINT32_MAX;
    uint32_t quota = UINT32_MAX;
    for (;;) {
        quota = smaller(quota, group_quota(directory, unified));
        char *const slash = strrchr(directory + strlen(mount) + strlen(hierarchy), '/');
        if (!slash) return quota;
        *slash = '\0';
    }
}

static bool lists_cpu(char *controllers) {
    for (const char *name; (name = strsep(&controllers, ","));) {
        if (strcmp(name, "cpu") == 0) return true;
    }
    return false;
}

uint32_t cpu_quota(const char *membership, const char *mount) {
    FILE *const file = fopen(membership, "re");
    if (!file) return UINT32_MAX;
    uint32_t quota = UINT32_MAX;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        char *group = line; /* ID:CONTROLLERS:GROUP, with no controllers in version 2 */
        (void)strsep(&group, ":");
        char *const controllers = strsep(&group, ":");
        if (!group) continue;
        const bool unified = *controllers == '\0';
        if (unified || lists_cpu(controllers)) {
            quota = smaller(quota, lineage_quota(mount, group, unified));
        }
    }
    (void)fclose(file);
    return quota;
}

uint32_t cpu_count(void) {
    /* The kernel refuses a mask with fewer bits than the machine has CPUs, and one set has 1024. */
    cpu_set_t allowed[MOST_CPUS / CPU_SETSIZE];
    const int64_t count = sched_getaffinity(0, sizeof allowed, allowed) == 0
                              ? CPU_COUNT_S(sizeof allowed, allowed)
                              : sysconf(_SC_NPROCESSORS_ONLN);
    if (count <= 1) return 1;
    return smaller((uint32_t)count, cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
}

CpuName cpu_name(void) {
    CpuName name = {"unknown"};
    FILE *const file = fopen("/proc/cpuinfo", "re");
    if (!file) return name;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        const char *const value = strstr(line, ": ");
        /* arm64 has no model name, only a part number. */
        if (value && (strncmp(line, "model name", 10) == 0 || strncmp(line, "CPU part", 8) == 0)) {
            const int length = (int)strcspn(value + 2, "\n");
            (void)snprintf(name.text, sizeof name.text, "%.*s", length, value + 2);
            break;
        }
    }
    (void)fclose(file);
    return name;
}
