/* Checks a git revision out into the scratch folder, with its submodules, for --base-ref.
 *
 * `git archive` would lose submodules and export-ignore files, and `git worktree` would write to
 * the user's repository. So git reads the revision into an index of our own, and writes the files
 * from there. Submodules come from the user's own clones of them, and nothing is fetched. */
#include "commands/gate/gate.h"

#include "support/scratch.h"

/* A git hook sets these variables, and they would override the folders that we name. The shell also
 * sends git's stdout to the file $1, apart from its warnings. Users' text is only ever in "$@". */
static const char RUN_GIT[] =
    "unset GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY; exec >\"$1\"; shift; "
    "exec git -c core.hooksPath=/dev/null -c core.fsmonitor= -c core.sparseCheckout=false "
    "-c core.splitIndex=false \"$@\"";

#define SUBMODULE_MODE "160000 commit " /* starts its line in `git ls-tree` */

/* A repository, and the two trees of files that belong to it. */
typedef struct {
    const char *git_folder; /* NULL until it is known; then git works in `copy` */
    const char *own;        /* the user's work tree, or until then a folder in it */
    const char *copy;       /* our checkout */
    const Cancel *cancel;
} Repository;

/* What git said. The texts last. */
typedef struct {
    const char *text; /* without its last line end; NULL if git failed */
    size_t size;
    const char *complaint;
} GitReply;

static const char *scratch_or_give_up(const char *(*make)(const char *suffix, Error *error)) {
    Error error;
    const char *const path = make("", &error);
    if (!path) give_up_for(EXIT_TROUBLE, &error);
    return path;
}

static GitReply read_reply(const char *path) {
    struct stat status;
    FILE *const file = fopen(path, "re");
    if (!file || fstat(fileno(file), &status) != 0) give_up_at_file(EXIT_TROUBLE, path, errno);
    size_t size = (size_t)status.st_size;
    char *const text = arena_zeroed(LASTING, size + 1, 1);
    if (fread(text, 1, size, file) != size) give_up_at_file(EXIT_TROUBLE, path, errno);
    (void)fclose(file); /* nothing was written */
    if (size > 0 && text[size - 1] == '\n') text[--size] = '\0';
    return (GitReply){text, size, ""};
}

#define git(repository, ...) run_git(repository, (const char *[]){__VA_ARGS__, NULL})

static GitReply run_git(const Repository *repository, const char *const *arguments) {
    const char *const reply = scratch_or_give_up(scratch_path);
    const char *const folder = repository->git_folder ? repository->copy : repository->own;
    const char *const start[] = {SHELL_PATH, "-c", RUN_GIT, "sh", reply, "-C", folder};
    Strings words = {0};
    array_append(&words, LASTING, start, COUNT_OF(start));
    if (repository->git_folder) {
        array_add(&words, LASTING, formatted("--git-dir=%s", repository->git_folder));
        array_add(&words, LASTING, "--work-tree=.");
    }
    for (; *arguments; arguments++) array_add(&words, LASTING, *arguments);
    const char *const index =
        repository->git_folder ? formatted("GIT_INDEX_FILE=%s.index", reply) : NULL;
    const TaskResult result = run_tool(words, index, repository->cancel);
    if (result.status == PROGRAM_PASSED) return read_reply(reply);
    return (GitReply){
        .complaint = formatted("%s", *result.stderr_tail ? result.stderr_tail : result.detail)};
}

static GitReply needed(GitReply reply, ExitCode code) {
    if (!reply.text) give_up(code, "--base-ref: %s", reply.complaint);
    return reply;
}

/* Returns the commit's hash, or NULL. It takes two steps, since a revision like ":/fix" would take
 * the suffix for its own. For "^main", which means all but main, git gives no plain hash. */
static const char *find_commit(const Repository *repository, const char *revision) {
    const GitReply found = git(repository, "rev-parse", "--verify", "--end-of-options", revision);
    if (!found.text || *found.text == '^') return NULL;
    return git(repository, "rev-parse", "--verify", formatted("%s^{commit}", found.text)).text;
}

/* Git keeps a submodule's repository under the name that .gitmodules gives its path. */
static const char *submodule_name(const Repository *parent, const char *path) {
    const char *const key =
        git(parent, "config", "--file", ".gitmodules", "--null", "--name-only", "--fixed-value",
            "--get-regexp", "--", "^submodule\\..*\\.path$", path)
            .text;
    if (!key) return path;
    return arena_copy(LASTING, key + strlen("submodule."), strlen(key) - strlen("submodule..path"));
}

static void check_out(const Repository *repository, const char *commit);

/* A submodule's repository is found through the user's work tree, unless a change has moved or
 * removed it there. Then it is still in modules/, of a linked work tree or of the main one. */
