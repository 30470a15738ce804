#include "support/harness.h"
#include "support/prelude.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>

/* TSan holds a handler back while its thread waits for a mutex, which with two workers and an idle
 * pipe is for ever. engine/pool.c cancels that state under TSan without a signal. */
#define THREADS "-j $([ -n \"$TSAN_OPTIONS\" ] && echo 1 || echo 2)"

/* The FIFO holds the run in the middle of z.in, whose temporary verdicts file shows that. A second
 * signal that follows at once, as from `timeout`, is the same request. */
TEST_EACH(a_signal_leaves_reports_that_do_not_look_whole_and_no_temporary_file, 2) {
    require(setenv("SIGNAL", _i ? "TERM" : "INT", 1) == 0 &&
            setenv("ANSWER", _i ? "Yes" : "No", 1) == 0);
    expect(
        "printf '%s\\nNo\\nNo\\nYes\\nNo\\n' $ANSWER >sample.ans; mkfifo z.in; exec 5<>z.in\n"
        "dacey run sample.in --csv o/r.csv --case-csv o/c.csv >/dev/null; cp -r o whole\n"
        "dacey run sample.in z.in -j 1 --verdicts v --json r.json --junit r.xml --csv o/r.csv "
        "--case-csv o/c.csv >summary & pid=$!\n"
        "dacey gen mixed --cases 90000 --size 2 | head -n 200000 >&5\n"
        "until [ -e v/sample.out ] && compgen -G 'v/.dacey*' >/dev/null; do sleep 0.02; done\n"
        "kill -STOP $pid; kill -$SIGNAL $pid; kill -HUP $pid; kill -CONT $pid\n"
        "wait $pid 2>/dev/null; echo $(($? > 128)); ls -A v; diff -r whole o | wc -l\n"
        "cmp whole/c.csv o/c.csv.partial; wc -l <o/r.csv.partial; tail -n 1 summary | cut -d: -f1",
        0, _i ? "1\nsample.out\n2\n2\nINCOMPLETE\n" : "1\nsample.out\n2\n2\nFAILED\n",
        "o/r.csv.partial");
    assert_contains(read_file("r.json"), "\"complete\": false");
    assert_contains(read_file("r.json"), "\"name\": \"sample.in\"");
    assert_contains(read_file("r.xml"), "/incomplete");
}

TEST(scores_that_were_cut_short_are_partial) {
    expect("mkfifo started; dacey judge sample.in --command 'echo >started; exec sleep 999' "
           "--timeout 999 "
           "--scores s.csv >/dev/null &\n"
           "read -r <started; kill -TERM $!; wait $! 2>/dev/null; echo $?; ls s.*",
           0, "143\ns.csv.partial\n", "s.csv.partial");
}

/* As a shell sees it. Under TSan a handler cannot die by its own signal, and exits with that code.
 */
static int signal_that_ends(pid_t child) {
    int status = 0;
    require(waitpid(child, &status, 0) == child);
    return WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
}

/* A process that stands in for dacey, and that never looks at its token. */
TEST(a_signal_that_is_repeated_later_ends_it_at_once) {
    const pid_t child = fork();
    if (child == 0) {
        (void)signals_catch();
        (void)raise(SIGTERM);
        write_file("survived", "");
        (void)poll(NULL, 0, 550);
        (void)raise(SIGINT);
        _exit(0);
    }
    ck_assert_int_eq(signal_that_ends(child), SIGINT);
    ck_assert(access("survived", F_OK) == 0);
}

/* Each prints far more than a pipe holds. */
static const char *const PRINTERS[] = {
    "gen open --cases 9000",
    "solve -j 2 --routes a.in",
    "run a.in " THREADS " --json r.json --case-csv -",
    "run d --json r.json --csv -",
};

/* The reader takes one line, so that dacey has begun, and no more until dacey has gone. */
TEST_EACH(a_stalled_reader_gets_whole_lines_and_holds_nothing_up, COUNT_OF(PRINTERS)) {
    require(setenv("PRINTER", PRINTERS[_i], 1) == 0);
    expect("dacey gen open --cases 20000 --size 12 >a.in; mkdir d; mkfifo p\n"
           "for i in {100..699}; do ln sample.in d/$i-$(printf %0200d 0).in; done\n"
           "eval \"exec dacey $PRINTER\" >p 2>&1 & exec 5<p; read -r -u 5\n"
           "kill -TERM $!; wait $! 2>/dev/null; echo $?; tail -c 1 <&5 | tr '\\n' L\n"
           "[[ $PRINTER != run* ]] || grep -q totals r.json",
           0, "143\nL", "");
}

