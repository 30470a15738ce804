/* The gzip codec. A member is a header, deflate data, and a trailer with the text's checksum and
 * length. ISA-L reads the first two; this file checks the trailer and joins the members.
 *
 * ISA-L would check it too if its `crc_flag` were set. But before 2.32 its decoder for arm64 reads
 * that flag together with the one for the last block, and so ends some valid members early. */
#include "base/bits.h"
#include "files/read/sources.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

enum { MAGIC_FIRST = 0x1F, MAGIC_SECOND = 0x8B, TRAILER_BYTES = 8 };

/* What each of a member's first bytes must be. ISA-L looks only once it has ten of them, and lets
 * the reserved flags pass, though one could announce a field that it would take for data. */
static const struct {
    uint8_t mask, value;
    const char *cause;
} OPENING[] = {
    {0xFF, MAGIC_FIRST, "other bytes follow its end"},
    {0xFF, MAGIC_SECOND, "other bytes follow its end"},
    {0xFF, 8, "unknown compression method"},
    {0xE0, 0, "unknown header flags set"},
};

typedef struct {
    struct inflate_state state;
    struct isal_gzip_header header;
    size_t opening_checked;
    bool is_past_header;
    uint32_t checksum, length; /* of the text so far; the format keeps 32 bits of the length */
    uint64_t trailer;
    uint32_t trailer_bytes; /* that are in it so far */
} Member;

static bool recognises_gzip(const uint8_t *bytes, size_t size) {
    return size >= 2 && bytes[0] == MAGIC_FIRST && bytes[1] == MAGIC_SECOND;
}

static void begin_member(Member *member) {
    isal_inflate_init(&member->state);
    member->header = (struct isal_gzip_header){0}; /* with no buffers, its fields are skipped */
    member->opening_checked = 0;
    member->is_past_header = false;
    member->checksum = member->length = member->trailer_bytes = 0;
    member->trailer = 0;
}

static bool reset_gzip(void **context) {
    if (!*context) *context = calloc(1, sizeof(Member));
    if (*context) begin_member(*context);
    return *context;
}

static bool refuse(const char *cause, Fault *fault) {
    return fail_as(fault, FAULT_UNREADABLE, "the gzip data is corrupt: %s", cause);
}

/* isal_inflate could read the header too, but it loses one that is split between two calls. */
static bool read_header(Member *member, Fault *fault) {
    struct inflate_state *const state = &member->state;
    for (size_t i = 0; i < state->avail_in && member->opening_checked < COUNT_OF(OPENING); i++) {
        const size_t at = member->opening_checked++;
        if ((state->next_in[i] & OPENING[at].mask) != OPENING[at].value) {
            return refuse(OPENING[at].cause, fault);
        }
    }
    const int status = isal_read_gzip_header(state, &member->header);
    member->is_past_header = status == ISAL_DECOMP_OK;
    return member->is_past_header || status == ISAL_END_INPUT ||
           refuse("header crc mismatch", fault);
}

static bool read_data(Member *member, Fault *fault) {
    struct inflate_state *const state = &member->state;
    if (state->block_state == ISAL_BLOCK_FINISH) return true;
    const uint8_t *const text = state->next_out;
    const int status = isal_inflate(state);
    const uint32_t size = (uint32_t)(state->next_out - text);
    member->checksum = crc32_gzip_refl(member->checksum, text, size);
    member->length += size;
    switch (status) {
    case ISAL_DECOMP_OK: return true;
    case ISAL_INVALID_LOOKBACK: return refuse("invalid distance too far back", fault);
    case ISAL_INVALID_SYMBOL: return refuse("invalid code", fault);
    default: return refuse("invalid block", fault);
    }
}

/* The decoder reads up to 64 bits ahead, so the trailer may start among those. With 19 of them
 * left, the lowest 3 pad the data's last byte, and the other 16 are the trailer's first two bytes.
 */
static bool read_trailer(Member *member, Fault *fault) {
    struct inflate_state *const state = &member->state;
    if (state->read_in_length > 0) {
        const uint32_t ahead = (uint32_t)state->read_in_length;
        member->trailer = (state->read_in & low_bits(ahead)) >> ahead % 8;
        member->trailer_bytes = ahead / 8;
        state->read_in_length = 0;
    }
    for (; member->trailer_bytes < TRAILER_BYTES; state->avail_in--) {
        if (state->avail_in == 0) return true;
        member->trailer |= (uint64_t)*state->next_in++ << 8 * member->trailer_bytes++;
    }
    if ((uint32_t)member->trailer != member->checksum) return refuse("incorrect data check", fault);
    return member->trailer >> 32 == member->length || refuse("incorrect length check", fault);
}

/* After a member there may be another, or the zeros with which a tape block is padded. */
static void skip_to_next_member(Member *member, Flow *flow) {
    for (; flow->packed_size > 0 && *flow->packed == 0; flow->packed++) flow->packed_size--;
    if (flow->packed_size == 0) return;
    flow->is_whole = false;
    begin_member(member);
}

static bool step_gzip(void *context, Flow *flow, Fault *fault) {
    Member *const member = context;
    struct inflate_state *const state = &member->state;
    if (flow->is_whole) {
        skip_to_next_member(member, flow);
        return true;
    }
    state->next_in = (uint8_t *)flow->packed; /* it only reads them */
    state->avail_in = (uint32_t)flow->packed_size;
    state->next_out = (uint8_t *)flow->text;
    state->avail_out = (uint32_t)flow->room;
    bool is_sound = member->is_past_header ? read_data(member, fault) : read_header(member, fault);
    if (is_sound && state->block_state == ISAL_BLOCK_FINISH) is_sound = read_trailer(member, fault);
    *flow = (Flow){.packed = state->next_in,
                   .packed_size = state->avail_in,
                   .text = (char *)state->next_out,
                   .room = state->avail_out,
                   .is_whole = is_sound && member->trailer_bytes == TRAILER_BYTES};
    return is_sound;
}

const Codec CODEC_GZIP = {.name = "gzip",
                          .recognises = recognises_gzip,
                          .reset = reset_gzip,
                          .step = step_gzip,
                          .free = free};
