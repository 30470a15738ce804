#include "files/backup.h"

#include "files/path.h"
#include "files/stamp.h"
#include "files/user_data.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static bool move_aside(const char *path, const Backups *backups, Error *error) {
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
    if (backups->tell) backups->tell(path, backup);
    return true;
}

static bool is_regular(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool is_worth_keeping(const char *path, Origin origin, const Backups *backups) {
    return !origin.is_ours &&
           (backups->keeps_all || !origin.is_readable || user_data_at(path, NULL) != DATA_NONE);
}

bool backup_make_way(Output *output, const Backups *backups, bool *has_moved, Error *error) {
    if (!output->temporary[0]) return true;
    if (!output_flush(output, error)) return false;
    const char *const target = output->target;
    uint64_t stamp = 0;
    if (!stamp_compute(fileno(output->file), target, &stamp)) {
        return fail_system(error, errno, "cannot write %s", output->path);
    }
    stamp_apply(fileno(output->file), stamp);
    if (!is_regular(target)) return true;
    const Origin old = origin_of(target);
    const bool is_same = old.is_readable && old.stamp == stamp;
    if ((is_same && !*has_moved) || !is_worth_keeping(target, old, backups)) return true;
    *has_moved = true;
    return move_aside(target, backups, error);
}

bool backup_commit(Output *output, const Backups *backups, Error *error) {
    bool has_moved = false;
    if (backup_make_way(output, backups, &has_moved, error)) return output_commit(output, error);
    output_discard(output);
    return false;
}

bool backup_remove(const char *path, const Backups *backups, Error *error) {
    char target[PATH_MAX];
    if (!path_follow(path, target) || !is_regular(target)) return true;
    return is_worth_keeping(target, origin_of(target), backups) ? move_aside(target, backups, error)
                                                                : output_remove(path, error);
}

bool backup_link(const char *path, const Backups *backups, Error *error) {
    char target[PATH_MAX];
    if (!path_follow(path, target) || strcmp(path, target) == 0 || !is_regular(target)) return true;
    return origin_of(target).is_ours || move_aside(path, backups, error);
}
