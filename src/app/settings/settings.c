/* Reads a command line into the settings, and says what they come to.
 *
 * getopt_long would accept any unique abbreviation, so each new flag could break a script. */
#include "settings/settings.h"

static const Setting HELP_SETTING[] = {
    {.flag = "help",
     .letter = 'h',
     .type = &TYPE_SWITCH,
     SHARED(wants_help),
     .help = "show this help"},
    {0},
};

/* The rows for an item's keys follow that of its list. */
static void add_rows(Settings *settings, const Setting *rows, const char *level) {
    for (; rows->type; rows++) {
        Setting row = *rows;
        if (row.key && level) row.key = formatted("%s.%s", level, row.key);
        array_add(&settings->rows, LASTING, row);
        if (row.key && row.type->item) add_rows(settings, row.type->item->keys, row.key);
    }
}

Settings settings_start(const Syntax *syntax) {
    Settings settings = {.command = syntax->command,
                         .borrowed_section = syntax->borrowed_section,
                         .directory = "",
                         .filter = filter_default(),
                         .solver = solver_default(),
                         .compile_timeout = 60,
                         .limits.timeout = syntax->timeout,
                         .order_seed = 1};
    if (syntax->options) {
        settings.own = memcpy(arena_zeroed(LASTING, 1, syntax->options_size), syntax->options,
                              syntax->options_size);
    }
    for (const SettingGroup *group = syntax->groups; group && group->rows; group++) {
        add_rows(&settings, group->rows, group->section);
    }
    add_rows(&settings, HELP_SETTING, NULL);
    return settings;
}

Destination settings_destination(Settings *settings, const Setting *row) {
    char *const base = row->is_own ? settings->own : (void *)settings;
    return (Destination){row, base + row->offset, "", "", settings->command};
}

typedef struct {
    Destination to;
    const char *value;
} Flag;

typedef ARRAY(Flag) Flags;

/* Reads "--name" or "--name=value". */
static const Setting *find_long(const Settings *settings, const char *word, const char **value) {
    const size_t length = strcspn(word, "=");
    const char *const name = arena_copy(LASTING, word + 2, length - 2);
    *value = word[length] ? word + length + 1 : NULL;
    Strings flags = {0};
    for_each (row, settings->rows) {
        if (row->flag && equals(row->flag, name)) return row;
        if (row->flag) array_add(&flags, LASTING, row->flag);
    }
    refuse_usage(settings->command, "unknown option --%.80s%s", name,
                 spelling_hint(name, flags, "--", ""));
}

/* Reads "-j" or "-j4". */
static const Setting *find_short(const Settings *settings, const char *word, const char **value) {
    *value = word[2] ? word + 2 : NULL;
    for_each (row, settings->rows) {
        if (row->letter == word[1] && !(*value && row->type->is_switch)) return row;
    }
    refuse_usage(settings->command, "unknown option %.80s", word);
}

static Flags split_words(Settings *settings, char *const *words) {
    Flags flags = {0};
    for (bool takes_flags = true; *words; words++) {
        const char *const word = *words;
        if (takes_flags && equals(word, "--")) {
            takes_flags = false;
        } else if (!takes_flags || word[0] != '-' || word[1] == '\0') {
            array_add(&settings->arguments, LASTING, word);
        } else {
            const char *value = NULL;
            const Setting *const row =
                (word[1] == '-' ? find_long : find_short)(settings, word, &value);
            if (!value) value = row->type->is_switch ? "true" : *++words;
            if (!value) refuse_usage(settings->command, "%s needs a value", word);
            array_add(&flags, LASTING, (Flag){settings_destination(settings, row), value});
            array_last(&flags)->to.place = formatted("--%s: ", row->flag);
        }
    }
    return flags;
}

/* Some defaults depend on other settings: the timeout must leave room for the CPU limit. */
static void fill_in_defaults(Settings *settings, double usual_timeout) {
    Limits *const limits = &settings->limits;
    const double room = limits->cpu_seconds > 0 ? 2 * limits->cpu_seconds + 1 : 0;
    limits->is_time_given = limits->timeout > 0 || room > 0;
    if (limits->timeout <= 0) limits->timeout = fmax(usual_timeout, room);
    if (settings->programs.count == 0) settings->programs = settings->common_programs;
}

void settings_read(Settings *settings, char *const *words, Syntaxes all) {
    const Flags flags = split_words(settings, words);
    for_each (flag, flags) {
        const void *const field = flag->to.field;
        if (field == &settings->config || field == &settings->wants_help) {
            value_parse(flag->value, flag->to);
        }
    }
    if (settings->wants_help) return;
    const double usual_timeout = settings->limits.timeout;
    settings->limits.timeout = 0;
    if (settings->config) {
        const Input input = input_from_path(settings->config);
        config_load(settings, &input, all);
    }
    /* Repeated flags add up among themselves, but replace the config's list. */
    for_each (flag, flags) value_clear(flag->to);
    for_each (flag, flags) value_parse(flag->value, flag->to);
    fill_in_defaults(settings, usual_timeout);
}

Job settings_job(const Settings *settings) {
    return (Job){.solver = settings->solver,
                 .isa = isa_chosen(),
                 .threads = (uint32_t)settings->threads,
                 .chunk_bytes = settings->chunk_bytes};
}

bool settings_has_own_paths(const Settings *settings) {
    return settings->arguments.count > 0 || settings->files_from;
}

bool settings_has_paths(const Settings *settings) {
    return settings_has_own_paths(settings) || settings->inputs.count > 0 ||
           settings->config_files_from;
}

Query settings_to_query(const Settings *settings, const Cancel *cancel) {
    const bool is_own = settings_has_own_paths(settings);
    return (Query){.paths = is_own ? settings->arguments : settings->inputs,
                   .list = is_own ? settings->files_from : settings->config_files_from,
                   .base = is_own ? "" : settings->directory,
                   .root = settings->root,
                   .filter = settings->filter,
                   .cancel = cancel,
                   .is_null_separated = settings->is_null_separated,
                   .ignores_answers = settings->answers == ANSWERS_IGNORE,
                   .threads = (uint32_t)settings->threads};
}
