/* The least that any run over a tree must do: list it, and read every file.
 *
 *   floor THREADS DIR   lists the tree, and then reads its files on so many threads
 *   floor evict DIR     drops their contents from the page cache */
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FILES = 1 << 20, MOST_THREADS = 64, RUN_LENGTH = 32, BUFFER_BYTES = 128 << 10 };

static struct {
    int directory;
    const char *name;
} files[MOST_FILES];
static size_t file_count;
static atomic_size_t taken;
static bool evicts;

static _Noreturn void give_up(const char *what) {
    perror(what);
    exit(EXIT_FAILURE);
}

static void insist(bool has_worked, const char *what) {
    if (!has_worked) give_up(what);
}

/* Each directory is left open, for its files to be opened from. */
static void gather(int parent, const char *name) {
    const int directory = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *const listing = directory < 0 ? NULL : fdopendir(directory);
    if (!listing) give_up(name);
    for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
        if (entry->d_type == DT_REG) {
            insist(file_count < MOST_FILES, "too many files");
            files[file_count].directory = directory;
            insist((files[file_count++].name = strdup(entry->d_name)), name);
        } else if (entry->d_type == DT_DIR && entry->d_name[0] != '.') {
            gather(directory, entry->d_name);
        }
    }
}

static void visit(size_t index) {
    static _Thread_local _Alignas(4096) char buffer[BUFFER_BYTES];
    const int file = openat(files[index].directory, files[index].name, O_RDONLY | O_CLOEXEC);
    insist(file >= 0, files[index].name);
    ssize_t size = 0;
    if (evicts) {
        insist(posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED) == 0, files[index].name);
    } else {
        while ((size = read(file, buffer, sizeof buffer)) == sizeof buffer) {}
    }
    insist(size >= 0 && close(file) == 0, files[index].name);
}

static void *visit_files(void *unused) {
    for (size_t run = 0; (run = atomic_fetch_add(&taken, RUN_LENGTH)) < file_count;) {
        for (size_t i = run; i < run + RUN_LENGTH && i < file_count; i++) visit(i);
    }
    return unused;
}

int main(int argc, char **argv) {
    evicts = argc == 3 && strcmp(argv[1], "evict") == 0;
    const size_t count = argc != 3 ? 0 : evicts ? 1 : strtoul(argv[1], NULL, 10);
    if (count < 1 || count > MOST_THREADS) {
        (void)fputs("usage: floor THREADS|evict DIR\n", stderr);
        return EXIT_FAILURE;
    }
    gather(AT_FDCWD, argv[2]);
    pthread_t threads[MOST_THREADS];
    for (size_t i = 1; i < count; i++) {
        insist(pthread_create(&threads[i], NULL, visit_files, NULL) == 0, "a thread");
    }
    (void)visit_files(NULL);
    for (size_t i = 1; i < count; i++) pthread_join(threads[i], NULL);
    return EXIT_SUCCESS;
}
