/* Lays one program out for its compiler: which files that gets, and what the placeholders of its
 * language's commands stand for.
 *
 * A compiler gets the author's files where they lie, so that it finds their headers and modules. It
 * gets copies only if it is particular about names, or might write beside its source. */
#ifndef DACEY_PROGRAM_LAYOUT_H
#define DACEY_PROGRAM_LAYOUT_H

#include "program/language.h"

/* The start of a path as the compiler knows it, and as the author does. */
typedef struct {
    const char *built, *shown;
} Alias;

typedef struct {
    const char *folder;            /* a new one, to build in */
    const char *root, *shown_root; /* the folder of its sources, and what its author calls that */
    const char *directory;         /* where the compiler starts */
    Strings own_files;             /* the files and folders that count as the program's own */
    Placeholders placeholders;
    ARRAY(Alias) aliases;
    const char *problem; /* why it cannot be built, or NULL */
} Layout;

/* `asked_entry` is what --entry says, or NULL. It gives up on trouble with the scratch folder. */
Layout layout_make(const ProgramFile *file, const Languages *configured, const char *asked_entry);

/* A compiler's text, with the author's names for the files. */
const char *layout_restore_names(const Layout *layout, const char *text);

#endif
