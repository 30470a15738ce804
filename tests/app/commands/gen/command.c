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
    succeed("dacey solve --solver reference a/b/07.in | cmp - a/b/07.ans && ! cmp -s a/b/01.in "
            "a/b/02.in");
    succeed("dacey gen braid --cases 9 --seed 5 | cmp - a/b/01.in");
}

/* Each recipe has more than one of something: rounds of files, batches of forests, words in a row.
 */
static const char *const RECIPES[] = {
    "mixed --size 3 --cases 2 --files 1030",
    "mixed --size 9 --cases 2100 --files 3",
    "mixed --size 200 --cases 50 --files 2",
    "edges --size 8 --cases 30 --files 5",
};

TEST_EACH(the_files_are_the_same_at_any_thread_count_and_from_any_solver, COUNT_OF(RECIPES)) {
    require(setenv("RECIPE", RECIPES[_i], 1) == 0);
    succeed(
        "dacey gen $RECIPE -j 1 --solver queue --out one && dacey run one --answers require &&\n"
        "dacey gen $RECIPE -j 3 --out three && diff -r one three");
    /* As the first release wrote them. */
    if (_i == 0) expect("cat one/* | cksum", 0, "2093466671 31883\n", "");
    expect("dacey gen $RECIPE --seed 2 --out three; find three -name '*~'", 0, "", "replaced");
}

TEST(the_solver_must_take_the_size) {
    expect("dacey gen open --size 4097 --solver reference --out d; echo $?; ls", 0,
           "2\nsample.in\n", "4096");
}

TEST(a_forest_is_appended_as_a_case) {
    const uint64_t rows[] = {0x3, 0x4, 0x7};
    const Forest forest = {.words = rows, .side = 3, .start = {0, 1}, .home = {2, 0}};
    TextBuilder text = {0};
    text_add(&text, "1\n");
    case_append(&text, &forest);
    ck_assert_str_eq(text.items, "1\n3\n.S*\n**.\nH..\n");
    array_free(&text);
}

TEST(its_own_files_are_replaced_with_a_word_and_no_backup_also_in_a_copy) {
    expect("dacey gen maze --files 2 --out first; cp -r first d\n"
           "for recipe in 'maze --seed 2' 'open --size 3' 'mixed --cases 0'; do\n"
           "  dacey gen $recipe --files 2 --out d 2>>log || exit\n"
           "done; ls -A d; cat d/2.in; grep -c 'replaced 4 files' log",
           0, ".dacey-gen\n1.ans\n1.in\n2.ans\n2.in\n0\n3\n", "");
    succeed("touch -d yesterday d/*; dacey gen mixed --cases 0 --files 3 --out d");
    expect("find d -name '*.in' -mmin -9", 0, "d/3.in\n", "");
}

TEST(files_that_are_left_over_are_named_and_stay_its_own) {
    succeed("dacey gen maze --files 3 --out d; echo >>d/2.in; rm d/3.*");
    expect("dacey gen maze --files 10 --out d", 0, "", " 1.in 1.ans 2.ans\n");
    expect("dacey gen open --out d", 0, "", "21 files from an earlier gen: 2.ans 01.in");
    expect("dacey gen open --files 11 --out d; find d -name '*~'", 0, "", "replaced 20 files");
}

TEST(a_gen_that_fails_still_knows_its_files) {
    succeed("dacey gen maze --files 3 --out d");
    expect("(ulimit -f 1; dacey gen maze --files 3 --seed 2 --out d)", 3, "", "File too large");
    expect("dacey gen open --files 3 --out d; find d -name '*~'", 0, "", "replaced 6 files");
}

TEST(a_corpus_without_a_list_loses_nothing) {
    succeed("dacey gen maze --files 2 --out d; cp -r d before; echo notes >d/.dacey-gen");
    expect("dacey gen maze --out d; cat d/..dacey-gen.~1~", 0, "notes\n", "backup");
    expect("dacey gen open --files 2 --out d; find d -name '.[0-9]*' | sort", 0,
           "d/.2.ans.~1~\nd/.2.in.~1~\n", "backup");
    succeed("cmp before/2.in d/.2.in.~1~ && cmp before/2.ans d/.2.ans.~1~");
}