static void check_out_submodule(const Repository *parent, const char *path, const char *commit) {
    Repository child = {.own = path_join(LASTING, parent->own, path),
                        .copy = path_join(LASTING, parent->copy, path),
                        .cancel = parent->cancel};
    const char *const stored = formatted("modules/%s", submodule_name(parent, path));
    const char *const places[] = {
        path_join(LASTING, child.own, ".git"),
        needed(git(parent, "rev-parse", "--git-path", stored), EXIT_TROUBLE).text,
        path_join(LASTING, needed(git(parent, "rev-parse", "--git-common-dir"), EXIT_TROUBLE).text,
                  stored),
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (access(places[i], F_OK) != 0) continue;
        child.git_folder = places[i];
        if (!find_commit(&child, commit)) continue;
        check_out(&child, commit);
        return;
    }
    if (child.git_folder) {
        give_up(EXIT_USAGE,
                "--base-ref: the submodule %s lacks the base's commit; run `git fetch origin %s` "
                "in it, or clone with the whole history",
                child.own, commit);
    }
    /* One that the user has left empty is empty for the candidate too. */
    if (!path_is_directory(child.own)) {
        add_warning(
            "the base is built without its submodule %s, which this clone has never fetched", path);
    }
}

static void check_out(const Repository *repository, const char *commit) {
    (void)needed(git(repository, "read-tree", "--reset", "-u", "--no-recurse-submodules", commit),
                 EXIT_TROUBLE);
    /* Each entry is "MODE TYPE HASH\tPATH" and a NUL. */
    const GitReply folders =
        needed(git(repository, "ls-tree", "-r", "-d", "-z", commit), EXIT_TROUBLE);
    for (const char *at = folders.text; at < folders.text + folders.size; at += strlen(at) + 1) {
        if (!starts_with(at, SUBMODULE_MODE)) continue;
        const char *const hash = at + strlen(SUBMODULE_MODE);
        const size_t length = strcspn(hash, "\t");
        check_out_submodule(repository, hash + length + 1, arena_copy(LASTING, hash, length));
    }
}

static const char *remedy_for_unknown(const Repository *repository, const char *revision) {
    const char *const remote = formatted("origin/%s", revision);
    if (find_commit(repository, remote)) return formatted("; did you mean '%s'?", remote);
    const GitReply is_shallow = git(repository, "rev-parse", "--is-shallow-repository");
    if (!equals(needed(is_shallow, EXIT_TROUBLE).text, "true")) return "";
    return "; this clone is shallow, so run `git fetch --unshallow` or `git fetch origin "
           "BRANCH:BRANCH`, or in CI set the fetch depth to 0";
}

/* A flag like -I/work/tree/include would build the base from the candidate's headers. */
static Strings flags_for_copy(const Repository *repository, Strings flags) {
    Strings moved = {0};
    for_each (flag, flags) {
        const char *const top = strstr(*flag, repository->own);
        const char *const rest = top ? top + strlen(repository->own) : NULL;
        const bool is_inside = rest && (*rest == '/' || !*rest);
        array_add(&moved, LASTING,
                  is_inside
                      ? formatted("%.*s%s%s", (int)(top - *flag), *flag, repository->copy, rest)
                      : *flag);
    }
    return moved;
}

Program program_at_revision(const Program *candidate, const char *revision,
                            const Languages *languages, const Cancel *cancel) {
    const char *const path = candidate->file.path;
    const bool is_folder = path_is_directory(path);
    const char *const name = is_folder ? "." : path_base(path);
    const Repository around = {.own = is_folder ? path : path_directory(LASTING, path),
                               .cancel = cancel};
    const Repository repository = {
        .git_folder = needed(git(&around, "rev-parse", "--absolute-git-dir"), EXIT_USAGE).text,
        .own = needed(git(&around, "rev-parse", "--show-toplevel"), EXIT_USAGE).text,
        .copy = scratch_or_give_up(scratch_folder),
        .cancel = cancel};
    const char *const commit = find_commit(&repository, revision);
    if (!commit) {
        give_up(EXIT_USAGE, "--base-ref: %s has no commit '%s'%s", repository.own, revision,
                remedy_for_unknown(&repository, revision));
    }
    check_out(&repository, commit);

    const char *const prefix = needed(git(&around, "rev-parse", "--show-prefix"), EXIT_USAGE).text;
    Program base = *candidate;
    base.name = base.file.name = formatted("%s:%s", revision, candidate->file.name);
    base.file.path = formatted("%s/%s%s", repository.copy, prefix, is_folder ? "" : name);
    base.file.flags = flags_for_copy(&repository, candidate->file.flags);
    char real[PATH_MAX];
    if (realpath(base.file.path, real)) {
        if (starts_with(formatted("%s/", real), formatted("%s/", repository.copy))) return base;
        give_up(EXIT_USAGE, "--base-ref: %s is a link out of its checkout; give %s", base.name,
                real);
    }
    /* What a build makes would be new in every change, and no gate would ever run. */
    if (!(is_folder || language_of(path, languages)) ||
        git(&around, "check-ignore", formatted("./%s", name)).text) {
        give_up(EXIT_USAGE,
                "--base-ref: %s is not kept in git; give the source that it is built from", path);
    }
    base.file =
        (ProgramFile){.compile_error = formatted("%s is new: %s does not have it", path, revision)};
    return base;
}
