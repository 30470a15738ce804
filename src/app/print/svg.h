#ifndef DACEY_PRINT_SVG_H
#define DACEY_PRINT_SVG_H

#include "print/print.h"

/* With a white background, so that it reads on a dark page too. Close it with "</svg>". */
static inline void svg_open(FILE *out, size_t width, size_t height) {
    print(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%zu\" height=\"%zu\" viewBox=\"0 0 "
          "%zu %zu\" "
          "font-family=\"sans-serif\" font-size=\"13\" fill=\"#1f2933\">\n"
          "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
          width, height, width, height);
}

/* `attributes` is markup of ours; `text` may be a user's. */
static inline void svg_text(FILE *out, double x, double y, const char *attributes,
                            const char *text) {
    print(out, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    print_text(out, AS_XML, text);
    print(out, "</text>\n");
}

#endif
