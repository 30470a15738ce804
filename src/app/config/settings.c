#include "config/settings.h"

#include <inttypes.h>
#include <string.h>

#define DEFAULT_RECIPE                                                                             \
    { .cases = 100, .size = 20, .seed = 1 }

enum { MOST_ITEMS = 256 };

const Variant NEW_VARIANT = {.threads = UNSET};
const WorkloadSource NEW_WORKLOAD = {.recipe = DEFAULT_RECIPE};

Settings settings_default(void) {
    return (Settings){
        .directory = "",
        .filter = filter_default(),
        .solver = solver_default(),
        .shard = {1, 1},
        .recipe = DEFAULT_RECIPE,
        .case_number = 1,
        .compare_threshold = 15,
        .bench = BENCH_DEFAULTS,
        .gate = GATE_DEFAULTS,
    };
}

Job settings_job(const Settings *settings) {
    return (Job){.solver = settings->solver,
                 .isa = isa_chosen(),
                 .threads = (uint32_t)settings->threads,
                 .chunk_bytes = settings->chunk_bytes};
}

Query settings_query(const Settings *settings, const Strings *paths, const Cancel *cancel) {
    const char *const base = paths == &settings->arguments ? "" : settings->directory;
    return (Query){*paths, base, settings->root, settings->filter, cancel};
}

const Strings *settings_paths(const Settings *settings) {
    return settings->arguments.count > 0 ? &settings->arguments : &settings->inputs;
}

_Static_assert(offsetof(Variant, name) == 0 && offsetof(WorkloadSource, name) == 0,
               "accept_name finds the name at the start of an item");

static bool accept_name(const List *list, size_t item_size, const char *kind, Error *error) {
    if (list->count > MOST_ITEMS) return fail(error, "more than %d %ss", MOST_ITEMS, kind);
    const char *const *const names = list->items;
    const size_t step = item_size / sizeof *names;
    const char *const name = names[(list->count - 1) * step];
    if (!name) return fail_memory(error);
    for (size_t i = 0; i + 1 < list->count; i++) {
        if (strcmp(names[i * step], name) == 0) {
            return fail(error, "two %ss are named '%s'", kind, name);
        }
    }
    return true;
}

static const char *name_for_variant(Arena *arena, const Variant *variant) {
    if (!variant->solver) return variant->program.text;
    if (variant->threads == UNSET) return variant->solver->name;
    if (variant->threads == 0) return arena_format(arena, "%s:auto", variant->solver->name);
    return arena_format(arena, "%s:%" PRIu64, variant->solver->name, variant->threads);
}

bool settings_accept_variant(Settings *settings, Error *error) {
    const List *const list = &settings->bench.variants;
    Variant *const variant = (Variant *)list->items + list->count - 1;
    if (!variant->solver == !variant->program.text) {
        return fail(error, "a variant needs either 'solver' or 'command'");
    }
    if (!variant->solver && variant->threads != UNSET) {
        return fail(error, "'threads' is for a solver, not for a command");
    }
    if (!variant->name) variant->name = name_for_variant(&settings->arena, variant);
    return accept_name(list, sizeof *variant, "variant", error);
}

bool settings_accept_workload(Settings *settings, Error *error) {
    const List *const list = &settings->bench.workloads;
    WorkloadSource *const source = (WorkloadSource *)list->items + list->count - 1;
    const Family *const family = source->recipe.family;
    if (!family == (source->inputs.count == 0)) {
        return fail(error, "a workload needs either 'inputs', or 'generate' with a 'family'");
    }
    if (!source->name) {
        source->name = family ? arena_format(&settings->arena, "%s-%" PRIu64, family->name,
                                             source->recipe.size)
                              : source->inputs.items[0];
    }
    return accept_name(list, sizeof *source, "workload", error);
}
