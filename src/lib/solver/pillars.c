/* Says No for five of six mazes without a search.
 *
 * Take the cells in every second column of every second row. If they are all magnets, the forest
 * lies on a lattice with those cells for its pillars (sliced/lattice.h). No round trip then turns
 * the die, so every way home brings the 5 to the same place, even a way through other magnets:
 *
 *   S > > > v .      The die rolls along a row without pillars, and down a column without them.
 *   . p . p v p      One more roll is needed at an end that lies between two pillars of its row
 *   . . . . > H      or column. If the 5 is not at the bottom then, no route can bring it there. */
#include "solver/search.h"

#define EVEN_COLUMNS UINT64_C(0x5555555555555555)

static bool has_both_parities(uint64_t columns) {
    return columns & EVEN_COLUMNS && columns & ~EVEN_COLUMNS;
}

/* Finds the pillar that is in the first two rows and columns. */
static bool find_pillars(const Forest *forest, Cell *pillar) {
    uint64_t free_in[2] = {0}; /* the even rows and the odd ones, each laid over one another */
    for (uint32_t row = 0; row < forest->side; row++) {
        for (size_t i = 0; i < words_per_row(forest->side); i++) {
            free_in[row % 2] |= forest_row(forest, row)[i];
        }
        if (has_both_parities(free_in[0]) && has_both_parities(free_in[1])) return false;
    }
    const bool is_odd_row = has_both_parities(free_in[0]);
    *pillar = cell_at(is_odd_row, (free_in[is_odd_row] & EVEN_COLUMNS) != 0);
    return true;
}

/* Four rolls in a line change nothing, so a count that has wrapped below 0 rolls the other way. */
static uint32_t place_after(uint32_t place, Roll roll, uint32_t count) {
    for (uint32_t i = 0; i < count % 4; i++) place = ROLLED[roll][place];
    return place;
}

bool pillars_say_no(const Forest *forest) {
    Cell pillar;
    if (!find_pillars(forest, &pillar)) return false;
    const Cell start = forest->start;
    const Cell home = forest->home;
    const uint32_t row = start.row + (start.row % 2 == pillar.row ? 1U : 0U);
    const uint32_t column = home.column + (home.column % 2 == pillar.column ? 1U : 0U);
    uint32_t place = place_after(START_PLACE, DOWN, row - start.row);
    place = place_after(place, RIGHT, column - start.column);
    place = place_after(place, DOWN, home.row - row);
    place = place_after(place, RIGHT, home.column - column);
    return place != GOAL_PLACE;
}
