#include "program/layout.h"

#include "base/unicode.h"
#include "files/names.h"
#include "files/write/output.h"
#include "program/java.h"
#include "support/scratch.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_utf8(const char *text) {
    for (const char *const end = text + strlen(text); text < end;) {
        const Character character = utf8_decode(text, end);
        if (character.code == NOT_UTF8) return false;
        text += character.size;
    }
    return true;
}

/* No further than its size, as an author's link may lead to an endless file of the kernel's. */
static TextBuilder read_source(const char *path) {
    struct stat status;
    FILE *const file = fopen(path, "re");
    if (!file || fstat(fileno(file), &status) != 0) give_up_at_file(EXIT_TROUBLE, path, errno);
    TextBuilder text = {.items = allocate((size_t)status.st_size + 1, 1)};
    text.count = fread(text.items, 1, (size_t)status.st_size, file);
    if (ferror(file)) give_up_at_file(EXIT_TROUBLE, path, errno);
    (void)fclose(file); /* nothing was written */
    return text;
}

static const char *make_link(const char *target, const char *link) {
    Error error;
    if (!path_make_parents(link, &error)) give_up_for(EXIT_TROUBLE, &error);
    if (symlink(target, link) != 0) give_up_at_file(EXIT_TROUBLE, link, errno);
    return link;
}

/* A link stays a link, so that only the confined compiler reads what an author's link leads to. */
static const char *copy_source(Layout *layout, Alias source, const char *name, const char *bytes,
                               size_t size) {
    const char *const copy = path_join(LASTING, layout->folder, name);
    array_add(&layout->aliases, LASTING, (Alias){copy, source.shown});
    array_add(&layout->aliases, LASTING, (Alias){formatted("./%s", name), source.shown});
    if (!path_is_regular(source.built)) return make_link(source.built, copy);
    Error error;
    if (!output_create(copy, bytes, size, &error)) give_up_for(EXIT_TROUBLE, &error);
    return copy;
}

