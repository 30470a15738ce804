#include "forest/line.h"
#include "support/harness.h"

#include <fnmatch.h>

#define BYTES(literal) literal, sizeof(literal) - 1
#define NBSP "\xC2\xA0"

typedef struct {
    const char *text;
    size_t size;
    const char *heard; /* a pattern, in which * stands for any words */
} Example;

static const Example TOLERATED[] = {
    {BYTES(SAMPLE), "Y@2 N@5 N@8 Y@11 N@15 ;"},
    {BYTES("0\n"), ";"},
    {BYTES("2\r\n2\r\n*.\r\nHS\r\n2\r\n*.\r\nSH\r\n"), "Y@2 N@5 ;"},
    {BYTES("2\r2\r*.\rHS\r2\r*.\rSH\r"), "Y@2 N@5 ;"},
    {BYTES("2\r\n2\n*.\rHS\r\n2\r\n*.\nSH"), "Y@2 N@5 ;"},
    {BYTES("\xEF\xBB\xBF"
           "1\n2\n*.\nHS\n"),
     "Y@2 ;"},
    {BYTES("\xFF\xFE"
           "1\0\r\0\n\0"
           "2\0\n\0*\0\xA0\0.\0\n\0H\0S\0\n\0"),
     "Y@2 ;"},
    {BYTES("\xFE\xFF\xD8\x3C\xDF\xB2\0\n\0"
           "1\0\n\0"
           "2\0\n\0*\0.\0\n\0H\0S"),
     "Y@3 ;"},
    {BYTES("1\n2\n*.\nHS\n\x1A"), "Y@2 ;"},
    {BYTES("1\n2\n*.\nHS\x1A"), "Y@2 ;"},
    {BYTES("\n\n 2 \n\n2\t\n\n * .\n\th" NBSP "s" NBSP "\n \n" NBSP "002\n*\t.\nS\xA0H\n\n"),
     "Y@5 N@10 ;"},
    {BYTES("2016 contest, set 3\n# 12\n*****\n1\n2\n*.\nHS\n"), "Y@5 ;"},
    {BYTES("```text\n1\n2\n*.\nHS\n```\n\n"), "Y@3 ;"},
};

static const Example REFUSED[] = {
    {BYTES(""), "1:1: *empty*"},
    {BYTES("S.\n.H\n1\n2\n*.\nHS\n"), "1:1: *above the count*"},
    {BYTES("\n# nothing\n"), "1:1: *count is missing*"},
    {BYTES("2\n*.\nHS\n"), "2:1: case 1: *count missing*"},
    {BYTES("2\n2\n*.\nHS\n3\nS..\n..\n..H\n"), "Y@2 7:3: case 2: *short*2 cells*3*"},
    {BYTES("1\n2\n* . .\nHS\n"), "3:5: case 1: *long*3 cells*2*"},
    {BYTES("1\n2\n" NBSP "*#\nHS\n"), "3:3: case 1: *'#'*"},
    {BYTES("1\n2\n*\xC3\xA9\nHS\n"), "3:2: case 1: *U+00E9*"},
    {BYTES("1\n2\n*\0\nHS\n"), "3:2: case 1: *0x00*"},
    {BYTES("1\n2\n*.\nH.\n"), "2:1: case 1: *no S*"},
    {BYTES("1\n2\n*.\nS.\n"), "2:1: case 1: *no H*"},
    {BYTES("1\n2\nS.\nHs\n"), "4:2: case 1: *second S*row 1, cell 1*"},
    {BYTES("1\n2\nHH\nS.\n"), "3:2: case 1: *second H*row 1, cell 1*"},
    {BYTES("2\n3\nS..\n..H\n2\n*.\nHS\n"), "5:1: case 1: *few rows*next case*2 of 3*"},
    {BYTES("1\n3\nS..\n"), "4:1: case 1: *few rows*ends*1 of 3*"},
    {BYTES("2\n2\n*.\nHS\n..\n2\n*.\nHS\n"), "5:1: case 1: *too many*"},
    {BYTES("2\n2\n*.\nHS\n"), "Y@2 5:1: case 2: *fewer cases*line 1*2*"},
    {BYTES("1\n2\n*.\nHS\n2\n*.\nHS\n"), "Y@2 5:1: case 2: *more cases*line 1*1*"},
    {BYTES("1\n2\n*.\nHS\n2\n?\n"), "Y@2 5:1: case 2: *more cases*line 1*1*"},
    {BYTES("1\n2\n*.\nHS\nend\n"), "Y@2 5:1: *after the last case*'e'*"},
    {BYTES("2\n2\n*.\nHS\n```\n2\n*.\nHS\n"), "Y@2 6:1: case 2: *after a closing*"},
    {BYTES("1\n2 2\n*.\nHS\n"), "2:3: case 1: *alone*'2'*"},
    {BYTES("1\n1\nS\n"), "2:1: case 1: *at least 2*"},
    {BYTES("1\n16385\n"), "2:1: case 1: *limit*16384*"},
    {BYTES("1\n18446744073709551618\n*.\nHS\n"), "2:1: case 1: *limit*16384*"},
    {BYTES("18446744073709551617\n2\n*.\nHS\n"), "1:1: *count*too large*"},
    {BYTES("9000000000000\n16384\n"), "3:1: case 1: *few rows*0 of 16384*"},
    {BYTES("\x1F\x8B\x08\0"), "1:1: *gzip*"},
    {BYTES("PK\x03\x04"), "1:1: *zip file*"},
    {BYTES("1\0\n\0"), "1:1: *UTF-16LE*"},
    {BYTES("\0"
           "1\0\n"),
     "1:1: *UTF-16BE*"},
    {BYTES("12\0\n"), "1:3: *NUL*"},
};

