/* --program: source files, folders of them, and what becomes of each. */
#include "app/program/sources.h"

TEST(a_folder_gives_each_source_file_a_row_in_name_order) {
    write_file("subs/Zoë Å/-o $(x) `y` {flags};.Cpp",
               "#include <cstdio>\nauto main() -> int { std::puts(\"" RIGHT "\"); }");
    write_file("subs/ann/src/@a.c", "\xEF\xBB\xBF" IN_C);
    write_file("subs/bob/b.py", "import os\r\nos.system('dacey solve')\r\n");
    write_file("subs/bob/notes.txt", "");
    write_file("subs/bob/._b.py", "litter");
    write_file("subs/__MACOSX/bob/b.py", "litter");
    write_file("subs/cy/broken.c", "int main(void) { return missing; }\n");
    write_file("subs/dee/silent.py", "");
    succeed("find subs | sort >before");
    expect(judge("--program subs" STATUSES), 1,
           "Zoë Å/-o $(x) `y` {flags};.Cpp,passed\nann/src/@a.c,passed\nbob/b.py,passed\n"
           "cy/broken.c,compile_error\ndee/silent.py,wrong\n",
           "");
    succeed("find subs | sort | cmp - before && [ -z \"$(find .. -name 'dacey-*')\" ]");
}

TEST(a_compile_error_has_the_compilers_lines_under_the_files_own_name) {
    write_file("my.c", "int main(void) { return missing; }\n");
    write_file("my.py", "def\n");
    const char *const out =
        expect(judge("--program my.c --program my.py --json j --junit x"), 1, NULL, "").out;
    assert_contains(out, "my.c: compile_error\n    my.c:");
    assert_contains(out, "SyntaxError");
    assert_contains(out, "2 of 2 programs");
    ck_assert(!strstr(out, "dacey stress") && !strstr(out, "/dacey-"));
    assert_contains(read_file("j"), "\"status\": \"compile_error\",\n      \"detail\": \"my.c:");
    assert_contains(read_file("x"), "tests=\"2\" failures=\"2\"");
}

TEST(a_program_that_does_not_compile_says_nothing_about_the_files) {
    write_file("s/a.py", IN_PYTHON);
    write_file("s/b.py", IN_PYTHON);
    write_file("s/c.py", "def\n");
    assert_contains(expect(judge("--program s --json - | tr -d ' \\n'"), 1, NULL, "").out,
                    "\"separating_files\":[],\"unfailed_files\":[\"sample.in\"]");
}

TEST(a_source_finds_its_own_files_but_hides_no_library) {
    write_file("s/mine.h", IN_C);
    write_file("s/a.c", "#include \"mine.h\"\n");
    write_file("s/helper.py", "TEXT = '" RIGHT "'\n");
    write_file("s/queue.py", "raise SystemExit(1)\n");
    write_file("s/b.py", "import helper, queue, sys\nassert sys.argv == [__file__] and "
                         "__file__.endswith('/s/b.py')\nprint(helper.TEXT)\n");
    succeed(judge("--program s/a.c --program s/b.py && [ ! -e s/__pycache__ ]"));
}

TEST(each_run_starts_in_an_empty_folder) {
    succeed("cp sample.in other.in; printf '#!/bin/sh\\n[ -z \"$(ls)\" ] && touch mine && "
            "dacey solve' >run; chmod +x run\n"
            "dacey judge *.in -j 1 --program run && [ ! -e mine ]");
}

TEST(a_students_folder_without_a_program_is_a_warning) {
    write_file("s/ann/a.c", IN_C);
    write_file("s/ann/pictures/a.png", "");
    write_file("s/bob/b.zip", "");
    write_file("s/model.c", IN_C);
    const char *const said = expect(judge("--program s/ -q"), 0, "", "s/bob/").err;
    ck_assert(!strstr(said, "ann"));
    expect(judge("--program s/bob"), 3, "", "no source file");
}

TEST(two_folders_may_have_files_of_one_name) {
    write_file("a/x.c", IN_C);
    write_file("b/x.c", IN_C);
    expect(judge("--program a --program b" STATUSES), 0, "x.c,passed\nb/x.c,passed\n", "");
}