/* A source of a folder, or the file itself for NULL. */
static Alias source_at(const ProgramFile *file, const char *absolute, const char *source) {
    if (!source) return (Alias){absolute, file->name};
    return (Alias){path_join(LASTING, absolute, source), path_join(LASTING, file->name, source)};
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

/* Each file is copied under its class's name. javac must be told the encoding, and takes a byte
 * order mark for a part of the text. Returns the copies, and sets `*source` to the one with `main`.
 */
static Strings lay_out_java(Layout *layout, const ProgramFile *file, const char *absolute,
                            const char *entry, const char **source) {
    Strings copies = {0};
    JavaMains mains = {0};
    bool is_all_utf8 = true;
    for (size_t i = 0; i < max_size(file->sources.count, 1); i++) {
        const Alias each = source_at(file, absolute, file->entry ? file->sources.items[i] : NULL);
        const bool is_class = strcasecmp(path_extension(each.built), ".java") == 0 &&
                              !equals(path_base(each.built), "module-info.java");
        if (file->entry && !is_class) continue;
        TextBuilder text = read_source(each.built);
        const size_t mark =
            starts_with(text_of(&text), BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
        const char *const name = java_scan(each.built, text_of(&text) + mark, &mains);
        const char *const subfolder = file->entry ? formatted("%zu/", i) : "";
        const char *const copy =
            copy_source(layout, each, formatted("%s%.200s.java", subfolder, name),
                        text_of(&text) + mark, text.count - mark);
        array_add(&copies, LASTING, copy);
        is_all_utf8 &= is_utf8(text_of(&text));
        array_free(&text);
        for_each (class, mains) {
            if (class->path == each.built) mains.items[class - mains.items].copy = copy;
        }
    }
    const JavaMain *const start = java_choose_main(&mains, entry, &layout->problem);
    if (!start) return copies;
    *source = start->copy;
    placeholder_add(&layout->placeholders, "{class}", java_class_name(start));
    placeholder_add(&layout->placeholders, "{encoding}", is_all_utf8 ? "UTF-8" : "ISO-8859-1");
    if (!file->entry && file->origin != ORIGIN_SUBMITTED) {
        (void)make_link(package_root(parent_of(absolute), start->package),
                        path_join(LASTING, layout->folder, HOME_LINK));
    }
    return copies;
}

/* Those of a folder in one language. Go takes only those beside its entry, without their tests. */
static Strings sources_in(const ProgramFile *file, const char *root, const Language *language,
                          const Languages *own) {
    Strings paths = {0};
    for_each (source, file->sources) {
        if (language_of(*source, own) != language) continue;
        const bool is_beside =
            equals(path_directory(LASTING, *source), path_directory(LASTING, file->entry));
        if (language->builds_one_folder && (!is_beside || strstr(*source, "_test.go"))) continue;
        array_add(&paths, LASTING, path_join(LASTING, root, *source));
    }
    return paths;
}

static void add_list(Layout *layout, const char *name, Strings values) {
    array_add(&layout->placeholders, LASTING, (Placeholder){name, values});
}

/* A link that an author may have made, deep in a folder of programs, gives no right to its target.
 */
static Strings own_paths(const ProgramFile *file, const char *absolute) {
    Strings own = {0};
    if (file->origin != ORIGIN_LISTED || !strchr(file->name, '/'))
        array_add(&own, LASTING, absolute);
    if (file->origin != ORIGIN_SUBMITTED && !file->entry)
        array_add(&own, LASTING, parent_of(absolute));
    return own;
}

Layout layout_make(const ProgramFile *file, const Languages *own, const char *entry) {
    const Language *const language = file->language;
    const bool is_java = language_is(language, ".java");
    const char *const absolute = path_absolute(LASTING, file->path);
    if (!absolute) give_up_at_file(EXIT_TROUBLE, file->path, errno);
    Error error;
    Layout layout = {.folder = scratch_folder("", &error), .own = own_paths(file, absolute)};
    if (!layout.folder) give_up_for(EXIT_TROUBLE, &error);

    /* rustc, go and node can open no path that is not UTF-8, so they get a link or a copy. */
    const char *root = file->entry ? absolute : parent_of(absolute);
    if (!is_utf8(root) && !is_java)
        root = make_link(root, path_join(LASTING, layout.folder, HOME_LINK));
    const char *const original =
        path_join(LASTING, root, file->entry ? file->entry : path_base(absolute));
    const bool is_in_place = (language->builds_in_place && is_utf8(original)) ||
                             (language->builds_one_folder && file->entry);
    const char *source = original;
    Strings sources = sources_in(file, root, language, own);
    if (is_java) {
        sources = lay_out_java(&layout, file, absolute, entry, &source);
    } else if (!is_in_place) {
        TextBuilder text = read_source(original);
        source = copy_source(&layout, source_at(file, absolute, file->entry),
                             formatted("main%s", language->extensions.items[0]), text_of(&text),
                             text.count);
        array_free(&text);
    }
    if (sources.count == 0) array_add(&sources, LASTING, source);
    const char *const shown_root =
        file->entry ? path_join(LASTING, file->name, "") : path_directory(LASTING, file->name);
    array_add(&layout.aliases, LASTING, (Alias){path_join(LASTING, root, ""), shown_root});
    layout.directory = !is_in_place                  ? layout.folder
                       : language->builds_one_folder ? parent_of(original)
                                                     : root;

    Strings folders = {0};
    if (file->entry) array_add(&folders, LASTING, root);
    for_each (folder, file->folders)
        array_add(&folders, LASTING, path_join(LASTING, root, *folder));
    const Language *const c = language_of(".c", own);
    add_list(&layout, "{sources}", sources);
    add_list(&layout, "{c_sources}", c ? sources_in(file, root, c, own) : (Strings){0});
    add_list(&layout, "{folders}", folders);
    add_list(&layout, "{flags}", file->flags);
    placeholder_add(&layout.placeholders, "{folder}", layout.folder);
    placeholder_add(&layout.placeholders, "{source}", source);
    placeholder_add(&layout.placeholders, "{binary}", path_join(LASTING, layout.folder, "program"));
    placeholder_add(&layout.placeholders, "{home}", parent_of(original));
    placeholder_add(&layout.placeholders, "{name}", path_base(original));
    placeholder_add(&layout.placeholders, "{class}", "main"); /* Java's own comes first */
    return layout;
}

const char *layout_restore_names(const Layout *layout, const char *text) {
    TextBuilder restored = {0};
    while (*text) {
        const Alias *found = NULL;
        for_each (alias, layout->aliases) {
            if (!found && strlen(alias->built) > 1 && starts_with(text, alias->built))
                found = alias;
        }
        text_append(&restored, found ? found->shown : text, found ? strlen(found->shown) : 1);
        text += found ? strlen(found->built) : 1;
    }
    return text_keep(&restored, LASTING);
}
