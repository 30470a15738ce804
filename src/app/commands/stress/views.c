/* What stress tells of its results: the tests for the ruling, the summary, Markdown and JSON. */
#include "commands/stress/stress.h"
#include "report/explain.h"
#include "report/table.h"

/* A larger input is only named: it would push all else off the screen. */
enum { MOST_SHOWN_CASES = 4, MOST_SHOWN_SIDE = 40 };

/* There is no JUnit report, so they are only counted. A file that could not be read is an error. */
static void list_tests(const void *all, Tests *tests) {
    const StressResults *const results = all;
    for (size_t i = 0; i < results->count; i++) {
        const ProgramOutcome *const outcome = &results->programs[i];
        const ProgramStatus status = outcome->result.status;
        const bool is_undecided =
            status ? status == PROGRAM_UNTESTED && !results->is_complete : outcome->may_hang;
        add_test(tests, (Test){is_undecided ? TEST_UNDECIDED
                               : status     ? TEST_FAILURE
                                            : TEST_PASSED});
    }
    for (size_t i = 0; i < results->unread; i++) add_test(tests, (Test){TEST_ERROR});
}

static const char *summarise(const void *all, const Ruling *ruling) {
    (void)ruling;
    const StressResults *const results = all;
    size_t counts[PROGRAM_STATUSES] = {0};
    for (size_t i = 0; i < results->count; i++) counts[results->programs[i].result.status]++;
    const size_t untested = counts[PROGRAM_UNTESTED];
    const size_t failed = results->count - counts[PROGRAM_PASSED] - untested;
    const char *const programs = phrase_counted(results->count, "program");
    TextBuilder line = {0};
    if (results->unread > 0) {
        text_add(&line, "%s could not be read; ", phrase_counted(results->unread, "file"));
    }
    if (failed + untested == 0) {
        text_add(&line, "%s ran without a failure for", programs);
    } else {
        text_add(&line, "%zu of %s%s", failed ? failed : untested, programs,
                 failed ? "" : " went untested");
        if (failed && untested) text_add(&line, ", and %zu went untested", untested);
        text_add(&line, ", in a search of");
    }
    text_add(&line, " %s, with seed %" PRIu64, phrase_time((double)results->wall_ns),
             results->seed);
    if (!results->is_complete) text_add(&line, "; it was stopped early");
    return text_keep(&line, LASTING);
}

static const char *size_of(size_t cases, uint32_t side) {
    return formatted("%s %s %" PRIu32 "x%" PRIu32, phrase_counted(cases, "case"),
                     cases == 1 ? "of" : "of up to", side, side);
}

static void print_fact(FILE *out, Markup markup, const char *label, const char *text) {
    print_line(out, markup, formatted(markup == AS_MARKDOWN ? "- %s: " : "  %-11s", label), text);
}

static void print_facts(FILE *out, Markup markup, const ProgramOutcome *outcome) {
    const Forests *const cases = &outcome->failing;
    const Discovery *const found = &outcome->discovery;
    if (cases->count == 0) return;
    print_fact(
        out, markup, "found",
        formatted("after %s, in %s: %s", phrase_time((double)found->after_ns),
                  found->path ? found->path : formatted("input %s", phrase_count(found->number)),
                  size_of(found->cases, found->largest_side)));
    print_fact(out, markup, "shrunk",
               formatted("to %s%s", size_of(cases->count, forests_largest_side(cases)),
                         outcome->is_shrunk ? "" : ", with no time to go further"));
    if (outcome->reruns == 0) {
        print_fact(out, markup, "unsure",
                   "its share of the time ended before it could be run again");
    } else {
        print_fact(out, markup, is_flaky(outcome) ? "flaky" : "confirmed",
                   formatted("%" PRIu32 " of %s failed in the same way", outcome->failed_reruns,
                             phrase_counted(outcome->reruns, "rerun")));
    }
    if (!outcome->saved) return;
    print_fact(out, markup, "saved",
               formatted("%s and %s", outcome->saved, outcome->saved_answers));
}

static void print_first_error(FILE *out, Markup markup, const TaskResult *first) {
    if (!first) return;
    print_fact(out, markup, "at first",
               formatted("it may have been another error: %s", first->detail));
    print_stderr_tail(out, markup, first->stderr_tail);
}

/* It explains the first wrong case, or the last if none is known. */
static void print_failing_input(FILE *out, Markup markup, const ProgramOutcome *outcome) {
    const Forests *const cases = &outcome->failing;
    if (cases->count == 0) return;
    const char *const fence = markup == AS_MARKDOWN ? "```\n" : "";
    if (cases->count <= MOST_SHOWN_CASES && forests_largest_side(cases) <= MOST_SHOWN_SIDE) {
        TextBuilder text = {0};
        forests_to_text(cases, &text);
        print(out, "\nThe input:\n\n%s%s%s", fence, text_keep(&text, LASTING), fence);
    }
    if (cases->count > 1 && outcome->is_shrunk && !is_flaky(outcome) &&
        outcome->result.status == PROGRAM_WRONG) {
        print(out, "\nThe failure needs more than one case. Is everything reset between cases?\n");
    }
    const size_t wrong = (size_t)outcome->result.check.first_wrong_case;
    const size_t number = wrong > 0 && wrong <= cases->count ? wrong : cases->count;
    if (cases->items[number - 1].side > MOST_SHOWN_SIDE) return;
    print(out, "\n%sThe answer to case %zu: ", fence, number);
    Route route;
    need_memory(route_find(&route, &cases->items[number - 1]));
    print_route(out, &cases->items[number - 1], &route);
    route_free(&route);
    print(out, "%s", fence);
}

