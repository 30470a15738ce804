#include "files/names.h"

#include <fnmatch.h>

bool ends_with(const char *text, size_t length, const char *ending) {
    const size_t size = strlen(ending);
    return length >= size && strncasecmp(text + length - size, ending, size) == 0;
}

/* dacey unpacks the first six. It knows the others only so as not to pass over x.in.xz in silence.
 */
enum { READABLE_ENDINGS = 6 };
static const char *const ENDINGS[] = {
    ".gz",    ".zst",    ".gzip", ".zstd",   ".bgz", ".bgzf", ".xz",      ".lzma", ".bz2",
    ".bzip2", ".bz",     ".bzip", ".bz3",    ".lz4", ".lz",   ".lzip",    ".lzo",  ".lzop",
    ".br",    ".brotli", ".sz",   ".snappy", ".zz",  ".zlib", ".deflate", ".lrz",  ".z",
    ".zip",   ".7z",     ".rar",  ".tar",    ".tgz", ".txz",  ".tbz",     ".tbz2", ".tzst",
};

const char *packed_ending_at(size_t index) {
    return index < COUNT_OF(ENDINGS) ? ENDINGS[index] : NULL;
}

/* The length of the name without its last ending, if that is among the first `count` ENDINGS. */
static size_t without_ending(const char *name, size_t length, size_t count) {
    const size_t size = extension_length(name, length);
    const char *const dot = name + length - size;
    if (size < 2 || dot == name || dot[-1] == '/') return length;
    /* Nearly all names end in .in, .ans or .out, and are spared the table. */
    const char initial = (char)(dot[1] | ('a' ^ 'A'));
    if (initial == 'i' || initial == 'a' || initial == 'o') return length;
    for (size_t i = 0; i < count; i++) {
        if (ENDINGS[i][1] == initial && ends_with(name, length, ENDINGS[i])) return length - size;
    }
    return length;
}

size_t unpacked_length(const char *name, size_t length) {
    const size_t shorter = without_ending(name, length, COUNT_OF(ENDINGS));
    return shorter < length ? unpacked_length(name, shorter) : length;
}

bool is_named_as_readable(const char *name) {
    const size_t length = strlen(name);
    return without_ending(name, length, READABLE_ENDINGS) == unpacked_length(name, length);
}

size_t extension_length(const char *path, size_t length) {
    for (size_t i = length; i-- > 0 && path[i] != '/';) {
        if (path[i] == '.') return length - i;
    }
    return 0;
}

size_t path_stem_length(const char *path) {
    const size_t length = unpacked_length(path, strlen(path));
    return length - extension_length(path, length);
}

char *path_with_extension(Arena *arena, const char *path, const char *extension) {
    const size_t length = path_stem_length(path);
    char *const result = arena_bytes(arena, length + strlen(extension) + 1);
    (void)stpcpy(mempcpy(result, path, length), extension);
    return result;
}

static bool first_names_match(const char *pattern, const char *path) {
    char wanted[PATH_MAX];
    char name[NAME_MAX + 1];
    (void)snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(pattern, "/"), pattern);
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "/"), path);
    return fnmatch(wanted, name, FNM_CASEFOLD) == 0;
}

static const char *after_first_name(const char *path) {
    const char *const slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static bool matches_whole(const char *pattern, const char *path);

static bool matches_some_tail(const char *pattern, const char *path) {
    while (starts_with(pattern, "**/")) pattern += 3;
    for (; path; path = after_first_name(path)) {
        if (matches_whole(pattern, path)) return true;
    }
    return false;
}

/* A name like `**.in` is taken to mean any directories and then `*.in`. */
static bool matches_whole(const char *pattern, const char *path) {
    for (; pattern && path; pattern = after_first_name(pattern), path = after_first_name(path)) {
        if (starts_with(pattern, "**")) {
            return matches_some_tail(pattern + (pattern[2] != '/'), path);
        }
        if (!first_names_match(pattern, path)) return false;
    }
    return !pattern && !path;
}

static bool matches(const char *pattern, const char *path) {
    const bool is_ending = *pattern == '*' && !strpbrk(pattern + 1, "*?[\\/");
    if (is_ending) return ends_with(path, strlen(path), pattern + 1); /* far faster than fnmatch */
    if (strchr(pattern, '/')) return matches_some_tail(pattern, path);
    return fnmatch(pattern, path_base(path), FNM_CASEFOLD) == 0;
}

bool matches_any(const Strings *patterns, const char *path) {
    for_each (pattern, *patterns) {
        if (matches(*pattern, path)) return true;
    }
    return false;
}

// clang-format off
static const char *const LITTER_FILES[] = {
    "._*", ".DS_Store", "Thumbs.db", "desktop.ini",     /* of archivers and file managers */
    ".#*", "#*#", ".*.sw[a-p]", ".~lock.*", "~$*",      /* of editors, whose backups end in ~ */
    ".gitignore", ".gitattributes", ".gitkeep", ".git", /* of version control */
    ".dacey*",
};

static const char *const LITTER_DIRECTORIES[] = {
    "__MACOSX", ".AppleDouble", "PaxHeader", "PaxHeaders*",     /* of archivers */
    ".Trash", ".Trashes", ".Trash-*", "$RECYCLE.BIN", "@eaDir", /* of file managers */
    ".history", ".idea", ".vscode",                             /* of editors */
    ".ipynb_checkpoints", ".virtual_documents", "__pycache__",  /* of notebooks */
    ".git", ".hg", ".svn", ".bzr", ".jj", "_darcs",             /* of version control */
};

/* Where a Kattis problem package keeps invalid data, in the format's names and in older ones. */
static const char *const INVALID_DATA[] = {
    "invalid_input", "invalid_answer", "invalid_output",
    "invalid_inputs", "invalid_answers", "invalid_outputs", "bad",
};
// clang-format on

static bool is_among(const char *const *patterns, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (*patterns[i] == *name && fnmatch(patterns[i], name, 0) == 0) return true;
    }
    return false;
}

bool is_litter_file(const char *name) {
    return (*name && name[strlen(name) - 1] == '~') ||
           is_among(LITTER_FILES, COUNT_OF(LITTER_FILES), name);
}

static bool examine(const char *directory, const char *name, struct stat *status) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s%s", directory, name) < (int)sizeof path &&
           stat(path, status) == 0;
}

/* By way of the file system, since the search may have started inside it, or through a link. */
static bool is_data_of_package(const char *directory) {
    struct stat own;
    struct stat data;
    return examine(directory, "../problem.yaml", &own) && examine(directory, ".", &own) &&
           examine(directory, "../data", &data) && own.st_dev == data.st_dev &&
           own.st_ino == data.st_ino;
}

bool is_litter_directory(const char *parent, const char *name) {
    return is_among(LITTER_DIRECTORIES, COUNT_OF(LITTER_DIRECTORIES), name) ||
           (is_among(INVALID_DATA, COUNT_OF(INVALID_DATA), name) && is_data_of_package(parent));
}
