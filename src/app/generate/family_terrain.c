#include "generate/family_terrain.h"

void block_cell(Generator *generator, Cell cell) {
    if (!forest_is_free(&generator->forest, cell)) return;
    set_cell(generator->words.data, generator->forest.side, cell, false);
}

bool terrain_full(Generator *generator) {
    (void)generator;
    return true;
}

bool terrain_empty(Generator *generator) {
    const uint32_t side = generator->forest.side;
    uint64_t *word = generator->words.data;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column += WORD_BITS) {
            *word++ = low_bits((uint32_t)min_size(side - column, WORD_BITS));
        }
    }
    return true;
}

bool terrain_sprinkled(Generator *generator) {
    const uint32_t magnets = between(generator, 1, generator->forest.side);
    (void)terrain_empty(generator);
    for (uint32_t i = 0; i < magnets; i++) block_cell(generator, any_cell(generator));
    return true;
}

bool terrain_divided(Generator *generator) {
    const uint32_t side = generator->forest.side;
    const View view = any_view(generator);
    const uint32_t first_row = below(generator, side);
    const uint32_t slope = below(generator, 2);
    (void)terrain_empty(generator);
    for (uint32_t column = 0; column < side && column * slope <= first_row; column++) {
        const Cell cell = cell_at(first_row - column * slope, column);
        block_cell(generator, cell_in_view(view, side, cell));
    }
    return true;
}

bool terrain_snake(Generator *generator) {
    const uint32_t side = generator->forest.side;
    const View view = any_view(generator);
    for (uint32_t row = 0; row < side; row += 2) {
        if (is_cancelled(generator->cancel)) return false;
        for (uint32_t column = 0; column < side; column++) {
            free_in_view(generator, view, row, column);
        }
        free_in_view(generator, view, row + 1, row % 4 ? 0 : side - 1);
    }
    return true;
}

/* Whether the cell is a magnet that touches just one free cell, so that freeing it closes no cycle.
 */
static bool can_sprout(const Forest *forest, Cell cell) {
    if (cell.row >= forest->side || cell.column >= forest->side) return false;
    uint32_t touching = 0;
    for (Roll roll = RIGHT; roll <= UP; roll++) {
        touching += forest_is_free(forest, cell_after(cell, roll));
    }
    return touching == 1 && !forest_is_free(forest, cell);
}

/* Frees the cell, and lists it as one that a corridor may grow from. */
static bool sprout(Generator *generator, Cell cell) {
    free_cell(generator, cell);
    return buffer_append(&generator->trail, &cell, sizeof cell);
}

/* Grows corridors from the listed cells: a few cells' worth, or as many as fit. Each goes on until
 * it is stuck, and the next starts from a random cell. */
static bool grow(Generator *generator) {
    const uint32_t side = generator->forest.side;
    const uint64_t amounts[] = {2, side / 2, 2 * side, UINT64_MAX};
    uint64_t wanted = amounts[below(generator, 4)];
    Buffer *const trail = &generator->trail;
    bool is_stuck = true;
    for (uint64_t step = 0; wanted > 0 && trail->size > 0; step++) {
        if (is_cancelled_at(generator->cancel, step)) return false;
        Cell *const cells = trail->data;
        const uint32_t count = (uint32_t)(trail->size / sizeof(Cell));
        const uint32_t chosen = is_stuck ? below(generator, count) : count - 1;
        Cell choices[ROLLS];
        uint32_t choice_count = 0;
        for (Roll roll = RIGHT; roll <= UP; roll++) {
            const Cell beside = cell_after(cells[chosen], roll);
            if (can_sprout(&generator->forest, beside)) choices[choice_count++] = beside;
        }
        is_stuck = choice_count == 0;
        if (is_stuck) {
            cells[chosen] = cells[count - 1];
            trail->size -= sizeof(Cell);
        } else {
            if (!sprout(generator, choices[below(generator, choice_count)])) return false;
            wanted--;
        }
    }
    return true;
}

/* Frees the outline of a rectangle somewhere, cut to fit the forest, and grows corridors from it.
 */
static bool grow_from_outline(Generator *generator, uint32_t height, uint32_t width) {
    const uint32_t side = generator->forest.side;
    height = (uint32_t)min_size(height, side);
    width = (uint32_t)min_size(width, side);
    const View view = any_view(generator);
    const uint32_t top = below(generator, side - height + 1);
    const uint32_t left = below(generator, side - width + 1);
    generator->trail.size = 0;
    for (uint32_t row = 0; row < height; row++) {
        const uint32_t stride = row == 0 || row == height - 1 ? 1 : width - 1;
        for (uint32_t column = 0; column < width; column += stride) {
            const Cell cell = cell_at(top + row, left + column);
            if (!sprout(generator, cell_in_view(view, side, cell))) return false;
        }
    }
    return grow(generator);
}

bool terrain_tree(Generator *generator) {
    return grow_from_outline(generator, 1, 1);
}

bool terrain_square(Generator *generator) {
    return grow_from_outline(generator, 2, 2);
}

bool terrain_ring(Generator *generator) {
    const uint32_t most = (uint32_t)max_size(generator->forest.side, 3);
    const uint32_t height = between(generator, 3, most);
    return grow_from_outline(generator, height, between(generator, 3, most));
}

bool terrain_block(Generator *generator) {
    return grow_from_outline(generator, 2, 3);
}
