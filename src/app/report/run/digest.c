#include "report/run/digest.h"

#include <endian.h>

static void add_bits(VerdictDigest *digest, uint32_t bits, uint32_t count) {
    digest->bits |= bits << digest->bit_count;
    digest->bit_count += count;
    if (digest->bit_count < 8) return;
    digest->hash = hash_bytes(digest->hash, &(uint8_t){(uint8_t)digest->bits}, 1);
    digest->bits >>= 8;
    digest->bit_count -= 8;
}

/* A multiplication adds up shifted copies of a word. With the first constant, the top byte gets the
 * sum of the eight values; with the second it gets value i as bit i. For the values 1, 0, 1, 0, 0,
 * 0, 0, 0 that is 2, and 101 in binary. */
void digest_add(VerdictDigest *digest, const uint8_t *values, size_t count) {
    VerdictDigest sum = *digest; /* a copy stays in registers */
    for (uint64_t word = 0; count >= sizeof word; values += sizeof word, count -= sizeof word) {
        memcpy(&word, values, sizeof word);
        sum.yes += word * UINT64_C(0x0101010101010101) >> 56;
        add_bits(&sum, (uint32_t)(le64toh(word) * UINT64_C(0x0102040810204080) >> 56), 8);
    }
    for (size_t i = 0; i < count; i++) {
        sum.yes += values[i];
        add_bits(&sum, values[i], 1);
    }
    *digest = sum;
}

uint64_t digest_hash(const VerdictDigest *digest) {
    return hash_bytes(digest->hash, &(uint8_t){(uint8_t)(digest->bits | 1U << digest->bit_count)},
                      1);
}