static const char *what_it_passed(const ProgramOutcome *outcome) {
    return formatted("in %s with %s", phrase_counted(outcome->inputs, "input"),
                     phrase_counted(outcome->cases, "case"));
}

static void print_heading(FILE *out, const ProgramOutcome *outcome) {
    print_text(out, AS_PLAIN, outcome->program->name);
    if (has_failed(outcome)) {
        print(out, ": %s%s%s", tone(out, TONE_BAD), program_status_word(outcome->result.status),
              tone(out, TONE_NONE));
        print_line(out, AS_PLAIN, ": ", outcome->result.detail);
    } else {
        print(out, ": %sno failure found%s %s\n", tone(out, TONE_GOOD), tone(out, TONE_NONE),
              what_it_passed(outcome));
    }
    print_facts(out, AS_PLAIN, outcome);
}

static void print_plain(FILE *out, const ProgramOutcome *outcome) {
    print_heading(out, outcome);
    if (has_failed(outcome)) print_stderr_tail(out, AS_PLAIN, outcome->result.stderr_tail);
    print_first_error(out, AS_PLAIN, outcome->discovery.other_error);
    print_failing_input(out, AS_PLAIN, outcome);
    print(out, "\n");
}

static void show_failures(FILE *out, const void *all) {
    const StressResults *const results = all;
    for (size_t i = 0; i < results->count; i++) {
        if (has_failed(&results->programs[i])) print_heading(out, &results->programs[i]);
    }
}

static void program_columns(Table *table, const void *programs, size_t row) {
    const ProgramOutcome *const outcome = (const ProgramOutcome *)programs + row;
    COLUMN(table, "program", NULL, cell_text(outcome->program->name));
    COLUMN(table, "status", NULL, cell_word(program_status_word(outcome->result.status)));
    COLUMN(table, "cases passed", NULL, cell_count(outcome->cases));
    COLUMN(table, "failing input", NULL, cell_text(outcome->saved ? outcome->saved : ""));
}

static void print_markdown(FILE *out, const ProgramOutcome *outcome) {
    print_line(out, AS_MARKDOWN, "\n### ", outcome->program->name);
    print(out, "\n");
    if (!has_failed(outcome)) {
        print(out, "No failure was found %s.\n", what_it_passed(outcome));
        return;
    }
    print_fact(out, AS_MARKDOWN, program_status_word(outcome->result.status),
               outcome->result.detail);
    print_stderr_tail(out, AS_MARKDOWN, outcome->result.stderr_tail);
    print_facts(out, AS_MARKDOWN, outcome);
    print_first_error(out, AS_MARKDOWN, outcome->discovery.other_error);
    print_failing_input(out, AS_MARKDOWN, outcome);
}

static void show(FILE *out, Markup markup, const void *all) {
    const StressResults *const results = all;
    if (markup == AS_MARKDOWN) {
        print_table(out, markup, (Rows){results->programs, results->count, program_columns});
    }
    for (size_t i = 0; i < results->count; i++) {
        (markup == AS_PLAIN ? print_plain : print_markdown)(out, &results->programs[i]);
    }
}

Findings stress_findings(const StressResults *results) {
    static const Views VIEWS = {list_tests, summarise, show, show_failures};
    return (Findings){results, &VIEWS, results->is_complete, .wall_ns = results->wall_ns};
}

static void set_error(json_t *object, const Program *program, const TaskResult *result) {
    const char *const lines = program->file.compile_error;
    set_text(object, "detail", lines ? lines : result->detail);
    set_text(object, "stderr", result->stderr_tail);
}

static json_t *failure_json(const ProgramOutcome *outcome) {
    const Discovery *const first = &outcome->discovery;
    json_t *const found =
        json_pack("{so so so so so}", "file", text_json(first->path), "number",
                  count_json(first->number), "after_ns", count_json(first->after_ns), "cases",
                  count_json(first->cases), "size", count_json(first->largest_side));
    if (first->other_error) set_error(found, outcome->program, first->other_error);
    json_t *const object = json_object();
    set_text(object, "input", outcome->saved);
    set_text(object, "answers", outcome->saved_answers);
    set_count(object, "cases", outcome->failing.count);
    set_count(object, "size", forests_largest_side(&outcome->failing));
    set_member(object, "shrunk", json_boolean(outcome->is_shrunk));
    set_member(object, "flaky", json_boolean(is_flaky(outcome)));
    set_count(object, "reruns", outcome->reruns);
    set_count(object, "failed_reruns", outcome->failed_reruns);
    set_member(object, "found", found);
    return object;
}

static json_t *program_json(const ProgramOutcome *outcome) {
    json_t *const object = json_object();
    set_text(object, "name", outcome->program->name);
    set_text(object, "status", program_status_name(outcome->result.status));
    set_count(object, "passed_inputs", outcome->inputs);
    set_count(object, "passed_cases", outcome->cases);
    if (has_failed(outcome)) set_error(object, outcome->program, &outcome->result);
    if (outcome->failing.count > 0) set_member(object, "failure", failure_json(outcome));
    return object;
}

void write_stress_json(FILE *out, const Report *report) {
    const StressResults *const results = report->findings.results;
    json_t *const object = json_head(report, NULL);
    /* As text, since a JSON number cannot hold every seed. */
    set_member(object, "seed", json_sprintf("%" PRIu64, results->seed));
    set_count(object, "size", results->size);
    set_count(object, "wall_ns", results->wall_ns);
    json_t *const programs = set_array(object, "programs");
    for (size_t i = 0; i < results->count; i++) {
        add_item(programs, program_json(&results->programs[i]));
    }
    print_json_document(out, object);
}
