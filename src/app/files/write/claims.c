#include "files/write/claims.h"

#include "base/hash.h"
#include "files/write/output.h"

#include <dirent.h>

/* Where a file is or would be, however its path is spelt, as a 64-bit hash.
 *
 * It hashes the device and inode of the deepest folder on the path that exists, and then each name
 * below that folder. So a folder costs a system call, and the files in it cost none. Of runs with a
 * million files, one in 30 million has two places that hash alike, and is refused although it need
 * not be. */
typedef uint64_t FilePlace;

/* The folder of the latest path, which is remembered since paths come in order. */
typedef struct {
    const char *path; /* of a file in it; NULL at first */
    FilePlace place;
} LatestFolder;

/* Where relative paths start. */
typedef struct {
    int descriptor;  /* may be AT_FDCWD; -1 if the folder does not exist */
    FilePlace place; /* of one that does not exist */
} BaseFolder;

static const BaseFolder CURRENT_FOLDER = {.descriptor = AT_FDCWD};

typedef struct {
    FilePlace place;
    const char *path;
    const char *role;
    const OutputSeries *series; /* a member of one has an input in place of a role */
    const Input *input;
    bool is_folder; /* one that is to be created, which outputs may share */
} Claim;

static struct {
    Arena arena;
    ARRAY(Claim) outputs;
    ARRAY(uint32_t) slots; /* a hash table of numbers of outputs, from 1 */
    LatestFolder latest_input, latest_answers;
    bool replaces_files;    /* a report's file exists */
    bool replaces_verdicts; /* a folder of verdicts exists */
    bool has_aliases;       /* an output has a second name, so inputs are compared by inode */
} claims;

enum { LEAST_SLOTS = 64 };

/* The slot of the output at that place, or else the empty one where it belongs. */
static uint32_t *slot_for(FilePlace place) {
    uint32_t *const slots = claims.slots.items;
    const size_t mask = claims.slots.count - 1;
    size_t at = (size_t)(place ^ place >> 32) & mask;
    while (slots[at] && claims.outputs.items[slots[at] - 1].place != place) at = (at + 1) & mask;
    return &slots[at];
}

/* Keeps at least half of the slots empty. */
static void make_room(size_t more) {
    const size_t count = claims.outputs.count;
    need_memory(more <= UINT32_MAX / 4 - count);
    size_t size = max_size(claims.slots.count, LEAST_SLOTS);
    while (size < 2 * (count + more)) size *= 2;
    if (size == claims.slots.count) return;
    free(claims.slots.items);
    claims.slots.items = allocate(size, sizeof(uint32_t));
    claims.slots.count = size;
    for (uint32_t i = 0; i < count; i++) *slot_for(claims.outputs.items[i].place) = i + 1;
}

/* The output at that place, or NULL. It moves when another is added. */
static const Claim *claim_at(FilePlace place) {
    const uint32_t number = claims.slots.count ? *slot_for(place) : 0;
    return number ? &claims.outputs.items[number - 1] : NULL;
}

/* Gives a member of a series a role and a path that a message can show. */
static Claim described(Claim claim) {
    if (!claim.series) return claim;
    claim.role =
        arena_format(&claims.arena, "the %s of %s,", claim.series->kind, claim.input->path);
    claim.path = path_join(&claims.arena, claim.series->directory, claim.path);
    return claim;
}

static _Noreturn void refuse(Claim output, Claim victim) {
    output = described(output);
    victim = described(victim);
    give_up(EXIT_USAGE, "%s %s would replace %s %s", output.role, output.path, victim.role,
            victim.path);
}

static void insert(Claim claim) {
    const Claim *const rival = claim_at(claim.place);
    if (!rival) {
        make_room(1);
        array_add(&claims.outputs, HEAP, claim);
        *slot_for(claim.place) = (uint32_t)claims.outputs.count;
    } else if (!rival->is_folder || !claim.is_folder) {
        refuse(*rival, claim);
    }
}

/* Of a file or folder that exists, which all its names share. */
static FilePlace place_of_inode(const struct stat *status) {
    return hash_number(hash_number(HASH_START, status->st_dev), status->st_ino);
}

static FilePlace place_within(FilePlace folder, const char *name, size_t length) {
    return hash_bytes(hash_bytes(folder, "/", 1), name, length);
}

static FilePlace place_of_name(FilePlace folder, const char *name) {
    return place_within(folder, name, strlen(name));
}

/* Of the first `length` bytes of the path, if they name something that exists. */
static bool find_place(BaseFolder base, const char *path, size_t length, FilePlace *place) {
    char start[PATH_MAX] = ".";
    if (base.descriptor == -1 || length >= sizeof start) return false;
    if (length > 0) *(char *)mempcpy(start, path, length) = '\0';
    struct stat status;
    if (fstatat(base.descriptor, start, &status, 0) != 0) return false;
    *place = place_of_inode(&status);
    return true;
}

