/* Shrinking, as a list of steps. Each step tries candidates, keeps those that still fail, and
 * returns whether it kept any. From the top of this file down, the steps
 *
 *   1. drop whole cases, or put blank ones in their place,
 *   2. cut rows and columns off one case, and simplify its cells,
 *   3. search among smaller forests, which gets past inputs that no single edit makes smaller.
 *
 * take_a_step, at the end, has their order. */
#include "commands/stress/shrink.h"

#include "commands/stress/inputs.h"

enum {
    MOST_RUNS = 4000, /* a failure that needs many large cases would take all the time there is */
    FEW_CASES = 4,    /* with more, a search for each would cost much and gain little */
    /* The runs of a search at side 10. At twice the side it gets half as many. */
    NEARBY_RUNS = 8,
    AFRESH_RUNS = 22,
    MOST_AFRESH_RUNS = 200,    /* for a bug that took long to find */
    MOST_SIDE_FOR_ALL_3X3 = 8, /* a bug that needs more is not likely to show on a rare 3x3 */
    MOST_SMALL_SIDE = 6,
    MOST_RESHAPED_SIDE = 12, /* a larger forest would lose its free cells one by one, for long */
    MOST_CHANGES = 3,
    CORNERS = 4,
    MARKS = 2,
    /* A prime above every count of tiny forests: its multiples visit them all, well mixed. */
    TINY_STRIDE = 10007,
};

typedef struct {
    const ShrinkRequest *request;
    Forests *best;
    Forests candidate;
    Forests pack; /* many candidates in one input */
    ForestEditor editor;
    Random random;
    ARRAY(uint64_t) passed; /* the hash of each input that did not fail, so that none runs twice */
    size_t suspect;         /* of the latest input that failed */
    uint32_t runs_left;
    bool was_stopped;
    size_t pack_cases;     /* the most that a pack may have */
    uint64_t next_input;   /* for search_afresh */
    uint32_t first_side;   /* the largest among the cases that the first failure needed */
    uint32_t glanced_from; /* the largest side when the smaller ones were last glanced at */
} Shrinker;

static bool goes_on(const Shrinker *shrinker) {
    return !shrinker->was_stopped && shrinker->runs_left > 0;
}

/* Once shrinking has ended nothing fails, so that every step comes to its end by itself. */
static bool fails(Shrinker *shrinker, const Forests *cases) {
    if (!goes_on(shrinker)) return false;
    const uint64_t hash = forests_hash(cases);
    for_each (passed, shrinker->passed) {
        if (*passed == hash) return false;
    }
    shrinker->runs_left--;
    size_t suspect = NO_SUSPECT;
    switch (shrinker->request->try_input(shrinker->request->context, cases, &suspect)) {
    case TRY_FAILS: shrinker->suspect = suspect; return true;
    case TRY_STOPPED: shrinker->was_stopped = true; break;
    case TRY_DIFFERS: array_add(&shrinker->passed, HEAP, hash); break;
    }
    return false;
}

/* If the candidate fails, it replaces `cases`: the best input, or a pack that is taken apart. */
static bool try_candidate(Shrinker *shrinker, Forests *cases) {
    if (!fails(shrinker, &shrinker->candidate)) return false;
    forests_swap(cases, &shrinker->candidate);
    if (cases == shrinker->best) shrinker->request->keep(shrinker->request->context);
    return true;
}

/* Adds the best input to `cases`, with the edited forest in place of its case `index`. */
static void add_variation(const Shrinker *shrinker, size_t index, Forests *cases) {
    forests_add_range(cases, shrinker->best, 0, index);
    forests_add(cases, &shrinker->editor.forest);
    forests_add_range(cases, shrinker->best, index + 1, shrinker->best->count);
}

static bool try_edit(Shrinker *shrinker, size_t index) {
    forests_clear(&shrinker->candidate);
    add_variation(shrinker, index, &shrinker->candidate);
    return try_candidate(shrinker, shrinker->best);
}

static bool try_only(Shrinker *shrinker, Forests *cases, size_t begin, size_t end) {
    if (end - begin == cases->count) return false;
    forests_clear(&shrinker->candidate);
    forests_add_range(&shrinker->candidate, cases, begin, end);
    return try_candidate(shrinker, cases);
}

/* Tries `blanks` blank forests in place of the cases from `begin` up to `end`. */
static bool try_replacing(Shrinker *shrinker, Forests *cases, size_t begin, size_t end,
                          size_t blanks) {
    Forests *const candidate = &shrinker->candidate;
    forests_clear(candidate);
    forests_add_range(candidate, cases, 0, begin);
    for (size_t i = 0; i < blanks; i++) forests_add(candidate, forest_blank());
    forests_add_range(candidate, cases, end, cases->count);
    const bool is_new = candidate->count > 0 && forests_hash(candidate) != forests_hash(cases);
    return is_new && try_candidate(shrinker, cases);
}

