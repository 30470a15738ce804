#include "program/language.h"

/* `python3 FILE` would look beside the file before the standard library, where one student's
 * queue.py would break another's import. This looks there last. */
static const char RUN_PYTHON[] = "del __import__('sys').argv[0];"
                                 "__file__ = __import__('sys').argv[0];"
                                 "__import__('sys').path.append(__file__.rpartition('/')[0]);"
                                 "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";
static const char CHECK_PYTHON[] = "import sys; sys.tracebacklimit = 0;"
                                   "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
static const char FIND_PYTHON[] =
    "import sys; print(sys.executable, sys.base_prefix + '/lib', *sys.path, sep='\\n')";

#define C_OPTIONS                                                                                  \
    "{dialect}", "-O2", "-w", "-pipe", "-pthread", "-iquote", "{home}", "-iquote{folders}",        \
        "-Iinclude", "-o", "{binary}", "{tmpfile.o}"
#define C_PROBE "{dialect}", "-w", "-c", "tmpfile.c"
#define NODE "node", "--preserve-symlinks", "--preserve-symlinks-main", "{flags}"

// clang-format off
/* Warnings are off, so that a compiler's first lines are those of its error. */
static const Language LANGUAGES[] = {
    {"c", WORDS(".c"),
     WORDS("cc", C_OPTIONS, "-x", "c", "{sources}", "-x", "none", "{flags}", "-lm"),
     WORDS("{binary}"),
     .probe = WORDS("cc", C_PROBE), .dialects = WORDS("-std=gnu17"),
     .sample = "int main(void) { return 0; }", .builds_in_place = true},

    {"cpp", WORDS(".cpp", ".cc", ".cxx", ".c++", ".C"),
     WORDS("c++", C_OPTIONS, "-x", "c++", "{sources}", "-x", "c", "{c_sources}", "-x", "none", "{flags}"),
     WORDS("{binary}"),
     .probe = WORDS("c++", C_PROBE), .dialects = WORDS("-std=gnu++23", "-std=gnu++2b", "-std=gnu++20", "-std=gnu++2a", "-std=gnu++17"),
     .sample = "int main() {}", .builds_in_place = true},

    {"python", WORDS(".py", ".py3"),
     WORDS("python3", "-I", "-S", "-c", CHECK_PYTHON, "{source}"),
     WORDS("python3", "-B", "{flags}", "-c", RUN_PYTHON, "{source}"),
     .run_folder = WORDS("python3", "-B", "{flags}", "{source}"),
     .probe = WORDS("python3", "-c", FIND_PYTHON), .sample = "", .builds_in_place = true},

    {"java", WORDS(".java"),
     WORDS("javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-nowarn", "-encoding", "{encoding}",
           "-sourcepath", ("{folder}/" HOME_LINK), "-cp", "{folder}", "-d", "{folder}", "{flags}", "{sources}"),
     WORDS("java", "-Xss256m", "-Xms16m", "-Xmx{heap}m", "-XX:MaxNewSize={young}m", "-XX:+UseSerialGC", "-XX:-UsePerfData",
           "-Djava.io.tmpdir=.", "-Duser.home=.", "-cp", "{folder}", "{class}"),
     .probe = WORDS("java", "-XX:-UsePerfData", "-version"),
     .sample = "class Main { public static void main(String[] words) {} }", .heap_is_full = "OutOfMemoryError: Java heap"},

    {"rust", WORDS(".rs"),
     WORDS("rustc", "-Copt-level=3", "-Awarnings", "--edition=2021", "--crate-name=main", "-o", "{binary}", "{source}", "{flags}"),
     WORDS("{binary}"),
     .probe = WORDS("rustc", "--print", "sysroot"), .sample = "fn main() {}", .main_function = "fn main(",
     .run_variable = "RUST_MIN_STACK={stack}", .builds_in_place = true},

    {"go", WORDS(".go"),
     WORDS("go", "build", "-o", "{binary}", "{flags}", "{sources}"),
     WORDS("{binary}"),
     .probe = WORDS("go", "env", "GOROOT", "GOCACHE"), .cache_variable = "GOCACHE",
     .sample = "package main; func main() {}", .main_function = "func main(",
     .run_variable = "GOMEMLIMIT={heap}MiB", .builds_one_folder = true},

    {"javascript", WORDS(".js", ".mjs", ".cjs"),
     WORDS(NODE, "--check", "{source}"),
     WORDS(NODE, "--stack-size=262144", "--max-old-space-size={old}", "--max-semi-space-size={young}", "{source}"),
     .probe = WORDS("node", "-p", "process.execPath"),
     .sample = "", .heap_is_full = "<--- Last few GCs --->", .builds_in_place = true},
};
// clang-format on

