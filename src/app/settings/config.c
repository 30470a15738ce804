/* Applies a YAML config to the settings.
 *
 * One file serves all commands, and a mistake in it is an error for each of them. So a key goes to
 * the command that runs if that takes it, and else to the settings of another, which nobody reads.
 */
#include "settings/settings.h"

typedef struct {
    const Setting *row;
    Settings *settings; /* of the command that has the row */
} Key;

typedef struct {
    ARRAY(Key) keys; /* those of the command that runs come first */
    const char *path, *directory;
} Config;

/* A level of the config: the keys that start with `prefix`. */
typedef struct {
    const char *prefix;
    size_t length; /* of the prefix, with its last dot */
    char *item;    /* that the keys fill in; NULL outside one */
} Level;

static void apply_map(const Config *config, const YamlNode *map, Level level);

/* Puts the node's place, and the key if there is one, in front of a refusal. */
static Destination at_node(const Config *config, const YamlNode *node, const char *key,
                           Destination to) {
    to.place = formatted("%s:%" PRIu32 ":%" PRIu32 ": %s%s", config->path, node->line, node->column,
                         key ? key : "", key ? ": " : "");
    return to;
}

static void need_kind(const Config *config, const YamlNode *node, const char *key, NodeKind kind,
                      const char *wanted) {
    if (node->kind == kind) return;
    const Destination to = at_node(config, node, key, (Destination){0});
    if (node->kind != NODE_SCALAR) {
        refuse_value(to, "expected %s, but found %s", wanted,
                     node->kind == NODE_LIST ? "a list" : "keys");
    }
    if (*node->text) refuse_value(to, "expected %s, but found '%.80s'", wanted, node->text);
    refuse_value(to, "the value is empty; give %s, or remove the key", wanted);
}

static void check_key(const Config *config, const YamlNode *map, const YamlNode *key) {
    need_kind(config, key, NULL, NODE_SCALAR, "a key");
    for (const YamlNode *other = map->first; other != key; other = other->next->next) {
        if (strcasecmp(other->text, key->text) != 0) continue;
        refuse_value(at_node(config, key, NULL, (Destination){0}),
                     "the key '%s' is repeated; it is first on line %" PRIu32, key->text,
                     other->line);
    }
}

static void apply_scalar(const Config *config, const YamlNode *node, Destination to) {
    need_kind(config, node, to.setting->key, NODE_SCALAR, "one value");
    to = at_node(config, node, to.setting->key, to);
    if (!*node->text) refuse_value(to, "the value is empty; give one value, or remove the key");
    value_parse(node->text, to);
}

static void apply_words(const Config *config, const YamlNode *node, Destination to) {
    const char *const key = to.setting->key;
    Strings words = {0};
    for (const YamlNode *item = node->first; item; item = item->next) {
        need_kind(config, item, key, NODE_SCALAR, "one word");
        array_add(&words, LASTING, expand_home(item->text, at_node(config, item, key, to)));
    }
    to = at_node(config, node, key, to);
    if (words.count == 0) refuse_value(to, "the list is empty");
    to.setting->type->parse_words(words, to);
}

static void apply_item(const Config *config, const YamlNode *node, const char *name,
                       Destination to) {
    const char *const key = to.setting->key;
    const ItemType *const type = to.setting->type->item;
    need_kind(config, node, key, NODE_MAP, "keys");
    char *const item = memcpy(arena_zeroed(LASTING, 1, type->size), type->blank, type->size);
    if (name) memcpy(item, &name, sizeof name);
    apply_map(config, node, (Level){key, strlen(key) + 1, item});
    type->accept(item, at_node(config, node, NULL, to));
}

static void apply_items(const Config *config, const YamlNode *node, Destination to) {
    const char *const key = to.setting->key;
    const bool is_named = to.setting->type->item->is_named;
    need_kind(config, node, key, is_named ? NODE_MAP : NODE_LIST, is_named ? "keys" : "a list");
    if (!is_named && !node->first) {
        refuse_value(at_node(config, node, key, to),
                     "the list is empty; remove the key to get the default");
    }
    for (const YamlNode *item = node->first; item; item = item->next) {
        const char *const name = is_named ? item->text : NULL;
        if (is_named) check_key(config, node, item);
        if (is_named) item = item->next;
        apply_item(config, item, name, to);
    }
}

