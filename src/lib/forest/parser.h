/* The parser of case files.
 *
 * It is fed a window of text at a time, consumes whole lines, and packs each row as it arrives, so
 * a case never has to fit in the window. Below the count only size lines start with a digit. That
 * lets a parser start anywhere in a file: it owns the cases whose size lines begin in its range,
 * and all text up to the next size line. Its line numbers are then relative to its first case, and
 * whoever adds up the ranges compares the number of cases with the count.
 *
 * Regular text goes through a vector path (pack.h), which never reports a fault: it declines
 * what it does not like, and the general path here decides. */
#ifndef DACEY_FOREST_PARSER_H
#define DACEY_FOREST_PARSER_H

#include "base/isa.h"
#include "forest/batch.h"
#include "forest/fault.h"
#include "forest/line.h"

typedef enum {
    PARSE_HUNGRY,     /* feed it the rest of the window and more */
    PARSE_BATCH_FULL, /* empty the batch, then go on */
    PARSE_LARGE_CASE, /* `open` is large and has no rows yet; go on when there is memory for it */
    PARSE_RANGE_END,  /* the next case belongs to another range */
    PARSE_END,
    PARSE_FAULT, /* the batch holds the cases before the bad one */
} ParseStatus;

typedef enum {
    STAGE_HEADER,   /* above the count */
    STAGE_MID_LINE, /* in a line that began before the range */
    STAGE_SEEK,     /* before the range's first case */
    STAGE_BETWEEN,
    STAGE_ROWS,
    STAGE_CLOSED, /* after a closing code fence or Ctrl-Z */
} Stage;

/* The case whose rows are being read. */
typedef struct {
    Forest forest;
    uint32_t rows;
    bool has_start, has_home;
    uint32_t lines; /* that the vector path has taken, blank ones included */
    uint32_t pitch; /* the bytes from the last row that it took to the next; 0 before the first */
} OpenCase;

typedef struct {
    const struct Packer *packer; /* NULL turns the vector path off */
    bool is_strict;              /* enforce the contest's exact format */
    Stage stage;
    uint64_t offset; /* of the next byte */
    uint64_t limit;  /* where the range ends */
    uint64_t line;   /* lines consumed */
    uint64_t cases;  /* added to batches */
    uint64_t count;
    uint64_t count_line; /* 0 unless this parser read the count */
    OpenCase open;
    uint64_t open_line; /* where the unfinished or faulty case starts; 0 between cases */
    Fault fault;
} Parser;

/* Starts at the top of a file. */
void parser_start(Parser *parser, Isa isa, bool is_strict);

/* Makes a started parser own the range from `begin`, which is below the count, up to `limit`.
 * Feed it from the byte before `begin`, which tells whether a line starts there. */
void parser_set_range(Parser *parser, uint64_t begin, uint64_t limit);

/* Consumes lines from `text`, and adds the finished cases to `batch`. The batch may hold cases of
 * other inputs already, which it leaves alone. */
ParseStatus parser_feed(Parser *parser, Text *text, Batch *batch);

/* Takes over rows that the vector path has packed elsewhere from the next `size` bytes. `after` is
 * the open case after them, but with only their marks and lines. Declines a second mark. */
bool parser_add_rows(Parser *parser, const OpenCase *after, uint64_t size);

/* Tells whether it has parsed just as many cases as the count that it read. */
static inline bool parser_has_all_cases(const Parser *parser) {
    return parser->count_line && parser->stage == STAGE_BETWEEN && parser->cases == parser->count;
}

#endif
