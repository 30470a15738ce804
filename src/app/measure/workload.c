/* Finds or generates the workloads, and learns what they hold before anything is timed. */
#include "measure/workload.h"

#include "base/hash.h"
#include "forest/strict.h"
#include "support/scratch.h"

#include <sys/sendfile.h>

/* The default workloads. Each solver is strong on some and weak on others, and none takes long. */
static const struct {
    const char *family;
    uint64_t size, cases;
} SUITE[] = {
    {"mixed", 20, 6000}, {"open", 20, 2048},   {"critical", 20, 2048}, {"maze", 20, 6000},
    {"braid", 20, 5000}, {"spiral", 20, 6000}, {"critical", 500, 4},   {"maze", 500, 8},
};

/* Writes one file, or with recipe.files a directory of files and their answers. */
static Workload generate(const WorkloadSource *source, const Cancel *cancel) {
    const Recipe *const recipe = &source->recipe;
    Error error;
    const char *const path = scratch_path(recipe->files ? "" : ".in", &error);
    if (!path ||
        !(recipe->files ? synthesize_directory : synthesize_file)(recipe, path, cancel, &error)) {
        give_up_for(EXIT_TROUBLE, &error);
    }
    return (Workload){.name = source->name,
                      .path = path,
                      .recipe = *recipe,
                      .scan = source->scan,
                      .inputs = discover_at(path, DEFAULT_INCLUDE, cancel)};
}

/* Makes one workload of all the paths, or of the query's list if there are none. */
static Workload find(const char *name, Strings paths, Query query) {
    query.paths = paths;
    if (paths.count > 0) query.list = NULL;
    Workload workload = {.name = name, .inputs = discover(&query)};
    if (paths.count != 1) return workload;
    const char *const path = path_absolute(LASTING, path_join(LASTING, query.base, *paths.items));
    if (path && access(path, F_OK) == 0) workload.path = path; /* unless it is a glob */
    return workload;
}

Workloads workloads_find(WorkloadSources sources, const Query *query) {
    Workloads all = {0};
    for (size_t i = 0; i < query->paths.count; i++) {
        const char **const path = &query->paths.items[i];
        if (!has_item_named(all, *path)) {
            array_add(&all, LASTING, find(*path, (Strings){path, 1}, *query));
        }
    }
    if (query->list) array_add(&all, LASTING, find(query->list, (Strings){0}, *query));
    for_each (source, sources) {
        if (has_item_named(all, source->name)) {
            give_up(EXIT_USAGE, "two workloads are named '%s'", source->name);
        }
        array_add(&all, LASTING,
                  source->recipe.family ? generate(source, query->cancel)
                                        : find(source->name, source->inputs, *query));
    }
    if (all.count > 0) return all;
    for (size_t i = 0; i < COUNT_OF(SUITE); i++) {
        const WorkloadSource source = {
            .name = formatted("%s-%" PRIu64, SUITE[i].family, SUITE[i].size),
            .recipe = {family_named(SUITE[i].family), SUITE[i].cases, SUITE[i].size, .seed = 1}};
        array_add(&all, LASTING, generate(&source, query->cancel));
        array_last(&all)->is_default = true;
    }
    return all;
}

static void hash_file(uint64_t *hash, const Input *input, const Cancel *cancel) {
    Fault fault = {0};
    Reader reader = {0};
    const bool is_open = reader_open(&reader, input, cancel, &fault);
    reader.encoding = ENCODING_UTF8;
    while (is_open && !reader.text.is_last && reader_fill(&reader, &fault)) {
        *hash = hash_bytes(*hash, reader.text.at, (size_t)(reader.text.end - reader.text.at));
        reader.text.at = reader.text.end;
    }
    *hash = hash_text(*hash, "");
    reader_free(&reader);
    if (fault.kind && !is_cancelled(cancel)) {
        give_up(EXIT_TROUBLE, "%s", fault_text(&fault, input->path));
    }
}

bool workload_inspect(Workload *workload, AnswerPolicy policy, const Solver *solver,
                      const Cancel *cancel) {
    const bool ignores = workload->recipe.family || (!solver && policy == ANSWERS_AUTO);
    const KeyRequest request = {.inputs = workload->inputs.items,
                                .count = workload->inputs.count,
                                .policy = ignores ? ANSWERS_IGNORE : policy,
                                .solver = solver ? solver : solver_default(),
                                .cancel = cancel};
    AnswerKey *const keys = answer_keys_make(&request);
    workload->hash = HASH_START;
    for (size_t i = 0; i < request.count && !is_cancelled(cancel); i++) {
        const AnswerKey *const key = &keys[i];
        if (key->status) {
            give_up(key->status == KEY_FAULTY ? EXIT_TROUBLE : EXIT_CHECK_FAILED, "%s",
                    key->problem);
        }
        hash_file(&workload->hash, &request.inputs[i], cancel);
        array_append(&workload->expected, HEAP, answer_key_expected(key), (size_t)key->cases + 1);
        workload->cases += key->cases;
    }
    answer_keys_free(keys, request.count);
    if (is_cancelled(cancel)) return false;
    if (workload->cases == 0) give_up(EXIT_TROUBLE, "the workload %s has no cases", workload->name);
    return true;
}

void workload_unpack(Workload *workload, const Cancel *cancel) {
    Input *const plain = arena_zeroed(LASTING, workload->inputs.count, sizeof *plain);
    for (size_t i = 0; i < workload->inputs.count; i++) {
        const Input *const input = &workload->inputs.items[i];
        const char *copy = NULL;
        Fault fault = {0};
        const int text = input_open_plain(input, cancel, &copy, &fault);
        if (text < 0) give_up(EXIT_TROUBLE, "%s", fault_text(&fault, input->path));
        if (close(text) != 0 && copy) give_up_at_file(EXIT_TROUBLE, copy, errno);
        plain[i] = copy ? input_from_path(copy) : *input;
    }
    workload->unpacked = plain;
}

/* Makes the generator's next forests an input in memory. */
static Input draw_contest_file(Generator *generator, size_t number, Arena *arena) {
    TextBuilder text = {0};
    text_add(&text, "%d\n", CONTEST_CASES);
    for (size_t i = 0; i < CONTEST_CASES; i++) {
        (void)generator_next(generator); /* nothing can cancel it */
        case_append(&text, &generator->forest);
    }
    const size_t size = text.count;
    Input input = input_from_memory(text_keep(&text, arena), size);
    input.path = input.name = arena_format(
        arena, "%s-%" PRIu32 ", cases %zu to %zu as a file of their own", generator->family->name,
        generator->size, number * CONTEST_CASES + 1, (number + 1) * CONTEST_CASES);
    return input;
}

Workload workload_within_limits(const Workload *beyond, Arena *arena) {
    const Recipe *const recipe = &beyond->recipe;
    const size_t count = (size_t)(recipe->cases + CONTEST_CASES - 1) / CONTEST_CASES;
    const uint32_t side = (uint32_t)min_size(recipe->size, CONTEST_SIDE);
    Input *const files = arena_zeroed(arena, count, sizeof *files);
    Generator generator = generator_start(recipe->family, side, recipe->seed, 0);
    for (size_t i = 0; i < count; i++) files[i] = draw_contest_file(&generator, i, arena);
    generator_free(&generator);
    return (Workload){.name = beyond->name, .inputs = {.items = files, .count = count}};
}