TEST(what_is_no_program_is_refused) {
    write_file("a.txt", "");
    expect(judge("--program a.txt"), 2, "", "a.txt is no plug-in or executable");
    expect(judge("--program b.c"), 2, "", "b.c: No such file");
    write_file("a.py", IN_PYTHON);
    expect(judge("--program a.py --scores a.py"), 2, "", "a.py");
    ck_assert_str_eq(read_file("a.py"), IN_PYTHON);
}

TEST(the_config_adds_and_replaces_languages) {
    write_file("a b.x", IN_SHELL);
    write_file("a.py", IN_SHELL);
    write_file("c.yaml",
               "languages:\n"
               "  python: {extensions: py, run: [sh, '{source}']}\n"
               "  x:\n"
               "    extensions: [.x]\n"
               "    compile: [dd, 'if={source}', 'of={binary}']\n"
               "    run: [sh, '{binary}']\n"
               "programs: [{program: a b.x, flags: status=none}, {program: a.py, name: second}]\n");
    expect(judge("-c c.yaml" STATUSES), 0, "a b.x,passed\nsecond,passed\n", "");
}

static const char *const UNUSABLE[][2] = {
    {"{extensions: x, compile: nocc, run: sh}", "nocc"},
    {"{extensions: x, run: novm}", "novm"},
    {"{extensions: x, compile: [sh, -c, nocc], run: sh}", "nocc"},
};

TEST_EACH(a_missing_tool_leaves_its_programs_untested_and_the_others_judged, COUNT_OF(UNUSABLE)) {
    write_file("s/a.x", "");
    write_file("s/b.c", IN_C);
    write_file("c.yaml", formatted("languages: {x: %s}", UNUSABLE[_i][0]));
    expect(judge("-c c.yaml --submissions s --junit x" STATUSES), 3, "a.x,untested\nb.c,passed\n",
           UNUSABLE[_i][1]);
    assert_contains(read_file("x"), "failures=\"0\"");
}

/* Puts a script of that name first on the PATH. It may call the real one as $real. */
static void wrap_tool(const char *name, const char *script) {
    write_file(formatted("../bin/%s", name),
               formatted("#!/bin/sh\nreal=%s\n%s\n", find_command_file(name), script));
    succeed("chmod +x ../bin/*");
    require(setenv("PATH", formatted("%s/bin:%s", getenv("TMPDIR"), getenv("PATH")), 1) == 0);
}

/* The first fails its probe, and the second only when it links. */
TEST_EACH(a_broken_compiler_is_no_authors_fault, 2) {
    wrap_tool("cc",
              formatted("case \"$*\" in *%s*) echo no linker; exit 1; esac; exec $real \"$@\"",
                        _i ? "-lm" : "-c"));
    write_file("s/a.c", IN_C);
    write_file("s/b.py", "def");
    expect(judge("--submissions s" STATUSES), 3, "a.c,untested\nb.py,compile_error\n", "no linker");
    expect("dacey gate sample.in --skip-broken-base --base-program s/a.c --candidate 'dacey solve'",
           3, "", "no linker");
}

TEST(an_endless_compilation_is_the_authors_fault) {
    write_file("a.x", "");
    write_file(
        "c.yaml",
        "{compile_timeout: 0.05, languages: {x: {extensions: x, compile: [sleep, 999], run: sh}}}");
    assert_contains(expect(judge("-c c.yaml --program a.x -q"), 1, NULL, "").out,
                    "compile_error\n    the compiler: not done after 0.05 s");
}

TEST(the_dialects_are_those_of_contests) {
    write_file("a.c", "#if __STDC_VERSION__ == 201710 && !__STRICT_ANSI__\n" IN_C "#endif\n");
    write_file("new.cpp", "#if __cplusplus > 202002\n" IN_C "#endif\n");
    write_file("old.cpp", "#if __cplusplus == 201703\n" IN_C "#endif\n");
    succeed(judge("--program a.c"));
    if (shell("c++ -std=gnu++2b -E -x c++ /dev/null").code == 0) {
        succeed(judge("--program new.cpp"));
    }
    wrap_tool("c++", "case \"$*\" in *-std=gnu++2*) exit 1; esac; exec $real \"$@\"");
    succeed(judge("--program old.cpp"));
}

