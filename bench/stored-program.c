/* A solution whose cost is set when it is built: it solves its input REPEATS times. */
#include <dacey.h>

#include <stdio.h>

#ifndef REPEATS
#define REPEATS 200
#endif

int main(void) {
    static char text[1 << 20];
    const size_t size = fread(text, 1, sizeof text, stdin);
    const dacey_options options = {.solver = "queue", .threads = 1};
    dacey_verdicts verdicts = {0};
    dacey_status status = DACEY_OK;
    for (int repeat = 0; repeat < REPEATS && status == DACEY_OK; repeat++) {
        dacey_verdicts_free(&verdicts);
        status = dacey_solve_text(text, size, &options, &verdicts, NULL);
    }
    for (size_t i = 0; i < verdicts.count; i++) (void)puts(verdicts.is_yes[i] ? "Yes" : "No");
    dacey_verdicts_free(&verdicts);
    return status != DACEY_OK || fclose(stdout) != 0;
}
