#include "files/open.h"
#include "input/reader.h"
#include "support/harness.h"

#define STATUSES " --csv - | cut -d, -f1,2,3 | tail -n +2"

static const char *const PACKERS[] = {"gzip", "zstd -q"};

static void pack_with(int index) {
    require(setenv("PACK", PACKERS[index], 1) == 0);
}

/* The text is several reads long, and is cut into members in the middle of a line. */
TEST_EACH(files_pipes_and_members_give_the_plain_verdicts, COUNT_OF(PACKERS)) {
    pack_with(_i);
    succeed(
        "dacey gen mixed --cases 5000 --solver queue --out . && $PACK <1.in >whole || exit\n"
        "{ head -c 1001 1.in | $PACK; $PACK </dev/null; tail -c +1002 1.in | $PACK; } >members\n"
        "{ printf '\\xFF\\xFE'; iconv -t UTF-16LE 1.in; } | $PACK >wide\n"
        "for file in whole members wide; do dacey solve -j 3 $file | cmp - 1.ans && dacey solve "
        "<$file | cmp - 1.ans &&\n"
        "  dd if=$file bs=3 count=99 status=none | cat - <(tail -c +298 $file) | dacey solve | cmp "
        "- 1.ans || exit; done");
    expect("$PACK <sample.in >s; dacey validate s; dacey explain s --case 3 --extract -", 0,
           "1 of 1 file valid\n1\n2\nS.\n.H\n", "");
}

/* Files under /proc come a page at a time, as those of some network file systems do. */
TEST(a_short_read_before_the_known_end_is_not_the_end) {
    const Input input = input_from_path("/proc/self/smaps");
    Reader reader = {0};
    Fault fault;
    ck_assert(reader_open(&reader, &input, NULL, &fault) && reader_fill(&reader, &fault));
    ck_assert(reader.position > 0 && !reader.text.is_last);
    reader_free(&reader);
}

TEST(padding_and_skippable_frames_are_no_damage) {
    expect("{ gzip <sample.in; head -c 999 /dev/zero; } | dacey solve", 0, SAMPLE_VERDICTS, "");
    expect("{ printf '\\x50\\x2A\\x4D\\x18\\2\\0\\0\\0hi'; zstd <sample.in; } | dacey solve", 0,
           SAMPLE_VERDICTS, "");
}

TEST_EACH(data_cut_anywhere_is_an_error, COUNT_OF(PACKERS)) {
    pack_with(_i);
    succeed(
        "$PACK <sample.in >whole; mkdir d; for ((n = 4; n < $(wc -c <whole); n++)); do head -c $n "
        "whole >d/$n.in; done\n"
        "dacey run d -q 2>log; [ $? = 3 ] && [ $(grep -c 'data is cut short' log) = $((n - 4)) ]");
    expect("dacey solve sample.in | $PACK | head -c -1 >sample.ans; dacey run sample.in -q", 3, "",
           "sample.ans: the ");
}

TEST_EACH(damage_is_named_and_not_the_text_that_it_gives, COUNT_OF(PACKERS)) {
    pack_with(_i);
    succeed("dacey gen mixed --cases 2000 | $PACK >whole; mkdir d\n"
            "for at in 200 1000 5000 20000; do cp whole d/$at.in; printf xyz | dd of=d/$at.in bs=1 "
            "seek=$at conv=notrunc status=none; done\n"
            "cat whole sample.in >d/trailing.in\n"
            "dacey run d -q 2>log; [ $? = 3 ] && [ $(grep -c 'data is c' log) = 5 ] || { cat log; "
            "exit 1; }");
}

TEST(bytes_after_gzip_data_are_named) {
    expect("{ gzip <sample.in; echo; } | dacey solve", 3, SAMPLE_VERDICTS,
           "other bytes follow its end");
}

TEST(explain_reads_on_to_the_checksum) {
    expect("dacey gen mixed --cases 3000 | gzip | head -c -8 >x; printf '\\0\\0\\0\\0\\0\\0\\0\\0' "
           ">>x; dacey explain x",
           3, "", "the gzip data is corrupt");
}

TEST(what_expands_without_end_meets_a_limit) {
    succeed("set +o pipefail; yes '' | head -c 20000000 | zstd >blanks; yes Yes | head -c 20000000 "
            "| zstd >sample.ans");
    expect("head -c 9000000 /dev/zero | tr '\\0' . | gzip | dacey solve", 3, "",
           "longer than the limit of 1 MiB");
    expect("dacey solve blanks", 3, "", "blanks: it expands past the limit of 16 MiB");
    expect("dacey run --files-from blanks", 3, "", "blanks: it expands past the limit of 16 MiB");
    expect("dacey run sample.in -q", 3, "", "sample.ans: it expands past the limit of 16 MiB");
    expect("cat sample.in | zstd --long=30 | dacey solve", 3, "",
           "a window over the limit of 128 MiB");
}

