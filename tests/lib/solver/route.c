#include "lib/solver/route_model.h"
#include "solver/route_kernel.h"
#include "support/harness.h"

/* A whole die, rolled with none of the program's tables. */
typedef struct {
    Cell cell;
    int top, east, north;
} Die;

static Die tip(Die die, Roll roll) {
    const Cell cell = cell_after(die.cell, roll);
    if (roll == RIGHT) return (Die){cell, 7 - die.east, die.top, die.north};
    if (roll == LEFT) return (Die){cell, die.east, 7 - die.top, die.north};
    if (roll == UP) return (Die){cell, 7 - die.north, die.east, die.top};
    return (Die){cell, die.north, die.east, 7 - die.top};
}

typedef struct {
    size_t fewest_rolls; /* 0 for No */
    uint32_t home_faces;
    uint64_t seen[12 * 12];
} Survey;

static Survey survey(const Forest *forest) {
    static Die queue[12 * 12 * 24 * 4];
    static size_t depths[COUNT_OF(queue)];
    Survey found = {0};
    queue[0] = (Die){forest->start, 1, 2, 4};
    for (size_t head = 0, tail = 1; head < tail; head++) {
        const Die die = queue[head];
        if (!forest_is_free(forest, die.cell)) continue;
        uint64_t *const seen = &found.seen[forest_index(forest, die.cell)];
        if (*seen & bit(die.top * 7 + die.east)) continue;
        *seen |= bit(die.top * 7 + die.east);
        if (same_cell(die.cell, forest->home)) found.home_faces |= bit(7 - die.top);
        if (found.home_faces & bit(5) && !found.fewest_rolls) found.fewest_rolls = depths[head];
        for (Roll roll = RIGHT; roll <= UP; roll++, tail++) {
            queue[tail] = tip(die, roll);
            depths[tail] = depths[head] + 1;
        }
    }
    return found;
}

static bool replays(const Forest *forest, const Buffer *rolls) {
    Die die = {forest->start, 1, 2, 4};
    for (size_t i = 0; i < rolls->size; i++) {
        die = tip(die, ((const uint8_t *)rolls->data)[i]);
        if (!forest_is_free(forest, die.cell)) return false;
    }
    return same_cell(die.cell, forest->home) && 7 - die.top == 5;
}

static bool is_explained(const Forest *forest, const Route *route) {
    const Survey expected = survey(forest);
    if (route->is_yes) {
        return route->rolls.size == expected.fewest_rolls && replays(forest, &route->rolls);
    }
    for (size_t i = 0; i < forest_cells(forest); i++) {
        if (!route->reachable[i] != !expected.seen[i]) return false;
    }
    return !expected.fewest_rolls && route->home_faces == expected.home_faces;
}

TEST_EACH(routes_are_shortest_and_reasons_true, 9) {
    Grove grove = {0};
    grove_add_family(&grove, family_at(_i), 12, 150);
    size_t explained = 0;
    for (size_t i = 0; i < grove_count(&grove); i++) {
        const Forest *const forest = (const Forest *)grove.forests.data + i;
        Route route;
        explained += route_find(&route, forest) && is_explained(forest, &route);
        route_free(&route);
    }
    ck_assert_uint_eq(explained, 150);
    grove_free(&grove);
}

/* Frees the grove, and returns how many of its forests have a route. */
static size_t assert_plain_routes(Grove *grove) {
    size_t found = 0;
    assert_no_problem(check_routes(grove, &found));
    grove_free(grove);
    return found;
}

/* The sides lie around each count of vectors in the kernel, and above it, where windows are tried.
 */
TEST_EACH(every_method_finds_the_same_route, 9) {
    static const uint32_t SIDES[] = {2,  4,  5,  8,  9,  16, 17, 20, 24,
                                     25, 28, 29, 32, 33, 64, 65, 101};
    Grove grove = {0};
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        grove_add_family(&grove, family_at(_i), SIDES[i], 12);
    }
    ck_assert_uint_gt(assert_plain_routes(&grove), 10);
}