typedef int Compare(const char *one, const char *other);

static bool has_extension(const Language *language, const char *extension, Compare *compare) {
    for_each (listed, language->extensions) {
        if (compare(*listed, extension) == 0) return true;
    }
    return false;
}

static bool is_replaced(const Language *language, const Languages *configured) {
    for_each (row, *configured) {
        if (strcasecmp(row->name, language->name) == 0) return true;
    }
    return false;
}

static const Language *find_language(const char *extension, const Languages *configured,
                                     Compare *compare) {
    for_each (language, *configured) {
        if (has_extension(language, extension, compare)) return language;
    }
    for (const Language *row = LANGUAGES; row < LANGUAGES + COUNT_OF(LANGUAGES); row++) {
        if (has_extension(row, extension, compare) && !is_replaced(row, configured)) return row;
    }
    return NULL;
}

/* Letter case tells only .C from .c. */
const Language *language_of(const char *path, const Languages *configured) {
    const Language *const exact = find_language(path_extension(path), configured, strcmp);
    return exact ? exact : find_language(path_extension(path), configured, strcasecmp);
}

bool language_is(const Language *language, const char *extension) {
    return equals(language->extensions.items[0], extension);
}

bool language_uses(const Language *language, const char *placeholder) {
    return strstr(strings_join(language->compile, " "), placeholder) ||
           strstr(strings_join(language->run, " "), placeholder);
}

void placeholder_add(Placeholders *placeholders, const char *name, const char *value) {
    array_add(placeholders, LASTING, (Placeholder){name, {lasting_copy(value), value != NULL}});
}

/* The first `done` bytes of the word are not searched, as they may hold a user's file name. */
static void fill_word(Strings *filled, const char *word, size_t done,
                      const Placeholders *placeholders) {
    for (const char *at = word + done; (at = strchr(at, '{')); at++) {
        for_each (placeholder, *placeholders) {
            if (!starts_with(at, placeholder->name)) continue;
            const size_t before = (size_t)(at - word);
            for_each (value, placeholder->values) {
                fill_word(filled,
                          formatted("%.*s%s%s", (int)before, word, *value,
                                    at + strlen(placeholder->name)),
                          before + strlen(*value), placeholders);
            }
            return;
        }
    }
    array_add(filled, LASTING, word);
}

Strings fill_placeholders(Strings words, const Placeholders *placeholders) {
    Strings filled = {0};
    for_each (word, words) fill_word(&filled, *word, 0, placeholders);
    return filled;
}

/* No further than its size, as an author's link may lead to an endless file of the kernel's. */
TextBuilder read_source(const char *path) {
    struct stat status;
    FILE *const file = fopen(path, "re");
    if (!file || fstat(fileno(file), &status) != 0) give_up_at_file(EXIT_TROUBLE, path, errno);
    TextBuilder text = {.items = allocate((size_t)status.st_size + 1, 1)};
    text.count = fread(text.items, 1, (size_t)status.st_size, file);
    if (ferror(file)) give_up_at_file(EXIT_TROUBLE, path, errno);
    (void)fclose(file); /* nothing was written */
    return text;
}