/* The first line is written apart, so that the pipe is not empty. It takes a long line only in
 * parts. */
TEST_EACH(a_full_pipe_is_left_with_whole_lines, 2) {
    static char text[200000];
    const size_t length = _i ? 10001 : 7;
    for (size_t i = 0; i < sizeof text; i++) text[i] = (i + 1) % length ? 'R' : '\n';
    int ends[2];
    require(signals_catch() && raise(SIGTERM) == 0 && pipe2(ends, O_CLOEXEC) == 0);
    ck_assert_int_eq(write_all(ends[1], text, length), 0);
    ck_assert_int_eq(write_all(ends[1], text, sizeof text), ECANCELED);
    const ssize_t size = read(ends[0], text, sizeof text);
    ck_assert(size > (ssize_t)length && (size_t)size % length == 0);
}

/* A process that stands in for solve gets a signal in the middle of a line. */
TEST(a_line_that_is_half_written_is_finished) {
    const pid_t child = fork();
    if (child == 0) {
        signals_reset();
        const int file = open("out", O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
        (void)write_all(file, "No\nYes ", 7);
        (void)raise(SIGTERM);
        (void)write_all(file, "RR", 2);
        (void)write_all(file, "D\n", 2);
        (void)write_all(file, "No\n", 3);
        _exit(0);
    }
    ck_assert_int_eq(signal_that_ends(child), SIGTERM);
    ck_assert_str_eq(read_file("out"), "No\nYes RRD\n");
}

TEST(quitting_leaves_no_temporary_file) {
    expect("mkfifo z.in; exec 5<>z.in; ulimit -c 0; set -m\n"
           "dacey run z.in " THREADS " --case-csv v/c.csv & pid=$!; set +m\n"
           "until ls -l /proc/$pid/fd 2>/dev/null | grep z.in | grep -qv ' 5 -> '; do sleep 0.02; "
           "done\n"
           "ls -A v | wc -l; { kill -QUIT $pid; wait $pid; } 2>/dev/null; ls -A v",
           0, "1\n", "");
}

TEST(under_nohup_a_hangup_is_no_signal) {
    expect("mkfifo z.in; exec 5<>z.in; trap '' HUP\n"
           "dacey run sample.in z.in " THREADS " --verdicts v -q 5>&- & pid=$!\n"
           "cat sample.in >&5; until [ -e v/sample.out ]; do sleep 0.02; done; kill -HUP $pid\n"
           "until ls -l /proc/$pid/fd | grep -q z.in; do sleep 0.02; done\n"
           "exec 5>&-; wait $pid && cat v/z.out",
           0, SAMPLE_VERDICTS, "");
}

/* Opening the FIFO to write waits until dacey has opened it to read. */
TEST_EACH(a_list_that_is_cut_short_by_a_signal_is_not_called_empty, 2) {
    require(setenv("COMMAND", _i ? "bench" : "run", 1) == 0);
    expect("mkfifo p; dacey $COMMAND --files-from p >/dev/null 2>err & pid=$!\n"
           "exec 5>p; kill -TERM $pid; wait $pid 2>/dev/null; echo $?; grep -v interrupted err",
           1, "143\n", "");
}

TEST(a_fifo_without_a_reader_holds_nothing_up) {
    expect("mkdir v; mkfifo v/sample.out; dacey run sample.in --verdicts v -q", 3, "",
           "cannot write v/sample.out");
    expect("mkfifo p; dacey run sample.in -q --verdicts w --json p --csv r.csv & pid=$!\n"
           "until [ -e w/sample.out ]; do sleep 0.02; done; kill -TERM $pid; wait $pid; cat r.csv* "
           "| wc -l",
           0, "2\n", "cannot write p");
}

/* The signal is sent once dacey waits for the full pipe, and is delivered before that is read. */
TEST(a_signal_cuts_no_hole_in_a_report) {
    expect("mkdir d; for i in {1000..2999}; do : >d/$i-with-a-rather-long-name.in; done; mkfifo p\n"
           "dacey run d --csv - >p 2>/dev/null & pid=$!\n"
           "await() { until grep -q \"$1\" /proc/$pid/status; do sleep 0.02; done; }\n"
           "{ read -r; await '^State:.S'; kill -TERM $pid; await '^ShdPnd:.0*$'\n"
           "  grep -c ',error,'; } <p",
           0, "2000\n", "");
}
