/* Lines and blanks, as case files and answer files both define them. */
#ifndef DACEY_FOREST_LINE_H
#define DACEY_FOREST_LINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_LINE_BYTES = 1 << 20,
    TEXT_PADDING = 64, /* readable bytes that must follow a Text, for vector loads */
    CTRL_Z = 0x1A,
};

#define LONG_LINE_CAUSE "this line is longer than the limit of 1 MiB"

/* The unread part of a window on some input. */
typedef struct {
    const char *at, *end;
    bool is_last; /* nothing follows `end` */
} Text;

typedef struct {
    const char *begin, *end; /* without the line end */
    const char *first;       /* the first character that is not blank, or `end` */
    const char *next;        /* where the next line begins */
} Line;

typedef enum { LINE_FOUND, LINE_INCOMPLETE, LINE_TOO_LONG, LINE_NONE } LineStatus;

/* Finds the line at text->at. It ends at LF, CRLF, CR or the end of the input. */
LineStatus line_peek(const Text *text, Line *line);

/* Returns the first character from `at` that is not a space, a tab or a no-break space. */
const char *skip_all_blanks(const char *at, const char *end);

/* The same, without a call for plain spaces. */
static inline const char *skip_blanks(const char *at, const char *end) {
    while (at < end && *at == ' ') at++;
    return at < end && (int8_t)*at <= ' ' ? skip_all_blanks(at, end) : at;
}

/* Counts characters, from 1. */
uint32_t line_column(const Line *line, const char *at);

/* Tells whether the line opens or closes a Markdown code block. */
bool line_is_fence(const Line *line);

/* Cuts off a Ctrl-Z at the end of the line, and tells whether there was one. */
bool line_drop_ctrl_z(Line *line);

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

#endif
