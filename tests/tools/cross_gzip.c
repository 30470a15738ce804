/* The gzip codec's checks, for a build that has no Check to link. */
#include "support/gzip_checks.h"

#include <stdio.h>

int main(void) {
    const char *const problems[] = {check_gzip_splits(), check_gzip_damage(), check_gzip_flushes()};
    int failed = 0;
    for (size_t i = 0; i < sizeof problems / sizeof *problems; i++) {
        if (problems[i]) (void)fprintf(stderr, "gzip: %s\n", problems[i]);
        failed += problems[i] != NULL;
    }
    printf("gzip: %d failed\n", failed);
    return failed > 0;
}
