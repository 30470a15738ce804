#include "files/read/codec.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_ONLY = 16 }; /* added to the window's bits, it asks zlib for the gzip wrapper */

static bool recognises_gzip(const uint8_t *bytes, size_t size) {
    return size >= 2 && bytes[0] == 0x1F && bytes[1] == 0x8B;
}

static bool reset_gzip(void **context) {
    if (*context) return inflateReset(*context) == Z_OK;
    z_stream *const stream = calloc(1, sizeof *stream);
    if (stream && inflateInit2(stream, MAX_WBITS + GZIP_ONLY) == Z_OK) {
        *context = stream;
    } else {
        free(stream);
    }
    return *context;
}

/* After a member there may be another, or the zeros with which a tape block is padded. */
static bool begin_next_member(z_stream *stream, Flow *flow, Fault *fault) {
    for (; flow->packed_size > 0 && *flow->packed == 0; flow->packed++) flow->packed_size--;
    if (flow->packed_size == 0) return true;
    flow->is_whole = false;
    return (*flow->packed == 0x1F && inflateReset(stream) == Z_OK) ||
           fail_as(fault, FAULT_UNREADABLE, "the gzip data is corrupt: other bytes follow its end");
}

static bool step_gzip(void *context, Flow *flow, Fault *fault) {
    z_stream *const stream = context;
    if (flow->is_whole) return begin_next_member(stream, flow, fault);
    stream->next_in = flow->packed;
    stream->avail_in = (uInt)flow->packed_size;
    stream->next_out = (Bytef *)flow->text;
    stream->avail_out = (uInt)flow->room;
    const int status = inflate(stream, Z_NO_FLUSH);
    *flow = (Flow){.packed = stream->next_in,
                   .packed_size = stream->avail_in,
                   .text = (char *)stream->next_out,
                   .room = stream->avail_out,
                   .is_whole = status == Z_STREAM_END};
    if (status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR) return true;
    if (status == Z_MEM_ERROR) return fail_for_memory(fault);
    return fail_as(fault, FAULT_UNREADABLE, "the gzip data is corrupt: %s",
                   stream->msg ? stream->msg : zError(status));
}

static void free_gzip(void *context) {
    (void)inflateEnd(context); /* fails only on a stream that was never set up */
    free(context);
}

const Codec CODEC_GZIP = {.name = "gzip",
                          .recognises = recognises_gzip,
                          .reset = reset_gzip,
                          .step = step_gzip,
                          .free = free_gzip};
