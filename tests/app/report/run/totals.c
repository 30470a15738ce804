#include "report/run/results.h"
#include "support/harness.h"

TEST_EACH(percentiles_go_by_nearest_rank, 3) {
    const uint64_t scale = (uint64_t[]){1, 257, UINT64_C(1) << 56}[_i];
    static FileResult files[200];
    for (size_t i = 0; i < COUNT_OF(files); i++) { /* times of 1 to 200, mixed */
        files[i] =
            (FileResult){"x", .timing = {.read_ns = scale, .solve_ns = i * 77 % 200 * scale}};
    }
    RunResults results = {.files = files, .file_count = COUNT_OF(files)};
    results_add_up(&results);
    const Spread *const spread = &results.spread;
    ck_assert(spread->p50_ns == 100 * scale && spread->p90_ns == 180 * scale);
    ck_assert(spread->p99_ns == 198 * scale && spread->max_ns == 200 * scale);
}

TEST(one_file_is_every_percentile_and_does_not_stand_out) {
    RunResults results = {.files = &(FileResult){"x", .timing.parse_ns = 7}, .file_count = 1};
    results_add_up(&results);
    ck_assert(results.spread.p50_ns == 7 && results.spread.p99_ns == 7);
    ck_assert(!stands_out(&results, results.files));
}

/* Among files of 1,000 bytes that take 20 us, some are odd. */
static const struct {
    size_t files, odd_files;
    uint64_t odd_bytes, odd_us;
    bool stands_out;
} ODD_FILES[] = {
    {1000, 3, 1000, 12000, false}, /* their threads were paused */
    {1000, 3, 1000, 60000, true},  {1000, 3, 9000, 180, true},     {1000, 3, 9000, 90, false},
    {1000, 10, 9000, 180, true},   {1000, 300, 90000, 900, false}, /* a crowd of their own */
    {2, 1, 9000, 180, true},       {20, 5, 90000, 900, true},
};

TEST_EACH(a_file_stands_out_only_beyond_chance, COUNT_OF(ODD_FILES)) {
    static FileResult files[1000];
    RunResults results = {.files = files, .file_count = ODD_FILES[_i].files};
    for (size_t i = 0; i < results.file_count; i++) {
        const bool is_odd = i < ODD_FILES[_i].odd_files;
        files[i] = (FileResult){"x", .bytes = is_odd ? ODD_FILES[_i].odd_bytes : 1000,
                                .timing.read_ns = 1000 * (is_odd ? ODD_FILES[_i].odd_us : 20)};
    }
    results_add_up(&results);
    ck_assert_int_eq(stands_out(&results, files), ODD_FILES[_i].stands_out);
    ck_assert(!stands_out(&results, &files[results.file_count - 1]));
}

TEST(a_folder_has_all_files_below_it_and_no_others) {
    FileResult files[] = {{"a-b/1", .cases = 1}, {"a.in", .cases = 2},  {"a/1", .cases = 4},
                          {"a/b/1", .cases = 8}, {"ab/1", .cases = 16}, {"z", .cases = 32}};
    RunResults results = {.files = files, .file_count = COUNT_OF(files)};
    results_add_up(&results);
    TextBuilder rows = {0};
    for_each (row, results.folders)
        text_add(&rows, "%s %" PRIu64 ",", row->name, row->totals.cases);
    ck_assert_str_eq(text_keep(&rows, LASTING), ". 34,a 12,a-b 1,ab 16,");
}
