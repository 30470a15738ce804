/* The file .dacey-gen lists what gen has written in its folder, so that a later gen can tell its
 * own files from the user's. After a heading, it has a line for each pair of files, with their
 * checksums:
 *
 *     07.in 5f1c0de3a9b27e44 07.ans 0c7d11e2f08a9b35
 *
 * The lines are in order of number, with narrow numbers before wide ones. So the new list is
 * written while the old one is read, and neither is held in memory. A line that is damaged or out
 * of order costs only a needless backup. */
#ifndef DACEY_GENERATE_MANIFEST_H
#define DACEY_GENERATE_MANIFEST_H

#include "files/write/output.h"

enum { CASES_FILE, ANSWERS_FILE, PAIR_FILES };

typedef struct {
    char number[12]; /* the stem of both names */
    bool is_listed;  /* gen has written them, with these checksums */
    uint64_t checksums[PAIR_FILES];
} Pair;

typedef struct {
    const char *directory;
    FILE *old; /* or NULL */
    Pair next; /* the first of the old list that has not been taken */
    Output new;
    bool has_lines;
    _Atomic uint64_t replaced;
    uint64_t left_over;     /* files of an earlier gen that this one has not replaced */
    TextBuilder left_names; /* of the first few */
} Manifest;

const char *pair_path(Arena *arena, const char *directory, const Pair *pair, size_t file);

void manifest_open(Manifest *manifest, const char *directory);

/* Fills in what the old list says of a pair, given its number. Take the pairs in order, and add
 * each to the new list once it is written or given up. */
void manifest_take(Manifest *manifest, Pair *pair);
void manifest_add(Manifest *manifest, const Pair *pair);

/* Any thread may commit a pair that is taken. A file in the way is left alone if it is equal,
 * replaced if the old list has its checksum, and otherwise backed up. */
bool pair_commit(Manifest *manifest, Pair *pair, Output files[PAIR_FILES], Error *error);

/* Commits the new list. If gen `is_finished`, it names the files that are left over. */
bool manifest_commit(Manifest *manifest, bool is_finished, Error *error);

#endif
