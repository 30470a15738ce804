#include "input/signature.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdint.h>
#include <string.h>

#define STARTS_WITH(literal) .bytes = (literal), .size = sizeof(literal) - 1

#define UTF_32 "this is UTF-32; convert it with iconv -f UTF-32 -t UTF-8"
#define WEB_PAGE "this is a web page; a download may have fetched the page in place of the file"

static const struct {
    const char *bytes;
    size_t size;
    Encoding encoding;
    const char *refusal;
} KNOWN[] = {
    {STARTS_WITH("\xFF\xFE\0\0"), .refusal = UTF_32},
    {STARTS_WITH("\0\0\xFE\xFF"), .refusal = UTF_32},
    {STARTS_WITH("\xEF\xBB\xBF"), .encoding = ENCODING_UTF8},
    {STARTS_WITH("\xFF\xFE"), .encoding = ENCODING_UTF16LE},
    {STARTS_WITH("\xFE\xFF"), .encoding = ENCODING_UTF16BE},
    /* A source that decompresses has taken off one layer of these already. */
    {STARTS_WITH("\x1F\x8B"),
     .refusal = "this is a gzip file; unpack it with gunzip, or pipe it in with zcat"},
    {STARTS_WITH("\x28\xB5\x2F\xFD"),
     .refusal = "this is a zstd file; unpack it with unzstd, or pipe it in with zstdcat"},
    {STARTS_WITH("\3757zX"),
     .refusal = "this is an xz file; unpack it with unxz, or pipe it in with xzcat"},
    {STARTS_WITH("]\0\0"),
     .refusal = "this is an lzma file; unpack it with unlzma, or pipe it in with lzcat"},
    {STARTS_WITH("\x04\x22\x4D\x18"),
     .refusal = "this is an lz4 file; unpack it with unlz4, or pipe it in with lz4cat"},
    {STARTS_WITH("LZIP\x01"), .refusal = "this is an lzip file; unpack it with lzip -d"},
    {STARTS_WITH("\x1F\x9D"),
     .refusal = "this is a .Z file of compress; unpack it with uncompress"},
    {STARTS_WITH("PK\x03\x04"), .refusal = "this is a zip file; unpack it with unzip"},
    {STARTS_WITH("PK\x05\x06"),
     .refusal = "this is an empty zip file; unzip will find no cases in it"},
    {STARTS_WITH("7z\xBC\xAF"), .refusal = "this is a 7z archive; unpack it with 7z x"},
    {STARTS_WITH("Rar!\x1A\x07"), .refusal = "this is a RAR archive; unpack it with unrar x"},
    {STARTS_WITH("version https://git-lfs."),
     .refusal = "this is a Git LFS pointer, not the file itself; fetch that with git lfs pull"},
    {STARTS_WITH("/annex/objects/"),
     .refusal = "this is a git-annex pointer, not the file itself; fetch that with git annex get"},
    {STARTS_WITH("\0\x05\x16\x07"),
     .refusal = "this is an AppleDouble file, in which macOS keeps another file's attributes"},
    {STARTS_WITH("<!DOCTYPE html"), .refusal = WEB_PAGE},
    {STARTS_WITH("<!doctype html"), .refusal = WEB_PAGE},
    {STARTS_WITH("{\\rtf1"), .refusal = "this is a Rich Text document; save it as plain text"},
    {STARTS_WITH("%PDF-1."), .refusal = "this is a PDF document, not plain text"},
    {STARTS_WITH("\177ELF"), .refusal = "this is a compiled program, not text"},
};

static bool has_at(const char *bytes, size_t size, size_t offset, const char *mark) {
    return size >= offset + strlen(mark) && memcmp(bytes + offset, mark, strlen(mark)) == 0;
}

/* Two ASCII characters, each beside a NUL. `first` is where the first character is. */
static bool is_wide_text(const char *bytes, size_t size, size_t first) {
    return size >= 4 && !bytes[1 - first] && !bytes[3 - first] && (int8_t)bytes[first] > 0 &&
           (int8_t)bytes[2 + first] > 0;
}

/* What is known by more than its first bytes. */
static const char *refusal_of(const char *bytes, size_t size) {
    enum { TAR_MAGIC_AT = 257 };
    if (has_at(bytes, size, TAR_MAGIC_AT, "ustar") && memchr(bytes, '\0', TAR_MAGIC_AT)) {
        return "this is a tar archive; unpack it with tar -xf";
    }
    if (has_at(bytes, size, 0, "BZh") &&
        (has_at(bytes, size, 4, "1AY&SY") || has_at(bytes, size, 4, "\x17rE8P"))) {
        return "this is a bzip2 file; unpack it with bunzip2, or pipe it in with bzcat";
    }
    if (is_wide_text(bytes, size, 0)) {
        return "this is UTF-16 without a byte order mark; convert it with iconv -f UTF-16LE -t "
               "UTF-8";
    }
    if (is_wide_text(bytes, size, 1)) {
        return "this is UTF-16 without a byte order mark; convert it with iconv -f UTF-16BE -t "
               "UTF-8";
    }
    return NULL;
}

Signature signature_of(const char *bytes, size_t size) {
    UNROLLED for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (size < KNOWN[i].size || *bytes != *KNOWN[i].bytes) continue;
        if (memcmp(bytes, KNOWN[i].bytes, KNOWN[i].size) != 0) continue;
        return (Signature){
            .encoding = KNOWN[i].encoding, .mark_size = KNOWN[i].size, .refusal = KNOWN[i].refusal};
    }
    return (Signature){.encoding = ENCODING_UTF8, .refusal = refusal_of(bytes, size)};
}
