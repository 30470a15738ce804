#include "report/ruling.h"

#include "base/cpu.h"
#include "base/isa.h"
#include "dacey.h"

static const struct {
    const char *word, *name;
    Tone tone;
} KINDS[] = {
    [RULED_PASS] = {"PASSED", "pass", TONE_GOOD},
    [RULED_INCONCLUSIVE] = {"INCONCLUSIVE", "inconclusive", TONE_WARNING},
    [RULED_INCOMPLETE] = {"INCOMPLETE", "incomplete", TONE_WARNING},
    [RULED_FAILED] = {"FAILED", "failed", TONE_BAD},
};

struct Tests {
    uint64_t *counts;
    FILE *junit; /* NULL while they are only counted */
    const char *command;
};

/* Some readers show only the attribute and others only the body, so the message is in both. */
void add_test(Tests *tests, Test test) {
    static const char *const ELEMENTS[TEST_STATUSES] = {NULL, "failure", "error", "skipped",
                                                        "skipped"};
    FILE *const out = tests->junit;
    if (!out) {
        tests->counts[test.result]++;
        return;
    }
    const char *const element = ELEMENTS[test.result];
    print(out, "    <testcase classname=\"dacey.%s\" name=\"", tests->command);
    print_text(out, AS_XML, test.name);
    print(out, "\" time=\"%.6f\"%s>\n", (double)test.ns / NS_PER_SECOND, element ? "" : "/");
    if (!element) return;
    print(out, "      <%s message=\"", element);
    print_text(out, AS_XML, test.message);
    print(out, "\">");
    print_text(out, AS_XML, test.message);
    print(out, "</%s>\n    </testcase>\n", element);
}

static Ruling rule_on_tests(const Findings *findings) {
    Ruling ruling = {.kind = RULED_PASS};
    uint64_t *const counts = ruling.counts;
    if (findings->views->list_tests) {
        findings->views->list_tests(findings->results, &(Tests){counts});
    }
    if (counts[TEST_ERROR] + counts[TEST_FAILURE] > 0) {
        ruling.kind = RULED_FAILED;
        ruling.code = counts[TEST_ERROR] ? EXIT_TROUBLE : EXIT_CHECK_FAILED;
    } else if (!findings->is_complete) {
        ruling.kind = RULED_INCOMPLETE;
        ruling.code = EXIT_TROUBLE; /* unless a signal is the cause, which then ends dacey */
    } else if (counts[TEST_UNDECIDED] > 0 || counts[TEST_PASSED] == 0) {
        ruling.kind = RULED_INCONCLUSIVE;
    }
    return ruling;
}

static void add_other(Ruling *ruling, TestStatus result, const char *name, const char *message) {
    ruling->others[ruling->other_count++] = (Test){result, name, message, 0};
}

static const char *word_for(const Report *report, RulingKind kind) {
    const char *const own = kind == RULED_INCONCLUSIVE ? report->findings.inconclusive_word : NULL;
    return own ? own : KINDS[kind].word;
}

void report_rule(Report *report) {
    const Strings warnings = all_warnings();
    const bool warnings_fail = report->is_strict && warnings.count > 0;
    Ruling ruling = rule_on_tests(&report->findings);
    const Findings *const findings = &report->findings;
    const char *summary =
        findings->views->summarise ? findings->views->summarise(findings->results, &ruling) : "";
    if (ruling.code == EXIT_OK && (report->trouble || warnings_fail)) {
        ruling.kind = RULED_FAILED;
        ruling.code = EXIT_CHECK_FAILED;
        summary = report->trouble ? report->trouble : "--strict allows no warning";
    }
    if (warnings_fail) add_other(&ruling, TEST_FAILURE, "/warnings", warnings.items[0]);
    if (ruling.kind == RULED_INCOMPLETE || report->is_cut_short) {
        add_other(&ruling, TEST_ERROR, "/incomplete", "it stopped early");
    }
    if (ruling.kind != RULED_INCOMPLETE && report->trouble) {
        add_other(&ruling, TEST_ERROR, "/trouble", report->trouble);
        ruling.code = EXIT_TROUBLE;
    }
    if (report->is_cut_short && ruling.kind == RULED_FAILED) {
        summary = formatted("%s; interrupted", summary);
    }
    ruling.line = formatted("%s: %s%s%s", word_for(report, ruling.kind), summary,
                            warnings.count > 0 ? "; " : "",
                            warnings.count > 0 ? phrase_counted(warnings.count, "warning") : "");
    report->ruling = ruling;
}

