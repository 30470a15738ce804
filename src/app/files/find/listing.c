/* The names in one directory, read once and indexed without regard to letter case. */
#include "files/find/search.h"

#include "base/hash.h"

#include <dirent.h>

enum { MOST_PROBES = 8 };

bool listing_is_at(const Listing *listing, const char *path, size_t length) {
    return listing->path && strncmp(listing->path, path, length) == 0 && !listing->path[length];
}

void listing_visit(Listing *listing, const char *path, size_t length, const Cancel *cancel) {
    if (listing_is_at(listing, path, length)) return;
    arena_free(&listing->arena);
    listing->path = arena_copy(&listing->arena, path, length);
    listing->path_length = length;
    listing->spelt = memcpy(arena_bytes(&listing->arena, length + PATH_MAX), path, length);
    listing->cancel = cancel;
    listing->is_read = false;
    listing->error_number = 0;
    listing->probes = 0;
    listing->entries.count = listing->buckets.count = 0;
}

static EntryKind kind_of_mode(mode_t mode) {
    if (S_ISREG(mode)) return ENTRY_FILE;
    if (S_ISDIR(mode)) return ENTRY_DIRECTORY;
    return S_ISLNK(mode) ? ENTRY_LINK : ENTRY_OTHER;
}

/* Some file systems do not say what their entries are. */
static EntryKind kind_of(DIR *stream, const struct dirent *found) {
    if (found->d_type != DT_UNKNOWN) return kind_of_mode((mode_t)DTTOIF(found->d_type));
    struct stat status;
    if (fstatat(dirfd(stream), found->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return ENTRY_OTHER;
    }
    return kind_of_mode(status.st_mode);
}

static Entry entry_named(Listing *listing, const char *name, EntryKind kind) {
    const size_t length = strlen(name);
    return (Entry){.name = arena_copy(&listing->arena, name, length),
                   .length = (uint16_t)length,
                   .unpacked_length =
                       (uint16_t)(kind == ENTRY_DIRECTORY ? length : unpacked_length(name, length)),
                   .kind = kind};
}

/* Returns an errno value, or 0. */
static int read_entries(Listing *listing, DIR *stream) {
    while (!is_cancelled(listing->cancel)) {
        errno = 0;
        const struct dirent *const found = readdir(stream);
        if (!found) return errno;
        const char *const name = found->d_name;
        if (name[0] == '.' && (!name[1] || (name[1] == '.' && !name[2]))) continue;
        array_add(&listing->entries, HEAP, entry_named(listing, name, kind_of(stream, found)));
    }
    return 0;
}

/* Setting the bit that tells small letters from capitals makes the hash ignore letter case. */
static uint32_t *bucket_of(const Listing *listing, const char *name, size_t length) {
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < length; i++) {
        hash = hash_bytes(hash, &(char){(char)(name[i] | ('a' ^ 'A'))}, 1);
    }
    return &listing->buckets.items[(hash ^ hash >> 32) & (listing->buckets.count - 1)];
}

static void index_entries(Listing *listing) {
    size_t count = 1;
    while (count < 2 * listing->entries.count) count *= 2;
    array_reserve(&listing->buckets, HEAP, count);
    memset(listing->buckets.items, 0, count * sizeof(uint32_t));
    listing->buckets.count = count;
    for (uint32_t i = 0; i < listing->entries.count; i++) {
        Entry *const entry = &listing->entries.items[i];
        uint32_t *const bucket = bucket_of(listing, entry->name, entry->unpacked_length);
        entry->next = *bucket;
        *bucket = i + 1;
    }
}

void listing_read(Listing *listing) {
    if (listing->is_read) return;
    listing->is_read = true;
    DIR *const stream = opendir(*listing->path ? listing->path : ".");
    listing->error_number = stream ? read_entries(listing, stream) : errno;
    need_memory(listing->error_number != ENOMEM);
    if (stream) (void)closedir(stream);
    index_entries(listing);
}

