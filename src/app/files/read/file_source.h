/* The bytes of a file or a pipe, as they are. Files are read, not mapped: a mapped file that
 * shrinks raises SIGBUS. */
#ifndef DACEY_FILES_READ_FILE_SOURCE_H
#define DACEY_FILES_READ_FILE_SOURCE_H

#include "input/source.h"

extern const SourceType FILE_SOURCE;

#endif
