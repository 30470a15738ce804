/* Jansson's lexer ignores a failed allocation: it drops a byte of the token and goes on, so it may
 * return a wrong name or number, or run past a string whose closing quote it dropped. So it must
 * never see one. Our allocator jumps out of the parser instead, and the arena holds all that the
 * parser had taken. */
#include "report/stored/decode.h"

#include <setjmp.h>

/* Jansson's allocator takes no context. */
static Arena *current_arena;
static jmp_buf out_of_memory;

static void *allocate(size_t size) {
    void *const memory = arena_zeroed(current_arena, size, 1);
    if (!memory) longjmp(out_of_memory, 1);
    return memory;
}

static void leave_in_arena(void *memory) {
    (void)memory;
}

void decode_value(Decoded *decoded, json_load_callback_t supply, void *context, Arena *arena) {
    enum { FLAGS = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES };
    json_malloc_t usual_malloc = NULL;
    json_free_t usual_free = NULL;
    json_get_alloc_funcs(&usual_malloc, &usual_free);
    json_set_alloc_funcs(allocate, leave_in_arena);
    current_arena = arena;
    *decoded = (Decoded){0};
    if (setjmp(out_of_memory) == 0) {
        decoded->value = json_load_callback(supply, context, FLAGS, &decoded->problem);
    } else {
        decoded->is_out_of_memory = true;
    }
    current_arena = NULL;
    json_set_alloc_funcs(usual_malloc, usual_free);
}
