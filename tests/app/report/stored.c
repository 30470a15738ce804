#include "report/stored.h"
#include "support/harness.h"

/* Puts the items back, so that the whole can be compared with Jansson's own reading. */
static bool collect(void *context, const char *key, const json_t *item) {
    if (!json_object_get(context, key)) json_object_set_new(context, key, json_array());
    json_array_append_new(json_object_get(context, key), json_deep_copy(item));
    return true;
}

static void assert_read_as(const char *path, const char *plain_path) {
    json_t *const arrays = json_object();
    json_t *const object = fields_open(&(Fields){path}, "f", (ItemSink){arrays, collect});
    json_t *const wanted = json_load_file(plain_path, 0, NULL);
    ck_assert(json_object_update_new(object, arrays) == 0 && json_equal(object, wanted));
    json_decref(object);
    json_decref(wanted);
}

/* It takes several reads, and its long number ends where a buffer of Jansson's does, or near. */
static void write_long_object(int padding) {
    FILE *const file = fopen("a.json", "we");
    require(file);
    require(fprintf(file, "%*s{\"none\":[ ],\r\n\t\"n\":-1.5e3,\"x\" : [", padding, "") > 0);
    for (int i = 0; i < 6000; i++) {
        require(fprintf(file, "%d,true,\"é\\\"]%*d\",{\"a\":[%d]} ,", i * 7919, i % 40, i, i) > 0);
    }
    require(fprintf(file, "0.%0*d],", 1019 + padding, 0) > 0);
    require(fprintf(file, "\"long\":\"%*s\",\"format\":\"f\",\"version\":1}", 300000, "😀") > 0);
    require(fclose(file) == 0);
}

TEST_EACH(any_layout_is_read_as_jansson_reads_it, 6) {
    write_long_object(_i);
    assert_read_as("a.json", "a.json");
    succeed("{ printf '\\xFF\\xFE'; iconv -f UTF-8 -t UTF-16LE a.json; } >wide.json");
    assert_read_as("wide.json", "a.json");
}

static const struct {
    const char *text, *error;
} MISTAKES[] = {
    {"", "a.json:1:1: not valid JSON: it ends too early"},
    {"2\n", "a.json:1:1: not valid JSON: '{' expected"},
    {"{\"a\": [1,\n  2", "a.json:2:4: not valid JSON: it ends too early"},
    {"{\"é\": [1 2]}", "a.json:1:10: not valid JSON: ',' or ']' expected"},
    {"{\"a\": [1,]}", "a.json:1:10: not valid JSON: unexpected token"},
    {"{\"a\": 1,}", "a.json:1:9: not valid JSON: a key expected"},
    {"{\"a\" 1}", "a.json:1:6: not valid JSON: ':' expected"},
    {"{\"a\": 1 \"b\"}", "a.json:1:9: not valid JSON: ',' or '}' expected"},
    {"{\"a\": [], \"a\": []}", "a.json:1:13: not valid JSON: duplicate object key"},
    {"{\"a\": [{\"b\": 1,\n\"b\": 2}]}", "a.json:2:3: not valid JSON: duplicate object key"},
    {"{\"a\":\n [{\"b\":\n\n  tru}]}", "a.json:4:5: not valid JSON: invalid token"},
    {"{}\n{}", "a.json:2:1: not valid JSON: text after its end"},
};

TEST_EACH(a_mistake_is_placed, COUNT_OF(MISTAKES)) {
    write_file("a.json", MISTAKES[_i].text);
    expect("dacey merge a.json", 3, "", MISTAKES[_i].error);
}

TEST(a_reformatted_report_merges_through_a_pipe) {
    succeed("dacey run sample.in -q --json r.json");
    json_t *const report = json_load_file("r.json", 0, NULL);
    require(json_dump_file(report, "sorted.json", JSON_SORT_KEYS | JSON_INDENT(3)) == 0);
    json_decref(report);
    succeed(
        "sed 's/\"cases\": 5/&.0/' sorted.json | iconv -t UTF-16 | dacey merge - --json got &&\n"
        "dacey merge r.json --json - | cmp - got");
    expect("sed 's/dacey-run/other/; s/\"yes\"/\"y\"/' sorted.json | dacey merge -", 3, "",
           "not a dacey-run report");
}

/* Each is the start of a report, and a line of no use that follows it for 17 MB. */
static const struct {
    const char *command, *start, *line;
} FLOODS[] = {
    {"trend", "", ""},
    {"compare r.gz", "{\"results\": [", " "},
    {"trend", "{\"other\": [", "[\"of no use\"],"},
    {"trend", "{\"results\": [{\"samples_ns\": [", "\"in one endless item\","},
    {"merge", "{\"files\": [", "\t"},
    {"merge", "{\"warnings\": [", "\"said before\","},
};

TEST_EACH(a_compressed_report_may_not_expand_without_use, COUNT_OF(FLOODS)) {
    require(setenv("START", FLOODS[_i].start, 1) == 0 && setenv("LINE", FLOODS[_i].line, 1) == 0 &&
            setenv("COMMAND", FLOODS[_i].command, 1) == 0);
    expect("{ echo \"$START\"; yes \"$(printf '%200s' \"$LINE\")\" | head -c 17500000; } | gzip -1 "
           ">r.gz\n"
           "dacey $COMMAND r.gz",
           3, "", "r.gz: it expands past the limit of 16 MiB");
}

TEST(a_long_compressed_report_opens_whole) {
    succeed(". \"$SOURCE/tests/app/history/reports.sh\"; mkdir h\n"
            "for k in 1 2 3; do printf '%6000000s' ''; row v$k m 1; done | report | gzip -1 "
            ">h/1.json.gz\n"
            "printf '{\"format\": \"dacey-run\", %18000000s' '' | gzip -1 >h/2.json.gz");
    assert_contains(expect("dacey trend h", 0, NULL, "only in h/1.json.gz").out, "v3");
}
