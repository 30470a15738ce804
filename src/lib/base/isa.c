#include "base/isa.h"

#include <stdlib.h>
#include <strings.h>

Isa isa_best(void) {
#ifdef __x86_64__
    /* The Makefile builds the AVX2 kernels with exactly these extensions. */
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        return ISA_AVX2;
    }
#endif
    return ISA_BASELINE;
}

Isa isa_chosen(void) {
    const char *const wish = getenv("DACEY_ISA");
    return wish && strcasecmp(wish, isa_name(ISA_BASELINE)) == 0 ? ISA_BASELINE : isa_best();
}

const char *isa_name(Isa isa) {
    return isa == ISA_AVX2 ? "avx2" : "baseline";
}
