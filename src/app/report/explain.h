/* Why a forest has its verdict, as text for `explain` and `stress`. */
#ifndef DACEY_REPORT_EXPLAIN_H
#define DACEY_REPORT_EXPLAIN_H

#include "solver/route.h"
#include "support/prelude.h"

/* A larger forest gets its route or its reason, but no drawing. */
enum { MOST_DRAWN_SIDE = 4096 };

/* The verdict, the route or the reason for a No, and a drawing of where the die goes. */
void print_route(FILE *out, const Forest *forest, const Route *route);

/* An indented line with the command that explains one case of a file. */
void print_explain_command(FILE *out, const char *path, uint64_t number);

/* A letter for each roll. */
void print_rolls(FILE *out, const Route *route);

/* Why the verdict is No, as a sentence. */
const char *describe_no(const Route *route);

#endif
