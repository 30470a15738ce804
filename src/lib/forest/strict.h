/* What the contest's format demands beyond what the parser needs. */
#ifndef DACEY_FOREST_STRICT_H
#define DACEY_FOREST_STRICT_H

#include "forest/parser.h"

enum { CONTEST_CASES = 100, CONTEST_SIDE = 20 };

/* Checks the line that the parser is about to take. */
bool strict_allows(Parser *parser, const Line *line);

#endif
