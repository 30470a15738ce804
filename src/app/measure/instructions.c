/* Runs a program under Cachegrind, and adds up what each of its processes leaves.
 *
 * A process opens the log PID.log as it starts, and writes the count PID as it ends. So a log
 * without a count shows work that was not counted, and then there is no result. */
#include "measure/trial.h"

#include <dirent.h>

#define TOOL "valgrind"
/* Without it, .valgrindrc and $VALGRIND_OPTS could hide processes, or keep the tool from starting.
 */
#define OUR_OPTIONS_ONLY "--command-line-only=yes"
#define SUMMARY "\nsummary: "

/* A counted run needs only a generous timeout, as the check has held the program to its limits. */
enum { TOOL_SLOWDOWN = 100, TOOL_START_SECONDS = 60 };

enum { EXCERPT_BYTES = 4096 };
/* The CPU time that a count can explain. Both are far above what even a loaded machine takes. */
enum { START_CPU_NS = 20000000, MOST_NS_PER_INSTRUCTION = 20 };

typedef struct {
    uint64_t instructions;
    size_t started, counted; /* processes */
    const char *complaint;   /* Valgrind's first, or NULL */
} Counts;

void instructions_need_tool(const Cancel *cancel) {
    const char *words[] = {TOOL, "--version", OUR_OPTIONS_ONLY};
    const TaskResult result = run_tool((Strings){words, COUNT_OF(words)}, NULL, cancel);
    if (result.status == PROGRAM_PASSED) return;
    give_up(EXIT_USAGE,
            "--metric instructions needs Valgrind: install the package valgrind, as with `apt-get "
            "install valgrind` (%s)",
            result.detail);
}

/* A count ends with a line like "summary: 123456". */
static void read_count(Counts *counts, int file) {
    char end[EXCERPT_BYTES] = "";
    const off_t size = lseek(file, 0, SEEK_END);
    const off_t room = sizeof end - 1;
    if (pread(file, end, sizeof end - 1, size > room ? size - room : 0) < 0) return;
    const char *const summary = strstr(end, SUMMARY);
    if (!summary) return;
    counts->instructions += strtoull(summary + strlen(SUMMARY), NULL, 10);
    counts->counted++;
}

/* A complaint starts with "==PID== ". Other lines are remarks, such as on the machine's caches. */
static void read_log(Counts *counts, int file) {
    char start[EXCERPT_BYTES] = "";
    counts->started++;
    if (read(file, start, sizeof start - 1) < 0) return;
    for (char *rest = start, *line; !counts->complaint && (line = strsep(&rest, "\n"));) {
        const char *const words = line + strspn(line, "=0123456789 ");
        if (starts_with(line, "==") && *words) counts->complaint = formatted("%s", words);
    }
}

/* Removes the files too, or they would count for the next run. */
static bool collect_counts(const char *path, Counts *counts, Error *error) {
    DIR *const directory = opendir(path);
    if (!directory) return fail_system(error, errno, "cannot list %s", path);
    bool is_read = true;
    for (const struct dirent *entry = NULL; is_read && (entry = readdir(directory));) {
        if (entry->d_name[0] == '.') continue;
        const int file = openat(dirfd(directory), entry->d_name, O_RDONLY | O_CLOEXEC);
        is_read = (file >= 0 && unlinkat(dirfd(directory), entry->d_name, 0) == 0) ||
                  fail_system(error, errno, "cannot read %s/%s", path, entry->d_name);
        if (file < 0) continue;
        (strstr(entry->d_name, ".log") ? read_log : read_count)(counts, file);
        (void)close(file);
    }
    (void)closedir(directory);
    return is_read;
}

/* Valgrind puts a process's id for %p, so a % in the directory's name is doubled. */
static const char *file_of_each_process(const char *directory) {
    TextBuilder path = {0};
    for (; *directory; directory++) text_add(&path, *directory == '%' ? "%%%c" : "%c", *directory);
    text_add(&path, "/%%p");
    return text_keep(&path, LASTING);
}

