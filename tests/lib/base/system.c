#include "base/cpu.h"
#include "print/escape.h"
#include "support/harness.h"

static const struct {
    const char *script;
    uint32_t cpus;
} QUOTAS[] = {
    {"echo 0::/ >self; echo max 100000 >fs/cpu.max", UINT32_MAX},
    {"echo 0::/ >self; echo 150000 100000 >fs/cpu.max", 2},
    {"echo 0::/a/b >self; echo 300000 100000 >fs/a/cpu.max; echo 900000 100000 >fs/a/b/cpu.max", 3},
    {"echo 4:cpu,cpuacct:/ >self; echo 50000 >fs/cpu/cpu.cfs_quota_us; echo 100000 "
     ">fs/cpu/cpu.cfs_period_us",
     1},
    {"echo 4:cpu:/ >self; echo -1 >fs/cpu/cpu.cfs_quota_us; echo 100000 >fs/cpu/cpu.cfs_period_us",
     UINT32_MAX},
};

TEST_EACH(cgroup_quotas_round_up, COUNT_OF(QUOTAS)) {
    succeed("mkdir -p fs/a/b fs/cpu");
    succeed(QUOTAS[_i].script);
    ck_assert_uint_eq(cpu_quota("self", "fs"), QUOTAS[_i].cpus);
}

static const char *const ESCAPES[][2] = {
    {"plain \xE6\x97\xA5", "plain \xE6\x97\xA5"},
    {"a\\x41\n\x1B\x7F", "a\\\\x41\\x0A\\x1B\\x7F"},
    {"\xFF\xC0\x80\xED\xA0\x80\xE2\x82", "\\xFF\\xC0\\x80\\xED\\xA0\\x80\\xE2\\x82"},
    {"\xC2\x9B\xEF\xBF\xBF", "\\xC2\\x9B\\xEF\\xBF\\xBF"},
};

TEST_EACH(names_are_escaped_and_recovered, COUNT_OF(ESCAPES)) {
    Arena arena = {0};
    char *const text = escape(ESCAPES[_i][0]);
    ck_assert_str_eq(text, ESCAPES[_i][1]);
    ck_assert_str_eq(unescape(&arena, text), ESCAPES[_i][0]);
    free(text);
    arena_free(&arena);
}
