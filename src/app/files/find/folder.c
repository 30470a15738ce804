#include "files/find/folder.h"

#include "base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_PROBES = 8 };

bool folder_is_at(const Folder *folder, const char *path, size_t length) {
    return folder->path && strncmp(folder->path, path, length) == 0 && !folder->path[length];
}

void folder_visit(Folder *folder, const char *path, size_t length, const Cancel *cancel) {
    if (folder_is_at(folder, path, length)) return;
    arena_free(&folder->arena);
    folder->path = arena_copy(&folder->arena, path, length);
    folder->is_out_of_memory |= !folder->path;
    folder->cancel = cancel;
    folder->is_listed = !folder->path;
    folder->error_number = 0;
    folder->probes = 0;
    folder->entries.size = folder->buckets.size = 0;
}

static EntryKind kind_of_mode(mode_t mode) {
    if (S_ISREG(mode)) return ENTRY_FILE;
    if (S_ISDIR(mode)) return ENTRY_DIRECTORY;
    return S_ISLNK(mode) ? ENTRY_LINK : ENTRY_OTHER;
}

/* Some file systems do not say what their entries are. */
static EntryKind kind_of(DIR *listing, const struct dirent *found) {
    if (found->d_type != DT_UNKNOWN) return kind_of_mode((mode_t)DTTOIF(found->d_type));
    struct stat status;
    if (fstatat(dirfd(listing), found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return ENTRY_OTHER;
    }
    return kind_of_mode(status.st_mode);
}

static bool add_entry(Folder *folder, const char *name, EntryKind kind) {
    const size_t length = strlen(name);
    const char *const copy = arena_copy(&folder->arena, name, length);
    Entry *const entry = copy ? buffer_extend(&folder->entries, sizeof *entry) : NULL;
    if (!entry) return false;
    const Packing *const packing = kind == ENTRY_DIRECTORY ? NULL : packing_of(name, length);
    *entry =
        (Entry){.name = copy,
                .packing = packing,
                .length = (uint16_t)length,
                .unpacked_length = (uint16_t)(length - (packing ? strlen(packing->ending) : 0)),
                .kind = kind};
    return true;
}

/* Returns an errno value, or 0. */
static int read_entries(Folder *folder, DIR *listing) {
    while (!is_cancelled(folder->cancel)) {
        errno = 0;
        const struct dirent *const found = readdir(listing);
        if (!found) return errno;
        const char *const name = found->d_name;
        if (name[0] == '.' && (!name[1] || (name[1] == '.' && !name[2]))) continue;
        if (!add_entry(folder, name, kind_of(listing, found))) return ENOMEM;
    }
    return 0;
}

/* Setting the bit that tells small letters from capitals makes the hash ignore letter case. */
static uint32_t *bucket_of(const Folder *folder, const char *name, size_t length) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < length; i++) {
        hash = hash_bytes(hash, &(char){(char)(name[i] | ('a' ^ 'A'))}, 1);
    }
    const size_t count = folder->buckets.size / sizeof(uint32_t);
    return (uint32_t *)folder->buckets.data + ((hash ^ hash >> 32) & (count - 1));
}

static bool index_entries(Folder *folder) {
    size_t count = 1;
    while (count < 2 * folder_size(folder)) count *= 2;
    uint32_t *const buckets = buffer_extend(&folder->buckets, count * sizeof *buckets);
    if (!buckets) return false;
    memset(buckets, 0, count * sizeof *buckets);
    for (uint32_t i = 0; i < folder_size(folder); i++) {
        Entry *const entry = folder_at(folder, i);
        uint32_t *const bucket = bucket_of(folder, entry->name, entry->unpacked_length);
        entry->next = *bucket;
        *bucket = i + 1;
    }
    return true;
}

