/* How many steps the floods of rule.c may take before they give way to the scan.
 *
 * They get a few steps for nothing, which is enough for a pocket. For the open ground in a sample
 * of the rows, they get about as long as the scan would take over it. What lies around the start
 * and home says nothing of the rest of a forest, and earns none. So a room does not keep the floods
 * in a long corridor, and a tunnel does not keep them out of the open. No verdict depends on this.
 */
#ifndef DACEY_SOLVER_SAMPLE_H
#define DACEY_SOLVER_SAMPLE_H

#include "solver/workspace.h"

enum {
    SAMPLED_ROWS = 8,
    GOLDEN_SECTION = 40503, /* of 65536: its multiples spread evenly, and keep to no period */
    FREE_STEPS = 4,         /* and one more for each 64 rows */
    SHARE_WITHOUT_BLOCK = 16,
};

typedef struct {
    const Forest *forest;
    uint32_t workers; /* who would share the scan */
    uint32_t rows;    /* sampled so far */
    bool has_block;
    uint64_t squares;   /* free 2x2 squares that begin in those rows */
    uint64_t scan_cost; /* of those squares, in 64ths of a step */
    uint64_t steps;     /* allowed so far */
} Sample;

static inline Sample sample_start(const Forest *forest, const Crew *crew) {
    const uint32_t bands = crew_bands(crew, forest->side, forest->side);
    return (Sample){forest, .workers = bands > 1 ? (uint32_t)min_u64(bands, crew->size) : 1};
}

/* The scan pays for the first two squares of each run of squares, and little for the others. Two in
 * each word are not counted: a wide corridor has those, and the floods are slow in it too. */
static inline void sample_a_row(Sample *sample) {
    const Forest *const forest = sample->forest;
    const uint32_t row = (++sample->rows * GOLDEN_SECTION & 0xFFFF) * (forest->side - 1) >> 16;
    for (size_t i = 0; i < words_per_row(forest->side); i++) {
        const uint64_t pairs = forest_row(forest, row)[i] & forest_row(forest, row + 1)[i];
        const uint64_t squares = pairs & pairs >> 1;
        if (!squares) continue;
        const uint32_t paid = count_bits(squares & ~(squares << 1 & squares << 2));
        sample->scan_cost += 16 + 24 * (max_u64(paid, 2) - 2);
        sample->squares += count_bits(squares);
        sample->has_block |= (squares & squares >> 1) != 0;
    }
}

/* Samples rows only as the steps run out. Without a block the rule can only say No, so the floods
 * get just a share of their steps until they or the sample have seen one. */
static inline bool sample_allows(Sample *sample, uint64_t step, bool saw_block) {
    const uint64_t side = sample->forest->side;
    while (step >= sample->steps) {
        uint64_t earned = sample->scan_cost * side / SAMPLED_ROWS / 64 / sample->workers;
        if (!saw_block && !sample->has_block) earned /= SHARE_WITHOUT_BLOCK;
        sample->steps = FREE_STEPS + side / 64 + earned;
        if (step < sample->steps) break;
        if (sample->rows == SAMPLED_ROWS) return false;
        sample_a_row(sample);
    }
    return true;
}

/* Whether a third of the cells begin a free square, as they do with under 24% of magnets. */
static inline bool sample_is_wide_open(Sample *sample) {
    while (sample->rows < SAMPLED_ROWS) sample_a_row(sample);
    return 3 * sample->squares >= SAMPLED_ROWS * (uint64_t)sample->forest->side;
}

#endif
