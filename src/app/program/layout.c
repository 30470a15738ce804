#include "program/layout.h"

#include "base/unicode.h"
#include "files/names.h"
#include "files/write/output.h"
#include "program/java.h"
#include "support/scratch.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Whether what lies beside the file is its own, such as its headers. */
static bool owns_its_folder(const ProgramFile *file) {
    return !file->entry && file->origin != ORIGIN_SUBMITTED;
}

static bool is_utf8(const char *text) {
    for (const char *const end = text + strlen(text); text < end;) {
        const Character character = utf8_decode(text, end);
        if (character.code == NOT_UTF8) return false;
        text += character.size;
    }
    return true;
}

static const char *make_link(const char *target, const char *link) {
    Error error;
    if (!path_make_parents(link, &error)) give_up_for(EXIT_TROUBLE, &error);
    if (symlink(target, link) != 0) give_up_at_file(EXIT_TROUBLE, link, errno);
    return link;
}

/* A link stays a link, so that only the confined compiler reads what an author's link leads to. */
static const char *copy_source(Layout *layout, const char *source, const char *name,
                               const char *bytes, size_t size) {
    const char *const original = path_join(LASTING, layout->root, source);
    const char *const copy = path_join(LASTING, layout->folder, name);
    const char *const shown = path_join(LASTING, layout->shown_root, source);
    array_add(&layout->aliases, LASTING, (Alias){copy, shown});
    array_add(&layout->aliases, LASTING, (Alias){formatted("./%s", name), shown});
    if (!path_is_regular(original)) return make_link(original, copy);
    Error error;
    if (!output_create(copy, bytes, size, &error)) give_up_for(EXIT_TROUBLE, &error);
    return copy;
}

/* The folder that holds it, without a slash at the end unless it is the root. */
static const char *parent_of(const char *path) {
    return arena_copy(LASTING, path, max_size((size_t)(path_base(path) - path), 2) - 1);
}

/* For a file in src/hw of the package hw, javac looks for the other classes from src. */
static const char *package_root(const char *home, const char *package) {
    char *const ending = formatted("/%s", package);
    for (char *dot = ending; (dot = strchr(dot, '.'));) *dot = '/';
    if (!*package || !ends_with(home, strlen(home), ending)) return home;
    return formatted("%.*s/", (int)(strlen(home) - strlen(ending)), home);
}

/* Each file is copied under its class's name, and all but the first into a folder of its own. javac
 * must be told the encoding, and would take a byte order mark for a part of the text. */
