/* How source files are built and run, as a table with a row for each language.
 *
 * The words of a row's commands may hold placeholders. No shell reads them, so a placeholder stays
 * within its word, whatever it stands for. */
#ifndef DACEY_PROGRAM_LANGUAGE_H
#define DACEY_PROGRAM_LANGUAGE_H

#include "program/program.h"

/* In a build's folder, a link to the folder of its source. No Java package can have this name. */
#define HOME_LINK "source-folder"

typedef struct Language {
    const char *name;
    Strings extensions; /* with their dots */
    Strings compile;    /* optional */
    Strings run;

    /* The rest is optional, and only built-in languages have it. */
    Strings run_folder; /* in place of `run`, for a folder */
    /* Tries the toolchain once. It may print paths, one to a line: first the real file of its
     * command or the folder whose bin/ holds that, and then more that the toolchain needs. */
    Strings probe;
    Strings dialects;           /* the first with which the probe passes is the {dialect} */
    const char *cache_variable; /* which names the folder that the probe prints last */
    const char *sample;         /* a program that only a broken compiler refuses */
    const char *main_function;  /* text that shows which source is the entry */
    const char *run_variable;   /* "NAME=value", for a runtime that takes its limits so */
    const char *heap_is_full;   /* what its runtime prints when it runs out of heap */
    bool builds_in_place;       /* the compiler gets the files where they lie, and not copies */
    bool builds_one_folder;     /* it finds the sources of other folders by itself */
} Language;

typedef ARRAY(Language) Languages;

/* The language of a file with this name, or NULL. The rows in `configured` outrank the built-in
 * ones, and replace those of their names. */
const Language *language_of(const char *path, const Languages *configured);

/* Whether `extension` is its first, which also tells a config's row for C or Java. */
bool language_is(const Language *language, const char *extension);

/* Whether one of its commands has the placeholder. */
bool language_uses(const Language *language, const char *placeholder);

/* A word with a placeholder is repeated for each of its values, so it is dropped if there is none.
 */
typedef struct {
    const char *name; /* with its braces */
    Strings values;
} Placeholder;

typedef ARRAY(Placeholder) Placeholders;

/* `value` is NULL for none. */
void placeholder_add(Placeholders *placeholders, const char *name, const char *value);

Strings fill_placeholders(Strings words, const Placeholders *placeholders);

/* Its bytes as they are, for array_free. It gives up if the file cannot be read. */
TextBuilder read_source(const char *path);

#endif
