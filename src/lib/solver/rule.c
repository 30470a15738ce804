/* The 2x3 rule on one forest (docs/algorithm.md): No if home is cut off, Yes if it is not and the
 * region holds a free 2x3 block.
 *
 * Two floods take turns, one from each end and each heading for the other. If either runs dry
 * before they meet, home is cut off; so a small pocket is found at the price of its own size. If
 * they are slow to meet, something large is in their way, and walk.h walks round it.
 *
 * In open ground the floods are far faster than the scan, and in corridors far slower. sample.h
 * tells the two apart, and says when the floods give way. */
#include "solver/sample.h"
#include "solver/search.h"
#include "solver/tiles.h"
#include "solver/walk.h"

enum { ENDS = 2, LEAST_SIDE_FOR_RAGGED_WALKS = 2048 };

typedef struct {
    const Forest *forest;
    Tiles tiles;
    Worklist worklists[ENDS];
    Cell ends[ENDS];
    uint32_t top, bottom; /* the rows that they have reached */
    bool have_met, saw_block;
} Floods;

static uint64_t flood_tile(uint64_t cells, uint64_t free) {
    for (uint64_t before = 0; cells != before;) {
        before = cells;
        /* Adding a seed to a run of ones carries through to the run's end. Without the right
         * edge's column no carry can leave its row. One row, with column 0 on the left:
         *
         *   inner           0 1 1 1 0 1 1 0
         *   seed            0 0 1 0 0 0 0 0
         *   their sum       0 1 0 0 1 1 1 0
         *   sum ^ inner     0 0 1 1 1 0 0 0    and `free` drops the magnet that took the carry */
        const uint64_t inner = free & ~TILE_RIGHT_EDGE;
        cells |= ((inner + (cells & inner)) ^ inner) & free;
        cells |= (roll_within(cells, DOWN) | roll_within(cells, UP)) & free;
        cells |=
            (roll_within(cells, LEFT) | roll_within(cells, DOWN) | roll_within(cells, UP)) & free;
    }
    return cells;
}

/* Misses blocks that straddle tiles, which costs time at worst. */
static bool holds_block(uint64_t cells) {
    const uint64_t pairs = cells & roll_within(cells, LEFT);
    const uint64_t squares = pairs & roll_within(pairs, UP);
    return squares & (roll_within(squares, LEFT) | roll_within(squares, UP));
}

/* Orders the rolls so that the one that gains most on `target` is listed last, and taken first. */
static void order_rolls(const Tiles *tiles, uint32_t tile, Cell target, Roll order[ROLLS]) {
    const int32_t down = target.row / TILE_SIDE + 1 - (int32_t)(tile / tiles->pitch);
    const int32_t right = target.column / TILE_SIDE - (int32_t)(tile % tiles->pitch);
    const Roll toward[2] = {right >= 0 ? RIGHT : LEFT, down >= 0 ? DOWN : UP};
    const bool is_steep = down * down > right * right;
    order[3] = toward[is_steep];
    order[2] = toward[!is_steep];
    order[1] = opposite(order[2]);
    order[0] = opposite(order[3]);
}

/* Returns whether the flood got into the tile. Only now is the tile cut, so the flood is offered to
 * its neighbours whatever they hold. Magnets count as seen, so that none is offered it twice. */
static bool advance(Floods *floods, uint32_t end) {
    const Tiles *const tiles = &floods->tiles;
    const uint32_t tile = worklist_take(&floods->worklists[end]);
    uint64_t *const seen = &tiles->seen[(size_t)tile * ENDS];
    const uint64_t free = tile_cells(tiles, floods->forest, tile);
    const uint64_t cells = flood_tile(seen[end] & free, free);
    seen[end] = cells | ~free;
    if (!cells) return false;
    floods->have_met |= (cells & seen[!end]) != 0;
    floods->saw_block |= holds_block(cells);
    const uint32_t top = (tile / tiles->pitch - 1) * TILE_SIDE;
    floods->top = (uint32_t)min_u64(floods->top, top + lowest_bit(cells) / TILE_SIDE);
    floods->bottom = (uint32_t)max_u64(floods->bottom, top + highest_bit(cells) / TILE_SIDE);
    uint32_t neighbours[ROLLS];
    bool has_news[ROLLS];
    UNROLLED for (uint32_t roll = 0; roll < ROLLS; roll++) {
        neighbours[roll] = tile_beside(tiles, tile, roll);
        uint64_t *const beside = &tiles->seen[(size_t)neighbours[roll] * ENDS + end];
        const uint64_t reached = roll_across(cells, roll);
        has_news[roll] = reached & ~*beside;
        *beside |= reached;
    }
    Roll order[ROLLS];
    order_rolls(tiles, tile, floods->ends[!end], order);
    UNROLLED for (uint32_t i = 0; i < ROLLS; i++) {
        worklist_add_if(&floods->worklists[end], neighbours[order[i]], has_news[order[i]]);
    }
    return true;
}

/* Floods that nothing holds up meet within `soon` steps. Among many magnets they take longer, and
 * the walls are so ragged that a walk beats them only in a very large forest. */
static bool is_time_to_walk(Sample *sample, uint64_t step) {
    const uint32_t side = sample->forest->side;
    const uint64_t soon = 160 + side / 2;
    if (step == soon) return sample_is_wide_open(sample);
    return step == 16 * soon && side >= LEAST_SIDE_FOR_RAGGED_WALKS && !sample_is_wide_open(sample);
}

/* Twice round an open forest, and then for about a third of the time that flooding it takes. */
static uint64_t most_tries(const Forest *forest) {
    return 48 * (uint64_t)forest->side + forest_cells(forest) / 16;
}

static bool start_floods(Floods *floods, Workspace *workspace, const Forest *forest) {
    *floods =
        (Floods){.forest = forest, .ends = {forest->start, forest->home}, .top = forest->side};
    Tiles *const tiles = &floods->tiles;
    if (!tiles_start(workspace, forest, ENDS, tiles, floods->worklists, ENDS)) return false;
    for (uint32_t end = 0; end < ENDS; end++) {
        const uint32_t tile = tile_of(tiles, floods->ends[end]);
        tiles->seen[(size_t)tile * ENDS + end] = tile_bit(floods->ends[end]);
        worklist_add_if(&floods->worklists[end], tile, true);
    }
    return true;
}

Verdict rule_search(Workspace *workspace, const Forest *forest) {
    Floods floods;
    if (!start_floods(&floods, workspace, forest)) return VERDICT_FAILED;
    Sample sample = sample_start(forest, &workspace->crew);
    for (uint64_t step = 0; sample_allows(&sample, step, floods.saw_block); step++) {
        if (is_cancelled_at(workspace->cancel, step)) return VERDICT_FAILED;
        workspace->effort.flooded_tiles++;
        const uint32_t end = step % ENDS;
        while (!advance(&floods, end) && floods.worklists[end].size > 0) continue;
        if (!floods.have_met && is_time_to_walk(&sample, step)) {
            const WalkEnd walked = walk_home(forest, most_tries(forest));
            if (walked == WALK_WAS_CUT_OFF) return VERDICT_NO;
            floods.have_met = walked == WALK_CAME_HOME;
        }
        if (floods.have_met && floods.saw_block) return VERDICT_YES;
        if (floods.worklists[end].size > 0) continue;
        /* The region is all flooded. If it holds both ends, it is a pocket without a block. */
        return floods.have_met ? scan_rows(workspace, forest, floods.top, floods.bottom)
                               : VERDICT_NO;
    }
    return VERDICT_OPEN;
}
