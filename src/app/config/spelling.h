/* Finds the valid word that is nearest to a misspelt one. */
#ifndef DACEY_CONFIG_SPELLING_H
#define DACEY_CONFIG_SPELLING_H

#include <stddef.h>

enum { SPELLING_BYTES = 40 };

/* Set `word`, and zero the rest. */
typedef struct {
    const char *word;
    char nearest[SPELLING_BYTES]; /* empty until a word is offered */
    size_t distance;
} Spelling;

/* Offers the first `length` bytes of `valid`. */
void spelling_offer(Spelling *spelling, const char *valid, size_t length);

#endif