/* A wall between the start and home has a gap at each end. As the gaps move outwards, the nearer
 * one leaves the window, and for a while the window still holds the other, on its wider left side.
 */
TEST(a_longer_route_in_the_window_does_not_hide_a_shorter_one_outside) {
    enum { SIDE = 64, MIDDLE = 31 };
    Grove grove = {0};
    for (uint32_t reach = 1; reach < 20; reach++) {
        for (uint32_t more = 0; more < 4; more++) {
            uint64_t words[SIDE];
            memset(words, 0xFF, sizeof words);
            words[MIDDLE] = bit(MIDDLE + reach) | bit(MIDDLE - reach - more);
            grove_add(&grove, &(Forest){words, SIDE, cell_at(MIDDLE - 4, MIDDLE),
                                        cell_at(MIDDLE + 4, MIDDLE)});
        }
    }
    ck_assert_uint_eq(assert_plain_routes(&grove), 76);
}

/* One corridor, two cells wide, that winds down the forest. Its first cell is the start. */
static void draw_wide_corridor(uint64_t *words, uint32_t side) {
    for (uint32_t row = 0; row < side; row++) {
        words[row] = row % 3 < 2 ? low_bits(side) : UINT64_C(3) << (row % 6 == 2 ? side - 2 : 0);
    }
}

TEST(routes_too_long_for_the_kernel_are_found_all_the_same) {
    enum { SIDE = SHORT_ROUTE_SIDE };
    uint64_t words[SIDE];
    draw_wide_corridor(words, SIDE);
    Grove grove = {0};
    uint32_t at_the_limit = 0; /* a bit for the last length that fits, and one for the next */
    for (uint32_t i = 18 * SIDE; i < 26 * SIDE; i++) {
        const Forest forest = {words, SIDE, .home = cell_at(i / SIDE, i % SIDE)};
        if (!forest_is_free(&forest, forest.home)) continue;
        grove_add(&grove, &forest);
        char *const route = plain_route(&forest);
        const size_t beyond = strlen(route) - SHORT_ROUTE_ROLLS;
        if (beyond < 2) at_the_limit |= 1U << beyond;
        free(route);
    }
    ck_assert_uint_eq(at_the_limit, 3);
    ck_assert_uint_eq(assert_plain_routes(&grove), 6 * SIDE + 4);
}

/* The least budget with which the route is found. Below it, the route must be too long. */
static uint64_t least_budget(const Forest *forest, size_t *rolls) {
    uint64_t enough = ROUTE_BYTES;
    for (uint64_t step = ROUTE_BYTES / 2; step > 0; step /= 2) {
        RouteSearch search = {.most_bytes = enough - step};
        Buffer text = {0};
        const RouteStatus status = route_add_letters(&search, forest, &text);
        ck_assert(status == ROUTE_FOUND || (status == ROUTE_TOO_LONG && text.size == 0));
        if (status == ROUTE_FOUND) {
            enough -= step;
            *rolls = text.size - 1;
        }
        buffer_free(&text);
        route_search_free(&search);
    }
    return enough;
}

/* Both searches need the same marks and have small frontiers, so only the routes differ. */
TEST(each_roll_of_a_route_counts_against_the_budget) {
    enum { SIDE = 64 };
    uint64_t words[SIDE];
    draw_wide_corridor(words, SIDE);
    size_t rolls[2] = {0};
    const uint64_t nearer = least_budget(&(Forest){words, SIDE, .home = cell_at(45, 0)}, &rolls[0]);
    const uint64_t further =
        least_budget(&(Forest){words, SIDE, .home = cell_at(63, 0)}, &rolls[1]);
    ck_assert_uint_gt(rolls[1], rolls[0] + 300);
    ck_assert_uint_eq(further - nearer, rolls[1] - rolls[0]);
}

