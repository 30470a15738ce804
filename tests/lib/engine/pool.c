#include "engine/dispatcher.h"
#include "files/open.h"
#include "support/harness.h"

#include <pthread.h>
#include <unistd.h>

/* Tiny and large cases, and more of them than a batch holds. */
static Buffer varied_text(const char *line_end) {
    Grove grove = {0};
    Buffer text = {0};
    for (size_t i = 0; i < 3; i++) {
        grove_add_family(&grove, family_named("mixed"), 9, 1100);
        grove_add_family(&grove, family_named("braid"), 70 + 120 * i, 2);
    }
    grove_write(&grove, line_end, &text);
    grove_free(&grove);
    return text;
}

static void expect_same(const Job *job, const char *expected) {
    char *const heard = transcribe_job(*job);
    ck_assert_msg(strcmp(heard, expected) == 0, "differs at %u threads and %u bytes a chunk",
                  job->threads, (unsigned)job->chunk_bytes);
    free(heard);
}

TEST_EACH(cuts_and_threads_change_nothing, 12) {
    static const uint64_t CHUNKS[] = {97, 1000, 4096, 70001};
    Buffer text = varied_text((const char *[]){"\n", "\r\n", "\r"}[_i % 3]);
    if (_i >= 3) mutate(&text, &(Random){(uint64_t)_i});
    write_bytes("varied.in", text.data, text.size);
    const Input inputs[] = {input_from_path("sample.in"), input_from_path("varied.in"),
                            input_from_path("missing.in"), input_from_memory(text.data, text.size),
                            input_from_path("sample.in")};
    Job job = {inputs, COUNT_OF(inputs), solver_named("queue"), .threads = 1};
    char *const expected = transcribe_job(job);
    assert_contains(expected, "No such file or directory;");
    job.solver = solver_default();
    for (size_t i = 0; i < COUNT_OF(CHUNKS); i++) {
        job.chunk_bytes = CHUNKS[i];
        job.threads = (uint32_t[]){1, 2, 3, 16}[(i + _i) % 4];
        job.memory_bytes = i % 2; /* one byte: large cases take turns */
        expect_same(&job, expected);
    }
    free(expected);
    buffer_free(&text);
}

static Input input_from_pipe(int descriptor) {
    require(dup2(descriptor, STDIN_FILENO) == STDIN_FILENO);
    return input_from_path("-");
}

typedef struct {
    int descriptor;
    Buffer text;
} Feed;

static void *dribble(void *argument) {
    const Feed *const feed = argument;
    Random random = {3};
    for (size_t at = 0; at < feed->text.size;) {
        const size_t size =
            min_size(feed->text.size - at, random_between(&random, 1, at < 99 ? 2 : 5000));
        require(write(feed->descriptor, (char *)feed->text.data + at, size) == (ssize_t)size);
        at += size;
    }
    require(close(feed->descriptor) == 0);
    return NULL;
}

static Buffer as_utf16(const Buffer *text) {
    Buffer wide = {0};
    require(buffer_append(&wide, "\xFF\xFE", 2));
    for (size_t i = 0; i < text->size; i++) {
        require(buffer_append(&wide, (char[]){((char *)text->data)[i], 0}, 2));
    }
    return wide;
}

TEST_EACH(a_pipe_equals_a_file, 4) {
    Buffer text = varied_text("\r\n");
    Input input = input_from_memory(text.data, text.size);
    const Job job = {&input, 1, .threads = _i % 2 ? 4 : 1, .memory_bytes = 1};
    char *const expected = transcribe_job(job);
    int ends[2];
    pthread_t writer;
    require(pipe(ends) == 0);
    Feed feed = {ends[1], _i < 2 ? text : as_utf16(&text)};
    require(pthread_create(&writer, NULL, dribble, &feed) == 0);
    input = input_from_pipe(ends[0]);
    expect_same(&job, expected);
    pthread_join(writer, NULL);
    if (_i >= 2) buffer_free(&feed.text);
    buffer_free(&text);
    free(expected);
}

TEST(a_token_ends_workers_that_wait_for_an_idle_pipe) {
    int ends[2];
    require(pipe(ends) == 0);
    const Input inputs[] = {input_from_path("sample.in"), input_from_pipe(ends[0])};
    const Cancel soon = {.deadline_ns = clock_ns() + 500 * NS_PER_MS};
    char *const heard = transcribe_job((Job){inputs, 2, .threads = 4, .cancel = &soon});
    assert_contains(heard, "interrupted;");
    free(heard);
}

