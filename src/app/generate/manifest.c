#include "generate/manifest.h"

#include "files/write/backup.h"

#define HEADING "# The files that dacey gen wrote here, each with its CRC-64.\n"
#define LINE_FORMAT "%11[0-9].in %16" SCNx64 " %*[0-9].ans %16" SCNx64

enum { NAMED_FILES = 10, LINE_BYTES = 128 };

const char *pair_path(Arena *arena, const char *directory, const Pair *pair, size_t file) {
    const char *const extension = file == CASES_FILE ? ".in" : ".ans";
    return path_join(arena, directory, arena_format(arena, "%s%s", pair->number, extension));
}

static bool parse_line(const char *line, Pair *pair) {
    uint64_t *const sums = pair->checksums;
    /* NOLINTNEXTLINE(cert-err34-c): 16 hex digits cannot overflow */
    return sscanf(line, LINE_FORMAT, pair->number, &sums[CASES_FILE], &sums[ANSWERS_FILE]) == 3;
}

static void read_next(Manifest *manifest) {
    char line[LINE_BYTES];
    manifest->next.is_listed = false;
    while (!manifest->next.is_listed && manifest->old && fgets(line, sizeof line, manifest->old)) {
        manifest->next.is_listed = parse_line(line, &manifest->next);
    }
}

void manifest_open(Manifest *manifest, const char *directory) {
    const char *const path = path_join(LASTING, directory, ".dacey-gen");
    *manifest =
        (Manifest){.directory = directory, .old = path_is_file(path) ? fopen(path, "re") : NULL};
    read_next(manifest);
    output_start(&manifest->new, path, OUTPUT_REPLACE);
    output_write(&manifest->new, HEADING, strlen(HEADING));
}

void manifest_add(Manifest *manifest, const Pair *pair) {
    if (!pair->is_listed) return;
    text_add(&manifest->new.held, "%s.in %016" PRIx64 " %s.ans %016" PRIx64 "\n", pair->number,
             pair->checksums[CASES_FILE], pair->number, pair->checksums[ANSWERS_FILE]);
    output_spill(&manifest->new);
    manifest->has_lines = true;
}

/* Returns whether either file is still there as gen wrote it. */
static bool count_left_over(Manifest *manifest, const Pair *pair) {
    const uint64_t before = manifest->left_over;
    Arena arena = {0};
    for (size_t file = 0; file < PAIR_FILES; file++) {
        const char *const path = pair_path(&arena, manifest->directory, pair, file);
        uint64_t checksum = 0;
        if (!file_checksum(path, &checksum) || checksum != pair->checksums[file]) continue;
        if (manifest->left_over++ < NAMED_FILES) {
            text_add(&manifest->left_names, " %s", path_base(path));
        }
    }
    arena_free(&arena);
    return manifest->left_over > before;
}

/* Moves a pair that this gen does not write to the new list. */
static void carry_over(Manifest *manifest, bool counts_files) {
    if (!counts_files || is_interrupted() || count_left_over(manifest, &manifest->next)) {
        manifest_add(manifest, &manifest->next);
    }
    read_next(manifest);
}

static int compare_numbers(const Pair *one, const Pair *other) {
    const int by_width = order_of(strlen(one->number), strlen(other->number));
    return by_width ? by_width : strcmp(one->number, other->number);
}

void manifest_take(Manifest *manifest, Pair *pair) {
    const Pair *const next = &manifest->next;
    while (next->is_listed && compare_numbers(next, pair) < 0) carry_over(manifest, true);
    pair->is_listed = false;
    if (!next->is_listed || compare_numbers(next, pair) > 0) return;
    *pair = *next;
    read_next(manifest);
}

/* What has the name of a new file. */
typedef enum { OLD_NONE, OLD_EQUAL, OLD_OURS, OLD_USERS } OldFile;

static OldFile old_file(const Output *output, const Pair *pair, size_t file) {
    struct stat status;
    uint64_t checksum = 0;
    if (lstat(output->path, &status) != 0) return OLD_NONE;
    if (!file_checksum(output->path, &checksum)) return OLD_USERS;
    if (checksum == output_checksum(output)) return OLD_EQUAL;
    const bool is_listed = pair->is_listed && checksum == pair->checksums[file];
    return is_listed && S_ISREG(status.st_mode) && (status.st_mode & S_IWUSR) ? OLD_OURS
                                                                              : OLD_USERS;
}

static bool clear_name(Manifest *manifest, const char *path, OldFile old, Error *error) {
    if (old == OLD_USERS) return back_up(path, error);
    if (old != OLD_OURS) return true;
    manifest->replaced++;
    return unlink(path) == 0 || fail_system(error, errno, "cannot replace %s", path);
}

/* No old file goes before both new ones are written. The old answers go first and the new ones come
 * last, so that answers never lie beside the wrong cases. */
bool pair_commit(Manifest *manifest, Pair *pair, Output files[PAIR_FILES], Error *error) {
    OldFile old[PAIR_FILES];
    for (size_t i = 0; i < PAIR_FILES; i++) old[i] = old_file(&files[i], pair, i);
    /* The user's cases keep their answers, whatever those are. */
    if (old[CASES_FILE] == OLD_USERS && old[ANSWERS_FILE]) old[ANSWERS_FILE] = OLD_USERS;
    const bool replaces = old[CASES_FILE] > OLD_EQUAL || old[ANSWERS_FILE] > OLD_EQUAL;
    for (size_t i = 0; i < PAIR_FILES; i++) {
        if ((replaces || files[i].sent > 0) && !output_flush(&files[i], error)) return false;
    }
    for (size_t i = PAIR_FILES; i-- > 0;) {
        if (!clear_name(manifest, files[i].path, old[i], error)) return false;
    }
    for (size_t i = 0; i < PAIR_FILES; i++) {
        pair->checksums[i] = output_checksum(&files[i]);
        if (old[i] != OLD_EQUAL && !output_commit(&files[i], error)) return false;
        pair->is_listed = true;
    }
    return true;
}

bool manifest_commit(Manifest *manifest, bool is_finished, Error *error) {
    while (manifest->next.is_listed) carry_over(manifest, is_finished);
    if (manifest->old) (void)fclose(manifest->old); /* nothing was written */
    if (manifest->replaced > 0) {
        tell("replaced %s that an earlier gen wrote in %s",
             phrase_counted(manifest->replaced, "file"), manifest->directory);
    }
    if (is_finished && manifest->left_over > 0) {
        tell("%s still holds %s from an earlier gen:%s%s", manifest->directory,
             phrase_counted(manifest->left_over, "file"), text_of(&manifest->left_names),
             manifest->left_over > NAMED_FILES ? " and more, as .dacey-gen lists them" : "");
    }
    array_free(&manifest->left_names);
    if (!manifest->has_lines) output_discard(&manifest->new);
    return !manifest->has_lines || commit_report(&manifest->new, "CRC-64", false, error);
}
