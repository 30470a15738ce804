/* A group of forests in bit slices: a vector for each cell, with a bit for each forest.
 * Part of sliced_kernel.c, and so compiled once per back end. */
#ifndef DACEY_SOLVER_SLICED_SLICES_H
#define DACEY_SOLVER_SLICED_SLICES_H

#include "base/vector.h"
#include "solver/sliced/sliced.h"

/* Lane n is bit n / ELEMENTS of element n % ELEMENTS. */
typedef Words Lanes;

enum { ELEMENT_BITS = 32, ELEMENTS = VECTOR_BYTES / 4, LANES = ELEMENTS * ELEMENT_BITS };

/* Each plane has a solid row above and below the grid, and a solid column between rows. */
typedef struct {
    const Group *group;
    size_t side, pitch, size;
    Lanes all; /* the lanes in use */
    Lanes *free;
    Lanes *work; /* room for PLACES + 1 more planes */
} Slices;

ALWAYS_INLINE void lane_set(Lanes *lanes, uint32_t lane) {
    (*lanes)[lane % ELEMENTS] |= 1U << lane / ELEMENTS;
}

ALWAYS_INLINE uint32_t lane_get(const Lanes *lanes, uint32_t lane) {
    return (*lanes)[lane % ELEMENTS] >> lane / ELEMENTS & 1;
}

ALWAYS_INLINE uint32_t lanes_count(Lanes lanes) {
    uint32_t count = 0;
    uint64_t words[VECTOR_BYTES / 8];
    memcpy(words, &lanes, sizeof words);
    UNROLLED for (uint32_t i = 0; i < VECTOR_BYTES / 8; i++) count += count_bits(words[i]);
    return count;
}

ALWAYS_INLINE size_t slices_index(const Slices *slices, Cell cell) {
    return (cell.row + (size_t)1) * slices->pitch + cell.column;
}

ALWAYS_INLINE const Forest *slices_forest(const Slices *slices, uint32_t lane) {
    return &slices->group->forests[slices->group->members[lane]];
}

/* Swaps the off-diagonal blocks of one size in a 32x32 bit matrix per element. `rows` are every
 * `step`th row of the matrix; few enough of them stay in registers for several sizes. */
ALWAYS_INLINE void swap_blocks(Lanes *rows, uint32_t count, uint32_t step, uint32_t block) {
    const uint32_t kept = UINT32_MAX / ((1U << block) + 1); /* `block` ones, `block` zeros, ... */
    UNROLLED for (uint32_t i = 0; i < count; i++) {
        if (i * step & block) continue;
        const Lanes swapped = (rows[i] >> block ^ rows[i + block / step]) & kept;
        rows[i] ^= swapped << block;
        rows[i + block / step] ^= swapped;
    }
}

/* From 32 columns of a row in every lane to a vector per column, for `width` columns. */
static inline void transpose(Lanes matrix[ELEMENT_BITS], size_t width, Lanes *columns) {
    for (uint32_t first = 0; first < 4; first++) {
        Lanes rows[8];
        UNROLLED for (uint32_t i = 0; i < 8; i++) rows[i] = matrix[first + 4 * i];
        swap_blocks(rows, 8, 4, 16);
        swap_blocks(rows, 8, 4, 8);
        swap_blocks(rows, 8, 4, 4);
        UNROLLED for (uint32_t i = 0; i < 8; i++) matrix[first + 4 * i] = rows[i];
    }
    for (size_t first = 0; first < width; first += 4) {
        Lanes rows[4];
        UNROLLED for (uint32_t i = 0; i < 4; i++) rows[i] = matrix[first + i];
        swap_blocks(rows, 4, 1, 2);
        swap_blocks(rows, 4, 1, 1);
        UNROLLED for (uint32_t i = 0; i < 4; i++) {
            if (first + i < width) columns[first + i] = rows[i];
        }
    }
}

/* A matrix per row, padded so that one lane's rows do not all fall into the same cache sets. */
enum { MATRIX_PITCH = ELEMENT_BITS + 2 };

/* Slices 32 columns from `left`, by way of `matrices`. */
static inline void slice_columns(const Slices *slices, uint32_t left, Lanes *matrices) {
    const bool is_filled =
        slices->group->count == LANES && slices_forest(slices, 0)->side == slices->side;
    if (!is_filled) memset(matrices, 0, slices->side * MATRIX_PITCH * sizeof *matrices);
    for (uint32_t lane = 0; lane < slices->group->count; lane++) {
        const Forest forest = *slices_forest(slices, lane);
        uint32_t *const slots = (uint32_t *)matrices + lane;
        UNROLLED_BY_4 for (size_t row = 0; row < forest.side; row++) {
            memcpy(&slots[row * MATRIX_PITCH * ELEMENTS],
                   (const char *)&forest.words[row] + left / 8, sizeof *slots);
        }
    }
    for (uint32_t row = 0; row < slices->side; row++) {
        transpose(&matrices[(size_t)row * MATRIX_PITCH],
                  min_size(slices->side - left, ELEMENT_BITS),
                  &slices->free[slices_index(slices, cell_at(row, left))]);
    }
}

static inline bool slices_load(Slices *slices, Buffer *scratch, const Group *group) {
    const size_t side = group->side;
    *slices = (Slices){.group = group, .side = side, .pitch = side + 1};
    slices->size = (side + 2) * slices->pitch;
    const size_t work_size = max_size((PLACES + 1) * slices->size, side * MATRIX_PITCH);
    slices->free = buffer_scratch(scratch, (slices->size + work_size) * sizeof(Lanes));
    if (!slices->free) return false;
    slices->work = slices->free + slices->size;
    memset(slices->free, 0, slices->size * sizeof(Lanes));
    for (uint32_t left = 0; left < side; left += ELEMENT_BITS) {
        slice_columns(slices, left, slices->work);
    }
    for (uint32_t i = 0; i < ELEMENTS; i++) {
        slices->all[i] = (uint32_t)low_bits((group->count + ELEMENTS - 1 - i) / ELEMENTS);
    }
    return true;
}

#endif
