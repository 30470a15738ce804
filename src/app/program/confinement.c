#include "program/confinement.h"

#include "files/names.h"
#include "program/watch.h"
#include "support/scratch.h"

#include <dirent.h>

typedef enum { SYSTEM, DEVICES, TOOLCHAIN, CACHE, SOURCES, BUILD_FOLDER, EVERYTHING, AREAS } Area;

// clang-format off
/* A program may also read its stdin, and write its run's folder. All else is forbidden: other
 * files, the network and other processes. The last column is for a file or folder that the user
 * named by itself, whose headers may lie anywhere. */
static const Access POLICY[AREAS][CONFINED_STAGES] = {
    /*                run        build      named build */
    [SYSTEM]       = {MAY_READ,  MAY_READ,  MAY_READ},  /* with the programs on the PATH */
    [DEVICES]      = {MAY_WRITE, MAY_WRITE, MAY_WRITE},
    [TOOLCHAIN]    = {MAY_READ,  MAY_READ,  MAY_READ},
    [CACHE]        = {MAY_NOT,   MAY_WRITE, MAY_WRITE}, /* Go's, whose build runs no author's code */
    [SOURCES]      = {MAY_READ,  MAY_READ,  MAY_READ},
    [BUILD_FOLDER] = {MAY_READ,  MAY_WRITE, MAY_WRITE},
    [EVERYTHING]   = {MAY_NOT,   MAY_NOT,   MAY_READ},
};

static const Strings SYSTEM_PATHS = WORDS(
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/proc", "/sys", "/nix/store", "/gnu/store", "/snap",
    "/dev/zero", "/dev/random", "/dev/urandom");
static const Strings DEVICE_PATHS = WORDS("/dev/null", "/dev/shm"); /* process pools keep locks in the second */

/* Rust and Go link with the first, and the second counts instructions. */
static const Strings COMMON_TOOLS = WORDS("cc", "valgrind");

/* Hidden like the command's own answers: tokens that lie among a toolchain's files, and other
 * answers beside a --program. */
static const Strings TOKENS_IN_HOME = WORDS(".cargo/credentials", ".cargo/credentials.toml");
static const Strings ANSWER_NAMES = WORDS("*.ans", "*.ans.gz", "*.ans.zst", "*.ans.*~", "*.out");

/* With the PATH, all that a program sees of the environment. The folders that the second list names
 * count as part of the system. */
static const Strings PLAIN_VARIABLES = WORDS(
    "LANG", "LANGUAGE", "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME",
    "TZ", "PYENV_VERSION", "PYTHONUSERBASE", "RUSTUP_TOOLCHAIN");
static const Strings FOLDER_VARIABLES = WORDS(
    "LOCPATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "PYTHONHOME",
    "PYTHONPATH", "JAVA_HOME", "RUSTUP_HOME", "GOROOT", "GOMODCACHE", "NODE_PATH", "VALGRIND_LIB");

/* A stranger's Go is built without C, whose assembler could read the others' code in the cache. */
#define SET_IN_BUILD "CGO_ENABLED=0"

/* A program gets another HOME, so it is told where these would have been found. */
static const char *const DEFAULTS_IN_HOME[][2] = {
    {"PYTHONUSERBASE", ".local"}, {"RUSTUP_HOME", ".rustup"}, {"GOMODCACHE", "go/pkg/mod"}};
// clang-format on

/* The first three are sorted lists of absolute paths without links. */
struct Policy {
    Strings answers;
    Strings hidden;           /* the answers, the inputs, and each folder of programs */
    Strings hidden_in_system; /* all that is hidden, and each program too */
    Grants system, devices;
    Strings variables; /* "NAME=value" */
};

/* NULL for what is missing. */
static const char *real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    if (path && realpath(path, real)) return arena_copy(arena, real, strlen(real));
    need_memory(!path || errno != ENOMEM);
    return NULL;
}

static const char *in_home(const char *name) {
    const char *const home = getenv("HOME");
    return home ? real_path(LASTING, path_join(LASTING, home, name)) : NULL;
}

/* Whether `path` is that folder, or lies below it. */
static bool is_within(const char *path, const char *folder) {
    const size_t length = equals(folder, "/") ? 0 : strlen(folder);
    return path && strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]);
}

