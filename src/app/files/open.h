/* Describes files, pipes and descriptors as inputs. All are decompressed if need be. */
#ifndef DACEY_FILES_OPEN_H
#define DACEY_FILES_OPEN_H

#include "input/input.h"
#include "support/prelude.h"

/* "-" is standard input. */
Input input_from_path(const char *path);

/* For a file that a directory's listing has shown. It makes no system call: what is wrong with the
 * file comes out when it is read. */
Input input_listed(const char *path);

/* The same, but examined now. A FIFO could wait for ever, so it counts as broken. */
Input input_examined(const char *path);

/* Returns a new descriptor of a regular file, at offset 0, that holds what a program under test
 * should read for this input; or -1. That is the file itself if it is in a contest's plain form,
 * and otherwise a copy. The copy has no name, unless `copy` asks for its path. `fault` starts
 * zeroed. */
int input_open_plain(const Input *input, const Cancel *cancel, const char **copy, Fault *fault);

#endif