static bool run_under_tool(const Trial *trial, uint64_t runs, TaskResult *result, Counts *counts) {
    Testbed *const testbed = trial->testbed;
    const char *const file = file_of_each_process(testbed->count_directory);
    const char *words[] = {TOOL,
                           OUR_OPTIONS_ONLY,
                           "--tool=cachegrind",
                           "--cache-sim=no",
                           "--quiet",
                           "--vgdb=no",
                           "--trace-children=yes",
                           "--main-stacksize=1073741824", /* its own default is 16 MiB at most */
                           formatted("--log-file=%s.log", file),
                           formatted("--cachegrind-out-file=%s", file)};
    Task task = trial_task(trial);
    task.wrapper = (Strings){.items = words, .count = COUNT_OF(words)};
    task.passes = runs;
    task.may_write = testbed->count_directory;
    task.limits = (Limits){.timeout = TOOL_SLOWDOWN * task.limits.timeout + TOOL_START_SECONDS};
    const bool has_run = testbed_run(testbed, trial->runner, &task, result);
    *counts = (Counts){0};
    return has_run && (collect_counts(testbed->count_directory, counts, &testbed->error) ||
                       testbed_stop(testbed));
}

static void describe_trouble(const Trial *trial, const TaskResult *result, const Counts *counts,
                             Error *error) {
    if (result->status == PROGRAM_PASSED && !counts->complaint) {
        error_set(error,
                  "Valgrind left no count for %s, or for one of its processes, as happens after "
                  "SIGKILL; let each process exit or obey SIGTERM, or use another --metric",
                  trial->program->name);
        return;
    }
    const char *const cause = counts->complaint      ? counts->complaint
                              : *result->stderr_tail ? result->stderr_tail
                                                     : result->detail;
    error_set(error,
              "%s runs on its own, but not under Valgrind (%s); build it without sanitizers and "
              "-march=native, and with -gdwarf-4 or no -g, or use another --metric",
              trial->program->name, cause);
}

/* The program has passed its check. So a failure is Valgrind's, unless the verdicts are wrong and
 * Valgrind saw every process through without complaint. */
static bool count_runs(Trial *trial, uint64_t runs, uint64_t *instructions) {
    Testbed *const testbed = trial->testbed;
    TaskResult result;
    Counts counts;
    if (!run_under_tool(trial, runs, &result, &counts)) return false;
    *instructions = counts.instructions;
    const bool is_whole = counts.instructions > 0 && counts.counted >= counts.started;
    if (is_whole && result.status == PROGRAM_PASSED) return true;
    if (is_whole && result.status == PROGRAM_WRONG && !counts.complaint) {
        return trial_blame(trial, &result, " (under Valgrind)");
    }
    describe_trouble(trial, &result, &counts, &testbed->error);
    return testbed_stop(testbed);
}

/* Valgrind drops its count at an exec. Only the CPU time can show that much was dropped. */
static void warn_if_count_is_small(Trial *trial, uint64_t count) {
    const uint64_t cpu_ns = trial->first_run.cpu_ns;
    if (trial->has_warned_of_count || cpu_ns <= START_CPU_NS + MOST_NS_PER_INSTRUCTION * count) {
        return;
    }
    trial->has_warned_of_count = true;
    add_warning("%s took %s of CPU time on %s, but only %s were counted; Valgrind sees no work "
                "before an exec or in the kernel",
                trial->program->name, phrase_time((double)cpu_ns), trial->workload->name,
                phrase_counted(count, "instruction"));
}

/* A solver runs in a process of dacey's, whose start-up must not count. So its count is what a
 * second run in the same process adds to the first. */
bool trial_count_instructions(Trial *trial, double *instructions) {
    uint64_t once = 0;
    uint64_t twice = 0;
    if (!count_runs(trial, 1, &once)) return false;
    *instructions = (double)once;
    warn_if_count_is_small(trial, once);
    if (!trial->program->solver) return true;
    if (!count_runs(trial, 2, &twice)) return false;
    *instructions = twice > once ? (double)(twice - once) : 1;
    return true;
}
