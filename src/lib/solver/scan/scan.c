/* The scan (docs/algorithm.md). A crew scans a large forest in bands, side by side, and their
 * regions are then joined at the seams. */
#include "solver/scan/band.h"
#include "solver/search.h"

#include <stdlib.h>

enum {
    BANDS_PER_WORKER = 4, /* so that workers finish at about the same time */
    MOST_BANDS = 64,      /* the seams are joined by one worker */
};

/* What the bands of a forest have found. Band i has the `room` labels and nodes from i * room. */
typedef struct {
    const Forest *forest;
    uint32_t top, bottom, count, room;
    Label *labels;
    Region *nodes;
    atomic_bool has_failed;
} Bands;

/* The places to which any sequence of the loops can take `place`, a bit each. */
static uint64_t orbit(const Rotations *rotations, uint64_t loops, uint32_t place) {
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

static uint32_t top_of(const Bands *bands, uint32_t index) {
    return bands->top + index * (bands->bottom - bands->top) / bands->count;
}

static Label *labels_of(const Bands *bands, uint32_t index) {
    return &bands->labels[(size_t)index * bands->room];
}

static void scan_one_band(void *context, uint32_t index, Workspace *workspace) {
    Bands *const bands = context;
    Band band;
    if (!band_scan(&band, workspace, bands->forest, top_of(bands, index),
                   top_of(bands, index + 1))) {
        atomic_store(&bands->has_failed, true);
        return;
    }
    const uint32_t first = index * bands->room;
    for (uint32_t i = 0; i < band.label_count; i++) {
        bands->labels[first + i] = (Label){first + band.labels[i].node, band.labels[i].turn};
    }
    for (uint32_t i = 0; i < band.regions.count; i++) {
        bands->nodes[first + i] = band.regions.nodes[i];
        bands->nodes[first + i].parent += first;
    }
}

/* Both bands know all the ways along a run of their seam, so one join for each run is enough. */
static void join_seam(const Bands *bands, const Regions *regions, uint32_t lower) {
    const uint32_t side = bands->forest->side;
    const uint64_t *const cells = forest_row(bands->forest, top_of(bands, lower));
    const Label *const from_above = labels_of(bands, lower - 1) + MARKS;
    const Label *const from_below = labels_of(bands, lower) + MARKS + side;
    for (uint32_t i = 0; i < words_per_row(side); i++) {
        for (uint64_t rest = cells[i] & ~(cells[i] << 1); rest; rest = without_lowest_bit(rest)) {
            const uint32_t column = i * WORD_BITS + lowest_bit(rest);
            regions_join(regions, from_above[column], from_below[column]);
        }
    }
}

static const Label *marks_at(const Bands *bands, Cell mark) {
    uint32_t index = 0;
    while (top_of(bands, index + 1) < mark.row) index++;
    return labels_of(bands, index);
}

static Verdict scan_in_bands(Workspace *workspace, const Forest *forest, uint32_t top,
                             uint32_t bottom, uint32_t count) {
    Bands bands = {forest, top, bottom, count, .room = MARKS + 2 * forest->side};
    const uint32_t total = count * bands.room;
    bands.labels = malloc(total * (sizeof(Label) + sizeof(Region)));
    if (!bands.labels) return VERDICT_FAILED;
    bands.nodes = (Region *)(bands.labels + total);
    rotations_prepare(&workspace->rotations);
    workspace->crew.share(workspace->crew.context, scan_one_band, &bands, count);
    Verdict verdict = VERDICT_FAILED;
    if (!atomic_load(&bands.has_failed)) {
        const Regions regions = {&workspace->rotations, bands.nodes, total};
        for (uint32_t lower = 1; lower < count; lower++) join_seam(&bands, &regions, lower);
        verdict = conclude(&regions, marks_at(&bands, forest->start)[MARK_START],
                           marks_at(&bands, forest->home)[MARK_HOME]);
    }
    free(bands.labels);
    return verdict;
}

Verdict scan_rows(Workspace *workspace, const Forest *forest, uint32_t top, uint32_t bottom) {
    workspace->effort.scanned_rows += bottom + 1 - top;
    const Crew *const crew = &workspace->crew;
    const size_t count = min_size(crew_bands(crew, forest->side, bottom - top),
                                  min_size((size_t)crew->size * BANDS_PER_WORKER, MOST_BANDS));
    if (count > 1) return scan_in_bands(workspace, forest, top, bottom, (uint32_t)count);
    Band band;
    if (!band_scan(&band, workspace, forest, top, bottom)) return VERDICT_FAILED;
    return conclude(&band.regions, band.labels[MARK_START], band.labels[MARK_HOME]);
}

Verdict scan_search(Workspace *workspace, const Forest *forest) {
    return scan_rows(workspace, forest, 0, forest->side - 1);
}
