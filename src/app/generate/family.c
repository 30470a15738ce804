/* The families of forests, apart from `edges`, and the generator that draws from one. */
#include "generate/family.h"

#include "generate/family_draw.h"

/* It builds each word without a branch, since no processor could predict one. */
static bool scatter(Generator *generator, uint32_t magnet_percent) {
    const uint32_t side = generator->forest.side;
    uint64_t *word = generator->words.items;
    Random random = generator->random; /* a copy can stay in a register */
    for (uint32_t row = 0; row < side; row++) {
        if (is_cancelled(generator->cancel)) return false;
        for (uint32_t first = 0; first < side; first += WORD_BITS) {
            const uint32_t count = (uint32_t)min_size(side - first, WORD_BITS);
            uint64_t cells = 0;
            for (uint32_t i = 0; i < count; i++) {
                cells |= (uint64_t)(random_below(&random, 100) >= magnet_percent) << i;
            }
            *word++ = cells;
        }
    }
    generator->random = random;
    return true;
}

static bool draw_mixed(Generator *generator) {
    return scatter(generator, between(generator, 0, 55));
}

static bool draw_open(Generator *generator) {
    return scatter(generator, between(generator, 5, 15));
}

static bool draw_critical(Generator *generator) {
    return scatter(generator, between(generator, 35, 42));
}

/* Digs two cells from `*cell`, which is free, to a random junction that is still solid, if there is
 * one. To save branches, it looks at `*cell` in place of a junction outside the forest. */
ALWAYS_INLINE bool dig(uint64_t *words, uint32_t side, Random *random, Cell *cell) {
    static const uint32_t DOWNWARDS[ROLLS] = {[DOWN] = 1, [UP] = -1U};
    static const uint32_t RIGHTWARDS[ROLLS] = {[RIGHT] = 1, [LEFT] = -1U};
    const uint32_t row = cell->row;
    const uint32_t column = cell->column;
    uint8_t choices[ROLLS];
    uint32_t count = 0;
    UNROLLED for (uint32_t roll = RIGHT; roll <= UP; roll++) {
        const uint32_t to_row = row + 2 * DOWNWARDS[roll];
        const uint32_t to_column = column + 2 * RIGHTWARDS[roll];
        const size_t seen_row = to_row < side ? to_row : row;
        const uint32_t seen_column = to_column < side ? to_column : column;
        const uint64_t word = words[seen_row * words_per_row(side) + seen_column / WORD_BITS];
        choices[count] = (uint8_t)roll;
        count += !(word >> seen_column % WORD_BITS & 1);
    }
    if (count == 0) return false;
    const uint32_t roll = choices[random_below(random, count)];
    UNROLLED for (uint32_t step = 1; step <= 2; step++) {
        *cell = cell_at(row + step * DOWNWARDS[roll], column + step * RIGHTWARDS[roll]);
        set_cell(words, side, *cell, true);
    }
    return true;
}

/* A growing tree. Going on from the newest junction makes long corridors, and from a random one
 * many short branches; each maze has its own blend. */
static bool draw_maze(Generator *generator) {
    static const uint32_t BRANCHING_PERCENT[] = {0, 0, 10, 50};
    const uint32_t branching = BRANCHING_PERCENT[below(generator, COUNT_OF(BRANCHING_PERCENT))];
    const uint32_t side = generator->forest.side;
    array_reserve(&generator->trail, HEAP, (side / 2 + 1) * (side / 2 + 1));
    Cell *const trail = generator->trail.items;
    free_cell(generator, trail[0] = any_cell(generator));
    Random random = generator->random;
    for (uint32_t count = 1, step = 0; count > 0; step++) {
        if (is_cancelled_at(generator->cancel, step)) return false;
        const uint32_t chosen =
            random_below(&random, 100) < branching ? random_below(&random, count) : count - 1;
        Cell cell = trail[chosen];
        if (dig(generator->words.items, side, &random, &cell)) {
            trail[count++] = cell;
        } else {
            trail[chosen] = trail[--count];
        }
    }
    generator->random = random;
    return true;
}

static bool draw_braid(Generator *generator) {
    if (!draw_maze(generator)) return false;
    const uint32_t gaps = between(generator, 1, 2 + generator->forest.side / 4);
    for (uint32_t gap = 0; gap < gaps; gap++) free_cell(generator, any_cell(generator));
    return true;
}

static bool draw_spiral(Generator *generator) {
    const View view = any_view(generator);
    const uint32_t side = generator->forest.side;
    const uint32_t margin = side > 8 ? 3 : 1;
    int64_t lengths[2]; /* of the next leg across and the next leg down or up */
    for (int axis = 0; axis < 2; axis++) lengths[axis] = side - 1 - below(generator, margin);
    Cell cell = {0, 0};
    free_in_view(generator, view, 0, 0);
    for (uint32_t leg = 0; lengths[leg % 2] > 0; leg++) {
        const int64_t length = lengths[leg % 2];
        for (int64_t step = 0; step < length; step++) {
            cell = cell_after(cell, (Roll)(leg % ROLLS));
            free_in_view(generator, view, cell.row, cell.column);
        }
        if (length == 1) break; /* the next leg would touch the one before */
        if (leg > 0) lengths[leg % 2] -= 2;
    }
    return true;
}

