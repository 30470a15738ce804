/* Reads each row once, with no search at all: time follows the number of junctions and bends,
 * however the corridors wind, and memory follows the side.
 *
 * Each column keeps a label (regions.h) for the die on its current cell. The label is stored as if
 * the die were rolled back up to row 0, so a straight corridor down needs no work. Along a row only
 * "stops" matter: cells with a way up or down, the start and the home. Each stop gets the label of
 * the stop before it in its run of free cells, rolled across; if it already has one from above, the
 * two are joined. */
#include "solver/scan/regions.h"
#include "solver/search.h"

#include <string.h>

enum {
    POOL_ROWS = 8, /* the pool holds this many rows' worth of new regions between clean-ups */
    MARKS = 2,     /* labels kept for the start and the home, after those of the columns */
};

typedef struct {
    const Forest *forest;
    Regions regions;
    Region *spare_pool;
    uint32_t pool_size;
    Label *labels;
    /* across[r % 4][n % 4] turns a column's label into that of the column n further right, by way
     * of row r. The die in row r is DOWN^r * label, and n rolls make it RIGHT^n * DOWN^r * label.
     * Rolled back up, that is across * label, with across = UP^r * RIGHT^n * DOWN^r. */
    Rotation across[4][4];
} Scan;

/* What the words to the left have to say to the next word of a row. */
typedef struct {
    uint64_t is_run_open; /* 1 if the run that reaches the word's edge has had a stop */
    uint32_t last_stop;
} Carry;

static bool scan_start(Scan *scan, Workspace *workspace, const Forest *forest) {
    Rotations *const rotations = &workspace->rotations;
    if (!rotations->is_built) rotations_build(rotations);
    const size_t label_count = forest->side + MARKS;
    const size_t pool_size = POOL_ROWS * label_count;
    Region *const pools = buffer_scratch(&workspace->scratch, 2 * pool_size * sizeof(Region) +
                                                                  label_count * sizeof(Label));
    if (!pools) return false;
    *scan = (Scan){
        .forest = forest,
        .regions = {rotations, pools, 0},
        .spare_pool = pools + pool_size,
        .pool_size = (uint32_t)pool_size,
        .labels = memset(pools + 2 * pool_size, 0, label_count * sizeof(Label)),
    };
    (void)regions_add(&scan->regions); /* for the zeroed labels to point at */
    for (uint32_t row = 0; row < 4; row++) {
        for (uint32_t n = 0; n < 4; n++) {
            const Rotation there =
                rotations->product[rotations->rolls[RIGHT][n]][rotations->rolls[DOWN][row]];
            scan->across[row][n] = rotations->product[rotations->rolls[UP][row]][there];
        }
    }
    return true;
}

/* Moves the roots that labels still lead to into the spare pool, and swaps the pools. */
static void drop_dead_regions(Scan *scan) {
    Regions *const old = &scan->regions;
    const uint32_t label_count = scan->forest->side + MARKS;
    for (uint32_t i = 0; i < label_count; i++) scan->labels[i] = regions_find(old, scan->labels[i]);
    Regions kept = {old->rotations, scan->spare_pool, 0};
    for (uint32_t i = 0; i < label_count; i++) {
        Region *const root = &old->nodes[scan->labels[i].node];
        if (root->turn == IDENTITY) { /* not moved yet; a moved root points at its copy */
            root->parent = regions_add(&kept).node;
            kept.nodes[root->parent] = *root;
            root->turn = ROTATIONS;
        }
        scan->labels[i].node = root->parent;
    }
    scan->spare_pool = old->nodes;
    *old = kept;
}

static uint64_t mark_in_word(Cell mark, uint32_t row, uint32_t word) {
    return mark.row == row && mark.column / WORD_BITS == word ? bit(mark.column % WORD_BITS) : 0;
}

/* The stops that follow another in their run. Adding the stops to the runs sends a carry from each
 * run's first stop to its end, and a ^ b ^ (a + b) shows the bits that a carry came into. With
 * column 0 on the left, so that carries run to the right:
 *
 *   free           1 1 1 1 0 1 1 0
 *   stops          0 1 0 1 0 0 1 0
 *   their sum      1 0 0 1 1 1 0 1
 *   carried_into   0 0 1 1 1 0 0 1
 *   later stops    0 0 0 1 0 0 0 0 */
