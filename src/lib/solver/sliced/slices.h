/* A group of forests in bit slices. A slice is a vector that holds one cell of every forest, a lane
 * each, and a plane is a slice for every cell.
 *
 * A forest arrives with a word for each row. Slicing takes two steps, each a transposition: gather
 * the same row of every forest into a matrix, and then turn that matrix's columns into slices. */
#ifndef DACEY_SOLVER_SLICED_SLICES_H
#define DACEY_SOLVER_SLICED_SLICES_H

#include "solver/sliced/lanes.h"

#include <assert.h>

/* Each plane has a solid row above the grid and one below it, so the grid's rows count from 1. */
typedef struct {
    const Group *group;
    size_t side;
    size_t size; /* slices in a plane */
    Lanes *free; /* the plane of free cells */
    Lanes *work; /* room for PLACES + 1 more planes */
} Slices;

enum {
    /* A row's matrix is padded, so that one lane's rows do not all share the same cache sets. */
    MATRIX_PITCH = ELEMENT_BITS + 2,
    QUAD = 4,                        /* the lanes that are gathered at once: 16 bytes of a matrix */
    ROWS_AT_ONCE = VECTOR_BYTES / 8, /* the rows that one load brings from a forest */
};

ALWAYS_INLINE size_t slices_index(const Slices *slices, Cell cell) {
    return (cell.row + (size_t)1) * slices->side + cell.column;
}

ALWAYS_INLINE uint32_t *slot_of(Lanes *matrices, size_t row, uint32_t lane) {
    return (uint32_t *)&matrices[row * MATRIX_PITCH] + lane;
}

/* Gathers 32 columns from `left` for four lanes, as far as the smallest of them has rows, and
 * returns how many rows that is. Write a0 for the left half of row 0 of forest a, and A0 for its
 * right half. Then with `left` at 0:
 *
 *   loaded       a0 A0 a1 A1    b0 B0 b1 B1    c0 C0 c1 C1    d0 D0 d1 D1
 *   halves       a0 a1 b0 b1                   c0 c1 d0 d1
 *   gathered     a0 b0 c0 d0    a1 b1 c1 d1
 *
 * A vector of 32 bytes does the same for rows 2 and 3 in its upper half. */
ALWAYS_INLINE size_t gather_quad(const Group *group, uint32_t lane, uint32_t left,
                                 Lanes *matrices) {
    const size_t count = forest_in(group, lane)->side;
    if (count < ROWS_AT_ONCE) return 0;
    const uint64_t *words[QUAD];
    UNROLLED for (uint32_t i = 0; i < QUAD; i++) words[i] = forest_in(group, lane + i)->words;
    for (size_t next = 0; next < count; next += ROWS_AT_ONCE) {
        const size_t row = min_size(next, count - ROWS_AT_ONCE); /* the last load may overlap */
        Words halves[2];
        UNROLLED for (size_t i = 0; i < 2; i++) {
            const Words one = (Words)load_bytes(&words[2 * i][row]);
            const Words other = (Words)load_bytes(&words[2 * i + 1][row]);
            halves[i] = left == 0 ? even_words(one, other) : odd_words(one, other);
        }
        const Words gathered[2] = {even_words(halves[0], halves[1]),
                                   odd_words(halves[0], halves[1])};
        UNROLLED for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
            memcpy(slot_of(matrices, row + i, lane),
                   (const uint32_t *)&gathered[i % 2] + i / 2 * QUAD, QUAD * sizeof(uint32_t));
        }
    }
    return count;
}

/* Gathers one lane's rows, from `row` on. */
ALWAYS_INLINE void gather_rest(const Group *group, uint32_t lane, size_t row, uint32_t left,
                               Lanes *matrices) {
    const Forest forest = *forest_in(group, lane);
    for (; row < forest.side; row++) {
        *slot_of(matrices, row, lane) = (uint32_t)(forest.words[row] >> left);
    }
}