TEST(many_backups_take_few_lines) {
    expect("dacey gen maze --files 9 --out d; rm d/.dacey-gen\n"
           "dacey gen open --files 9 --out d 2>&1 | wc -l; find d -name '*~' | wc -l",
           0, "11\n18\n", "");
    expect("sed -i 's/$/\\r/' d/.dacey-gen; dacey gen maze --files 9 --out d 2>&1 | grep -c backup",
           1, "0\n", "");
}

TEST(a_gen_waits_while_another_writes_to_the_directory) {
    expect("mkdir d; mkfifo said; exec 9>d/.dacey-gen.lock; flock 9\n"
           "dacey gen maze --out d 2>said 9>&- & read -r _ word _ <said; echo $word; ls d\n"
           "rm d/.dacey-gen.lock; exec 9>&-; wait $! && ls -A d",
           0, "waiting\n.dacey-gen\n1.ans\n1.in\n", "");
}

TEST(of_several_gens_at_once_one_leaves_all_the_files) {
    expect("for seed in 1 2 3 4; do dacey gen mixed --cases 20 --files 60 --seed $seed --out "
           "alone/$seed\n"
           "done; for seed in 1 2 3 4; do dacey gen mixed --cases 20 --files 60 --seed $seed --out "
           "d 2>>log & done\n"
           "wait; for seed in 1 2 3 4; do diff -r d alone/$seed >log && echo same; done; :",
           0, "same\n", "");
}

TEST_EACH(other_files_are_backed_up_first, 2) {
    require(setenv("NO_RENAME_FLAGS", _i ? "1" : "0", 1) == 0);
    expect("mkdir d; cp sample.in d/1.in; : >d/1.ans; dacey-faulty gen maze --out d", 0, "",
           "d/.1.in.~1~");
    expect("printf 2 | dd of=d/1.in conv=notrunc status=none; cp d/1.in edited\n"
           "dacey-faulty gen maze --seed 2 --out d; ls -A d",
           0, ".1.ans.~1~\n.1.ans.~2~\n.1.in.~1~\n.1.in.~2~\n.dacey-gen\n1.ans\n1.in\n",
           "d/.1.in.~2~");
    succeed("cmp sample.in d/.1.in.~1~ && cmp edited d/.1.in.~2~ && dacey run --strict d &&\n"
            "dacey gen maze --seed 2 | cmp - d/1.in");
}

TEST(a_renamed_file_is_the_users) {
    expect("dacey gen maze --files 2 --out d; mv d/2.in d/1.in; dacey gen open --out d; ls -A d", 0,
           ".1.ans.~1~\n.1.in.~1~\n.dacey-gen\n1.ans\n1.in\n2.ans\n", "d/.1.in.~1~");
}

TEST(an_equal_file_needs_no_backup_unless_its_cases_get_one) {
    succeed(
        "mkdir d; dacey gen maze | tee d/1.in | dacey solve >d/1.ans; cp -r d e; echo >>e/1.in");
    expect("dacey gen maze --out d; ls -A d", 0, ".dacey-gen\n1.ans\n1.in\n", "");
    expect("dacey gen maze --out e; ls -A e", 0, ".1.ans.~1~\n.1.in.~1~\n.dacey-gen\n1.ans\n1.in\n",
           "renamed");
}

TEST(a_link_to_the_users_file_is_moved_and_its_target_stays) {
    expect("mkdir d; ln -s ../sample.in d/1.in; dacey gen maze --out d; readlink d/.1.in.~1~", 0,
           "../sample.in\n", "renamed");
    ck_assert_str_eq(read_file("sample.in"), SAMPLE);
}

TEST(a_failed_write_moves_nothing) {
    expect("mkdir d; cp sample.in d/1.in; (ulimit -f 1; dacey gen maze --out d); ls -A d", 0,
           "1.in\n", "File too large");
}
