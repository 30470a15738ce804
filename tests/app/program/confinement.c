/* What a source program may do. Each test has files, processes and listeners of its own. */
#include "app/program/sources.h"

#include <arpa/inet.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>

/* The program gives the right verdicts if its commands succeed. To them, $top is the test's folder.
 */
static void write_program(const char *path, const char *commands) {
    write_file(path, formatted("top='%s/work'\n{ %s; } && " IN_SHELL, getenv("TMPDIR"), commands));
    write_file("c.yaml", SHELL_LANGUAGE);
    write_file("d/1.in", SAMPLE);
    write_file("d/1.ans", SAMPLE_VERDICTS);
    write_file("notes", "mine");
}

/* The confinement must be the only reason. */
static void assert_refused(const char *arguments) {
    assert_contains(expect(formatted("dacey judge -c c.yaml %s", arguments), 1, NULL, "").out,
                    "--unconfined");
    ck_assert_str_eq(read_file("notes"), "mine");
    succeed(formatted("dacey judge -c c.yaml %s --unconfined", arguments));
}

static const struct {
    uint32_t version;
    const char *commands;
} FORBIDDEN[] = {
    {1, "cat $top/d/1.ans >/dev/null"},
    {1, "cat $top/notes >/dev/null"},
    {1, "cat $top/s/ann/lib >/dev/null"},
    {1, "cat $top/s/eve/link >/dev/null"},
    {1, "ls $top/s >/dev/null"},
    {1, "ls .. >/dev/null"},
    {1, "ln $top/d/1.ans mine"},
    {1, "echo more >>$top/notes"},
    {1, "rm $top/notes"},
    {1, "touch $top/s/eve/new"},
    {1, ": >>/dev/stdin"},
    {1, "[ \"$COURSE_TOKEN\" ]"},
    {1, "grep -q COURSE_TOKEN /proc/$PPID/environ"},
    {1, "read -r line <&7"},
    {3, "perl -e 'truncate shift, 0 or die $!' $top/notes"},
    {6, "kill -0 $PPID"},
};

TEST_EACH(a_submission_reaches_only_its_own_files, COUNT_OF(FORBIDDEN)) {
    NEED_LANDLOCK(FORBIDDEN[_i].version);
    write_program("s/eve/main.sh", FORBIDDEN[_i].commands);
    write_file("s/ann/main.sh", IN_SHELL);
    write_file("s/ann/lib", "");
    succeed("ln -s ../../d/1.ans s/eve/link");
    require(setenv("COURSE_TOKEN", "made-up", 1) == 0);
    assert_refused("d --submissions s 7<d/1.ans");
}

TEST(a_program_has_a_home_of_its_own_and_the_locale) {
    write_program("p/a.sh", "[ $HOME = $PWD -a $TMPDIR = $PWD -a $LC_ALL = C ] && mkdir x && cat "
                            "/dev/stdin $top/p/lib/x >y && mv y x && : >/dev/stderr");
    write_file("p/lib/x", "");
    succeed("gzip -k d/1.in; mv d/1.in.gz d/2.in.gz; dacey judge d -c c.yaml --program p/a.sh");
}

/* Each lays the files out so that the answers in $answers lie in a folder that is otherwise
 * allowed. */
static const char *const NESTED[][2] = {
    {"cp s/eve/* .; answers=d/1.ans", "d --program main.sh"},
    {"cp s/eve/* d; answers=d/1.ans", "d --program d/main.sh"},
    {"cp s/eve/* d; cp d/1.ans d/2.ans; answers=d/2.ans", "d/1.in --program d/main.sh"},
    {"cp s/eve/* .; mkdir -p e/f; cp d/1.ans e/f; answers=e/f/1.ans", "d --program main.sh"},
    {"cp s/eve/* .; mkdir .ssh; touch .ssh/key; answers=.ssh/key", "d --program main.sh"},
    {"cp s/eve/* .; touch .env; answers=.env", "d --program main.sh"},
    {"mv d s/eve; answers=s/eve/d/1.ans", "s/eve/d --submissions s"},
    {"mv d/1.ans s/eve/key; ln -s ../s/eve/key d/1.ans; answers=s/eve/key", "d --submissions s"},
    {"mv d bin; answers=bin/d/1.ans", "bin/d --submissions s"},
    {"mv s bin; ln -s bin/s s; answers=bin/s/ann.sh", "d --submissions s"},
    {"mv s bin; ln -s bin/s s; mkdir s/ann; mv s/ann.sh s/ann; answers=bin/s/ann/ann.sh",
     "d --program s"},
};

