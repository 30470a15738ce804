#include "generate/write.h"
#include "support/harness.h"

/* These bytes are promised for every release. */
TEST(generated_cases_never_change) {
    expect("for family in mixed open critical maze braid spiral comb stairs rooms; do\n"
           "  for size in 2 5 20 67; do dacey gen $family --cases 30 --size $size --seed 42; done "
           "| cksum\n"
           "done\n"
           "dacey gen mixed --cases 9 --size 9 --seed 1 --files 12 --out d && cat d/*.in | cksum",
           0,
           "4281358252 61811\n"
           "3792295793 150672\n"
           "1683310299 150672\n"
           "117316760 150672\n"
           "500505623 150672\n"
           "2861304693 150672\n"
           "3335867646 150672\n"
           "1220168155 150672\n"
           "101336527 150672\n"
           "2291767640 4788\n",
           "");
}

TEST(generated_files_come_with_their_answers) {
    expect("dacey gen braid --cases 9 --seed 5 --files 10 --out a/b && ls a/b | sed -n '1,2p;$p'",
           0, "01.ans\n01.in\n10.in\n", "");
    succeed("dacey solve a/b/07.in | cmp - a/b/07.ans && ! cmp -s a/b/01.in a/b/02.in");
    succeed("dacey gen braid --cases 9 --seed 5 | cmp - a/b/01.in");
}

TEST(a_forest_is_appended_as_a_case) {
    const uint64_t rows[] = {0x3, 0x4, 0x7};
    const Forest forest = {.words = rows, .side = 3, .start = {0, 1}, .home = {2, 0}};
    Buffer text = {0};
    ck_assert(buffer_append(&text, "1\n", 2) && case_append(&text, &forest));
    ck_assert(buffer_append(&text, "", 1));
    ck_assert_str_eq(text.data, "1\n3\n.S*\n**.\nH..\n");
    buffer_free(&text);
}
