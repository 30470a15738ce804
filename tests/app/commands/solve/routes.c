/* Routes as data, from solve, run and explain. tests/lib/solver/route.c shows them to be right. */
#include "support/harness.h"

TEST(solve_follows_each_yes_with_its_route) {
    expect("dacey solve --routes sample.in", 0, "Yes L\nNo\nNo\nYes RDRD\nNo\n", "");
}

TEST(the_case_csv_gains_two_columns) {
    write_file("sample.ans", "Yes\nYes\nNo\n");
    expect("dacey run sample.in --routes --case-csv - | cut -d , -f 5-", 1,
           "verdict,expected,rolls,route\nYes,Yes,1,L\nNo,Yes,,\nNo,No,,\nYes,,4,RDRD\nNo,,,\n",
           "");
    expect("dacey run sample.in --routes", 2, "", "--routes needs --case-csv FILE");
}

TEST(explain_writes_the_route_or_the_reason) {
    expect("for k in 1 5; do dacey explain sample.in --case $k --json - | tr -d '\\n'; done", 0,
           "{  \"format\": \"dacey-explain\",  \"version\": 1,  \"case\": 1,  \"size\": 2,"
           "  \"verdict\": \"Yes\",  \"route\": \"L\"}"
           "{  \"format\": \"dacey-explain\",  \"version\": 1,  \"case\": 5,  \"size\": 3,"
           "  \"verdict\": \"No\",  \"route\": null,"
           "  \"reason\": \"H is cut off: magnets block every way from S.\"}",
           "");
}

/* Some routes through these spirals are longer than any buffer on their way. */
TEST(all_commands_give_the_same_routes_on_any_threads) {
    succeed("dacey gen mixed --cases 3000 --files 3 --solver queue --out d\n"
            "dacey gen spiral --size 1000 --cases 12 >d/4.in\n"
            "dacey solve --routes -j 1 d/*.in >one && [ $(wc -L <one) -gt 270000 ] || exit\n"
            "for file in d/*.in; do cat $file | dacey solve --routes -j 3; done | cmp - one &&\n"
            "dacey run d -j 3 --routes --case-csv - |\n"
            "  awk -F, 'NR > 1 && $7 + 0 == length($8) { print $5 ($8 ? \" \" $8 : \"\") }' | cmp "
            "- one");
}

TEST(explain_has_a_route_but_no_drawing_above_side_4096) {
    succeed("{ echo 1; echo 4097; printf 'HS%4095s\\n' | tr ' ' '*'\n"
            "  yes \"$(printf '%4097s' | tr ' ' '*')\" | head -n 4096; } >big.in; true");
    expect("dacey explain big.in", 0, "Yes\nrolls: L\n", "");
    expect("dacey explain big.in --svg x.svg", 3, "",
           "big.in:2:1: case 1: --svg takes sizes up to");
}

TEST_EACH(every_allocation_of_routes_may_fail, 2) {
    require(unsetenv("ALLOCATION_STEP") == 0);
    fail_each_allocation(_i ? "run sample.in --routes --case-csv -" : "solve --routes sample.in",
                         ":", "cat");
}
