/* A config either loads within its limits, or is refused with a place. */
#include "commands/commands.h"
#include "forest/line.h"
#include "support/model.h"

#include <setjmp.h>
#include <string.h>

static jmp_buf refused;

/* The linker sends refusals here. They end the program, so nothing is freed on the way. */
// NOLINTBEGIN(bugprone-reserved-identifier)
void __wrap_give_up_placed(ExitCode code, const char *text) {
    require(code == EXIT_USAGE && starts_with(text, "<memory>:") && is_digit(text[9]));
    longjmp(refused, 1);
}

int __lsan_is_turned_off(void) {
    return 1;
}
// NOLINTEND(bugprone-reserved-identifier)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Input input = input_from_memory((const char *)data, size);
    if (setjmp(refused) == 0) {
        Settings settings = settings_start(&COMMANDS[0].command->syntax);
        config_load(&settings, &input, syntaxes_of(COMMANDS));
        require(settings.solver && settings.threads <= MAX_THREADS);
    }
    arena_free(LASTING);
    return 0;
}
