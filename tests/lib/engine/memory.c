/* The two bounds on the engine's memory. */
#include "engine/ordering.h"
#include "support/harness.h"

#include <unistd.h>

TEST(no_work_is_handed_out_behind_too_many_results) {
    Ordering ordering = {0};
    for (size_t i = 0; i < 4; i++) {
        require(ordering_insert(&ordering, NULL, (Work){.kind = WORK_FILES}));
    }
    Chunk *const slow = ordering.oldest;
    Chunk *const done = slow->next;
    slow->state = CHUNK_SOLVING;
    done->state = CHUNK_DONE;
    require(buffer_reserve(&done->lines, 5 << 20));
    ck_assert_ptr_eq(ordering_next_waiting(&ordering), done->next);
    require(buffer_reserve(&done->verdicts, 2 << 20));
    ck_assert_ptr_null(ordering_next_waiting(&ordering));
    slow->state = CHUNK_WAITING; /* what holds the results up must still be done */
    ck_assert_ptr_eq(ordering_next_waiting(&ordering), slow);
    ordering_free(&ordering);
}

static atomic_int solving, overlaps;

static bool note_overlap(const Solver *solver, Workspace *workspace, const Forest *forests,
                         size_t count, uint8_t *verdicts) {
    (void)solver, (void)workspace, (void)forests;
    overlaps += ++solving > 1;
    (void)usleep(5000);
    solving--;
    return memset(verdicts, VERDICT_NO, count);
}

TEST(large_cases_take_turns_when_only_one_fits) {
    static const Solver SOLVER = {
        .name = "slow", .max_side = MAX_SIDE, .bits_per_cell = 8, .external = note_overlap};
    Grove grove = {0};
    Buffer text = {0};
    grove_add_family(&grove, family_named("open"), 256, 24);
    grove_write(&grove, "\n", &text);
    const Input input = input_from_memory(text.data, text.size);
    free(transcribe_job((Job){.inputs = &input,
                              .input_count = 1,
                              .solver = &SOLVER,
                              .threads = 4,
                              .chunk_bytes = 1000,
                              .memory_bytes = 100000}));
    ck_assert_int_eq(overlaps, 0);
    buffer_free(&text);
    grove_free(&grove);
}
