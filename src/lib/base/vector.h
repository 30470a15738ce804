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

/* Each back end has three functions that the operators of C cannot express:
 *
 *   mask_of      makes a bit of each byte of a comparison, which is all ones or all zeros
 *   even_words   takes a0 a2 b0 b2 from the words a0 a1 a2 a3 and b0 b1 b2 b3
 *   odd_words    takes a1 a3 b1 b3
 *
 * The last two treat each 16 bytes of a wider vector on their own. */
#if defined(KERNEL_AVX2)
#include <immintrin.h>

ALWAYS_INLINE uint32_t mask_of(Bytes comparison) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)comparison);
}

ALWAYS_INLINE Words even_words(Words a, Words b) {
    return (Words)_mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(2, 0, 2, 0));
}

ALWAYS_INLINE Words odd_words(Words a, Words b) {
    return (Words)_mm256_shuffle_ps((__m256)a, (__m256)b, _MM_SHUFFLE(3, 1, 3, 1));
}

#elif defined(__SSE2__)
#include <emmintrin.h>

ALWAYS_INLINE uint32_t mask_of(Bytes comparison) {
    return (uint32_t)_mm_movemask_epi8((__m128i)comparison);
}

ALWAYS_INLINE Words even_words(Words a, Words b) {
    return (Words)_mm_shuffle_ps((__m128)a, (__m128)b, _MM_SHUFFLE(2, 0, 2, 0));
}

ALWAYS_INLINE Words odd_words(Words a, Words b) {
    return (Words)_mm_shuffle_ps((__m128)a, (__m128)b, _MM_SHUFFLE(3, 1, 3, 1));
}

#elif defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>

ALWAYS_INLINE uint32_t mask_of(Bytes comparison) {
    /* NEON cannot gather top bits: give each byte its own bit, and add up each half. */
    const Bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint8x16_t bits = (uint8x16_t)(comparison & weights);
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

ALWAYS_INLINE Words even_words(Words a, Words b) {
    return (Words)vuzp1q_u32((uint32x4_t)a, (uint32x4_t)b);
}

ALWAYS_INLINE Words odd_words(Words a, Words b) {
    return (Words)vuzp2q_u32((uint32x4_t)a, (uint32x4_t)b);
}

#else /* Any other processor: the compiler turns the vectors into plain words. */

/* Byte i keeps only its bit i, so the bytes 00 FF FF 00 ... become 00 02 04 00 ... Multiplying by
 * 0x0101010101010101 then adds all eight into the top byte, with no carry: 06. */
ALWAYS_INLINE uint32_t mask_of(Bytes comparison) {
    uint64_t halves[2];
    memcpy(halves, &comparison, sizeof halves);
    uint32_t mask = 0;
    UNROLLED for (uint32_t i = 0; i < 2; i++) {
        const uint64_t bits = halves[i] & UINT64_C(0x8040201008040201);
        mask |= (uint32_t)(bits * UINT64_C(0x0101010101010101) >> 56) << 8 * i;
    }
    return mask;
}

ALWAYS_INLINE Words even_words(Words a, Words b) {
    return (Words){a[0], a[2], b[0], b[2]};
}

ALWAYS_INLINE Words odd_words(Words a, Words b) {
    return (Words){a[1], a[3], b[1], b[3]};
}
#endif

#endif
