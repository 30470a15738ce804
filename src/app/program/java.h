/* javac wants a file to be named after its public class, and java wants the name of the class with
 * `main`. A course system renames files, so both names are read from the source's text. */
#ifndef DACEY_PROGRAM_JAVA_H
#define DACEY_PROGRAM_JAVA_H

#include "support/prelude.h"

/* A class with `main`. */
typedef struct {
    const char *name, *package; /* the package is empty if it has none */
    const char *path;           /* of its file */
    bool is_public, has_static_main;
} JavaMain;

typedef ARRAY(JavaMain) JavaMains;

/* Adds the file's classes with `main`, and returns the name, without .java, that javac accepts for
 * it. */
const char *java_scan(const char *path, const char *text, JavaMains *mains);

/* The one to start, or NULL with the `problem`. `entry` is what --entry says, or NULL. */
const JavaMain *java_choose_main(const JavaMains *mains, const char *entry, const char **problem);

/* With its package. */
const char *java_class_name(const JavaMain *main_class);

#endif
