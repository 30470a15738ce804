#include "generate/write.h"

#include "base/thread.h"
#include "engine/engine.h"
#include "generate/manifest.h"

enum {
    /* At most this many forests, or about this many words of their rows, are solved together. */
    SOLVED_FORESTS = 1024,
    SOLVED_WORDS = 32768,
    PAIRS_PER_ROUND = 1024, /* the manifest is read before each round, and written after it */
    CELLS_AT_ONCE = MAX_SIDE * MAX_SIDE, /* of all threads' forests, which bounds their memory */
};

/* The characters for the low eight bits, the lowest first. For the bits 101, in bytes from the
 * lowest:
 *
 *     a copy in each byte              05 05 05 05 ...
 *     byte i keeps only its bit i      01 00 04 00 ...
 *     adding 7F carries to the top     80 7F 83 7F ...
 *     that bit alone, moved down to 4  04 00 04 00 ...
 *     added to '*', as '.' is 4 more    .  *  .  * ...
 */
static uint64_t spell_eight(uint64_t cells) {
    const uint64_t ones = UINT64_C(0x0101010101010101);
    const uint64_t spread = (cells & 0xFF) * ones & UINT64_C(0x8040201008040201);
    return ((spread + 0x7F * ones) >> 5 & 4 * ones) + '*' * ones;
}

static void append_row(TextBuilder *text, const Forest *forest, uint32_t row) {
    const uint32_t side = forest->side;
    if (text->capacity - text->count < side + 8) array_reserve(text, HEAP, side + 8);
    char *const line = text->items + text->count;
    const uint64_t *const words = forest_row(forest, row);
    for (uint32_t column = 0; column < side; column += 8) {
        const uint64_t eight = spell_eight(words[column / WORD_BITS] >> column % WORD_BITS);
        memcpy(line + column, &eight, sizeof eight);
    }
    if (row == forest->start.row) line[forest->start.column] = 'S';
    if (row == forest->home.row) line[forest->home.column] = 'H';
    (void)stpcpy(line + side, "\n");
    text->count += side + 1;
}

/* printf would take as long as drawing a small forest. */
static void append_digits(TextBuilder *text, uint64_t number) {
    if (number >= 10) append_digits(text, number / 10);
    text_append(text, &"0123456789"[number % 10], 1);
}

static void append_number(TextBuilder *text, uint64_t number) {
    append_digits(text, number);
    text_append(text, "\n", 1);
}

void case_append(TextBuilder *text, const Forest *forest) {
    append_number(text, forest->side);
    for (uint32_t row = 0; row < forest->side; row++) append_row(text, forest, row);
}

/* What all threads share. */
typedef struct {
    const Recipe *recipe;
    Manifest manifest;
    Cancel halt; /* by the caller, or by the first failure */
    atomic_bool has_failed;
    Error *error; /* of the first failure */
    _Atomic uint64_t cases_done;
    /* The current round. */
    Pair pairs[PAIRS_PER_ROUND];
    uint64_t first;
    size_t count;
    atomic_size_t taken;
} Synthesis;

/* What one thread works with. */
typedef struct {
    Synthesis *synthesis;
    Output files[PAIR_FILES]; /* the answers are started only if they are wanted */
    Workspace workspace;
    Forest forests[SOLVED_FORESTS];
    ARRAY(uint64_t) words; /* their rows */
} Maker;

static size_t words_per_forest(uint32_t side) {
    return side * words_per_row(side);
}

static bool draw_case(Maker *maker, Generator *generator) {
    Output *const cases = &maker->files[CASES_FILE];
    const Forest *const forest = &generator->forest;
    if (!generator_next(generator)) return false;
    append_number(&cases->held, forest->side);
    for (uint32_t row = 0; row < forest->side; row++) {
        append_row(&cases->held, forest, row);
        output_spill(cases);
    }
    return !is_cancelled(generator->cancel);
}

/* Fails when it is cancelled. */
static bool make_cases(Maker *maker, Generator *generator, size_t count) {
    Output *const answers = &maker->files[ANSWERS_FILE];
    const size_t stride = words_per_forest(generator->size);
    if (answers->path) array_reserve(&maker->words, HEAP, count * stride);
    for (size_t i = 0; i < count; i++) {
        if (!draw_case(maker, generator)) return false;
        if (!answers->path) continue;
        Forest *const copy = &maker->forests[i];
        *copy = generator->forest;
        copy->words = memcpy(maker->words.items + i * stride, copy->words,
                             words_per_forest(copy->side) * sizeof *copy->words);
    }
    if (!answers->path) return true;
    const Solver *const solver = maker->synthesis->recipe->solver;
    uint8_t verdicts[SOLVED_FORESTS];
    const bool is_solved = solver_solve(solver ? solver : solver_trusted(), &maker->workspace,
                                        maker->forests, count, verdicts);
    need_memory(is_solved || is_cancelled(generator->cancel));
    if (is_solved) output_verdicts(answers, verdicts, count);
    return is_solved;
}

