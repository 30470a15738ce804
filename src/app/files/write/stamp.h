/* Lets a later run know a file as one that we wrote, and that nobody has edited or renamed since.
 *
 * A stamp is a hash of the file's base name and bytes. It is kept with the file, where no listing
 * shows it: in the extended attribute user.dacey.stamp or, on a file system without those, in the
 * nanoseconds of the modification time. A file that loses its stamp is taken for the user's. */
#ifndef DACEY_FILES_WRITE_STAMP_H
#define DACEY_FILES_WRITE_STAMP_H

#include <stdbool.h>
#include <stdint.h>

/* Works out the stamp that the open file would have at `path`. Fails if it cannot be read. */
bool stamp_compute(int descriptor, const char *path, uint64_t *stamp);

/* Nothing may be written to the file afterwards. */
void stamp_apply(int descriptor, uint64_t stamp);

/* Gives a stamped file the time of now. */
bool stamp_renew(const char *path, uint64_t stamp);

typedef struct {
    bool exists, is_readable;
    bool is_ours; /* it bears `stamp` */
    uint64_t stamp;
} Origin;

/* `path` must be a regular file or nothing, and no link. */
Origin origin_of(const char *path);

#endif
