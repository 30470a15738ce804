/* Turns what the user gave into absolute paths: arguments, globs, and the list of --files-from.
 *
 * A glob is matched one name at a time, with fnmatch. glob(3) would not do: it has no `**`, and it
 * passes over a forbidden directory in silence. Like any search, a glob skips litter and what is
 * excluded, and x.in.gz matches wherever x.in would.
 *
 * A list goes through the reader of case files, so it may be saved in any way that they may. */
#include "base/unicode.h"
#include "files/find/search.h"
#include "input/reader.h"

#include <fnmatch.h>

typedef struct {
    Searcher *searcher;
    Strings *matches;
    bool has_matched; /* something did, even if it was then skipped */
} Glob;

static void add_match(Glob *glob, const char *path) {
    glob->has_matched = true;
    array_add(glob->matches, &glob->searcher->scratch, path);
}

/* Looks at the first `length` bytes of the entry's name. */
static bool fits(const char *pattern, const Entry *entry, size_t length) {
    char name[NAME_MAX + 1];
    (void)snprintf(name, sizeof name, "%.*s", (int)length, entry->name);
    return fnmatch(pattern, name, FNM_PERIOD) == 0;
}

static bool is_directory(Listing *listing, const Entry *entry) {
    if (entry->kind != ENTRY_LINK) return entry->kind == ENTRY_DIRECTORY;
    return path_is_directory(entry_spelt(listing, entry, entry->length));
}

static bool is_skipped(Glob *glob, Listing *listing, const Entry *entry) {
    return entry_matches(&glob->searcher->query->filter.exclude, listing, entry) ||
           skips_litter(glob->searcher, listing, entry, is_directory(listing, entry));
}

/* Takes the entries that fit the last name of a glob. If that is `*.in`, say, it also warns of each
 * `*.ans` that has no input. */
static void take_entries(Glob *glob, Listing *listing, const char *name) {
    Searcher *const searcher = glob->searcher;
    const Query *const query = searcher->query;
    const bool minds_answers = !query->ignores_answers && query->filter.pairs.count == 0 &&
                               matches_any(&query->filter.include, name);
    const char *const answers =
        path_with_extension(&searcher->scratch, name, searcher->pairing->extension);
    for_each (entry, listing->entries) {
        const bool fits_as_it_is = fits(name, entry, entry->length);
        if (fits_as_it_is ||
            (entry_is_packed(entry) && fits(name, entry, entry->unpacked_length))) {
            glob->has_matched = true;
            if (is_skipped(glob, listing, entry) ||
                (fits(name, entry, entry->unpacked_length) &&
                 skips_packed(searcher, listing, entry, fits_as_it_is))) {
                continue;
            }
            add_match(glob, entry_path(&searcher->scratch, listing, entry));
        } else if (minds_answers && fits(answers, entry, entry->unpacked_length) &&
                   !is_skipped(glob, listing, entry)) {
            warn_if_orphan(searcher, listing, entry);
        }
    }
}

static void expand(Glob *glob, const char *directory, const char *pattern);

static void descend(Glob *glob, const char *directory, const char *name, const char *pattern) {
    Arena *const scratch = &glob->searcher->scratch;
    expand(glob, path_join(scratch, path_join(scratch, directory, name), ""), pattern);
}

/* Goes on with `rest` in each directory that fits `name`. A name without wildcards is no litter. */
static void enter_fitting(Glob *glob, Listing *listing, const char *name, const char *rest) {
    for_each (entry, listing->entries) {
        if (!fits(name, entry, entry->length) || !is_directory(listing, entry)) continue;
        if (strpbrk(name, "*?[") && skips_litter(glob->searcher, listing, entry, true)) continue;
        descend(glob, listing->path, entry->name, rest);
    }
}

/* For `**`. Like the search of a tree, it enters hidden directories, and follows no links. */
static void enter_all(Glob *glob, Listing *listing, const char *pattern) {
    for_each (entry, listing->entries) {
        if (!is_directory(listing, entry) || is_skipped(glob, listing, entry)) continue;
        if (entry->kind == ENTRY_LINK) {
            skip_link(glob->searcher, listing, entry);
        } else {
            descend(glob, listing->path, entry->name, pattern);
        }
    }
}

/* `directory` is empty or ends in a slash. A directory that is a match is later searched whole. */
static void expand(Glob *glob, const char *directory, const char *pattern) {
    const char *const itself = *directory ? directory : ".";
    const char *const deeper = starts_with(pattern, "**") ? pattern : NULL;
    while (starts_with(pattern, "**/")) pattern += 2 + strspn(pattern + 2, "/");
    if (!*pattern || equals(pattern, "**")) {
        if (path_is_directory(itself)) add_match(glob, itself);
        return;
    }
    const size_t length = strcspn(pattern, "/");
    const char *const name = arena_copy(&glob->searcher->scratch, pattern, length);
    const char *const rest =
        pattern[length] ? pattern + length + strspn(pattern + length, "/") : NULL;
    if (rest && !deeper && !strpbrk(name, "*?[\\")) {
        descend(glob, directory, name, rest);
        return;
    }
    Listing listing = {0};
    listing_visit(&listing, directory, strlen(directory), glob->searcher->query->cancel);
    listing_read(&listing);
    if (rest) enter_fitting(glob, &listing, name, rest);
    if (!rest) take_entries(glob, &listing, name);
    if (deeper) enter_all(glob, &listing, deeper);
    /* The search of a directory that cannot be listed will report it. */
    const int number = listing.error_number;
    if (number && number != ENOENT && number != ENOTDIR) add_match(glob, itself);
    listing_free(&listing);
}