/* The suspect alone, else with the case before it, else with all before it. */
static void try_suspect(Shrinker *shrinker, Forests *cases) {
    const size_t suspect = shrinker->suspect;
    if (suspect >= cases->count || try_only(shrinker, cases, suspect, suspect + 1)) return;
    if (suspect > 0 && !try_only(shrinker, cases, suspect - 1, suspect + 1)) {
        (void)try_only(shrinker, cases, 0, suspect + 1);
    }
}

/* Drops halves, then quarters, and so on down to single cases. */
static bool drop_cases(Shrinker *shrinker, Forests *cases) {
    const size_t old_count = cases->count;
    try_suspect(shrinker, cases);
    for (size_t length = cases->count; length > 1 && goes_on(shrinker);) {
        length = (min_size(length, cases->count) + 1) / 2;
        for (size_t end = cases->count; end > 0; end -= min_size(length, end)) {
            (void)try_replacing(shrinker, cases, end - min_size(length, end), end, 0);
        }
    }
    return cases->count < old_count;
}

/* For a failure that needs a number of cases, whatever is in them. */
static bool blank_cases(Shrinker *shrinker) {
    Forests *const best = shrinker->best;
    bool has_changed = false;
    for (size_t length = best->count; length > 0 && goes_on(shrinker); length /= 2) {
        for (size_t begin = 0; begin < best->count; begin += length) {
            const size_t end = min_size(begin + length, best->count);
            has_changed |= try_replacing(shrinker, best, begin, end, end - begin);
        }
    }
    return has_changed;
}

static bool cut_at_a_corner(Shrinker *shrinker, size_t index, uint32_t count) {
    const Forest *const forest = &shrinker->best->items[index];
    if (count + MIN_SIDE > forest->side) return false;
    const uint32_t far = forest->side - count;
    for (uint32_t corner = 0; corner < CORNERS; corner++) {
        const Strip rows = {.first = corner / 2 ? 0 : far, .count = count};
        const Strip columns = {.first = corner % 2 ? 0 : far, .count = count};
        edit_cut(&shrinker->editor, forest, rows, columns);
        if (try_edit(shrinker, index)) return true;
    }
    return false;
}

static bool cut_borders(Shrinker *shrinker, size_t index) {
    const uint32_t old_side = shrinker->best->items[index].side;
    for (uint32_t count = old_side / 2; count > 0 && goes_on(shrinker); count /= 2) {
        while (cut_at_a_corner(shrinker, index, count)) {}
    }
    return shrinker->best->items[index].side < old_side;
}

/* A large forest that is mostly free is clearest with the fewest magnets, and any other with the
 * fewest free cells. */
static bool is_open_forest(const Forest *forest) {
    return forest->side > MOST_SMALL_SIDE &&
           forest_free_cells(forest) > forest_cells(forest) * 2 / 3;
}

static size_t count_symbol(const Forest *forest, char symbol) {
    const size_t free_cells = forest_free_cells(forest);
    return symbol == '*' ? forest_cells(forest) - free_cells : free_cells - MARKS;
}

/* Tries the case with those cells flipped that show `symbol` and are, in reading order, number
 * `begin` up to `end` of them. */
static bool try_flipping(Shrinker *shrinker, size_t index, char symbol, size_t begin, size_t end) {
    const Forest *const forest = &shrinker->best->items[index];
    edit_copy(&shrinker->editor, forest);
    size_t number = 0;
    for (uint32_t row = 0; row < forest->side; row++) {
        for (uint32_t column = 0; column < forest->side && number < end; column++) {
            const Cell cell = cell_at(row, column);
            if (forest_symbol(forest, cell) != symbol) continue;
            if (number++ >= begin) edit_cell(&shrinker->editor, cell, symbol == '*');
        }
    }
    return try_edit(shrinker, index);
}

/* Flips all cells that show `symbol`, else halves of them, and so on down to single cells. */
static bool remove_symbol(Shrinker *shrinker, size_t index, char symbol) {
    bool has_changed = false;
    size_t count = count_symbol(&shrinker->best->items[index], symbol);
    for (size_t length = count; length > 0; length /= 2) {
        for (size_t begin = 0; begin < count && goes_on(shrinker);) {
            const size_t end = min_size(begin + length, count);
            if (try_flipping(shrinker, index, symbol, begin, end)) {
                count -= end - begin;
                has_changed = true;
            } else {
                begin = end;
            }
        }
    }
    return has_changed;
}

static bool simplify_cells(Shrinker *shrinker, size_t index) {
    const Forest *const forest = &shrinker->best->items[index];
    if (!is_open_forest(forest)) return remove_symbol(shrinker, index, '.');
    return try_flipping(shrinker, index, '.', 0, count_symbol(forest, '.')) ||
           remove_symbol(shrinker, index, '*');
}

