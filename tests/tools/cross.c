/* The solvers and the parser against their models, for a build that has no Check to link. */
#include "support/model.h"

#include "base/clock.h"
#include "lib/solver/route_model.h"

#include <stdio.h>

static uint32_t passed, failed;

static void tally(const char *problem) {
    if (problem) (void)fprintf(stderr, "%s\n", problem);
    *(problem ? &failed : &passed) += 1;
}

static void check_text(const Grove *grove, Layout layout, Random *random) {
    Buffer text = {0};
    grove_write_as(grove, layout, &text);
    for (int i = 0; i < 3; i++) {
        tally(check_parser(text.data, text.size, 4096, NULL));
        tally(check_validation(text.data, text.size, 0));
        mutate(&text, random);
    }
    buffer_free(&text);
}

/* What a 32-bit processor could cut short. */
static void check_widths(void) {
    const uint64_t five_seconds = 5 * NS_PER_SECOND;
    tally(max_size(five_seconds, 1) == five_seconds ? NULL : "max_size cuts its operand");
    tally(min_size(five_seconds, 2 * five_seconds) == five_seconds ? NULL : "min_size cuts both");
    tally(min_size(UINT64_C(1) << 32, 7) == 7 ? NULL : "min_size cuts its operand");
    tally(sizeof(off_t) == 8 && sizeof(time_t) == 8 ? NULL : "file sizes or dates have 32 bits");
}

int main(void) {
    static const uint32_t SIDES[] = {4, 15, 16, 17, 20, 30, 31, 32, 33, 63, 64, 65, 129};
    Random random = {1};
    Grove grove = {0};
    check_widths();
    grove_add_all(&grove, 2);
    grove_add_all(&grove, 3);
    tally(check_solvers(&grove));
    for (size_t i = 0; family_at(i); i++) {
        for (size_t j = 0; j < COUNT_OF(SIDES); j++) {
            grove_add_family(&grove, family_at(i), SIDES[j], SIDES[j] <= 64 ? 140 : 10);
            check_text(&grove, layout_at(i + j), &random);
            tally(check_routes(&grove, &(size_t){0}));
            tally(check_solvers(&grove));
        }
    }
    printf("%u passed, %u failed\n", passed, failed);
    return failed > 0;
}