/* Fills the outputs that are started with file number `index`, from 0. */
static bool make_file(Maker *maker, uint64_t index, Error *error) {
    Synthesis *const synthesis = maker->synthesis;
    const Recipe *const recipe = synthesis->recipe;
    Generator generator =
        generator_start(recipe->family, (uint32_t)recipe->size, recipe->seed, index);
    generator.cancel = maker->workspace.cancel = &synthesis->halt;
    maker->workspace.isa = isa_chosen();
    const size_t step =
        min_size(SOLVED_WORDS / words_per_forest(generator.size) + 1, SOLVED_FORESTS);
    const double all = (double)recipe->cases * (double)max_size(recipe->files, 1);
    Output *const cases = &maker->files[CASES_FILE];
    append_number(&cases->held, recipe->cases);
    for (uint64_t left = recipe->cases; left > 0 && !cases->error_number;) {
        const size_t count = (size_t)min_u64(left, step);
        if (!make_cases(maker, &generator, count)) break;
        left -= count;
        const double done = (double)(atomic_fetch_add(&synthesis->cases_done, count) + count);
        show_progress("cases", done, done / all);
    }
    generator_free(&generator);
    return !is_cancelled(&synthesis->halt) || fail(error, "interrupted");
}

bool synthesize_file(const Recipe *recipe, const char *path, const Cancel *cancel, Error *error) {
    Maker maker = {.synthesis = &(Synthesis){.recipe = recipe, .halt.parent = cancel}};
    Output *const cases = &maker.files[CASES_FILE];
    output_start(cases, path, OUTPUT_REPLACE);
    const bool is_written = make_file(&maker, 0, error) && output_commit(cases, error);
    output_discard(cases);
    return is_written;
}

static bool make_pair(Maker *maker, size_t index, Error *error) {
    Synthesis *const synthesis = maker->synthesis;
    Pair *const pair = &synthesis->pairs[index];
    Arena arena = {0};
    for (size_t i = 0; i < PAIR_FILES; i++) {
        output_start(&maker->files[i], pair_path(&arena, synthesis->manifest.directory, pair, i),
                     OUTPUT_CREATE);
    }
    const bool is_made = make_file(maker, synthesis->first + index, error) &&
                         pair_commit(&synthesis->manifest, pair, maker->files, error);
    for (size_t i = 0; i < PAIR_FILES; i++) output_discard(&maker->files[i]);
    arena_free(&arena);
    return is_made;
}

static void *make_pairs(void *shared) {
    Synthesis *const synthesis = shared;
    Maker maker = {.synthesis = synthesis};
    Error error;
    for (size_t index; !synthesis->has_failed && (index = synthesis->taken++) < synthesis->count;) {
        if (make_pair(&maker, index, &error)) continue;
        if (!atomic_exchange(&synthesis->has_failed, true)) *synthesis->error = error;
        cancel_request(&synthesis->halt);
    }
    array_free(&maker.words);
    workspace_free(&maker.workspace);
    return NULL;
}

/* The caller works too, so a thread that cannot be started only means fewer at once. */
static void make_round(Synthesis *synthesis, size_t threads) {
    Manifest *const manifest = &synthesis->manifest;
    const int width = snprintf(NULL, 0, "%" PRIu64, synthesis->recipe->files);
    for (size_t i = 0; i < synthesis->count; i++) {
        Pair *const pair = &synthesis->pairs[i];
        (void)snprintf(pair->number, sizeof pair->number, "%0*" PRIu64, width,
                       synthesis->first + i + 1);
        manifest_take(manifest, pair);
    }
    synthesis->taken = 0;
    pthread_t others[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < min_size(threads, synthesis->count) &&
           thread_start(&others[started], make_pairs, synthesis, false)) {
        started++;
    }
    (void)make_pairs(synthesis);
    for (size_t i = 0; i < started; i++) pthread_join(others[i], NULL);
    for (size_t i = 0; i < synthesis->count; i++) manifest_add(manifest, &synthesis->pairs[i]);
}

bool synthesize_directory(const Recipe *recipe, const char *directory, const Cancel *cancel,
                          Error *error) {
    Synthesis synthesis = {recipe, .halt.parent = cancel, .error = error};
    const size_t threads = min_size(engine_usable_threads(recipe->threads),
                                    (size_t)(CELLS_AT_ONCE / (recipe->size * recipe->size)));
    manifest_open(&synthesis.manifest, directory);
    for (; synthesis.first < recipe->files && !synthesis.has_failed;
         synthesis.first += synthesis.count) {
        synthesis.count = (size_t)min_u64(recipe->files - synthesis.first, PAIRS_PER_ROUND);
        make_round(&synthesis, threads);
    }
    if (!synthesis.has_failed) return manifest_commit(&synthesis.manifest, true, error);
    Error later; /* the first failure is the one to tell */
    (void)manifest_commit(&synthesis.manifest, false, &later);
    return false;
}
