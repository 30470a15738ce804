#include "report/run/load.h"

static FileStatus load_status(Fields *fields, const json_t *object) {
    const char *const name = json_string_value(json_object_get(object, "status"));
    for (FileStatus status = 0; name && status < FILE_STATUSES; status++) {
        if (equals(name, file_status_name(status))) return status;
    }
    fields_refuse(fields, "status");
    return FILE_ERROR;
}

static void load_mismatches(Fields *fields, const json_t *array, FileResult *file) {
    const size_t count = min_size(json_array_size(array), KEPT_MISMATCHES);
    Mismatch *const mismatches = arena_zeroed(LASTING, count, sizeof *mismatches);
    file->mismatches = mismatches;
    for (; file->mismatch_count < count; file->mismatch_count++) {
        const json_t *const object = json_array_get(array, file->mismatch_count);
        Mismatch *const mismatch = &mismatches[file->mismatch_count];
        mismatch->number = field_count(fields, object, "case");
        mismatch->line = field_count(fields, object, "line");
        mismatch->expected = field_optional_text(fields, object, "expected");
        mismatch->actual = field_optional_text(fields, object, "actual");
        if (!mismatch->expected && !mismatch->actual) fields_refuse(fields, "actual");
    }
}

static uint64_t parse_hash(Fields *fields, const char *text, const char *key) {
    if (strlen(text) != 16 || strspn(text, "0123456789abcdef") != 16) fields_refuse(fields, key);
    return strtoull(text, NULL, 16);
}

FileResult load_run_file(Fields *fields, const json_t *item) {
    const json_t *const timing = json_object_get(item, "timing");
    const char *const hash = json_string_value(json_object_get(item, "verdicts_hash"));
    FileResult file = {.name = field_text(fields, item, "name"), .has_verdicts_hash = hash};
    file.status = load_status(fields, item);
    file.cases = field_count(fields, item, "cases");
    file.yes = field_count(fields, item, "yes");
    if (file.yes + field_count(fields, item, "no") != file.cases) fields_refuse(fields, "no");
    file.mismatched = field_count(fields, item, "mismatched");
    file.bytes = field_count(fields, item, "bytes");
    file.timing.read_ns = field_count(fields, timing, "read_ns");
    file.timing.parse_ns = field_count(fields, timing, "parse_ns");
    file.timing.solve_ns = field_count(fields, timing, "solve_ns");
    if (hash) file.verdicts_hash = parse_hash(fields, hash, "verdicts_hash");
    if (file.status == FILE_ERROR) file.error = field_text(fields, item, "error");
    if (file.status == FILE_MISMATCH) {
        load_mismatches(fields, field_array(fields, item, "mismatches"), &file);
    }
    return file;
}

static void load_context(Fields *fields, const json_t *context, StoredRun *run) {
    RunResults *const results = &run->results;
    run->label = field_optional_text(fields, context, "label");
    run->date = field_optional_text(fields, context, "date");
    results->version = field_text(fields, context, "dacey");
    results->solver = field_text(fields, context, "solver");
    results->isa = field_text(fields, context, "isa");
    results->cpu = field_text(fields, context, "cpu");
    results->prefix = field_text(fields, context, "root");
    results->answer_settings = field_optional_text(fields, context, "answers");
    results->is_partial = json_is_true(json_object_get(context, "partial"));
    results->threads = field_count(fields, context, "threads");
    results->merged_shards = field_optional_count(fields, context, "merged_shards");
}

static void load_timing(Fields *fields, const json_t *timing, RunResults *results) {
    const json_t *const busy = field_array(fields, timing, "worker_busy_ns");
    results->wall_ns = field_count(fields, timing, "wall_ns");
    for (size_t i = 0; i < json_array_size(busy); i++) {
        array_add(&results->busy_ns, LASTING,
                  value_count(fields, json_array_get(busy, i), "worker_busy_ns"));
    }
}

static void load_scope(Fields *fields, const json_t *report, RunResults *results) {
    const json_t *const shard = json_object_get(report, "shard");
    results->shard_index = field_count(fields, shard, "index");
    results->shard_count = field_count(fields, shard, "count");
    if (results->shard_index < 1 || results->shard_index > results->shard_count) {
        fields_refuse(fields, "shard");
    }
    results->inputs_hash =
        parse_hash(fields, field_text(fields, report, "inputs_hash"), "inputs_hash");
    results->is_complete = field_switch(fields, report, "complete");
    results->litter = field_optional_count(fields, json_object_get(report, "totals"), "litter");
}

StoredRun load_run_head(Fields *fields, const json_t *report) {
    StoredRun run = {.path = fields->path};
    load_scope(fields, report, &run.results);
    load_context(fields, json_object_get(report, "context"), &run);
    load_timing(fields, json_object_get(report, "timing"), &run.results);
    (void)field_array(fields, report, "files");
    return run;
}