static void print_last_line(FILE *out, Markup markup, const Report *report) {
    const bool is_markdown = markup == AS_MARKDOWN;
    print(out, "%s", is_markdown ? "**" : tone(out, KINDS[report->ruling.kind].tone));
    print_text(out, markup, report->ruling.line);
    print(out, "%s\n", is_markdown ? "**" : tone(out, TONE_NONE));
}

void write_summary(FILE *out, const Report *report) {
    report->findings.views->show(out, AS_PLAIN, report->findings.results);
    if (report->findings.views->summarise) print_last_line(out, AS_PLAIN, report);
}

void write_failures(FILE *out, const Report *report) {
    report->findings.views->show_failures(out, report->findings.results);
    if (report->findings.views->repeats_failure && report->ruling.code) {
        print_last_line(out, AS_PLAIN, report);
    }
}

void write_markdown(FILE *out, const Report *report) {
    const Strings warnings = all_warnings();
    print(out, "## dacey %s\n\n", report->command);
    print_last_line(out, AS_MARKDOWN, report);
    print(out, "\n");
    for (size_t i = 0; i < warnings.count && i < SHOWN_WARNINGS; i++) {
        print_line(out, AS_MARKDOWN, "- Warning: ", warnings.items[i]);
    }
    if (warnings.count > SHOWN_WARNINGS) {
        print(out, "- And %s more, which JSON lists.\n",
              phrase_count(warnings.count - SHOWN_WARNINGS));
    }
    if (warnings.count > 0) print(out, "\n");
    report->findings.views->show(out, AS_MARKDOWN, report->findings.results);
}

json_t *machine_context(void) {
    return json_pack("{ss ss so}", "dacey", DACEY_VERSION, "isa", isa_name(isa_chosen()), "cpu",
                     text_json(cpu_name().text));
}

static json_t *context_json(const Findings *findings, json_t *rest) {
    json_t *const context = json_object();
    if (findings->label) set_text(context, "label", findings->label);
    if (findings->date) set_text(context, "date", findings->date);
    need_memory(json_object_update_new(context, rest ? rest : machine_context()) == 0);
    return context;
}

json_t *json_head(const Report *report, json_t *context) {
    const Findings *const findings = &report->findings;
    const Ruling *const ruling = &report->ruling;
    const Strings warnings = all_warnings();
    const bool has_own_name =
        findings->failure_name && ruling->counts[TEST_FAILURE] > 0 && !report->trouble;
    return json_pack("{ss si sb so so sb ss}", "format", formatted("dacey-%s", report->command),
                     "version", REPORT_VERSION, "complete", findings->is_complete, "context",
                     context_json(findings, context), "warnings", texts_json(&warnings), "passed",
                     ruling->code == EXIT_OK, "outcome",
                     has_own_name ? findings->failure_name : KINDS[ruling->kind].name);
}

/* The schema of Jenkins's xUnit plug-in allows three decimals in a suite's time, and any number in
 * a test's. */
static void open_suite(FILE *out, const Report *report) {
    Ruling all = report->ruling;
    for (size_t i = 0; i < all.other_count; i++) all.counts[all.others[i].result]++;
    const uint64_t *const counts = all.counts;
    const uint64_t skipped = counts[TEST_SKIPPED] + counts[TEST_UNDECIDED];
    print(out,
          "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
          "  <testsuite name=\"dacey.%s\" tests=\"%" PRIu64 "\" failures=\"%" PRIu64
          "\" errors=\"%" PRIu64 "\" skipped=\"%" PRIu64 "\" time=\"%.3f\">\n",
          report->command,
          counts[TEST_PASSED] + counts[TEST_FAILURE] + counts[TEST_ERROR] + skipped,
          counts[TEST_FAILURE], counts[TEST_ERROR], skipped,
          (double)report->findings.wall_ns / NS_PER_SECOND);
}

void write_junit(FILE *out, const Report *report) {
    Tests tests = {.junit = out, .command = report->command};
    open_suite(out, report);
    report->findings.views->list_tests(report->findings.results, &tests);
    for (size_t i = 0; i < report->ruling.other_count; i++) {
        add_test(&tests, report->ruling.others[i]);
    }
    print(out, "  </testsuite>\n</testsuites>\n");
}
