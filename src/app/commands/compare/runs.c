/* Pairs the files of two reports of run by name, in one pass over both sorted lists. */
#include "commands/compare/compare.h"

/* A file in error has no verdicts. Without both hashes, only the counts can show a change. */
static bool have_other_verdicts(const FileResult *old, const FileResult *new) {
    if (old->status == FILE_ERROR || new->status == FILE_ERROR) return old->status != new->status;
    if (old->cases != new->cases || old->yes != new->yes) return true;
    return old->has_verdicts_hash && new->has_verdicts_hash &&
           old->verdicts_hash != new->verdicts_hash;
}

static void list(RunComparison *comparison, ListKind kind, FilePair pair) {
    array_add(&comparison->lists[kind], HEAP, pair);
}

/* Taking a file's answers away, or no longer requiring them, fixes nothing. */
static bool is_fixed(FileStatus old, FileStatus new) {
    if (old == FILE_ERROR) return !file_status_is_failure(new);
    return file_status_is_failure(old) && new == FILE_PASSED;
}

static void compare_file(RunComparison *comparison, const FileResult *old, const FileResult *new) {
    const FilePair pair = {old, new};
    const bool was_checked = old->status == FILE_PASSED || old->status == FILE_MISMATCH;
    comparison->compared++;
    comparison->still_failing += file_fails(old) && file_fails(new);
    if (was_checked && new->status == FILE_UNCHECKED) {
        list(comparison, LIST_NO_LONGER_CHECKED, pair);
    }
    if (file_fails(new) && !file_fails(old)) {
        list(comparison, LIST_NEWLY_FAILING, pair);
    } else if (is_fixed(old->status, new->status)) {
        list(comparison, LIST_FIXED, pair);
    } else if (have_other_verdicts(old, new)) {
        list(comparison, LIST_CHANGED, pair);
    }
}

/* For a file that is in only one of the reports. */
static void list_lone_file(RunComparison *comparison, FilePair pair) {
    if (!is_whole_run(pair.old ? &comparison->new : &comparison->old)) {
        comparison->not_compared++;
        return;
    }
    list(comparison, pair.old ? LIST_REMOVED : LIST_ADDED, pair);
    if (pair.new != NULL && file_fails(pair.new)) list(comparison, LIST_NEWLY_FAILING, pair);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const FileResult *)left)->name, ((const FileResult *)right)->name);
}

static void pair_files(RunComparison *comparison) {
    const RunReport *const old_run = &comparison->old;
    const RunReport *const new_run = &comparison->new;
    array_sort(old_run->files, by_name);
    array_sort(new_run->files, by_name);
    for (size_t o = 0, n = 0; o < old_run->files.count || n < new_run->files.count;) {
        const FileResult *const old = o < old_run->files.count ? &old_run->files.items[o] : NULL;
        const FileResult *const new = n < new_run->files.count ? &new_run->files.items[n] : NULL;
        const int order = old && new ? by_name(old, new) : old ? -1 : 1;
        if (order == 0) {
            compare_file(comparison, old, new);
        } else {
            list_lone_file(comparison, order < 0 ? (FilePair){.old = old} : (FilePair){.new = new});
        }
        o += order <= 0;
        n += order >= 0;
    }
}

/* `lacked` is what the report cannot show about the files that it lacks. */
static void warn_of_limits(const RunComparison *comparison, const RunReport *run,
                           const char *lacked) {
    const char *const path = run->head.path;
    const RunResults *const results = &run->head.results;
    if (!results->is_complete || (!is_whole_run(run) && comparison->not_compared > 0)) {
        add_warning("%s is %s, so it cannot show which files were %s", path,
                    !results->is_complete      ? "of a run that stopped early"
                    : results->shard_count > 1 ? "only a shard, and not the merge of all"
                                               : "of only some of the config's inputs",
                    lacked);
    }
    for_each (file, run->files) {
        if (file->has_verdicts_hash || file->status == FILE_ERROR) continue;
        add_warning("%s, from dacey %s, has no hashes of verdicts, so it cannot show a change that "
                    "keeps a file's counts of Yes and No",
                    path, results->version);
        return;
    }
}

void compare_runs(RunComparison *comparison) {
    const StoredRun *const old = &comparison->old.head;
    const StoredRun *const new = &comparison->new.head;
    pair_files(comparison);
    warn_of_limits(comparison, &comparison->old, "added");
    warn_of_limits(comparison, &comparison->new, "removed");
    if (comparison->lists[LIST_NO_LONGER_CHECKED].count > 0) {
        add_warning("%s had no answers for some files that %s checked", new->path, old->path);
    }
    if (comparison->lists[LIST_REMOVED].count > 0 && comparison->lists[LIST_ADDED].count > 0 &&
        !equals(old->results.prefix, new->results.prefix)) {
        add_warning("files are named from '%s' in %s but from '%s' in %s, so one file may have two "
                    "names; see run --root",
                    old->results.prefix, old->path, new->results.prefix, new->path);
    }
}
