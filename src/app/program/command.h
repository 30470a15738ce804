/* What a user's command runs. */
#ifndef DACEY_PROGRAM_COMMAND_H
#define DACEY_PROGRAM_COMMAND_H

#include "files/write/claims.h"
#include "program/variant.h"

/* A command that is only a program and its arguments runs without a shell, which would add to its
 * time and hide its signal. Any other goes to the shell. Fails when memory runs out. */
bool program_from_text(Program *program, Arena *arena, const char *text, const char *directory);

/* A shell command that runs the program from the current directory. NULL when memory runs out. */
const char *program_as_text(const Program *program, Arena *arena);

/* "NAME[:THREADS]", as --solver takes it. NULL when memory runs out. */
const char *solver_with_threads(Arena *arena, const char *solver, uint64_t threads);

/* Keeps reports from replacing what the variant runs: its plug-in, or each file that a word of its
 * command names. */
void variant_claim_files(const Variant *variant, Claims *claims);

#endif
