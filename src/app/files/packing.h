/* The endings that compressors give to file names. */
#ifndef DACEY_FILES_PACKING_H
#define DACEY_FILES_PACKING_H

#include <stddef.h>

typedef struct {
    const char *ending;
    const char *unpacker; /* the command that unpacks it; NULL if dacey reads it as it is */
} Packing;

/* How the name says that it is compressed, in any letter case; NULL if it does not. */
const Packing *packing_of(const char *name, size_t length);

/* The command that unpacks an archive of this name; NULL if it is not named as one. */
const char *archive_unpacker(const char *name);

/* The length of the name without a compressor's ending: that of x.in for x.in.gz. */
size_t unpacked_length(const char *name, size_t length);

#endif
