/* The vector back ends, and the choice among them at run time. */
#ifndef DACEY_BASE_ISA_H
#define DACEY_BASE_ISA_H

typedef enum { ISA_BASELINE, ISA_AVX2 } Isa;

/* Lists a kernel's builds in the order of Isa, for a table indexed by it. */
#ifdef __x86_64__
#define KERNEL_BUILDS(name) &name##_BASELINE, &name##_AVX2
#else
#define KERNEL_BUILDS(name) &name##_BASELINE
#endif

/* The best back end that this processor runs. Every lower one runs too. */
Isa isa_best(void);

/* The best back end, unless DACEY_ISA is "baseline". */
Isa isa_chosen(void);

const char *isa_name(Isa isa);

#endif