/* In the open, the frontier takes more bytes than the route. */
TEST(the_frontier_counts_against_the_budget) {
    enum { SIDE = 64 };
    uint64_t words[SIDE];
    memset(words, 0xFF, sizeof words);
    size_t rolls = 0;
    const uint64_t narrow = least_budget(&(Forest){words, SIDE, .home = cell_at(4, 4)}, &rolls);
    const uint64_t wide = least_budget(&(Forest){words, SIDE, .home = cell_at(63, 63)}, &rolls);
    ck_assert_uint_gt(wide - narrow, 4 * rolls);
}

/* Checks each case that the engine hands over against its forest. */
typedef struct {
    const Forest *forests;
    size_t right;
    Fault faults[2];
} Replay;

static bool is_shortest(const Forest *forest, const char *letters) {
    Buffer rolls = {0};
    for (const char *letter = letters; *letter; letter++) {
        require(
            buffer_append(&rolls, &(uint8_t){(uint8_t)strcspn("RDLU", (char[]){*letter, 0})}, 1));
    }
    const bool is_right =
        rolls.size == survey(forest).fewest_rolls && (rolls.size == 0 || replays(forest, &rolls));
    buffer_free(&rolls);
    return is_right;
}

static bool replay_routes(void *context, InputTally *tally, const Verdicts *verdicts) {
    Replay *const replay = context;
    for (size_t i = 0; i < verdicts->count; i++) {
        replay->right +=
            is_shortest(&replay->forests[tally->cases + i], verdicts_route(verdicts, i));
    }
    return true;
}

static bool keep_fault(void *context, InputTally *tally) {
    ((Replay *)context)->faults[tally->index] = tally->fault;
    return true;
}

/* Each text holds the grove's forests from its first on. */
static Replay replay_job(const Grove *grove, Job job, const Buffer texts[2]) {
    const Input inputs[] = {input_from_memory(texts[0].data, texts[0].size),
                            input_from_memory(texts[1].data, texts[1].size)};
    Replay replay = {.forests = grove->forests.data};
    job.inputs = inputs;
    job.input_count = COUNT_OF(inputs);
    job.solver = solver_default();
    job.sink = (Sink){&replay, replay_routes, keep_fault, .wants_routes = true};
    require(engine_run(&job, NULL));
    return replay;
}

TEST_EACH(the_engine_gives_each_case_its_route_on_any_threads, 3) {
    Grove grove = {0};
    for (size_t i = 0; family_at(i); i++) grove_add_family(&grove, family_at(i), 12, 130);
    Buffer text = {0};
    grove_write(&grove, "\n", &text);
    const Job job = {.threads = 1 + 2 * (uint32_t)_i, .chunk_bytes = _i == 2 ? 700 : 0};
    ck_assert_uint_eq(replay_job(&grove, job, (Buffer[]){text, text}).right,
                      2 * grove_count(&grove));
    buffer_free(&text);
    grove_free(&grove);
}

/* The budget leaves 20 KiB beside the 16 MiB that are set aside, and side 200 needs 80. */
TEST(a_route_beyond_the_budget_is_an_error_of_its_case_alone) {
    Grove grove = {0};
    Buffer texts[2] = {0};
    grove_add_family(&grove, family_named("open"), 12, 3);
    grove_write(&grove, "\n", &texts[1]);
    grove_add_family(&grove, family_named("open"), 200, 2);
    grove_write(&grove, "\n", &texts[0]);
    const Replay replay = replay_job(&grove, (Job){.memory_bytes = (16 << 20) + (20 << 10)}, texts);
    ck_assert_str_eq(replay.faults[0].cause, "case 4: " ROUTE_TOO_LONG_CAUSE);
    ck_assert_uint_eq(replay.faults[0].line, 2 + 3 * 13);
    ck_assert(replay.right == 6 && !replay.faults[1].kind);
    for (size_t i = 0; i < 2; i++) buffer_free(&texts[i]);
    grove_free(&grove);
}
