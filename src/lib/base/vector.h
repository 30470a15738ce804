/* The vocabulary of the *_kernel.c files, each of which is compiled once per back end.
 * All that differs between instruction sets is here. */
#ifndef DACEY_BASE_VECTOR_H
#define DACEY_BASE_VECTOR_H

#include "base/bits.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the kernels load parts of words");

#ifdef KERNEL_AVX2
#define KERNEL(name) name##_AVX2
enum { VECTOR_BYTES = 32 };
#else
#define KERNEL(name) name##_BASELINE
enum { VECTOR_BYTES = 16 };
#endif

typedef uint8_t Bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t SignedBytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t Words __attribute__((vector_size(VECTOR_BYTES), may_alias));

ALWAYS_INLINE Bytes load_bytes(const void *memory) {
    Bytes bytes;
    memcpy(&bytes, memory, sizeof bytes);
    return bytes;
}

/* The comparison operators give all ones or all zeros in each byte; mask_of makes that a bit each.
 */
#if defined(KERNEL_AVX2)
#include <immintrin.h>
ALWAYS_INLINE uint32_t mask_of(Bytes comparison) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)comparison);
}
#elif defined(__SSE2__)
#include <emmintrin.h>
ALWAYS_INLINE uint32_t mask_of(Bytes comparison) {
    return (uint32_t)_mm_movemask_epi8((__m128i)comparison);
}
#elif defined(__aarch64__)
#include <arm_neon.h>
ALWAYS_INLINE uint32_t mask_of(Bytes comparison) {
    /* NEON cannot gather top bits: give each byte its own bit, and add up each half. */
    const Bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint8x16_t bits = (uint8x16_t)(comparison & weights);
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
#else
#error "dacey has vector back ends for x86-64 and arm64 only"
#endif

#endif
