#include "config/spelling.h"

#include "base/buffer.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Insertions, deletions, changes and swaps of neighbours, in any letter case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t costs[SPELLING_BYTES][SPELLING_BYTES];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                costs[i][j] = i + j;
                continue;
            }
            const bool differs = tolower((uint8_t)a[i - 1]) != tolower((uint8_t)b[j - 1]);
            costs[i][j] = min_size(costs[i - 1][j - 1] + differs,
                                   min_size(costs[i - 1][j], costs[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                costs[i][j] = min_size(costs[i][j], costs[i - 2][j - 2] + 1);
            }
        }
    }
    return costs[a_length][b_length];
}

void spelling_offer(Spelling *spelling, const char *valid, size_t length) {
    const size_t word_length = strnlen(spelling->word, SPELLING_BYTES - 1);
    length = min_size(length, SPELLING_BYTES - 1);
    const bool abbreviates = word_length > 1 && word_length <= length &&
                             strncasecmp(spelling->word, valid, word_length) == 0;
    const size_t distance =
        abbreviates ? 1 : edit_distance(spelling->word, word_length, valid, length);
    if (spelling->nearest[0] && distance >= spelling->distance) return;
    spelling->distance = distance;
    (void)snprintf(spelling->nearest, sizeof spelling->nearest, "%.*s", (int)length, valid);
}
