/* The text of a file, a pipe or a buffer. If its first bytes are those of gzip or zstd, it is
 * decompressed as it is read; otherwise it passes through. */
#ifndef DACEY_FILES_READ_DECOMPRESS_H
#define DACEY_FILES_READ_DECOMPRESS_H

#include "input/source.h"

extern const SourceType DECOMPRESSING_SOURCE;

#endif
