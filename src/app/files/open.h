/* Describes files, pipes and descriptors as inputs. */
#ifndef DACEY_FILES_OPEN_H
#define DACEY_FILES_OPEN_H

#include "base/cancel.h"
#include "forest/fault.h"
#include "input/input.h"

/* "-" is standard input. */
Input input_from_path(const char *path);

/* For a file that was not asked for by name: a FIFO could wait for ever, so it counts as broken. */
Input input_from_entry(int directory, const char *entry, const char *path);

Input input_from_descriptor(int descriptor, const char *name);

/* Returns a new descriptor of a regular file, at offset 0, that holds what a program under test
 * should read for this input; or -1. Any work that this takes is done before it returns. */
int input_open_plain(const Input *input, const Cancel *cancel, Fault *fault);

#endif
