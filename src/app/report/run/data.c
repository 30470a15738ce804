/* The reports of a run that programs read: JSON and CSV. Both are written a file at a time, since
 * as a tree a million files would take gigabytes. */
#include "report/run/results.h"
#include "report/table.h"

static json_t *timing_json(Timing timing) {
    return json_pack("{so so so}", "read_ns", count_json(timing.read_ns), "parse_ns",
                     count_json(timing.parse_ns), "solve_ns", count_json(timing.solve_ns));
}

/* As text, since a JSON number cannot hold every hash. */
static json_t *hash_json(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

static json_t *mismatches_json(const FileResult *file) {
    json_t *const array = json_array();
    for (size_t i = 0; i < file->mismatch_count; i++) {
        const Mismatch *const mismatch = &file->mismatches[i];
        add_item(array,
                 json_pack("{so so so so}", "case", count_json(mismatch->number), "line",
                           count_json(mismatch->line), "expected", text_json(mismatch->expected),
                           "actual", text_json(mismatch->actual)));
    }
    return array;
}

static json_t *file_json(const FileResult *file) {
    json_t *const object = json_pack("{so ss}", "name", text_json(file->name), "status",
                                     file_status_name(file->status));
    set_count(object, "cases", file->cases);
    set_count(object, "yes", file->yes);
    set_count(object, "no", file->cases - file->yes);
    set_count(object, "mismatched", file->mismatched);
    set_member(object, "verdicts_hash",
               file->has_verdicts_hash ? hash_json(file->verdicts_hash) : json_null());
    set_count(object, "bytes", file->bytes);
    set_member(object, "timing", timing_json(file->timing));
    if (file->mismatch_count > 0) set_member(object, "mismatches", mismatches_json(file));
    if (file->error) set_text(object, "error", file->error);
    return object;
}

static json_t *context_json(const RunResults *results) {
    json_t *const object = json_object();
    set_text(object, "dacey", results->version);
    set_text(object, "solver", results->solver);
    set_text(object, "isa", results->isa);
    set_count(object, "threads", results->threads);
    set_text(object, "cpu", results->cpu);
    set_text(object, "root", results->prefix);
    if (results->answer_settings) set_text(object, "answers", results->answer_settings);
    if (results->is_partial) set_member(object, "partial", json_true());
    if (results->merged_shards) set_count(object, "merged_shards", results->merged_shards);
    return object;
}

/* Adds `files` and `cases` to the object, and returns it. */
static json_t *with_totals(json_t *object, const Totals *totals) {
    json_t *const files = json_object();
    set_count(files, "total", totals->file_count);
    for (FileStatus status = 0; status < FILE_STATUSES; status++) {
        set_count(files, file_status_name(status), totals->files[status]);
    }
    json_t *const cases = json_object();
    set_count(cases, "total", totals->cases);
    set_count(cases, "yes", totals->yes);
    set_count(cases, "no", totals->cases - totals->yes);
    set_count(cases, "mismatched", totals->mismatched);
    set_member(object, "files", files);
    set_member(object, "cases", cases);
    return object;
}

static json_t *folder_json(const Folder *folder) {
    json_t *const object =
        with_totals(json_pack("{so}", "name", text_json(folder->name)), &folder->totals);
    set_member(object, "timing", timing_json(folder->totals.timing));
    return object;
}

static json_t *run_timing_json(const RunResults *results) {
    const Spread *const spread = &results->spread;
    json_t *const busy = json_array();
    for_each (ns, results->busy_ns) add_item(busy, count_json(*ns));
    json_t *const object = timing_json(results->totals.timing);
    set_count(object, "wall_ns", results->wall_ns);
    set_member(object, "worker_busy_ns", busy);
    if (results->file_count == 0) return object;
    set_member(object, "per_file",
               json_pack("{so so so so}", "p50_ns", count_json(spread->p50_ns), "p90_ns",
                         count_json(spread->p90_ns), "p99_ns", count_json(spread->p99_ns), "max_ns",
                         count_json(spread->max_ns)));
    return object;
}

static void print_item(FILE *out, size_t index, json_t *item) {
    print(out, "%s\n    ", index > 0 ? "," : "");
    print_json(out, item, 0);
}

/* Each member, folder and file has a line of its own. */
void write_run_json(FILE *out, const Report *report) {
    const RunResults *const results = report->findings.results;
    json_t *const head = json_head(report, context_json(results));
    set_member(head, "shard",
               json_pack("{so so}", "index", count_json(results->shard_index), "count",
                         count_json(results->shard_count)));
    set_member(head, "inputs_hash", hash_json(results->inputs_hash));
    set_member(head, "totals", with_totals(json_object(), &results->totals));
    set_count(json_object_get(head, "totals"), "litter", results->litter);
    set_member(head, "timing", run_timing_json(results));
    print(out, "{\n");
    for (void *at = json_object_iter(head); at; at = json_object_iter_next(head, at)) {
        print(out, "  \"%s\": ", json_object_iter_key(at));
        print_json(out, json_incref(json_object_iter_value(at)), JSON_ENCODE_ANY);
        print(out, ",\n");
    }
    json_decref(head);
    print(out, "  \"folders\": [");
    for (size_t i = 0; i < results->folders.count; i++) {
        print_item(out, i, folder_json(&results->folders.items[i]));
    }
    print(out, "\n  ],\n  \"files\": [");
    for (size_t i = 0; i < results->file_count; i++) {
        print_item(out, i, file_json(&results->files[i]));
    }
    print(out, "\n  ]\n}\n");
}

static void file_columns(Table *table, const void *files, size_t row) {
    const FileResult *const file = (const FileResult *)files + row;
    COLUMN(table, NULL, "name", cell_text(file->name));
    COLUMN(table, NULL, "status", cell_word(file_status_name(file->status)));
    COLUMN(table, NULL, "cases", cell_count(file->cases));
    COLUMN(table, NULL, "yes", cell_count(file->yes));
    COLUMN(table, NULL, "no", cell_count(file->cases - file->yes));
    COLUMN(table, NULL, "mismatched", cell_count(file->mismatched));
    COLUMN(table, NULL, "bytes", cell_bytes(file->bytes));
    COLUMN(table, NULL, "read_ns", cell_time(file->timing.read_ns));
    COLUMN(table, NULL, "parse_ns", cell_time(file->timing.parse_ns));
    COLUMN(table, NULL, "solve_ns", cell_time(file->timing.solve_ns));
    COLUMN(table, NULL, "message", cell_text(describe_file(file)));
}

void write_run_csv(FILE *out, const Report *report) {
    const RunResults *const results = report->findings.results;
    print_table(out, AS_CSV, (Rows){results->files, results->file_count, file_columns});
}