TEST_EACH(answers_and_other_submissions_are_hidden_inside_what_is_allowed, COUNT_OF(NESTED)) {
    NEED_LANDLOCK(1);
    write_program("s/eve/main.sh",
                  "tool && . \"${0%/*}/helper\" && cat $top/$(cat $top/bin/where) >/dev/null");
    write_file("s/eve/helper", "");
    write_file("s/ann.sh", IN_SHELL);
    write_file("bin/tool", "#!/bin/sh\n");
    require(setenv("PATH", formatted("%s/work/bin:%s", getenv("TMPDIR"), getenv("PATH")), 1) == 0);
    succeed(formatted("chmod +x bin/tool; %s; echo $answers >bin/where", NESTED[_i][0]));
    assert_refused(NESTED[_i][1]);
    succeed(formatted("echo bin/tool >bin/where; dacey judge -c c.yaml %s", NESTED[_i][1]));
}

TEST(only_the_commands_in_another_folder_on_the_path_may_be_read) {
    NEED_LANDLOCK(1);
    write_program("s/a.sh", "tool && linked && ! cat $top/notes && ! cat $top/../tools/notes");
    write_file("tool", "#!/bin/sh\n");
    write_file("../far/target", "#!/bin/sh\n");
    write_file("../tools/notes", "");
    write_file("../tools/valgrind", "#!/bin/sh\n");
    succeed("chmod +x ../tools/valgrind; PATH=$TMPDIR/tools:$PATH\n"
            "chmod +x tool ../far/target; ln -s ../far/target linked; PATH=$PATH:$PWD dacey judge "
            "d -c c.yaml --submissions s");
}

TEST(a_project_that_a_variable_names_shows_no_answers) {
    NEED_LANDLOCK(1);
    write_program("s/a.sh", "cat $top/notes >/dev/null && ! cat $top/secret/1.ans");
    write_file("secret/1.ans", "");
    succeed("PYTHONPATH=$PWD dacey judge d -c c.yaml --submissions s");
}

TEST(a_toolchain_in_the_home_folder_works_and_gives_nothing_else_away) {
    NEED_LANDLOCK(1);
    write_program("s/a.x", "! cat $top/../home/key && ! cat $top/../home/.cargo/credentials.toml "
                           "&& ! cat $top/../home/.local/share/key");
    write_file("c.yaml", "languages: {x: {extensions: x, compile: xc, run: [xvm, '{source}']}}");
    write_file("../home/.cargo/bin/xvm", "#!/bin/sh\n. \"${0%/*}/../versions/1\"");
    write_file("../home/.cargo/versions/1", "exec bash \"$1\"");
    write_file("../home/.local/bin/xc", "#!/bin/sh\n. \"${0%/*}/../lib/x\"");
    write_file("../home/.local/lib/x", "");
    succeed("export HOME=$TMPDIR/home; mkdir ~/.local/share; touch ~/key ~/.cargo/credentials.toml "
            "~/.local/share/key\n"
            "chmod +x ~/.*/bin/x*; PATH=~/.cargo/bin:~/.local/bin:$PATH dacey judge d -c c.yaml "
            "--submissions s");
}

TEST(a_build_is_confined_unless_its_file_was_named) {
    NEED_LANDLOCK(1);
    write_program("s/ann.sh", ":");
    write_file("far.h", IN_C);
    write_file("s/eve.c", "#include \"../far.h\"\n");
    assert_refused("d --submissions s");
    succeed("dacey judge d --program s/eve.c");
}

TEST(an_authors_link_leads_nowhere_even_where_sources_are_copied) {
    NEED_LANDLOCK(1);
    write_program("s/ann/main.sh", ":");
    write_file("c.yaml", "languages: {shell: {extensions: sh, run: [bash, '{source}']}}");
    succeed("mkdir s/eve s/fay; ln -s ../ann/main.sh s/eve; ln -s ../ann s/fay/src");
    expect("dacey judge d -c c.yaml --submissions s" STATUSES, 1,
           "ann,passed\neve,compile_error\nfay,compile_error\n", "");
    succeed(
        "rm -r s/fay; ln -s /proc/self/mem s/eve/odd.sh; ln -s ../notes s/top.sh; echo \"" IN_SHELL
        "\" >notes");
    expect("dacey judge d -c c.yaml --program s" STATUSES, 1,
           "ann/main.sh,passed\neve/main.sh,failed\neve/odd.sh,failed\ntop.sh,passed\n", "");
}

