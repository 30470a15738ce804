/* Builds the source programs: first it probes each language's toolchain, and then it compiles each
 * program, all in parallel. A failure is the author's unless the toolchain is missing, or cannot
 * build its language's sample either. */
#include "program/build.h"

#include "program/layout.h"
#include "program/toolchain.h"

/* Far more than any solution needs, and less than one that includes /dev/zero would take. */
#define COMPILER_BYTES (UINT64_C(2) << 30)

typedef struct {
    const BuildRequest *request;
    const Policy *policy; /* NULL if nothing is confined */
    ARRAY(Program *) sources;
    ARRAY(Toolchain) toolchains;
} Builder;

static Toolchain *toolchain_of(const Builder *builder, const Language *language) {
    for (size_t i = 0; i < builder->toolchains.count; i++) {
        if (builder->toolchains.items[i].language == language) return &builder->toolchains.items[i];
    }
    return NULL;
}

/* The JVM, Go and node collect garbage only when their heap is full, so it must fit under the limit
 * beside the runtime itself. node is told of its parts, and keeps several young ones. */
static void add_heap_sizes(Placeholders *placeholders, uint64_t limit_bytes) {
    enum { RUNTIME_MIB = 40, LEAST_HEAP_MIB = 20, MOST_YOUNG_MIB = 16 };
    const uint64_t limit = limit_bytes >> 20;
    const uint64_t heap = max_u64(limit - min_u64(limit, RUNTIME_MIB + limit / 32), LEAST_HEAP_MIB);
    const uint64_t young = min_u64(heap / 32 + 1, MOST_YOUNG_MIB);
    placeholder_add(placeholders, "{heap}", limit_bytes ? formatted("%" PRIu64, heap) : NULL);
    placeholder_add(placeholders, "{young}", limit_bytes ? formatted("%" PRIu64, young) : NULL);
    placeholder_add(placeholders, "{old}",
                    limit_bytes ? formatted("%" PRIu64, heap - 4 * young) : NULL);
}

static const Confinement *confine(const Builder *builder, const Toolchain *toolchain,
                                  const Layout *layout, ConfinedStage stage) {
    const Belongings own = {.sources = layout->own_files,
                            .build_folder = layout->folder,
                            .toolchain = toolchain->grants,
                            .cache = toolchain->cache,
                            .cache_variable = toolchain->language->cache_variable};
    return builder->policy ? confinement_make(builder->policy, stage, &own) : NULL;
}

static const char *describe_failure(const Program *compiler, const TaskResult *result,
                                    const char *lines) {
    TextBuilder text = {0};
    if (result->exit_code == 0 || !*lines) {
        text_add(&text, "the compiler: %s%s", result->detail, *lines ? "\n" : "");
    }
    text_add(&text, "%s", lines);
    if (compiler->confinement && mentions_refusal(lines)) text_add(&text, "\n" CONFINEMENT_HINT);
    return text_keep(&text, LASTING);
}

/* Gives the program its command, or its compile error. Returns false as runner_run does. */
static bool compile(const Builder *builder, Program *program, Runner *runner, const Cancel *cancel,
                    Error *error) {
    const BuildRequest *const request = builder->request;
    ProgramFile *const file = &program->file;
    const Language *const language = file->language;
    const Toolchain *const toolchain = toolchain_of(builder, language);
    Layout layout = layout_make(file, &request->languages, request->entry);
    file->compile_error = layout.problem;
    if (layout.problem) return true;
    Placeholders *const placeholders = &layout.placeholders;
    add_heap_sizes(placeholders, request->memory_limit);
    placeholder_add(placeholders, "{dialect}", toolchain->dialect);
    placeholder_add(placeholders, "{tmpfile.o}",
                    builder->policy && toolchain->folder
                        ? path_join(LASTING, toolchain->folder, "tmpfile.o")
                        : NULL);
    const Strings run =
        file->entry && language->run_folder.count > 0 ? language->run_folder : language->run;
    program->command = toolchain_command(toolchain, run, placeholders, "");
    program->confinement = confine(builder, toolchain, &layout, STAGE_RUN);
    placeholder_add(placeholders, "{stack}", formatted("%" PRIu64, machine_capacity().large_stack));
    const char *variable = language->run_variable;
    program->variables = fill_placeholders((Strings){&variable, variable != NULL}, placeholders);
    program->heap_is_full = request->memory_limit ? language->heap_is_full : NULL;
    if (language->compile.count == 0) return true;

    const Program compiler = {
        .command = toolchain_command(toolchain, language->compile, placeholders, layout.directory),
        .confinement = confine(builder, toolchain, &layout,
                               file->origin == ORIGIN_NAMED ? STAGE_NAMED_BUILD : STAGE_BUILD)};
    const Task task = {.program = &compiler,
                       .variable = builder->policy ? NULL : formatted("TMPDIR=%s", layout.folder),
                       .limits = {.timeout = request->timeout, .memory_bytes = COMPILER_BYTES},
                       .cancel = cancel};
    TaskResult result;
    const char *lines = NULL;
    if (!runner_run_tool(runner, &task, &result, &lines, error)) return false;
    if (result.status) {
        file->compile_error =
            describe_failure(&compiler, &result, layout_restore_names(&layout, lines));
    }
    file->is_untested = result.cannot_start || result.exit_code == SHELL_CANNOT_RUN ||
                        result.exit_code == SHELL_NOT_FOUND;
    return true;
}

