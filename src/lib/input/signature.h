/* What the first bytes of an input say about it. */
#ifndef DACEY_INPUT_SIGNATURE_H
#define DACEY_INPUT_SIGNATURE_H

#include <stddef.h>

typedef enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE } Encoding;

/* The least that signature_of needs, unless the input is shorter. */
enum { SIGNATURE_BYTES = 4 };

typedef struct {
    Encoding encoding;
    size_t mark_size;    /* of its byte order mark */
    const char *refusal; /* what it is and what to do, if it is not text that we read; else NULL */
} Signature;

Signature signature_of(const char *bytes, size_t size);

#endif
