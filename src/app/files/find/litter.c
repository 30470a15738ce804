#include "files/find/litter.h"

#include "base/error.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static const char *const FILES[] = {
    "._*",        ".DS_Store",
    "Thumbs.db",  "desktop.ini", /* archivers and file managers */
    ".#*",        "#*#",
    ".*.sw[a-p]", ".~lock.*",
    "~$*", /* editors, which also end backups in ~ */
    ".gitignore", ".gitattributes",
    ".gitkeep",   ".git", /* version control */
    ".dacey*",
};

static const char *const DIRECTORIES[] = {
    "__MACOSX",
    ".AppleDouble",
    "PaxHeader",
    "PaxHeaders*", /* archivers */
    ".Trash",
    ".Trashes",
    ".Trash-*",
    "$RECYCLE.BIN",
    "@eaDir", /* file managers */
    ".history",
    ".idea",
    ".vscode", /* editors */
    ".ipynb_checkpoints",
    ".virtual_documents",
    "__pycache__", /* notebooks */
    ".git",
    ".hg",
    ".svn",
    ".bzr",
    ".jj",
    "_darcs", /* version control */
};

/* The format's own names, and the plural ones and `bad` of the tools that came before it. */
static const char *const INVALID_DATA[] = {
    "invalid_input",
    "invalid_answer",
    "invalid_output",
    "invalid_inputs",
    "invalid_answers",
    "invalid_outputs",
    "bad",
};

static bool is_among(const char *const *patterns, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (*patterns[i] == *name && fnmatch(patterns[i], name, 0) == 0) return true;
    }
    return false;
}

bool is_litter_file(const char *name) {
    return (*name && name[strlen(name) - 1] == '~') || is_among(FILES, COUNT_OF(FILES), name);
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
    return is_among(DIRECTORIES, COUNT_OF(DIRECTORIES), name) ||
           (is_among(INVALID_DATA, COUNT_OF(INVALID_DATA), name) && is_data_of_package(parent));
}
