/* Checks of the fast paths against the plain ones. They use no test framework, so that the cross
 * build and the fuzzers share them. Each returns NULL, or what went wrong. */
#ifndef DACEY_TESTS_MODEL_H
#define DACEY_TESTS_MODEL_H

#include "engine/engine.h"
#include "generate/family.h"
#include "support/text.h"

#include <stdlib.h>

#define SAMPLE "5\n2\n*.\nHS\n2\n*.\nSH\n2\nS.\n.H\n3\nS..\n...\n..H\n3\nS..\n***\n..H\n"

typedef struct {
    Buffer forests;
    Arena arena;
} Grove;

/* For what cannot fail in a working test. */
static inline void require(bool condition) {
    if (!condition) abort();
}

void grove_add(Grove *grove, const Forest *forest);
void grove_add_family(Grove *grove, const Family *family, uint32_t size, size_t count);

/* `rows` are separated by slashes. */
void grove_add_rows(Grove *grove, const char *rows);

/* Every forest of this side, with every start and home. */
void grove_add_all(Grove *grove, uint32_t side);

size_t grove_count(const Grove *grove);
void grove_free(Grove *grove);

/* Appends the grove as a case file, with `line_end` after each line. */
void grove_write(const Grove *grove, const char *line_end, Buffer *text);

/* A way in which people save a case file. */
typedef struct {
    const char *line_end; /* with any blanks around it */
    char blank;           /* between cells, or 0 */
    bool has_small_letters;
    const char *after_magnet; /* at the end of a row, which makes rows differ in length; or NULL */
} Layout;

enum { LAYOUT_COUNT = 12 };

/* Any index will do. The last layout is the only one with rows of different lengths. */
Layout layout_at(size_t index);

void grove_write_as(const Grove *grove, Layout layout, Buffer *text);

/* Scans bands of about so many rows apart, on this thread, and joins them. */
Verdict scan_with_seams(Workspace *workspace, const Forest *forest, uint32_t band_rows);

/* Every solver on every back end, and every search alone, against `reference`. Frees the grove. */
const char *check_solvers(Grove *grove);

/* The vector path on every back end, fed `window` bytes at a time, against the general path, both
 * in the strict mode and outside it. Adds the forests to `parsed` unless that is NULL. */
const char *check_parser(const char *text, size_t size, size_t window, Grove *parsed);

/* The contest's format, checked byte by byte with none of the parser's code. */
bool is_in_contest_format(const char *text, size_t size);

/* The engine in its strict mode against is_in_contest_format. */
const char *check_validation(const char *text, size_t size, size_t chunk_bytes);

/* Changes, adds or removes a few bytes. */
void mutate(Buffer *text, Random *random);

/* Runs the job, and returns all that its sink heard: "Y@2 N@5 ;" or "Y@2 7:1: cause;" per input,
 * with each verdict's line. The caller frees it. */
char *transcribe_job(Job job);

#endif
