/* One case: a square grid packed to a bit per cell, with its start and its home. */
#ifndef DACEY_FOREST_FOREST_H
#define DACEY_FOREST_FOREST_H

#include "base/bits.h"
#include "forest/die.h"

#include <stdbool.h>
#include <stddef.h>

enum { MIN_SIDE = 2, MAX_SIDE = 16384, WORD_BITS = 64 };

typedef struct {
    uint16_t row, column;
} Cell;

/* Bit c % 64 of word c / 64 of a row is set if column c is free. Bits past the side are 0. */
typedef struct {
    const uint64_t *words; /* borrowed */
    uint32_t side;
    Cell start, home;
} Forest;

static inline Cell cell_at(uint32_t row, uint32_t column) {
    return (Cell){(uint16_t)row, (uint16_t)column};
}

static inline bool same_cell(Cell a, Cell b) {
    return a.row == b.row && a.column == b.column;
}

/* 0 or 1, as on a chessboard. */
static inline uint32_t cell_colour(Cell cell) {
    return (uint32_t)(cell.row + cell.column) % 2;
}

/* A step off the top or left edge wraps to 65535, which is outside every forest. */
static inline Cell cell_after(Cell cell, Roll roll) {
    return (Cell){(uint16_t)(cell.row + (roll == DOWN) - (roll == UP)),
                  (uint16_t)(cell.column + (roll == RIGHT) - (roll == LEFT))};
}

static inline size_t words_per_row(uint32_t side) {
    return (side + WORD_BITS - 1) / WORD_BITS;
}

static inline const uint64_t *forest_row(const Forest *forest, uint32_t row) {
    return forest->words + row * words_per_row(forest->side);
}

static inline size_t forest_cells(const Forest *forest) {
    return (size_t)forest->side * forest->side;
}

static inline size_t forest_index(const Forest *forest, Cell cell) {
    return (size_t)cell.row * forest->side + cell.column;
}

/* False for a magnet and for any cell outside the grid. */
static inline bool forest_is_free(const Forest *forest, Cell cell) {
    return cell.row < forest->side && cell.column < forest->side &&
           (forest_row(forest, cell.row)[cell.column / WORD_BITS] & bit(cell.column % WORD_BITS));
}

/* The character that stands for the cell in a case file. */
static inline char forest_symbol(const Forest *forest, Cell cell) {
    if (same_cell(cell, forest->start)) return 'S';
    if (same_cell(cell, forest->home)) return 'H';
    return forest_is_free(forest, cell) ? '.' : '*';
}

#endif