static const struct {
    const char *script, *heard;
} MISHAPS[] = {
    {"truncate -s 30 a.in", "changed"},
    {"rm a.in", "No such file"},
    {"rm a.in && mkfifo a.in", "Illegal seek"},
};

TEST_EACH(a_mishap_after_discovery_costs_one_file, 2 * COUNT_OF(MISHAPS)) {
    write_file("a.in", SAMPLE);
    const Input inputs[] = {input_from_path("a.in"), input_from_path("sample.in")};
    succeed(MISHAPS[_i / 2].script);
    char *const heard = transcribe_job((Job){inputs, 2, .threads = 2, .chunk_bytes = _i % 2 * 8});
    assert_contains(heard, MISHAPS[_i / 2].heard);
    assert_contains(heard, ";Y@2 N@5 N@8 Y@11 N@15 ;");
    free(heard);
}

static const char *const CHANGES[][2] = {
    {"cp sample.in new && mv new sample.in", "changed"},
    {"truncate -s -1 sample.in", "changed"},
    {"sleep 0.05; touch -r sample.in old; printf 4 1<>sample.in; touch -r old sample.in",
     "changed"},
    {"sleep 0.05; ln sample.in backup; chmod 600 sample.in", ""},
    {"echo >>sample.in", "changed"},
    {"printf 4 1<>sample.in; touch -d '1 hour ago' sample.in", "changed"},
};

static const char *change;

static bool change_file(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)context, (void)verdicts;
    if (tally->cases == 0) succeed(change);
    return true;
}

static bool keep_fault(void *context, InputTally *tally) {
    *(Fault *)context = tally->fault;
    return true;
}

TEST_EACH(a_file_changed_between_ranges_is_noticed, COUNT_OF(CHANGES)) {
    change = CHANGES[_i][0];
    const Input input = input_from_path("sample.in");
    Fault fault = {0};
    const Job job = {&input,           1,
                     solver_default(), .threads = 1,
                     .chunk_bytes = 8, .sink = {&fault, change_file, keep_fault}};
    ck_assert(engine_run(&job, NULL));
    ck_assert_int_eq(fault.kind, *CHANGES[_i][1] ? FAULT_UNREADABLE : FAULT_NONE);
    assert_contains(fault.cause, CHANGES[_i][1]);
}

typedef struct {
    Dispatcher dispatcher;
    atomic_int holders, most_holders;
} Contest;

static void *contend(void *argument) {
    Contest *const contest = argument;
    for (int i = 0; i < 200; i++) {
        sharing_take_memory(&contest->dispatcher, NULL, 40);
        const int holders = ++contest->holders;
        if (holders > contest->most_holders) contest->most_holders = holders;
        sched_yield();
        contest->holders--;
        sharing_give_back(&contest->dispatcher, 40);
    }
    return NULL;
}

TEST_EACH(the_budget_admits_what_fits_and_at_least_one, 2) {
    const Job job = {.threads = 1, .memory_bytes = _i ? 100 : 10};
    Contest contest = {0};
    dispatcher_start(&contest.dispatcher, &job, NULL);
    pthread_t threads[6];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        require(pthread_create(&threads[i], NULL, contend, &contest) == 0);
    }
    for (size_t i = 0; i < COUNT_OF(threads); i++) pthread_join(threads[i], NULL);
    ck_assert_int_ge(contest.most_holders, 1);
    ck_assert_int_le(contest.most_holders, 1 + _i);
}

static bool note_threads(const Solver *solver, Workspace *workspace, const Forest *forests,
                         size_t count, uint8_t *verdicts) {
    (void)solver, (void)forests;
    return memset(verdicts, workspace->crew.size == 3, count);
}

/* This solver says Yes if the job has the threads that it asked for. */
TEST(only_a_plain_file_is_too_small_for_threads) {
    static const Solver SOLVER = {.name = "count", .max_side = MAX_SIDE, .external = note_threads};
    write_file("x", "1\n2\nS.\n.H\n");
    succeed("gzip -k x");
    const Input inputs[] = {input_from_path("x"), input_from_path("x.gz")};
    expect_same(&(Job){&inputs[0], 1, &SOLVER, .threads = 3}, "N@2 ;");
    expect_same(&(Job){&inputs[1], 1, &SOLVER, .threads = 3}, "Y@2 ;");
}
