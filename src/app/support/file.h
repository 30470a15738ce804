/* Writing to descriptors, and comparing files.
 *
 * A pipe is given whole lines, and only as many as it has room for. So no write blocks, a signal
 * cuts no line short, and after a signal dacey can give up on a reader that has stalled. */
#ifndef DACEY_SUPPORT_FILE_H
#define DACEY_SUPPORT_FILE_H

#include "support/text.h"

#include <stdint.h>

/* Fails if dacey is interrupted, and no reader has taken anything for a second since. */
bool wait_for_room(int descriptor);

/* Returns an errno value, which is ECANCELED if the reader has stalled; or 0. */
int write_all(int descriptor, const void *bytes, size_t size);

/* A CRC-64. Outputs with the same checksum count as equal. */
enum { EMPTY_CHECKSUM = 0 };
uint64_t checksum_add(uint64_t checksum, const void *bytes, size_t size);

/* Whether `path` leads to a regular file that can be read. */
bool file_checksum(const char *path, uint64_t *checksum);

/* Whether it leads to a regular file of these bytes. */
bool file_holds(const char *path, const TextBuilder *text);

#endif