/* A glob that fits nothing is kept as a path, to be reported as missing. */
static void add_argument(Searcher *searcher, const char *argument, Strings *paths) {
    const char *const base = searcher->query->base;
    const char *const path = path_join(&searcher->scratch, base, argument);
    const size_t before = paths->count;
    Glob glob = {.searcher = searcher, .matches = paths};
    struct stat status;
    if (strpbrk(argument, "*?[") && lstat(path, &status) != 0) {
        expand(&glob, *argument == '/' ? "/" : base, argument + strspn(argument, "/"));
    }
    if (!glob.has_matched) add_match(&glob, path);
    if (paths->count == before) {
        search_warn(searcher, "%s gives no files: all that it matches is left out", path);
    }
}

/* Each path ends in a NUL, and is taken byte for byte. */
static void read_ended_by_nul(Reader *reader, Arena *arena, Strings *paths, Fault *fault) {
    Text *const text = &reader->text;
    reader->encoding = ENCODING_UTF8;
    while (!fault->kind && (!text->is_last || text->at != text->end)) {
        const size_t left = (size_t)(text->end - text->at);
        const size_t length = left ? strnlen(text->at, left) : 0;
        if (length >= PATH_MAX) {
            fault_set(fault, FAULT_MALFORMED, "a path is longer than %d bytes", PATH_MAX - 1);
        } else if (length == left && !text->is_last) {
            (void)reader_fill_if_useful(reader, false, fault);
        } else {
            if (length > 0) array_add(paths, arena, arena_copy(arena, text->at, length));
            if (length > 0) reader_mark_useful(reader);
            text->at += min_size(length + 1, left);
        }
    }
}

/* Blanks around a path are dropped, unless there is a file whose name has them. */
static const char *path_on_line(Arena *arena, const Line *line) {
    const char *end = line->first;
    for (const char *at = line->first; at < line->end; at = skip_blanks(end, line->end)) {
        end = at + utf8_decode(at, line->end).size;
    }
    const char *const whole = arena_copy(arena, line->begin, (size_t)(line->end - line->begin));
    struct stat status;
    if ((line->first == line->begin && end == line->end) || lstat(whole, &status) == 0) {
        return whole;
    }
    return arena_copy(arena, line->first, (size_t)(end - line->first));
}

static void read_lines(Reader *reader, Arena *arena, Strings *paths, Fault *fault) {
    Line line;
    for (uint64_t number = 0; !fault->kind && reader_next_line(reader, &number, &line, fault);) {
        const char *const nul = memchr(line.begin, '\0', (size_t)(line.end - line.begin));
        if (nul) {
            fault_set_at(fault, number, line_column(&line, nul), "a NUL byte");
        } else if (line.end - line.begin >= PATH_MAX) {
            fault_set_at(fault, number, 1, "this path is longer than %d bytes", PATH_MAX - 1);
        } else if (line.first < line.end && !line_is_fence(&line)) {
            array_add(paths, arena, path_on_line(arena, &line));
            reader_mark_useful(reader);
        }
    }
}

static void add_list(Searcher *searcher, Strings *paths) {
    const Query *const query = searcher->query;
    const Input input = input_from_path(query->list);
    const size_t before = paths->count;
    Reader reader = {0};
    Fault fault = {0};
    if (reader_open(&reader, &input, query->cancel, &fault)) {
        (query->is_null_separated ? read_ended_by_nul : read_lines)(&reader, &searcher->scratch,
                                                                    paths, &fault);
    }
    reader_free(&reader);
    if (fault.kind && fault.kind != FAULT_CANCELLED) {
        const bool may_need_null = fault.kind == FAULT_MALFORMED && !query->is_null_separated;
        give_up(EXIT_TROUBLE, "%s%s", fault_text(&fault, input.path),
                may_need_null ? "; if the paths are ended by NUL, add --null" : "");
    }
    if (paths->count == before && !fault.kind) {
        search_warn(searcher, "the list %s names no files", input.path);
    }
}

/* Those from `listed` on come from the list, and still lack the query's base. */
static void make_absolute(Searcher *searcher, GivenPaths *given, size_t listed) {
    const char *const here = path_absolute(&searcher->scratch, "."); /* asked for only once */
    for (size_t i = 0; i < given->paths.count; i++) {
        const char *const typed = given->paths.items[i];
        Arena brief = {0};
        const char *const path = path_join(&brief, i < listed ? "" : searcher->query->base, typed);
        if (i == 0) given->is_absolute = *path == '/';
        given->paths.items[i] =
            path_absolute(&searcher->scratch, path_join(&brief, here ? here : "", path));
        if (!given->paths.items[i]) give_up_at_file(EXIT_USAGE, typed, errno);
        arena_free(&brief);
    }
}

GivenPaths collect_given_paths(Searcher *searcher) {
    const Query *const query = searcher->query;
    GivenPaths given = {0};
    for_each (argument, query->paths) {
        if (!**argument) give_up(EXIT_USAGE, "an input's path is empty");
        given.has_stdin |= equals(*argument, "-");
        if (!equals(*argument, "-")) add_argument(searcher, *argument, &given.paths);
    }
    if (given.has_stdin && query->list && equals(query->list, "-")) {
        give_up(EXIT_USAGE, "stdin cannot hold both cases and the list of files");
    }
    const size_t listed = given.paths.count;
    if (query->list) add_list(searcher, &given.paths);
    make_absolute(searcher, &given, listed);
    return given;
}
