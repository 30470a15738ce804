#include "report/stored/fields.h"
#include "report/stored/load.h"

#include <stdlib.h>
#include <string.h>

static Status load_status(Fields *fields, const json_t *object) {
    const char *const name = json_string_value(json_object_get(object, "status"));
    for (Status status = 0; name && status < STATUSES; status++) {
        if (strcmp(name, status_name(status)) == 0) return status;
    }
    fields_refuse(fields, "status");
    return STATUS_ERROR;
}

static void load_mismatches(Fields *fields, const json_t *array, FileResult *file) {
    const size_t count = min_size(json_array_size(array), KEPT_MISMATCHES);
    Mismatch *const mismatches = fields_allocate(fields, count, sizeof *mismatches);
    file->mismatches = mismatches;
    for (; mismatches && file->mismatch_count < count; file->mismatch_count++) {
        const json_t *const object = json_array_get(array, file->mismatch_count);
        Mismatch *const mismatch = &mismatches[file->mismatch_count];
        mismatch->number = field_count(fields, object, "case");
        mismatch->line = field_count(fields, object, "line");
        mismatch->expected = field_optional_text(fields, object, "expected");
        mismatch->actual = field_optional_text(fields, object, "actual");
        if (!mismatch->expected && !mismatch->actual) fields_refuse(fields, "actual");
    }
}

static void load_file(Fields *fields, const json_t *object, FileResult *file) {
    const json_t *const timing = json_object_get(object, "timing");
    file->name = field_text(fields, object, "name");
    file->status = load_status(fields, object);
    file->cases = field_count(fields, object, "cases");
    file->yes = field_count(fields, object, "yes");
    if (file->yes + field_count(fields, object, "no") != file->cases) fields_refuse(fields, "no");
    file->mismatched = field_count(fields, object, "mismatched");
    file->bytes = field_count(fields, object, "bytes");
    file->timing.read_ns = field_count(fields, timing, "read_ns");
    file->timing.parse_ns = field_count(fields, timing, "parse_ns");
    file->timing.solve_ns = field_count(fields, timing, "solve_ns");
    if (file->status == STATUS_ERROR) file->error = field_text(fields, object, "error");
    if (file->status == STATUS_MISMATCH) {
        load_mismatches(fields, field_array(fields, object, "mismatches"), file);
    }
}

static void load_context(Fields *fields, const json_t *context, RunResults *results) {
    results->version = field_text(fields, context, "dacey");
    results->solver = field_text(fields, context, "solver");
    results->isa = field_text(fields, context, "isa");
    results->cpu = field_text(fields, context, "cpu");
    results->prefix = field_text(fields, context, "root");
    results->threads = field_count(fields, context, "threads");
}

static void load_timing(Fields *fields, const json_t *timing, RunResults *results) {
    const json_t *const array = field_array(fields, timing, "worker_busy_ns");
    uint64_t *const busy_ns = fields_allocate(fields, json_array_size(array), sizeof *busy_ns);
    results->wall_ns = field_count(fields, timing, "wall_ns");
    results->busy_ns = busy_ns;
    for (; busy_ns && results->workers < json_array_size(array); results->workers++) {
        busy_ns[results->workers] =
            value_count(fields, json_array_get(array, results->workers), "worker_busy_ns");
    }
}

static void load_shard(Fields *fields, const json_t *report, RunResults *results) {
    const json_t *const shard = json_object_get(report, "shard");
    results->shard_index = field_count(fields, shard, "index");
    results->shard_count = field_count(fields, shard, "count");
    if (results->shard_index < 1 || results->shard_index > results->shard_count) {
        fields_refuse(fields, "shard");
    }
    results->inputs_hash = strtoull(field_text(fields, report, "inputs_hash"), NULL, 16);
    if (!json_is_boolean(json_object_get(report, "complete"))) fields_refuse(fields, "complete");
    results->is_complete = json_is_true(json_object_get(report, "complete"));
}

bool run_load(RunResults *results, const char *path, Arena *arena, Error *error) {
    json_t *const report = report_load(path, "dacey-run", error);
    if (!report) return false;
    Fields fields = {path, arena, error};
    *results = (RunResults){0};
    load_shard(&fields, report, results);
    load_context(&fields, json_object_get(report, "context"), results);
    load_timing(&fields, json_object_get(report, "timing"), results);
    const json_t *const files = field_array(&fields, report, "files");
    results->files = fields_allocate(&fields, json_array_size(files), sizeof *results->files);
    for (; !fields.has_failed && results->file_count < json_array_size(files);
         results->file_count++) {
        load_file(&fields, json_array_get(files, results->file_count),
                  &results->files[results->file_count]);
    }
    json_decref(report);
    return !fields.has_failed;
}
