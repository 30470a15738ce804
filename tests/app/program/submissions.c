/* --submissions, and folders that are one program. */
#include "app/program/sources.h"

#include "program/java.h"

TEST(every_entry_has_exactly_one_row) {
    write_file("s/Zoë Å_12: late.c", IN_C);
    write_file("s/b.py.txt", IN_PYTHON);
    write_file("s/c.zip", "");
    write_file("s/e/report.pdf", "");
    write_file("s/f", "#!/bin/sh\n" IN_SHELL);
    write_file("s/g.so", "");
    write_file("s/.DS_Store", "");
    write_file("s/__MACOSX/a.c", "");
    write_file("s/old/a.c", "");
    succeed("mkdir s/d; chmod +x s/f; mkfifo s/h.c");
    expect(judge("--submissions s --exclude old --json j" STATUSES), 1,
           "Zoë Å_12: late.c,passed\nb.py.txt,compile_error\nc.zip,compile_error\nd,compile_error\n"
           "e,compile_error\nf,compile_error\ng.so,compile_error\nh.c,compile_error\n",
           "");
    assert_contains(read_file("j"), "no source file");
    expect(judge("--submissions s/d"), 3, "", "s/d");
    expect(judge("--submissions s/c.zip"), 2, "", "s/c.zip: Not a directory");
    expect(judge("-c - <<<'programs: [{submissions: s, program: s}]'"), 2, "", ":1:");
}

/* The files of a folder, what --entry says, and then its entry, or a part of why it has none. */
static const char *const ENTRIES[][3] = {
    {"dice.py", NULL, "dice.py"},
    {"a.py Main.PY", NULL, "Main.PY"},
    {"a/main.py main.py", NULL, "main.py"},
    {"src/main.rs src/die.rs tool.py", NULL, "src/main.rs"},
    {"solve.py gen.cpp", NULL, "no clear entry"},
    {"main.c gen.py", NULL, "main.c"},
    {"module-info.java hw/Dice.java", NULL, "hw/Dice.java"},
    {"dice_test.go solve.go", NULL, "solve.go"},
    {"die.go cmd/main.go", NULL, "cmd/main.go"},
    {"main.c die.cpp", NULL, "die.cpp"},
    {"main.py fast.c", NULL, "main.py"},
    {"main.c Test.java", NULL, "main.c"},
    {"a.py b.py", NULL, "no clear entry"},
    {"a.c B.java", NULL, "no clear entry"},
    {"main.py main.js", NULL, "main.js or main.py"},
    {"a.py main.py", "a", "a.py"},
    {"a.py x/a.py", "x/a.py", "x/a.py"},
    {"b.py main.py", "a.py", "main.py"},
    {"b.py", "a.py", "b.py"},
    {"__main__.py a.py", NULL, "__main__.py"},
    {"__init__.py a.py", NULL, "a.py"},
    {"a.rs start.rs", NULL, "start.rs"},
    {"a/a.go cmd/b/start.go", NULL, "cmd/b/start.go"},
    {"b.js main.js", "a.py", "main.js"},
    {"b.c", "a", "b.c"},
};

TEST_EACH(a_folder_starts_from_its_entry, COUNT_OF(ENTRIES)) {
    for (char *rest = formatted("%s", ENTRIES[_i][0]), *name; (name = strsep(&rest, " "));) {
        write_file(formatted("s/p/%s", name), strstr(name, "start") ? "fn main() func main()" : "");
    }
    Program all = {.name = "s", .file = {.path = "s", .name = "s", .origin = ORIGIN_SUBMITTED}};
    const BuildRequest request = {.entry = ENTRIES[_i][1], .is_unconfined = true};
    const ProgramFile found = programs_find((Programs){&all, 1}, &request).items[0].file;
    if (found.compile_error) assert_contains(found.compile_error, ENTRIES[_i][2]);
    if (!found.compile_error) ck_assert_str_eq(found.entry, ENTRIES[_i][2]);
    ck_assert(!found.compile_error == !strchr(ENTRIES[_i][2], ' '));
}

#define MAIN "{ public static void main(String[] a) {} }"

