#include "support/gzip_checks.h"
#include "support/harness.h"

TEST(headers_members_and_trailers_may_be_split_anywhere) {
    assert_no_problem(check_gzip_splits());
}

TEST(damage_has_the_same_cause_in_pieces_of_any_size) {
    assert_no_problem(check_gzip_damage());
}

TEST(a_block_may_end_where_the_room_does) {
    assert_no_problem(check_gzip_flushes());
}
