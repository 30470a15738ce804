/* dacey merge: joins the reports of all shards of one run into the results that a single run would
 * have had. Its views are those of run. */
#include "base/hash.h"
#include "driver/driver.h"
#include "report/run/load.h"

#include <search.h>

/* The files of all shards go straight into one array, which the results then use, so a merge needs
 * no more memory than the run did. */
typedef struct {
    Fields fields; /* of the report that is being read */
    ARRAY(StoredRun) shards;
    ARRAY(FileResult) files;
    void *warnings; /* those seen, as a tree of tsearch */
    RunResults results;
    const char *label, *date;
} Merge;

static int by_text(const void *left, const void *right) {
    return strcmp(left, right);
}

/* Most warnings are in every shard. */
static bool load_warning(Merge *merge, const char *text) {
    if (!text) fields_refuse(&merge->fields, "warnings");
    if (!text || tfind(text, &merge->warnings, by_text)) return false;
    add_warning("%s", unescape(text));
    need_memory(tsearch(formatted("%s", text), &merge->warnings, by_text));
    return true;
}

static bool take_item(void *context, const char *key, const json_t *item) {
    Merge *const merge = context;
    if (equals(key, "warnings")) return load_warning(merge, json_string_value(item));
    if (!equals(key, "files")) return equals(key, "folders"); /* they are added up anew */
    array_add(&merge->files, HEAP, load_run_file(&merge->fields, item));
    return true;
}

static void add_shard(Merge *merge, const StoredRun *shard) {
    const StoredRun *const first = merge->shards.count > 0 ? merge->shards.items : shard;
    const RunResults *const results = &shard->results;
    if (!results->is_complete) {
        give_up(EXIT_TROUBLE, "%s: shard %" PRIu64 "/%" PRIu64 " is incomplete; run it again",
                shard->path, results->shard_index, results->shard_count);
    }
    if (results->inputs_hash != first->results.inputs_hash) {
        give_up(EXIT_TROUBLE, "%s and %s are shards of different inputs", first->path, shard->path);
    }
    if (results->shard_count != first->results.shard_count) {
        give_up(EXIT_TROUBLE, "%s is one of %" PRIu64 " shards, but %s is one of %" PRIu64,
                first->path, first->results.shard_count, shard->path, results->shard_count);
    }
    array_add(&merge->shards, LASTING, *shard);
}

static void load_shard(Merge *merge, const char *path) {
    Fields *const fields = &merge->fields;
    *fields = (Fields){.path = path};
    json_t *const report = fields_open(fields, "dacey-run", (ItemSink){merge, take_item});
    const StoredRun shard = load_run_head(fields, report);
    if (json_object_get(report, "warnings")) (void)field_array(fields, report, "warnings");
    fields_close(fields, "dacey-run", report);
    add_shard(merge, &shard);
}

static int by_index(const void *left, const void *right) {
    return order_of(((const StoredRun *)left)->results.shard_index,
                    ((const StoredRun *)right)->results.shard_index);
}

static void need_each_once(StoredRun *shards, size_t count) {
    const uint64_t wanted = shards->results.shard_count;
    qsort(shards, count, sizeof *shards, by_index);
    size_t found = 0;
    for (; found < count && shards[found].results.shard_index == found + 1; found++) {}
    if (found > 0 && found < count && shards[found].results.shard_index == found) {
        give_up(EXIT_TROUBLE, "shard %zu/%" PRIu64 " is repeated: %s and %s", found, wanted,
                shards[found - 1].path, shards[found].path);
    }
    if (found != wanted) {
        give_up(EXIT_TROUBLE, "shard %zu/%" PRIu64 " is missing", found + 1, wanted);
    }
}

static void need_same(const StoredRun *a, const char *its, const StoredRun *b, const char *other) {
    if (equals(its, other)) return;
    give_up(EXIT_TROUBLE, "%s was run with %s, but %s with %s; run them the same way", a->path, its,
            b->path, other);
}

static const char *say_label(const StoredRun *shard) {
    return shard->label ? formatted("the label '%s'", shard->label) : "no label";
}

/* A report of 0.1.0 records neither answer settings nor a label, so it goes with any others. */
static void take_settings(Merge *merge) {
    const StoredRun *model = NULL;
    for_each (shard, merge->shards) {
        if (!shard->results.answer_settings) continue;
        if (!model) model = shard;
        need_same(model, model->results.answer_settings, shard, shard->results.answer_settings);
        need_same(model, say_label(model), shard, say_label(shard));
        merge->results.answer_settings = shard->results.answer_settings;
        merge->label = shard->label;
    }
}

static const char *same_or_various(const char *so_far, const char *next) {
    return !so_far || equals(so_far, next) ? next : "various";
}

static void add_up_shard(Merge *merge, const StoredRun *stored) {
    RunResults *const merged = &merge->results;
    const RunResults *const shard = &stored->results;
    if (stored->date && (!merge->date || strcmp(stored->date, merge->date) > 0)) {
        merge->date = stored->date;
    }
    array_append(&merged->busy_ns, LASTING, shard->busy_ns.items, shard->busy_ns.count);
    merged->is_partial |= shard->is_partial;
    merged->threads += shard->threads;
    merged->merged_shards += max_size(1, shard->merged_shards);
    merged->wall_ns = max_size(merged->wall_ns, shard->wall_ns);
    merged->litter = max_size(merged->litter, shard->litter); /* each shard saw all of it */
    merged->version = same_or_various(merged->version, shard->version);
    merged->solver = same_or_various(merged->solver, shard->solver);
    merged->isa = same_or_various(merged->isa, shard->isa);
    merged->cpu = same_or_various(merged->cpu, shard->cpu);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const FileResult *)left)->name, ((const FileResult *)right)->name);
}

static void need_all_files(Merge *merge) {
    array_sort(merge->files, by_name);
    uint64_t hash = HASH_START;
    for_each (file, merge->files) hash = hash_text(hash, file->name);
    if (hash == merge->results.inputs_hash) return;
    give_up(EXIT_TROUBLE, "the shards' files do not add up to the inputs that they were cut from");
}

/* It refuses reports that do not make up one whole run. The date is the latest of theirs. */
static Findings merge_reports(Invocation *call) {
    Merge *const merge = arena_zeroed(LASTING, 1, sizeof *merge);
    for_each (path, call->settings.arguments) load_shard(merge, *path);
    StoredRun *const shards = merge->shards.items;
    need_each_once(shards, merge->shards.count);
    merge->results = (RunResults){
        .is_complete = true,
        .prefix = shards->results.prefix,
        .shard_index = 1,
        .shard_count = 1,
        .inputs_hash = shards->results.inputs_hash,
        .files = merge->files.items,
        .file_count = merge->files.count,
        .is_quiet = call->settings.is_quiet,
    };
    for_each (request, call->settings.reports) {
        results_offer_report(&merge->results, request->report->writer, request->path);
    }
    take_settings(merge);
    need_all_files(merge);
    for_each (shard, merge->shards) add_up_shard(merge, shard);
    results_add_up(&merge->results);
    tell_run_errors(&merge->results);
    Findings findings = run_findings(&merge->results);
    findings.label = merge->label;
    findings.date = merge->date;
    return findings;
}

const Command COMMAND_MERGE = {
    .syntax = {.command = "merge", GROUPS({RUN_REPORTS}, {STRICT_SETTING}, {QUIET_SETTING})},
    .work = merge_reports,
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .arguments = "REPORT.json...",
    .summary = "Join the run reports of shards into one",
    .details = "It needs every shard once, and exits as a single run would have.",
    .example = "dacey merge shard-*.json --junit report.xml",
};
