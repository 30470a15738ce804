/* A language's compiler and runtime, as they are on this machine.
 *
 * What is on the PATH may be a shim, as with pyenv or rustup, which is slow and needs the user's
 * home. So each toolchain is asked once, unconfined and on nobody's source, where it really lies.
 * The same call shows whether it works, and which dialect it has. */
#ifndef DACEY_PROGRAM_TOOLCHAIN_H
#define DACEY_PROGRAM_TOOLCHAIN_H

#include "program/language.h"
#include "program/runner.h"

typedef struct {
    const Language *language;
    const char *problem; /* why it cannot be used, or NULL */
    const char *folder;  /* in scratch, with the language's sample and what the probe made */
    const char *sample;  /* its path, or NULL */
    const char *command; /* the real file of the probe's command, or NULL */
    const char *dialect; /* or NULL */
    const char *cache;   /* a folder that its compiler writes, or NULL */
    Grants grants;
} Toolchain;

/* Fills in one that has only its language. `policy` is NULL if nothing is confined. Returns false
 * as runner_run does. */
bool toolchain_probe(Toolchain *toolchain, const Policy *policy, Runner *runner,
                     const Cancel *cancel, Error *error);

/* One of its language's commands, ready to run. */
CommandLine toolchain_command(const Toolchain *toolchain, Strings words,
                              const Placeholders *placeholders, const char *directory);

#endif
