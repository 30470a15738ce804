#include "measure/workload.h"

#include "files/path.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

/* Every way of solving shows its strength and its weakness, and `reference` is done in seconds. */
static const struct {
    const char *name, *family;
    uint64_t cases, size;
} SUITE[] = {
    {"mixed-20", "mixed", 6000, 20},       {"open-20", "open", 2048, 20},
    {"critical-20", "critical", 2048, 20}, {"maze-20", "maze", 6000, 20},
    {"braid-20", "braid", 5000, 20},       {"spiral-20", "spiral", 6000, 20},
    {"critical-500", "critical", 4, 500},  {"maze-500", "maze", 8, 500},
};

typedef struct {
    Workloads *workloads;
    const Query *query;
    Error *error;
} Finder;

static LoadStatus find_inputs(const Finder *finder, Workload *workload, const Query *query) {
    if (!discover(&workload->inputs, query, finder->error)) {
        return finder->error->out_of_memory ? LOAD_BAD_INPUT : LOAD_BAD_USAGE;
    }
    if (workload->inputs.count == 0) {
        error_set(finder->error, "no input found for the workload %s", workload->name);
        return LOAD_BAD_INPUT;
    }
    if (query->paths.count > 1) return LOAD_OK;
    Arena *const arena = &finder->workloads->arena;
    const char *const path =
        path_absolute(arena, path_join(arena, query->base, query->paths.items[0]));
    struct stat status;
    if (path && stat(path, &status) == 0) workload->path = path;
    if (path) return LOAD_OK;
    error_set_system(finder->error, errno, "%s", query->paths.items[0]);
    return LOAD_BAD_INPUT;
}

static bool make_scratch(Workloads *workloads, Error *error) {
    if (workloads->scratch) return true;
    const char *const parent = getenv("TMPDIR");
    char *const path =
        path_join(&workloads->arena, parent && *parent ? parent : "/tmp", "dacey-XXXXXX");
    if (!path) return fail_memory(error);
    workloads->scratch = mkdtemp(path);
    return workloads->scratch || fail_system(error, errno, "cannot create %s", path);
}

/* One file, or with recipe.files a directory of them, whose answers make `dacey run` check too. */
static LoadStatus generate(const Finder *finder, Workload *workload, const Recipe *recipe) {
    Workloads *const workloads = finder->workloads;
    if (!make_scratch(workloads, finder->error)) return LOAD_BAD_INPUT;
    const char *path = arena_format(&workloads->arena, "%s/%zu%s", workloads->scratch,
                                    workloads->count, recipe->files ? "" : ".in");
    const bool is_written =
        !path ? fail_memory(finder->error)
        : recipe->files
            ? synthesize_directory(recipe, path, finder->query->cancel, finder->error)
            : synthesize_file(recipe, 0, path, NULL, finder->query->cancel, finder->error);
    if (!is_written) return LOAD_BAD_INPUT;
    const Query query = {{&path, 1}, "", NULL, filter_default(), finder->query->cancel};
    workload->is_generated = true;
    return find_inputs(finder, workload, &query);
}

static Workload *next_workload(const Finder *finder, const char *name) {
    Workload *const workload = &finder->workloads->items[finder->workloads->count++];
    workload->name = name;
    return workload;
}

static LoadStatus add(const Finder *finder, const char *name, const Strings *paths,
                      const Recipe *recipe) {
    Workload *const workload = next_workload(finder, name);
    if (recipe && recipe->family) return generate(finder, workload, recipe);
    Query query = *finder->query;
    query.paths = *paths;
    return find_inputs(finder, workload, &query);
}

/* Each path is a workload, named as it was given. */
static LoadStatus add_paths(const Finder *finder, const Strings *paths) {
    Query query = *finder->query;
    LoadStatus status = LOAD_OK;
    for (size_t i = 0; i < paths->count && status == LOAD_OK; i++) {
        bool is_repeated = false;
        for (size_t j = 0; j < i; j++) is_repeated |= strcmp(paths->items[i], paths->items[j]) == 0;
        if (is_repeated) continue;
        Workload *const workload = next_workload(finder, paths->items[i]);
        query.paths = (Strings){&paths->items[i], 1};
        status = find_inputs(finder, workload, &query);
    }
    return status;
}

LoadStatus workloads_find(Workloads *workloads, const List *sources, const Query *query,
                          Error *error) {
    const Finder finder = {workloads, query, error};
    const Strings *const paths = &query->paths;
    const WorkloadSource *const items = sources->items;
    const size_t source_count = sources->count;
    *workloads = (Workloads){0};
    workloads->items = arena_zeroed(
        &workloads->arena, paths->count + source_count + COUNT_OF(SUITE), sizeof(Workload));
    if (!workloads->items) {
        (void)fail_memory(error);
        return LOAD_BAD_INPUT;
    }
    if (source_count == 0 && paths->count > 0) return add_paths(&finder, paths);
    LoadStatus status = LOAD_OK;
    for (size_t i = 0; i < source_count && status == LOAD_OK; i++) {
        status = add(&finder, items[i].name, &items[i].inputs, &items[i].recipe);
    }
    for (size_t i = 0; source_count == 0 && i < COUNT_OF(SUITE) && status == LOAD_OK; i++) {
        const Recipe recipe = {family_named(SUITE[i].family), SUITE[i].cases, SUITE[i].size,
                               .seed = 1};
        status = add(&finder, SUITE[i].name, NULL, &recipe);
    }
    return status;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    (void)remove(path); /* a leftover in the temporary directory loses nobody's work */
    return 0;
}

void workloads_remove_files(Workloads *workloads) {
    if (workloads->scratch) (void)nftw(workloads->scratch, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    workloads->scratch = NULL;
}

void workloads_free(Workloads *workloads) {
    for (size_t i = 0; i < workloads->count; i++) {
        inputs_free(&workloads->items[i].inputs);
        buffer_free(&workloads->items[i].expected);
    }
    workloads_remove_files(workloads);
    arena_free(&workloads->arena);
}
