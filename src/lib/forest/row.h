/* The parser's general path for one row, and its words for what it did not expect. */
#ifndef DACEY_FOREST_ROW_H
#define DACEY_FOREST_ROW_H

#include "forest/parser.h"

typedef struct {
    char text[40];
} CharacterName;

/* Such as "'x'", "'é' (U+00E9)" or "the byte 0x00". */
CharacterName character_name(const char *at, const char *end);

/* Tells whether the line holds nothing but cells and blanks. */
bool looks_like_row(const Line *line);

/* Packs the line as the next row of the open case into `words`, which are zero. */
bool row_pack(Parser *parser, const Line *line, uint64_t *words);

/* Checks that the open case, now whole, has its S and its H. */
bool rows_have_marks(Parser *parser);

#endif