static Strings copy_java(Layout *layout, const ProgramFile *file, Strings sources,
                         const char *entry) {
    Strings copies = {0};
    JavaMains mains = {0};
    bool is_all_utf8 = true;
    for_each (source, sources) {
        TextBuilder text = read_source(path_join(LASTING, layout->root, *source));
        const size_t mark = starts_with(text.items, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
        const char *const class = java_scan(*source, text.items + mark, &mains);
        const char *const name =
            formatted("%s%.200s.java", copies.count ? formatted("%zu/", copies.count) : "", class);
        const char *const copy =
            copy_source(layout, *source, name, text.items + mark, text.count - mark);
        array_add(&copies, LASTING, copy);
        is_all_utf8 &= is_utf8(text.items);
        array_free(&text);
    }
    const JavaMain *const start = java_choose_main(&mains, entry, &layout->problem);
    if (!start) return copies;
    placeholder_add(&layout->placeholders, "{class}", java_class_name(start));
    placeholder_add(&layout->placeholders, "{encoding}", is_all_utf8 ? "UTF-8" : "ISO-8859-1");
    if (owns_its_folder(file)) {
        (void)make_link(package_root(layout->root, start->package),
                        path_join(LASTING, layout->folder, HOME_LINK));
    }
    return copies;
}

/* The program's sources in one language, with its entry first. */
static Strings sources_in(const ProgramFile *file, const char *entry, const Language *language,
                          const Languages *configured) {
    Strings found = {0};
    if (language == file->language) array_add(&found, LASTING, entry);
    for_each (source, file->sources) {
        if (equals(*source, entry) || language_of(*source, configured) != language) continue;
        const bool is_beside =
            equals(path_directory(LASTING, *source), path_directory(LASTING, entry));
        if (is_beside || !language->builds_one_folder) array_add(&found, LASTING, *source);
    }
    return found;
}

static Strings within(const char *root, Strings names) {
    Strings paths = {0};
    for_each (name, names) array_add(&paths, LASTING, path_join(LASTING, root, *name));
    return paths;
}

/* Returns the files that the compiler gets, with the entry first. */
static Strings place_sources(Layout *layout, const ProgramFile *file, Strings sources,
                             const char *asked_entry) {
    const Language *const language = file->language;
    layout->directory = layout->folder;
    if (language_is(language, ".java")) return copy_java(layout, file, sources, asked_entry);
    /* rustc, go and node can open no path that is not UTF-8, so they get a link or a copy. */
    if (!is_utf8(layout->root)) {
        layout->root = make_link(layout->root, path_join(LASTING, layout->folder, HOME_LINK));
    }
    const Strings paths = within(layout->root, sources);
    assert(paths.items);
    if (language->builds_one_folder && file->entry) {
        layout->directory = parent_of(paths.items[0]);
    } else if (language->builds_in_place && is_utf8(paths.items[0])) {
        layout->directory = layout->root;
    } else {
        TextBuilder text = read_source(paths.items[0]);
        paths.items[0] =
            copy_source(layout, sources.items[0],
                        formatted("main%s", language->extensions.items[0]), text.items, text.count);
        array_free(&text);
    }
    return paths;
}

/* A link deep in a folder of programs may be an author's, so it gives no right to its target. */
static Layout start_layout(const ProgramFile *file) {
    const char *const absolute = path_absolute(LASTING, file->path);
    if (!absolute) give_up_at_file(EXIT_TROUBLE, file->path, errno);
    Error error;
    Layout layout = {.folder = scratch_folder("", &error),
                     .root = file->entry ? absolute : parent_of(absolute),
                     .shown_root = file->entry ? path_join(LASTING, file->name, "")
                                               : path_directory(LASTING, file->name)};
    if (!layout.folder) give_up_for(EXIT_TROUBLE, &error);
    const bool is_deep = file->origin == ORIGIN_LISTED && strchr(file->name, '/');
    if (!is_deep) array_add(&layout.own_files, LASTING, absolute);
    if (owns_its_folder(file)) array_add(&layout.own_files, LASTING, layout.root);
    return layout;
}

Layout layout_make(const ProgramFile *file, const Languages *configured, const char *asked_entry) {
    Layout layout = start_layout(file);
    const char *const entry = file->entry ? file->entry : path_base(file->path);
    const Strings sources = place_sources(
        &layout, file, sources_in(file, entry, file->language, configured), asked_entry);
    array_add(&layout.aliases, LASTING,
              (Alias){path_join(LASTING, layout.root, ""), layout.shown_root});
    assert(sources.items);
    const Placeholder lists[] = {
        {"{sources}", sources},
        {"{c_sources}",
         within(layout.root, sources_in(file, entry, language_of(".c", configured), configured))},
        {"{folders}", within(layout.root, file->folders)},
        {"{flags}", file->flags},
    };
    Placeholders *const placeholders = &layout.placeholders;
    array_append(placeholders, LASTING, lists, COUNT_OF(lists));
    placeholder_add(placeholders, "{folder}", layout.folder);
    placeholder_add(placeholders, "{source}", sources.items[0]);
    placeholder_add(placeholders, "{binary}", path_join(LASTING, layout.folder, "program"));
    placeholder_add(placeholders, "{home}", parent_of(path_join(LASTING, layout.root, entry)));
    placeholder_add(placeholders, "{name}", path_base(entry));
    placeholder_add(placeholders, "{class}", "main"); /* Java's own comes first */
    return layout;
}

const char *layout_restore_names(const Layout *layout, const char *text) {
    TextBuilder restored = {0};
    while (*text) {
        const Alias *found = NULL;
        for_each (alias, layout->aliases) {
            if (!found && alias->built[1] && starts_with(text, alias->built)) found = alias;
        }
        text_append(&restored, found ? found->shown : text, found ? strlen(found->shown) : 1);
        text += found ? strlen(found->built) : 1;
    }
    return text_keep(&restored, LASTING);
}
