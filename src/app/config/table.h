/* The one table of settings, which drives the YAML keys, the flags and the help. */
#ifndef DACEY_CONFIG_TABLE_H
#define DACEY_CONFIG_TABLE_H

#include "config/settings.h"

enum {
    FOR_SOLVE = 1 << 0,
    FOR_RUN = 1 << 1,
    FOR_SOLVERS = 1 << 2,
    FOR_GEN = 1 << 3,
    FOR_VALIDATE = 1 << 4,
    FOR_EXPLAIN = 1 << 5,
    FOR_BENCH = 1 << 6,
    FOR_GATE = 1 << 7,
    FOR_COMPARE = 1 << 8,
    FOR_MERGE = 1 << 9,
};

/* Each says what the field at `offset` is. */
typedef enum {
    TYPE_SWITCH,    /* bool */
    TYPE_INTEGER,   /* uint64_t from `least` to `most` */
    TYPE_THREADS,   /* uint64_t; "auto" is 0 */
    TYPE_SECONDS,   /* double */
    TYPE_PERCENT,   /* double */
    TYPE_TEXT,      /* const char * */
    TYPE_PATH,      /* const char *, relative to the config that gives it */
    TYPE_EXTENSION, /* const char *, with a dot in front */
    TYPE_TEXTS,     /* Strings */
    TYPE_PATTERNS,  /* Strings, without a leading "./" or a final slash */
    TYPE_SOLVER,    /* const Solver * */
    TYPE_FAMILY,    /* const Family * */
    TYPE_ANSWERS,   /* AnswerPolicy */
    TYPE_SHARD,     /* Shard */
    TYPE_PROGRAM,   /* Program */
    TYPE_VARIANTS,  /* List. The keys below it have offsets into an item. */
    TYPE_WORKLOADS, /* List, likewise */
} Type;

typedef struct {
    const char *key;   /* with dots between levels; NULL if only a flag sets it */
    const char *flag;  /* without its dashes; NULL if only a key sets it */
    uint32_t commands; /* that take the flag */
    Type type;
    size_t offset;
    const char *placeholder, *help;
    uint64_t least, most;
    char letter;
} Setting;

static inline bool holds_strings(const Setting *setting) {
    return setting->type == TYPE_TEXTS || setting->type == TYPE_PATTERNS;
}

/* NULL past the last. */
const Setting *setting_at(size_t index);

#endif