static bool probe_item(void *context, size_t index, Runner *runner, const Cancel *cancel,
                       Error *error) {
    const Builder *const builder = context;
    return toolchain_probe(&builder->toolchains.items[index], builder->policy, runner, cancel,
                           error);
}

static bool compile_item(void *context, size_t index, Runner *runner, const Cancel *cancel,
                         Error *error) {
    const Builder *const builder = context;
    Program *const program = builder->sources.items[index];
    return toolchain_of(builder, program->file.language)->problem ||
           compile(builder, program, runner, cancel, error);
}

/* The sample costs a compilation, so it is tried only where no program has shown that one works. */
static bool check_item(void *context, size_t index, Runner *runner, const Cancel *cancel,
                       Error *error) {
    const Builder *const builder = context;
    Toolchain *const toolchain = &builder->toolchains.items[index];
    if (toolchain->problem || !toolchain->sample) return true;
    for_each (program, builder->sources) {
        if ((*program)->file.language == toolchain->language && !(*program)->file.compile_error) {
            return true;
        }
    }
    Program sample = {.file = {.path = toolchain->sample,
                               .name = path_base(toolchain->sample),
                               .origin = ORIGIN_SUBMITTED,
                               .language = toolchain->language}};
    if (!compile(builder, &sample, runner, cancel, error)) return false;
    if (sample.file.compile_error) {
        toolchain->problem = formatted(
            "%s cannot build even an empty program%s: %s", toolchain->language->compile.items[0],
            builder->policy ? " (see also --unconfined)" : "", sample.file.compile_error);
    }
    return true;
}

static void do_items(Builder *builder, ParallelItem *run, const char *unit, size_t count) {
    const ParallelWork work = {
        builder, run, unit, count, builder->request->threads, 0, builder->request->cancel};
    Error error;
    if (!run_in_parallel(&work, &error)) give_up_for(EXIT_TROUBLE, &error);
}

/* gate has nothing to measure without one of its sides. Elsewhere the other programs go on. */
static void leave_untested(Program *program, const char *problem, Strings *told) {
    program->file.compile_error = problem;
    program->file.is_untested = true;
    Error error;
    error_set(&error, "%s is untested: %s", program->file.path, problem);
    if (program->file_flag) give_up_for(EXIT_TROUBLE, &error);
    if (!has_item_named(*told, problem)) complain(&error);
    array_add(told, LASTING, problem);
}

void programs_build(Programs programs, const BuildRequest *request) {
    Builder builder = {.request = request};
    for (size_t i = 0; i < programs.count; i++) {
        const Language *const language = programs.items[i].file.language;
        if (!language) continue;
        array_add(&builder.sources, LASTING, &programs.items[i]);
        if (!toolchain_of(&builder, language)) {
            array_add(&builder.toolchains, LASTING, (Toolchain){language});
        }
    }
    if (builder.sources.count == 0) return;
    if (!request->is_unconfined) builder.policy = policy_make(programs, request->corpora);
    do_items(&builder, probe_item, "toolchains", builder.toolchains.count);
    do_items(&builder, compile_item, "builds", builder.sources.count);
    do_items(&builder, check_item, "toolchains", builder.toolchains.count);
    Strings told = {0};
    for_each (program, builder.sources) {
        const ProgramFile *const file = &(*program)->file;
        const char *const problem = file->is_untested
                                        ? file->compile_error
                                        : toolchain_of(&builder, file->language)->problem;
        if (problem) leave_untested(*program, problem, &told);
    }
}
