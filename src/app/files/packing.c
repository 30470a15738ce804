#include "files/packing.h"

#include "base/error.h"
#include "files/find/pattern.h"

#include <string.h>
#include <strings.h>

const Packing *packing_of(const char *name, size_t length) {
    static const Packing PACKINGS[] = {
        {".gz", NULL},        {".zst", NULL},     {".xz", "unxz"},     {".bz2", "bunzip2"},
        {".lz4", "unlz4"},    {".lz", "lzip -d"}, {".lzma", "unlzma"}, {".br", "brotli -d"},
        {".z", "uncompress"}, {".zip", "unzip"},  {".7z", "7z x"},
    };
    const char *const dot = memrchr(name, '.', length);
    const size_t size = dot ? length - (size_t)(dot - name) : 0;
    if (size < 2 || dot == name || dot[-1] == '/') return NULL;
    for (size_t i = 0; i < COUNT_OF(PACKINGS); i++) {
        const char *const ending = PACKINGS[i].ending;
        if ((dot[1] | ('a' ^ 'A')) != ending[1]) {
            continue; /* saves the calls for nearly all names */
        }
        if (strlen(ending) == size && strncasecmp(dot, ending, size) == 0) return &PACKINGS[i];
    }
    return NULL;
}

const char *archive_unpacker(const char *name) {
    const size_t length = strlen(name);
    if (ends_with(name, unpacked_length(name, length), ".tar") || ends_with(name, length, ".tgz")) {
        return "tar -xf";
    }
    if (ends_with(name, length, ".zip")) return "unzip";
    return ends_with(name, length, ".7z") ? "7z x" : NULL;
}

size_t unpacked_length(const char *name, size_t length) {
    const Packing *const packing = packing_of(name, length);
    return length - (packing ? strlen(packing->ending) : 0);
}
