/* Seeded forests. The same family, size and seed give the same forests on every machine and in
 * every release, so a family may be added but never changed. */
#ifndef DACEY_GENERATE_FAMILY_H
#define DACEY_GENERATE_FAMILY_H

#include "base/random.h"
#include "solver/workspace.h"
#include "support/prelude.h"

/* Outside every forest. */
#define NO_CELL cell_at(UINT16_MAX, UINT16_MAX)

/* Everywhere that the die can get from S. One search tells the verdict for every place of H, and so
 * where H makes the hardest case. The bytes of `edges` depend on the order of this search.
 *
 * A zeroed Reach is ready, and can be used again. The cells named here are S itself if there is no
 * other. */
typedef struct {
    Cell last;        /* the cell that takes the most rolls to reach */
    Cell last_yes;    /* the cell that takes the most rolls to reach with the 5 at the bottom */
    uint64_t longest; /* that many rolls */
    /* A byte for each cell, with a bit for each place that the 5 can have there. */
    ARRAY(uint8_t) places;
    Fifo queue;
} Reach;

/* The die may land on `dead_end`, but never rolls on from there. The forest's home does not matter.
 * Fails when it is cancelled. */
bool reach_find(Reach *reach, const Forest *forest, Cell dead_end, const Cancel *cancel);

void reach_free(Reach *reach);

/* A row of `places` above and below the forest, and a column between its rows, are blocked as the
 * magnets are. All those look as if the 5 had been there in every place, so a roll needs one test.
 */
enum { REACH_BLOCKED = 0xFF };

static inline uint32_t reach_index(const Forest *forest, Cell cell) {
    return (cell.row + 1U) * (forest->side + 1) + cell.column;
}

/* 0 for a cell that the die cannot get to. */
static inline uint8_t reach_places(const Reach *reach, const Forest *forest, Cell cell) {
    const uint8_t places = reach->places.items[reach_index(forest, cell)];
    return places == REACH_BLOCKED ? 0 : places;
}

/* The verdict if `cell` were home. */
static inline bool reach_is_yes(const Reach *reach, const Forest *forest, Cell cell) {
    return reach_places(reach, forest, cell) & bit(GOAL_PLACE);
}

enum { FAMILY_COUNT = 10 };

typedef struct Generator Generator;
typedef ARRAY(Cell) Cells;

typedef struct {
    const char *name, *summary;
    bool varies_side;
    bool places_marks; /* otherwise S and H go on random free cells */
    bool (*draw)(Generator *generator);
} Family;

struct Generator {
    const Family *family;
    uint32_t size;
    Random random;
    const Cancel *cancel; /* optional */
    Forest forest;        /* the latest */
    ARRAY(uint64_t) words;
    Cells trail; /* those that corridors may still grow from */
    /* The rest is for `edges`, which chooses its forests by their verdicts. */
    Reach reach;
    Workspace workspace;
    uint64_t drawn;
    bool was_yes;
    uint32_t next_scene[2]; /* for No and for Yes */
};

/* NULL past the last. */
const Family *family_at(size_t index);

/* NULL if there is none of that name, in any letter case. */
const Family *family_named(const char *name);

/* Streams of one seed are unrelated; each file of a set has its own. */
Generator generator_start(const Family *family, uint32_t size, uint64_t seed, uint64_t stream);

/* Draws the next forest into generator->forest. Fails when it is cancelled. */
bool generator_next(Generator *generator);

void generator_free(Generator *generator);

#endif
