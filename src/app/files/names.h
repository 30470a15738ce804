/* What a file's name says of it: whether it is compressed, what its stem is, whether it fits a
 * pattern of --include or --exclude, and whether it is litter, which lies among test data without
 * being any. Letter case matters only to litter. */
#ifndef DACEY_FILES_NAMES_H
#define DACEY_FILES_NAMES_H

#include "support/prelude.h"

/* Where a function takes a length, it looks at that many bytes of the name. */
bool ends_with(const char *text, size_t length, const char *ending);

/* The length of the name without the endings of compressors and archivers: that of x.in for x.in.gz
 * and for x.in.tar.xz. */
size_t unpacked_length(const char *name, size_t length);

/* Each such ending, and NULL past the last. */
const char *packed_ending_at(size_t index);

/* Whether the name has no such ending, or just one, of gzip or zstd. */
bool is_named_as_readable(const char *name);

/* The length of the extension of the path's last name, with its dot. */
size_t extension_length(const char *path, size_t length);

/* The length of the path without its extension, and without a compressor's ending after that. */
size_t path_stem_length(const char *path);

/* The stem with another extension: x.in and x.in.gz both give x.out. */
char *path_with_extension(Arena *arena, const char *path, const char *extension);

/* A pattern stands for the last names of a path, and a `**` for any number of directories. */
bool matches_any(const Strings *patterns, const char *path);

/* Tells whether an archiver, an editor or the like left a file of this name. */
bool is_litter_file(const char *name);

/* The same for the directory `name` in `parent`, which is empty or ends in a slash. That includes
 * the directories in which a Kattis problem package keeps deliberately invalid data. */
bool is_litter_directory(const char *parent, const char *name);

#endif
