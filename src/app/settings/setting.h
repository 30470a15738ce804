/* A setting is one row of a table, which gives it a flag, a config key and a line of help. Its type
 * reads the same text from the flag and from the key. */
#ifndef DACEY_SETTINGS_SETTING_H
#define DACEY_SETTINGS_SETTING_H

#include "input/input.h"
#include "report/ruling.h"

typedef struct Setting Setting;

/* Where a value goes, and where it comes from. */
typedef struct {
    const Setting *setting;
    void *field;
    const char *directory; /* of the config; empty for the command line */
    const char *place;     /* what a refusal starts with, like "--threads: " or "c.yaml:1:10: " */
    const char *command;   /* whose help a refusal points to; NULL for a config */
} Destination;

#define refuse_value(to, ...) give_up_on_value(to, formatted(__VA_ARGS__))
_Noreturn void give_up_on_value(Destination to, const char *cause);

/* What a config gives as a map of keys, such as a program. */
typedef struct {
    const Setting *keys; /* with offsets into the item */
    size_t size;
    const void *blank;
    void (*accept)(void *item, Destination to); /* checks it, and puts it in the field */
    /* A list of them is a map from names to items, and an item starts with its name. */
    bool is_named;
} ItemType;

/* How text becomes the value of a field. */
typedef struct {
    void (*parse)(const char *text, Destination to);
    bool is_switch; /* its flag takes no value */
    bool is_list;   /* its field is an ARRAY, which each value adds to */
    /* Optional: takes a YAML list of words as one value. */
    void (*parse_words)(Strings words, Destination to);
    const ItemType *item; /* optional */
} Type;

/* Gives the valid names one by one, and NULL past the last. */
typedef const char *NameAt(size_t index);

/* A table of these ends with a row that has no type. */
struct Setting {
    const char *key;  /* with dots between levels; NULL if only a flag sets it */
    const char *flag; /* without its dashes; NULL if only a key sets it */
    const char *placeholder;
    const char *help; /* the help adds the default of a number of seconds or a percentage */
    const Type *type;
    size_t offset;
    uint64_t least, most; /* of an integer */
    NameAt *choices;

    /* Of a report. One without a writer is written by the command while it works. */
    Writer *writer;
    const char *role; /* like "the JSON report" */
    /* A file is an earlier report of this kind if it starts as the new one does, up to and
     * including this text. With NULL, it must be equal throughout. */
    const char *opening_end;
    bool holds_ruling; /* so it can say that it is incomplete */
    bool holds_cases;  /* it is itself a case file */

    bool is_own; /* the offset is into the command's own options */
    char letter; /* of its short flag, or 0 */
};

#define OWN(Options, field) .offset = offsetof(Options, field), .is_own = true
#define ANY_SEED .least = 0, .most = UINT64_MAX

/* Beside each is the type of its field. */
extern const Type TYPE_SWITCH;    /* bool */
extern const Type TYPE_INTEGER;   /* uint64_t from `least` to `most` */
extern const Type TYPE_THREADS;   /* uint64_t; "auto" is 0 */
extern const Type TYPE_SECONDS;   /* double */
extern const Type TYPE_PERCENT;   /* double */
extern const Type TYPE_BYTES;     /* uint64_t, from "256M" and its like */
extern const Type TYPE_CHOICE;    /* an enum: the index of one of `choices` */
extern const Type TYPE_TEXT;      /* const char * */
extern const Type TYPE_PATH;      /* const char *, relative to the config that gives it */
extern const Type TYPE_EXTENSION; /* const char *, with a dot in front */
extern const Type TYPE_TEXTS;     /* Strings */
extern const Type TYPE_GLOBS;     /* Strings: paths or globs, as given but for a leading ~ */

/* Refuses empty text, and hands any other to the setting's type. `text` must last. */
void value_parse(const char *text, Destination to);

/* The same for a part of a value, which has a type and a field of its own. */
void value_parse_part(const Type *type, const char *text, Destination to, void *field);

/* Empties the field if it is a list. */
void value_clear(Destination to);

/* A Type.parse that splits the text at its commas, and gives the words to Type.parse_words. */
void value_parse_commas(const char *text, Destination to);

/* Steps past the digits, and tells whether they make a number in the range. */
bool take_integer(const char **text, uint64_t least, uint64_t most, uint64_t *number);

/* Puts the home directory in the place of a leading "~/", as a shell would. */
const char *expand_home(const char *path, Destination to);

/* Finds `text` among the names, in any letter case. */
size_t choose_name(const char *text, NameAt *name_at, Destination to);

/* Like "; did you mean 'run'?", with the nearest valid name between `before` and `after`. It is
 * empty unless a name is within one slip for every three letters of the word. */
const char *spelling_hint(const char *word, Strings valid, const char *before, const char *after);

/* A YAML file as a tree in which every node knows its place. */

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct YamlNode {
    NodeKind kind;
    uint32_t line, column;
    const char *text;             /* of a scalar; empty for a null */
    const struct YamlNode *first; /* in a map, keys and values alternate */
    const struct YamlNode *next;
} YamlNode;

/* NULL for a file that says nothing. It gives up on one that is no YAML. */
const YamlNode *document_load(const Input *input);

#endif
