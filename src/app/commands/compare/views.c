/* How two runs differ: as tests for the ruling, as lists for people, and as JSON. */
#include "commands/compare/compare.h"

enum { SHOWN_FILES = 6 }; /* of each list, so that all six fit on a screen */

static const struct {
    const char *heading, *member;
    TestStatus result;
} LISTS[LIST_KINDS] = {
    [LIST_NEWLY_FAILING] = {"Newly failing", "newly_failing", TEST_FAILURE},
    [LIST_FIXED] = {"Fixed", "fixed", TEST_PASSED},
    [LIST_ADDED] = {"Added", "added", TEST_SKIPPED},
    [LIST_REMOVED] = {"Removed", "removed", TEST_SKIPPED},
    [LIST_CHANGED] = {"Changed verdicts", "changed", TEST_PASSED},
    [LIST_NO_LONGER_CHECKED] = {"No longer checked", "no_longer_checked", TEST_UNDECIDED},
};

static const char *name_of(const FilePair *pair) {
    return pair->new ? pair->new->name : pair->old->name;
}

/* The file's name, and what there is to say about it. */
static const char *describe_pair(ListKind kind, const FilePair *pair) {
    const FileResult *const old = pair->old;
    const FileResult *const new = pair->new;
    if (kind != LIST_NEWLY_FAILING && kind != LIST_CHANGED) return name_of(pair);
    if (new->status == FILE_ERROR) return new->error;
    if (kind == LIST_NEWLY_FAILING) return formatted("%s: %s", new->name, describe_file(new));
    if (old->status == FILE_ERROR) return formatted("%s: it was in error", new->name);
    return formatted("%s: %s Yes in %s, and before %s in %s", new->name, phrase_count(new->yes),
                     phrase_counted(new->cases, "case"), phrase_count(old->yes),
                     phrase_count(old->cases));
}

/* A test for each file that differs. One more stands for all the others. */
static void list_tests(const void *results, Tests *tests) {
    const RunComparison *const comparison = results;
    for (ListKind kind = 0; kind < LIST_KINDS; kind++) {
        for_each (pair, comparison->lists[kind]) {
            if (kind == LIST_ADDED && file_fails(pair->new)) continue;
            add_test(tests, (Test){LISTS[kind].result, name_of(pair),
                                   kind == LIST_NEWLY_FAILING ? describe_file(pair->new)
                                                              : LISTS[kind].heading});
        }
    }
    const bool is_covered = comparison->compared > 0 && comparison->not_compared == 0 &&
                            comparison->new.head.results.is_complete;
    add_test(tests, (Test){is_covered ? TEST_PASSED : TEST_UNDECIDED, "/coverage",
                           "not all files could be compared"});
}

static const char *summarise(const void *results, const Ruling *ruling) {
    const RunComparison *const comparison = results;
    if (ruling->kind == RULED_FAILED) {
        return formatted("%s newly failing", phrase_counted(ruling->counts[TEST_FAILURE], "file"));
    }
    if (comparison->compared == 0) return "the two runs have no file in common";
    return formatted("%s compared, none newly failing%s",
                     phrase_counted(comparison->compared, "file"),
                     ruling->kind == RULED_PASS ? "" : ", but not all could be checked");
}

static void print_list(FILE *out, Markup markup, const RunComparison *comparison, ListKind kind) {
    const size_t count = comparison->lists[kind].count;
    const char *const bullet = markup == AS_MARKDOWN ? "- " : "  ";
    if (count == 0) return;
    print(out, markup == AS_MARKDOWN ? "### %s: %s\n\n" : "%s: %s\n", LISTS[kind].heading,
          phrase_counted(count, "file"));
    for (size_t i = 0; i < min_size(count, SHOWN_FILES); i++) {
        print_line(out, markup, bullet, describe_pair(kind, &comparison->lists[kind].items[i]));
    }
    if (count > SHOWN_FILES) {
        print(out, "%sand %s more, which --json lists\n", bullet,
              phrase_count(count - SHOWN_FILES));
    }
    print(out, "\n");
}

static void print_count(FILE *out, const char *heading, uint64_t count) {
    if (count > 0) print(out, "%s: %s.\n", heading, phrase_counted(count, "file"));
}

static void show(FILE *out, Markup markup, const void *results) {
    const RunComparison *const comparison = results;
    for (ListKind kind = 0; kind < LIST_KINDS; kind++) {
        print_list(out, markup, comparison, kind);
    }
    print_count(out, "Failing in both", comparison->still_failing);
    print_count(out, "Not compared", comparison->not_compared);
}

static void show_failures(FILE *out, const void *comparison) {
    print_list(out, AS_PLAIN, comparison, LIST_NEWLY_FAILING);
}

Findings run_comparison_findings(const RunComparison *comparison) {
    static const Views VIEWS = {list_tests, summarise, show, show_failures,
                                .repeats_failure = true};
    return (Findings){.results = comparison, .views = &VIEWS, .is_complete = true};
}

static json_t *run_json(const RunReport *run) {
    const StoredRun *const head = &run->head;
    return json_pack("{so so so so so sb}", "path", text_json(head->path), "label",
                     text_json(head->label), "date", text_json(head->date), "cpu",
                     text_json(head->results.cpu), "files", count_json(run->files.count), "whole",
                     is_whole_run(run));
}

void write_run_comparison_json(FILE *out, const Report *report) {
    const RunComparison *const comparison = report->findings.results;
    json_t *const document = json_head(report, NULL);
    set_member(document, "strict", json_boolean(report->is_strict));
    set_member(document, "old", run_json(&comparison->old));
    set_member(document, "new", run_json(&comparison->new));
    set_count(document, "compared", comparison->compared);
    set_count(document, "still_failing", comparison->still_failing);
    set_count(document, "not_compared", comparison->not_compared);
    for (ListKind kind = 0; kind < LIST_KINDS; kind++) {
        json_t *const names = set_array(document, LISTS[kind].member);
        for_each (pair, comparison->lists[kind]) add_item(names, text_json(name_of(pair)));
    }
    print_json_document(out, document);
}
