#include "report/run/digest.h"
#include "base/buffer.h"
#include "support/harness.h"

enum { MOST_VERDICTS = 70 };

TEST(the_hash_is_that_of_the_packed_verdicts_in_parts_of_any_size) {
    Random random = {1};
    for (size_t count = 0; count <= MOST_VERDICTS; count++) {
        uint8_t values[MOST_VERDICTS + 1];
        uint8_t packed[MOST_VERDICTS / 8 + 1] = {0};
        uint64_t yes = 0;
        for (size_t i = 0; i < count; i++) yes += values[i] = (uint8_t)random_below(&random, 2);
        values[count] = 1;
        for (size_t i = 0; i <= count; i++) packed[i / 8] |= (uint8_t)(values[i] << i % 8);
        bool is_right = true;
        for (size_t part = 1; part <= count + 1; part++) {
            VerdictDigest digest = DIGEST_START;
            for (size_t at = 0; at < count; at += part) {
                digest_add(&digest, values + at, min_size(part, count - at));
            }
            is_right &= digest.yes == yes &&
                        digest_hash(&digest) == hash_bytes(HASH_START, packed, count / 8 + 1);
        }
        ck_assert_msg(is_right, "wrong for %zu verdicts", count);
    }
}

#define HASHES " --json - | grep -o '\"verdicts_hash\": [^,]*'"

/* Yes, No, No, Yes, No and the closing 1 are the byte 0x29. */
TEST(a_report_has_the_hash_however_the_run_was_cut) {
    expect("dacey run sample.in" HASHES, 0, "\"verdicts_hash\": \"af63a44c86018d64\"\n", "");
    expect("echo junk >bad.in; dacey run bad.in" HASHES, 3, "\"verdicts_hash\": null\n", "bad.in");
    expect("dacey merge \"$SOURCE\"/tests/stored/run-1-*.json" HASHES " | uniq", 3,
           "\"verdicts_hash\": null\n", "bad.in");
    expect("dacey gen mixed --cases 999 --size 5 >x.in\n"
           "for flags in '-j 1' '-j 3 --chunk-size 100' '--solver queue --chunk-size 999'; do\n"
           "  dacey run x.in $flags" HASHES "; done | uniq | grep -c '\"[0-9a-f]\\{16\\}\"'",
           0, "1\n", "");
}
