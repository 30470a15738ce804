/* A BFS over (cell, place of the 5). A cell is a byte with a bit for each place seen. Magnets and
 * a border around the grid start out as seen in every place, so a roll needs just one test. */
#include "solver/search.h"

#include <string.h>

enum { PLACE_BITS = 3, BLOCKED = 0xFF };

/* One border column serves as the right edge of a row and the left edge of the next. */
static uint32_t pitch_of(const Forest *forest) {
    return forest->side + 1;
}

static uint32_t index_of(const Forest *forest, Cell cell) {
    return (cell.row + 1U) * pitch_of(forest) + cell.column;
}

static uint8_t *unpack(Workspace *workspace, const Forest *forest) {
    const size_t size = (size_t)(forest->side + 2) * pitch_of(forest);
    uint8_t *const seen = buffer_scratch(&workspace->scratch, size);
    if (!seen) return NULL;
    memset(seen, BLOCKED, size);
    for (uint32_t row = 0; row < forest->side; row++) {
        if (row % 1024 == 1023 && is_cancelled(workspace->cancel)) return NULL;
        const uint64_t *const words = forest_row(forest, row);
        uint8_t *const cells = &seen[index_of(forest, cell_at(row, 0))];
        for (size_t i = 0; i < words_per_row(forest->side); i++) {
            for (uint64_t free = words[i]; free; free = without_lowest_bit(free)) {
                cells[i * WORD_BITS + lowest_bit(free)] = 0;
            }
        }
    }
    return seen;
}

Verdict queue_search(Workspace *workspace, const Forest *forest) {
    uint8_t *const seen = unpack(workspace, forest);
    if (!seen) return VERDICT_FAILED;
    const uint32_t pitch = pitch_of(forest);
    const uint32_t steps[ROLLS] = {[RIGHT] = 1, [DOWN] = pitch, [LEFT] = -1U, [UP] = -pitch};
    const uint32_t start = index_of(forest, forest->start);
    const uint32_t home = index_of(forest, forest->home);
    Fifo *const queue = &workspace->fifo;
    fifo_clear(queue);
    seen[start] = 1 << START_PLACE;
    if (!fifo_push(queue, start << PLACE_BITS | START_PLACE)) return VERDICT_FAILED;
    while (!fifo_is_empty(queue)) {
        if (is_cancelled_at(workspace->cancel, queue->head)) return VERDICT_FAILED;
        const uint32_t state = fifo_pop(queue);
        UNROLLED for (uint32_t roll = 0; roll < ROLLS; roll++) {
            const uint32_t cell = (state >> PLACE_BITS) + steps[roll];
            const uint32_t place = ROLLED[roll][state % (1 << PLACE_BITS)];
            if (seen[cell] >> place & 1) continue;
            seen[cell] |= (uint8_t)(1 << place);
            if (!fifo_push(queue, cell << PLACE_BITS | place)) return VERDICT_FAILED;
        }
        if (seen[home] >> GOAL_PLACE & 1) return VERDICT_YES;
    }
    return VERDICT_NO;
}
