/* Right solutions, and ways to read the scores that judge gives them. */
#ifndef DACEY_TESTS_PROGRAM_SOURCES_H
#define DACEY_TESTS_PROGRAM_SOURCES_H

#include "program/build.h"
#include "support/harness.h"

#define RIGHT "Yes No No Yes No"
#define IN_C "#include <stdio.h>\nint main(void) { return puts(\"" RIGHT "\") < 0; }\n"
#define IN_PYTHON "print('" RIGHT "')\n"

/* A language that is quick to try: its sources are shell scripts named *.sh. */
#define IN_SHELL "echo " RIGHT "\n"
#define SHELL_LANGUAGE "languages: {shell: {extensions: sh, run: [bash, '{home}/{name}']}}\n"

/* Follows a judge command, and prints each program's name and status. */
#define STATUSES " --scores - | sed 1d | cut -d , -f 1-2 | tr -d '\"'"

/* Without Landlock, dacey takes a folder of programs only if it is told not to confine them. */
static inline const char *judge(const char *rest) {
    return formatted("dacey judge sample.in %s%s", landlock_version() ? "" : "--unconfined ", rest);
}

static inline bool is_skipped_unless(bool holds, const char *test, const char *need) {
    if (!holds) (void)fprintf(stderr, "skipped %s: it needs %s\n", test, need);
    return !holds;
}

/* Each ends the test, and says so, on a machine that lacks what it needs. */
#define NEED_LANDLOCK(version)                                                                     \
    if (is_skipped_unless(landlock_version() >= (version), __func__,                               \
                          formatted("version %" PRIu32 " of Landlock", (uint32_t)(version))))      \
    return
#define NEED_COMMAND(name)                                                                         \
    if (is_skipped_unless(find_command_file(name), __func__, name)) return

#endif