/* A source in Hw.java, what --entry says, the name of its copy, and the class to start. */
static const char *const JAVA[][4] = {
    {"class A " MAIN, NULL, "A", "A"},
    {"package a.b; public final class Die " MAIN, NULL, "Die", "a.b.Die"},
    {"public class Lib { class In {} }\nclass Go " MAIN, NULL, "Lib", "Go"},
    {"class T " MAIN "public class U " MAIN "class V " MAIN, NULL, "U", "U"},
    {"class Main " MAIN "class Hw " MAIN "class Old " MAIN, NULL, "Old", "Hw"},
    {"class A " MAIN "class Main " MAIN, NULL, "Main", "Main"},
    {"class A " MAIN "class B " MAIN, NULL, "B", NULL},
    {"class A " MAIN "public class B " MAIN, "A", "B", "A"},
    {"class A { void main(int a) {} void main(String[] a) {} }", NULL, "A", "A"},
    {"public class A { static int x; void main(int a) {} } class B " MAIN, NULL, "A", "B"},
    {"class A {}", NULL, "A", NULL},
    {"// public class No {\n/* class X { */ class H { char c = '{'; String s = \"}\\\"\"; "
     "}\npublic class Yes " MAIN,
     NULL, "Yes", "Yes"},
};

TEST_EACH(java_starts_the_public_class_or_the_one_named_like_its_file, COUNT_OF(JAVA)) {
    JavaMains mains = {0};
    const char *problem = NULL;
    ck_assert_str_eq(java_scan("/s/Hw.java", JAVA[_i][0], &mains), JAVA[_i][2]);
    const JavaMain *const start = java_choose_main(&mains, JAVA[_i][1], &problem);
    ck_assert_pstr_eq(start ? java_class_name(start) : NULL, JAVA[_i][3]);
    if (!start) assert_contains(problem, mains.count > 0 ? "ambiguous" : "main");
}

/* The command that a language needs, and then the names and texts of a right program's files. Each
 * reopens its stdin, makes a temporary file and starts a thread or a process. */
// clang-format off
static const char *const FOLDERS[][8] = {
    {"cc", "src/dice.c",
     "#include <pthread.h>\n#include <stdio.h>\n#include \"search.h\"\n"
     "int main(void) { pthread_t t; return !tmpfile() || !fopen(\"/dev/stdin\", \"r\") || pthread_create(&t, 0, die, 0) || pthread_join(t, 0); }",
     "include/search.h", "void *die(void *);",
     "src/die.c", "#include <stdio.h>\nvoid *die(void *new) { puts(\"" RIGHT "\"); return new; }"},
    {"c++", "dice.cpp",
     "#include <cstdio>\nextern \"C\" const char *die();\nint main() { if (std::tmpfile()) std::puts(die()); }",
     "die.c", ("const char *die(void) { const char *new = \"" RIGHT "\"; return new; }")},
    {"python3", "app/Main.py",
     "import colorsys, multiprocessing, tempfile\nif __name__ == '__main__':\n"
     "    open('/dev/stdin'), tempfile.TemporaryFile()\n"
     "    with multiprocessing.Pool(1) as pool: print(*pool.map(str, [colorsys.TEXT]))\n",
     "app/colorsys.py", "TEXT = '" RIGHT "'"},
    {"javac", "src/hw/Dice-1.java",
     "\xEF\xBB\xBFpackage hw; import java.io.*; public class Dice { public static void main(String[] a) throws Exception {\n"
     "new FileInputStream(\"/dev/stdin\"); File.createTempFile(\"abc\", \"\"); \n"
     "new FileWriter(System.getProperty(\"user.home\") + \"/x\"); new Thread(new util.Die()).start(); } }",
     "src/util/Die.java",
     "package util; /* Jos\xE9 */ public class Die implements Runnable { public void run() { System.out.println(\"" RIGHT "\"); } }"},
    {"rustc", "src/main.rs",
     "mod die; fn main() { std::fs::write(std::env::temp_dir().join(\"x\"), std::fs::read(\"/dev/stdin\").unwrap()).unwrap();\n"
     "std::thread::spawn(die::roll).join().unwrap() }",
     "src/die.rs", "fn down(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(down(n - 1)) + 1 } }\n"
     "pub fn roll() { down(1000000); println!(\"" RIGHT "\") }"},
    {"go", "dice.go",
     "package main\nimport (\"os\"; \"hw/die\")\nfunc main() { _, a := os.CreateTemp(\"\", \"\"); _, b := os.Open(\"/dev/stdin\")\n"
     "if a == nil && b == nil { os.Stdout.WriteString(die.Text) } }",
     "go.mod", "module hw\n",
     "die/die.go", "package die\nconst Text = \"" RIGHT "\"\n"},
    {"node", "main.js",
     "const fs = require('fs'); fs.readFileSync('/dev/stdin'); fs.mkdtempSync(require('os').tmpdir() + '/x'); require('./lib/die')",
     "lib/die.js", ("console.log('" RIGHT "')")},
};
// clang-format on

