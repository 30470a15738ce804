/* What all steps of a search share: finding a file's partner, and noting what is passed over. */
#include "files/find/search.h"

/* The listing of the directory that the partner would be in. Reading one again for each file would
 * take quadratic time, so a few are kept. */
static Listing *listing_for(Searcher *searcher, const Partner *partner) {
    const char *const path = partner->path;
    const size_t length = (size_t)(path_base(path) - path);
    if (listing_is_at(&searcher->current, path, length)) return &searcher->current;
    for (size_t i = 0; i < OTHER_LISTINGS; i++) {
        if (listing_is_at(&searcher->elsewhere[i], path, length)) return &searcher->elsewhere[i];
    }
    Listing *const oldest = &searcher->elsewhere[searcher->visits++ % OTHER_LISTINGS];
    listing_visit(oldest, path, length, searcher->query->cancel);
    return oldest;
}

static Entry *find_partner(Listing *listing, const Partner *partner) {
    const size_t start = listing->path_length;
    return listing_look_up(listing,
                           (Wanted){.name = partner->path + start,
                                    .length = partner->length - start,
                                    .shared_begin = max_size(partner->shared_begin, start) - start,
                                    .shared_end = max_size(partner->shared_end, start) - start});
}

static bool partner_exists(Searcher *searcher, const Partner *partner) {
    return find_partner(listing_for(searcher, partner), partner);
}

static const char *take_entry(Searcher *searcher, Input *input, const Listing *listing,
                              const Entry *entry) {
    input->has_link |= entry->kind == ENTRY_LINK;
    return entry_path(&searcher->kept, listing, entry);
}

/* Answers that cannot be reached or unpacked are not missing. They are taken too, and reading them
 * makes the error. */
static const char *find_answers(Searcher *searcher, Input *input, size_t length) {
    Partner partner;
    if (!pairing_answers_of(searcher->pairing, input->path, length, &partner)) {
        return pairing_answers_path(searcher->pairing, input, &searcher->kept); /* too long */
    }
    Listing *const listing = listing_for(searcher, &partner);
    Entry *const entry = find_partner(listing, &partner);
    if (!entry) {
        return listing_may_hide_files(listing)
                   ? arena_copy(&searcher->kept, partner.path, partner.length)
                   : NULL;
    }
    entry->is_paired = true;
    return take_entry(searcher, input, listing, entry);
}

void pair_input(Searcher *searcher, Input *input) {
    const char *const path = input->path;
    const size_t length = unpacked_length(path, strlen(path));
    input->answers = find_answers(searcher, input, length);
    Partner out;
    if (input->answers ||
        !partner_beside(path, length, extension_length(path, length), ".out", &out)) {
        return;
    }
    const Entry *const entry = find_partner(&searcher->current, &out);
    if (entry) input->out_file = take_entry(searcher, input, &searcher->current, entry);
}

/* An input that the filter leaves out still counts, so the test is for its file. */
static bool has_input(Searcher *searcher, const char *path, size_t length) {
    const Pairing *const pairing = searcher->pairing;
    const Strings *const include = &searcher->query->filter.include;
    Partner input;
    if (pairing->rule_count > 0) {
        return !pairing_input_of(pairing, path, length, &input) || partner_exists(searcher, &input);
    }
    for (size_t i = 0; i <= include->count; i++) {
        const char *const extension =
            path_extension(i < include->count ? include->items[i] : DEFAULT_INCLUDE);
        if (partner_beside(path, length, strlen(pairing->extension), extension, &input) &&
            partner_exists(searcher, &input)) {
            return true;
        }
    }
    return false;
}

void warn_if_orphan(Searcher *searcher, const Listing *listing, const Entry *entry) {
    const char *const path = entry_path(&searcher->scratch, listing, entry);
    if (has_input(searcher, path, listing->path_length + entry->unpacked_length)) return;
    search_warn(searcher, "%s is an answer file without an input", path);
}

bool skips_packed(Searcher *searcher, Listing *listing, const Entry *entry,
                  bool is_wanted_as_it_is) {
    if (!entry_is_packed(entry)) return false;
    const Entry *const best = listing_best_twin(listing, entry);
    if (!equals(best->name, entry->name)) {
        search_warn(searcher, "%s%s is not read, since %s lies beside it", listing->path,
                    entry->name, best->name);
        return true;
    }
    if (is_wanted_as_it_is || is_named_as_readable(entry->name)) return false;
    search_warn(searcher, "%s%s is not read: dacey unpacks only one layer of gzip or zstd",
                listing->path, entry->name);
    return true;
}

bool skips_litter(Searcher *searcher, const Listing *listing, const Entry *entry,
                  bool is_directory) {
    const bool is_litter = is_directory ? is_litter_directory(listing->path, entry->name)
                                        : is_litter_file(entry->name);
    if (is_litter) {
        array_add(&searcher->litter, HEAP, entry_path(&searcher->scratch, listing, entry));
    }
    return is_litter;
}

void skip_link(Searcher *searcher, const Listing *listing, const Entry *entry) {
    search_warn(
        searcher,
        "%s%s: a link to a directory is not followed; name it as an argument to have it read",
        listing->path, entry->name);
}

void searcher_finish(Searcher *searcher) {
    listing_free(&searcher->current);
    for (size_t i = 0; i < OTHER_LISTINGS; i++) listing_free(&searcher->elsewhere[i]);
    array_free(&searcher->inputs);
    array_free(&searcher->warnings);
    array_free(&searcher->litter);
    arena_free(&searcher->scratch);
    arena_make_lasting(&searcher->kept);
}
