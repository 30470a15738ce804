/* Describes files, pipes and descriptors as inputs. */
#ifndef DACEY_FILES_OPEN_H
#define DACEY_FILES_OPEN_H

#include "input/input.h"

/* "-" is standard input. */
Input input_from_path(const char *path);

/* For a file that was not asked for by name: a FIFO could wait for ever, so it counts as broken. */
Input input_from_entry(int directory, const char *entry, const char *path);

Input input_from_descriptor(int descriptor, const char *name);

#endif
