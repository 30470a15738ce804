/* It shares no code with the engine, or a slower engine would hide its own slowdown. Like the
 * solvers it keeps several units busy and mispredicts branches: a single chain of dependent steps
 * would not feel a neighbour on the same core. */
#include "measure/calibration.h"

enum { STEPS = 1 << 20, SLOTS = 4096, STREAMS = 4 };

uint64_t calibration_run(void) {
    uint64_t slots[SLOTS] = {0};
    uint64_t states[STREAMS] = {1, 2, 3, 4};
    volatile uint64_t taken = 0; /* volatile, so that its branch stays a branch */
    for (uint32_t step = 0; step < STEPS; step++) {
        for (uint32_t i = 0; i < STREAMS; i++) {
            states[i] ^= states[i] << 13;
            states[i] ^= states[i] >> 7;
            states[i] ^= states[i] << 17;
            slots[states[i] % SLOTS] += states[i];
        }
        if (states[0] % 8 == 0) taken = taken + slots[step % SLOTS];
    }
    return taken;
}