TEST_EACH(a_folder_with_ordinary_habits_is_one_program, COUNT_OF(FOLDERS)) {
    NEED_COMMAND(FOLDERS[_i][0]);
    for (const char *const *file = FOLDERS[_i] + 1; *file; file += 2) {
        write_file(formatted("s/Zoë: Jos\xE9/%s", file[0]), file[1]);
    }
    succeed("find s | sort >before");
    succeed(judge("--submissions s --timeout 100 && find s | sort | cmp - before"));
}

TEST(a_java_file_finds_the_other_classes_of_its_package) {
    NEED_COMMAND("javac");
    write_file("a: b/hw/Die.java", "package hw; class Die { static String text = \"" RIGHT "\"; }");
    write_file("a: b/hw/Dice.java", "package hw; class Dice { public static void main(String[] a) "
                                    "{ System.out.println(Die.text); } }");
    succeed(judge("--program 'a: b/hw/Dice.java' --timeout 100"));
}

/* Both make far more garbage than the limit. The second keeps it. */
static const char *const LITTERERS[][3] = {
    {"node", "js",
     "const all = []; for (let i = 0; i < 80; i++) all[%s] = new Array(5e5).fill(0); "
     "console.log('" RIGHT "')"},
    {"go", "go",
     "package main\nimport \"os\"\nvar all [80][]byte\nfunc main() { for i := 0; i < 80; i++ { b "
     ":= make([]byte, 7000000)\n"
     "for j := range b { b[j] = 1 }; all[%s] = b }; os.Stdout.WriteString(\"" RIGHT "\") }"},
    {"javac", "java",
     "class A { public static void main(String[] a) { int[][] all = new int[80][];\n"
     "for (int i = 0; i < 80; i++) all[%s] = new int[1000000]; System.out.println(\"" RIGHT
     "\"); } }"},
};

TEST_EACH(garbage_is_collected_before_the_memory_limit, COUNT_OF(LITTERERS)) {
    NEED_COMMAND(LITTERERS[_i][0]);
    const char *const extension = LITTERERS[_i][1];
    write_file(formatted("s/a.%s", extension), formatted(LITTERERS[_i][2], "i % 10"));
    write_file(formatted("s/b.%s", extension), formatted(LITTERERS[_i][2], "i"));
    expect(judge("--submissions s --memory-limit 128M --timeout 100" STATUSES), 1,
           formatted("a.%s,passed\nb.%s,memory\n", extension, extension), "");
}

TEST(the_other_commands_take_folders_too) {
    write_file("s/ann/dice.sh", ". \"${0%/*}/die.sh\"");
    write_file("s/ann/die.sh", "exec dacey solve -j 1");
    write_file("c.yaml",
               formatted(SHELL_LANGUAGE "unconfined: %s\n", landlock_version() ? "no" : "yes"));
    succeed("dacey bench sample.in -c c.yaml --submissions s --entry dice --rounds 1 -q");
    succeed("dacey gate sample.in -c c.yaml --base-program s/ann --candidate-program s/ann --entry "
            "dice.sh --max-time 0.1 --threshold 1000 >log 2>&1");
    write_file("p/main.sh", "");
    expect("dacey gate sample.in -c c.yaml --base-program p --candidate-program p --entry typo", 2,
           "", "typo");
    assert_contains(expect("dacey stress -c c.yaml --submissions s", 1, NULL, "").out,
                    "ann: compile_error");
    expect(judge("-c c.yaml --submissions s --entry dice --json s/ann/die.sh"), 2, "",
           "s/ann/die.sh");
}