/* Of the folder that `path` names its file in. A ".." must not follow a name that is missing. With
 * `is_created`, no output may take the name of a missing folder on the way. */
static FilePlace place_of_folder(BaseFolder base, const char *path, bool is_created) {
    FilePlace place = base.place;
    if (find_place(base, path, (size_t)(path_base(path) - path), &place)) return place;
    Claim claim = {.role = "a folder on the way to", .is_folder = true};
    if (is_created) claim.path = arena_copy(&claims.arena, path, strlen(path));
    bool exists = find_place(base, path, *path == '/', &place);
    for (const char *name = path, *slash; (slash = strchr(name, '/')); name = slash + 1) {
        exists = exists && find_place(base, path, (size_t)(slash + 1 - path), &place);
        if (exists || slash == name || starts_with(name, "./")) continue;
        claim.place = place = place_within(place, name, (size_t)(slash - name));
        if (is_created) insert(claim);
    }
    return place;
}

static bool is_in_folder(const LatestFolder *latest, const char *path) {
    const size_t length = (size_t)(path_base(path) - path);
    return latest->path && strncmp(path, latest->path, length) == 0 &&
           !strchr(latest->path + length, '/');
}

/* `latest` borrows the path. */
static FilePlace place_of(BaseFolder base, const char *path, LatestFolder *latest) {
    if (!is_in_folder(latest, path)) {
        *latest = (LatestFolder){path, place_of_folder(base, path, false)};
    }
    return place_of_name(latest->place, path_base(path));
}

/* The folders that are missing will be created, and then a ".." after one leads somewhere. */
static const char *with_folders_created(const char *path) {
    if (!strstr(path, "../") || access(path, F_OK) == 0) return path;
    const char *const absolute = path_absolute(LASTING, path);
    return absolute ? absolute : path;
}

static bool has_extension(const char *path, const char *extension) {
    return ends_with(path, unpacked_length(path, strlen(path)), extension);
}

static const char *kind_by_name(const char *path, const char *answer_extension) {
    static const char *const SOURCES[] = {
        ".c",   ".h",  ".cc",   ".cpp",   ".cxx", ".c++",   ".hh",  ".hpp", ".cs",
        ".go",  ".hs", ".java", ".js",    ".kt",  ".pas",   ".php", ".pl",  ".py",
        ".py3", ".rb", ".rs",   ".scala", ".sh",  ".swift", ".ts"};
    if (has_extension(path, ".in")) return "a case file";
    if (has_extension(path, ".ans") || has_extension(path, answer_extension) ||
        (has_extension(path, ".out") && path_is_file(path_with_extension(LASTING, path, ".in")))) {
        return "an answer file";
    }
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        if (has_extension(path, SOURCES[i])) return "a source file";
    }
    return NULL;
}

