/* The parser's vector path. */
#ifndef DACEY_FOREST_PACK_H
#define DACEY_FOREST_PACK_H

#include "forest/parser.h"

typedef struct Packer {
    /* Adds whole narrow cases that start before `stop`, while the batch has room, and counts their
     * lines into `*line`. If it `is_strict`, it takes only cases in the contest's format. Returns
     * where it stopped. */
    const char *(*cases)(const Text *text, const char *stop, bool is_strict, Batch *batch,
                         uint64_t *line);

    /* Adds rows of any width to `open`, while `words` has room. It also takes blanks around a row
     * or one between all its cells, blank lines after it, any line end, and small letters. Returns
     * where it stopped. */
    const char *(*rows)(const Text *text, OpenCase *open, Buffer *words);
} Packer;

extern const Packer PACKER_BASELINE, PACKER_AVX2;

#endif
