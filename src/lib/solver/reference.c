/* The solver that all others are tested against. It rolls a whole die, and shares neither their
 * table of rolls nor their idea that only the place of the 5 matters. Keep it plain. */
#include "solver/search.h"

#include <string.h>

/* Opposite faces add up to 7, so three faces fix the die. */
typedef struct {
    uint32_t row, column;
    uint32_t top, east, north;
} Die;

static Die tipped(Die die, int direction) {
    switch (direction) {
    case 0: return (Die){die.row, die.column + 1, 7 - die.east, die.top, die.north};
    case 1: return (Die){die.row, die.column - 1, die.east, 7 - die.top, die.north};
    case 2: return (Die){die.row + 1, die.column, die.north, die.east, 7 - die.top};
    default: return (Die){die.row - 1, die.column, 7 - die.north, die.east, die.top};
    }
}

/* From 0 to 23: six faces can be on top, and the four beside it can face east. */
static uint32_t orientation(Die die) {
    const uint32_t rank = die.east - 1 - (die.east > die.top) - (die.east > 7 - die.top);
    return (die.top - 1) * 4 + rank;
}

static bool enqueue(Fifo *queue, Die die) {
    return fifo_push(queue, die.row << 16 | die.column) &&
           fifo_push(queue, die.top << 16 | die.east << 8 | die.north);
}

static Die dequeue(Fifo *queue) {
    const uint32_t cell = fifo_pop(queue);
    const uint32_t faces = fifo_pop(queue);
    return (Die){cell >> 16, cell & 0xFFFF, faces >> 16, faces >> 8 & 0xFF, faces & 0xFF};
}

/* Queues the die if it stands on a free cell in a way not seen before. Fails without memory. */
static bool visit(const Forest *forest, uint32_t *seen, Fifo *queue, Die die) {
    const Cell cell = cell_at(die.row, die.column);
    if (!forest_is_free(forest, cell)) return true;
    uint32_t *const orientations = &seen[forest_index(forest, cell)];
    if (*orientations >> orientation(die) & 1) return true;
    *orientations |= 1U << orientation(die);
    return enqueue(queue, die);
}

Verdict reference_search(Workspace *workspace, const Forest *forest) {
    const size_t size = forest_cells(forest) * sizeof(uint32_t);
    uint32_t *const seen = buffer_scratch(&workspace->scratch, size);
    if (!seen) return VERDICT_FAILED;
    memset(seen, 0, size);
    Fifo *const queue = &workspace->fifo;
    fifo_clear(queue);
    const Die start = {forest->start.row, forest->start.column, .top = 1, .east = 2, .north = 4};
    if (!visit(forest, seen, queue, start)) return VERDICT_FAILED;
    for (uint64_t step = 0; !fifo_is_empty(queue); step++) {
        if (is_cancelled_at(workspace->cancel, step)) return VERDICT_FAILED;
        const Die die = dequeue(queue);
        const bool is_home = die.row == forest->home.row && die.column == forest->home.column;
        if (is_home && 7 - die.top == 5) return VERDICT_YES;
        UNROLLED for (int direction = 0; direction < 4; direction++) {
            if (!visit(forest, seen, queue, tipped(die, direction))) return VERDICT_FAILED;
        }
    }
    return VERDICT_NO;
}
