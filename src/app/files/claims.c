#include "files/claims.h"

#include "files/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t device, inode; /* both 0 for a file that does not exist */
    const char *resolved;   /* empty for one that does */
    const char *path, *role;
    size_t order;
    bool is_output;
} Claim;

static void add(Claims *claims, Claim claim) {
    claim.order = claims->items.size;
    if (!buffer_append(&claims->items, &claim, sizeof claim)) claims->is_out_of_memory = true;
}

void claims_add_output(Claims *claims, const char *path, const char *role) {
    if (!path) return;
    Claim claim = {.resolved = "", .path = path, .role = role, .is_output = true};
    const int descriptor = path_descriptor(path);
    struct stat status;
    if ((descriptor >= 0 ? fstat(descriptor, &status) : stat(path, &status)) == 0) {
        /* Any number of reports may go to /dev/null, but two on one stream would run together. */
        if (!S_ISREG(status.st_mode) && descriptor < 0) return;
        claim.device = status.st_dev;
        claim.inode = status.st_ino;
        claims->replaces_files = true;
    } else {
        claim.resolved = path_resolve(&claims->arena, path);
        claims->is_out_of_memory |= !claim.resolved && errno == ENOMEM;
        if (!claim.resolved) return; /* writing it will fail, and say why */
    }
    add(claims, claim);
}

void claims_add_input(Claims *claims, const char *path, const char *role) {
    struct stat status;
    if (!claims->replaces_files || !path || stat(path, &status) != 0) return;
    if (S_ISREG(status.st_mode)) {
        add(claims, (Claim){status.st_dev, status.st_ino, "", path, role, 0, false});
    }
}

void claims_add_inputs(Claims *claims, const Inputs *inputs) {
    for (size_t i = 0; claims->replaces_files && i < inputs->count; i++) {
        const Input *const input = &inputs->items[i];
        if (input->kind == INPUT_FILE) {
            add(claims,
                (Claim){input->device, input->inode, "", input->path, "the input", 0, false});
        }
        claims_add_input(claims, input->answers, "the answer file");
    }
}

static int by_file(const Claim *a, const Claim *b) {
    if (a->inode != b->inode) return a->inode < b->inode ? -1 : 1;
    if (a->device != b->device) return a->device < b->device ? -1 : 1;
    return strcmp(a->resolved, b->resolved);
}

static int by_file_and_order(const void *left, const void *right) {
    const Claim *const a = left;
    const Claim *const b = right;
    const int order = by_file(a, b);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static bool find_clash(const Claims *claims, Error *error) {
    Claim *const items = claims->items.data;
    const size_t count = claims->items.size / sizeof *items;
    if (count > 1) qsort(items, count, sizeof *items, by_file_and_order);
    for (size_t i = 1; i < count; i++) {
        const Claim *const first = &items[i - 1];
        if (!first->is_output || by_file(first, &items[i]) != 0) continue;
        error_set(error, "%s %s would replace %s %s", first->role, first->path, items[i].role,
                  items[i].path);
        return true;
    }
    return false;
}

bool claims_check(Claims *claims, Error *error) {
    const bool is_clear =
        claims->is_out_of_memory ? fail_memory(error) : !find_clash(claims, error);
    buffer_free(&claims->items);
    arena_free(&claims->arena);
    return is_clear;
}
