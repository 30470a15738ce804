/* Writes generated cases, and their answers, as files.
 *
 * A file depends only on the seed and its number, so each thread makes whole files. It solves the
 * forests as they were drawn, packed, without parsing their text. */
#ifndef DACEY_GENERATE_WRITE_H
#define DACEY_GENERATE_WRITE_H

#include "generate/family.h"
#include "solver/solver.h"

typedef struct {
    const Family *family;
    uint64_t cases; /* in each file */
    uint64_t size, seed;
    /* The rest is for synthesize_directory. */
    uint64_t files;
    const Solver *solver; /* that gives the answers; NULL for solver_trusted */
    uint32_t threads;     /* at most; 0 for one per available CPU */
} Recipe;

#define RECIPE_DEFAULTS                                                                            \
    { .cases = 100, .size = 20, .seed = 1 }

/* Adds a forest as a case file has it: its size line and its rows. */
void case_append(TextBuilder *text, const Forest *forest);

/* Writes the recipe's first file, without answers. */
bool synthesize_file(const Recipe *recipe, const char *path, const Cancel *cancel, Error *error);

/* Creates the directory, and writes 1.in, 1.ans and so on, with numbers padded to one width. See
 * manifest.h for the files that are there already. */
bool synthesize_directory(const Recipe *recipe, const char *directory, const Cancel *cancel,
                          Error *error);

#endif
