/* What a run keeps of a file's verdicts: how many are Yes, and a hash of them all.
 *
 * The verdicts are packed eight to a byte, the first in the lowest bit, and closed with a 1 bit.
 * The hash is FNV-1a of those bytes. So it does not depend on the parts in which the verdicts
 * arrive, and it takes one step for eight cases. Yes, No, No make the one byte 1001 in binary. */
#ifndef DACEY_REPORT_RUN_DIGEST_H
#define DACEY_REPORT_RUN_DIGEST_H

#include "base/hash.h"

typedef struct {
    uint64_t yes, hash;
    uint32_t bits, bit_count; /* the verdicts that do not fill a byte yet */
} VerdictDigest;

#define DIGEST_START ((VerdictDigest){.hash = HASH_START})

/* Each value is VERDICT_NO or VERDICT_YES. */
void digest_add(VerdictDigest *digest, const uint8_t *values, size_t count);

uint64_t digest_hash(const VerdictDigest *digest);

#endif