/* Starting a program costs more than solving a hundred small cases. So the searches pack candidates
 * into one input, and only a pack that fails is taken apart. But a bug may show only in the first
 * or the last case of an input, and then packs would hide it. */
static void choose_pack_size(Shrinker *shrinker) {
    Forests *const pack = &shrinker->pack;
    forests_clear(pack);
    forests_add(pack, forest_blank());
    forests_add_range(pack, shrinker->best, 0, shrinker->best->count);
    forests_add(pack, forest_blank());
    shrinker->pack_cases = fails(shrinker, pack) ? MOST_CASES : 0;
}

static bool is_smaller(const Forests *a, const Forests *b) {
    if (a->count != b->count) return a->count < b->count;
    return a->cells != b->cells ? a->cells < b->cells : a->free_cells < b->free_cells;
}

static bool try_pack(Shrinker *shrinker) {
    Forests *const pack = &shrinker->pack;
    if (!fails(shrinker, pack)) return false;
    (void)drop_cases(shrinker, pack);
    if (!is_smaller(pack, shrinker->best)) return false;
    forests_swap(shrinker->best, pack);
    shrinker->request->keep(shrinker->request->context);
    return true;
}

/* Packs the edit as a variation of case `index`, and returns whether there is room for another. */
static bool pack_edit(Shrinker *shrinker, size_t index) {
    Forests *const pack = &shrinker->pack;
    add_variation(shrinker, index, pack);
    return pack->count + shrinker->best->count <= shrinker->pack_cases && pack->cells < MOST_CELLS;
}

/* Tries every forest of a tiny side as case `index`, or as many as 100 runs hold. */
static bool search_tiny(Shrinker *shrinker, size_t index, uint32_t side) {
    if (shrinker->best->items[index].side <= side) return false;
    const uint32_t count = tiny_forest_count(side);
    for (uint32_t run = 0, next = 0; run < 100 && next < count; run++) {
        forests_clear(&shrinker->pack);
        do {
            edit_tiny(&shrinker->editor, side, next++ * TINY_STRIDE % count);
        } while (pack_edit(shrinker, index) && next < count);
        if (try_pack(shrinker)) return true;
    }
    return false;
}

/* Four rolls in a line leave the die as it was, so a strip of four is often not missed. */
static Strip any_strip(Random *random, uint32_t side, uint32_t least) {
    static const uint32_t COUNTS[] = {0, 0, 0, 1, 1, 1, 2, 4};
    const uint32_t wanted = COUNTS[random_below(random, COUNT_OF(COUNTS))];
    const uint32_t count = (uint32_t)min_size(max_size(wanted, least), side - MIN_SIDE);
    return (Strip){.first = random_between(random, 0, side - count), .count = count};
}

/* Cuts out rows and columns anywhere, and makes a few changes that may mend what the cut broke. The
 * result has a smaller side, or fewer free cells, which may let a later cut succeed. */
static void edit_nearby(Shrinker *shrinker, const Forest *forest) {
    Random *const random = &shrinker->random;
    ForestEditor *const editor = &shrinker->editor;
    const uint32_t least = is_open_forest(forest) || forest->side > MOST_RESHAPED_SIDE;
    do {
        const Strip rows = any_strip(random, forest->side, least);
        edit_cut(editor, forest, rows, any_strip(random, forest->side, least));
        const uint32_t changes = random_between(random, 0, MOST_CHANGES);
        for (uint32_t i = 0; i < changes; i++) edit_at_random(editor, random);
    } while (editor->forest.side == forest->side &&
             forest_free_cells(&editor->forest) >= forest_free_cells(forest));
}

static bool search_nearby(Shrinker *shrinker, size_t index, uint32_t runs) {
    const Forest *const forest = &shrinker->best->items[index];
    if (forest->side == MIN_SIDE) return false;
    for (uint32_t run = 0; run < runs && goes_on(shrinker); run++) {
        forests_clear(&shrinker->pack);
        do {
            edit_nearby(shrinker, forest);
        } while (pack_edit(shrinker, index));
        if (try_pack(shrinker)) return true;
    }
    return false;
}

/* The search itself again, with sides up to `size`. The next one starts with the kind of input that
 * served this one. */
static bool search_afresh(Shrinker *shrinker, uint32_t size, uint32_t runs) {
    const ShrinkRequest *const request = shrinker->request;
    const Sequence sequence = {.size = size,
                               .seed = ~request->seed,
                               .is_uniform = shrinker->best->count == 1 && shrinker->pack_cases > 0,
                               .cancel = request->cancel};
    for (uint32_t run = 0; run < runs && goes_on(shrinker); run++) {
        const uint64_t index = sequence_first_full(&sequence) + shrinker->next_input;
        if (!sequence_make(&sequence, index, &shrinker->pack)) shrinker->was_stopped = true;
        if (try_pack(shrinker)) return true;
        shrinker->next_input++;
    }
    return false;
}