const char *protected_kind(const char *path, const char *answer_extension) {
    char target[PATH_MAX];
    struct stat status;
    /* Whoever opened a descriptor has chosen what becomes of its file. */
    if (!path_follow(with_folders_created(path), target) || path_descriptor(target) >= 0 ||
        stat(target, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    const char *kind = kind_by_name(target, answer_extension);
    if (!kind) kind = kind_by_name(path, answer_extension);
    const bool may_run = (status.st_mode & S_IXUSR) && status.st_size > 0;
    return !kind && may_run && !are_new_files_executable(target) ? "an executable" : kind;
}

/* Claims the file that `path` leads to, through any links. */
static void claim_target(Claim claim, const char *path) {
    char target[PATH_MAX];
    if (!path_follow(path, target)) return; /* writing it will fail, and say why */
    const int descriptor = path_descriptor(target);
    struct stat status;
    if ((descriptor >= 0 ? fstat(descriptor, &status) : stat(target, &status)) == 0) {
        /* Any number of reports may go to /dev/null, but two on one stream would run together. */
        if (!S_ISREG(status.st_mode) && descriptor < 0) return;
        claim.place = place_of_inode(&status);
        insert(claim);
        if (!S_ISREG(status.st_mode)) return;
        claims.replaces_files = true;
        claims.has_aliases |= descriptor >= 0 ? status.st_size > 0 : status.st_nlink > 1;
    }
    if (descriptor >= 0) return;
    const FilePlace folder = place_of_folder(CURRENT_FOLDER, with_folders_created(target), true);
    claim.place = place_of_name(folder, path_base(target));
    insert(claim);
}

void claim_output(const char *path, const char *role) {
    claim_target((Claim){.path = path, .role = role}, with_folders_created(path));
}

/* The member of the series that has this name in the folder, or NULL. */
static const Claim *member_named(const OutputSeries *series, FilePlace folder, const char *name) {
    const Claim *const claim = claim_at(place_of_name(folder, name));
    return claim && claim->series == series ? claim : NULL;
}

static void inspect_link(Claim member) {
    const char *const path = described(member).path;
    char target[PATH_MAX];
    if (!path_follow(path, target)) return;
    claim_target(member, path);
    const char *const kind = protected_kind(target, ".ans");
    if (kind) refuse(member, (Claim){.role = kind, .path = target});
}

/* An .out file may hold the answers for the case file beside it, unless that has others: those that
 * this run has found for it, or an .ans file. */
static void inspect_case_file(const OutputSeries *series, FilePlace folder, const char *name) {
    const Claim *const member =
        member_named(series, folder, path_with_extension(&claims.arena, name, ".out"));
    if (!member) return;
    const FilePlace input = place_of(CURRENT_FOLDER, member->input->path, &claims.latest_input);
    if (member->input->answers && input == place_of_name(folder, name)) return;
    const char *const path = described(*member).path;
    if (path_is_file(path) && !path_is_file(path_with_extension(&claims.arena, path, ".ans"))) {
        refuse(*member, (Claim){.role = MAY_BE_ANSWERS, .path = path});
    }
}

static bool is_link(DIR *listing, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_LNK;
    char first;
    return readlinkat(dirfd(listing), entry->d_name, &first, 1) > 0;
}

/* Lists a folder of the series, to find the links among its members and the case files beside them.
 */
static void inspect_folder(const OutputSeries *series, BaseFolder base, const char *path) {
    const int descriptor =
        openat(base.descriptor, *path ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *const listing = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!listing) {
        need_memory(errno != ENOMEM);
        if (descriptor >= 0) (void)close(descriptor);
        return;
    }
    const FilePlace folder = place_of_folder(base, path, false);
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing */
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *const name = entry->d_name;
        const bool may_be_link = entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
        const Claim *const member = may_be_link ? member_named(series, folder, name) : NULL;
        if (member && is_link(listing, entry)) inspect_link(*member);
        if (series->minds_answers && has_extension(name, ".in")) {
            inspect_case_file(series, folder, name);
        }
    }
    (void)closedir(listing); /* nothing was written */
}

void claim_series(const OutputSeries *series, const Inputs *inputs) {
    Arena *const arena = &claims.arena;
    const char *const top = with_folders_created(path_join(arena, series->directory, "./*"));
    const BaseFolder base = {open(path_directory(arena, top), O_PATH | O_DIRECTORY | O_CLOEXEC),
                             place_of_folder(CURRENT_FOLDER, top, true)};
    const OutputSeries *const kept = lasting_copy(*series);
    const bool replaces = series->replaces && base.descriptor >= 0;
    LatestFolder latest = {0};
    Strings folders = {0};
    make_room(inputs->count); /* faster than one by one */
    for (size_t i = 0; i < inputs->count; i++) {
        const char *const path = series->path_for(inputs, &inputs->items[i], arena);
        if (!path) continue;
        if (replaces && !is_in_folder(&latest, path)) {
            array_add(&folders, arena, path_directory(arena, path));
        }
        insert((Claim){place_of(base, path, &latest), path, NULL, kept, &inputs->items[i]});
    }
    strings_sort_uniquely(&folders);
    for_each (folder, folders) inspect_folder(kept, base, *folder);
    claims.replaces_verdicts |= replaces;
    if (base.descriptor >= 0) (void)close(base.descriptor);
}

static bool may_replace_any(void) {
    return claims.replaces_files || claims.replaces_verdicts;
}

static void look_up(FilePlace place, const char *path, const char *role) {
    const Claim *const output = claim_at(place);
    if (output && !output->is_folder) refuse(*output, (Claim){.role = role, .path = path});
}

void claim_input(const char *path, const char *role) {
    char target[PATH_MAX];
    struct stat status;
    if (!may_replace_any() || !path) return;
    if (equals(path, "-")) path = "/dev/stdin";
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return;
    look_up(place_of_inode(&status), path, role);
    if (!path_follow(path, target)) return;
    look_up(place_of(CURRENT_FOLDER, target, &(LatestFolder){0}), path, role);
}

/* For a path that a search has found. Most need no system call, and many not even a look-up. */
static void claim_found(const Input *input, const char *path, const char *role,
                        LatestFolder *latest) {
    if (!may_replace_any() || !path) return;
    if (input->has_link || claims.has_aliases) {
        claim_input(path, role);
    } else if (claims.replaces_files || equals(path_extension(path), ".out")) {
        look_up(place_of(CURRENT_FOLDER, path, latest), path, role);
    }
}

void claim_companion(const Input *input, const char *path, const char *role) {
    claim_found(input, path, role, &claims.latest_answers);
}

void claim_inputs(const Inputs *inputs) {
    for (size_t i = 0; may_replace_any() && i < inputs->count; i++) {
        const Input *const input = &inputs->items[i];
        const char *const path = input->descriptor == STDIN_FILENO ? "-" : input->path;
        if (input->kind == INPUT_FILE) claim_found(input, path, "the input", &claims.latest_input);
        claim_companion(input, input->answers, "the answer file");
    }
}

void claims_free(void) {
    array_free(&claims.outputs);
    array_free(&claims.slots);
    arena_free(&claims.arena);
}
