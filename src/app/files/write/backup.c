#include "files/write/backup.h"

#define PARTIAL ".partial"

enum { OPENING_BYTES = 4096, TOLD_BACKUPS = 10 };

bool back_up(const char *path, Error *error) {
    const char *const base = path_base(path);
    char backup[PATH_MAX + 32];
    int number = EEXIST;
    for (uint64_t serial = 1; number == EEXIST; serial++) {
        (void)snprintf(backup, sizeof backup, "%.*s.%s.~%" PRIu64 "~", (int)(base - path), path,
                       base, serial);
        number = path_rename_if_free(path, backup);
    }
    if (number == ENOENT) return true; /* another process has moved it */
    if (number) return fail_system(error, number, "cannot rename %s to %s", path, backup);
    static atomic_uint_fast64_t count;
    const uint64_t before = atomic_fetch_add(&count, 1);
    if (before < TOLD_BACKUPS) {
        tell("renamed %s to %s as a backup, since it may hold your own work", path, backup);
    } else if (before == TOLD_BACKUPS) {
        tell("more files get such a backup; `ls -A` shows them");
    }
    return true;
}

static bool is_equal_to_old(const Output *output, const char *path) {
    uint64_t checksum = 0;
    return file_checksum(path, &checksum) && checksum == output_checksum(output);
}

/* Returns how many bytes it has read. */
static size_t read_opening(const char *path, char opening[OPENING_BYTES]) {
    const int descriptor = path_open_to_read(AT_FDCWD, path, NULL);
    if (descriptor < 0) return 0;
    const ssize_t size = read(descriptor, opening, OPENING_BYTES);
    (void)close(descriptor); /* nothing was written */
    return size > 0 ? (size_t)size : 0;
}

static bool is_same_kind_as_old(const Output *output, const char *opening_end) {
    if (!opening_end) return is_equal_to_old(output, output->target);
    char new[OPENING_BYTES];
    char old[OPENING_BYTES];
    const char *const end =
        memmem(new, read_opening(output->temporary, new), opening_end, strlen(opening_end));
    if (!end) return is_equal_to_old(output, output->target);
    const size_t size = (size_t)(end - new) + strlen(opening_end);
    return read_opening(output->target, old) >= size && memcmp(old, new, size) == 0;
}

static bool holds_something(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && !(S_ISREG(status.st_mode) && status.st_size == 0);
}

static bool aim_at_partial(Output *output, Error *error) {
    const size_t length = strlen(output->target);
    if (length + sizeof PARTIAL > sizeof output->target) {
        return fail_system(error, ENAMETOOLONG, "cannot write %s" PARTIAL, output->path);
    }
    memcpy(output->target + length, PARTIAL, sizeof PARTIAL);
    output->path = output->target;
    tell("the work was interrupted, so this report is named %s", output->target);
    return true;
}

static bool make_way_for_report(Output *output, const char *opening_end, bool is_partial,
                                Error *error) {
    if (!output->temporary[0]) return true;
    if (is_partial && !aim_at_partial(output, error)) return false;
    return !holds_something(output->target) || is_same_kind_as_old(output, opening_end) ||
           back_up(output->target, error);
}

bool commit_report(Output *output, const char *opening_end, bool is_partial, Error *error) {
    const bool is_written = output_flush(output, error) &&
                            make_way_for_report(output, opening_end, is_partial, error) &&
                            output_commit(output, error);
    output_discard(output);
    return is_written;
}

static bool holds_only_verdicts(const char *path) {
    FILE *const file = fopen(path, "re");
    if (!file) return false;
    bool is_verdict = true;
    for (char line[sizeof "Yes\n"]; is_verdict && fgets(line, sizeof line, file);) {
        is_verdict = equals(line, "Yes\n") || equals(line, "No\n");
    }
    is_verdict &= !ferror(file);
    (void)fclose(file); /* nothing was written */
    return is_verdict;
}

static bool make_way_for_verdicts(Output *output, Error *error) {
    if (!path_is_file(output->path)) return true;
    if (!output_flush(output, error)) return false;
    return !output->temporary[0] || holds_only_verdicts(output->target) ||
           back_up(output->target, error);
}

bool commit_verdicts(Output *output, Error *error) {
    const bool is_written = is_equal_to_old(output, output->path) ||
                            (make_way_for_verdicts(output, error) && output_commit(output, error));
    output_discard(output);
    return is_written;
}

/* A file that is write-protected is backed up too. One in a write-protected folder is emptied. */
bool remove_verdicts(const char *path, Error *error) {
    char target[PATH_MAX];
    if (!path_follow(path, target) || !path_is_regular(target)) return true;
    if (access(target, W_OK) != 0 || !holds_only_verdicts(target)) return back_up(target, error);
    return unlink(target) == 0 || truncate(target, 0) == 0 ||
           fail_system(error, errno, "cannot remove the stale %s", path);
}
