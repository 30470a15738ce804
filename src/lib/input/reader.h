/* A sliding window of UTF-8 text over an input. It drops a byte order mark, transcodes UTF-16 and
 * names archives. It reads rather than maps: a mapped file that shrinks raises SIGBUS. */
#ifndef DACEY_INPUT_READER_H
#define DACEY_INPUT_READER_H

#include "base/buffer.h"
#include "base/cancel.h"
#include "forest/fault.h"
#include "forest/line.h"
#include "input/input.h"

typedef enum { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16LE, ENCODING_UTF16BE } Encoding;

/* A zeroed Reader is closed. Its buffers outlive each input, until reader_free. */
typedef struct {
    Text text;
    const Input *input; /* NULL when closed */
    const Cancel *cancel;
    int descriptor;
    Encoding encoding; /* set it to UTF-8 before the first fill to get the bytes as they are */
    uint64_t position; /* bytes of the input before the next read */
    uint64_t wanted;   /* reading far past this is likely to be wasted */
    Buffer window;
    Buffer units; /* UTF-16 that is not transcoded yet */
} Reader;

bool reader_open(Reader *reader, const Input *input, const Cancel *cancel, Fault *fault);

/* Goes to `position` in a UTF-8 input that is not a stream. Fails if the file was replaced. */
bool reader_seek(Reader *reader, uint64_t position, uint64_t wanted, Fault *fault);

/* Keeps the unread text and adds more, or sets text.is_last. Blocks only on a stream. */
bool reader_fill(Reader *reader, Fault *fault);

/* The position of the unread text, in a UTF-8 input. */
uint64_t reader_unread_position(const Reader *reader);

void reader_close(Reader *reader);
void reader_free(Reader *reader);

#endif
