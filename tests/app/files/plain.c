/* The text that a program under test is given, and files that another process has a lease on. */
#include "files/open.h"
#include "support/harness.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Saves the text as `given`. Returns whether that is the file itself. */
static bool take_plain_text(const char *path) {
    const Input input = input_from_path(path);
    Fault fault = {0};
    const int descriptor = input_open_plain(&input, NULL, NULL, &fault);
    ck_assert_msg(descriptor >= 0, "%s", fault.cause);
    struct stat status;
    require(fstat(descriptor, &status) == 0);
    char *const text = allocate((size_t)status.st_size, 1);
    require(read(descriptor, text, (size_t)status.st_size) == status.st_size);
    write_bytes("given", text, (size_t)status.st_size);
    free(text);
    scratch_remove();
    return status.st_nlink > 0;
}

static const char *const SAVED_AS[] = {
    "echo 'Sample input 1'; cat",
    "echo 1.; cat",
    "echo '***'; cat",
    "echo '```text'; cat; echo '```'",
    "cat; echo '```'",
    "cat; printf '\\32'",
    "cat; echo",
    "head -c -1",
    "printf '\\xEF\\xBB\\xBF'; cat",
    "iconv -t UTF-16",
    "printf '\\xFE\\xFF'; iconv -t UTF-16BE",
    "sed 's/$/\\r/'",
    "tr '\\n' '\\r'",
    "sed G",
    "tr SH sh",
    "sed 's/^/ \\t/; s/[.*SH]/& /g; s/$/\\xC2\\xA0/'",
    "gzip",
    "{ echo '# mine'; sed 's/$/\\r/'; } | iconv -t UTF-16 | zstd",
};

/* The second file is longer than what is sampled, and than one read. */
TEST_EACH(a_program_gets_the_contests_form_however_a_file_was_saved, COUNT_OF(SAVED_AS)) {
    write_file("save.sh", SAVED_AS[_i]);
    succeed("bash save.sh <sample.in >small; dacey gen mixed --cases 2000 | tee big.in | bash "
            "save.sh >big");
    ck_assert(!take_plain_text("small"));
    ck_assert_str_eq(read_file("given"), SAMPLE);
    ck_assert(!take_plain_text("big"));
    succeed("cmp given big.in");
}

TEST(an_ordinary_file_is_not_copied) {
    succeed("dacey gen mixed --cases 2000 >big.in");
    ck_assert(take_plain_text("sample.in") && take_plain_text("big.in"));
    succeed("cmp given big.in");
}

/* As it is, the file could make a right program fail. */
TEST(without_room_for_a_copy_a_file_is_refused) {
    succeed("sed 's/$/\\r/' sample.in >crlf.in");
    require(setenv("TMPDIR", "/nonexistent", 1) == 0);
    const Input input = input_from_path("crlf.in");
    Fault fault = {0};
    ck_assert(input_open_plain(&input, NULL, NULL, &fault) < 0 && fault.kind == FAULT_UNWRITABLE);
}

TEST(judge_gives_a_program_that_text) {
    succeed("mkdir d; gzip <sample.in >d/1.in.gz; zstd <sample.in >d/2.in; sed '1i Title' "
            "sample.in >d/3.in\n"
            "dacey judge d -q --command 'cmp - sample.in && dacey solve sample.in'");
}

/* A child holds the lease until the system tells it that someone wants the file. */
static void lease(const char *path) {
    int ready[2];
    require(pipe(ready) == 0);
    if (fork() == 0) {
        sigset_t asked;
        sigemptyset(&asked);
        sigaddset(&asked, SIGIO);
        sigprocmask(SIG_BLOCK, &asked, NULL);
        const bool has_lease = fcntl(open(path, O_RDWR), F_SETLEASE, F_WRLCK) == 0;
        _exit(!has_lease || write(ready[1], "", 1) != 1 || sigwaitinfo(&asked, NULL) != SIGIO);
    }
    close(ready[1]);
    require(read(ready[0], &(char){0}, 1) == 1);
}

static const char *const LEASES[][2] = {
    {"sample.in", "dacey run . -q"},
    {"sample.in", "dacey solve sample.in"},
    {"sample.ans", "dacey run . -q"},
};

TEST_EACH(a_file_under_a_lease_is_read, COUNT_OF(LEASES)) {
    write_file("sample.ans", SAMPLE_VERDICTS);
    lease(LEASES[_i][0]);
    succeed(LEASES[_i][1]);
}

TEST(a_file_under_a_lease_is_given_to_a_program) {
    lease("sample.in");
    ck_assert(take_plain_text("sample.in"));
}

TEST(a_mark_in_the_middle_of_a_long_file_goes_too) {
    succeed(
        "dacey gen open --cases 600 >plain; sed '6000s/$/\\r/' plain >a.in; sed 6000G plain >b.in\n"
        "dacey judge a.in b.in --command 'cmp -s - plain && dacey solve plain'");
}
