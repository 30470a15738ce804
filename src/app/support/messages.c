#include "support/messages.h"

#include "base/clock.h"
#include "support/file.h"
#include "support/print.h"

#include <errno.h>
#include <pthread.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum { FIRST_DRAW_MS = 500, REDRAW_MS = 100 };

/* For the progress line and the warnings while threads work. It also keeps their lines apart. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    const char *label;             /* NULL unless progress is wanted */
    const char *unit;              /* of the current stage */
    uint64_t stage_ns, updated_ns; /* when the stage began, and when it was last heard of */
    uint64_t next_draw_ns;
    bool is_shown;
} progress = {.unit = ""};

static Strings warnings;
static bool tells_every_warning;
static const char *trouble;

void progress_start(const char *label) {
    progress.label = is_terminal(stderr) ? label : NULL;
    progress.updated_ns = clock_ns();
    progress.next_draw_ns = progress.updated_ns + FIRST_DRAW_MS * NS_PER_MS;
}

static void draw_progress(double amount, double fraction) {
    const double seconds = (double)(progress.updated_ns - progress.stage_ns + 1) / NS_PER_SECOND;
    const size_t length = strlen(progress.unit);
    const bool drops_s = (uint64_t)amount == 1 && progress.unit[length - 1] == 's';
    print(stderr, CLEAR_LINE "%s: %s %.*s, %s %s/s", progress.label, phrase_count((uint64_t)amount),
          (int)(length - drops_s), progress.unit, phrase_number(amount / seconds), progress.unit);
    if (fraction > 0 && fraction <= 1) {
        print(stderr, ", %.0f%%, %.0f s left", 100 * fraction, seconds * (1 - fraction) / fraction);
    }
    (void)fflush(stderr);
    progress.is_shown = true;
    progress.next_draw_ns = progress.updated_ns + REDRAW_MS * NS_PER_MS;
}

void show_progress(const char *unit, double amount, double fraction) {
    if (!progress.label) return;
    pthread_mutex_lock(&lock);
    if (!equals(unit, progress.unit)) progress.stage_ns = progress.updated_ns;
    progress.unit = unit;
    progress.updated_ns = clock_ns();
    if (progress.updated_ns >= progress.next_draw_ns) draw_progress(amount, fraction);
    pthread_mutex_unlock(&lock);
}

void count_progress(const char *unit, uint64_t done, uint64_t all) {
    show_progress(unit, (double)done, (double)done / (double)all);
}

void progress_clear(void) {
    if (progress.is_shown) print(stderr, CLEAR_LINE);
    progress.is_shown = false;
    (void)fflush(stderr);
}

void tell_placed(const char *text) {
    if (!wait_for_room(STDERR_FILENO)) return;
    (void)fflush(stdout); /* keeps the order where both streams go to one place */
    pthread_mutex_lock(&lock);
    progress_clear();
    print_line(stderr, AS_PLAIN, "", text);
    pthread_mutex_unlock(&lock);
}

void keep_warning(const char *text) {
    pthread_mutex_lock(&lock);
    array_add(&warnings, LASTING, text);
    pthread_mutex_unlock(&lock);
}

Strings all_warnings(void) {
    return warnings;
}

void want_every_warning(void) {
    tells_every_warning = true;
}

void tell_new_warnings(void) {
    static size_t told;
    while (told < warnings.count && (told < SHOWN_WARNINGS || tells_every_warning)) {
        tell("warning: %s", warnings.items[told++]);
    }
    if (told == warnings.count) return;
    tell("and %s, which --quiet shows", phrase_counted(warnings.count - told, "more warning"));
    told = warnings.count;
}

const char *fault_text(const Fault *fault, const char *path) {
    Error error;
    fault_describe(fault, path, &error);
    return formatted("%s", error.text);
}

void complain(const Error *error) {
    need_memory(!error->out_of_memory);
    if (!trouble) trouble = formatted("%s", error->text);
    tell("%s", error->text);
}

void check_stdout(void) {
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return;
    Error error;
    error_set(&error, "cannot write to stdout%s%s", errno ? ": " : "",
              errno ? cause_of(errno).text : "");
    clearerr(stdout);
    complain(&error);
}

const char *first_trouble(void) {
    return trouble;
}

_Noreturn void give_up_placed(ExitCode code, const char *text) {
    static pthread_mutex_t only_once = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&only_once);
    tell_new_warnings();
    tell_placed(text);
    end_at_once(code);
}

_Noreturn void give_up_for(ExitCode code, const Error *error) {
    need_memory(!error->out_of_memory);
    give_up(code, "%s", error->text);
}

_Noreturn void give_up_at_file(ExitCode code, const char *path, int error_number) {
    need_memory(error_number != ENOMEM);
    give_up(code, "%s: %s", path, cause_of(error_number).text);
}

_Noreturn void give_up_with_help(const char *command, const char *text) {
    tell("%s", text);
    give_up_placed(EXIT_USAGE, formatted("See `dacey %s --help`.", command));
}