/* Asks the system for the name with this ending. */
static Entry *probe(Listing *listing, Wanted wanted, const char *ending) {
    char path[PATH_MAX];
    struct stat status;
    listing->probes++;
    const int length = snprintf(path, sizeof path, "%s%.*s%s", listing->path, (int)wanted.length,
                                wanted.name, ending);
    if (length >= (int)sizeof path || lstat(path, &status) != 0 || S_ISDIR(status.st_mode)) {
        return NULL;
    }
    listing->probed = entry_named(listing, path_base(path), kind_of_mode(status.st_mode));
    return &listing->probed;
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
    const uint32_t packing = !entry_is_packed(entry)             ? 0
                             : is_named_as_readable(entry->name) ? 1
                                                                 : 2;
    return 2 * packing + (memcmp(entry->name, wanted.name, wanted.length) != 0);
}

static bool is_better(const Entry *entry, const Entry *other, Wanted wanted) {
    const uint32_t ranks[] = {rank_of(entry, wanted), rank_of(other, wanted)};
    return ranks[0] != ranks[1] ? ranks[0] < ranks[1] : strcmp(entry->name, other->name) < 0;
}

static uint32_t first_in_bucket(const Listing *listing, const char *name, size_t length) {
    return listing->entries.count > 0 ? *bucket_of(listing, name, length) : 0;
}

Entry *listing_look_up(Listing *listing, Wanted wanted) {
    Entry *best =
        !listing->is_read && listing->probes < MOST_PROBES ? probe(listing, wanted, "") : NULL;
    if (best) return best;
    listing_read(listing);
    /* A directory may let its files be opened, and yet not be listed. */
    if (listing->error_number == EACCES) {
        best = probe(listing, wanted, "");
        for (size_t i = 0; !best && packed_ending_at(i); i++) {
            best = probe(listing, wanted, packed_ending_at(i));
        }
        return best;
    }
    for (uint32_t at = first_in_bucket(listing, wanted.name, wanted.length); at;) {
        Entry *const entry = &listing->entries.items[at - 1];
        if (fits(entry, wanted) && (!best || is_better(entry, best, wanted))) best = entry;
        at = entry->next;
    }
    return best;
}

bool listing_may_hide_files(const Listing *listing) {
    switch (listing->error_number) {
    case 0:
    case ENOTDIR: return false;
    case ENOENT: return path_has_dangling_link(listing->path);
    case EACCES:
        return faccessat(AT_FDCWD, *listing->path ? listing->path : ".", X_OK, AT_EACCESS) != 0;
    default: return true;
    }
}

const Entry *listing_entry(const Listing *listing, const char *name) {
    for (uint32_t at = first_in_bucket(listing, name, unpacked_length(name, strlen(name))); at;) {
        const Entry *const entry = &listing->entries.items[at - 1];
        if (equals(entry->name, name)) return entry;
        at = entry->next;
    }
    return NULL;
}

const Entry *listing_best_twin(Listing *listing, const Entry *entry) {
    if (!entry_is_packed(entry)) return entry;
    const Wanted twin = {.name = entry->name,
                         .length = entry->unpacked_length,
                         .shared_end = entry->unpacked_length};
    const Entry *const best = listing_look_up(listing, twin);
    return best ? best : entry;
}

char *entry_path(Arena *arena, const Listing *listing, const Entry *entry) {
    char *const path = arena_bytes(arena, listing->path_length + entry->length + 1);
    (void)stpcpy(mempcpy(path, listing->path, listing->path_length), entry->name);
    return path;
}

const char *entry_spelt(Listing *listing, const Entry *entry, size_t length) {
    *(char *)mempcpy(listing->spelt + listing->path_length, entry->name, length) = '\0';
    return listing->spelt;
}

bool entry_matches(const Strings *patterns, Listing *listing, const Entry *entry) {
    return patterns->count > 0 &&
           ((entry_is_packed(entry) &&
             matches_any(patterns, entry_spelt(listing, entry, entry->unpacked_length))) ||
            matches_any(patterns, entry_spelt(listing, entry, entry->length)));
}

void listing_free(Listing *listing) {
    array_free(&listing->entries);
    array_free(&listing->buckets);
    arena_free(&listing->arena);
}
