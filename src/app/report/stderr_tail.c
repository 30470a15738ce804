#include "report/stderr_tail.h"

#include "program/task.h"

#include <string.h>

void print_stderr_tail(FILE *out, Markup markup, const char *tail) {
    char lines[STDERR_TAIL_BYTES];
    (void)snprintf(lines, sizeof lines, "%s", tail);
    for (char *rest = *tail ? lines : NULL; rest;) {
        print(out, "%s", markup == AS_MARKDOWN ? "  - stderr: " : "    stderr: ");
        print_text(out, markup, strsep(&rest, "\n"));
        print(out, "\n");
    }
}
