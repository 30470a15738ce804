/* From what --program names to programs that can run. A folder gives the source files below it, and
 * each source file is built once, in the scratch folder. */
#ifndef DACEY_PROGRAM_BUILD_H
#define DACEY_PROGRAM_BUILD_H

#include "files/discover.h"
#include "program/runner.h"

/* language.c: how source files are built and run, as a table with a row for each language.
 *
 * The words of a row's commands may hold placeholders. No shell reads them, so a placeholder stays
 * within its word, whatever it stands for. */
typedef struct Language {
    const char *name;
    Strings extensions; /* with their dots */
    Strings compile;    /* optional */
    Strings run;
} Language;

typedef ARRAY(Language) Languages;

/* The language of a file with this name, or NULL. The rows in `own` outrank the built-in ones, and
 * replace those of their names. */
const Language *language_of(const char *path, const Languages *own);

/* What the placeholders of these names stand for. The paths are absolute, so that none can be taken
 * for an option. */
typedef struct {
    const char *folder;      /* a new one, to build in */
    const char *source;      /* a copy in that folder, under a plain name */
    const char *binary;      /* a free name in that folder */
    const char *home, *name; /* the folder and the name of the user's own file */
    const char *class;       /* to start, as Java knows it */
} Placeholders;

/* `path` is absolute, and `text` is what the file there holds. */
Placeholders placeholders_for(const Language *language, const char *path, const char *text,
                              const char *folder);

Strings fill_placeholders(Strings words, const Placeholders *values);

/* What the settings say about finding, building and confining programs. */
typedef struct {
    Languages languages; /* the config's */
    Strings exclude;
    const char *entry; /* the file that a folder starts from, or NULL */
    bool is_unconfined;
    double timeout;        /* for one compiler */
    uint64_t memory_limit; /* of a run, or 0 */
    uint64_t threads;
    ARRAY(const Inputs *) corpora; /* whose answers no confined program may read */
    const Cancel *cancel;
} BuildRequest;

/* Puts a folder's source files in its place, and tells sources from executables and plug-ins. It
 * warns of a student's folder that holds no program. */
Programs programs_find(Programs given, const BuildRequest *request);

/* Gives each source file its command, or its compile error. It gives up on what is no program's
 * fault, such as a missing compiler. */
void programs_build(Programs programs, const BuildRequest *request);

#endif