static uint64_t later_stops(uint64_t free, uint64_t stops, Carry *carry) {
    const uint64_t carried_into = (free + stops + carry->is_run_open) ^ free ^ stops;
    carry->is_run_open = (free & (stops | carried_into)) >> (WORD_BITS - 1);
    return stops & carried_into;
}

static void scan_word(Scan *scan, uint32_t row, uint32_t word, Carry *carry) {
    const Forest *const forest = scan->forest;
    const uint64_t free = forest_row(forest, row)[word];
    const uint64_t above = row > 0 ? forest_row(forest, row - 1)[word] : 0;
    const uint64_t below = row + 1 < forest->side ? forest_row(forest, row + 1)[word] : 0;
    const uint64_t stops = (free & (above | below)) | mark_in_word(forest->start, row, word) |
                           mark_in_word(forest->home, row, word);
    const uint64_t later = later_stops(free, stops, carry);
    const uint32_t left = word * WORD_BITS;
    Regions regions = scan->regions;
    Label *const labels = scan->labels;
    for (uint64_t fresh = stops & ~later & ~above; fresh; fresh = without_lowest_bit(fresh)) {
        labels[left + lowest_bit(fresh)] = regions_add(&regions);
    }
    for (uint64_t rest = later; rest; rest = without_lowest_bit(rest)) {
        const uint32_t index = lowest_bit(rest);
        const uint64_t earlier = stops & (bit(index) - 1);
        const uint32_t from = earlier ? left + highest_bit(earlier) : carry->last_stop;
        const Rotation turn = scan->across[row % 4][(index - from) % 4];
        const Label rolled = label_turned(&regions, turn, labels[from]);
        if (above & bit(index)) regions_join(&regions, rolled, labels[left + index]);
        labels[left + index] = rolled;
    }
    scan->regions.count = regions.count;
    if (stops) carry->last_stop = left + highest_bit(stops);
}

static void keep_mark(Scan *scan, uint32_t row, Cell mark, Label *kept) {
    if (mark.row != row) return;
    const Rotation down = scan->regions.rotations->rolls[DOWN][row % 4];
    *kept = label_turned(&scan->regions, down, scan->labels[mark.column]);
}

/* The places to which any sequence of the loops can take `place`, a bit each. */
static uint64_t orbit(const Rotations *rotations, uint32_t loops, uint32_t place) {
    uint64_t reached = bit(place);
    for (uint64_t done = 0; done != reached;) {
        const uint32_t next = lowest_bit(reached & ~done);
        done |= bit(next);
        for (uint64_t rest = loops; rest; rest = without_lowest_bit(rest)) {
            reached |= bit(rotations->moves[lowest_bit(rest)][next]);
        }
    }
    return reached;
}

static Verdict conclude(const Regions *regions, Label start, Label home) {
    const Rotations *const rotations = regions->rotations;
    start = regions_find(regions, start);
    home = regions_find(regions, home);
    if (start.node != home.node) return VERDICT_NO;
    const uint32_t from = rotations->moves[rotations->inverse[start.turn]][START_PLACE];
    const uint32_t to = rotations->moves[rotations->inverse[home.turn]][GOAL_PLACE];
    return verdict_of(orbit(rotations, regions->nodes[start.node].loops, from) & bit(to));
}

Verdict scan_search(Workspace *workspace, const Forest *forest) {
    Scan scan;
    if (!scan_start(&scan, workspace, forest)) return VERDICT_FAILED;
    Label *const marks = &scan.labels[forest->side];
    for (uint32_t row = 0; row < forest->side; row++) {
        if (row % 256 == 255 && is_cancelled(workspace->cancel)) return VERDICT_FAILED;
        if (scan.regions.count + forest->side > scan.pool_size) drop_dead_regions(&scan);
        Carry carry = {0};
        for (uint32_t word = 0; word < words_per_row(forest->side); word++) {
            scan_word(&scan, row, word, &carry);
        }
        keep_mark(&scan, row, forest->start, &marks[0]);
        keep_mark(&scan, row, forest->home, &marks[1]);
    }
    return conclude(&scan.regions, marks[0], marks[1]);
}