static bool draw_comb(Generator *generator) {
    const View view = any_view(generator);
    const uint32_t side = generator->forest.side;
    const uint32_t spine = below(generator, side);
    for (uint32_t column = 0; column < side; column++) free_in_view(generator, view, spine, column);
    for (uint32_t column = below(generator, 2); column < side; column += between(generator, 2, 3)) {
        const uint32_t top = below(generator, spine / 4 + 1);
        const uint32_t bottom = side - 1 - below(generator, (side - 1 - spine) / 4 + 1);
        for (uint32_t row = top; row <= bottom; row++) free_in_view(generator, view, row, column);
    }
    return true;
}

static bool draw_stairs(Generator *generator) {
    const View view = any_view(generator);
    const uint32_t side = generator->forest.side;
    const uint32_t period = between(generator, 3, 5);
    const uint32_t phase = below(generator, period);
    for (uint32_t row = 0; row < side; row++) {
        if (is_cancelled(generator->cancel)) return false;
        for (uint32_t column = 0; column < side; column++) {
            const bool is_stair = (row + column + phase) % period < 2;
            const bool is_landing = row == 0 || row == side - 1;
            if (is_stair || is_landing) free_in_view(generator, view, row, column);
        }
    }
    return true;
}

static bool draw_rooms(Generator *generator) {
    const View view = any_view(generator);
    const uint32_t height = between(generator, 1, 5);
    const uint32_t width = between(generator, 2, 5);
    for (uint32_t top = 0; top < generator->forest.side; top += height + 1) {
        if (is_cancelled(generator->cancel)) return false;
        for (uint32_t left = 0; left < generator->forest.side; left += width + 1) {
            for (uint32_t i = 0; i < height * width; i++) {
                free_in_view(generator, view, top + i / width, left + i % width);
            }
            if (below(generator, 100) < 60) {
                free_in_view(generator, view, top + below(generator, height), left + width);
            }
            if (below(generator, 100) < 60) {
                free_in_view(generator, view, top + height, left + below(generator, width));
            }
        }
    }
    return true;
}

static const Family FAMILIES[] = {
    {.name = "mixed",
     .summary = "any side from 2 to the size, with 0-55% magnets",
     .varies_side = true,
     .draw = draw_mixed},
    {.name = "open", .summary = "5-15% magnets", .draw = draw_open},
    {.name = "critical",
     .summary = "35-42% magnets, where the free cells barely connect",
     .draw = draw_critical},
    {.name = "maze", .summary = "corridors without a cycle, winding or bushy", .draw = draw_maze},
    {.name = "braid", .summary = "a maze with a few extra gaps", .draw = draw_braid},
    {.name = "spiral", .summary = "one long corridor that winds inwards", .draw = draw_spiral},
    {.name = "comb", .summary = "a spine with long teeth", .draw = draw_comb},
    {.name = "stairs", .summary = "diagonal staircases between two landings", .draw = draw_stairs},
    {.name = "rooms", .summary = "small rooms, some joined by doors", .draw = draw_rooms},
    {.name = "edges",
     .summary = "the extreme cases that random forests lack, half of them Yes",
     .places_marks = true,
     .draw = draw_edges},
};
_Static_assert(COUNT_OF(FAMILIES) == FAMILY_COUNT, "family.h counts the families");

const Family *family_at(size_t index) {
    return index < COUNT_OF(FAMILIES) ? &FAMILIES[index] : NULL;
}

const Family *family_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        if (strcasecmp(FAMILIES[i].name, name) == 0) return &FAMILIES[i];
    }
    return NULL;
}

/* Prefers a free cell, but clears a magnet where free cells are too scarce to hit. */
static Cell place_mark(Generator *generator, Cell taken) {
    for (uint32_t tries = 1;; tries++) {
        const Cell cell = any_cell(generator);
        if (same_cell(cell, taken)) continue;
        if (tries >= 64) free_cell(generator, cell);
        if (forest_is_free(&generator->forest, cell)) return cell;
    }
}

Generator generator_start(const Family *family, uint32_t size, uint64_t seed, uint64_t stream) {
    return (Generator){.family = family, .size = size, .random = random_stream(seed, stream)};
}

bool generator_next(Generator *generator) {
    uint32_t side = generator->size;
    if (generator->family->varies_side) side = between(generator, MIN_SIDE, side);
    array_reserve(&generator->words, HEAP, side * words_per_row(side));
    generator->forest = (Forest){.words = generator->words.items, .side = side};
    generator->trail.count = 0;
    fill_with_magnets(generator);
    if (!generator->family->draw(generator)) return false;
    if (generator->family->places_marks) return true;
    generator->forest.start = place_mark(generator, cell_at(side, side));
    generator->forest.home = place_mark(generator, generator->forest.start);
    return true;
}

void generator_free(Generator *generator) {
    array_free(&generator->words);
    array_free(&generator->trail);
    reach_free(&generator->reach);
    workspace_free(&generator->workspace);
}
