/* Adds up a run's files: all together, by folder, and by how long they took. */
#include "report/run/results.h"

enum { STANDOUT_FACTOR = 5, LONGEST_PAUSE_NS = 50 * NS_PER_MS };

static void add_file(Totals *totals, const FileResult *file) {
    totals->file_count++;
    totals->files[file->status]++;
    totals->cases += file->cases;
    totals->yes += file->yes;
    totals->mismatched += file->mismatched;
    totals->bytes += file->bytes;
    timing_add(&totals->timing, file->timing);
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const Folder *)left)->name, ((const Folder *)right)->name);
}

/* Both run and merge have the files in order of name, so those of one folder follow each other. */
static void add_up_folders(RunResults *results) {
    Folder root = {.name = "."};
    const char *previous = "";
    for (size_t i = 0; i < results->file_count; i++) {
        const FileResult *const file = &results->files[i];
        const size_t length = strcspn(file->name, "/");
        const bool is_in_folder = file->name[length] == '/';
        if (is_in_folder && strncmp(file->name, previous, length + 1) != 0) {
            array_add(&results->folders, LASTING,
                      (Folder){arena_copy(LASTING, file->name, length)});
        }
        add_file(is_in_folder ? &array_last(&results->folders)->totals : &root.totals, file);
        previous = file->name;
    }
    if (results->folders.count > 0 && root.totals.file_count > 0) {
        array_add(&results->folders, LASTING, root);
    }
    array_sort(results->folders, by_name);
}

/* The time that would stand at `rank`, from 0, if they were sorted. It finds that time's bytes from
 * the top down, each by counting the times that share those above it. Sorting would be the longest
 * step of a run that no other thread can share. */
static uint64_t time_at_rank(const uint64_t *times, size_t count, uint64_t longest, size_t rank) {
    uint64_t found = 0;
    for (uint32_t byte = highest_bit(longest | 1) / 8 + 1; byte-- > 0;) {
        size_t counts[256] = {0};
        for (size_t i = 0; i < count; i++) {
            const uint64_t upper = times[i] >> 8 * byte;
            counts[upper % 256] += upper / 256 == found;
        }
        uint32_t value = 0;
        for (; rank >= counts[value]; value++) rank -= counts[value];
        found = found * 256 + value;
    }
    return found;
}

/* The rank, from 0, of a percentile. */
static size_t nearest_rank(size_t count, size_t percent) {
    return (count * percent + 99) / 100 - 1;
}

/* The few that are set aside are five files or 1% of them, but never more than half. */
static Spread spread_of(const uint64_t *times, size_t count, uint64_t longest) {
    const size_t set_aside = min_size(max_size(SLOWEST_FILES, count / 100), count / 2);
    return (Spread){.p50_ns = time_at_rank(times, count, longest, nearest_rank(count, 50)),
                    .p90_ns = time_at_rank(times, count, longest, nearest_rank(count, 90)),
                    .p99_ns = time_at_rank(times, count, longest, nearest_rank(count, 99)),
                    .max_ns = longest,
                    .ordinary_ns = time_at_rank(times, count, longest, count - 1 - set_aside)};
}

void results_add_up(RunResults *results) {
    const size_t count = results->file_count;
    if (count == 0) return;
    uint64_t *const times = allocate(count, sizeof *times);
    uint64_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        add_file(&results->totals, &results->files[i]);
        times[i] = timing_total(results->files[i].timing);
        if (times[i] > longest) longest = times[i];
    }
    results->spread = spread_of(times, count, longest);
    free(times);
    add_up_folders(results);
}

/* A file's time includes any pause of its thread, and on a busy machine a pause can outlast a
 * thousand small files. So a long time counts only if the file is also twice as large as the others
 * are on average, or if no usual pause is that long. */
bool stands_out(const RunResults *results, const FileResult *file) {
    const uint64_t ns = timing_total(file->timing);
    if (ns / STANDOUT_FACTOR <= results->spread.ordinary_ns) return false;
    const uint64_t usual_bytes = (results->totals.bytes - file->bytes) / (results->file_count - 1);
    return file->bytes > 2 * usual_bytes || ns > LONGEST_PAUSE_NS;
}
