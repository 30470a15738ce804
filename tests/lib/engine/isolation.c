/* Workers that have descriptors of their own. */
#include "base/thread.h"
#include "files/open.h"
#include "input/source.h"
#include "support/harness.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

enum { FILES = 600, THREADS = 3 };

typedef struct {
    uint64_t cases[FILES], yes[FILES], parts[FILES];
    atomic_uint finished, failed, closed;
} Heard;

static bool add_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    Heard *const heard = context;
    for (size_t i = 0; i < verdicts->count; i++) heard->yes[tally->index] += verdicts->values[i];
    heard->parts[tally->index]++;
    heard->cases[tally->index] += verdicts->count;
    return true;
}

static bool add_file(void *context, InputTally *tally) {
    Heard *const heard = context;
    heard->finished++;
    heard->failed += tally->fault.kind != FAULT_NONE;
    return true;
}

static void count_close(void *context, uint32_t worker) {
    require(worker > 0 && worker < THREADS);
    ((Heard *)context)->closed++;
}

/* Every `place`th file is the odd one. Returns what several workers hear, which is what one does.
 */
static const Heard *hear_alike(Input odd, size_t place) {
    static Input inputs[FILES];
    for (size_t i = 0; i < FILES; i++) {
        inputs[i] = i % place == place - 1 ? odd : input_listed("sample.in");
    }
    static Heard heard[2];
    memset(heard, 0, sizeof heard);
    for (size_t i = 0; i < 2; i++) {
        const Sink sink = {&heard[i], add_verdicts, add_file, .is_concurrent = true,
                           .close_files = count_close};
        ck_assert(engine_run(&(Job){inputs, FILES, solver_default(), .threads = i ? THREADS : 1,
                                    .chunk_bytes = 20000, .sink = sink},
                             NULL));
        ck_assert(heard[i].finished == FILES && heard[i].failed == 0);
    }
    ck_assert_mem_eq(heard[0].cases, heard[1].cases, sizeof heard->cases);
    ck_assert_mem_eq(heard[0].yes, heard[1].yes, sizeof heard->yes);
    return &heard[1];
}

/* Ordinary workers would cut it into batches or ranges, and hand it to one another. */
TEST_EACH(an_isolated_worker_takes_a_small_file_whole, 2) {
    succeed("dacey gen mixed --size 3 --cases 5000 >x");
    const Heard *const heard = hear_alike(_i ? input_listed("x") : input_from_path("x"), 97);
    ck_assert(heard->closed > 0 && heard->parts[96] == 1);
}

static const char *const BIG_FILES[] = {
    "dacey gen mixed --size 9 --cases 5000 >x",
    "dacey gen mixed --size 9 --cases 5000 | gzip -1 >x",
    "dacey gen maze --size 700 --cases 2 >x",
};

TEST_EACH(a_big_file_is_left_to_ordinary_workers, 2 * COUNT_OF(BIG_FILES)) {
    succeed(BIG_FILES[_i / 2]);
    const Heard *const heard = hear_alike(input_listed("x"), _i % 2 ? 200 : FILES);
    ck_assert(heard->closed > 0 && heard->parts[FILES - 1] > 1);
}

static bool read_short(Source *source, char *bytes, size_t room, size_t *got, Fault *fault) {
    const bool is_read = MEMORY_SOURCE.read(source, bytes, room, got, fault);
    if (source->ending == SOURCE_HAS_MORE) source->ending = SOURCE_SEEMS_ENDED;
    return is_read;
}

static size_t refuse_peek(const Source *source, uint64_t position, char *bytes, size_t room) {
    (void)source, (void)position, (void)bytes, (void)room;
    abort();
}

/* Short reads can make a big file seem small. Another worker would read its bands from whatever
 * file has the same descriptor there. */
TEST(an_isolated_worker_offers_no_bands) {
    const char *const text = succeed("dacey gen open --size 700 --cases 1").out;
    Input input = input_from_memory(text, strlen(text));
    input.source_type =
        &(SourceType){.open = MEMORY_SOURCE.open, .read = read_short, .peek = refuse_peek};
    ck_assert_uint_eq(hear_alike(input, FILES)->cases[FILES - 1], 1);
}

TEST(a_job_with_a_pipe_is_not_isolated) {
    Input pipe = input_from_path("sample.in");
    pipe.kind = INPUT_STREAM;
    ck_assert_uint_eq(hear_alike(pipe, 300)->closed, 0);
}

static void refuse_call(uint32_t number) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog filter = {COUNT_OF(steps), steps};
    require(prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
            prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter) == 0);
}

/* As a container may. */
TEST(a_system_may_refuse_to_isolate_or_to_place_a_thread) {
    refuse_call(SYS_unshare);
    refuse_call(SYS_sched_setaffinity);
    succeed(BIG_FILES[1]);
    ck_assert_uint_gt(hear_alike(input_listed("x"), 400)->closed, 0);
}

static void *note_cpus(void *cpus) {
    require(sched_getaffinity(0, sizeof(cpu_set_t), cpus) == 0);
    return NULL;
}

TEST(a_new_thread_may_use_all_the_cpus_of_its_creator) {
    cpu_set_t cpus[3];
    pthread_t thread;
    (void)note_cpus(&cpus[0]);
    ck_assert(thread_start(&thread, note_cpus, &cpus[1], false) && pthread_join(thread, NULL) == 0);
    (void)note_cpus(&cpus[2]);
    ck_assert(CPU_EQUAL(&cpus[0], &cpus[1]) && CPU_EQUAL(&cpus[0], &cpus[2]));
}

/* The answers of the big file stay open from one worker to the next. */
TEST(a_run_checks_and_saves_a_mixed_tree_under_a_low_limit_on_files) {
    succeed("dacey gen mixed --size 4 --cases 3 --files 400 --solver queue --out t/a\n"
            "dacey gen mixed --size 9 --cases 9000 --solver queue --out t/b; cp -r t/a t/c");
    succeed("ulimit -n 34; dacey run -q -j 3 --answers require t --verdicts v\n"
            "for x in a/007 b/1 c/400; do cmp t/$x.ans v/$x.out || exit; done");
    assert_contains(shell("ulimit -n 34; dacey run -j 3 --answers require t").out, "801 passed");
}
