/* What the families draw with. C leaves the order of a call's arguments open, so no expression in
 * a family may draw two random numbers. */
#ifndef DACEY_GENERATE_FAMILY_DRAW_H
#define DACEY_GENERATE_FAMILY_DRAW_H

#include "generate/family.h"

/* One of the square's eight symmetries, so that a pattern need be drawn only one way round. */
typedef struct {
    bool flips_rows, flips_columns, transposes;
} View;

enum { VIEWS = 8 };

/* Each returns false when it is cancelled. */
typedef bool Draw(Generator *generator);

Draw draw_edges;

static inline View view_at(uint32_t index) {
    return (View){.flips_rows = index & 1, .flips_columns = index & 2, .transposes = index & 4};
}

static inline Cell cell_in_view(View view, uint32_t side, Cell cell) {
    const uint32_t row = view.flips_rows ? side - 1 - cell.row : cell.row;
    const uint32_t column = view.flips_columns ? side - 1 - cell.column : cell.column;
    return view.transposes ? cell_at(column, row) : cell_at(row, column);
}

/* `words` are the rows of a forest of this side. */
static inline void set_cell(uint64_t *words, uint32_t side, Cell cell, bool is_free) {
    uint64_t *const word = &words[cell.row * words_per_row(side) + cell.column / WORD_BITS];
    const uint64_t mask = bit(cell.column % WORD_BITS);
    *word = is_free ? *word | mask : *word & ~mask;
}

static inline uint32_t below(Generator *generator, uint32_t bound) {
    return random_below(&generator->random, bound);
}

static inline uint32_t between(Generator *generator, uint32_t least, uint32_t most) {
    return random_between(&generator->random, least, most);
}

static inline Cell any_cell(Generator *generator) {
    const uint32_t row = below(generator, generator->forest.side);
    return cell_at(row, below(generator, generator->forest.side));
}

static inline View any_view(Generator *generator) {
    return view_at(below(generator, VIEWS));
}

static inline void fill_with_magnets(Generator *generator) {
    const uint32_t side = generator->forest.side;
    memset(generator->words.items, 0, side * words_per_row(side) * sizeof(uint64_t));
}

static inline void free_cell(Generator *generator, Cell cell) {
    set_cell(generator->words.items, generator->forest.side, cell, true);
}

/* A cell outside the forest is left alone. */
static inline void free_in_view(Generator *generator, View view, uint32_t row, uint32_t column) {
    const uint32_t side = generator->forest.side;
    if (row >= side || column >= side) return;
    free_cell(generator, cell_in_view(view, side, cell_at(row, column)));
}

#endif