static void apply_value(const Config *config, const YamlNode *node, Destination to) {
    const Type *const type = to.setting->type;
    value_clear(to);
    if (type->item && type->is_list) {
        apply_items(config, node, to);
    } else if (type->item) {
        apply_item(config, node, NULL, to);
    } else if (node->kind == NODE_LIST && type->parse_words) {
        apply_words(config, node, to);
    } else if (node->kind == NODE_LIST && type->is_list) {
        for (const YamlNode *item = node->first; item; item = item->next) {
            apply_scalar(config, item, to);
        }
    } else {
        apply_scalar(config, node, to); /* one value alone stands for a list of one */
    }
}

/* The row's key at this level, or NULL if it is elsewhere. */
static const char *name_at_level(const Setting *row, Level level) {
    const size_t dot = level.length - 1;
    if (level.length > 0 && (strncmp(row->key, level.prefix, dot) != 0 || row->key[dot] != '.')) {
        return NULL;
    }
    return arena_copy(LASTING, row->key + level.length, strcspn(row->key + level.length, "."));
}

/* The first whole key whose last level is `name`, or NULL. */
static const char *key_ending_in(const Config *config, const char *name) {
    for_each (key, config->keys) {
        const char *const dot = strrchr(key->row->key, '.');
        if (strcasecmp(dot ? dot + 1 : key->row->key, name) == 0) return key->row->key;
    }
    return NULL;
}

/* The key that the node names. If it names a whole level, this is the first key of that level. */
static const Key *find_key(const Config *config, const YamlNode *node, Level level) {
    Strings names = {0};
    for_each (key, config->keys) {
        const char *const name = name_at_level(key->row, level);
        if (name && strcasecmp(name, node->text) == 0) return key;
        if (name) array_add(&names, LASTING, name);
    }
    const char *hint = spelling_hint(node->text, names, "'", "'");
    const char *const elsewhere = key_ending_in(config, node->text);
    if (elsewhere && !*hint) {
        hint = strchr(elsewhere, '.') ? formatted(" at this level; there is '%s'", elsewhere)
                                      : " at this level; it belongs at the top";
    }
    refuse_value(at_node(config, node, NULL, (Destination){0}), "unknown key '%.80s'%s", node->text,
                 hint);
}

static void apply_map(const Config *config, const YamlNode *map, Level level) {
    for (const YamlNode *name = map->first; name; name = name->next->next) {
        check_key(config, map, name);
        const Key *const key = find_key(config, name, level);
        const size_t length = level.length + strlen(name->text);
        if (key->row->key[length] == '.') {
            need_kind(config, name->next, name->text, NODE_MAP, "keys");
            apply_map(config, name->next, (Level){key->row->key, length + 1, level.item});
            continue;
        }
        void *const field = level.item ? level.item + key->row->offset
                                       : settings_destination(key->settings, key->row).field;
        apply_value(config, name->next, (Destination){key->row, field, config->directory});
    }
}

/* With a borrowed section, bench.timeout is also gate.timeout, and inputs is also gate.inputs. */
static void add_keys(Config *config, Settings *settings) {
    const char *const borrowed = settings->borrowed_section;
    const char *const own = formatted("%s.", settings->command);
    for_each (row, settings->rows) {
        if (!row->key) continue;
        array_add(&config->keys, LASTING, (Key){row, settings});
        if (!borrowed || starts_with(row->key, own)) continue;
        Setting *const alias = lasting_copy(*row);
        const size_t skipped = starts_with(row->key, borrowed) ? strlen(borrowed) + 1 : 0;
        alias->key = formatted("%s%s", own, row->key + skipped);
        array_add(&config->keys, LASTING, (Key){alias, settings});
    }
}

/* Applies the command's own section once more, so that it has the last word wherever it stands. */
static void reapply_own_section(const Config *config, const YamlNode *root, const char *command) {
    for (const YamlNode *name = root->first; name; name = name->next->next) {
        if (strcasecmp(name->text, command) != 0) continue;
        apply_map(config, name->next, (Level){command, strlen(command) + 1, NULL});
    }
}

void config_load(Settings *settings, const Input *input, Syntaxes all) {
    /* A pipe has no directory that paths could be relative to. */
    const bool is_file = input->kind == INPUT_FILE && input->descriptor < 0;
    settings->directory = is_file ? path_directory(LASTING, input->path) : "";
    Config config = {.path = input->path, .directory = settings->directory};
    add_keys(&config, settings);
    for_each (syntax, all) {
        const Settings other = settings_start(syntax);
        add_keys(&config, lasting_copy(other));
    }
    const YamlNode *const root = document_load(input);
    if (!root) return;
    need_kind(&config, root, NULL, NODE_MAP, "lines like 'threads: 4'");
    apply_map(&config, root, (Level){.prefix = ""});
    if (settings->borrowed_section) reapply_own_section(&config, root, settings->command);
}