/* A bug that has never shown at a smaller side most likely needs this one, so it gets fewer. */
static uint32_t runs_at(const Shrinker *shrinker, uint32_t runs, uint32_t side) {
    const bool has_lost_side = forests_largest_side(shrinker->best) < shrinker->first_side;
    return 1 + (has_lost_side ? 3 : 1) * runs * 10 / side;
}

typedef bool CaseStep(Shrinker *shrinker, size_t index);

/* Stops at a gain, since a search may have replaced all the cases. */
static bool on_any_case(Shrinker *shrinker, CaseStep *step) {
    for (size_t index = shrinker->best->count; index-- > 0;) {
        if (step(shrinker, index)) return true;
    }
    return false;
}

static bool on_each_case(Shrinker *shrinker, CaseStep *step) {
    bool has_gained = false;
    for (size_t index = shrinker->best->count; index-- > 0;) has_gained |= step(shrinker, index);
    return has_gained;
}

static bool search_side_2(Shrinker *shrinker, size_t index) {
    return search_tiny(shrinker, index, 2);
}

static bool search_side_3(Shrinker *shrinker, size_t index) {
    const bool is_near = shrinker->best->items[index].side <= MOST_SIDE_FOR_ALL_3X3;
    return is_near && search_tiny(shrinker, index, 3);
}

static bool search_one_cut_away(Shrinker *shrinker, size_t index) {
    const uint32_t side = shrinker->best->items[index].side;
    return side > 3 && search_nearby(shrinker, index, runs_at(shrinker, NEARBY_RUNS, side));
}

/* A run for each of a few sides, from small to large, once from each side that is reached. */
static bool glance_at_smaller_sides(Shrinker *shrinker) {
    const uint32_t largest = forests_largest_side(shrinker->best);
    if (shrinker->glanced_from == largest) return false;
    shrinker->glanced_from = largest;
    for (uint32_t size = 3; size < largest; size += size / 3) {
        if (search_afresh(shrinker, size, 1)) return true;
    }
    return false;
}

static bool search_next_smaller_side(Shrinker *shrinker) {
    const uint32_t size = forests_largest_side(shrinker->best) - 1;
    const size_t for_rarity = min_size(2 * shrinker->request->inputs_to_find, MOST_AFRESH_RUNS);
    const size_t runs = max_size(runs_at(shrinker, AFRESH_RUNS, size), for_rarity);
    return size > 3 && search_afresh(shrinker, size, (uint32_t)runs);
}

/* Two cases may do what three do now, though no two of these. */
static bool search_fewer_cases(Shrinker *shrinker) {
    return shrinker->best->count > 2 &&
           search_afresh(shrinker, forests_largest_side(shrinker->best), FEW_CASES);
}

/* The cheap steps that gain the most come first, so that a slow program has a small input even if
 * the time runs out. After any gain they start again. */
static bool take_a_step(Shrinker *shrinker) {
    if (drop_cases(shrinker, shrinker->best) || blank_cases(shrinker)) return true;
    if (shrinker->best->count > FEW_CASES) {
        return on_each_case(shrinker, cut_borders) || on_each_case(shrinker, simplify_cells);
    }
    return on_any_case(shrinker, search_side_2) || glance_at_smaller_sides(shrinker) ||
           on_each_case(shrinker, cut_borders) || on_each_case(shrinker, simplify_cells) ||
           on_any_case(shrinker, search_one_cut_away) || on_any_case(shrinker, search_side_3) ||
           search_next_smaller_side(shrinker) || search_fewer_cases(shrinker);
}

bool shrink(Forests *cases, size_t suspect, const ShrinkRequest *request) {
    Shrinker shrinker = {.request = request,
                         .best = cases,
                         .random = random_stream(request->seed, 0),
                         .suspect = suspect,
                         .runs_left = MOST_RUNS,
                         .pack_cases = MOST_CASES};
    (void)drop_cases(&shrinker, cases);
    shrinker.first_side = forests_largest_side(cases);
    if (cases->count <= FEW_CASES && forests_largest_side(cases) > MIN_SIDE) {
        choose_pack_size(&shrinker);
    }
    do {
        shrinker.suspect = NO_SUSPECT;
    } while (take_a_step(&shrinker) && goes_on(&shrinker));
    forests_free(&shrinker.candidate);
    forests_free(&shrinker.pack);
    array_free(&shrinker.editor.words);
    array_free(&shrinker.passed);
    return !shrinker.was_stopped;
}