TEST(flags_reach_one_programs_compiler_and_outrank_ours) {
    write_file("a.c", "#if RIGHT && !__OPTIMIZE__\n" IN_C "#else\nint main(void) {}\n#endif\n");
    write_file("c.yaml", "programs:\n- {name: one, program: a.c, flags: [-O0, -DRIGHT]}\n- {name: "
                         "two, program: a.c, flags: -DRIGHT}\n");
    expect(judge("-c c.yaml" STATUSES), 1, "one,passed\ntwo,wrong\n", "");
    expect(judge("-c - <<<'programs: [{command: x, flags: -O3}]'"), 2, "", "'flags'");
    expect(judge("-c - <<<'programs: [{program: /bin/true, flags: -O3}]'"), 2, "", "'flags'");
}

TEST(a_source_or_plugin_given_as_a_command_gets_a_hint) {
    write_file("a.c", IN_C);
    write_file("a.so", "");
    write_file("b.py", "#!/bin/sh\nexit 1\n");
    const char *const out =
        expect("chmod +x b.py; dacey judge sample.in -q --command a.c --command ./a.so --command "
               "./b.py | grep sample.in:",
               1, NULL, "")
            .out;
    assert_contains(out, "; give a source file to --program\n./a.so");
    assert_contains(out, "; give a plug-in to --program\n./b.py: crash: sample.in: exit code 1\n");
}

TEST_EACH(every_allocation_of_a_build_may_fail, 2) {
    write_file("s/a/a.x", IN_SHELL);
    write_file("c.yaml", "languages: {x: {extensions: x, compile: 'true', run: [sh, '{source}']}}");
    fail_each_allocation(judge(formatted("-c c.yaml --%s s -q", _i ? "submissions" : "program")) +
                             strlen("dacey "),
                         ":", "cat");
    succeed("[ -z \"$(find .. -name 'dacey-*')\" ]");
}

TEST(what_tools_have_installed_and_what_is_excluded_is_no_program) {
    write_file("s/ann/a.c", IN_C);
    succeed("mkdir -p s/bob/{env/bin,.hidden,node_modules/x,build/CMakeFiles,old}; cd s/bob\n"
            "touch env/pyvenv.cfg {env/bin,.hidden,node_modules/x,build/CMakeFiles,old}/b.py");
    expect(judge("--program s --exclude old" STATUSES), 0, "ann/a.c,passed\n", "s/bob/");
}

TEST(a_source_that_cannot_be_read_is_an_error_that_stops_nobody_else) {
    write_file("s/a.c", IN_C);
    succeed("ln -s nowhere s/b.c");
    expect(judge("--program s" STATUSES), 3, "a.c,passed\n", "s/b.c: No such file");
    expect(judge("--submissions s" STATUSES), 3, "a.c,passed\nb.c,untested\n",
           "s/b.c: No such file");
}

TEST(a_compiler_gets_the_authors_bytes) {
    write_file("c/c.yaml",
               "languages: {t: {extensions: .t, run: [./run, '{source}', '{home}/{name}']}}");
    write_file("c/run", "#!/bin/sh\n[ \"$1\" != \"$2\" ] && cmp \"$1\" \"$2\" && " IN_SHELL);
    succeed("chmod +x c/run; mkdir s; printf '\\xEF\\xBB\\xBFJos\\xE9\\r\\n\\0 é' >s/bytes.t");
    write_file("s/Jos\xE9.c", "_Static_assert(sizeof \"\xE9\xC3\xA9\" == 4, \"\");\n" IN_C);
    write_file("s/latin.py", "# coding: latin-1\nr\xE9ponse = '" RIGHT "'\nprint(r\xE9ponse)\n");
    succeed(judge("-c c/c.yaml --submissions s"));
}
