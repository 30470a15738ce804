/* Batches that are filled from many inputs. */
#include "input/source.h"
#include "support/harness.h"

#include <fnmatch.h>
#include <unistd.h>

static Input text_input(const char *text) {
    return input_from_memory(text, strlen(text));
}

/* Each ends in a way that could leave something behind in the batch, or take something from it. */
static const char *const NEIGHBOURS[] = {
    SAMPLE,
    "2\n2\n*.\nHS\n3\nS..\n..\n..H\n",
    "1\n..\n",
    "2\n2\n*.\nHS\n..\n",
    "3\n2\n*.\nHS\n",
    "1\n2\n*.\nHS\n2\nS.\n.H\n",
    "1\n300\n",
    "1\n3\nS..\n",
    "0\n",
    "",
};

TEST_EACH(a_bad_input_does_not_touch_its_neighbours, 3) {
    enum { COUNT = 900 };
    static Input inputs[COUNT];
    Buffer expected = {0};
    Random random = {(uint64_t)_i};
    for (size_t i = 0; i < COUNT; i++) {
        inputs[i] = text_input(NEIGHBOURS[i % 2 ? 0 : random_below(&random, COUNT_OF(NEIGHBOURS))]);
        char *const alone = transcribe_job((Job){.inputs = &inputs[i],
                                                 .input_count = 1,
                                                 .solver = solver_named("reference"),
                                                 .threads = 1});
        require(buffer_append(&expected, alone, strlen(alone) + (i + 1 == COUNT)));
        free(alone);
    }
    char *const together =
        transcribe_job((Job){.inputs = inputs, .input_count = COUNT, .threads = 1 + 2 * _i});
    ck_assert(strcmp(together, expected.data) == 0);
    free(together);
    buffer_free(&expected);
}

static size_t calls, largest_call;

/* Says Yes to all, but fails on a forest of side 4. */
static bool solve_fussily(const Solver *solver, Workspace *workspace, const Forest *forests,
                          size_t count, uint8_t *verdicts) {
    calls++;
    largest_call = max_size(largest_call, count);
    memset(verdicts, VERDICT_YES, count);
    for (size_t i = 0; i < count; i++) {
        require(forests[i].side <= solver->max_side);
        if (forests[i].side == 4) {
            (void)snprintf(workspace->failure, sizeof workspace->failure, "not 4");
        }
    }
    return !*workspace->failure;
}

static const Solver FUSSY = {.name = "fussy", .max_side = 4, .external = solve_fussily};

TEST(small_inputs_fill_a_batch_together) {
    static Input inputs[100];
    for (size_t i = 0; i < COUNT_OF(inputs); i++) inputs[i] = text_input(SAMPLE);
    free(transcribe_job(
        (Job){.inputs = inputs, .input_count = COUNT_OF(inputs), .solver = &FUSSY, .threads = 1}));
    ck_assert(calls == 1 && largest_call == 500);
}

TEST(a_failed_call_and_a_size_limit_cost_only_their_own_input) {
    const Input inputs[] = {
        text_input("1\n2\n*.\nHS\n"), text_input("1\n4\nSH..\n....\n....\n....\n"),
        text_input("3\n2\n*.\nHS\n5\nSH...\n.....\n.....\n.....\n.....\n2\n*.\nHS\n"),
        text_input("1\n2\n*.\nHS\n")};
    char *const heard = transcribe_job(
        (Job){.inputs = inputs, .input_count = COUNT_OF(inputs), .solver = &FUSSY, .threads = 1});
    ck_assert_msg(fnmatch("Y@2 ;not 4;Y@2 5:1: case 2: *fussy*up to 4*;Y@2 ;", heard, 0) == 0,
                  "heard %s", heard);
    free(heard);
}

static bool ignore_verdicts(void *context, InputTally *tally, const Verdicts *verdicts) {
    (void)context, (void)tally, (void)verdicts;
    return true;
}

static bool keep_solving_time(void *context, InputTally *tally) {
    ((uint64_t *)context)[tally->index] = tally->timing.solve_ns;
    return true;
}

/* The batch's time is whatever it is; only its division is checked. */
TEST(an_input_is_charged_for_its_share_of_the_cells) {
    const Input inputs[] = {text_input("1\n2\n*.\nHS\n"), text_input("0\n"),
                            text_input("1\n4\nSH..\n....\n....\n....\n")};
    uint64_t times[3];
    const Job job = {
        .inputs = inputs,
        .input_count = 3,
        .solver = solver_default(),
        .threads = 1,
        .sink = {.context = times, .verdicts = ignore_verdicts, .finish = keep_solving_time}};
    ck_assert(engine_run(&job, NULL));
    ck_assert(times[0] > 0 && times[1] == 0 && times[2] / 4 == times[0]);
}

static size_t piece_size, prefetches;
static bool is_slow;

/* Gives `piece_size` bytes at a time, and each time seems to have ended. */
static bool read_in_pieces(Source *source, char *bytes, size_t room, size_t *got, Fault *fault) {
    if (is_slow) (void)usleep(1000);
    if (!MEMORY_SOURCE.read(source, bytes, min_size(room, piece_size), got, fault)) return false;
    source->ending = *got > 0 ? SOURCE_SEEMS_ENDED : SOURCE_ENDED;
    return true;
}

static void count_prefetch(Source *source, const Input *input) {
    (void)source, (void)input;
    prefetches++;
}

static const SourceType PIECES = {.read = read_in_pieces, .prefetch = count_prefetch};

TEST(a_short_read_is_not_taken_for_the_end) {
    Input input = text_input(SAMPLE);
    input.source_type = &PIECES;
    for (piece_size = 1; piece_size <= input.size; piece_size++) {
        char *const heard = transcribe_job((Job){.inputs = &input, .input_count = 1, .threads = 1});
        ck_assert_str_eq(heard, "Y@2 N@5 N@8 Y@11 N@15 ;");
        free(heard);
    }
}

TEST(reads_that_sleep_make_the_rest_of_a_chunk_be_prefetched) {
    Input inputs[40];
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        inputs[i] = text_input(SAMPLE);
        inputs[i].source_type = &PIECES;
    }
    piece_size = SIZE_MAX;
    is_slow = true;
    free(transcribe_job((Job){.inputs = inputs, .input_count = COUNT_OF(inputs), .threads = 1}));
    ck_assert(prefetches >= 30 && prefetches < 40);
}