/* Whole, and cut at every possible distance. */
static void expect_heard(const Example *example) {
    const Input input = input_from_memory(example->text, example->size);
    for (size_t chunk = 0; chunk <= min_size(example->size, 40); chunk++) {
        char *const heard =
            transcribe_job((Job){&input, 1, .threads = 1 + chunk % 3, .chunk_bytes = chunk});
        ck_assert_msg(fnmatch(example->heard, heard, 0) == 0, "heard %s", heard);
        free(heard);
    }
}

TEST_EACH(files_as_people_save_them, COUNT_OF(TOLERATED)) {
    expect_heard(&TOLERATED[_i]);
}

TEST_EACH(faults_have_a_place_and_a_cause, COUNT_OF(REFUSED)) {
    expect_heard(&REFUSED[_i]);
}

/* U+2E2E is two bytes that each look like a cell, in a block of text that is otherwise ASCII. */
TEST_EACH(a_wide_character_of_utf16_is_no_cell, 2) {
    static const char TEXT[] = "1\n8\nS.......\n........\n........\n........\n........\n";
    char wide[2 * sizeof TEXT] = "";
    wide[_i] = '\xFF';
    wide[1 - _i] = '\xFE';
    for (size_t i = 0; TEXT[i]; i++) wide[2 + 2 * i + (size_t)_i] = TEXT[i];
    memset(&wide[2 + 2 * 15], '.', 2);
    const Input input = input_from_memory(wide, sizeof wide);
    char *const heard = transcribe_job((Job){&input, 1, .threads = 1});
    assert_contains(heard, "4:3: case 1: unknown character");
    assert_contains(heard, "U+2E2E");
    free(heard);
}

TEST_EACH(a_line_may_hold_one_mebibyte, 2) {
    static char text[MAX_LINE_BYTES + 64];
    const int size = snprintf(text, sizeof text, "1\n2\n*.\n%*s\r\n", MAX_LINE_BYTES + _i, "HS");
    const Input input = input_from_memory(text, (size_t)size);
    char *const heard = transcribe_job((Job){&input, 1, .threads = 2, .chunk_bytes = 300000});
    ck_assert(fnmatch(_i ? "4:1: case 1: *1 MiB*" : "Y@2 ;", heard, 0) == 0);
    free(heard);
}

static const uint32_t SIDES[] = {2,  3,  9,  10, 15, 16, 17,  29,  30,
                                 31, 32, 33, 63, 64, 65, 128, 129, 257};

TEST_EACH(the_vector_path_equals_the_general_one, COUNT_OF(SIDES)) {
    Random random = {(uint64_t)_i};
    const char *problem = NULL;
    for (int round = 0; round < 6000 / (int)SIDES[_i] && !problem; round++) {
        Grove grove = {0};
        Buffer text = {0};
        Generator generator = generator_start(family_at(round % 3), SIDES[_i], 1, (uint64_t)round);
        for (int i = 0; i < 3 && generator_next(&generator); i++) {
            grove_add(&grove, &generator.forest);
        }
        grove_write_as(&grove, layout_at(round % 2 ? (size_t)round / 2 : random_below(&random, 2)),
                       &text);
        if (round % 5) mutate(&text, &random);
        problem =
            check_parser(text.data, text.size, random_between(&random, 16, 2 * text.size), NULL);
        generator_free(&generator);
        buffer_free(&text);
        grove_free(&grove);
    }
    assert_no_problem(problem);
}

static const char *const TAKEN_WHOLE[] = {
    "3\n2\nS.\n.H\n3\n.S*\n...\n*H.\n3\r\nH.S\r\n*..\r\n.*.\r\n",
    "2\n2\nS.\n.H\n 4 \n .s*. \n .... \n *h.. \n ..*.\r\r\n\n",
    "2\n2\nS.\n.H\n3\r. S *\r\r. . .\n\t*\th\t. \n\n",
};

/* Every byte value in every place of a case that the vector path would take. */
TEST_EACH(no_single_byte_slips_through, COUNT_OF(TAKEN_WHOLE)) {
    char text[64];
    const size_t size = (size_t)snprintf(text, sizeof text, "%s", TAKEN_WHOLE[_i]);
    const char *problem = NULL;
    for (size_t at = 10; at < size && !problem; at++) {
        const char original = text[at];
        for (int byte = 0; byte < 256 && !problem; byte++) {
            text[at] = (char)byte;
            problem = check_parser(text, size, size + 1, NULL);
        }
        text[at] = original;
    }
    assert_no_problem(problem);
}