void folder_list(Folder *folder) {
    if (folder->is_listed) return;
    folder->is_listed = true;
    DIR *const listing = opendir(*folder->path ? folder->path : ".");
    folder->error_number = listing ? read_entries(folder, listing) : errno;
    if (listing) (void)closedir(listing);
    if (folder->error_number == ENOMEM || !index_entries(folder)) {
        folder->is_out_of_memory = true;
        folder->entries.size = 0;
    }
}

static Entry *probe(Folder *folder, Wanted wanted) {
    char path[PATH_MAX];
    struct stat status;
    folder->probes++;
    if (snprintf(path, sizeof path, "%s%.*s", folder->path, (int)wanted.length, wanted.name) >=
            (int)sizeof path ||
        lstat(path, &status) != 0 || S_ISDIR(status.st_mode)) {
        return NULL;
    }
    const char *const name = arena_copy(&folder->arena, wanted.name, wanted.length);
    folder->is_out_of_memory |= !name;
    folder->probed = (Entry){.name = name,
                             .length = (uint16_t)wanted.length,
                             .unpacked_length = (uint16_t)wanted.length,
                             .kind = kind_of_mode(status.st_mode)};
    return name ? &folder->probed : NULL;
}

static bool fits(const Entry *entry, Wanted wanted) {
    return entry->kind != ENTRY_DIRECTORY && entry->unpacked_length == wanted.length &&
           memcmp(entry->name + wanted.shared_begin, wanted.name + wanted.shared_begin,
                  wanted.shared_end - wanted.shared_begin) == 0 &&
           strncasecmp(entry->name, wanted.name, wanted.length) == 0;
}

/* Lower is better: plain before compressed before unreadable, and then the spelling that was asked.
 */
static uint32_t rank_of(const Entry *entry, Wanted wanted) {
    const uint32_t packing = !entry->packing ? 0 : entry->packing->unpacker ? 2 : 1;
    return 2 * packing + (memcmp(entry->name, wanted.name, wanted.length) != 0);
}

static bool is_better(const Entry *entry, const Entry *other, Wanted wanted) {
    const uint32_t ranks[] = {rank_of(entry, wanted), rank_of(other, wanted)};
    return ranks[0] != ranks[1] ? ranks[0] < ranks[1] : strcmp(entry->name, other->name) < 0;
}

static uint32_t first_in_bucket(const Folder *folder, const char *name, size_t length) {
    return folder_size(folder) > 0 ? *bucket_of(folder, name, length) : 0;
}

Entry *folder_look_up(Folder *folder, Wanted wanted) {
    Entry *best = !folder->is_listed && folder->probes < MOST_PROBES ? probe(folder, wanted) : NULL;
    if (best) return best;
    folder_list(folder);
    /* A directory may let its files be opened, and yet not be listed. */
    if (folder->error_number == EACCES) return probe(folder, wanted);
    for (uint32_t at = first_in_bucket(folder, wanted.name, wanted.length); at;) {
        Entry *const entry = folder_at(folder, at - 1);
        if (fits(entry, wanted) && (!best || is_better(entry, best, wanted))) best = entry;
        at = entry->next;
    }
    return best;
}

const Entry *folder_entry(const Folder *folder, const char *name) {
    for (uint32_t at = first_in_bucket(folder, name, unpacked_length(name, strlen(name))); at;) {
        const Entry *const entry = folder_at(folder, at - 1);
        if (strcmp(entry->name, name) == 0) return entry;
        at = entry->next;
    }
    return NULL;
}

const Entry *folder_best_twin(Folder *folder, const Entry *entry) {
    if (!entry->packing) return entry;
    const Wanted twin = {.name = entry->name,
                         .length = entry->unpacked_length,
                         .shared_end = entry->unpacked_length};
    const Entry *const best = folder_look_up(folder, twin);
    return best ? best : entry;
}

void folder_free(Folder *folder) {
    buffer_free(&folder->entries);
    buffer_free(&folder->buckets);
    arena_free(&folder->arena);
}
