/* From what --program and --submissions name to programs that can run.
 *
 * find.c lists the programs. build.c then builds each source program once, in the scratch folder:
 * its language (language.h) gives the commands, its layout (layout.h) the files, its toolchain
 * (toolchain.h) the tools, and its confinement (confinement.h) the rights. */
#ifndef DACEY_PROGRAM_BUILD_H
#define DACEY_PROGRAM_BUILD_H

#include "program/language.h"
#include "program/runner.h"

/* What the settings say about finding, building and confining programs. */
typedef struct {
    Languages languages; /* the config's */
    Strings exclude;
    const char *entry; /* the file that a folder starts from, or NULL */
    bool is_unconfined;
    double timeout;        /* for one compiler */
    uint64_t memory_limit; /* of a run, or 0 */
    uint64_t threads;
    Corpora corpora; /* whose answers no confined program may read */
    const Cancel *cancel;
} BuildRequest;

/* Puts the programs of a folder in its place, and tells sources from executables and plug-ins. */
Programs programs_find(Programs given, const BuildRequest *request);

/* Gives each source program its command, or its compile error. It complains of a toolchain that is
 * missing or broken, and leaves the programs that need it untested. */
void programs_build(Programs programs, const BuildRequest *request);

#endif
