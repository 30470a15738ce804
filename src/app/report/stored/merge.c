#include "base/hash.h"
#include "report/stored/load.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    RunResults results;
} ShardReport;

static bool belongs_with(const ShardReport *shard, const ShardReport *first, Error *error) {
    const RunResults *const results = &shard->results;
    if (!results->is_complete) {
        return fail(error, "%s: shard %" PRIu64 "/%" PRIu64 " is incomplete; run it again",
                    shard->path, results->shard_index, results->shard_count);
    }
    if (results->inputs_hash != first->results.inputs_hash) {
        return fail(error, "%s and %s are shards of different inputs", first->path, shard->path);
    }
    return results->shard_count == first->results.shard_count ||
           fail(error, "%s is one of %" PRIu64 " shards, but %s is one of %" PRIu64, first->path,
                first->results.shard_count, shard->path, results->shard_count);
}

static int by_index(const void *left, const void *right) {
    const uint64_t a = ((const ShardReport *)left)->results.shard_index;
    const uint64_t b = ((const ShardReport *)right)->results.shard_index;
    return (a > b) - (a < b);
}

static bool has_each_once(ShardReport *shards, size_t count, Error *error) {
    const uint64_t wanted = shards->results.shard_count;
    qsort(shards, count, sizeof *shards, by_index);
    size_t found = 0;
    for (; found < count && shards[found].results.shard_index == found + 1; found++) {}
    if (found > 0 && found < count && shards[found].results.shard_index == found) {
        return fail(error, "shard %zu/%" PRIu64 " is repeated: %s and %s", found, wanted,
                    shards[found - 1].path, shards[found].path);
    }
    return found == wanted || fail(error, "shard %zu/%" PRIu64 " is missing", found + 1, wanted);
}

static const char *common(const char *so_far, const char *next) {
    return strcmp(so_far, next) == 0 ? so_far : "various";
}

static void add_shard(RunResults *merged, uint64_t *busy_ns, const RunResults *shard) {
    memcpy(merged->files + merged->file_count, shard->files,
           shard->file_count * sizeof *shard->files);
    memcpy(busy_ns + merged->workers, shard->busy_ns, shard->workers * sizeof *busy_ns);
    merged->file_count += shard->file_count;
    merged->workers += shard->workers;
    merged->threads += shard->threads;
    merged->wall_ns = max_size(merged->wall_ns, shard->wall_ns);
    merged->version = common(merged->version, shard->version);
    merged->solver = common(merged->solver, shard->solver);
    merged->isa = common(merged->isa, shard->isa);
    merged->cpu = common(merged->cpu, shard->cpu);
}

static bool join(RunResults *merged, const ShardReport *shards, size_t count) {
    size_t files = 0;
    size_t workers = 0;
    for (size_t i = 0; i < count; i++) {
        files += shards[i].results.file_count;
        workers += shards[i].results.workers;
    }
    const Arena arena = merged->arena;
    *merged = shards->results;
    merged->arena = arena;
    merged->file_count = merged->workers = merged->threads = 0;
    merged->shard_count = 1;
    merged->merged_shards = count;
    merged->files = arena_zeroed(&merged->arena, files, sizeof *merged->files);
    uint64_t *const busy_ns = arena_zeroed(&merged->arena, workers, sizeof *busy_ns);
    if (!merged->files || !busy_ns) return false;
    merged->busy_ns = busy_ns;
    for (size_t i = 0; i < count; i++) add_shard(merged, busy_ns, &shards[i].results);
    return true;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const FileResult *)left)->name, ((const FileResult *)right)->name);
}

static bool has_all_files(RunResults *merged, Error *error) {
    qsort(merged->files, merged->file_count, sizeof *merged->files, by_name);
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < merged->file_count; i++) hash = hash_text(hash, merged->files[i].name);
    return hash == merged->inputs_hash ||
           fail(error, "the shards' files do not add up to the inputs that they were cut from");
}

bool run_merge(RunResults *merged, const Strings *paths, Error *error) {
    *merged = (RunResults){0};
    ShardReport *const shards = arena_zeroed(&merged->arena, paths->count, sizeof *shards);
    if (!shards) return fail_memory(error);
    for (size_t i = 0; i < paths->count; i++) {
        shards[i].path = paths->items[i];
        if (!run_load(&shards[i].results, shards[i].path, &merged->arena, error) ||
            !belongs_with(&shards[i], shards, error)) {
            return false;
        }
    }
    if (!has_each_once(shards, paths->count, error)) return false;
    if (!join(merged, shards, paths->count)) return fail_memory(error);
    return has_all_files(merged, error) && (results_add_up(merged) || fail_memory(error));
}
