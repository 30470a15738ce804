#include "support/scratch.h"

#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LISTING_BYTES = 1024, MOST_DEPTH = 128 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *root;
static size_t paths_given;
static Cleanup cleanup;

/* With bare system calls, because nftw and opendir allocate. */
static bool remove_at(int parent, const char *name, uint32_t depth) {
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) return true;
    if (errno != EISDIR || depth > MOST_DEPTH) return false;
    (void)fchmodat(parent, name, S_IRWXU, 0); /* a program may have locked its own folder */
    const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) return false;
    alignas(struct dirent64) char listing[LISTING_BYTES];
    for (long size; (size = syscall(SYS_getdents64, folder, listing, sizeof listing)) > 0;) {
        for (const char *at = listing; at < listing + size;) {
            const struct dirent64 *const entry = (const void *)at;
            const char *const child = at + offsetof(struct dirent64, d_name);
            if (!equals(child, ".") && !equals(child, "..")) {
                (void)remove_at(folder, child, depth + 1);
            }
            at += entry->d_reclen;
        }
    }
    (void)close(folder);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool remove_tree(const char *path) {
    return remove_at(AT_FDCWD, path, 0);
}

static bool undo_root(const void *path) {
    return remove_tree(path);
}

static bool make_root(Error *error) {
    const char *const given = getenv("TMPDIR");
    const char *const parent = given && *given ? given : "/tmp";
    char absolute[PATH_MAX];
    if (realpath(parent, absolute)) {
        root = formatted("%s/dacey-XXXXXX", absolute);
        cleanup_add(&cleanup, undo_root, root);
        if (mkdtemp(root)) return true;
    }
    error_set_system(error, errno, "cannot create %s/dacey-XXXXXX", parent);
    cleanup_remove(&cleanup);
    root = NULL;
    return false;
}

const char *scratch_path(const char *suffix, Error *error) {
    pthread_mutex_lock(&lock);
    const char *const path =
        root || make_root(error) ? formatted("%s/%zu%s", root, ++paths_given, suffix) : NULL;
    pthread_mutex_unlock(&lock);
    return path;
}

const char *scratch_folder(const char *suffix, Error *error) {
    const char *const path = scratch_path(suffix, error);
    if (!path || mkdir(path, S_IRWXU) == 0) return path;
    error_set_system(error, errno, "cannot create %s", path);
    return NULL;
}

const char *scratch_root(void) {
    return root;
}

void scratch_remove(void) {
    if (root) (void)remove_tree(root); /* a leftover in $TMPDIR loses nobody's work */
    cleanup_remove(&cleanup);
    root = NULL;
}