/* The first of the sorted paths that does not come before `path`, or "". */
static const char *first_from(const Strings *paths, const char *path) {
    size_t low = 0;
    for (size_t high = paths->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strcmp(paths->items[middle], path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < paths->count ? paths->items[low] : "";
}

static bool is_hidden(const Strings *hidden, const char *path) {
    return equals(first_from(hidden, path), path);
}

static bool holds_hidden(const Strings *hidden, const char *path, Arena *arena) {
    const char *const start = path_join(arena, path, "");
    return starts_with(first_from(hidden, start), start);
}

/* At the end it closes the listing, which is NULL if it could not be opened.
 */
static const struct dirent *next_entry(DIR *listing) {
    need_memory(listing || errno != ENOMEM);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (!equals(entry->d_name, ".") && !equals(entry->d_name, "..")) return entry;
    }
    if (listing) (void)closedir(listing);
    return NULL;
}

static void grant_pieces(Grants *grants, const Strings *hidden, const char *folder, Arena *arena) {
    const struct dirent *entry = NULL;
    for (DIR *const listing = opendir(folder); (entry = next_entry(listing));) {
        const char *const path = path_join(arena, folder, entry->d_name);
        if (is_hidden(hidden, path)) continue;
        if (holds_hidden(hidden, path, arena)) {
            grant_pieces(grants, hidden, path, arena);
        } else {
            array_add(grants, arena, (Grant){MAY_READ, path});
        }
    }
}

static bool is_granted(const Grants *grants, const char *path) {
    for_each (grant, *grants) {
        if (grant->access == MAY_READ && is_within(path, grant->path)) return true;
    }
    return false;
}

/* A folder that is asked for by name is granted even if it is hidden, as a program's own may be. */
static void grant_reading(Grants *grants, const Strings *hidden, const char *given, Arena *arena) {
    const char *const path = real_path(arena, given);
    if (!path || (is_hidden(hidden, path) && !path_is_directory(path))) return;
    const bool is_whole = !holds_hidden(hidden, path, arena);
    array_add(grants, arena, (Grant){is_whole ? MAY_READ : MAY_LIST, path});
    if (!is_whole) grant_pieces(grants, hidden, path, arena);
}

/* Each grant costs time in every run, so what the system has already is left out. */
static void grant_beyond_system(Grants *grants, const Policy *policy, const char *given) {
    const char *const path = real_path(LASTING, given);
    if (!path || is_granted(&policy->system, path) || is_granted(grants, path)) return;
    grant_reading(grants, &policy->hidden_in_system, path, LASTING);
}

static bool is_folder_of_commands(const char *path) {
    return matches_any(&(Strings)WORDS("bin", "sbin", "shims"), path_base(path));
}

/* Any other folder than a `bin` may hold private files too. A link may lead anywhere. */
static void grant_commands(Policy *policy, const char *given) {
    const char *const folder = real_path(LASTING, given);
    if (!folder) return;
    if (is_folder_of_commands(folder)) grant_beyond_system(&policy->system, policy, folder);
    const bool has_folder = is_granted(&policy->system, folder);
    const struct dirent *entry = NULL;
    for (DIR *const listing = opendir(folder); (entry = next_entry(listing));) {
        if (has_folder && entry->d_type == DT_REG) continue;
        const char *const path = path_join(LASTING, folder, entry->d_name);
        if (is_command_file(path)) grant_beyond_system(&policy->system, policy, path);
    }
}

/* Returns the absolute paths in its value. */
static Strings pass_variable(Policy *policy, const char *name) {
    const char *value = getenv(name);
    for (size_t i = 0; !value && i < COUNT_OF(DEFAULTS_IN_HOME); i++) {
        if (equals(name, DEFAULTS_IN_HOME[i][0])) value = in_home(DEFAULTS_IN_HOME[i][1]);
    }
    if (value) array_add(&policy->variables, LASTING, formatted("%s=%s", name, value));
    Strings paths = {0};
    for (char *rest = value ? formatted("%s", value) : NULL, *part; (part = strsep(&rest, ":"));) {
        if (*part == '/') array_add(&paths, LASTING, part);
    }
    strings_sort_uniquely(&paths);
    return paths;
}

static void add_real_path(Strings *paths, const char *given) {
    const char *const path = real_path(LASTING, given);
    if (path) array_add(paths, LASTING, path);
}

static void finish_list(Strings *hidden, Strings also) {
    array_append(hidden, LASTING, also.items, also.count);
    strings_sort_uniquely(hidden);
}

/* A program may lie at the top of a project or of the home folder. So the dot files beside it,
 * such as .ssh, are hidden, and the nearest other folders are searched for answers. Their inputs
 * are hidden too, as each would otherwise cost a grant. */
static void hide_near(Strings *hidden, const char *top) {
    enum { MOST_FOLDERS = 2000 };
    Strings folders = {lasting_copy(top), 1};
    for (size_t i = 0; i < folders.count && i < MOST_FOLDERS; i++) {
        const struct dirent *entry = NULL;
        for (DIR *const listing = opendir(folders.items[i]); (entry = next_entry(listing));) {
            const char *const path = path_join(LASTING, folders.items[i], entry->d_name);
            if (*entry->d_name == '.' && i == 0) array_add(hidden, LASTING, path);
            if (entry->d_type == DT_DIR ||
                (entry->d_type == DT_UNKNOWN && path_is_directory(path))) {
                if (*entry->d_name != '.') array_add(&folders, LASTING, path);

            } else if (matches_any(&ANSWER_NAMES, entry->d_name)) {
                array_add(hidden, LASTING, path);
                array_add(hidden, LASTING, path_with_extension(LASTING, path, ".in"));
            }
        }
    }
}

static void list_hidden(Policy *policy, Programs programs, Corpora corpora) {
    add_real_path(&policy->hidden, scratch_root());
    for_each (token, TOKENS_IN_HOME) add_real_path(&policy->hidden, in_home(*token));
    for_each (corpus, corpora) {
        for_each (input, **corpus) {
            add_real_path(&policy->answers, input->answers ? input->answers : input->out_file);
            add_real_path(&policy->hidden, input->path);
        }
    }
    Strings source_roots = {0};
    for_each (program, programs) {
        const ProgramFile *const file = &program->file;
        if (file->language && file->origin != ORIGIN_SUBMITTED) {
            add_real_path(&source_roots,
                          file->found_in ? file->found_in
                          : file->entry  ? file->path
                                         : formatted("%s.", path_directory(LASTING, file->path)));
        }
        add_real_path(&policy->hidden, program->file.found_in);
        if (!program->command.text) add_real_path(&policy->hidden_in_system, program->file.path);
    }
    strings_sort_uniquely(&source_roots);
    for_each (top, source_roots) hide_near(&policy->hidden, *top);
    strings_sort_uniquely(&policy->answers);
    finish_list(&policy->hidden, policy->answers);
    finish_list(&policy->hidden_in_system, policy->hidden);
}

const Policy *policy_make(Programs programs, Corpora corpora) {
    Error error;
    if (!scratch_path("", &error)) give_up_for(EXIT_TROUBLE, &error);
    Policy *const policy = arena_zeroed(LASTING, 1, sizeof *policy);
    Strings folders = {0};
    for_each (name, FOLDER_VARIABLES) {
        const Strings named = pass_variable(policy, *name);
        for_each (folder, named) add_real_path(&folders, *folder);
    }
    for_each (folder, folders) { /* as with PYTHONPATH=$PWD */
        if (is_within(real_path(LASTING, "."), *folder)) hide_near(&policy->hidden, *folder);
    }
    list_hidden(policy, programs, corpora);
    for_each (path, SYSTEM_PATHS) grant_beyond_system(&policy->system, policy, *path);
    for_each (folder, folders) grant_beyond_system(&policy->system, policy, *folder);
    for_each (name, PLAIN_VARIABLES) (void)pass_variable(policy, *name);
    const Strings search_path = pass_variable(policy, "PATH");
    for_each (folder, search_path) grant_commands(policy, *folder);
    /* The right to make files in a folder holds for all below it, so it cannot come in pieces. */
    for_each (given, DEVICE_PATHS) {
        const char *const path = real_path(LASTING, *given);
        if (!path || holds_hidden(&policy->hidden_in_system, path, LASTING)) continue;
        array_add(&policy->devices, LASTING, (Grant){MAY_WRITE, path});
    }
    return policy;
}

/* A command is installed in the folder above its `bin`, or else in its own. Where the user keeps
 * other things there too, as in the home folder or one on the PATH, only the libraries count. */
static void grant_installation(Grants *grants, const Policy *policy, const char *command,
                               bool is_from_path) {
    const char *folder = real_path(LASTING, path_directory(LASTING, command));
    const bool is_in_bin = folder && is_folder_of_commands(folder);
    if (is_in_bin) folder = real_path(LASTING, path_directory(LASTING, folder));
    if (!folder) return;
    const bool is_shared = (is_from_path && !is_in_bin) || is_within(in_home(".local"), folder) ||
                           is_within(in_home(""), folder) ||
                           is_within(real_path(LASTING, "."), folder) ||
                           is_within(scratch_root(), folder);
    const Strings parts = is_shared
                              ? (Strings)WORDS("lib", "lib64", "libexec", "include", "pyvenv.cfg")
                              : (Strings)WORDS("");
    for_each (part, parts) grant_beyond_system(grants, policy, path_join(LASTING, folder, *part));
    grant_beyond_system(grants, policy, command);
}

Grants policy_grant_toolchain(const Policy *policy, Strings commands, Strings folders) {
    Grants grants = {0};
    array_append(&commands, LASTING, COMMON_TOOLS.items, COMMON_TOOLS.count);
    for_each (name, commands) {
        const char *const command = find_command_file(*name);
        const char *const target = real_path(LASTING, command);
        if (!target) continue;
        grant_installation(&grants, policy, command, !strchr(*name, '/'));
        if (!path_is_regular(command)) grant_installation(&grants, policy, target, false);
    }
    for_each (folder, folders) grant_beyond_system(&grants, policy, *folder);
    return grants;
}

static Grants grant_for_path(const char *path) {
    return path ? (Grants){lasting_copy((Grant){MAY_READ, path}), 1} : (Grants){0};
}

const Confinement *confinement_make(const Policy *policy, ConfinedStage stage,
                                    const Belongings *own) {
    Grants areas[AREAS] = {[SYSTEM] = policy->system,
                           [DEVICES] = policy->devices,
                           [TOOLCHAIN] = own->toolchain,
                           [CACHE] = grant_for_path(real_path(LASTING, own->cache)),
                           [BUILD_FOLDER] = grant_for_path(own->build_folder),
                           [EVERYTHING] = grant_for_path("/")};
    for_each (path, own->sources) grant_reading(&areas[SOURCES], &policy->hidden, *path, LASTING);
    Confinement made = {.writable_folder = stage == STAGE_RUN ? NULL : own->build_folder,
                        .policy = policy};
    for (size_t area = 0; area < AREAS; area++) {
        const Access access = POLICY[area][stage];
        if (access == MAY_NOT) continue;
        for_each (grant, areas[area]) {
            array_add(&made.grants, LASTING,
                      (Grant){grant->access == MAY_LIST ? MAY_LIST : access, grant->path});
        }
    }
    array_append(&made.variables, LASTING, policy->variables.items, policy->variables.count);
    if (stage == STAGE_BUILD) array_add(&made.variables, LASTING, SET_IN_BUILD);
    if (own->cache && POLICY[CACHE][stage]) {
        array_add(&made.variables, LASTING, formatted("%s=%s", own->cache_variable, own->cache));
    }
    return lasting_copy(made);
}

const Confinement *confinement_widen(const Confinement *confinement, const char *to_read,
                                     const char *to_write, Arena *arena) {
    if (!confinement || (!to_read && !to_write)) return confinement;
    Confinement *const wider = arena_zeroed(arena, 1, sizeof *wider);
    *wider = *confinement;
    wider->grants = (Grants){0};
    array_append(&wider->grants, arena, confinement->grants.items, confinement->grants.count);
    grant_reading(&wider->grants, &confinement->policy->answers, to_read, arena);
    if (to_write) array_add(&wider->grants, arena, (Grant){MAY_WRITE, to_write});
    return wider;
}

/* What has gone or takes no rule, such as an input in memory, is simply not allowed by one. */
static int only_scarcity(int number) {
    return is_scarcity(number) ? number : 0;
}

static int allow(const Ruleset *ruleset, Grant grant) {
    const int file = open(grant.path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    const int number = file < 0 ? errno : ruleset_allow(ruleset, file, grant.access);
    if (file >= 0) (void)close(file);
    return only_scarcity(number);
}

int confinement_open_ruleset(const Confinement *confinement, int input, Ruleset *ruleset) {
    const uint32_t version = landlock_version();
    if (version == 0) return 0;
    int number = ruleset_open(ruleset, version);
    if (!number && input >= 0) number = only_scarcity(ruleset_allow(ruleset, input, MAY_READ));
    if (!number) number = allow(ruleset, (Grant){MAY_WRITE, confinement->writable_folder});
    for_each (grant, confinement->grants) {
        if (!number) number = allow(ruleset, *grant);
    }
    return number;
}

bool mentions_refusal(const char *text) {
    return strcasestr(text, "denied") || strcasestr(text, "not permitted");
}
