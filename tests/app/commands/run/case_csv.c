#include "support/harness.h"

#define HEADING "name,case,line,size,verdict,expected\n"

TEST(each_case_has_a_row_with_its_answer) {
    write_file("d/=a,\"b.in", "3\n2\n*.\nHS\n\n2\n*.\nSH\n3\nS..\n...\n..H\n");
    write_file("d/=a,\"b.ans", "No @x,y");
    write_file("d/bad.in", "2\n2\n*.\nHS\n2\n*?\n");
    write_file("d/good.in", "1\n2\n*.\nHS\n");
    write_file("d/good.ans", "yes\nNo\n");
    write_file("d/plain.in", "1\n2\n*.\nSH\n");
    expect("dacey run d --case-csv -", 3,
           HEADING "\"\\x3Da,\"\"b.in\",1,2,2,Yes,No\n"
                   "\"\\x3Da,\"\"b.in\",2,6,2,No,\"\\x40x,y\"\n"
                   "\"\\x3Da,\"\"b.in\",3,9,3,Yes,\n"
                   "\"good.in\",1,2,2,Yes,Yes\n"
                   "\"plain.in\",1,2,2,No,\n",
           "bad.in:6:2");
}

/* awk works the rows out from the text. The name is longer than what is copied in one move. */
TEST(many_rows_are_right_and_the_same_at_any_thread_count) {
    succeed("name=a-name-of-more-than-thirty-two-bytes; dacey gen mixed --cases 30000 --size 12 "
            "--solver queue "
            "--out d\n"
            "mv d/1.in d/$name.in; mv d/1.ans d/$name.ans; sed '$d' d/$name.in >d/0-cut.in; cp "
            "d/0-cut.in d/z-cut.in\n"
            "awk -v name=\"\\\"$name.in\\\"\" -v answers=d/$name.ans 'BEGIN { OFS = \",\" }\n"
            "  NR > 1 && /^[0-9]/ { getline word <answers; print name, ++n, NR, $0, word, word }' "
            "d/$name.in >expected\n"
            "for flags in '-j 1' '-j 5 --chunk-size 3000'; do\n"
            "  dacey run d -q $flags --case-csv new/c.csv 2>/dev/null; [ $? = 3 ] || exit\n"
            "  sed 1d new/c.csv | cmp - expected || exit\n"
            "  dacey run d $flags --case-csv - 2>/dev/null | cksum >>piped\n"
            "done; [ $(uniq piped | wc -l) = 1 ]");
}

/* As text, the side 9 would be the largest. awk works the figures out from the files themselves. */
TEST(the_manuals_import_into_sqlite_gives_right_answers) {
    succeed("dacey gen mixed --solver queue --files 3 --out data; dacey run data -q --case-csv "
            "cases.csv\n"
            "sed -n '/^sqlite3 /,/^END$/p' \"$SOURCE/docs/solving.md\" | bash >got");
    const char *const wanted =
        succeed("paste <(awk 'FNR > 1 && /^[0-9]/' data/*.in) <(cat data/*.ans) |\n"
                "  awk '{ n[$2]++; if ($1 > most[$2]) most[$2] = $1 }\n"
                "    END { print \"No|\" n[\"No\"] \"|\" most[\"No\"]; print \"Yes|\" n[\"Yes\"] "
                "\"|\" most[\"Yes\"] }'")
            .out;
    assert_contains(wanted, "|20\n");
    ck_assert_str_eq(read_file("got"), wanted);
    expect("sqlite3 cases.db 'SELECT max(number), count(*) FROM cases WHERE verdict = expected'", 0,
           "100|300\n", "");
}

TEST(the_rows_are_a_report_like_any_other) {
    expect("dacey run sample.in --case-csv sample.in", 2, "", "would replace");
    expect("dacey run sample.in -q --case-csv /dev/full --csv r.csv; echo $?; wc -l <r.csv", 0,
           "3\n2\n", "No space left");
    fail_each_allocation("run sample.in --case-csv -", ":", "cat");
}
