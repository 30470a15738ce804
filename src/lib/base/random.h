/* SplitMix64. Generated cases depend on every detail here, and they may never change. */
#ifndef DACEY_BASE_RANDOM_H
#define DACEY_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    uint64_t mixed = random->state += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ (mixed >> 31);
}

/* One of many unrelated sequences from a seed. */
static inline Random random_stream(uint64_t seed, uint64_t stream) {
    Random random = {seed};
    random.state = random_next(&random) ^ stream;
    return (Random){random_next(&random)};
}

static inline uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}

/* Both ends are included. */
static inline uint32_t random_between(Random *random, uint32_t least, uint32_t most) {
    return least + random_below(random, most - least + 1);
}

#endif
