/* dacey explain: takes one case out of a file, and searches it for a shortest route or for the
 * reason why it has none. report/explain.c shows the result as text, and picture.c as SVG. */
#include "commands/explain/explain.h"
#include "driver/driver.h"
#include "engine/extract.h"

typedef struct {
    uint64_t case_number;
} ExplainOptions;

/* With `--extract -` alone nothing shows the route, so the search is left out. */
static bool only_extracts_to_stdout(const Settings *settings) {
    const ReportRequest *const request = settings->reports.items;
    return settings->reports.count == 1 && request->report->holds_cases &&
           equals(request->path, "-");
}

static _Noreturn void refuse_case(const Input *input, const Extract *extract, uint64_t number,
                                  const char *cause) {
    give_up_placed(EXIT_TROUBLE, formatted("%s:%" PRIu64 ":1: case %" PRIu64 ": %s", input->path,
                                           extract->line, number, cause));
}

static void show(FILE *out, Markup markup, const void *results) {
    (void)markup;
    const Explanation *const explanation = results;
    print_route(out, &explanation->forest, &explanation->route);
}

static Findings explain(Invocation *call) {
    const Settings *const settings = &call->settings;
    const uint64_t number = ((const ExplainOptions *)settings->own)->case_number;
    const Input input = input_from_path(settings->arguments.items[0]);
    static Extract extract; /* the forest lies in it, and the reports need that later */
    Fault fault;
    if (!extract_case(&extract, &input, number, &fault)) {
        give_up_placed(EXIT_TROUBLE, fault_text(&fault, input.path));
    }
    if (!extract.is_found) {
        give_up(EXIT_USAGE, "there is no case %" PRIu64 ": %s has %s", number, input.path,
                phrase_counted(extract.count, "case"));
    }
    for_each (request, settings->reports) {
        if (request->report->writer != write_picture || extract.forest.side <= MOST_DRAWN_SIDE) {
            continue;
        }
        refuse_case(&input, &extract, number,
                    formatted("--svg takes sizes up to %d", MOST_DRAWN_SIDE));
    }
    Explanation *const explanation = lasting_copy((Explanation){extract.forest, number});
    if (!only_extracts_to_stdout(settings) && !route_find(&explanation->route, &extract.forest)) {
        need_memory(explanation->route.is_too_long);
        refuse_case(&input, &extract, number, ROUTE_TOO_LONG_CAUSE);
    }
    static const Views VIEWS = {.show = show};
    return (Findings){.results = explanation, .views = &VIEWS, .is_complete = true};
}

/* Printed by hand, because a JSON library would make two copies of a route, which can have hundreds
 * of megabytes. None of these texts needs an escape. */
static void write_json(FILE *out, const Report *report) {
    const Explanation *const explanation = report->findings.results;
    const Route *const route = &explanation->route;
    print(out,
          "{\n  \"format\": \"dacey-explain\",\n  \"version\": %d,\n  \"case\": %" PRIu64
          ",\n  \"size\": %" PRIu32 ",\n  \"verdict\": \"%s\",\n  \"route\": ",
          REPORT_VERSION, explanation->number, explanation->forest.side,
          verdict_word(route->is_yes));
    if (route->is_yes) {
        print(out, "\"");
        print_rolls(out, route);
    } else {
        print(out, "null,\n  \"reason\": \"%s", describe_no(route));
    }
    print(out, "\"\n}\n");
}

static void write_case(FILE *out, const Report *report) {
    const Explanation *const explanation = report->findings.results;
    TextBuilder text = {0};
    case_append(&text, &explanation->forest);
    print(out, "1\n%s", text.items);
    array_free(&text);
}

// clang-format off
static const Setting SETTINGS[] = {
    {.flag = "case", .placeholder = "K", .type = &TYPE_INTEGER, OWN(ExplainOptions, case_number), .least = 1, .most = INT64_MAX,
     .help = "which case, from 1 (default 1)"},
    {.flag = "svg", .placeholder = "FILE", .type = &TYPE_REPORT, SHARED(reports), .writer = write_picture,
     .role = "the picture", SVG_OPENING, .help = "also draw it as a picture"},
    {.flag = "json", .placeholder = "FILE", .type = &TYPE_REPORT, SHARED(reports), .writer = write_json,
     .role = "the JSON report", JSON_OPENING, .help = "write the route or the reason as JSON; - is stdout"},
    {.flag = "extract", .placeholder = "FILE", .type = &TYPE_REPORT, SHARED(reports), .writer = write_case,
     .role = "the extracted case", .holds_cases = true,
     .help = "write the case as a file of its own; - is stdout, in place of the explanation"},
    {0},
};
// clang-format on

const Command COMMAND_EXPLAIN = {
    .syntax = {.command = "explain", GROUPS({SETTINGS}), OPTIONS(ExplainOptions, .case_number = 1)},
    .work = explain,
    .least_arguments = 1,
    .most_arguments = 1,
    .arguments = "FILE",
    .summary = "Show why a case has its verdict",
    .details = "A Yes comes with a shortest route, and a No with its reason.",
    .example = "dacey explain cases.in --case 4 --svg route.svg",
};