TEST(a_compressed_name_stands_for_the_plain_one) {
    succeed("for name in a b c twin old; do cp sample.in $name.in; dacey solve sample.in "
            ">$name.ans; done; rm sample.in\n"
            "gzip a.in old.in; zstd -q --rm b.in b.ans; gzip c.in; rm c.ans; gzip -k twin.in");
    expect("dacey run . --exclude old.in --write-answers --verdicts ../v" STATUSES, 0,
           "\"a.in.gz\",passed,5\n\"b.in.zst\",passed,5\n\"c.in.gz\",unchecked,5\n\"twin.in\","
           "passed,5\n",
           "warning: twin.in.gz");
    expect("cmp a.ans c.ans; ls ../v", 0, "a.out\nb.out\nc.out\ntwin.out\n", "");
    expect("dacey run '[bt]*.in'" STATUSES, 0, "\"b.in.zst\",passed,5\n\"twin.in\",passed,5\n",
           "twin.in.gz is not read");
    expect("dacey run twin.in.gz" STATUSES, 0, "\"twin.in.gz\",passed,5\n", "");
}

TEST(other_compressors_are_not_skipped_in_silence) {
    expect("printf '\\3757zXZ\\0' >x.in.xz; dacey run . --strict -q", 1, "", "x.in.xz is not read");
    expect("dacey run x.in.xz -q", 3, "", "this is an xz file; unpack it with unxz");
    expect("mv x.in.xz sample.ans.xz; dacey run . -q --write-answers; echo $? *", 0,
           "3 sample.ans.xz sample.in\n", "sample.ans.xz:1:1: this is an xz");
    expect("dacey solve sample.in >sample.ans; dacey run . -q", 0, "",
           "sample.ans.xz is not read, since sample.ans lies beside it");
}

TEST(other_endings_of_gzip_and_zstd_are_read) {
    succeed("dacey solve sample.in >sample.ans; mkdir d; for x in in ans; do gzip <sample.$x "
            ">d/a.$x.gzip\n"
            "  gzip <sample.$x >d/b.$x.BGZ; zstd <sample.$x >d/c.$x.zstd; done");
    expect("dacey run d --strict" STATUSES, 0,
           "\"a.in.gzip\",passed,5\n\"b.in.BGZ\",passed,5\n\"c.in.zstd\",passed,5\n", "");
}

static const char *const UNREAD[] = {"x.in.bzip2", "x.in.rar", "x.in.tar.gz", "x.in.gz.gz",
                                     "x.in.gz.xz"};

TEST_EACH(a_file_that_cannot_be_unpacked_gets_a_warning, COUNT_OF(UNREAD)) {
    write_file(UNREAD[_i], "");
    expect("dacey run . --strict -q", 1, "", UNREAD[_i]);
    expect("dacey run '*.in' --strict -q", 1, "", UNREAD[_i]);
}

TEST(a_rule_or_an_extension_may_spell_out_the_ending) {
    succeed("dacey solve sample.in | gzip | tee output1.txt.gz >sample.a.gz; gzip <sample.in "
            ">input1.txt.gz");
    expect("dacey run . --pair 'input%.txt.gz=output%.txt.gz'" STATUSES, 0,
           "\"input1.txt.gz\",passed,5\n", "");
    expect("dacey run sample.in --answer-extension .a.gz" STATUSES, 0, "\"sample.in\",passed,5\n",
           "");
}

static const char *const DISGUISES[][2] = {
    {"printf 'version https://git-lfs.github.com/spec/v1\\nsize 99\\n'",
     "this is a Git LFS pointer"},
    {"dacey solve sample.in | iconv -t UTF-16LE", "this is UTF-16 without a byte order mark"},
    {"iconv -t UTF-32 sample.in", "this is UTF-32"},
    {"tar -cz sample.in", "this is a tar archive; unpack it with tar -xf"},
    {"gzip <sample.in | gzip", "this is a gzip file"},
    {"printf 'BZh91AY&SY'", "this is a bzip2 file; unpack it with bunzip2"},
    {"echo '<!DOCTYPE html>'", "this is a web page"},
};

TEST_EACH(a_file_that_is_something_else_is_named_as_input_and_as_answers, COUNT_OF(DISGUISES)) {
    write_file("make.sh", DISGUISES[_i][0]);
    expect("bash make.sh >x; dacey solve x", 3, "", DISGUISES[_i][1]);
    expect("mv x sample.ans; dacey run sample.in -q", 3, "", DISGUISES[_i][1]);
}

TEST(every_allocation_of_decompressing_may_fail) {
    succeed("dacey gen mixed --cases 1100 --size 3 --files 2 --solver queue --out d; gzip d/1.*; "
            "zstd -q --rm d/2.*");
    require(unsetenv("ALLOCATION_STEP") == 0);
    fail_each_allocation("run d -j 1 --csv -", ":", "cut -d, -f1-6");
}