/* Returns the port, which the kernel chooses on the loopback. */
static unsigned open_port(int type) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    const int ours = socket(AF_INET, type | SOCK_CLOEXEC, 0);
    require(ours >= 0 && bind(ours, (struct sockaddr *)&address, size) == 0 &&
            (type == SOCK_DGRAM || listen(ours, 4) == 0) &&
            getsockname(ours, (struct sockaddr *)&address, &size) == 0);
    return ntohs(address.sin_port);
}

TEST_EACH(no_port_can_be_reached, 2) {
    NEED_LANDLOCK(_i ? 10U : 4U);
    write_program("s/a.sh", formatted("echo >/dev/%s/127.0.0.1/%u", _i ? "udp" : "tcp",
                                      open_port(_i ? SOCK_DGRAM : SOCK_STREAM)));
    assert_refused("d --submissions s");
}

/* The first is abstract, and is named after the test's folder. */
TEST_EACH(no_local_socket_can_be_reached, 2) {
    NEED_LANDLOCK(_i ? 9U : 6U);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    char *const name = address.sun_path + !_i;
    const int length = snprintf(name, sizeof address.sun_path - 1, "%s/socket", getenv("TMPDIR"));
    const int ours = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    require(ours >= 0 &&
            bind(ours, (struct sockaddr *)&address,
                 (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + (size_t)length)) == 0 &&
            listen(ours, 4) == 0);
    write_program("s/a.py", "");
    write_file("s/a.py",
               formatted("import socket\nsocket.socket(socket.AF_UNIX).connect('%s%s')\n" IN_PYTHON,
                         _i ? "" : "\\0", name));
    assert_refused("d --submissions s");
}

TEST(a_plain_wrong_answer_is_not_put_down_to_the_confinement) {
    write_program("a.sh", "echo No");
    const char *const scores =
        expect("dacey judge d -c c.yaml --program a.sh --scores -", 1, NULL, "").out;
    ck_assert(strstr(scores, "expected Yes") && !strstr(scores, "confined"));
}

TEST(bench_gate_and_stress_confine_too) {
    NEED_LANDLOCK(1);
    write_program("p/a.sh", "cat $top/d/1.ans");
    static const char *const COMMANDS[] = {"bench d --program", "stress --program",
                                           "gate d --base 'dacey solve' --candidate-program"};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        assert_contains(
            expect(formatted("dacey %s p/a.sh -c c.yaml 2>&1", COMMANDS[i]), 1, NULL, "").out,
            "--unconfined");
    }
}

TEST(valgrind_counts_a_confined_program_and_a_workload_shows_no_answers) {
    NEED_LANDLOCK(1);
    write_program("p/a.sh", "cat $DACEY_WORKLOAD/1.in && ! cat $DACEY_WORKLOAD/1.ans");
    succeed("dacey gate d -c c.yaml --per-workload --base-program p --candidate-program p "
            "--max-time 0.1 --threshold 1000 2>&1");
    NEED_COMMAND("valgrind");
    write_file("a.c", IN_C);
    succeed("dacey bench d --program a.c --metric instructions --rounds 1 -q");
}

TEST(each_version_forbids_only_what_its_kernel_knows) {
    static const Forbidden KNOWN[] = {{0, 0, 0},       {0x1FFF, 0, 0},   {0x3FFF, 0, 0},
                                      {0x7FFF, 0, 0},  {0x7FFF, 3, 0},   {0xFFFF, 3, 0},
                                      {0xFFFF, 3, 3},  {0xFFFF, 3, 3},   {0xFFFF, 3, 3},
                                      {0x1FFFF, 3, 3}, {0x1FFFF, 15, 3}, {0x1FFFF, 15, 3}};
    for (uint32_t version = 0; version < COUNT_OF(KNOWN); version++) {
        const Forbidden forbidden = landlock_forbids(version);
        ck_assert_mem_eq(&forbidden, &KNOWN[version], sizeof forbidden);
    }
}

/* To this test and all that it starts, the kernel seems to have no Landlock. */
static void take_landlock_away(void) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    require(prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
            prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER,
                  &(struct sock_fprog){COUNT_OF(steps), steps}) == 0);
}

TEST(without_landlock_only_a_named_program_runs_by_default) {
    if (landlock_version() > 0) take_landlock_away();
    write_program("s/a.sh", ":");
    succeed("dacey judge d -c c.yaml --program s/a.sh");
    expect("dacey judge d -c c.yaml --program s", 2, "", "--unconfined");
    expect("dacey judge d -c c.yaml --submissions s", 2, "", "Landlock");
    succeed("dacey judge d -c c.yaml --submissions s --unconfined");
}
