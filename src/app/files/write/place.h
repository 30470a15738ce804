/* Where a file is or would be, however its path is spelt, as a 64-bit hash.
 *
 * It hashes the device and inode of the deepest folder on the path that exists, and then each name
 * below that folder. So a folder costs a system call, and the files in it cost none. Two places of
 * a million hash alike in one run of 30 million, and then a run is refused that need not be. */
#ifndef DACEY_FILES_WRITE_PLACE_H
#define DACEY_FILES_WRITE_PLACE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

typedef uint64_t FilePlace;

/* A zeroed FolderPlace is none. */
typedef struct {
    FilePlace place;
    bool is_set, exists;
    size_t length;
    char path[PATH_MAX]; /* empty, or with a final slash */
    size_t missing;      /* where the names that do not exist start in the path */
    FilePlace anchor;    /* of the folder that holds the first of those */
} FolderPlace;

/* Where relative paths start. */
typedef struct {
    int descriptor;  /* may be AT_FDCWD; -1 if the folder does not exist */
    FilePlace place; /* of one that does not exist */
} BaseFolder;

/* The place of a file or folder that exists, which all its names share. */
FilePlace place_of_inode(const struct stat *status);

/* Moves `*place` down by the first name of `*path`, and steps past it. False if none is left. */
bool place_descend(FilePlace *place, const char **path);

/* Whether the folder is the one that `path` names its file in. */
bool folder_holds(const FolderPlace *folder, const char *path);

/* Finds the folder that `path` names its file in. A ".." must not follow a name that is missing. */
void folder_find(FolderPlace *folder, BaseFolder base, const char *path);

/* The place of a name in the folder, even if that is a link. */
FilePlace place_within(const FolderPlace *folder, const char *name);

/* The place of the name that `path` ends in. `latest` saves the system call if the path before it
 * was in the same folder. */
FilePlace place_of(const char *path, FolderPlace *latest);

#endif