/* One stage of transposing a 32x32 bit matrix in each element. It cuts the matrix into squares of
 * side 2 * block, and in each swaps the upper right quarter with the lower left. Blocks of 16, 8,
 * 4, 2 and 1 transpose the whole. Here is a 4x4 matrix, with bit 0 on the left:
 *
 *   a b c d                a b i j                a e i m
 *   e f g h   block 2 ->   e f m n   block 1 ->   b f j n
 *   i j k l                c d k l                c g k o
 *   m n o p                g h o p                d h l p
 *
 * For rows 0 and 2, `differences` is c^i d^j 0 0. XOR with that turns i j into c d, and XOR with it
 * shifted turns c d into i j.
 *
 * `rows` are every `step`th row of the matrix: so few stay in registers for several stages. */
ALWAYS_INLINE void swap_blocks(Lanes *rows, uint32_t count, uint32_t step, uint32_t block) {
    const uint32_t kept = UINT32_MAX / ((1U << block) + 1); /* `block` ones, `block` zeros, ... */
    UNROLLED for (uint32_t i = 0; i < count; i++) {
        if (i * step & block) continue;
        const Lanes differences = (rows[i] >> block ^ rows[i + block / step]) & kept;
        rows[i] ^= differences << block;
        rows[i + block / step] ^= differences;
    }
}

/* From 32 columns of a row in every lane to a slice for each of the first `width` columns. */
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

/* Slices 32 columns from `left`. Rows and lanes that no forest fills become magnets. */
ALWAYS_INLINE void slice_columns(const Slices *slices, uint32_t left) {
    const Group group = *slices->group;
    Lanes *const matrices = slices->work;
    const size_t filled = group.count == LANES ? forest_in(&group, 0)->side : 0;
    memset(&matrices[filled * MATRIX_PITCH], 0,
           (group.side - filled) * MATRIX_PITCH * sizeof *matrices);
    uint32_t lane = 0;
    for (; lane + QUAD <= group.count; lane += QUAD) {
        const size_t done = gather_quad(&group, lane, left, matrices);
        if (done == forest_in(&group, lane + QUAD - 1)->side) continue;
        for (uint32_t i = 0; i < QUAD; i++) gather_rest(&group, lane + i, done, left, matrices);
    }
    for (; lane < group.count; lane++) gather_rest(&group, lane, 0, left, matrices);
    for (uint32_t row = 0; row < group.side; row++) {
        transpose(&matrices[(size_t)row * MATRIX_PITCH], min_size(group.side - left, ELEMENT_BITS),
                  &slices->free[slices_index(slices, cell_at(row, left))]);
    }
}

/* The members rise by side, each has its marks on free cells, and no cell was lost or gained. */
static inline void check_slices(const Slices *slices) {
    const Group *const group = slices->group;
    uint64_t cells = 0;
    for (size_t i = 0; i < slices->size; i++) cells += lanes_count(slices->free[i]);
    for (uint32_t lane = 0; lane < group->count; lane++) {
        const Forest *const forest = forest_in(group, lane);
        assert(lane == 0 || forest_in(group, lane - 1)->side <= forest->side);
        assert(lane_get(&slices->free[slices_index(slices, forest->start)], lane));
        assert(lane_get(&slices->free[slices_index(slices, forest->home)], lane));
        for (uint32_t row = 0; row < forest->side; row++) cells -= count_bits(forest->words[row]);
    }
    assert(cells == 0);
}

/* Fails when memory runs out. */
static inline bool slices_load(Slices *slices, Buffer *scratch, const Group *group) {
    const size_t side = group->side;
    *slices = (Slices){.group = group, .side = side, .size = (side + 2) * side};
    const size_t work_size = max_size((PLACES + 1) * slices->size, side * MATRIX_PITCH);
    slices->free = buffer_scratch(scratch, (slices->size + work_size) * sizeof(Lanes));
    if (!slices->free) return false;
    slices->work = slices->free + slices->size;
    memset(slices->free, 0, side * sizeof(Lanes));
    memset(&slices->free[slices->size - side], 0, side * sizeof(Lanes));
    slice_columns(slices, 0);
    if (side > ELEMENT_BITS) slice_columns(slices, ELEMENT_BITS);
    if (CHECKS_SLOWLY) check_slices(slices);
    return true;
}

#endif
