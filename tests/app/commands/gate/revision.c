/* --base-ref, on repositories that each test makes. A base that prints its header's word shows,
 * as its wrong verdict, which revision it was built from; nothing needs to be timed. */
#include "support/harness.h"
#include "support/prelude.h"

#define PROGRAM                                                                                    \
    "#include <stdio.h>\n#include \"word.h\"\nint main(void) { return puts(WORD) < 0; }\n"

/* `word WORD FILE` writes such a header, and `commit FOLDER` commits all that is there. */
static void set_up(void) {
    write_file("gitconfig",
               "[user]\nname = a\nemail = a@example.com\n[init]\ndefaultBranch = main\n"
               "[protocol \"file\"]\nallow = always\n");
    write_file(
        "bin/word",
        "#!/bin/sh\nmkdir -p \"$(dirname \"$2\")\"; echo \"#define WORD \\\"$1\\\"\" >\"$2\"\n");
    write_file("bin/commit",
               "#!/bin/sh\ncd \"$1\" && git init -q && git add -A && git commit -qm more\n");
    write_file("r/src/s.c", PROGRAM);
    char here[PATH_MAX];
    require(getcwd(here, sizeof here));
    require(setenv("GIT_CONFIG_GLOBAL", formatted("%s/gitconfig", here), 1) == 0 &&
            setenv("GIT_CONFIG_NOSYSTEM", "1", 1) == 0 &&
            setenv("GIT_CEILING_DIRECTORIES", here, 1) == 0 &&
            setenv("CASES", formatted("%s/sample.in", here), 1) == 0 &&
            setenv("PATH", formatted("%s/bin:%s", here, getenv("PATH")), 1) == 0);
    succeed("chmod +x bin/*; word old r/src/word.h; commit r");
}

#define GATE "dacey gate \"$CASES\" -q --candidate-program "
#define assert_base_says(script, word)                                                             \
    assert_contains(expect(script, 1, NULL, "").out, "expected Yes, got " word "\n")

/* src/word.h then only passes on the word of lib/inner, a submodule of a submodule. */
static void add_submodules(void) {
    succeed("word deep inner/word.h; commit inner; git init -q lib\n"
            "git -C lib submodule -q add ../inner inner; commit lib\n"
            "git -C r submodule -q add --name library ../lib 'my lib'; git -C r submodule -q "
            "update --init --recursive\n"
            "echo '#include \"../my lib/inner/word.h\"' >r/src/word.h; commit r");
}

#define STATE "find . -type f -exec md5sum {} + | sort"

TEST(the_base_is_the_whole_checkout_and_the_repository_stays_as_it_is) {
    set_up();
    add_submodules();
    write_file("hook", "#!/bin/sh\ntouch \"$CASES.hook\"\n");
    succeed("cd r; echo '* export-ignore' >.gitattributes; commit .\n"
            "word dirty 'my lib/inner/word.h'; word staged src/word.h; git add src\n"
            "git config core.splitIndex true; git config core.sparseCheckout true\n"
            "echo /src/s.c >.git/info/sparse-checkout; install ../hook "
            ".git/hooks/post-index-change; " STATE " >../before");
    assert_base_says("cd r/src; " GATE "s.c --base-ref main", "deep");
    succeed("cd r; " STATE " | cmp - ../before && test ! -e ../sample.in.hook");
}

TEST(a_submodule_is_found_after_a_change_removes_it_and_from_a_linked_work_tree) {
    set_up();
    add_submodules();
    succeed(
        "cd r; git worktree add -q ../linked; git rm -q 'my lib'; word new src/word.h; commit .");
    assert_base_says(GATE "r/src/s.c --base-ref HEAD^", "deep");
    /* These are as a git hook has them. */
    assert_base_says("cd linked; GIT_DIR=$(git rev-parse --git-dir) GIT_INDEX_FILE=index " GATE
                     "src/s.c --base-ref HEAD",
                     "deep");
    assert_base_says(GATE "linked/src/s.c --base-ref HEAD^", "old");
}

TEST(a_submodule_that_the_clone_lacks_is_named) {
    set_up();
    add_submodules();
    succeed("cd 'r/my lib'; touch more; commit .; git push -q origin HEAD:later; cd ..; commit .\n"
            "cd ..; git -C lib checkout -qB main later; git clone -q r plain\n"
            "git clone -q --recurse-submodules --shallow-submodules file://$PWD/r shallow");
    expect(GATE "shallow/src/s.c --base-ref HEAD^", 2, "",
           "my lib lacks the base's commit; run `git fetch");
    assert_base_says(GATE "plain/src/s.c --base-ref HEAD~2", "old");
    expect(GATE "plain/src/s.c --base-ref HEAD", 1, NULL, "");
    expect("git -C plain rm -q 'my lib'; " GATE "plain/src/s.c --base-ref HEAD", 1, NULL,
           "without its submodule my lib");
}

