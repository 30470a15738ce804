/* dacey gen: writes seeded cases to stdout, or to a directory with their answers. */
#include "driver/driver.h"
#include "program/plugin.h"

#include <poll.h>
#include <sys/file.h>

typedef struct {
    Recipe recipe;
    const char *out;
} GenOptions;

static void print_families(void) {
    print(stdout, "\nFamilies:\n");
    for (size_t i = 0; family_at(i); i++) {
        print(stdout, "  %-10s%s\n", family_at(i)->name, family_at(i)->summary);
    }
}

static bool is_still_named(int descriptor, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* Cases and answers are two files, which cannot be replaced in one step. So gens take turns in a
 * directory, by a lock on a file that its holder removes. Returns that file; or -1 if the wait is
 * cancelled or the file cannot be made, and then the first write fails and says why. */
static int wait_for_turn(const char *lock, const char *directory, const Cancel *cancel) {
    for (bool has_told = false; !is_cancelled(cancel);) {
        const int descriptor = open(lock, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor < 0) return -1;
        /* On a file system without locks it goes ahead. */
        const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!is_taken && is_still_named(descriptor, lock)) return descriptor;
        (void)close(descriptor);
        if (!has_told) tell("waiting for another gen that writes to %s", directory);
        has_told = true;
        (void)poll(NULL, 0, CANCEL_POLL_MS);
    }
    return -1;
}

static bool remove_lock(const void *path) {
    (void)unlink(path); /* one that is left keeps nobody waiting */
    return true;
}

static bool write_directory(const Recipe *recipe, const char *directory, Error *error) {
    const Cancel *const cancel = signals_catch();
    const char *const lock = path_join(LASTING, directory, ".dacey-gen.lock");
    const int turn = path_make_parents(lock, error) ? wait_for_turn(lock, directory, cancel) : -1;
    Cleanup cleanup = {0};
    if (turn >= 0) cleanup_add(&cleanup, remove_lock, lock);
    const bool is_written = synthesize_directory(recipe, directory, cancel, error);
    cleanup_remove(&cleanup);
    if (turn >= 0 && remove_lock(lock)) (void)close(turn);
    return is_written;
}

static const char *family_name_at(size_t index) {
    return family_at(index) ? family_at(index)->name : NULL;
}

static Findings generate(Invocation *call) {
    const GenOptions *const options = call->settings.own;
    const Destination argument = {.place = "", .command = call->settings.command};
    Recipe recipe = options->recipe;
    recipe.family =
        family_at(choose_name(*call->settings.arguments.items, family_name_at, argument));
    if (recipe.files && !options->out) give_up(EXIT_USAGE, "--files needs --out DIR");
    recipe.files = max_size(recipe.files, 1);
    recipe.solver = call->settings.solver;
    recipe.threads = (uint32_t)call->settings.threads;
    if (plugin_path(recipe.solver)) give_up(EXIT_USAGE, "answers must come from a built-in solver");
    if (options->out && recipe.size > recipe.solver->max_side) {
        give_up(EXIT_USAGE, "the solver %s takes sizes up to %" PRIu32, recipe.solver->name,
                recipe.solver->max_side);
    }
    /* A bar would get in the way of the cases, or of what their reader prints. */
    if (!options->out && !path_is_file("/dev/stdout")) progress_start(NULL);
    Error error;
    if (options->out ? !write_directory(&recipe, options->out, &error)
                     : !synthesize_file(&recipe, "-", NULL, &error)) {
        give_up_for(EXIT_TROUBLE, &error);
    }
    return (Findings){0};
}

// clang-format off
static const Setting SETTINGS[] = {
    {.flag = "out", .placeholder = "DIR", .type = &TYPE_PATH, OWN(GenOptions, out),
     .help = "write .in files and their .ans files here, not to stdout"},
    {.flag = "files", .placeholder = "F", .type = &TYPE_INTEGER, OWN(GenOptions, recipe.files), .least = 1, .most = INT32_MAX,
     .help = "with --out: how many files (default 1)"},
    {.flag = "cases", .placeholder = "T", .type = &TYPE_INTEGER, OWN(GenOptions, recipe.cases), .most = INT64_MAX,
     .help = "cases in each file (default 100)"},
    {.flag = "size", .placeholder = "N", .type = &TYPE_INTEGER, OWN(GenOptions, recipe.size), .least = MIN_SIDE, .most = MAX_SIDE,
     .help = "side of each forest (default 20)"},
    {.flag = "seed", .placeholder = "S", .type = &TYPE_INTEGER, OWN(GenOptions, recipe.seed), ANY_SEED,
     .help = "the same seed gives the same bytes (default 1)"},
    {.flag = "threads", .letter = 'j', .placeholder = "N", .type = &TYPE_THREADS, SHARED(threads),
     .help = "with --out: files to make at once, or auto (default: one per available CPU)"},
    {.flag = "solver", .placeholder = "NAME", .type = &TYPE_SOLVER, SHARED(solver),
     .help = "with --out: the one of `dacey solvers` that gives the answers (default auto)"},
    {0},
};
// clang-format on

const Command COMMAND_GEN = {
    .syntax = {.command = "gen",
               GROUPS({SETTINGS}),
               OPTIONS(GenOptions, .recipe = RECIPE_DEFAULTS)},
    .work = generate,
    .least_arguments = 1,
    .most_arguments = 1,
    .arguments = "FAMILY",
    .summary = "Write seeded cases",
    .details = "The same arguments give the same bytes everywhere and in every release.",
    .print_more_help = print_families,
    .example = "dacey gen maze --cases 100 --size 20 --seed 1 --files 50 --out data",
};
