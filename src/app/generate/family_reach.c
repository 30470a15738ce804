#include "generate/family_reach.h"

#include <string.h>

enum { PLACE_BITS = 3, COLUMN_BITS = 14 };
_Static_assert(MAX_SIDE <= 1 << COLUMN_BITS, "a state fits in 32 bits");

static uint32_t state_of(Cell cell, uint32_t place) {
    return ((uint32_t)cell.row << COLUMN_BITS | cell.column) << PLACE_BITS | place;
}

static Cell cell_of(uint32_t state) {
    return cell_at(state >> PLACE_BITS >> COLUMN_BITS, (state >> PLACE_BITS) % (1 << COLUMN_BITS));
}

/* Takes the four rolls from `state`; each of them is roll number `rolls` of a route. */
static bool roll_on(Reach *reach, const Forest *forest, uint32_t state, uint64_t rolls,
                    Cell dead_end) {
    uint8_t *const places = reach->places.data;
    UNROLLED for (Roll roll = RIGHT; roll <= UP; roll++) {
        const Cell cell = cell_after(cell_of(state), roll);
        if (!forest_is_free(forest, cell)) continue;
        const uint32_t place = ROLLED[roll][state % (1 << PLACE_BITS)];
        uint8_t *const seen = &places[forest_index(forest, cell)];
        if (*seen & bit(place)) continue;
        if (!*seen) reach->last = cell;
        *seen |= (uint8_t)bit(place);
        if (place == GOAL_PLACE && !same_cell(cell, forest->start)) {
            reach->last_yes = cell;
            reach->longest = rolls;
        }
        if (same_cell(cell, dead_end)) continue;
        if (!fifo_push(&reach->queue, state_of(cell, place))) return false;
    }
    return true;
}

bool reach_find(Reach *reach, const Forest *forest, Cell dead_end, const Cancel *cancel) {
    if (!buffer_reserve(&reach->places, forest_cells(forest))) return false;
    uint8_t *const places = memset(reach->places.data, 0, forest_cells(forest));
    places[forest_index(forest, forest->start)] = (uint8_t)bit(START_PLACE);
    reach->last = reach->last_yes = forest->start;
    reach->longest = 0;
    Fifo *const queue = &reach->queue;
    fifo_clear(queue);
    if (!fifo_push(queue, state_of(forest->start, START_PLACE))) return false;
    for (uint64_t rolls = 1; !fifo_is_empty(queue); rolls++) {
        for (const size_t end = queue->tail; queue->head < end;) {
            if (is_cancelled_at(cancel, queue->head)) return false;
            if (!roll_on(reach, forest, fifo_pop(queue), rolls, dead_end)) return false;
        }
    }
    return true;
}

void reach_free(Reach *reach) {
    buffer_free(&reach->places);
    fifo_free(&reach->queue);
}