TEST(a_revision_stays_text) {
    set_up();
    succeed("cd r; git update-ref refs/heads/-x HEAD; git branch '$(touch${IFS}hit)'; word new "
            "src/word.h; commit .");
    assert_base_says(GATE "r/src/s.c --base-ref -x", "old");
    assert_base_says(GATE "r/src/s.c --base-ref '$(touch${IFS}hit)'", "old");
    assert_base_says(GATE "r/src/s.c --base-ref :/more", "new");
    expect(GATE "r/src/s.c --base-ref main:src", 2, "", "no commit 'main:src'");
    expect(GATE "r/src/s.c --base-ref --all", 2, "", "no commit '--all'");
    expect(GATE "r/src/s.c --base-ref ^main", 2, "", "no commit '^main'");
    expect("find . -name hit", 0, "", "");
}

TEST(what_git_does_not_know_is_bad_usage_with_a_remedy) {
    set_up();
    succeed("word new r/src/word.h; commit r; git -C r branch other; cp r/src/* .\n"
            "git clone -q --depth 1 file://$PWD/r shallow; git clone -q r whole");
    expect(GATE "shallow/src/s.c --base-ref HEAD^", 2, "", "git fetch --unshallow");
    expect(GATE "whole/src/s.c --base-ref other", 2, "", "'origin/other'");
    expect("mkdir out; cp s.c out; " GATE "out/s.c --base-ref main", 2, "", "not a git repository");
    expect("ln -s $PWD/r/src/s.c r/link.c; commit r; " GATE "r/link.c --base-ref main", 2, "",
           "link out of its checkout");
    expect(GATE "r/src/lost.c --base-ref main --skip-broken-base", 2, "", "lost.c: No such file");
    expect("dacey gate --candidate true --base-ref main", 2, "", "needs a --candidate-program");
    expect(GATE "r/src/s.c --base-ref main --base true", 2, "", "exactly one of");
}

TEST(a_new_source_is_a_broken_base_but_a_product_of_the_build_is_a_mistake) {
    set_up();
    succeed("cd r/src; word 'Yes No No Yes No' word.h; cp s.c new.c; cp s.c made.c; echo made.c "
            ">.gitignore; cc s.c -o s");
    assert_contains(expect(GATE "r/src/new.c --base-ref main", 1, NULL, "").out, "new.c is new");
    expect(GATE "r/src/new.c --base-ref main --skip-broken-base --markdown m", 0, "", "warning: ");
    assert_contains(read_file("m"), "new.c is new");
    expect(GATE "r/src/s --base-ref main --skip-broken-base", 2, "", "not kept in git");
    expect(GATE "r/src/made.c --base-ref main --skip-broken-base", 2, "", "not kept in git");
    expect("word No r/src/word.h; " GATE "r/src/new.c --base-ref main --skip-broken-base", 1, NULL,
           "");
}

TEST(a_folder_is_taken_from_the_revision_with_the_flags_of_the_candidate) {
    set_up();
    write_file(
        "c.yaml",
        "gate: {candidate: {program: r/src, flags: ['-DFLAG=\"flagged\"']}, base_ref: HEAD^}\n");
    succeed("echo '#define WORD FLAG' >r/src/word.h; commit r; word new r/src/word.h; commit r");
    assert_base_says("dacey gate sample.in -q -c c.yaml", "flagged");
    assert_base_says("cd r/src; " GATE ". --base-ref HEAD~2", "old");
    succeed(
        "rm r/src/word.h; word kept r/include/word.h; commit r; word dirty r/include/word.h\n"
        "echo \"gate: {candidate: {program: r/src/s.c, flags: [-I$(pwd -P)/r/include]}}\" >c.yaml");
    assert_base_says("dacey gate sample.in -q -c c.yaml --base-ref main", "kept");
}

TEST(a_base_on_the_command_line_replaces_that_of_the_config) {
    set_up();
    write_file("ref.yaml", "gate: {base_ref: main}\n");
    write_file("base.yaml", "gate: {base: {command: echo config}}\n");
    assert_base_says(GATE "r/src/s.c -c ref.yaml", "old");
    assert_base_says(GATE "r/src/s.c -c ref.yaml --base 'echo flag'", "flag");
    assert_base_says(GATE "r/src/s.c -c base.yaml --base-ref main", "old");
}
