/* Finds the valid name that is nearest to a misspelt one. */
#include "base/buffer.h"
#include "settings/setting.h"

enum { SPELLING_BYTES = 40 };

/* In lower case, and with one kind of dash. */
static const char *normalised(const char *text) {
    char *const word = formatted("%.*s", SPELLING_BYTES - 1, text);
    for (char *at = word; *at; at++) *at = (char)(*at == '_' ? '-' : tolower((uint8_t)*at));
    return word;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t a_length = strlen(a), b_length = strlen(b);
    size_t costs[SPELLING_BYTES][SPELLING_BYTES];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                costs[i][j] = i + j;
                continue;
            }
            const bool differs = a[i - 1] != b[j - 1];
            costs[i][j] = min_size(costs[i - 1][j - 1] + differs,
                                   min_size(costs[i - 1][j], costs[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                costs[i][j] = min_size(costs[i][j], costs[i - 2][j - 2] + 1);
            }
        }
    }
    return costs[a_length][b_length];
}

const char *spelling_hint(const char *word, Strings valid, const char *before, const char *after) {
    const char *nearest = NULL;
    size_t least = min_size(strlen(word), SPELLING_BYTES) / 3 + 1;
    for_each (name, valid) {
        const size_t slips = edit_distance(normalised(word), normalised(*name));
        if (slips < least) nearest = *name;
        least = min_size(least, slips);
    }
    return nearest ? formatted("; did you mean %s%s%s?", before, nearest, after) : "";
}
