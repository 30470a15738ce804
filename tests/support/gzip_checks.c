#include "support/gzip_checks.h"

#include "files/read/sources.h"
#include "support/model.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#define TEXT "1\n2\nS.\n.H\n"

enum { FULL_HEADER_BYTES = 25, METHOD_AT = 2, FLAGS_AT = 3, NAME_AT = 16, TRAILER_BYTES = 8 };

/* Appends the text as deflate blocks of these sizes, and the trailer. */
static void append_data(Buffer *packed, const char *text, const size_t *sizes, size_t count) {
    static struct isal_zstream stream;
    static uint8_t work[ISAL_DEF_LVL1_DEFAULT];
    const size_t room = 2 * strlen(text) + 1000;
    require(buffer_reserve(packed, packed->size + room));
    isal_deflate_init(&stream);
    stream.gzip_flag = IGZIP_GZIP_NO_HDR;
    stream.flush = SYNC_FLUSH;
    stream.level = 1;
    stream.level_buf = work;
    stream.level_buf_size = sizeof work;
    stream.next_out = (uint8_t *)packed->data + packed->size;
    stream.avail_out = (uint32_t)room;
    stream.next_in = (uint8_t *)text;
    for (size_t i = 0; i < count; i++) {
        stream.avail_in = (uint32_t)sizes[i];
        stream.end_of_stream = i + 1 == count;
        require(isal_deflate(&stream) == COMP_OK && stream.avail_in == 0);
    }
    packed->size += stream.total_out;
}

/* It has an extra field, a name, a comment and a checksum of its own. */
static void append_header(Buffer *packed) {
    uint8_t header[FULL_HEADER_BYTES] = "\x1F\x8B\x08\x1E\0\0\0\0\0\3"
                                        "\4\0ab\0\0"
                                        "1.in\0"
                                        "c\0";
    const uint32_t checksum = crc32_gzip_refl(0, header, sizeof header - 2);
    header[sizeof header - 2] = (uint8_t)checksum;
    header[sizeof header - 1] = (uint8_t)(checksum >> 8);
    require(buffer_append(packed, header, sizeof header));
}

static void append_member(Buffer *packed) {
    append_header(packed);
    append_data(packed, TEXT, (size_t[]){strlen(TEXT)}, 1);
}

/* The codec gets `piece` bytes at a time, and `room` for each step. Gives the text, or else the
 * cause, until the next call. */
static const char *unpack(const Buffer *packed, size_t piece, size_t room) {
    static char text[1 << 17];
    static Fault fault;
    void *context = NULL;
    require(CODEC_GZIP.reset(&context));
    Flow flow = {.packed = packed->data, .text = text};
    bool is_sound = true;
    for (size_t at = 0; is_sound && at < packed->size; at += piece) {
        flow.packed_size = min_size(piece, packed->size - at);
        while (is_sound && (flow.packed_size > 0 || (flow.room == 0 && !flow.is_whole))) {
            require(flow.text + room < text + sizeof text);
            flow.room = room;
            is_sound = CODEC_GZIP.step(context, &flow, &fault);
        }
    }
    CODEC_GZIP.free(context);
    *flow.text = '\0';
    if (!is_sound) return fault.cause;
    return flow.is_whole ? text : "not whole";
}

/* The members are a stored block, a block with the fixed code, one with no text, and ISA-L's own.
 */
const char *check_gzip_splits(void) {
    static const uint8_t STORED[] = "\1\2\0\xFD\xFF"
                                    "ab"
                                    "\x6D\x48\x83\x9E\2\0\0\0";
    static const uint8_t FIXED[] = "\x4B\x4C\2\0"
                                   "\x6D\x48\x83\x9E\2\0\0\0";
    static const uint8_t EMPTY[] = "\3\0"
                                   "\0\0\0\0\0\0\0\0";
    Buffer packed = {0};
    append_header(&packed);
    require(buffer_append(&packed, STORED, sizeof STORED - 1));
    append_header(&packed);
    require(buffer_append(&packed, FIXED, sizeof FIXED - 1));
    append_header(&packed);
    require(buffer_append(&packed, EMPTY, sizeof EMPTY)); /* and a zero of padding */
    append_member(&packed);
    const char *problem = NULL;
    for (size_t piece = 1; piece <= packed.size && !problem; piece++) {
        const char *const got = unpack(&packed, piece, 1 + piece % 12);
        if (!equals(got, "abab" TEXT)) problem = formatted("in pieces of %zu: %s", piece, got);
    }
    for (size_t cut = 1; cut <= TRAILER_BYTES && !problem; cut++) {
        packed.size--;
        if (!equals(unpack(&packed, packed.size, 99), "not whole")) {
            problem = "a cut trailer passes";
        }
    }
    buffer_free(&packed);
    return problem;
}

static const struct {
    int at; /* in the second member; from its end if negative */
    uint8_t flipped;
    const char *cause;
} DAMAGE[] = {
    {0, 1, "other bytes"},
    {1, 1, "other bytes"},
    {METHOD_AT, 1, "method"},
    {FLAGS_AT, 0x20, "flags"},
    {FLAGS_AT, 0x80, "flags"},
    {NAME_AT, 1, "header crc"},
    {FULL_HEADER_BYTES, 4, "invalid block"},
    {-8, 1, "data check"},
    {-5, 0x80, "data check"},
    {-4, 1, "length check"},
    {-1, 0x80, "length check"},
};

const char *check_gzip_damage(void) {
    Buffer packed = {0};
    append_member(&packed);
    const int second = (int)packed.size;
    append_member(&packed);
    const char *problem = NULL;
    for (size_t i = 0; i < COUNT_OF(DAMAGE); i++) {
        const int at = DAMAGE[i].at + (DAMAGE[i].at < 0 ? 2 * second : second);
        ((uint8_t *)packed.data)[at] ^= DAMAGE[i].flipped;
        for (size_t piece = 1; piece <= packed.size && !problem; piece++) {
            const char *const got = unpack(&packed, piece, 99);
            if (strstr(got, DAMAGE[i].cause)) continue;
            problem = formatted("for %s, in pieces of %zu: %s", DAMAGE[i].cause, piece, got);
        }
        ((uint8_t *)packed.data)[at] ^= DAMAGE[i].flipped;
    }
    buffer_free(&packed);
    return problem;
}

/* ISA-L first fills a buffer of its own. Short codes let its decoder take a block's last letters
 * and the block's end in one step, and on arm64 it may take the block for the last if that buffer
 * is full between them. So these texts have a small block that ends just past that buffer. */
const char *check_gzip_flushes(void) {
    enum { BUFFER_BYTES = 2 * ISAL_DEF_HIST_SIZE, BLOCK = 300, TEXTS = 20 };
    static char text[BUFFER_BYTES + 2 * BLOCK];
    Random random = {1};
    Buffer packed = {0};
    const char *problem = NULL;
    for (size_t i = 0; i < TEXTS && !problem; i++) {
        const size_t first = BUFFER_BYTES - BLOCK + 1 + i % 2;
        const size_t size = first + BLOCK + BLOCK;
        memset(text, '.', first);
        for (size_t at = first; at < size; at++) text[at] = ".*SH\n123"[random_below(&random, 8)];
        text[size] = '\0';
        packed.size = 0;
        append_header(&packed);
        append_data(&packed, text, (size_t[]){first, BLOCK, BLOCK}, 3);
        const char *const got = unpack(&packed, packed.size, 4096);
        if (!equals(got, text)) problem = formatted("text %zu with flushes: %.80s", i, got);
    }
    buffer_free(&packed);
    return problem;
}
