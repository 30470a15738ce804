#include "report/run/results.h"
#include "support/harness.h"

/* Folders f10 to f39 have two mismatched files each, and f39 a third with two mismatches. Folder z
 * has one file in error, and `good` one that passes. */
static void make_folders(void) {
    for (int i = 0; i <= 60; i++) {
        const char *const stem = formatted("d/f%d/%d", i < 60 ? 10 + i / 2 : 39, i);
        write_file(formatted("%s.in", stem), SAMPLE);
        write_file(formatted("%s.ans", stem), i < 60 ? "No No No Yes No" : "No Yes No Yes No");
    }
    write_file("d/good/1.in", SAMPLE);
    write_file("d/good/1.ans", SAMPLE_VERDICTS);
    write_file("d/z/broken.in", "junk");
}

TEST(the_worst_come_first_and_the_rest_are_counted) {
    make_folders();
    const char *const out = expect("dacey run d --markdown r.md | tee out", 3, NULL, "broken").out;
    ck_assert(starts_with(out, "d/f39/60.in: case 1"));
    assert_contains(out, "56 more files that failed; --quiet");
    assert_contains(out, "24 more folders, 23 with a failure");
    expect("grep -A3 ^folder out | awk 'NR > 1 { print $1, $2, $3, $4, $5, $6 }'", 0,
           "z 0 0 0 1 0\nf39 0 3 0 0 15\nf10 0 2 0 0 10\n", "");
    expect("grep -o '^| [fz][/0-9 ][^ ]*' r.md | sed -n '1,3p; 7,8p' | cut -c3- | xargs", 0,
           "z/broken.in f39/60.in f10/0.in z | f39\n", "");
    expect("dacey run d -q | grep -c '^d/'", 3, "62\n", "broken");
    assert_contains(
        shell("dacey run d --json r.json >/dev/null; dacey merge r.json --csv all.csv").out,
        "56 more files that failed; all.csv");
    assert_contains(read_file("r.json"),
                    "{\"name\": \"f39\", \"files\": {\"total\": 3, \"passed\": 0, "
                    "\"mismatch\": 3,");
}

TEST(a_summary_fits_on_a_screen_and_quiet_tells_every_error) {
    make_folders();
    succeed("touch d/z/{1..50}.in; dacey run d --json r.json --markdown r.md >out 2>&1\n"
            "grep -q '46 more files in error; r.json' out && (($(wc -l <out) <= 40 && $(wc -l "
            "<r.md) <= 50))");
    expect("dacey run d -q 2>&1 | grep -c ^d/z/", 3, "51\n", "");
    expect("dacey merge r.json -q 2>&1 | grep -c ^d/z/", 3, "51\n", "");
}

TEST(one_folder_has_no_table) {
    make_tree();
    ck_assert_ptr_null(strstr(shell("dacey run data/a --root data").out, "\nfolder"));
    assert_contains(shell("dacey run data --answers require").out, "no answers  in error");
}

TEST(the_slowest_files_are_in_order) {
    FileResult files[30];
    for (size_t i = 0; i < COUNT_OF(files); i++) files[i] = (FileResult){"usual", .timing = {1}};
    files[3] = (FileResult){"second", .timing = {NS_PER_SECOND}};
    files[9] = (FileResult){"first", .timing = {2 * NS_PER_SECOND}};
    RunResults results = {.files = files, .file_count = COUNT_OF(files), .solver = "", .isa = ""};
    results_add_up(&results);
    TextBuilder text = {0};
    FILE *const out = print_into(&text);
    show_run(out, AS_PLAIN, &results);
    require(fclose(out) == 0);
    const char *const slowest = strstr(text_keep(&text, LASTING), "slowest");
    ck_assert(slowest && strstr(slowest, "first") && !strstr(slowest, "usual"));
    assert_contains(strstr(slowest, "first"), "second");
}

TEST(warnings_come_before_the_errors) {
    make_tree();
    expect("touch data/lost.ans; dacey run data 2>&1 | grep -o 'lost.ans\\|bad.in'", 3,
           "lost.ans\nbad.in\n", "");
}
